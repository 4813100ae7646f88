"""A challenger's verdict, its option, and what page one says of it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

import reportgen
from reportgen.result import Comparison
from tests.analyses.replay import assert_promises_kept
from tests.metrics.samples import BINARY
from tests.report.support import text_of

NEW = {"challengers": {"new": {"prediction": "q"}}, **BINARY}


def paired(positives, negatives):
    """Of each class, the cases that both flag, today's model alone, the other alone, and none."""
    table = {"t": [1] * 4 + [0] * 4, "p": [1, 1, 0, 0] * 2, "q": [1, 0, 1, 0] * 2}
    return table | {"n": [*positives, *negatives]}


def stance(result):
    return result.challengers["new"].verdict, result.options["challenger:new"].why_not


def test_a_better_challenger_is_urged_with_its_size(audit):
    result = audit(paired((150, 5, 125, 220), (150, 14, 10, 3826)), **NEW)
    assert stance(result) == ("better", None)
    page = text_of(result)
    assert "“new” catches 55% to today's 31%, with 4.0% false alarms against 4.1%." in page
    assert "it does clearly better on" not in page


def test_more_catches_for_more_false_alarms_is_a_trade_off(audit):
    result = audit(paired((130, 0, 50, 20), (50, 0, 150, 1600)), metrics=["recall"], **NEW)
    found = result.challengers["new"]
    assert stance(result) == ("trade_off", "trade_off")
    assert (found.gains, found.losses) == (["recall"], ["fpr"])
    assert "false alarms against 2.8%: a trade-off" in text_of(result)


def test_a_likely_loss_that_outweighs_the_gain_is_unproven(audit):
    result = audit(paired((20, 4, 0, 6), (100, 100, 0, 4800)), **NEW)
    found = result.challengers["new"]
    assert (found.verdict, found.judged_on, found.losses) == ("unproven", "recall", [])
    assert "more cases would settle it" in text_of(result)


@pytest.mark.parametrize("keys", [{}, {"costs": {"fp": 1, "fn": 5}}])
def test_a_negligible_gain_is_no_reason_to_switch(audit, keys):
    table = paired((700_000, 0, 900, 299_100), (400_000, 0, 0, 8_600_000))
    result = audit(table, **NEW, **keys)
    assert stance(result) == ("better", "small")
    page = text_of(result)
    assert "catches 70.09% to today's 70.00%" in page
    assert "too small to switch for" in page


def test_a_negligible_loss_does_not_hide_a_large_gain(audit):
    result = audit(paired((500_000, 0, 300_000, 200_000), (400_000, 0, 900, 8_599_100)), **NEW)
    found = result.challengers["new"]
    assert stance(result) == ("better", None)
    assert found.losses == found.slight == ["fpr"]


def test_costs_are_compared_in_real_use(audit):
    keys = {"production_prevalence": 0.01, "costs": {"fp": 10, "fn": 100}}
    result = audit(paired((700, 0, 200, 100), (10, 0, 90, 900)), **NEW, **keys)
    found = result.challengers["new"]
    assert stance(result) == ("worse", "worse")
    assert found.differences["cost_per_case"].value == pytest.approx(-9.55)
    # 0.99 × 9% × 10, less 0.01 × 20% × 100.
    assert found.in_production.differences["cost_per_case"].value == pytest.approx(0.691)
    page = text_of(result)
    assert "more on every 10,000 cases in real use" in page
    assert "“new” is worse than the current model" in page


@pytest.mark.parametrize(
    ("negatives", "why_not"), [((50, 0, 150, 1800), None), ((50, 0, 1900, 50), "flags_everything")]
)
def test_meeting_a_missed_target_comes_before_the_cost(audit, negatives, why_not):
    keys = {"costs": {"fp": 20, "fn": 1}, "requirements": [{"metric": "recall", "min": 0.8}]}
    table = paired((1200, 0, 760, 40), negatives)
    result = audit(table, **NEW, **keys)
    assert stance(result) == ("worse", why_not)
    assert ("The challenger “new” meets that target" in text_of(result)) == (why_not is None)


