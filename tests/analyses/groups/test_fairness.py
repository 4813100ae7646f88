"""Fairness from the spec to the page: references, requirements, advice, `diff` and bad input."""

import json
import re

import pytest

from reportgen.changes.keys import changes_between
from reportgen.diff.results import diff_results
from reportgen.errors import InputError
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.wording import Wording
from reportgen.spec.load import load_spec
from reportgen.stored.reading import read_result
from tests.metrics.test_fairness import by_group
from tests.report.support import rendered, text_of

# 84% and 60% get the answer 0.
MEN, WOMEN = (100, 60, 50, 790), (130, 270, 20, 580)
UNEQUAL = by_group({"male": MEN, "female": WOMEN}, "sex")
EQUAL = by_group({"male": MEN, "female": MEN}, "sex")
FOUR_FIFTHS = {"metric": "impact_ratio", "each": "sex", "min": 0.8}


@pytest.fixture
def fair(audit):
    def run(table, groups="sex", **keys):
        fairness = {"favourable": 0, "groups": groups}
        return audit(table, **{"positive_class": 1, "fairness": fairness} | keys)

    return run


def page_one(result):
    return summary_of(Wording(result))


def saved(result, path):
    path.write_text(result.model_dump_json(), encoding="utf-8")
    return path


def test_a_clear_gap_leads_page_one_with_both_rates(fair):
    result = fair(UNEQUAL, requirements=[{"metric": "recall", "min": 0.5}])
    assert (result.conclusion.kind, result.conclusion.because) == (
        "needs_attention",
        "fairness_gap",
    )
    summary = page_one(result)
    # 270 of 850 against 60 of 850 is a larger gap than 60% against 84%.
    assert "32% of the cases that are really “0” are wrongly marked" in summary.acceptable
    assert "against 7% where “sex” is “male”" in summary.acceptable
    assert "Do not close the gap with a threshold for each group" in summary.actions[0]
    assert "are not a legal opinion" in text_of(result)


def test_page_one_shows_both_rates_where_nothing_is_wrong(fair):
    result = fair(EQUAL)
    assert result.checks["fairness_gap"].status == "pass"
    assert re.search(r"84% for “\w+”, against 84% for", rendered(result, "md").decode())


@pytest.mark.parametrize(
    ("female", "fires_on"),
    [
        ((10_000, 9_000, 5_000, 76_000), "precision_gap"),
        ((8_000, 6_000, 7_000, 79_000), "recall_gap"),
        ((9_700, 6_000, 5_300, 79_000), None),
        ((2, 3, 4, 31), None),
    ],
    ids=["precision", "recall", "clear but small", "large but unclear"],
)
def test_an_error_gap_must_be_clear_and_material(fair, female, fires_on):
    table = by_group({"male": [100 * n for n in MEN], "female": female}, "sex")
    assert fair(table).checks["fairness_gap"].evidence.get("metric") == fires_on


def test_the_default_reference_is_neither_small_nor_unknown(fair):
    groups = {"male": MEN, "female": WOMEN, "": (5, 0, 5, 190), "Zed": (0, 0, 1, 6)}
    result = fair(by_group(groups, "sex"), requirements=[FOUR_FIFTHS])
    treatment = result.fairness["sex"]
    assert treatment.reference == "male"
    assert treatment.groups["(blank)"].metrics["impact_ratio"].value == pytest.approx(0.975 / 0.84)
    text = text_of(result)
    assert "For 200 cases (9.1%) the group is unknown" in text
    assert "Zed" not in text and b"Zed" not in rendered(result, "junit")


def test_privacy_merges_small_groups_in_the_result_too(fair):
    groups = {"male": MEN, "female": WOMEN, "Why": (0, 0, 5, 35), "Zed": (0, 0, 1, 0)}
    result = fair(by_group(groups, "sex"), privacy={"min_cases": 11})
    assert result.fairness["sex"].reference == "male"
    assert result.fairness["sex"].groups["(other)"].cases == 41
    assert "Zed" not in result.model_dump_json()


