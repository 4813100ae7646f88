"""Page one never urges a step that the audit's own numbers speak against."""

import re
from dataclasses import asdict

import pytest

from reportgen.report.page_one.gauges import gauges
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.wording import Wording
from tests.checks.cases import bar, rows
from tests.report.support import text_of
from tests.support import counted

USD = {"currency": "USD"}

# A brace that opens no mapping of a change to paste.
UNFILLED = re.compile(r"\{(?!\w+: )")


@pytest.fixture
def page(audit):
    """The result, and page one's words. Both languages must render."""

    def run(test, **keys):
        keys = {"positive_class": 1} | keys
        assert not UNFILLED.search(text_of(audit(test, language="zh", **keys)))
        result = audit(test, **keys)
        summary = asdict(summary_of(Wording(result)))
        assert not UNFILLED.search(text_of(result))
        return result, summary | {"actions": " ".join(summary["actions"])}

    return run


def rival(**keys):
    """It costs $6,000 against $10,200, and catches 50% against 90%: 90% in N and none in S."""
    test = rows(
        "t p q g n",
        (1, 1, 1, "N", 500),
        (1, 1, 0, "S", 400),
        (1, 0, 0, "N", 55),
        (1, 0, 0, "S", 45),
        (0, 1, 0, "N", 900),
        (0, 0, 0, "S", 8100),
    )
    costs = {"fp": 10, "fn": 12} | USD
    return test, {
        "costs": costs,
        "challengers": {"v5": {"prediction": "q"}},
        "slices": ["g"],
    } | keys


@pytest.mark.parametrize("rule", [{"min": 0.8}, {"min": 0.95}, {"min": 0.4, "each": "g"}])
def test_a_cheaper_challenger_that_does_worse_on_a_bar_is_not_urged(page, rule):
    test, keys = rival(requirements=[{"metric": "recall"} | rule])
    result, words = page(test, **keys)
    found = result.challengers["v5"]
    assert (found.verdict, found.newly_broken) == ("better", ["recall"])
    assert "Consider switching" not in words["actions"]


def test_a_challenger_that_keeps_the_bars_is_urged_with_a_range(page):
    test, keys = rival(requirements=bar("recall", 0.4))
    assert "10,000 cases would cost about $4,200 less (likely $" in page(test, **keys)[1]["actions"]


def test_advice_goes_by_the_class_mix_of_real_use(page):
    # Flagging 0.3 saves 45,000 - 500 here, but at 0.1% positives it loses 999 - 90.
    test = rows("t s n", (1, 0.9, 100), (1, 0.3, 900), (0, 0.3, 100), (0, 0.1, 900))
    keys = {"costs": {"fp": 5, "fn": 50} | USD, "threshold": 0.2}
    assert "threshold" not in page(test, **keys)[1]["actions"]
    result, words = page(test, production_prevalence=0.001, **keys)
    assert result.production.advice.saving.value == pytest.approx(909)
    # The bars are 9,990 × $5, or about $50,000, and 90 × $50 = $4,500.
    assert (
        "from 0.2 to 0.9. Every 100,000 cases in real use would cost about $45,500 less"
        in (words["actions"])
    )
    assert "$0.50 for each case against $0.050" in words["acceptable"]


def test_a_cost_matrix_that_one_score_cannot_price_gives_no_advice(page):
    test = rows("t p s n", (1, 1, 0.9, 50), (1, 2, 0.4, 50), (2, 2, 0.1, 99), (3, 3, 0.1, 99))
    result, _ = page(test, costs={"matrix": {1: {2: 100}}, "default": 1})
    assert result.thresholds.why_none == "costs_need_full_matrix"


def test_flagging_nothing_is_not_urged_merely_because_it_fits_the_capacity(page):
    test = rows("t s n", (1, 1.0, 900), (1, 0.1, 100), (0, 1.0, 100), (0, 0.1, 8900))
    _, words = page(test, threshold=0.5, max_flag_rate=0.05, costs={"fp": 1, "fn": 100})
    assert "threshold" not in words["actions"]
    assert "10% of cases, and the team can review 5%" in words["acceptable"]


def test_page_one_says_when_only_the_capacity_is_in_the_way(page):
    test = rows("t s n", (1, 0.9, 40), (1, 0.4, 50), (1, 0.1, 10), (0, 0.4, 110), (0, 0.1, 790))
    _, words = page(test, threshold=0.5, max_flag_rate=0.1, requirements=bar("recall", 0.8))
    assert "0.4 meets the targets, but answers “1” for 20% of cases" in words["actions"]


