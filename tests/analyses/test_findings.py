"""Slices together, gaps between slices, and the sentences and tables about mistakes."""

import numpy as np
import pytest
from scipy import stats

from reportgen.analyses.groups.bounds import _chance_of_failing
from reportgen.report.blocks import Paragraph, Table
from reportgen.report.exhibits.mistakes import fix_first, main_mistake
from reportgen.report.sections import classes, comparisons, slices
from reportgen.report.words.wording import Wording
from tests.checks.cases import rows
from tests.metrics.samples import BINARY, close
from tests.support import counted


def sliced(*fours):
    """Slices named g0, g1 and so on, each given as TP, FP, FN and TN."""
    data = {key: [v for four in fours for v in counted(*four)[key]] for key in "tpn"}
    return data | {"g": [f"g{index}" for index in range(len(fours)) for _ in range(4)]}


def each(audit, fours, **rule):
    return audit(sliced(*fours), requirements=[rule | {"each": "g"}], **BINARY).requirements[0]


def section(module, result):
    """Its text, and the cells of each table's rows."""
    blocks = list(module.blocks(Wording(result), "paper"))
    spans = [span.text for one in blocks if isinstance(one, Paragraph) for span in one.spans]
    return " ".join(spans), [cells(one) for one in blocks if isinstance(one, Table)]


def cells(table):
    return [[cell.text for cell in row.cells] for row in (*table.rows, *table.totals)]


def test_tiny_slices_fail_together(audit):
    rule = each(audit, [(1, 1, 1, 40)] * 30, metric="recall", min=0.7)
    interval = stats.binomtest(30, 60).proportion_ci(method="wilson")
    assert (rule.status, rule.bar_inside_interval) == ("fail", False)
    assert (rule.together.low, rule.together.high) == close(tuple(interval))
    assert {part.status for part in rule.parts} == {"warn"}


def test_tiny_slices_fail_an_upper_bound_together(audit):
    rule = each(audit, [(2, 1, 0, 4)] * 30, metric="fpr", max=0.1)
    assert (rule.status, rule.together.value) == ("fail", close(0.2))


def test_together_is_set_only_where_it_decides(audit):
    unclear = each(audit, [(1, 1, 1, 40)] * 5, metric="recall", min=0.7)
    alone = each(audit, [(10, 1, 90, 40)] * 2, metric="recall", min=0.7)
    assert (unclear.status, unclear.together) == ("warn", None)
    assert (alone.status, alone.together) == ("fail", None)


def test_slices_that_each_meet_the_bound_do_not_fail_together(audit):
    # Balanced accuracy is 75% in each, and 150 / 1100 + 1050 / 1100 over 2 = 55% in the whole.
    fours = [(100, 500, 0, 500), (500, 0, 500, 100)]
    assert each(audit, fours, metric="balanced_accuracy", min=0.7).status == "pass"
    # Precision is 90% wherever there is something to catch.
    fours = [(90, 10, 10, 90), (90, 10, 10, 90), (0, 200, 0, 800)]
    assert each(audit, fours, metric="precision", min=0.8).status == "pass"


@pytest.mark.parametrize(("cases", "rate", "level"), [(2, 0.7, 0.001), (100, 0.8, 0.0025)])
def test_the_chance_that_a_slice_at_the_bound_fails_alone(cases, rate, level):
    tails = stats.binom.cdf(np.arange(cases + 1), cases, rate)
    assert _chance_of_failing(cases, rate, level) == close(tails[tails < level].max(initial=0))


def test_a_challenger_whose_slices_miss_together_breaks_the_bound(audit):
    lines = []
    for group in range(30):
        lines += [(group, 1, 1, 1, 1), (group, 1, 1, 0, 1), (group, 0, 0, 0, 40)]
    result = audit(
        rows("g t p other n", *lines),
        requirements=[{"metric": "recall", "min": 0.7, "each": "g"}],
        challengers={"new": {"prediction": "other"}},
        **BINARY,
    )
    assert result.challengers["new"].newly_broken == ["recall"]


def test_a_threshold_whose_slices_miss_together_breaks_the_bound(audit):
    lines = []
    for group in range(30):
        lines += [(group, 1, 0.9, 1), (group, 1, 0.4, 1), (group, 0, 0.4, 9), (group, 0, 0.1, 30)]
    keys = BINARY | {"threshold": 0.3, "costs": {"fp": 1, "fn": 1}}
    keys["requirements"] = [{"metric": "recall", "min": 0.7, "each": "g"}]
    result = audit(rows("g t s n", *lines), **keys)
    # The cheapest cut is 0.9, at which the slices together catch half.
    assert (result.thresholds.min_cost.threshold, result.thresholds.recommended.threshold) == (
        0.9,
        0.4,
    )
    stricter = {"cut": {"score": "s", "threshold": 0.9}}
    again = audit(rows("g t s n", *lines), challengers=stricter, **keys)
    assert again.challengers["cut"].newly_broken == ["recall"]


def _recall_gaps(audit, caught, missed, miss_weight, rest_missed, rest_miss_weight):
    lines = [("a", 1, 1, caught, 1), ("a", 1, 0, missed, miss_weight), ("a", 0, 0, 900, 1)]
    lines += [("b", 1, 1, 400, 1), ("b", 1, 0, rest_missed, rest_miss_weight), ("b", 0, 0, 900, 1)]
    result = audit(rows("g t p n w", *lines), slices=["g"], **BINARY)
    gaps = result.facts.slice_gaps
    return [gap.value for gap in gaps if gap.metric == "recall" and gap.p_value < 0.05]


