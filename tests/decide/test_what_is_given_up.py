"""Advice is judged on more than the targets, and at the mix of real use."""

import pytest

from reportgen.report.exhibits.models import choice_sentences
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.wording import Wording
from tests.analyses.test_options import table
from tests.report.support import text_of
from tests.tasks.label_sets import audit_sets

RISKS = {"positive_class": 1, "threshold": 0.5, "production_prevalence": 0.1}
CALIBRATED = [{"metric": "observed_expected", "min": 0.8, "max": 1.2}]
# Right for this half-and-half sample: 80% and 20% are real.
BALANCED = table("t s n", (1, 0.8, 800), (0, 0.8, 200), (1, 0.2, 200), (0, 0.2, 800))


def test_no_threshold_is_said_to_mend_calibration(audit):
    result = audit(BALANCED, requirements=CALIBRATED, **RISKS)
    # In real use 10% are real, and the mean score is 0.1 × 0.68 + 0.9 × 0.32.
    assert result.requirements[0].estimate.value == pytest.approx(0.1 / 0.356)
    assert result.options["threshold"].meets == []
    assert [way for way, one in result.options.items() if one.urged] == ["recalibration"]


def test_risks_that_are_right_in_real_use_are_not_failed_on_the_test_mix(audit):
    line = {"slope": 1, "intercept": -2.1972}
    result = audit(
        BALANCED, requirements=CALIBRATED, recalibrate=line, **RISKS | {"threshold": 0.1}
    )
    assert result.requirements[0].estimate.value == pytest.approx(1, abs=1e-3)
    assert (result.conclusion.kind, result.checks["miscalibration"].status) == ("keep", "pass")


def test_a_target_out_of_reach_hides_no_saving(audit):
    test = table(
        "t s n", (1, 0.9, 200), (1, 0.4, 300), (0, 0.4, 100), (1, 0.1, 500), (0, 0.1, 20_000)
    )
    keys = {"costs": {"fp": 1, "fn": 10}, "requirements": [{"metric": "recall", "min": 0.9}]}
    result = audit(test, positive_class=1, threshold=0.5, **keys)
    option = result.options["threshold"]
    assert result.thresholds.why_none == "no_threshold_keeps_all"
    assert (option.urged, option.cuts, option.misses, option.cost) == (True, [0.4], [0], 5100)


def test_a_challenger_is_cut_to_the_capacity_that_todays_model_exceeds(audit):
    test = table(
        "t p s q n",
        *((1, 1, 0.9, 0.95, 500), (0, 1, 0.9, 0.6, 1500)),
        *((1, 0, 0.1, 0.6, 300), (0, 0, 0.1, 0.1, 7700)),
    )
    keys = {"max_flag_rate": 0.1, "requirements": [{"metric": "recall", "min": 0.5}]}
    new = {"new": {"score": "q", "threshold": 0.5}}
    result = audit(test, positive_class=1, challengers=new, **keys)
    option = result.options["challenger:new"]
    assert (option.urged, option.cuts, option.meets) == (True, [0.95], ["capacity"])
    assert "Raise the review capacity" not in " ".join(summary_of(Wording(result)).actions)


def test_a_challenger_that_gives_up_a_class_is_a_trade_off(audit):
    rows = [(f"c{i}", f"c{i}", f"c{i}", 800) for i in range(20)]
    rows += [(f"c{i}", "rare", f"c{i}", 200) for i in range(20)]
    rows += [("rare", "rare", "c0", 90), ("rare", "c0", "c0", 10)]
    result = audit(table("t p q n", *rows), challengers={"new": {"prediction": "q"}})
    assert result.options["challenger:new"].why_not == "harms_class"
    said = " ".join(choice_sentences(Wording(result)))
    assert "100% of “rare” cases wrong, against 10% today" in said