def test_a_reference_may_be_a_number_in_a_band_or_one_part_of_a_crossing(fair):
    table = by_group({"a": MEN, "b": WOMEN, "c": (120, 200, 30, 650)})
    table |= {"age": [30] * 4 + [70] * 4 + [40] * 4, "sex": ["m"] * 4 + ["f"] * 8}
    age = {"column": "age", "edges": [62]}
    result = fair(table, [age | {"reference": 65}, [{"column": "sex", "reference": "f"}, age]])
    assert result.fairness["age"].reference == "62.."
    assert result.fairness["sex+age"].reference == "f+..62"
    assert "the group where “age” is 62 or more" in text_of(result)


@pytest.mark.parametrize(
    ("rule", "status"),
    [
        ({"min": 0.8}, "fail"),
        ({"min": 0.72}, "warn"),
        ({"min": 0.7}, "pass"),
        ({"min": 0.7, "evidence": "interval"}, "inconclusive"),
        ({"min": 0.6, "evidence": "interval"}, "pass"),
        ({"max": 0.6}, "fail"),
        ({"metric": "fpr_gap", "min": -0.05, "max": 0.05}, "fail"),
        ({"metric": "precision_gap", "min": -0.05, "max": 0.05}, "fail"),
        ({"metric": "recall_gap", "min": -0.3, "max": 0.3}, "pass"),
        ({"metric": "selection_rate", "min": 0.7}, "fail"),
        ({"metric": "selection_rate", "max": 0.7}, "fail"),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_requirements(fair, rule, status, language):
    rules = [{"metric": "impact_ratio", "each": "sex"} | rule]
    result = fair(UNEQUAL, requirements=rules, language=language)
    assert result.requirements[0].status == status
    assert "{" not in text_of(result)
    assert (b"<failure" in rendered(result, "junit")) == (status in ("fail", "inconclusive"))


def test_a_missed_ratio_is_said_with_both_rates_and_asks_for_one_thing(fair):
    summary = page_one(fair(UNEQUAL, requirements=[FOUR_FIFTHS]))
    assert "60% of cases, against 84%" in summary.acceptable
    assert "That is 0.71 times as often, and the target is at least 0.80" in summary.acceptable
    assert sum("compliance" in action for action in summary.actions) == 1


@pytest.mark.parametrize(
    ("groups", "reference"),
    [
        ({"male": MEN}, None),
        ({"male": MEN, "female": (1, 5, 1, 2)}, None),
        ({"male": (1, 1, 1, 9), "female": WOMEN}, "male"),
        ({"male": (50, 50, 0, 0), "female": WOMEN}, "male"),
        ({"": MEN}, None),
    ],
)
def test_a_ratio_that_cannot_be_measured_is_unproven(fair, groups, reference):
    column = {"column": "sex", "reference": reference}
    result = fair(by_group(groups, "sex"), [column], requirements=[FOUR_FIFTHS])
    assert result.requirements[0].status == "inconclusive"
    assert result.requirements[0].estimate.value is None
    assert "It cannot be measured fully" in text_of(result)


# Lowering the threshold to 0.4 catches 100 more, and refuses 300 more women of 1,000.
SCORED = {
    "sex": ["m"] * 4 + ["f"] * 4,
    "t": [1, 1, 0, 0] * 2,
    "s": [0.9, 0.4, 0.4, 0.1] * 2,
    "n": [100, 50, 10, 840, 100, 50, 250, 600],
}
PRICED = {"threshold": 0.5, "costs": {"fp": 1, "fn": 20}}


def test_advice_says_that_it_widens_a_gap(fair):
    result = fair(SCORED, **PRICED)
    advised = result.thresholds.advice.fairness["sex"].groups["f"].metrics["impact_ratio"]
    assert advised.value == pytest.approx(600 / 840)
    (step,) = (action for action in page_one(result).actions if "Lower the threshold" in action)
    # The worst gap is in precision: 150 of 400, against 150 of 160.
    assert "would grow" in step and "38% of the cases marked “1”, against 94%" in step


@pytest.mark.parametrize("bar", [0.8, 0.72], ids=["clearly", "within chance"])
def test_a_threshold_that_breaks_a_fairness_bound_is_not_urged(fair, bar):
    result = fair(SCORED, requirements=[FOUR_FIFTHS | {"min": bar}], **PRICED)
    assert result.requirements[0].status == "pass"
    assert result.thresholds.advice.newly_broken == ["impact_ratio"]
    assert "threshold" not in [action.id for action in result.conclusion.actions]


def test_a_challenger_is_measured_and_held_to_the_bound(fair):
    challengers = {"low": {"score": "s", "threshold": 0.3}}
    result = fair(SCORED, requirements=[FOUR_FIFTHS], challengers=challengers, **PRICED)
    challenger = result.challengers["low"]
    assert challenger.fairness["sex"].groups["f"].metrics["selection_rate"].value == 0.6
    assert (challenger.verdict, challenger.newly_broken) == ("better", ["impact_ratio"])


def test_a_challenger_with_a_threshold_for_each_group_is_never_advised(fair):
    by_sex = {"by": "sex", "values": {"m": 0.3, "f": 0.5}}
    result = fair(SCORED, challengers={"two": {"score": "s", "threshold": by_sex}}, **PRICED)
    assert result.challengers["two"].verdict == "better"
    assert "challenger" not in [action.id for action in result.conclusion.actions]
    assert "so it is not advised" in text_of(result)


@pytest.mark.parametrize(("female", "status"), [(0.3, "fail"), (0.5, "pass")])
def test_a_threshold_by_a_crossed_column_is_protected(fair, female, status):
    threshold = {"by": "sex", "values": {"m": 0.5}, "default": female}
    result = fair(SCORED | {"race": ["x"] * 8}, [["race", "sex"]], threshold=threshold)
    assert result.checks["protected_threshold"].status == status


def test_refusing_everyone_breaks_a_bound_on_the_selection_rate(fair):
    rules = [FOUR_FIFTHS, {"metric": "selection_rate", "each": "sex", "min": 0.5}]
    result = fair(SCORED, requirements=rules, **PRICED)
    assert result.baseline_breaks == {"flag_all": ["selection_rate"], "flag_none": []}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"groups": [{"column": "sex", "reference": "mael"}]}, r"groups\S+reference.*Did you mean"),
        ({"groups": [{"column": "sex", "reference": "(blank)"}]}, "can be the reference"),
        ({"fairness": {"favourable": "yes", "groups": "sex"}}, r"fairness\.favourable.*no class"),
        ({"fairness": None, "requirements": [FOUR_FIFTHS]}, "needs fairness"),
        ({"requirements": [{"metric": "impact_ratio", "min": 0.8}]}, "Add each: sex"),
        ({"requirements": [FOUR_FIFTHS | {"each": "t"}]}, "not under fairness.groups"),
        ({"metrics": ["impact_ratio"]}, "cannot be a headline"),
    ],
)
def test_bad_input(fair, keys, message):
    with pytest.raises(InputError, match=message):
        fair(UNEQUAL, **keys)


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored["fairness"].clear(),
        lambda stored: stored["fairness"]["sex"].update(reference="nobody"),
        lambda stored: stored["fairness"]["sex"]["groups"].pop("female"),
        lambda stored: stored["fairness"]["sex"]["groups"]["male"]["metrics"].pop("recall"),
    ],
)
def test_a_damaged_result_is_refused(fair, damage, tmp_path):
    result = fair(UNEQUAL, requirements=[FOUR_FIFTHS])
    path = saved(result, tmp_path / "report.json")
    assert read_result(path).fairness == result.fairness
    stored = json.loads(path.read_text(encoding="utf-8"))
    damage(stored)
    path.write_text(json.dumps(stored), encoding="utf-8")
    with pytest.raises(InputError, match=r"fairness.*is missing"):
        read_result(path)


