"""A hand-over's counts, costs and refusals. Expected values are by hand or from scikit-learn."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import reportgen
from tests.report.support import text_of
from tests.tasks.routing import routed

REFERRALS = {
    "t": [1, 0, 1, 0, 1, 0],
    "p": [1, 1, 0, 0, "refer", "refer"],
    "n": [60, 20, 10, 710, 30, 170],
}
PRICED = {
    "positive_class": 1,
    "costs": {"fp": 10, "fn": 100, "currency": "USD"},
    "hand_over": {"predictions": ["refer"], "cost": 3},
}


def test_referrals_leave_the_matrix_and_cost_a_review(audit):
    result = audit(REFERRALS, **PRICED)
    overall = result.overall
    assert overall.outcomes.model_dump() == {"tp": 60, "fp": 20, "fn": 10, "tn": 710}
    assert (overall.cases, overall.hand_over.by_class) == (1000, {"1": 30, "0": 170})
    assert overall.cost.total == 20 * 10 + 10 * 100 + 200 * 3
    assert overall.cost.without_model() == {
        "flag_all": 9000,
        "flag_none": 10_000,
        "hand_over_all": 3000,
    }
    wilson = binomtest(800, 1000).proportion_ci(method="wilson")
    automated = overall.metrics["automation_rate"]
    assert (automated.low, automated.high) == pytest.approx(wilson)
    page = text_of(result)
    assert "decides 80% of cases itself, and gets 96% of those right" in page
    assert "Went to a person" in page


@pytest.mark.parametrize(
    ("answer", "keys"),
    [
        ("", {"hand_over": {"predictions": [""]}}),
        (" REFER ", {"hand_over": {"predictions": "refer"}}),
        ("no idea", {"hand_over": {"predictions": ["refer"]}, "rename": {"no idea": "refer"}}),
        (
            "Refer.",
            {"hand_over": {"predictions": ["refer"]}, "answers": {"ignore": ["punctuation"]}},
        ),
    ],
)
def test_a_logged_hand_over_is_known_however_it_is_written(audit, answer, keys):
    table = REFERRALS | {"p": [1, 1, 0, 0, answer, answer]}
    result = audit(table, positive_class=1, **keys)
    assert result.overall.hand_over.cases == 200
    assert result.checks["unknown_prediction"].status == "pass"


@pytest.mark.parametrize("seed", range(4))
def test_label_metrics_are_of_the_decided_cases_and_score_metrics_of_all(seed):
    frame = routed(seed)
    columns = {"truth": "t", "probabilities": "p_*", "weight": "w"}
    spec = {"version": 1, "columns": columns, "hand_over": {"below": 0.55}}
    measured = reportgen.audit(spec, {"test": frame}).overall.metrics
    kept = frame[frame.c >= 0.55]
    of_kept = {"y_true": kept.t, "y_pred": kept.p, "sample_weight": kept.w}
    probabilities = frame.filter(like="p_").to_numpy()
    expected = {
        "accuracy": metrics.accuracy_score(**of_kept),
        "macro_f1": metrics.f1_score(**of_kept, average="macro"),
        "mcc": metrics.matthews_corrcoef(**of_kept),
        "automation_rate": kept.w.sum() / frame.w.sum(),
        "log_loss": metrics.log_loss(frame.t, probabilities, sample_weight=frame.w),
    }
    assert {name: measured[name].value for name in expected} == pytest.approx(expected, abs=1e-9)


def test_a_band_mirrors_where_a_low_score_is_positive(audit):
    table = {"t": [1, 1, 0, 0], "s": [500, 600, 601, 501], "n": [1, 2, 4, 8]}
    keys = {"positive_class": 1, "score_kind": "rank", "score_direction": "lower"}
    overall = audit(table, hand_over={"between": [500, 600]}, **keys).overall
    assert overall.outcomes.model_dump() == {"tp": 1, "fp": 0, "fn": 0, "tn": 4}
    assert overall.hand_over.by_class == {"1": 2, "0": 8}


def test_a_cut_on_a_percentage_is_in_percent(audit):
    table = {"t": list("abc"), "p": list("abc"), "c": ["69%", "70%", "99%"]}
    keys = {"columns": {"confidence": "c"}, "score_kind": "percent"}
    assert audit(table, hand_over={"below": "70%"}, **keys).overall.hand_over.by_class == {"a": 1}


def test_a_refusal_needs_no_confidence(audit):
    table = {"t": list("abca"), "p": ["a", "b", "c", "sorry"], "c": [0.9, 0.8, 0.7, ""]}
    result = audit(table, columns={"confidence": "c"}, hand_over={"predictions": ["sorry"]})
    assert result.overall.metrics["confidence_ece"].value == pytest.approx(0.2)


def test_a_challenger_is_charged_for_its_own_reviews(audit):
    table = REFERRALS | {"other": [1, "refer", "refer", 0, 1, 0]}
    rival = audit(table, challengers={"b": {"prediction": "other"}}, **PRICED).challengers["b"]
    gaps = np.repeat([0, 3 - 10, 3 - 100, 0, -3, -3], REFERRALS["n"])
    change = rival.differences["cost_per_case"]
    assert change.value == pytest.approx(gaps.mean())
    assert change.low <= gaps.mean() - 1.96 * gaps.std() / 1000**0.5 < change.high < 0
    assert rival.verdict == "better"


def test_refusing_more_does_not_make_a_challenger_better(audit):
    table = {"t": list("aabbcc"), "p": list("abbcca"), "n": [400, 100] * 3}
    table["other"] = ["a", "refer", "b", "refer", "c", "refer"]
    keys = {"challengers": {"shy": {"prediction": "other"}}}
    result = audit(table, hand_over={"predictions": ["refer"]}, **keys)
    rival = result.challengers["shy"]
    assert (rival.verdict, rival.losses) == ("trade_off", ["automation_rate"])
    assert all(action.id != "challenger" for action in result.conclusion.actions)


def test_a_referral_is_not_the_favourable_answer(audit):
    table = {
        "t": [0, 0, 1] * 2,
        "p": [0, "refer", 1] * 2,
        "g": list("mmmfff"),
        "n": [800, 100, 100, 400, 500, 100],
    }
    keys = {"fairness": {"favourable": 0, "groups": ["g"]}, "positive_class": 1}
    result = audit(table, hand_over={"predictions": ["refer"]}, **keys)
    assert result.fairness["g"].groups["f"].metrics["impact_ratio"].value == pytest.approx(0.5)


def test_everything_handed_over_is_undefined_with_a_reason(audit):
    result = audit(REFERRALS | {"p": ["refer"] * 6}, **PRICED)
    assert result.overall.metrics["accuracy"].undefined == "handed_over"
    assert result.overall.cost.total == 3000
    assert result.conclusion.kind == "cannot_tell"
    assert "it handed all 1,000 cases to a person" in text_of(result)


def test_a_model_that_only_clears_cases_is_not_guessing(audit):
    table = {"t": [0, 1, 0, 1], "p": [0, 0, "refer", "refer"], "n": [8000, 40, 1000, 960]}
    assert audit(table, **PRICED).conclusion.because != "guessing"


def test_too_many_reviews_need_attention(audit):
    rule = PRICED["hand_over"] | {"max_rate": 0.1}
    result = audit(REFERRALS, **PRICED | {"hand_over": rule})
    assert result.conclusion.kind == "needs_attention"
    assert "hands 20% of cases to a person, and the team can take on 10%" in text_of(result)


def test_reviewed_cases_are_no_mistakes_to_sample_or_to_search():
    frame = routed(0, 3000).assign(id=range(3000), g=lambda rows: np.where(rows.c < 0.6, "x", "y"))
    spec = {
        "version": 1,
        "columns": {"truth": "t", "prediction": "p", "confidence": "c", "id": "id"},
        "hand_over": {"below": 0.6},
        "review": {"show": 20},
        "discover": {"columns": ["g"]},
    }
    result = reportgen.audit(spec, {"test": frame})
    assert min(case.confidence for one in result.shown_mistakes for case in one.shown) >= 0.6
    assert result.discovered == []


SCORED = {"t": [1, 0], "s": [0.9, 0.1]}
ANSWERED = {"t": list("abc"), "p": list("abc"), "c": [0.9, 0.8, 0.7]}
SURE = {"columns": {"confidence": "c"}}


@pytest.mark.parametrize(
    ("table", "keys", "words"),
    [
        (SCORED, {"hand_over": {"between": [0.6, 0.2]}}, r"out of order. Write it as \[0.2, 0.6\]"),
        (SCORED, {"hand_over": {"between": [20, 60]}}, "20 is outside 0 to 1"),
        (SCORED, {"hand_over": {"between": [0.2, 0.6]}, "threshold": 0.5}, "has no effect"),
        (SCORED, {"hand_over": {"below": 0.6}, "threshold": 0.5}, "For a score, use between"),
        (ANSWERED, {"hand_over": {"cost": 1}}, "say which cases"),
        (ANSWERED, {"hand_over": {"below": 70}, **SURE}, "70 is outside 0 to 1"),
        (ANSWERED | {"c": [0.9, 8, 0.7]}, {"hand_over": {"below": 0.7}, **SURE}, "line 3"),
        (ANSWERED, {"hand_over": {"predictions": ["B"]}}, "'B' is also a class"),
        (ANSWERED, {"hand_over": {"below": 0.7, "cost": 1}, **SURE}, "needs costs"),
        (ANSWERED, {"hand_over": {"below": 0.7, "accuracy": 0.9}, **SURE}, "accuracy: needs costs"),
        (ANSWERED, {"hand_over": {"below": 0.7, "accuracy": 95}}, "accuracy: .*write 0.95"),
        (ANSWERED, {"hand_over": {"below": 0.7, "accuracy": -0.1}}, "accuracy: .*from 0 to 1"),
        (ANSWERED, {"metrics": ["automation_rate"]}, "needs hand_over"),
        (REFERRALS, PRICED | {"hand_over": {"predictions": ["refer"]}}, "what one review costs"),
    ],
)
def test_bad_input_is_refused_with_its_cure(audit, table, keys, words):
    with pytest.raises(reportgen.InputError, match=words):
        audit(table, **({"positive_class": 1} if table is SCORED else {}) | keys)