def test_a_challenger_that_opens_a_gap_between_groups_is_not_urged(audit):
    test = table(
        "g t p q n",
        *(("f", 1, 1, 1, 600), ("f", 1, 1, 0, 200), ("f", 1, 0, 0, 200)),
        *(("m", 1, 1, 1, 1600), ("m", 1, 0, 1, 400)),
        *(("f", 0, 1, 0, 200), ("f", 0, 0, 0, 800), ("m", 0, 1, 0, 400), ("m", 0, 0, 0, 1600)),
    )
    keys = {"challengers": {"new": {"prediction": "q"}}, "positive_class": 1}
    assert audit(test, **keys).options["challenger:new"].urged
    fairness = {"favourable": 1, "groups": ["g"]}
    assert audit(test, fairness=fairness, **keys).options["challenger:new"].why_not == "unfair"


def test_a_class_that_is_refused_or_has_fallen_is_not_sent_for_more_examples(audit):
    sound = [("a", "a", 950), ("a", "b", 50), ("b", "b", 950), ("b", "a", 50)]

    def detail(answer, **keys):
        result = audit(table("t p n", *sound, ("c", "c", 40), ("c", answer, 60)), **keys)
        return next(one.detail for one in result.conclusion.actions if one.id == "weak_class")

    before = table("t p n", *sound, ("c", "c", 95), ("c", "a", 5))
    assert detail("a") is None
    assert detail("I cannot help") == "refusals"
    assert detail("a", others={"previous": before}) == "fell"


def test_an_empty_answer_can_be_a_hand_over_without_a_positive_class(audit):
    test = table("t p n", ("a", "a", 50), ("b", "b", 50), ("c", "c", 50), ("c", "", 10))
    assert audit(test, hand_over={"predictions": [""]}).overall.hand_over.cases == 10


@pytest.mark.parametrize(
    ("column", "fee", "why_not", "net"),
    [("good", 0.5, "fees", 200 - 1600), ("good", 0.1, None, 200), ("poor", 0.0, None, 400 - 100)],
)
def test_a_challengers_fees_count_against_its_saving(audit, column, fee, why_not, net):
    test = table(
        "t p good poor n",
        *((1, 1, 1, 1, 1600), (1, 1, 1, 0, 100), (1, 0, 1, 0, 200), (1, 0, 0, 0, 100)),
        (0, 0, 0, 0, 2000),
    )
    test |= {"ours": [0.1] * 5, "theirs": [fee] * 5}
    keys = {"costs": {"fp": 1, "fn": 1, "currency": "USD"}, "columns": {"price": "ours"}}
    new = {"new": {"prediction": column, "price": "theirs"}}
    option = audit(test, positive_class=1, challengers=new, **keys).options["challenger:new"]
    assert (option.why_not, option.net_saving.value) == (why_not, pytest.approx(net))


def test_a_cut_that_is_chosen_on_balanced_data_suits_the_real_mix(audit):
    def scored(rest):
        high, middle = ((1, 0.9, 500), (0, 0.9, rest)), ((1, 0.5, 400), (0, 0.5, 100 * rest))
        return table("t s n", *high, *middle, (1, 0.1, 100), (0, 0.1, 899 * rest))

    keys = {"positive_class": 1, "threshold": 0.5, "costs": {"fp": 1, "fn": 1}}
    result = audit(scored(20), others={"validation": scored(1)}, **keys)
    assert (result.options["threshold"].cuts, result.options["threshold"].urged) == ([0.9], True)
    assert result.checks["score_shift"].status == "skipped"


def test_a_hand_over_is_chosen_for_the_mix_of_real_use(audit):
    test = table("t s n", (1, 0.9, 800), (1, 0.5, 200), (0, 0.5, 200), (0, 0.1, 800))
    keys = {"positive_class": 1, "costs": {"fp": 10, "fn": 10}}
    keys["hand_over"] = {"between": [0.4, 0.8], "cost": 1}
    assert audit(test, **keys).options["hand_over"].metrics["automation_rate"].value == 0.8
    # In real use 1% of the middle band is real, so passing it costs 0.1 a case, and a review 1.
    option = audit(test, production_prevalence=0.01, **keys).options["hand_over"]
    assert (option.urged, option.metrics["automation_rate"].value) == (True, 1)


