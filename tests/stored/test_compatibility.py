"""Every release opens the earlier ones' files. When these fail, mend the code, not the fixtures."""

import io
import json
import shutil
from pathlib import Path

import pypdf
import pytest

import reportgen
from reportgen.diff.results import diff_results
from reportgen.outputs.formats import FILE_NAMES
from reportgen.outputs.rendering import render
from reportgen.stored.reading import read_result
from tests.support import ROOT, counted, some

FOLDERS = sorted(path.parent for path in ROOT.glob("tests/fixtures/*/report.json"))


def test_both_earlier_releases_have_a_fixture():
    results = [json.loads((folder / "report.json").read_bytes()) for folder in FOLDERS]
    assert {one["provenance"]["versions"]["reportgen"] for one in results} >= {"0.1.0", "0.2.0"}


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def stored(folder):
    return json.loads((folder / "report.json").read_bytes())


def lost(old, new, path=""):
    """The places where `new` lacks a key or a value of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [p for key in old for p in lost(old[key], new.get(key, ...), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            p for index, item in enumerate(old) for p in lost(item, new[index], f"{path}/{index}")
        ]
    return [] if old == new else [path]


def test_the_result_opens_whole(folder, stored):
    assert lost(stored, json.loads(read_result(folder / "report.json").model_dump_json())) == []


def test_python_opens_it_whole_and_as_the_commands_do(folder, stored):
    result = reportgen.Result.model_validate_json((folder / "report.json").read_bytes())
    assert lost(stored, json.loads(result.model_dump_json())) == []
    assert result.model_dump_json() == read_result(folder / "report.json").model_dump_json()
    assert result.spec.judge_by == "rules"
    assert result.flat_metrics()["cases"] == stored["overall"]["cases"]


def test_a_missing_conclusion_is_drawn_and_the_callers_mapping_is_left_alone():
    stored = json.loads((ROOT / "tests/fixtures/v1-conclusion/report.json").read_bytes())
    written = stored.pop("conclusion")
    del stored["spec"]["judge_by"]
    drawn = reportgen.Result.model_validate(stored).conclusion
    assert (drawn.kind, drawn.because) == (written["kind"], written["because"])
    assert "judge_by" not in stored["spec"]


def test_the_commands_open_it(folder, stored, command):
    copy = Path(shutil.copytree(folder, Path("reports", folder.name)), "report.json")
    assert command("render", copy, "--format", "md").code == 0
    assert stored["spec"]["title"] in copy.with_name("report.md").read_text("utf-8")

    other = ROOT / "tests/fixtures/v1-conclusion/report.json"
    for pair in ((copy, other), (other, copy)):
        done = command("diff", *pair)
        assert (done.code, done.err) == (0, "")

    assert command("overview", "reports", "--format", "json", "--fail-on", "never").code == 0
    overview = json.loads(Path("reports/overview.json").read_bytes())
    (edition,) = overview["models"][stored["name"]]["editions"]
    assert edition["verdict"] == stored["verdict"]
    assert edition["conclusion"] == stored.get("conclusion", {}).get("kind")


def test_it_joins_the_history(folder, stored, audit):
    keys = {"name": stored["name"], "history": str(folder / "report.json"), "as_of": "2028-01-01"}
    earlier, _ = audit(counted(9, 1, 1, 9), positive_class=1, **keys).history.editions
    assert (earlier.edition, earlier.verdict) == (stored["edition"], stored["verdict"])


def test_the_result_renders_as_a_pdf(folder, stored):
    pdf = render(read_result(folder / "report.json"), ["pdf"])["report.pdf"]
    assert stored["spec"]["title"] in pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text()


def test_the_result_renders_in_every_other_format(folder, stored):
    files = render(read_result(folder / "report.json"), list(FILE_NAMES.keys() - {"pdf"}))
    title = stored["spec"]["title"]
    assert title.encode() in files["report.html"]
    assert title.encode() in files["report.md"]
    assert b"<testcase" in files["report.xml"]
    assert "No metric below changed" in diff_results(folder / "report.json", folder / "report.json")


def test_the_spec_means_the_same_and_gives_the_same_numbers(folder, stored, monkeypatch):
    monkeypatch.setenv("FIXTURE_DATABASE", f"sqlite:///{folder / 'cases.sqlite'}")
    result = reportgen.audit(folder / "report.yaml", vars=stored["vars"], as_of=stored["as_of"])
    now = json.loads(result.model_dump_json())
    assert lost(stored["spec"], result.spec.model_dump(mode="json")) == []
    for key in ("rows", "classes"):
        assert lost(stored[key], now[key]) == []
    for key in ("spec_sha256", "sources"):
        assert lost(stored["provenance"][key], now["provenance"][key]) == []
    assert now["overall"]["confusion"] == stored["overall"]["confusion"]
    for name, estimate in some(stored["overall"]["metrics"].items()):
        assert now["overall"]["metrics"][name]["value"] == pytest.approx(estimate["value"]), name


def test_an_unchanged_spec_shows_no_change_of_outcomes_across_releases(tmp_path):
    folder = ROOT / "tests/fixtures/v1-conclusion"
    unstated = {"version": 1, "extends": str(folder / "report.yaml")}
    unstated["data"] = {"test": {"outcomes": None}}
    reportgen.write(reportgen.audit(unstated), tmp_path, "json")
    difference = diff_results(folder / "report.json", tmp_path / "report.json")
    assert "data.test.path" in difference and "data.test.outcomes" not in difference
