"""People who err, and a team that cannot take every case. Expected values are worked row by row."""

import numpy as np
import pandas as pd
import pytest

import reportgen
from reportgen.stats.costs import OutcomePrices, Reviewer
from reportgen.tables.cells import HANDED, Cells
from tests.analyses.replay import assert_promises_kept
from tests.report.support import text_of
from tests.support import AS_OF

REFERRALS = {
    "t": [1, 0, 1, 0, 1, 0],
    "p": [1, 1, 0, 0, "refer", "refer"],
    "n": [100, 30, 40, 730, 20, 80],
}
BINARY = {"positive_class": 1, "costs": {"fp": 10, "fn": 100, "currency": "USD"}}
CHEAP = {"predictions": ["refer"], "cost": 0.1}


def test_a_person_s_mistakes_are_in_every_total(audit):
    result = audit(
        REFERRALS, hand_over=CHEAP | {"accuracy": 0.9}, production_prevalence=0.08, **BINARY
    )
    positives, negatives = 40 * 100 + 20 * (0.1 + 10), 30 * 10 + 80 * (0.1 + 1)
    assert result.overall.cost.total == pytest.approx(positives + negatives)
    assert result.overall.hand_over.cost == pytest.approx(10 + 200 + 80)
    assert result.overall.cost.baselines.hand_over_all == pytest.approx(100 + 1600 + 840)
    assert result.production.cost.total == pytest.approx(positives / 2 + negatives * 920 / 840)
    assert "people get 90% of their cases right" in text_of(result)


THREE = {"t": list("abcabc"), "p": [*"abc", *["refer"] * 3], "n": [100, 100, 100, 10, 20, 30]}


@pytest.mark.parametrize(
    ("keys", "wrong"),
    [
        ({"costs": {"matrix": {"a": {"b": 50}, "c": {"a": 0}}, "default": 10}}, [30, 10, 5]),
        # Half of a person's mistakes on b or c are false alarms.
        ({"costs": {"fp": 10, "fn": 100}, "positive_class": "a"}, [100, 5, 5]),
    ],
)
def test_each_wrong_class_is_equally_likely(audit, keys, wrong):
    result = audit(THREE, hand_over=CHEAP | {"accuracy": 0.8}, **keys)
    assert result.overall.cost.total == pytest.approx(6 + 0.2 * np.dot(wrong, [10, 20, 30]))
    assert "equally likely" in text_of(result)


def payments():
    rng = np.random.default_rng(0)
    truth = rng.random(3000) < 0.2
    score = 1 / (1 + np.exp(1 - 2 * truth - rng.normal(size=3000)))
    columns = {"t": truth * 1, "s": score.round(2), "amount": rng.gamma(2, 50, 3000).round()}
    frame = pd.DataFrame(columns | {"w": rng.integers(1, 4, 3000), "g": rng.integers(0, 2, 3000)})
    return frame.assign(other=rng.choice(["0", "1", "refer"], 3000))


def expected(frame, flagged, handed):
    """Each row's cost, and the share of it that ends up flagged."""
    share = np.where(handed, np.where(frame.t, 0.8, 0.2), flagged)
    return np.where(frame.t, (1 - share) * frame.amount, share * 15) + 2 * handed, share


def banded(frame, low, high):
    return expected(frame, frame.s >= high, (frame.s >= low) & (frame.s < high))


@pytest.fixture(scope="module")
def by_amount():
    spec = {
        "version": 1,
        "columns": {"truth": "t", "score": "s", "weight": "w"},
        "positive_class": 1,
        "costs": {"fp": 15, "fn": {"column": "amount"}},
        "hand_over": {"between": [0.5, 0.8], "predictions": "refer", "cost": 2, "accuracy": 0.8},
        "challengers": {"b": {"prediction": "other"}},
        "slices": ["g"],
    }
    return reportgen.audit(spec, {"test": payments()}, as_of=AS_OF)


def test_amounts_are_priced_row_by_row(by_amount):
    frame = payments()
    costs, share = banded(frame, 0.5, 0.8)
    assert by_amount.overall.cost.total == pytest.approx(costs @ frame.w)
    caught = np.average(share, weights=frame.t * frame.amount * frame.w)
    assert by_amount.overall.metrics["value_recall"].value == pytest.approx(caught)
    in_slice = by_amount.slices["g"]["1"].cost.total
    assert in_slice == pytest.approx(costs @ (frame.w * frame.g))


def test_a_challenger_s_reviewers_err_too(by_amount):
    frame = payments()
    theirs, _ = expected(frame, frame.other == "1", frame.other == "refer")
    gaps = theirs - banded(frame, 0.5, 0.8)[0]
    mean = np.average(gaps, weights=frame.w)
    margin = 1.96 * np.linalg.norm(frame.w * (gaps - mean)) / frame.w.sum()
    change = by_amount.challengers["b"].differences["cost_per_case"]
    assert change.value == pytest.approx(mean)
    assert (change.high - change.low) / 2 == pytest.approx(margin, rel=0.15)