def test_diff_says_that_a_gap_widened(fair, tmp_path):
    groups = [{"column": "sex", "reference": "male"}]
    old = saved(fair(EQUAL, groups), tmp_path / "old.json")
    new = saved(fair(UNEQUAL, groups), tmp_path / "new.json")
    text = diff_results(old, new)
    assert "A gap between the groups of “sex” clearly widened." in text
    assert re.search(r"Impact ratio \| 1\.00 .*\| 0\.71 .*wider", text)
    assert "差距显著缩小" in diff_results(new, old, "zh")


@pytest.mark.parametrize(
    ("fairness", "kind"),
    [
        (None, "loosened"),
        ({"favourable": 1, "groups": ["sex", "race"]}, "loosened"),
        ({"favourable": 0, "groups": ["sex"]}, "loosened"),
        ({"favourable": 0, "groups": ["sex", "race", "age"]}, "tightened"),
    ],
)
def test_diff_of_specs(fairness, kind):
    before = {"favourable": 0, "groups": ["sex", "race"]}
    old, new = (load_spec({"version": 1, "fairness": f}, to_run=False) for f in (before, fairness))
    assert [change.kind for change in changes_between(old, new)] == [kind]


FAVOURED = (5, 0, 5, 190)


@pytest.mark.parametrize("mark", ["NULL", "nan", "Unknown", "?", "未知"])
def test_a_mark_for_unknown_is_never_the_reference(fair, mark):
    table = by_group({"male": MEN, "female": WOMEN, mark: FAVOURED}, "sex") | {"site": ["x"] * 12}
    result = fair(table, ["sex", ["sex", "site"]])
    assert [one.reference for one in result.fairness.values()] == ["male", "male+x"]
    assert "For 200 cases (9.1%) the group is unknown" in text_of(result)


