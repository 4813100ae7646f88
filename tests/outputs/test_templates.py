import base64

import pytest
from PIL import Image

from reportgen import InputError
from tests.report.support import rendered, text_of
from tests.support import ROOT, counted


@pytest.fixture
def report(audit):
    return lambda **keys: audit(counted(3, 1, 2, 4), positive_class=1, title="Mail", report=keys)


def overriding(folder, text):
    (folder / "sections").mkdir()
    (folder / "sections/data.html.j2").write_text(text)
    return {"templates": str(folder), "sections": ["data"]}


def test_the_worked_example_overrides_a_block_and_a_section(report):
    text = text_of(report(templates=str(ROOT / "docs/example_templates")))
    assert "Questions about Mail go to" in text
    assert "For the register: 4 rows, recall 60% (23–88%)." in text
    assert "4 rows were read" in text and "What should we do?" in text


def test_sections_are_chosen_and_ordered(report):
    text = text_of(report(sections=["data", "costs", "metrics"]))
    assert text.index("The data") < text.index("Metrics")
    assert "Appendix" not in text and "Costs" not in text


def test_logo_and_accent(report, tmp_path):
    Image.new("RGB", (40, 20), "red").save(logo := tmp_path / "logo.png")
    html = rendered(report(logo=str(logo), accent="#602080"), "html")
    assert base64.b64encode(logo.read_bytes()) in html and b"--accent: #602080" in html
    logo.write_text("no picture")
    with pytest.raises(InputError, match="no PNG, JPEG or SVG"):
        report(logo=str(logo))


@pytest.mark.parametrize(
    "line",
    [
        "{{ t.__globals__ }}",
        "{{ result.clear() }}",
        "{{ reslt.name }}",
        "{% if %}",
        '{% include "../../pyproject.toml" %}',
    ],
)
def test_a_template_cannot_leave_its_sandbox_and_errors_have_a_line(report, tmp_path, line):
    with pytest.raises(InputError, match=r"data\.html\.j2, line 2"):
        rendered(report(**overriding(tmp_path, f"\n{line}")), "html")


def test_the_pdf_renderer_reads_no_file(report, tmp_path):
    Image.new("RGB", (4, 4)).save(picture := tmp_path / "picture.png")
    with pytest.raises(InputError, match="fetches nothing"):
        rendered(report(**overriding(tmp_path, f'<img src="{picture.as_uri()}" alt="x">')), "pdf")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("summary.html.j2", "Mine", r"Move it to .*sections.summary"),
        ("report.html.j2", '{% extends "report.html.j2" %}', "builtin/report.html.j2"),
        (
            "report.html.j2",
            '{% extends "builtin/report.html.j2" %}\n{% block foter %}{% endblock %}',
            "line 2: no block 'foter'.*Did you mean 'footer'",
        ),
    ],
)
def test_an_override_that_would_do_nothing_is_refused(report, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        rendered(report(templates=str(tmp_path)), "html")


def test_a_section_without_a_file_of_its_own_is_overridden_like_any_other(report, tmp_path):
    (tmp_path / "slices.html.j2").write_text("Mine")
    with pytest.raises(InputError, match=r"Move it to .*sections.slices"):
        rendered(report(templates=str(tmp_path)), "html")


@pytest.mark.parametrize(
    ("section", "block"),
    [
        *(("summary", b) for b in ("heading", "acceptable", "mistakes", "certainty", "actions")),
        ("provenance", "sign_off"),
    ],
)
def test_each_documented_block_can_be_added_to(report, tmp_path, section, block):
    (tmp_path / "sections").mkdir()
    (tmp_path / f"sections/{section}.html.j2").write_text(
        f'{{% extends "builtin/sections/{section}.html.j2" %}}'
        f"{{% block {block} %}}{{{{ super() }}}}<p>Mine</p>{{% endblock %}}"
    )
    result = report(templates=str(tmp_path))
    added_to = text_of(result)
    (tmp_path / f"sections/{section}.html.j2").unlink()
    usual = text_of(result)
    assert added_to.count(" Mine") == 1 and added_to.replace(" Mine", "") == usual


def test_the_documented_context_is_plain_data(audit, tmp_path):
    line = (
        "{{ requirements[0]['subject'] }} {{ requirements[0].value }};"
        " {{ requirements[0]|list|join(',') }}; {{ findings[0]|list|join(',') }};"
        " {{ medium }} {{ sections|join }} {{ [summary, requirements, findings]|tojson|first }}"
    )
    result = audit(
        counted(3, 1, 2, 4),
        positive_class=1,
        requirements=[{"metric": "recall", "min": 0.5}],
        report=overriding(tmp_path, line),
    )
    assert text_of(result).endswith(
        "Recall 60%; id,status,subject,bar,value,range,note;"
        " id,status,fired,title,evidence,why,cure,waiver; html data ["
    )