def test_many_classes_are_judged_on_both_kinds_of_mistake(audit):
    table = {"t": list("aabbc"), "p": list("abbac"), "q": list("aabba"), "n": [600, 300] * 2 + [80]}
    result = audit(table, metrics=["accuracy"], challengers=NEW["challengers"])
    found = result.challengers["new"]
    assert (found.verdict, found.gains[0]) == ("trade_off", "accuracy")
    assert "macro_recall" in found.losses
    said = "With “new”, accuracy (the share of right answers) is 95.7% against today's 68%"
    assert said in text_of(result)


def two_scores(rows, seed=0, edge=1.0):
    rng = np.random.default_rng(seed)
    truth, noise = (rng.random(rows) < 0.2).astype(int), rng.normal(size=(2, rows))
    ours = 1.5 * truth + noise[0]
    theirs = (1.5 + edge) * truth + 0.9 * noise[0] + 0.44 * noise[1]
    return {"t": truth, "s": 1 / (1 + np.exp(2 - ours)), "r": 1 / (1 + np.exp(2 - theirs))}


@pytest.mark.parametrize("lower", [False, True])
def test_better_scores_at_a_poor_cut_are_offered_at_todays_flag_rate(audit, lower):
    table = two_scores(3_000)
    table["g"] = np.arange(3_000) % 2
    flagged = (table["s"] >= 0.3).sum()
    new = {"score": "r", "threshold": 0.9}
    if lower:
        table["r"], new = 1 - table["r"], new | {"threshold": 0.1, "score_direction": "lower"}
    bar = {"metric": "recall", "each": "g", "min": 0.5}
    result = audit(table, threshold=0.3, challengers={"new": new}, requirements=[bar], **BINARY)
    found, option = result.challengers["new"], result.options["challenger:new"]
    assert stance(result) == ("trade_off", None)
    assert found.at_flag_rate.verdict == "better"
    assert option.change["threshold"] == found.at_flag_rate.threshold
    assert 0.98 * flagged <= option.outcomes.tp + option.outcomes.fp <= flagged
    assert "Its scores are better and its cut is poor" in text_of(result)
    assert_promises_kept(result, {})


def _ks(truth, score):
    alarms, recall, _ = roc_curve(truth, score)
    return (recall - alarms).max()


@pytest.mark.parametrize(
    ("metric", "formula", "slack"),
    [("average_precision", average_precision_score, 1.2), ("ks", _ks, 1.7)],
)
def test_score_metrics_have_the_error_of_a_paired_bootstrap(audit, metric, formula, slack):
    table, rng = two_scores(2_000, edge=0.1), np.random.default_rng(1)
    new = {"new": {"score": "r"}}
    result = audit(table, threshold=0.3, challengers=new, metrics=[metric], **BINARY)
    gaps = [
        formula(table["t"][rows], table["r"][rows]) - formula(table["t"][rows], table["s"][rows])
        for rows in rng.integers(0, 2_000, (200, 2_000))
    ]
    found = result.challengers["new"].differences[metric]
    assert found.method == "paired_intervals"
    assert 0.9 < (found.high - found.low) / (3.92 * np.std(gaps)) < slack


@pytest.mark.parametrize("has_sets", [False, True])
def test_each_classes_scores_are_paired(audit, has_sets):
    rng, rows = np.random.default_rng(2), 1_500
    truth = rng.integers(0, 3, rows)
    has = np.eye(3)[truth]
    ours = has + rng.normal(size=(rows, 3))
    theirs = ours + 0.1 * has + 0.3 * rng.normal(size=(rows, 3))
    risks = [np.exp(one) / np.exp(one).sum(axis=1, keepdims=True) for one in (ours, theirs)]
    table, columns = {"t": np.array(list("abc"))[truth]}, []
    for model, risk in zip("xy", risks, strict=True):
        table |= {model + name: risk[:, code] for code, name in enumerate("abc")}
        columns.append({"probabilities": {name: model + name for name in "abc"}})
    keys = {"task": "multilabel", "threshold": 0.5} if has_sets else {}
    result = audit(table, columns=columns[0], challengers={"new": columns[1]}, **keys)
    gaps = [
        roc_auc_score(has[some], risks[1][some]) - roc_auc_score(has[some], risks[0][some])
        for some in rng.integers(0, rows, (80, rows))
    ]
    found = result.challengers["new"].differences["roc_auc"]
    assert 0.9 < (found.high - found.low) / (3.92 * np.std(gaps)) < 1.5


