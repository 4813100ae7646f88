"""A class that a requirement names is watched as the positive class is."""

import pandas as pd
import pytest

from reportgen.outputs.rendering import render
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.standing import standing
from reportgen.report.words.wording import in_language

PARTS = ["2025-01-15", "2025-02-15", "2025-03-15", "2025-04-15"]


@pytest.fixture
def run(audit):
    """Four parts, each with 100 cases of `rare`, of which 95 are caught but for the last part."""

    def audited(caught, bar=0.7, columns=(), before=95, **keys):
        rows = []
        for part, right in zip(PARTS, (95, 95, before, caught), strict=True):
            pairs = {("rare", "rare"): right, ("rare", "a"): 100 - right}
            pairs |= {("a", "a"): 540, ("a", "b"): 60, ("b", "b"): 540, ("b", "a"): 60}
            site = f"s{part[6]}"
            rows += [(part, site, *pair) for pair, n in pairs.items() for _ in range(n)]
        table = pd.DataFrame(rows, columns=["day", "site", "y", "p"]).to_dict("list")
        rules = [{"metric": "recall", "class": "rare", "min": bar}]
        named = {"truth": "y", "prediction": "p", **dict(columns)}
        return audit(table, columns=named, requirements=rules, **keys)

    return audited


def test_its_fall_is_found_and_the_target_is_not_said_to_be_met(run):
    result = run(50, columns={"time": "day"}, period="month")
    evidence = result.checks["decay"].evidence
    assert (evidence["of_class"], evidence["now"]) == ("rare", 0.5)
    assert result.requirements[0].status == "pass"
    miss = result.facts.late_misses[0]
    assert (miss.since, miss.value) == ("2025-04", 0.5)
    words = in_language(result, "en")
    assert first_sentence(words).startswith("Look into this")
    assert "missed since April 2025" in standing(words)
    assert "every target is met" not in render(result, ["md"])["report.md"].decode()
    assert "已不达标" in standing(in_language(result, "zh"))


def test_a_better_month_that_still_misses_is_no_recovery(run):
    result = run(58, before=35, columns={"time": "day"}, period="month")
    outcome = result.checks["decay"]
    assert (outcome.finding, outcome.evidence["at"]) == ("earlier_fall", "2025-03")


def test_a_fall_that_stays_above_the_target_misses_nothing(run):
    result = run(50, bar=0.4, columns={"time": "day"}, period="month")
    assert result.checks["decay"].counts
    assert result.facts.late_misses == {}


def test_its_gap_leads_in_a_slice(run):
    result = run(10, slices=["site"])
    evidence = result.checks["slice_gap"].evidence
    found = [evidence[key] for key in ("value", "of_class", "here", "elsewhere")]
    assert found == ["s4", "rare", pytest.approx(0.1), pytest.approx(0.95)]


def test_the_search_finds_its_misses_beside_a_positive_class(run):
    result = run(0, discover={"columns": ["site"]}, positive_class="b")
    found = [(one.rule, one.failing, one.of_class) for one in result.discovered]
    assert found == [({"site": "s4"}, "fnr", "rare")]


def test_a_steady_class_raises_no_alarm(run):
    keys = {"period": "month", "slices": ["site"], "discover": {"columns": ["site"]}}
    result = run(93, columns={"time": "day"}, **keys)
    assert {result.checks[name].status for name in ("decay", "slice_gap", "weak_group")} == {"pass"}


def test_its_fall_is_found_over_the_editions(run, tmp_path):
    for edition, caught in (("2025-01", 95), ("2025-02", 94), ("2025-03", 0)):
        result = run(caught, edition=edition, history=str(tmp_path / "past/*/report.json"))
        folder = tmp_path / "past" / edition
        folder.mkdir(parents=True)
        (folder / "report.json").write_bytes(render(result, ["json"])["report.json"])
    evidence = result.checks["decay"].evidence
    assert (evidence["of_class"], evidence["now"]) == ("rare", pytest.approx(285 / 400))
