"""The key `recalibrate`, the option that fits it, and the conclusion that asks for it."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn.metrics import brier_score_loss

from reportgen import InputError
from reportgen.changes.keys import changes_between
from tests.analyses.replay import assert_promises_kept, replayed
from tests.analyses.validation.loans import audited, loans
from tests.report.support import text_of


def understated(seed=0, rows=3000):
    """The real risk is about four times the stated, with each way to write that score."""
    table, rng = loans(seed, rows), np.random.default_rng(seed + 100)
    table["s"] = s = expit(logit(table.s) - 1.9).round(6)
    return table.assign(
        percent=(100 * s).round(4),
        safe=(1 - s).round(6),
        logit=logit(s),
        minus=-logit(s),
        said=(s >= 0.05).astype(int),
        sure=np.where(s >= 0.05, s, 1 - s),
        better=expit(4 * table.t - 2 + rng.normal(0, 1, rows)),
        amount=rng.lognormal(3, 1.5, rows).round(),
    )


TABLE, LINE = understated(), {"slope": 0.8, "intercept": 1.3}
CREDIT = {"scenario": "credit", "threshold": 0.05, "requirements": [{"metric": "gini", "min": 0.3}]}
NAMES_BRIER = {"metrics": ["recall", "brier"]}
LOWER = {"score_direction": "lower"}


def columns(**named):
    return {"columns": {"truth": "t", **named}}


# Each with a threshold at a risk of 5%.
FORMS = {
    "probability": {"threshold": 0.05},
    "percent": columns(score="percent") | {"score_kind": "percent", "threshold": 5},
    "lower": columns(score="safe") | LOWER | {"threshold": 0.95},
    "logit": columns(score="logit") | {"score_kind": "logit", "threshold": "5%"},
    "lower logit": columns(score="minus") | LOWER | {"score_kind": "logit", "threshold": "95%"},
    "two": columns(probabilities={"0": "safe", "1": "s"}) | {"threshold": 0.05},
}


@pytest.mark.parametrize("form", FORMS)
def test_the_key_moves_the_logit_before_the_threshold(form):
    risk = expit(0.8 * logit(TABLE.s) + 1.3)
    overall = audited(TABLE, recalibrate=LINE, **FORMS[form]).overall
    assert overall.metrics["brier"].value == pytest.approx(brier_score_loss(TABLE.t, risk))
    assert overall.outcomes.tp == TABLE.t[risk >= 0.05].sum()
    assert overall.outcomes.fp == (1 - TABLE.t[risk >= 0.05]).sum()


def test_a_confidence_is_recalibrated_and_its_answer_kept():
    keys = columns(prediction="said", confidence="sure") | {"threshold": None}
    overall, risk = audited(TABLE, recalibrate=LINE, **keys).overall, expit(0.8 * TABLE.logit + 1.3)
    assert overall.metrics["brier"].value == pytest.approx(brier_score_loss(TABLE.t, risk))
    assert overall.outcomes.tp == TABLE.t[TABLE.said == 1].sum()


def test_certain_scores_stay_and_impossible_ones_are_refused_as_written():
    table = pd.DataFrame({"t": [0, 1, 1, 0], "s": [0, 1, 0.2, 0.2]})
    line = {"intercept": float(np.log(4))}
    assert audited(table, recalibrate=line).overall.metrics["brier"].value == pytest.approx(0.125)
    with pytest.raises(InputError, match=r"-0\.5.* is outside 0 to 1"):
        audited(table.assign(s=[0, 1, -0.5, 0.2]), recalibrate=line)


def test_every_source_is_recalibrated_and_no_challenger():
    others = {"previous": TABLE, "reference": TABLE.assign(s=TABLE.percent)}
    keys = {"data": {"test": {}, "previous": {}, "reference": {}}}
    keys["challengers"] = {"raw": {"score": "s"}}
    result = audited(TABLE, others, recalibrate=LINE, **keys)
    assert result.previous.evaluation.confusion == result.overall.confusion
    assert result.overall.metrics["psi"].value == pytest.approx(0, abs=1e-9)
    raw = result.options["challenger:raw"]
    assert raw.metrics["brier"].value == pytest.approx(brier_score_loss(TABLE.t, TABLE.s))
    assert raw.change["recalibrate"] is None
    assert "logit(q) = 0.8 × logit(p) + 1.3" in text_of(result)


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ({"recalibrate": {"slope": 0}}, "recalibrate.slope.*above 0"),
        ({"recalibrate": {"slope": -1}}, "recalibrate.slope.*score_direction"),
        ({"score_kind": "rank"}, "recalibrate.*a rank has no logit"),
        (columns(prediction="said") | {"threshold": None}, "recalibrate.*needs a score"),
        (
            columns(probabilities={"0": "safe", "1": "s", "2": "s"}) | {"threshold": None},
            "recalibrate.*corrects one probability",
        ),
        (
            columns(prediction="grade", confidence="sure")
            | {"threshold": None, "classes": [0, 1, 2]},
            "recalibrate.*corrects one probability",
        ),
        (
            columns(probabilities={"0": "safe", "1": "s"})
            | {"task": "multilabel", "positive_class": None},
            "recalibrate.*each label",
        ),
    ],
)
def test_what_it_cannot_serve_is_refused(keys, cure):
    with pytest.raises(InputError, match=cure):
        audited(TABLE.assign(grade=TABLE.said), **{"recalibrate": LINE} | keys)


def test_diff_explains_the_key():
    old, new = (audited(TABLE[:50], **keys).spec for keys in ({}, {"recalibrate": LINE}))
    (change,) = changes_between(old, new)
    assert (change.key, change.messages[-1].key) == ("recalibrate", "changes.notes.recalibrate")


def line_of(table, weights=None):
    fit = sm.GLM(table.t, sm.add_constant(table.logit), sm.families.Binomial(), var_weights=weights)
    intercept, slope = fit.fit().params
    return pytest.approx({"slope": slope, "intercept": intercept}, abs=0.011)


def test_the_fit_is_on_validation_and_replaces_todays_line():
    other, keys = understated(1), {"data": {"test": {}, "validation": {}}, **NAMES_BRIER}
    result = audited(
        TABLE, {"validation": other}, recalibrate={"slope": 1.5, "intercept": 1}, **keys
    )
    option = result.options["recalibration"]
    assert option.recalibration.fitted_on == "validation"
    assert option.change["recalibrate"] == line_of(other)
    assert option.confusion == result.overall.confusion
    assert (option.urged, option.why_not) == (False, "not_needed")


def test_the_fit_and_the_check_are_at_the_mix_of_real_use():
    share = TABLE.t.mean()
    result = audited(TABLE, production_prevalence=0.4, **CREDIT)
    weights = np.where(TABLE.t, 0.4 / share, 0.6 / (1 - share))
    assert result.options["recalibration"].change["recalibrate"] == line_of(TABLE, weights)
    ratio = TABLE.t @ weights / (TABLE.s @ weights)
    assert result.checks["miscalibration"].evidence["observed_expected"] == pytest.approx(ratio)
    rare = audited(TABLE, production_prevalence=0.035, **CREDIT)
    assert rare.conclusion.because != "miscalibration"


def test_a_slope_near_one_is_left_alone_and_sound_scores_get_no_option():
    risk = expit((logit(loans().s) - 0.2) / 1.3)
    assert "recalibration" not in audited(TABLE.assign(s=risk), **NAMES_BRIER).options
    shifted = audited(TABLE.assign(s=expit(logit(risk) - 1.5)), **NAMES_BRIER).options[
        "recalibration"
    ]
    assert shifted.recalibration.slope == 1
    assert shifted.metrics["observed_expected"].value == pytest.approx(1, abs=0.01)


ON_SCORES = [
    {"metric": "observed_expected", "min": 0.8, "max": 1.25},
    {"metric": "ece", "max": 0.06, "each": "w"},
    {"metric": "brier", "max": 0.15},
]
COARSE = TABLE.assign(s=TABLE.s.round(2), safe=(1 - TABLE.s).round(2))


@pytest.mark.parametrize(
    "keys",
    [
        *(FORMS[form] for form in ("percent", "lower logit")),
        FORMS["lower"] | {"score_bands": {"edges": [0.9, 0.97, 1]}},
        {"threshold": None, "hand_over": {"between": [0.02, 0.1]}},
        {"threshold": {"by": "w", "values": {1: 0.03, 2: "never"}, "default": 0.08}},
        FORMS["two"] | {"threshold": None},
    ],
)
def test_the_option_keeps_every_decision_and_replays(keys):
    # Many cases lie right at a cut, and some at 0.
    table = pd.concat([COARSE, COARSE[:9].assign(s=0.5, safe=0.5)])
    result = audited(table, requirements=ON_SCORES, **keys)
    option, after = (
        result.options["recalibration"],
        replayed(result, {"test": table}, "recalibration"),
    )
    assert option.recalibration.keeps_decisions and 0 in option.meets
    assert after.overall.confusion == option.confusion == result.overall.confusion
    assert [rule.status for rule in after.requirements] == option.requirements
    assert after.overall.metrics["log_loss"] == option.metrics["log_loss"]
    assert [one.cases for one in after.score_bands] == [one.cases for one in result.score_bands]


def test_risks_that_are_far_off_need_attention_unless_waived():
    result = audited(TABLE, **CREDIT)
    assert (result.conclusion.kind, result.conclusion.because) == (
        "needs_attention",
        "miscalibration",
    )
    assert result.conclusion.actions[0].option == "recalibration"
    ratio = TABLE.t.sum() / TABLE.s.sum()
    assert f"Actual defaults are about {ratio:.1f} times those predicted" in text_of(result)
    waiver = {"waive": {"until": "2099-01-01", "reason": "It only ranks."}}
    for keys in ({"checks": {"miscalibration": waiver}}, {"scenario": "fraud"} | NAMES_BRIER):
        other = audited(TABLE, **CREDIT | keys)
        assert other.conclusion.kind == "keep" and not other.options["recalibration"].urged


def test_scores_that_only_rank_are_not_counted_again():
    result = audited(TABLE, **CREDIT | {"scenario": "fraud"})
    assert result.checks["miscalibration"].status == "warn"
    assert "recalibration" not in result.options


def test_a_line_that_does_not_close_the_gap_is_not_urged():
    keys = CREDIT | {"data": {"test": {}, "validation": {}}}
    result = audited(TABLE, {"validation": loans(1)}, **keys)
    assert result.options["recalibration"].why_not == "still_off"
    assert "does not close the gap" in text_of(result)


def test_beside_an_urged_threshold_one_change_holds_both():
    result = audited(TABLE, **CREDIT | {"threshold": 0.15, "costs": {"fp": 1, "fn": 5}})
    cut, option = result.options["threshold"], result.options["recalibration"]
    assert cut.urged and option.urged
    joint = option.recalibration.joint_changes["threshold"]
    after = replayed(result, {"test": TABLE}, "threshold", joint)
    assert after.overall.confusion == cut.confusion
    assert after.overall.metrics["brier"].value == pytest.approx(option.metrics["brier"].value)
    assert f"threshold of {cut.cuts[0]} then becomes {joint['threshold']}" in text_of(result)
    assert text_of(result).count("threshold: 0.") == 1


def test_beside_a_rule_on_the_loss_only_its_keys_are_printed():
    result = audited(TABLE, **CREDIT, costs={"fp": 8, "fn": {"column": "amount"}})
    assert result.options["expected_loss"].urged and result.options["recalibration"].urged
    assert "Use q only to quote risks" in text_of(result)
    assert "recalibrate: {" not in text_of(result)


def test_todays_rule_on_the_loss_is_counted_anew():
    checks = {"threshold_suboptimal": {"enabled": False}}
    result = audited(TABLE, threshold={"times": "amount", "at_least": 2}, checks=checks)
    assert not result.options["recalibration"].recalibration.keeps_decisions
    assert "Change the rule to score × “amount” ≥" in text_of(result)
    assert_promises_kept(result, {"test": TABLE})


def test_beside_an_urged_challenger_it_is_pointless():
    result = audited(TABLE, **CREDIT, challengers={"new": {"score": "better", "threshold": 0.5}})
    assert result.options["challenger:new"].urged
    assert result.options["recalibration"].why_not == "replaced"
    assert "While today's model is in use, do not price" in text_of(result)
