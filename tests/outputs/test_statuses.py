"""87 of 100 are caught. Wilson's interval is 79% to 92%, which holds 85% and lies over 70%."""

from xml.etree import ElementTree

from reportgen.outputs.rendering import render
from reportgen.outputs.terminal import print_summary
from tests.support import counted


def against(audit, *bounds):
    rules = [{"metric": "recall", "min": bound} for bound in bounds]
    return audit(counted(87, 13, 13, 87), positive_class=1, requirements=rules)


def test_junit_says_that_a_pass_is_not_proven(audit):
    suite = ElementTree.fromstring(render(against(audit, 0.7, 0.85), ["junit"])["report.xml"])[0]
    proven, unproven = (case.findtext("system-out") for case in suite)
    assert proven == "pass: 87% 79–92%"
    assert unproven.startswith("pass: Met, not proven · 87% 79–92%")
    assert (suite.get("failures"), suite.get("skipped")) == ("0", "0")


def test_the_terminal_says_that_a_pass_is_not_proven(audit, capsys):
    print_summary(against(audit, 0.7, 0.85), [])
    lines = [line for line in capsys.readouterr().out.splitlines() if "Recall at least" in line]
    assert lines == ["pass  Recall at least 85%: 87% · Met, not proven"]


def test_the_terminal_counts_the_unproven_passes_that_it_leaves_out(audit, capsys):
    print_summary(against(audit, *(n / 200 for n in range(160, 172))), [])
    text = capsys.readouterr().out
    assert text.count("Met, not proven") == 10
    assert "10 of 12 are shown" in text


def test_a_pass_that_is_missed_in_real_use_says_so(audit, capsys):
    # Where 1 in 100 is positive, precision is 0.87 / (0.87 + 99 * 0.13), or 6%.
    rules = [{"metric": "precision", "min": 0.7}]
    table = counted(87, 13, 13, 87)
    result = audit(table, positive_class=1, requirements=rules, production_prevalence=0.01)
    print_summary(result, [])
    assert "pass  Precision at least 70%: 87% · Not met in real use" in capsys.readouterr().out
    assert b"pass: Not met in real use" in render(result, ["junit"])["report.xml"]