def test_a_slice_is_not_blamed_because_the_misses_elsewhere_were_sampled(audit):
    # Recall is 80% against 87%, but the latter rests on six misses that stand for ten each.
    assert _recall_gaps(audit, 400, 100, 1, rest_missed=6, rest_miss_weight=10) == []


def test_a_slice_does_not_hide_behind_its_sampled_misses(audit):
    # Recall is 50% against 80%.
    assert _recall_gaps(audit, 400, 40, 10, rest_missed=100, rest_miss_weight=1) == ["a"]


def test_a_loss_that_both_classes_share_is_found_in_the_headline(audit):
    data = sliced((50, 25, 25, 50), *[(41, 9, 9, 41)] * 4)
    result = audit(data, slices=["g"], metrics=["accuracy"], **BINARY)
    evidence = result.checks["slice_gap"].evidence
    assert (evidence["value"], evidence["metric"]) == ("g0", "accuracy")
    assert evidence["excess_mistakes"] == close(50 - 150 * 0.18)
    text, tables = section(slices, result)
    assert "accuracy 67%, against 82%" in text
    assert tables[0] == [["g0", "Accuracy", "67%", "82%", "23"]]


def test_gaps_are_ranked_by_excess_mistakes(audit):
    data = sliced((10, 5, 40, 95), (700, 50, 300, 950), (4500, 250, 500, 4750))
    assert audit(data, slices=["g"], **BINARY).checks["slice_gap"].evidence["value"] == "g1"


def test_groups_that_fail_differently_are_not_both_called_worse(audit):
    result = audit(sliced((600, 50, 400, 950), (900, 200, 100, 800)), slices=["g"], **BINARY)
    text, tables = section(slices, result)
    assert "“g0” it misses more" in text and "“g1” it flags more" in text
    assert "worse" not in text
    assert [row[2:] for row in tables[0]] == [["60%", "90%", "150"], ["20%", "5%", "–"]]


def graded(audit, *grades):
    """Each grade is its score, its positives and its negatives."""
    lines = []
    for name, score, positives, negatives in grades:
        lines += [(name, 1, score, positives), (name, 0, score, negatives)]
    return audit(rows("g t s n", *lines), threshold=0.2, slices=["g"], **BINARY)


def test_bands_of_the_score_are_left_out(audit):
    result = graded(audit, ("A", 0.02, 20, 980), ("B", 0.25, 125, 375), ("C", 0.5, 100, 100))
    assert result.checks["slice_gap"].finding == "score_bands"
    assert "bands of the score" in section(slices, result)[0]


def test_a_group_whose_scores_are_stuck_is_no_band(audit):
    result = graded(audit, ("stuck", 0.0, 100, 900), ("ok", 0.1, 10, 890), ("ok", 0.9, 90, 10))
    assert result.checks["slice_gap"].evidence["value"] == "stuck"


def confused(audit, *wrong, **keys):
    right = [(name, name, 100) for name in "abcd"]
    return audit(rows("t p n", *right, *wrong), **keys)


@pytest.mark.parametrize(
    ("wrong", "sentence"),
    [
        ([], "It made no mistake on these cases."),
        (
            [("a", "d", 200), ("b", "d", 10)],
            "All 210 mistakes land in “d”, among them 67% of the “a” cases.",
        ),
        (
            [("a", "d", 60), ("b", "d", 35), ("d", "a", 5)],
            "95 of the 100 mistakes land in “d”, among them 38% of the “a” cases.",
        ),
        (
            [("a", "b", 30), ("c", "d", 8), ("fax", "a", 2)],
            "It takes 30 of the 130 “a” cases for “b”, which is 75% of its mistakes.",
        ),
        ([("fax", "a", 2)], "It made 2 mistakes, only in classes with fewer than 10 cases."),
    ],
)
def test_the_main_mistake(audit, wrong, sentence):
    assert main_mistake(Wording(confused(audit, *wrong))) == sentence


def test_the_dearest_confusion_need_not_be_among_the_commonest(audit):
    names = "abcdef"
    lines = [(t, p, 1 if (t, p) == ("f", "a") else 20) for t in names for p in names]
    costs = {"matrix": {"f": {"a": 500}}, "default": 1, "currency": "USD"}
    result = audit(rows("t p n", *lines), costs=costs)
    assert main_mistake(Wording(result)).endswith("“f” for “a”: 1 case, costing $500.")
    first, rest = cells(fix_first(Wording(result), 1))
    assert first[:4] == ["f", "81", "14%", "$580"]
    assert rest[:4] == ["5 other classes", "500", "86%", "$500"]


def test_the_classes_section_opens_with_what_to_fix(audit):
    tables = section(classes, confused(audit, ("c", "a", 10), ("b", "a", 6), ("b", "d", 24)))[1]
    assert tables[0] == [
        ["b", "30", "75%", "d (80% of them)"],
        ["c", "10", "25%", "a (100% of them)"],
    ]
    assert len(section(classes, confused(audit))[1]) == 1


def test_a_fall_in_one_metric_and_no_change_in_another_are_one_sentence(audit):
    before = {"previous": counted(900, 100, 100, 900)}
    result = audit(counted(900, 200, 100, 800), others=before, **BINARY)
    assert (
        "on precision, while chance could explain the change in recall."
        in (section(comparisons, result)[0])
    )