def test_a_challenger_that_fails_a_slice_says_so(audit):
    test = table(
        "g t p q n",
        *(("en", "a", "a", "a", 4000), ("en", "b", "b", "b", 4000), ("en", "c", "a", "c", 1000)),
        *(("ja", "a", "a", "a", 200), ("ja", "b", "b", "c", 200)),
    )
    result = audit(test, slices=["g"], challengers={"new": {"prediction": "q"}})
    assert result.options["challenger:new"].why_not == "harms_class"
    said = " ".join(choice_sentences(Wording(result)))
    assert "Where “g” is “ja”, it would get 50% of cases wrong, against 0% today." in said


def test_a_grader_that_errs_one_way_is_said_to(audit):
    test = table("t p n", (1, 1, 300), (1, 2, 90), (2, 2, 300), (2, 1, 10), (3, 3, 300))
    result = audit(test, task="ordinal", classes=[1, 2, 3])
    assert "90% of them err towards “3”." in summary_of(Wording(result)).mistakes


def test_capacity_is_named_as_the_obstacle_in_real_use(audit):
    test = table("t s n", (1, 0.9, 500), (1, 0.5, 450), (0, 0.5, 300), (1, 0.1, 50), (0, 0.1, 700))
    keys = {"max_flag_rate": 0.1, "requirements": [{"metric": "recall", "min": 0.9}]}
    result = audit(test, **keys | RISKS | {"threshold": 0.9})
    # 0.1 × 95% + 0.9 × 30%
    assert (
        "A threshold of 0.5 meets the targets, but answers “1” for 36%"
        in summary_of(Wording(result)).actions[0]
    )


def test_without_costs_no_cut_trades_away_what_the_scenario_fears(audit):
    test = table("t s n", (1, 0.9, 900), (1, 0.4, 100), (0, 0.4, 900), (0, 0.1, 9000))
    keys = {"positive_class": 1, "threshold": 0.3}
    assert audit(test, **keys).options["threshold"].urged
    assert audit(test, scenario="screening", **keys).options["threshold"].why_not == "worse_error"


def test_a_far_better_model_outranks_a_cut_that_also_meets_the_target(audit):
    test = table(
        "t s q n",
        *((1, 0.9, 1, 500), (1, 0.4, 1, 450), (1, 0.1, 0, 50)),
        *((0, 0.4, 1, 300), (0, 0.4, 0, 4000), (0, 0.1, 0, 5000)),
    )
    keys = {"requirements": [{"metric": "recall", "min": 0.9}], "threshold": 0.5}
    result = audit(test, positive_class=1, challengers={"new": {"prediction": "q"}}, **keys)
    assert result.options["challenger:new"].urged
    assert result.options["threshold"].why_not == "second_best"


def test_the_action_counts_the_other_classes_that_are_too_thin(audit):
    test = table("t p n", ("a", "a", 900), ("b", "b", 9), ("c", "c", 12), ("d", "d", 20))
    result = audit(test, requirements=[{"metric": "recall", "each_class": True, "min": 0.9}])
    assert summary_of(Wording(result)).actions[0].endswith("The same goes for 2 other classes.")


def test_a_challenger_is_cut_for_the_target_that_todays_model_misses(audit):
    test = table(
        "t p q n",
        *((1, 1, 0.9, 800), (1, 0, 0.9, 100), (1, 0, 0.1, 100)),
        *((0, 1, 0.9, 200), (0, 1, 0.6, 1500), (0, 0, 0.6, 200), (0, 0, 0.1, 7100)),
    )
    rules = [{"metric": "precision", "min": 0.5}, {"metric": "recall", "min": 0.75}]
    new = {"new": {"score": "q", "threshold": 0.5}}
    result = audit(test, positive_class=1, challengers=new, requirements=rules)
    option = result.options["challenger:new"]
    assert result.challengers["new"].at_flag_rate.cut_for == "targets"
    assert (option.urged, option.cuts, option.requirements) == (True, [0.9], ["pass", "pass"])


