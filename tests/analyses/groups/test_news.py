"""What page one leads with: refusals, stark groups, the worst gap, and a review meanwhile."""

import pandas as pd
import pytest

from reportgen.result import Result
from tests.report.support import rendered
from tests.support import counted

REFUSAL = "I cannot help"


def table_of(names, lines):
    return pd.DataFrame(lines, columns=names.split()).to_dict("list")


def stacked(column="g", **groups):
    """Each group is its tp, fp, fn and tn."""
    parts = [pd.DataFrame(counted(*four)).assign(**{column: name}) for name, four in groups.items()]
    return pd.concat(parts).to_dict("list")


def page(result, language="en"):
    stored = Result.model_validate_json(result.model_dump_json())
    stored.spec = stored.spec.model_copy(update={"language": language})
    return rendered(stored, "md").decode()


def opening(result, language="en"):
    return next(line for line in page(result, language).splitlines() if line.startswith("**"))


def steps(result):
    """Less the advice to agree costs, which every spec without them gets."""
    return [(one.id, one.detail) for one in result.conclusion.actions if one.id != "error_priority"]


def refusing(right, wrong, refused):
    answers = [(t, t, right) for t in "abc"] + [(t, REFUSAL, refused) for t in "abc"]
    return table_of("t p n", answers + [(t, p, wrong) for t, p in ("ab", "bc", "ca")])


@pytest.mark.parametrize(
    "rule",
    [
        {"metric": "accuracy", "min": 0.85},
        {"metric": "macro_f1", "min": 0.85},
        {"metric": "recall", "each_class": True, "min": 0.85},
    ],
)
def test_refusals_that_explain_a_miss_come_first_and_replace_retraining(audit, rule):
    result = audit(refusing(660, 40, 300), requirements=[rule])
    answered = result.facts.explained_by_refusals[0]
    assert (answered.value, answered.meets) == (pytest.approx(660 / 700), True)
    assert steps(result) == [("unknown_prediction", "explains")]
    assert "yet: it gives no usable answer for 30% of cases" in opening(result)
    assert "30% 的样本没有得到有效回答" in opening(result, "zh")
    assert "Where it does answer, " in page(result)


def test_refusals_that_explain_most_of_a_miss_leave_its_remedy_second(audit):
    # 56% are right, and 80% of those answered.
    result = audit(refusing(560, 140, 300), requirements=[{"metric": "accuracy", "min": 0.85}])
    assert steps(result) == [("unknown_prediction", "explains"), ("requirement", "improve_any")]


def test_refusals_that_explain_little_do_not_lead(audit):
    result = audit(refusing(600, 350, 50), requirements=[{"metric": "accuracy", "min": 0.85}])
    assert result.facts.explained_by_refusals == {}
    assert steps(result)[0] == ("requirement", "improve_any")
    assert "usable" not in opening(result)


def test_refusals_explain_a_cost_a_slice_and_seeming_to_guess(audit):
    def lines(group, refused):
        return [(group, t, p, n) for t in (0, 1) for p, n in ((t, 95), (1 - t, 5), ("?", refused))]

    rules = [{"metric": "cost_per_case", "max": 0.1}, {"metric": "recall", "each": "g", "min": 0.8}]
    keys = {"positive_class": 1, "requirements": rules}
    table = table_of("g t p n", lines("a", 1) + lines("b", 60))
    result = audit(table, costs={"fp": 1, "fn": 1}, **keys)
    explained = result.facts.explained_by_refusals
    assert [(one.value, one.meets) for one in explained.values()] == [(0.05, True), (None, True)]
    assert steps(result)[0] == ("unknown_prediction", "explains")

    rule = {"metric": "accuracy", "min": 0.9}
    result = audit(table_of("g t p n", lines("a", 100)), positive_class=1, requirements=[rule])
    assert (result.conclusion.because, steps(result)) == (
        "guessing",
        [("unknown_prediction", "explains")],
    )
    assert "no usable answer for 50%" in opening(result)


def test_the_target_that_refusals_explain_leads_the_others(audit):
    rules = [{"metric": "macro_precision", "min": 0.99}, {"metric": "accuracy", "min": 0.85}]
    result = audit(refusing(660, 40, 300), requirements=rules)
    assert (result.conclusion.requirement, list(result.facts.explained_by_refusals)) == (1, [1])


@pytest.mark.parametrize("costs", [None, {"fp": 1, "fn": 500}, {"fp": 500, "fn": 1}])
def test_stark_groups_reach_page_one_whatever_they_cost(audit, costs):
    usual = (1600, 500, 400, 19500)
    table = stacked(a=usual, b=usual, blind=(0, 0, 80, 8000), jumpy=(400, 620, 0, 380))
    result = audit(table, positive_class=1, discover={}, costs=costs)
    found = {group.rule["g"]: (group.failing, group.rate.value) for group in result.discovered}
    assert found["blind"] == ("fnr", 1)
    assert found["jumpy"] == ("fpr", pytest.approx(0.62))
    page_one = page(result).split("### Findings")[0]
    # Elsewhere 800 of 4,400 are missed, and 1,000 of 48,000 wrongly flagged.
    assert page_one.count("it misses 100% of “1” cases, against 18% elsewhere") == 1
    assert page_one.count("62% of “0” cases are wrongly marked “1”, against 2.1% elsewhere") == 1