def test_a_stored_trade_of_automation_is_a_trade_off(audit):
    stored = audit(paired((5, 5, 5, 5), (5, 5, 5, 50)), **NEW).challengers["new"].model_dump()
    verdicts = [
        Comparison.model_validate(stored | {"trades_automation": one}, extra="forbid").verdict
        for one in (True, False)
    ]
    assert verdicts == ["trade_off", "unproven"]


def test_the_option_that_meets_more_targets_is_urged():
    result = reportgen.audit(Path(__file__).parents[2] / "configs/fraud-monthly.yaml")
    assert [way for way, option in result.options.items() if option.urged] == ["challenger:v5"]
    assert "The challenger “v5” meets that target." in text_of(result)


def test_an_ordered_scale_is_judged_on_the_distance_too(audit):
    table = {"t": [1, 1, 2, 3, 3], "p": [1, 3, 2, 3, 1], "q": [1, 2, 2, 3, 2], "n": [200] * 5}
    keys = {"task": "ordinal", "classes": [1, 2, 3], "metrics": ["accuracy"]}
    found = audit(table, challengers=NEW["challengers"], **keys).challengers["new"]
    assert "mean_distance" in found.gains


def test_with_only_the_passed_cases_the_scores_decide(audit):
    table, data = two_scores(3_000), {"test": {"outcomes": "passed_only"}}
    passed = {name: column[table["s"] < 0.5] for name, column in table.items()}
    keys = {"threshold": 0.5, "challengers": {"new": {"score": "r"}}, **BINARY}
    found = audit(passed, data=data, **keys).challengers["new"]
    assert (found.verdict, found.gains) == ("better", ["gini", "ks", "roc_auc"])


def test_copies_of_a_case_do_not_narrow_a_paired_score_metric(audit):
    table, keys = two_scores(600, edge=0.1), {"threshold": 0.3, **BINARY}
    copies = {name: np.repeat(one, 5) for name, one in (table | {"c": np.arange(600)}).items()}
    alone, clustered = (
        audit(rows, columns=columns, challengers={"new": {"score": "r"}}, **keys)
        .challengers["new"]
        .differences["average_precision"]
        for rows, columns in ((table, {}), (copies, {"cluster": "c"}))
    )
    assert 0.9 < (clustered.high - clustered.low) / (alone.high - alone.low) < 1.4


@pytest.mark.parametrize("rule", [{"below": 0.55}, {"between": [0.45, 0.55]}])
def test_a_challenger_is_tried_with_a_hand_over_of_its_own(rule):
    # Today's model errs however sure it is. The other errs only on 2,000 cases near 0.5.
    lines = [(1, 0.9, 0.9, 3400), (1, 0.1, 0.9, 600), (0, 0.1, 0.1, 3400), (0, 0.9, 0.1, 600)]
    lines += [(t, s, q, 250) for t in (0, 1) for s in (0.1, 0.9) for q in (0.4, 0.6)]
    table = pd.DataFrame(lines, columns=["t", "s", "q", "n"])
    tables = {"test": table.assign(not_s=1 - table.s, not_q=1 - table.q)}
    spec = {
        "version": 1,
        "positive_class": 1,
        "columns": {"truth": "t", "count": "n", "probabilities": {1: "s", 0: "not_s"}},
        "challengers": {"new": {"probabilities": {1: "q", 0: "not_q"}}},
        "hand_over": rule | {"max_rate": 0.3},
        "requirements": [{"metric": "accuracy", "min": 0.95}],
    }
    result = reportgen.audit(spec, tables)
    option = result.options["challenger:new"]
    assert result.challengers["new"].evaluation.metrics["accuracy"].value == pytest.approx(0.9)
    assert (option.urged, option.meets) == (True, [0])
    assert option.metrics["automation_rate"].value == pytest.approx(0.8)
    assert "with another hand-over" in text_of(result)
    assert_promises_kept(result, tables)
