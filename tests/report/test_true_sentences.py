"""Sentences that are right for a usual audit, and must stay so for an odd one."""

import pytest

from reportgen.outputs.terminal import print_summary
from reportgen.report.page_one.gauges import gauges
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.money import cost_bars, cost_title
from reportgen.report.words.rounding import rough, shown
from reportgen.report.words.statements import slots_of
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate
from tests.checks.cases import bar, rows
from tests.decide.test_conclusion import MIDDLING, SOUND, WAIVE
from tests.report.claims import prose_of_sections
from tests.report.support import rendered
from tests.support import counted

REFER = {"hand_over": {"predictions": ["refer"]}}
# It decides 900 of 1,000 cases, and 720 of those rightly.
ROUTED = rows(
    "t p n", (1, 1, 360), (1, 0, 90), (1, "refer", 50), (0, 0, 360), (0, 1, 90), (0, "refer", 50)
)


def in_chinese(result):
    return result.model_copy(update={"spec": result.spec.model_copy(update={"language": "zh"})})


def text(result):
    """Page one and the sections' sentences, in English and then in Chinese."""
    parts = []
    for worded in (result, in_chinese(result)):
        parts += [rendered(worded, "md").decode().replace("\\", ""), *prose_of_sections(worded)]
    return "\n".join(parts)


@pytest.fixture
def binary(audit):
    return lambda table, **keys: audit(table, positive_class=1, **keys)


@pytest.mark.parametrize("metric", ["accuracy", "automation_rate"])
def test_a_hand_over_gives_each_of_its_two_numbers_once(binary, metric):
    result = binary(ROUTED, requirements=bar(metric, 0.95), **REFER)
    for worded in (result, in_chinese(result)):
        opening = summary_of(Wording(worded)).acceptable
        assert (opening.count("80%"), opening.count("90%")) == (1, 1)


def test_money_says_about_only_where_it_is_rounded(binary):
    # The model costs 207 × $10 + 503 × $1 = $2,573, and flagging nothing 1,000 × $10.
    costs = {"fp": 1, "fn": 10, "currency": "USD"}
    result = binary(counted(793, 503, 207, 48_497), costs=costs, requirements=bar("recall", 0.7))
    amounts = [row.cells[1].text for row in cost_bars(Wording(result)).rows]
    assert amounts == ["about $2,600", "$10,000"]
    assert "saves about $7,400" in text(result) and "可节省约 US$7,400" in text(result)


@pytest.mark.parametrize(
    ("spared", "bars", "saving"),
    [
        # 200 × $10 + 2,863 × $1 = $4,863, and with 1,840 fewer false alarms $3,023.
        (1840, ["about $4,900", "about $3,000"], "$1,900"),
        # $4,863 and $4,533 are $330 apart, which $4,900 and $4,500 would make $400.
        (330, ["about $4,860", "about $4,530"], "$330"),
    ],
)
def test_a_saving_is_the_difference_of_its_bars(binary, spared, bars, saving):
    cases = rows(
        "t p new n", (1, 1, 1, 900), (1, 0, 0, 200),
        (0, 1, 1, 2863 - spared), (0, 1, 0, spared), (0, 0, 0, 50_000),
    )  # fmt: skip
    costs = {"fp": 1, "fn": 10, "currency": "USD"}
    result = binary(cases, costs=costs, challengers={"new": {"prediction": "new"}})
    today, _, advised = (row.cells[1].text for row in cost_bars(Wording(result)).rows)
    assert [today, advised] == bars
    assert f"would cost about {saving} less" in text(result)


def test_a_range_of_money_is_not_rounded_to_nothing():
    assert rough(47, 1_080) == (40, 1_100)
    assert rough(-1_080, -47) == (-1_100, -40)
    assert rough(0, 1_080) == (0, 1_100)


def test_money_never_has_one_decimal(binary):
    say = Wording(binary(SOUND, costs={"fp": 1, "fn": 1, "currency": "USD"})).say
    assert shown(say, "cost_per_case", Estimate(value=0.29, low=0, high=28))["value"] == "$0.29"


def test_sums_of_weights_are_not_passed_off_as_cases(binary):
    # The weights sum to the number of rows, though no class has its own number.
    table = rows("t p w", (1, 1, 1.5), (1, 0, 1.5), (0, 0, 0.5), (0, 1, 0.5))
    said = text(binary(table))
    assert "Counted by weight:" in said and "按权重计：" in said