def test_the_advised_band_is_the_cheapest_for_those_people(by_amount):
    frame, ends = payments(), np.arange(0, 102) / 100
    steps = pd.DataFrame(
        {
            way: expected(frame, way == "flag", np.full(len(frame), way == "hand"))[0] * frame.w
            for way in ("pass", "hand", "flag")
        }
    )
    below = np.array([steps[frame.s < end].sum() for end in ends])
    passed, handed, flagged = below.T
    totals = (passed - handed)[:, None] + (handed + flagged[-1] - flagged)
    cheapest = totals[np.triu_indices(len(ends))].min()
    assert by_amount.options["hand_over"].cost == pytest.approx(cheapest)
    assert_promises_kept(by_amount, {"test": frame})


@pytest.mark.parametrize("is_constant", [True, False])
def test_the_spread_of_a_hand_over_s_cost_is_never_understated(is_constant):
    rng = np.random.default_rng(1)
    weight, passed = rng.uniform(1, 3, 50), rng.gamma(2, 50, 50)
    flagged = np.full(50, 7.0) if is_constant else rng.gamma(2, 5, 50)
    sums = {"cases": 50, "weight": weight.sum(), "weight_sq": weight @ weight}
    for name, x in (("if_flagged", flagged), ("if_passed", passed)):
        moments = (weight @ x, weight**2 @ x, weight**2 @ x**2, (weight * x).max())
        sums |= zip((name + end for end in ("", "_cross", "_sq", "_max")), moments, strict=True)
    keys = {"truth": np.array([1]), "predicted": np.array([HANDED])}
    cells = Cells(keys, {name: np.array([value], float) for name, value in sums.items()})
    prices = OutcomePrices(1, np.full(4, np.nan), reviewer=Reviewer(3, 0.9))
    exact = weight**2 @ (3 + 0.9 * flagged + 0.1 * passed) ** 2
    ratio = prices.priced(cells).total("cost_sq") / exact
    assert ratio == pytest.approx(1) if is_constant else 1 < ratio < 1.3


@pytest.mark.parametrize(("max_rate", "kind"), [(0.3, "no_target"), (0.05, "needs_attention")])
def test_work_that_the_team_cannot_take_never_condemns_the_model(audit, max_rate, kind):
    result = audit(REFERRALS, hand_over=CHEAP | {"max_rate": max_rate}, **BINARY)
    assert result.conclusion.kind == kind
    no_model = result.options["no_model"]
    assert (no_model.baseline, no_model.cost, no_model.urged) == ("flag_all", 8400, False)
    page = text_of(result)
    assert f"would cost less, but the team can take on only {max_rate:.0%} of cases" in page
    assert "Check the costs and the targets" not in page


def test_nor_does_flagging_more_than_it_can_review(audit):
    table = {"t": [1, 0, 1, 0], "s": [0.9, 0.9, 0.1, 0.1], "n": [100, 100, 100, 700]}
    result = audit(table, threshold=0.5, max_flag_rate=0.1, **BINARY)
    assert result.overall.cost.baselines.flag_all < result.overall.cost.total
    assert result.conclusion.kind == "needs_attention"
    assert result.options["no_model"].baseline == "flag_none"


def test_one_answer_for_all_is_the_cheapest_that_the_team_can_take(audit):
    table = {"t": list("aabbc"), "p": list("abbcc"), "n": [50, 50, 300, 400, 200]}
    table["s"] = [0.9, 0.1, 0.1, 0.1, 0.1]
    costs = {"matrix": {"a": {"b": 50, "c": 50}, "b": {"c": 20}}, "default": 1}
    result = audit(table, positive_class="a", costs=costs, max_flag_rate=0.1)
    assert result.overall.cost.cheapest_answer == ("a", 900)
    no_model = result.options["no_model"]
    assert (no_model.cost, no_model.saving.value) == (5200, 10_500 - 5200)
    assert "the cheapest answer that needs no review would cost about" in text_of(result)


def test_a_target_on_automation_that_is_missed_forbids_missing_it_by_more(audit):
    bar = [{"metric": "automation_rate", "min": 0.95}]
    result = audit(REFERRALS, hand_over=CHEAP, requirements=bar, **BINARY)
    assert (result.conclusion.kind, result.options["no_model"].urged) == ("falls_short", False)


@pytest.mark.parametrize(
    ("stated", "assumed"),
    [
        ({}, "people never err and have time for the extra work."),
        ({"accuracy": 0.99}, "the team has time for the extra work."),
        ({"max_rate": 1}, "people never err."),
    ],
)
def test_handing_over_everything_names_what_it_assumes(audit, stated, assumed):
    result = audit(REFERRALS, hand_over=CHEAP | stated, **BINARY)
    assert result.conclusion.kind == "do_not_rely"
    page = text_of(result)
    assert f", if {assumed}" in page and f"That assumes that {assumed}" in page
