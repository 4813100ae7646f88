"""The author's Markdown, and people's decisions."""

import io
import zipfile
from xml.etree import ElementTree

import pytest
import yaml

import reportgen
from reportgen.stored.reading import read_result
from tests.report.support import rendered, sound_pages, text_of
from tests.support import AS_OF, cli, counted

OPINION = """# Our view

It is **fit**, with *two* limits. <script>alert(1)</script> {{ 7 * 7 }} 结论：可用。

3. Watch the south
   - every `week`
4. See [the log](https://example.com/log)

> Quoted words

| limit | until |
|---|---|
| =SUM(A1) | March |

```
first line
  second line
```
"""
WORDS = ["Our view", "alert(1)", "{{ 7 * 7 }}", "可用", "Watch the south", "week", "Quoted words"]
WORDS += ["example.com/log", "=SUM(A1)", "second line", "The last of the notes"]
DECISIONS = [
    {"role": "Validator", "decision": "Approved <b>", "date": "2026-11-30"},
    {"role": "Owner"},
]
BAR = [{"metric": "recall", "min": 0.95}]


@pytest.fixture
def stored(audit, tmp_path):
    """Read back once the Markdown files are gone."""
    files = {"summary": tmp_path / "opinion.md", "slices": tmp_path / "notes.md"}
    files["summary"].write_text(OPINION, encoding="utf-8-sig", newline="\r\n")
    files["slices"].write_text("A long note. " * 500 + "The last of the notes")
    keys = {"commentary": files, "sign_off": DECISIONS, "requirements": BAR}
    reportgen.write(
        audit(counted(80, 10, 20, 90), positive_class=1, **keys), tmp_path / "out", "json"
    )
    for path in files.values():
        path.unlink()
    return read_result(tmp_path / "out/report.json")


def test_html_holds_all_of_it_as_text(stored):
    html, text = rendered(stored, "html").decode(), text_of(stored)
    assert [words for words in WORDS if words not in text] == []
    assert "<script>alert" not in html and 'href="https' not in html
    assert "<b>fit</b>, with <em>two</em>" in html
    assert "The last of the notes" in html.split('<section id="slices">')[1].split("</section>")[0]
    assert "3. Watch the south • every week 4. See the log" in text


def test_markdown_holds_all_of_it_as_text(stored):
    text = rendered(stored, "md").decode()
    assert [words for words in WORDS if words not in text.replace("\\", "")] == []
    assert "<script>" not in text and "| Validator |" in text


@pytest.mark.parametrize(
    ("kind", "part"), [("docx", "word/document.xml"), ("xlsx", "xl/sharedStrings.xml")]
)
def test_word_and_excel_hold_all_of_it_as_text(stored, kind, part):
    xml = zipfile.ZipFile(io.BytesIO(rendered(stored, kind))).read(part)
    text = " ".join(ElementTree.fromstring(xml).itertext())
    assert [words for words in [*WORDS, "Approved <b>", "<script>"] if words not in text] == []


def test_it_renders_as_a_pdf_with_page_one_intact(stored):
    first, *later = sound_pages(rendered(stored, "pdf"))
    assert "commentary follows this summary" in first
    # The cell wraps, and the date beside it is read in between.
    text = " ".join(" ".join(later).replace("November 30, 2026", "").split())
    assert "Dated before this report, so it does not cover these figures" in text
    assert [words for words in WORDS if words not in " ".join(later)] == []


def test_decisions_stand_beside_the_conclusion_and_never_change_it(stored):
    assert (stored.verdict, stored.conclusion.kind) == ("fail", "falls_short")
    text = text_of(stored)
    assert "The computed conclusion is “Falls short”" in text
    assert "Approved <b>" in text and "Awaited" in text


@pytest.mark.parametrize(("language", "note"), [("en", "does not cover"), ("zh", "不涵盖本报告")])
def test_only_a_decision_dated_before_the_report_is_said_not_to_cover_it(audit, language, note):
    entries = [{"role": "A", "decision": "Fit", "date": day} for day in ("2026-11-30", AS_OF)]
    result = audit(counted(8, 1, 2, 9), positive_class=1, sign_off=entries, language=language)
    texts = [text_of(result), rendered(result, "md").decode()]
    for kind, part in (("docx", "word/document.xml"), ("xlsx", "xl/sharedStrings.xml")):
        texts.append(zipfile.ZipFile(io.BytesIO(rendered(result, kind))).read(part).decode())
    assert [text.count(note) for text in texts] == [1] * 4


@pytest.mark.parametrize(
    ("content", "keys", "message"),
    [
        (None, {}, "cannot read"),
        ("意见".encode("gb18030"), {}, "not UTF-8"),
        (b"x" * 200_001, {}, "limited to 200 KB"),
        (b">" * 500 + b" deep", {}, "too deeply"),
        (b"Notes", {"report": {"sections": ["matrix"]}}, "leaves this section out"),
    ],
    ids=["missing", "encoding", "size", "depth", "section"],
)
def test_a_commentary_that_cannot_be_shown_whole_is_refused(
    audit, tmp_path, content, keys, message
):
    if content:
        (tmp_path / "notes.md").write_bytes(content)
    with pytest.raises(reportgen.InputError, match=f"commentary.slices: .*{message}"):
        audit(
            counted(8, 1, 2, 9),
            positive_class=1,
            commentary={"slices": tmp_path / "notes.md"},
            **keys,
        )


def test_verify_tells_a_new_commentary_from_new_numbers(tmp_path):
    (tmp_path / "d.csv").write_text("t,p\n1,1\n0,0\n")
    (tmp_path / "opinion.md").write_text("Fit.")
    spec = {"version": 1, "data": {"test": "d.csv"}, "columns": {"truth": "t", "prediction": "p"}}
    spec |= {"positive_class": 1, "commentary": {"summary": "opinion.md"}}
    (tmp_path / "audit.yaml").write_text(yaml.safe_dump(spec))
    reportgen.write(reportgen.audit(tmp_path / "audit.yaml"), tmp_path, "json")
    (tmp_path / "opinion.md").write_text("Unfit.")
    done = cli("verify", "report.json", "--spec", "audit.yaml", cwd=tmp_path)
    assert done.returncode == 1
    assert "same numbers" in done.stdout and "The commentary has changed" in done.stdout