def middling(caught, alarms):
    """600 positives score high. At 0.4 there are `caught` more, and `alarms` negatives."""
    return rows(
        "t s n",
        (1, 0.9, 600),
        (1, 0.4, caught),
        (1, 0.1, 400 - caught),
        (0, 0.4, alarms),
        (0, 0.1, 9000 - alarms),
    )


@pytest.mark.parametrize(
    ("test", "rules", "urged", "says"),
    [
        (middling(300, 300), bar("recall", 0.8), True, "That would meet"),
        (middling(100, 300), bar("recall", 0.8), True, "It would still miss"),
        (
            middling(300, 1800),
            [*bar("recall", 0.8), {"metric": "recall", "class": 0, "min": 0.95}],
            False,
            "Have the model's team",
        ),
    ],
)
def test_a_threshold_is_held_against_each_bar_on_test(page, test, rules, urged, says):
    keys = {"threshold": 0.5, "costs": {"fp": 1, "fn": 10}, "requirements": rules}
    _, words = page(test, others={"validation": middling(300, 300)}, **keys)
    assert ("Lower the threshold" in words["actions"]) == urged
    assert says in words["actions"]


def test_a_threshold_does_not_make_a_missed_bar_worse(page):
    result, words = page(
        middling(190, 900),
        others={
            "validation": rows("t s n", (1, 0.9, 82), (1, 0.1, 18), (0, 0.4, 90), (0, 0.1, 810))
        },
        threshold=0.3,
        costs={"fp": 10, "fn": 12},
        requirements=bar("recall", 0.8),
    )
    assert result.thresholds.advice.saving.value == 9000 - 190 * 12
    assert "Raise the threshold" not in words["actions"]


def test_a_threshold_does_not_sacrifice_a_slice(page):
    test = rows(
        "t s g n",
        (1, 0.9, "N", 900),
        (1, 0.9, "S", 30),
        (1, 0.4, "S", 70),
        (0, 0.4, "N", 800),
        (0, 0.1, "S", 8000),
    )
    keys = {"threshold": 0.3, "costs": {"fp": 5, "fn": 10}, "slices": ["g"]}
    for least, urged in ((0.2, True), (0.7, False)):
        _, words = page(
            test, requirements=[{"metric": "recall", "each": "g", "min": least}], **keys
        )
        assert ("Raise the threshold" in words["actions"]) == urged


def test_last_periods_figure_is_marked_where_it_was_reweighted(page):
    # Precision was 180 / 670. At 20% positives it is 0.18 / (0.18 + 0.04).
    result, _ = page(
        counted(1400, 800, 600, 7200),
        others={"previous": counted(180, 490, 20, 9310)},
        metrics=["precision", "recall"],
    )
    assert [gauge.remark for gauge in gauges(Wording(result)).rows] == [
        "Worse than last period (82% at today's mix)",
        "Worse than last period (90%)",
    ]


def test_a_new_class_is_left_out_of_both_periods(page):
    then = rows("t p n", (1, 1, 950), (1, 2, 50), (2, 2, 950), (2, 1, 50))
    now = rows("t p n", (1, 1, 850), (1, 2, 150), (2, 2, 850), (2, 1, 150), (3, 1, 2000))
    result, words = page(now, others={"previous": then}, metrics=["accuracy"])
    assert result.previous.left_out == ["3"]
    assert "fell from 95% (at today's class mix) to 85%" in words["acceptable"]


def test_a_close_class_is_owned_up_to_though_another_is_shown(page):
    rule = {"metric": "recall", "each_class": True, "min": 0.8}
    certainty = page(counted(36, 1500, 4, 8500), requirements=[rule])[1]["certainty"]
    assert "In at least one class or group, there are too few cases" in certainty


def test_a_miss_also_forgoes_the_gain_of_a_catch(page):
    _, words = page(counted(50, 10, 50, 900), costs={"fp": 10, "fn": 2, "tp": -90})
    assert "one miss counts as much as 9.2 wrongly" in words["mistakes"]


def test_page_one_counts_the_cases_that_are_too_young(page, tmp_path):
    (labels := tmp_path / "labels.csv").write_text("id,t\n1,1\n2,0\n")
    test = {
        "id": [1, 2, 3, 4, 5],
        "p": [1, 0, 1, 0, 0],
        "day": ["2026-10-30"] * 2 + ["2026-11-20"] * 3,
    }
    late = {"path": str(labels), "mature_after_days": 30}
    columns = {"id": "id", "time": "day", "truth": "t"}
    _, words = page(test, data={"test": {"labels": late}}, columns=columns)
    assert "3 newer ones are left out" in words["certainty"]
