"""Markdown that leaves something out says so."""

import re

import reportgen
from reportgen.diff.results import diff_results
from tests.support import counted

CASES = counted(80, 10, 20, 890)


def markdown(result, folder):
    reportgen.write(result, folder, formats=["md"])
    return (folder / "report.md").read_text(encoding="utf-8")


def test_a_long_table_of_requirements_keeps_the_missed_one_and_counts_the_rest(audit, tmp_path):
    met = [{"id": f"r{n}", "metric": "recall", "min": n / 1000} for n in range(1, 60)]
    result = audit(
        CASES, positive_class="1", requirements=[*met, {"metric": "precision", "min": 0.99}]
    )
    before, note, _ = markdown(result, tmp_path / "out").partition("50 of 60 are shown")
    assert note
    _head, _rule, *rows = before.strip().split("\n\n")[-1].splitlines()
    assert len(rows) == 50
    assert "Precision" in rows[0]


def test_a_whole_table_has_no_such_note(audit, tmp_path):
    result = audit(CASES, positive_class="1", requirements=[{"metric": "recall", "min": 0.5}])
    assert "are shown" not in markdown(result, tmp_path / "out")


def test_the_report_says_that_it_leaves_sections_out(audit, tmp_path):
    text = markdown(audit(CASES, positive_class="1"), tmp_path / "out")
    assert text.splitlines()[-1].startswith("This is the short form.")


def test_diff_counts_hidden_metrics_and_keeps_rules_that_read_alike(audit, tmp_path):
    rule = {"metric": "recall", "min": 0.78}
    rules = [{"id": "sure", "evidence": "interval", **rule}, {"id": "plain", **rule}]
    for name, cases in {"old": counted(95, 10, 5, 890), "new": CASES}.items():
        result = audit(cases, positive_class="1", requirements=rules)
        reportgen.write(result, tmp_path / name, formats=[])
    text = diff_results(tmp_path / "old/report.json", tmp_path / "new/report.json")
    assert re.search(rf"\d+ of {len(result.overall.metrics)} are shown", text)
    assert re.search(r"^\| Recall.*78%", text, re.M)
