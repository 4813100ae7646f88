"""Two specs of one file name are two models. One that is edited or moved is still the same."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from reportgen import pipeline
from tests.support import counted, csv_text

SPEC = """\
version: 1
data: {test: d.csv}
columns: {truth: t, prediction: p, count: n}
positive_class: 1
requirements: [{metric: recall, min: 0.75}]
history: %s/*/*/report.json
"""
FIRST, SECOND, THIRD = "2026-12-01", "2026-12-02", "2026-12-03"


@pytest.fixture
def spec(tmp_path):
    """The specs' texts are the same."""

    def write(folder, caught=900):
        (home := tmp_path / folder).mkdir(parents=True)
        (home / "d.csv").write_text(csv_text(counted(caught, 100, 1000 - caught, 900)))
        (home / "report.yaml").write_text(SPEC % ("../" * len(Path(folder).parts) + "reports"))
        return f"{folder}/report.yaml"

    return write


@pytest.fixture
def run(command):
    return lambda *specs, day=FIRST: command("run", *specs, "--format", "json", "--as-of", day)


@pytest.fixture
def overview(command):
    def page(*options):
        done = command("overview", "reports", "--format", "json", "--as-of", THIRD, *options)
        return json.loads(Path("reports/overview.json").read_bytes()) | {"code": done.code}

    return page


def stored(day=FIRST, name="report"):
    return json.loads(Path("reports", name, day, "report.json").read_bytes())


def editions(day, name="report"):
    return [one["edition"] for one in stored(day, name)["history"]["editions"]]


def commit(folder):
    author = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
    for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", folder]):
        subprocess.run(["git", "-C", folder, *arguments], check=True)


def drop_records():
    for path in Path("reports").rglob(".*"):
        path.unlink()


@pytest.mark.parametrize("layout", ["folders", "one repository", "two repositories", "branch"])
def test_the_second_spec_is_refused_before_its_audit(spec, run, overview, monkeypatch, layout):
    churn, fraud = spec("all/churn"), spec("all/fraud", caught=500)
    for root in {"folders": [], "two repositories": ["all/churn", "all/fraud"]}.get(
        layout, ["all"]
    ):
        commit(root)
    assert run(churn).code == 0
    if layout == "branch":
        drop_records()
    monkeypatch.setattr(pipeline, "run_audit", None)
    done = run(fraud)
    assert done.code == 2 and "churn/report.yaml" in done.err and "name" in done.err
    page = overview("--specs", "all/*/report.yaml")
    assert page["code"] == 1
    assert [(one["kind"], fraud in one["text"]) for one in page["attention"]] == [("missing", True)]


def test_in_one_command_the_first_keeps_the_folder(spec, run):
    assert run(spec("churn", caught=500), spec("fraud")).code == 2
    assert stored()["verdict"] == "fail"


@pytest.mark.parametrize("only_json", [False, True])
def test_on_other_days_they_share_no_history_and_no_line(spec, run, overview, only_json):
    churn, fraud = spec("churn", caught=500), spec("fraud")
    if only_json:
        commit(".")
    run(churn)
    if only_json:
        drop_records()
    run(fraud, day=SECOND)
    assert editions(SECOND) == [SECOND]
    assert stored(SECOND)["history"]["of_other_models"] == 1
    page = overview()
    assert page["code"] == 1
    assert list(page["models"]) == [f"report ({churn})", f"report ({fraud})"]


@pytest.mark.parametrize("change", ["edited", "moved", "second checkout", "moved in git"])
def test_it_stays_the_same_spec(spec, run, overview, tmp_path, change):
    path = spec("one/audits")
    if change in ("second checkout", "moved in git"):
        commit("one")
    run(path)
    run(path, day=SECOND)
    if change == "moved in git":
        path = Path("one/audits").rename("one/models") / "report.yaml"
    elif change != "edited":
        (shutil.move if change == "moved" else shutil.copytree)("one", "two")
        path = "two/audits/report.yaml"
    Path(path).write_text(Path(path).read_text() + "title: New\n")
    assert [run(path, day=day).code for day in (SECOND, THIRD)] == [0, 0]
    assert editions(THIRD) == [FIRST, SECOND, THIRD]
    page = overview("--specs", path)
    assert (page["code"], list(page["models"])) == (0, ["report"])
    written = [file.read_text() for file in Path("reports").rglob("*") if file.is_file()]
    assert not any(tmp_path.name in text for text in written)


def test_a_spec_that_is_given_a_name_keeps_its_own_history(spec, run):
    churn, fraud = spec("churn"), spec("fraud")
    run(churn)
    run(fraud, day=SECOND)
    Path(churn).write_text(Path(churn).read_text() + "name: churn\n")
    run(churn, day=THIRD)
    assert editions(THIRD, "churn") == [FIRST, THIRD]


def test_specs_that_write_one_name_are_one_model_but_share_no_edition(spec, run, overview):
    october, november = spec("october"), spec("november")
    for path in map(Path, (october, november)):
        path.write_text(path.read_text() + "name: fraud\n")
    run(october)
    assert (run(november).code, run(november, day=SECOND).code) == (2, 0)
    assert editions(SECOND, "fraud") == [FIRST, SECOND]
    assert list(overview()["models"]) == ["fraud"]


def test_another_specs_result_in_a_chosen_folder_is_kept(spec, run):
    run(spec("churn", caught=500), "--out", "out")
    assert "kept-1" in run(spec("fraud"), "--out", "out", day=SECOND).err
    assert json.loads(Path("out/kept-1/report.json").read_bytes())["verdict"] == "fail"