def test_a_group_that_is_missed_is_found_inside_one_with_more_false_alarms(audit):
    lines = []
    for g in "ab":
        for h in "wxyz":
            caught, alarms = 0 if (g, h) == ("b", "z") else 90, 1500 if g == "b" else 50
            four = (caught, alarms, 100 - caught, 5000 - alarms)
            lines.append(pd.DataFrame(counted(*four)).assign(g=g, h=h))
    result = audit(pd.concat(lines).to_dict("list"), positive_class=1, discover={})
    assert [(group.rule, group.failing) for group in result.discovered] == [
        ({"g": "b"}, "fpr"),
        ({"g": "b", "h": "z"}, "fnr"),
    ]


def test_a_slice_and_a_found_group_have_the_same_price(audit):
    # A flag costs 10. It saves 100 on a positive in a, and only 4 in b.
    table = stacked(a=(900, 100, 100, 900), b=(200, 500, 200, 500))
    table["amount"] = [100] * 4 + [4] * 4
    costs = {"tp": 10, "fp": 10, "fn": {"column": "amount"}}
    result = audit(table, positive_class=1, costs=costs, slices=["g"], discover={"columns": ["g"]})
    # At a's rates, b would flag 160 more positives at 6 each, and 400 fewer negatives.
    expected = pytest.approx(400 * 10 - 160 * 6)
    assert result.discovered[0].excess_cost.value == expected
    assert next(gap for gap in result.facts.slice_gaps if gap.value == "b").excess_cost == expected


FAIR = {"favourable": 1, "groups": [{"column": "g", "reference": "a"}]}
# b is favoured 30% of the time, against 50%. c is favoured as often, but its recall is 30% for 90%.
UNEQUAL = stacked(a=(900, 100, 100, 900), b=(540, 60, 60, 1340), c=(300, 700, 700, 300))


def test_the_worst_gap_leads_in_the_check_and_among_the_targets(audit):
    rules = [
        {"metric": "impact_ratio", "each": "g", "min": 0.8},
        {"metric": "selection_rate", "each": "g", "min": 0.4},
        {"metric": "recall_gap", "each": "g", "min": -0.1},
    ]
    result = audit(UNEQUAL, positive_class=1, fairness=FAIR, requirements=rules)
    assert [rule.status for rule in result.requirements] == ["fail"] * 3
    assert result.checks["fairness_gap"].evidence["group"] == "c"
    assert result.conclusion.requirement == 2
    assert "“c”" in opening(result)


@pytest.mark.parametrize(
    ("keys", "review"),
    [
        ({"fairness": FAIR}, "decisions other than “1”, by one rule for all groups."),
        ({"scenario": "credit"}, None),
        ({"scenario": "screening"}, "the patients cleared there."),
        ({"scenario": "quality"}, None),
    ],
)
def test_a_person_reviews_meanwhile_where_people_are_harmed(audit, keys, review):
    table = stacked(a=(900, 100, 100, 900), b=(500, 100, 500, 900))
    text = page(audit(table, positive_class=1, slices=["g"], **keys))
    assert text.count("Meanwhile, have a person review") == (review is not None)
    assert review is None or f"have a person review {review}" in text


def test_the_declined_are_reviewed_only_where_they_are_wrongly_declined(audit):
    table = stacked(a=(900, 100, 100, 900), b=(900, 500, 100, 500))
    text = page(audit(table, positive_class=1, slices=["g"], scenario="credit"))
    assert "have a person review the applicants declined, by one rule for all groups." in text


def test_of_several_weak_classes_the_finding_says_why_one_leads(audit):
    lines = [("a", "a", 2000), ("b", "b", 100), ("b", "a", 100), ("c", "a", 30)]
    result = audit(table_of("t p n", lines), scenario="moderation")
    assert "Of the 2 with such a low recall, it is the one missed in the most cases." in page(
        result
    )
    assert "have a person review any decision that could harm someone" in page(result)


def test_the_rest_has_its_plain_rate_beside_that_at_the_same_mix(audit):
    # Of the rest, 10% of x and 30% of y and z are wrong. The group is half x, and 60% wrong.
    sizes = {"a": {"x": 8000, "y": 1000, "z": 1000}, "b": {"x": 500, "y": 250, "z": 250}}
    lines = []
    for group, by_class in sizes.items():
        for truth, other in ("xy", "yz", "zx"):
            tenths = 6 if group == "b" else 1 if truth == "x" else 3
            wrong = by_class[truth] * tenths // 10
            lines += [(group, truth, other, wrong), (group, truth, truth, by_class[truth] - wrong)]
    result = audit(table_of("g t p n", lines), discover={})
    plainly = "wrong on 60% of cases, against 14% elsewhere (20% at the same mix of true classes)"
    assert plainly in opening(result)