def by_month(early, late):
    lines = [(f"2026-0{month}-15", *row) for month in (1, 2, 3, 4, 5) for row in early]
    return [*lines, *(("2026-06-15", *row) for row in late)]


MONTHLY = {"period": "month", "columns": {"time": "d"}}


def test_mistakes_that_grow_larger_and_miss_a_target_lately_are_a_fall(audit):
    right = [(grade, grade, 300) for grade in (1, 2, 3)]
    test = table("d t p n", *by_month([*right, (1, 2, 200)], [*right, (1, 3, 200)]))
    rule = {"metric": "within_one", "min": 0.95}
    result = audit(test, task="ordinal", classes=[1, 2, 3], requirements=[rule], **MONTHLY)
    assert result.requirements[0].status == "pass"
    assert (result.conclusion.kind, result.conclusion.because) == ("needs_attention", "decay")


def test_no_cut_is_urged_on_periods_from_before_a_fall(audit):
    rest = [(0, 0.4, 50), (0, 0.1, 4000)]
    early, late = [(1, 0.9, 300), (1, 0.4, 100), *rest], [(1, 0.9, 100), (1, 0.1, 300), *rest]
    keys = {"positive_class": 1, "threshold": 0.5, "costs": {"fp": 1, "fn": 10}}
    test = table("d t s n", *by_month(early, late))
    assert audit(test, **keys).options["threshold"].urged
    assert audit(test, **keys, **MONTHLY).options["threshold"].why_not == "fall"


def test_a_cut_that_floods_a_label_with_false_alarms_says_so(tmp_path):
    # To find the 80 faint threats, it must also flag 600 of the 1,900 cases without one.
    lines = [("threat", 0.9, 0.1, 20), ("threat", 0.2, 0.1, 80), ("", 0.2, 0.1, 600)]
    lines += [("", 0.05, 0.1, 800), ("spam", 0.05, 0.9, 500)]
    rows = [line[:3] for line in lines for _ in range(line[3])]
    test = dict(zip(("t", "s_threat", "s_spam"), zip(*rows, strict=True), strict=True))
    target = {"metric": "recall", "class": "threat", "min": 0.9}
    result = audit_sets(tmp_path, test, requirements=[target])
    (harm,) = result.options["by_label"].harms
    assert (harm.of_class, harm.lack_it, harm.today) == ("threat", True, 0)
    assert harm.then == pytest.approx(600 / 1900)
    assert "to 32% of the cases without it" in text_of(result)


def test_the_page_says_when_the_large_cases_get_through(audit):
    lines = {"t": [1, 1, 0], "p": [1, 0, 0], "a": [10, 90, 10], "n": [900, 100, 5000]}
    columns = {"truth": "t", "prediction": "p", "count": "n"}
    costs = {"fp": 1, "fn": {"column": "a"}, "currency": "USD"}
    page = text_of(audit(lines, columns=columns, positive_class=1, costs=costs))
    assert "catches 90% of" in page
    assert "but only 50% of the money" in page


def test_a_cut_that_leaves_a_met_target_no_margin_says_so(audit):
    # On the validation data, 0.6 keeps 95% of the positives. Here it keeps 90.1%.
    def scored(low):
        return {"t": [1, 1, 0, 0], "s": [0.9, 0.55, 0.55, 0.1], "n": [1000 - low, low, 2000, 5000]}

    result = audit(
        scored(99),
        others={"validation": scored(50)},
        columns={"truth": "t", "score": "s", "count": "n"},
        positive_class=1,
        threshold=0.5,
        costs={"fp": 1, "fn": 2},
        requirements=[{"metric": "recall", "min": 0.9}],
    )
    assert result.options["threshold"].narrowly == [0]
    assert "with no margin for chance" in text_of(result)