@pytest.mark.parametrize("mark", ["NA", "N/A", "None"])
def test_an_ambiguous_value_is_asked_about_where_it_would_be_the_reference(fair, mark):
    table = by_group({"EU": MEN, mark: FAVOURED}) | {"site": ["x"] * 8}
    for groups in (["g"], [["site", "g"]]):
        with pytest.raises(InputError, match=rf"groups.*{mark}.*missing.*unknown: \[\]"):
            fair(table, groups)
    assert fair(by_group({"EU": MEN, mark: WOMEN}), "g").fairness["g"].reference == "EU"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [({"unknown": []}, "NA"), ({"reference": "NA"}, "NA"), ({"unknown": ["NA"]}, "EU")],
)
def test_the_spec_says_what_an_ambiguous_value_is(fair, answer, reference):
    table = by_group({"EU": MEN, "NA": FAVOURED}) | {"site": ["x"] * 8}
    result = fair(table, [{"column": "g"} | answer, ["site", "g"]])
    assert [one.reference for one in result.fairness.values()] == [reference, f"x+{reference}"]


@pytest.mark.parametrize(
    ("others", "small", "is_found"),
    [
        (MEN, (11, 14, 0, 0), True),
        (MEN, (7, 10, 0, 8), True),
        (MEN, (3, 7, 0, 15), False),
        (MEN, (2, 2, 0, 0), False),
        ((2, 1, 1, 21), (11, 14, 0, 0), True),
    ],
    ids=["nobody", "far fewer", "within chance", "too few to name", "both small"],
)
def test_a_small_group_is_judged_where_it_is_clearly_worse_off(fair, others, small, is_found):
    result = fair(by_group({"male": others, "Zed": small}, "sex"), requirements=[FOUR_FIFTHS])
    assert (result.checks["fairness_gap"].status == "warn") == is_found
    assert result.requirements[0].status == ("fail" if is_found else "inconclusive")
    assert ("Zed" in page_one(result).acceptable) == ("Zed" in text_of(result)) == is_found