def test_more_cases_are_no_cure_for_a_class_that_goes_to_a_person(binary):
    table = rows("t p n", (1, 1, 3), (1, 0, 1), (1, "refer", 500), (0, 0, 500))
    said = text(binary(table, **REFER))
    assert "once the model itself has decided at least 30" in said and "转人工的不算在内" in said
    assert "Collect at least" not in said


def test_a_certain_miss_is_not_called_bad_luck(binary):
    table = rows("t p n", (1, "refer", 500), (0, "refer", 500))
    said = text(binary(table, requirements=bar("automation_rate", 0.5), **REFER))
    assert "misses the target for the automation rate (the share that it decides itself)" in said
    assert "bad luck" not in said and "也可能只是偶然" not in said


def test_costs_at_the_mix_of_real_use_are_not_those_of_these_cases(binary):
    table = rows("t p n", (1, "refer", 500), (0, "refer", 500))
    keys = {"hand_over": {"predictions": ["refer"], "cost": 1}, "costs": {"fp": 2, "fn": 9}}
    result = binary(table, production_prevalence=0.02, **keys)
    assert cost_title(Wording(result)) == "The cost of every 10,000 cases in real use"


def test_a_waived_target_is_not_counted_among_those_that_are_met(binary):
    rules = [*bar("recall", 0.5), {"metric": "precision", "min": 0.99, **WAIVE}]
    assert "every target is met" in text(binary(SOUND, requirements=rules[:1]))
    assert "every target is met" not in text(binary(SOUND, requirements=rules))


def test_waived_targets_that_do_not_fit_are_counted(binary):
    metrics = ("recall", "precision", "f1", "mcc", "kappa")
    rules = [{"metric": metric, "min": 0.99, **WAIVE} for metric in metrics]
    said = text(binary(SOUND, requirements=rules))
    assert "and 2 more are not met" in said and "All are under “Requirements and checks”." in said
    assert "另外 2 个未达标" in said and "完整清单见“验收要求与检查清单”" in said
    without_checklist = binary(SOUND, requirements=rules, report={"sections": []})
    assert "All are in the audit's full results." in text(without_checklist)


def test_steps_that_do_not_fit_are_pointed_to(binary):
    rules = [*bar("recall", 0.99), {"metric": "fpr", "max": 0.001}, *bar("mcc", 0.99)]
    notice = "These are only the most pressing steps."
    keys = {"scenario": "fraud", "report": {"sections": ["checklist"]}}
    assert notice not in rendered(binary(SOUND, requirements=rules, **keys), "html").decode()
    rules.append({"metric": "recall", "class": 0, "min": 0.999})
    assert notice in rendered(binary(SOUND, requirements=rules, **keys), "html").decode()


def test_the_mix_is_blamed_only_for_a_target_that_it_changes(binary):
    keys = {"production_prevalence": 0.005, "costs": {"fp": 50, "fn": 900}}
    table = counted(870, 130, 130, 870)
    assert "on a test where 50%" in text(binary(table, requirements=bar("precision", 0.8), **keys))
    said = text(binary(table, requirements=bar("recall", 0.8), **keys))
    assert "on a test where" not in said and "但测试数据里" not in said


def test_beside_real_use_a_figure_from_the_test_says_so(binary):
    said = text(binary(counted(870, 130, 130, 870), production_prevalence=0.005))
    assert "On the test data, it catches 87%" in said and "在测试数据上，" in said


def test_a_precision_that_is_undefined_is_not_quoted(binary):
    said = text(binary(counted(0, 0, 100, 100), production_prevalence=0.02))
    assert "but 2% in real use." in said
    assert "precision would be" not in said and "精确率为 –" not in said


def test_the_review_capacity_is_not_called_a_target_for_a_metric(binary):
    # Today it flags 12% of the cases, and at 0.9 it would flag 6%.
    said = text(binary(MIDDLING, threshold=0.4, max_flag_rate=0.07))
    assert (
        "would meet the target for the team's workload" in said and "团队的工作量即可达标" in said
    )


def test_a_count_that_stays_is_not_said_to_change(binary):
    table = rows("t s n", (1, 0.9, 600), (0, 0.4, 300), (0, 0.1, 8700))
    said = text(binary(table, threshold=0.3, costs={"fp": 1, "fn": 5}))
    assert "600 caught as today, and 0 wrongly marked “1” instead of 300" in said
    assert "检出数仍为 600，误报数从 300 变为 0" in said


def test_a_challenger_that_only_flags_more_has_half_a_swap_set(binary):
    table = rows("t p q n", (1, 1, 1, 80), (1, 0, 1, 20), (0, 0, 0, 900))
    said = text(binary(table, challengers={"new": {"prediction": "q"}}))
    assert "20 cases, with 20 “1” cases among them (100%)." in said
    assert "no longer" not in said and "不再标记" not in said


