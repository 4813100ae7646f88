"""Flagging by the probability times the amount at risk."""

import numpy as np
import pytest

import reportgen
from reportgen.report.exhibits.what_if import what_if
from reportgen.report.words.wording import Wording
from tests.analyses.margins import risk_under
from tests.report.support import text_of
from tests.tasks.routing import scored

SPEC = {
    "version": 1,
    "columns": {"truth": "t", "score": "s"},
    "positive_class": 1,
    "threshold": 0.5,
    "costs": {"fp": 12, "fn": {"column": "amount"}, "currency": "USD"},
}


def cost_of(frame, flagged):
    return (frame.t * frame.amount)[~flagged].sum() + 12 * (1 - frame.t)[flagged].sum()


def at_risk(frame):
    return (frame.s * frame.amount).round(9)


@pytest.mark.parametrize("seed", range(4))
def test_the_rule_is_the_cheapest_that_keeps_the_bars(seed):
    chosen_on, test = scored(seed), scored(seed + 10)
    losses = at_risk(chosen_on)
    cuts, truth = sorted(set(losses), reverse=True), chosen_on.t == 1
    shares = {
        cut: [
            (0.4, (losses < cut).sum(), len(losses)),
            (0.7, (losses >= cut)[truth].sum(), truth.sum()),
        ]
        for cut in cuts
    }
    allowed = [cut for cut in cuts if sum(risk_under(*one) for one in shares[cut]) <= 0.2] or [
        cut for cut in cuts if all(hits >= bar * cases for bar, hits, cases in shares[cut])
    ]
    best = min(allowed, key=lambda cut: round(cost_of(chosen_on, losses >= cut), 6))
    keys = {"max_flag_rate": 0.6, "requirements": [{"metric": "recall", "min": 0.7}]}
    keys["data"] = {"test": {}, "validation": {}}
    thresholds = reportgen.audit(SPEC | keys, {"test": test, "validation": chosen_on}).thresholds
    rule = thresholds.expected_loss
    assert rule.threshold == pytest.approx(best, abs=1e-9)
    assert rule.cost == pytest.approx(cost_of(test, at_risk(test) >= best))
    assert rule.saving_over_threshold.value == pytest.approx(
        thresholds.recommended.cost - rule.cost
    )


def test_the_advice_can_be_pasted_and_is_then_left_alone():
    frame = scored(0, 5000)
    result = reportgen.audit(SPEC, {"test": frame})
    rule = result.thresholds.expected_loss
    assert rule.saving_over_threshold.low > 0
    assert "each case whose expected loss is $" in text_of(result)
    form = what_if(Wording(result)).data
    assert form.advice == form.by_loss
    assert form.stops[form.by_loss].counts == [count for _, count in rule.outcomes]

    pasted = {"threshold": {"times": "amount", "at_least": rule.shortest}}
    again = reportgen.audit(SPEC | pasted, {"test": frame})
    assert again.overall.outcomes == rule.outcomes
    assert all(action.id != "threshold" for action in again.conclusion.actions)


def test_like_amounts_leave_one_threshold_in_the_lead():
    frame = scored(0, 5000).assign(amount=60 + np.arange(5000) % 2)
    page = text_of(reportgen.audit(SPEC, {"test": frame}))
    assert "Lower the threshold" in page
    assert "does not clearly beat one threshold" in page


@pytest.mark.parametrize("for_the_others", [0, np.nan])
def test_an_amount_that_tells_the_outcome_gives_no_advice(for_the_others):
    frame = scored(0)
    frame["amount"] = frame.amount.where(frame.t == 1, for_the_others)
    assert reportgen.audit(SPEC, {"test": frame}).thresholds.expected_loss is None


@pytest.mark.parametrize(
    ("keys", "scores"),
    [
        ({}, [0.29, 0.28]),
        ({"score_kind": "percent"}, [29, 28]),
        ({"score_direction": "lower"}, [0.71, 0.72]),
    ],
)
def test_the_product_is_of_the_probability_and_meets_its_bar_exactly(audit, keys, scores):
    table = {"t": [1, 0], "s": scores, "amount": [100, 100]}
    result = audit(table, positive_class=1, threshold={"times": "amount", "at_least": 29}, **keys)
    assert result.overall.outcomes.model_dump() == {"tp": 1, "fp": 0, "fn": 0, "tn": 1}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"threshold": {"times": "amount"}}, "at_least: is required"),
        ({"threshold": {"times": "amount", "at_least": 5}, "score_kind": "rank"}, "a probability"),
        ({"threshold": {"times": "sum", "at_least": 5}}, "'sum'"),
    ],
)
def test_bad_input_is_refused(keys, words):
    with pytest.raises(reportgen.InputError, match=words):
        reportgen.audit(SPEC | keys, {"test": scored(0)})
