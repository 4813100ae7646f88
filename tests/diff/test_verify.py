import json
import shutil
from pathlib import Path

import pytest

from tests.cli.english import english_in

LINES = """\
vars: {month: null}
history: old/*/report.json
requirements: [{metric: recall, min: 0.95, waive: {reason: Pilot, until: 2020-06-30}}]
"""
STORED = Path("out/report.json")


@pytest.fixture
def verify(command, project):
    """Only the stored date keeps the waiver alive, and only the stored variable lets it load."""
    project(LINES)
    options = "--format json --out out --as-of 2020-01-01 --var month=2019-12"
    assert command("run", "report.yaml", *options.split()).code == 0
    return lambda spec="report.yaml": command("verify", STORED, "--spec", spec)


def edit(change):
    result = json.loads(STORED.read_text())
    change(result)
    STORED.write_text(json.dumps(result))


def test_a_result_verifies_elsewhere_whatever_the_history_comments_and_commit(verify):
    Path("moved/old/2019").mkdir(parents=True)
    Path("moved/old/2019/report.json").write_text("{")
    Path("moved/other.yaml").write_text("# Moved\n" + Path("report.yaml").read_text())
    shutil.move("d.csv", "moved")
    edit(lambda result: result["provenance"].update(git_commit="0" * 40))
    before = STORED.read_bytes()
    done = verify("moved/other.yaml")
    assert (done.code, done.out.split(":")[0]) == (0, "Verified")
    assert STORED.read_bytes() == before
    assert not Path("reports").exists()


def test_reordered_rows_are_the_same_numbers_from_a_changed_file(verify):
    header, *lines = Path("d.csv").read_text().splitlines(keepends=True)
    Path("d.csv").write_text("".join([header, *reversed(lines)]))
    done = verify()
    assert done.code == 1
    assert "same numbers, file changed" in done.out
    assert "d.csv (test) changed: SHA-256" in done.out


def test_a_changed_spec_is_named_key_by_key(verify, project):
    project(LINES + "title: New\n")
    done = verify()
    assert done.code == 1
    assert "same numbers, file changed" in done.out
    assert "title: Set to “New”" in done.out


def test_other_data_is_other_numbers(verify, project):
    project(LINES, (89, 10, 11, 90))
    done = verify()
    assert done.code == 1
    assert "numbers differ" in done.out
    assert "overall.outcomes.tp: stored 90, now 89" in done.out


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda r: r.update(verdict="warn"), "verdict: stored warn, now pass"),
        (lambda r: r["overall"]["metrics"]["recall"].update(low=0.5), "recall.low: stored 0.5"),
        (lambda r: r["checks"].pop("low_support"), "checks.low_support: stored absent"),
        (lambda r: r["spec"]["requirements"][0].update(min=0.99), "from 0.99 to 0.95"),
    ],
)
def test_an_edited_result_does_not_verify(verify, change, named):
    edit(change)
    done = verify()
    assert done.code == 1
    assert named in done.out


def test_under_other_versions_only_counts_and_estimates_must_match(verify):
    def from_an_older_release(result):
        result["provenance"]["versions"]["reportgen"] = "0.0.1"
        result["overall"]["metrics"]["recall"]["low"] = 0.5
        del result["overall"]["metrics"]["kappa"], result["checks"]["low_support"]

    edit(from_an_older_release)
    done = verify()
    assert done.code == 0
    assert "reportgen 0.0.1 to" in done.out
    edit(lambda result: result["overall"]["metrics"]["recall"].update(value=0.91))
    done = verify()
    assert done.code == 1
    assert "overall.metrics.recall.value: stored 0.91, now 0.9" in done.out


def test_the_spec_or_the_option_sets_the_language(verify, command, project):
    done = command("verify", STORED, "--spec", "report.yaml", "--language", "zh")
    assert (done.code, done.out.split("：")[0]) == (0, "核验通过")

    project(LINES + "language: zh\n", (89, 10, 11, 90))
    edit(lambda result: result["provenance"]["versions"].update(reportgen="0.0.1"))
    done = verify()
    assert done.code == 1
    assert done.out.startswith("核验未通过：数字不一致。\n  配置有变动")
    assert "overall.outcomes.tp：存档为 90，本次为 89" in done.out
    assert "软件版本不同（reportgen 0.0.1 → " in done.out
    assert english_in(done.out) == []

    done = command("verify", STORED, "--spec", "report.yaml", "--language", "en")
    assert done.out.startswith("Mismatch: numbers differ.\n")