def test_a_cheaper_model_that_cannot_be_compared_is_not_called_worse(binary):
    table = rows("t s q fee cheap n", (1, 0.4, 0, 2, 1, 100), (0, 0.1, 0, 2, 1, 900))
    result = binary(
        table,
        threshold=0.5,
        data={"test": {"outcomes": "passed_only"}},
        columns={"price": "fee"},
        challengers={"new": {"prediction": "q", "price": "cheap"}},
    )
    said = text(result)
    assert "No cheaper model is shown to be fit" in said and "未能证明有更便宜的模型" in said
    assert "clearly worse or miss" not in said


def test_matching_a_useless_model_for_less_is_not_advertised(binary):
    table = rows("t p q fee cheap n", (1, 0, 0, 2, 1, 500), (0, 0, 0, 2, 1, 500))
    rival = {"new": {"prediction": "q", "price": "cheap"}}
    said = text(binary(table, columns={"price": "fee"}, challengers=rival))
    assert "Do not rely on it" in said and "cheapest model" not in said


def test_bands_that_are_too_small_are_not_said_to_be_in_order(binary):
    table = rows("t s n", (1, 0.1, 10), (0, 0.1, 2), (0, 0.9, 10), (1, 0.9, 2))
    said = text(binary(table, threshold=0.5, score_bands={"edges": [0.5]}))
    assert "The bands are too small to tell" in said and "看不出风险是否倒挂" in said


def test_the_dearest_case_is_a_share_of_the_mistakes_and_not_of_the_total(binary):
    table = rows(
        "t p amount n", (1, 1, 5, 400), (1, 0, 17, 1), (0, 0, 5, 400), (0, "refer", 5, 500)
    )
    keys = {"costs": {"fp": 1, "fn": {"column": "amount"}}}
    said = text(binary(table, hand_over={"predictions": ["refer"], "cost": 1}, **keys))
    assert "One case alone makes up 100% of what mistakes cost" in said


def test_two_grades_are_not_praised_for_being_one_step_off(audit):
    table = rows("t p n", ("a", "a", 80), ("a", "b", 20), ("b", "b", 100))
    summary = summary_of(Wording(audit(table, task="ordinal", classes=["a", "b"])))
    assert "one step" not in summary.acceptable + summary.mistakes


def test_a_headline_number_does_not_repeat_the_worst_class(binary):
    rule = {"metric": "recall", "min": 0.5, "each_class": True}
    labels = [row.label.text for row in gauges(Wording(binary(SOUND, requirements=[rule]))).rows]
    assert labels.count("“1” cases caught") == 1


def test_a_target_on_macro_f1_is_said_in_plain_words(audit):
    table = rows("t p n", ("a", "a", 100), ("b", "b", 100), ("c", "a", 50), ("c", "c", 50))
    # F1 is 0.8, 1 and 2/3.
    said = text(audit(table, requirements=bar("macro_f1", 0.95)))
    assert "macro F1 (how well it tells the classes apart) is 0.82, and the target" in said
    assert "宏平均 F1（分清各类别的能力）为 0.82" in said


def test_an_unproven_audit_without_a_target_has_a_verdict(binary):
    result = binary(counted(3, 1, 2, 4), judge_by="conclusion")
    assert Wording(result).verdict == "Not proven"


def test_rows_that_the_spec_never_asked_for_are_not_shown_as_lost(binary, capsys):
    table = {"t": [1, 0, 1, 0, 1], "p": [1, 0, 0, 0, 1], "site": ["a", "a", "b", "b", "b"]}
    print_summary(binary(table, data={"test": {"where": {"site": ["a"]}}}), [])
    printed = " ".join(capsys.readouterr().out.split())
    assert "Rows used 2 Not part of this audit: 3 rows left out by the filter." in printed


def test_no_hand_over_is_urged_that_adds_more_mistakes_than_it_automates(binary):
    # The best rule that keeps the recall flags all from 0.1: 20 more decided, 200 more mistakes.
    table = rows(
        "t p s n",
        (1, 1, 0.9, 300),
        (1, 0, 0.1, 10),
        (1, "refer", 0.5, 10),
        (0, "refer", 0.5, 10),
        (0, 0, 0.1, 200),
        (0, 0, 0.05, 300),
    )
    chosen_on = rows("t p s n", (1, 1, 0.9, 30), (1, 0, 0.1, 30), (0, 0, 0.05, 60))
    result = binary(
        table, others={"validation": chosen_on}, requirements=bar("recall", 0.9), **REFER
    )
    assert result.thresholds.hand_over.automation_rate == 1
    assert result.checks["threshold_suboptimal"].status == "pass"
    assert "threshold" not in [action.id for action in result.conclusion.actions]
    assert "adds more mistakes than it takes cases off people's hands" in text(result)


def test_a_trend_that_ends_where_it_began_is_no_change(binary):
    days = ("2026-09-01", "2026-10-01")
    table = rows("t p n day", *((t, p, 50, day) for day in days for t in (0, 1) for p in (0, 1)))
    page = rendered(binary(table, columns={"time": "day"}, period="month"), "html").decode()
    assert "was 50% at the start and at the end" in page and "went from 50% to 50%" not in page


# Only the top score is right half the time. Flagging it alone misses 190 more, and spares 800.
FEW_SURE = rows(
    "t s n",
    (1, 0.9, 60),
    (0, 0.9, 10),
    (1, 0.5, 190),
    (0, 0.5, 800),
    (1, 0.1, 50),
    (0, 0.1, 40000),
)
PRICED = {"costs": {"fp": 1, "fn": 100, "currency": "USD"}, "requirements": bar("precision", 0.5)}


def test_a_cure_that_costs_more_says_so_wherever_it_is_offered(binary):
    page = text(binary(FEW_SURE, threshold=0.4, **PRICED))
    # 190 * 100 - 800.
    assert "with no retraining. But that would cost about $18," in page
    assert "So the targets and the costs pull apart." in page
    assert "only if a miss cost less than 4.2 times a false alarm, and the spec implies 100" in page
    assert "gain is" not in page and "it beats today's" not in page


def test_a_model_that_saves_next_to_nothing_is_not_praised_for_it(binary):
    # Flagging nothing costs 2,000 * 10, and the model 1,959 * 10 + 10.
    table = counted(41, 10, 1959, 50_000)
    keys = PRICED | {"costs": {"fp": 1, "fn": 10, "currency": "USD"}}
    page = text(binary(table, **keys))
    # The target rules out flagging nothing, so that is no finding, and no boast either.
    assert "It meets its target: it is right about 80%" in page and "it saves" not in page
    page = text(binary(table, **keys | {"requirements": []}))
    assert "it saves only 2% against never answering “1”, which needs no model" in page


def test_page_one_counts_the_classes_that_miss_the_target(audit):
    table = rows(
        "t p n", ("a", "a", 300), ("b", "b", 200), ("b", "a", 100), ("c", "c", 150), ("c", "a", 150)
    )
    result = audit(table, requirements=[{"metric": "recall", "each_class": True, "min": 0.8}])
    assert "It misses that target for 2 of 3 classes." in text(result)


def test_page_one_owns_to_a_few_dropped_rows(binary):
    table = rows("t p", *[(1, 1), (0, 0), (0, 1), (0, 0)] * 50, (None, 1), (None, 0))
    result = binary(table, data={"test": {"on_missing": "drop"}})
    assert "2 more are left out for a missing or unusable value." in text(result)


def test_an_own_percentage_may_fall_under_zero(binary):
    """Of 1,000 cases of each class 950 are right, and later 400: (950 - 50) and (400 - 600)."""
    cells = [
        (f"2025-{month:02}-15", truth, answer, right if answer == truth else 1000 - right)
        for month, right in enumerate([950] * 10 + [400] * 2, 1)
        for truth in (0, 1)
        for answer in (0, 1)
    ]
    result = binary(
        rows("day t p n", *cells),
        columns={"time": "day"},
        period="month",
        own_metrics={"net": {"formula": "(tp - fp) / (tp + fn)", "shown_as": "percent"}},
        requirements=bar("net", 0.5),
    )
    assert "90% before, −20% now" in text(result)
    assert slots_of(Wording(result), "decay")["move"] == "down 110 points"


def test_null_is_explained_only_where_the_change_has_one(binary):
    cells = [(1, 0.1, 40), (1, 0.6, 1200), (0, 0.1, 18_000), (0, 0.6, 800)]
    table = rows("t s n annulled", *((*cell, amount) for cell in cells for amount in (10, 5000)))
    keys = {"threshold": 0.5, "costs": {"fp": 50, "fn": {"column": "annulled"}}}
    by_score = text(binary(table, **keys))
    assert "{times: annulled," in by_score and "A null removes its key." not in by_score
    logged = text(binary(table | {"p": [int(score > 0.5) for score in table["s"]]}, **keys))
    assert "{prediction: null}" in logged and "A null removes its key." in logged
