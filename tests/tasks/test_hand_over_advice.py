"""The advised cut and band, against a search of every one."""

from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import reportgen
from reportgen.counting import cuts
from tests.analyses.margins import has_margin, risk_under
from tests.report.support import text_of
from tests.tasks.routing import CLASSES, routed, scored

ANSWERS = {"truth": "t", "prediction": "p", "confidence": "c"}
STEP = {name: code for code, name in enumerate(CLASSES)}


def is_safely_right(cases, bar):
    return has_margin(bar, (cases.t == cases.p).sum(), len(cases))


def surely_right_by(cases):
    right = int((cases.t == cases.p).sum())
    return right / len(cases) - binomtest(right, len(cases)).proportion_ci(method="wilson").low


BARS = {
    "accuracy": ({"metric": "accuracy", "min": 0.8}, lambda k: is_safely_right(k, 0.8)),
    "one class": (
        {"metric": "precision", "class": "a", "min": 0.7},
        lambda k: is_safely_right(k[k.p == "a"], 0.7),
    ),
    "interval": (
        {"metric": "accuracy", "min": 0.62, "evidence": "interval"},
        lambda k: is_safely_right(k, 0.62 + surely_right_by(k)),
    ),
}
OTHER_BARS = {
    "macro_f1": (
        {"metric": "macro_f1", "min": 0.75},
        lambda k: metrics.f1_score(k.t, k.p, labels=k.t.unique(), average="macro") >= 0.75,
    ),
    "ordinal": (
        {"metric": "mean_distance", "max": 0.35},
        lambda k: (k.t.map(STEP) - k.p.map(STEP)).abs().mean() <= 0.35,
    ),
}


def advised(tables, columns, **keys):
    return reportgen.audit({"version": 1, "columns": columns, **keys}, tables).thresholds


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("bar", BARS)
def test_without_costs_the_cut_automates_most(seed, bar):
    rule, holds = BARS[bar]
    chosen_on, test = routed(seed, 200), routed(seed + 10)
    best = next(cut for cut in sorted(chosen_on.c) if holds(chosen_on[chosen_on.c >= cut]))
    keys = {"task": "ordinal", "classes": CLASSES, "data": {"test": {}, "validation": {}}}
    data = {"test": test, "validation": chosen_on}
    cut = advised(data, ANSWERS, hand_over={"below": 0.3}, requirements=[rule], **keys).hand_over
    assert cut.below == best
    assert cut.automation_rate == pytest.approx((test.c >= best).mean())
    assert ((test.c >= cut.shortest[0]) == (test.c >= best)).all()


@pytest.mark.parametrize("bar", OTHER_BARS)
def test_a_metric_that_is_no_proportion_has_a_margin_too(bar):
    (rule, holds), frame = OTHER_BARS[bar], routed(0, 400)
    just_meeting = next(cut for cut in sorted(frame.c) if holds(frame[frame.c >= cut]))
    spec = {"version": 1, "columns": ANSWERS, "task": "ordinal", "classes": CLASSES}
    spec |= {"requirements": [rule], "hand_over": {"below": 0.01}}
    cut = reportgen.audit(spec, {"test": frame}).thresholds.hand_over.below
    again = reportgen.audit(
        spec | {"hand_over": {"below": cut}, "confidence": 0.6}, {"test": frame}
    )
    (judged,) = again.requirements
    assert cut > just_meeting
    assert (judged.status, judged.bar_inside_interval) == ("pass", False)


@pytest.mark.parametrize("max_rate", [1, 0.2])
@pytest.mark.parametrize("seed", range(3))
def test_with_costs_the_cut_is_the_cheapest(seed, max_rate):
    frame = routed(seed)
    if max_rate < 1:
        frame["w"] = 2.0
    loss = np.where(frame.t == frame.p, 0, np.where(frame.t == "d", 30, 8)) * frame.w
    allowed = [
        cut
        for cut in frame.c
        if max_rate == 1 or has_margin(1 - max_rate, (frame.c >= cut).sum(), len(frame))
    ]
    least = min(loss[frame.c >= cut].sum() + 3 * frame.w[frame.c < cut].sum() for cut in allowed)
    costs = {"matrix": {"d": dict.fromkeys("abc", 30)}, "default": 8}
    rule = {"below": 0.3, "cost": 3, "max_rate": max_rate}
    cut = advised({"test": frame}, ANSWERS | {"weight": "w"}, hand_over=rule, costs=costs).hand_over
    assert cut.cost == pytest.approx(least)


def cheapest_band(frame, max_rate=1.0, recall=0.0):
    truth, score, amount = frame.t.to_numpy() == 1, frame.s.to_numpy(), frame.amount.to_numpy()
    bands = []
    for low, high in combinations_with_replacement([*np.unique(score), np.inf], 2):
        flagged, passed = score >= high, score < low
        handed = ~flagged & ~passed
        caught, missed = (truth & flagged).sum(), (truth & passed).sum()
        shares = [(1 - max_rate, (~handed).sum(), len(score)), (recall, caught, caught + missed)]
        shares = [share for share in shares if share[0]]
        if all(hits > 0 and hits >= bar * cases - 1e-9 for bar, hits, cases in shares):
            cost = amount[truth & passed].sum() + 40 * (~truth & flagged).sum() + 6 * handed.sum()
            bands.append((cost, shares))
    bands.sort()
    safe = (cost for cost, shares in bands if sum(risk_under(*one) for one in shares) <= 0.1)
    return next(safe, bands[0][0])


def band_of(frame, max_rate=1.0, recall=None):
    return advised(
        {"test": frame},
        {"truth": "t", "score": "s"},
        positive_class=1,
        costs={"fp": 40, "fn": {"column": "amount"}},
        hand_over={"between": [0.4, 0.5], "cost": 6, "max_rate": max_rate},
        requirements=[{"metric": "recall", "min": recall}] if recall else [],
    ).hand_over


@pytest.mark.parametrize("limits", [{}, {"max_rate": 0.25}, {"max_rate": 0.3, "recall": 0.9}])
@pytest.mark.parametrize("seed", range(3))
def test_the_band_is_the_cheapest(seed, limits):
    frame = scored(seed)
    band = band_of(frame, **limits)
    assert band.cost == pytest.approx(cheapest_band(frame, **limits))
    assert band.low in set(frame.s)


def test_the_section_gives_the_cost_that_page_one_does():
    spec = {"version": 1, "columns": {"truth": "t", "score": "s"}, "positive_class": 1}
    spec |= {"costs": {"fp": 40, "fn": 100}, "hand_over": {"between": [0.4, 0.5], "cost": 6}}
    result = reportgen.audit(spec, {"test": scored(0, 600)})
    option, text = result.options["hand_over"], text_of(result)
    corrected = result.overall.cost.total - option.saving.value
    assert corrected > option.cost + 1
    assert f"{corrected:,.0f}" in text
    assert f"{option.cost:,.0f}" not in text
    assert "flatters it; the total cost allows for that" in text


def test_among_many_scores_the_band_is_still_the_cheapest():
    frame = scored(0, 4000, digits=6).sort_values("s")
    # Each end has a cost of its own, so the best pair follows from two running sums.
    lower = np.cumsum([0, *(frame.t * frame.amount - 6)])
    upper = np.cumsum([0, *(40 * (1 - frame.t) - 6)[::-1]])[::-1]
    least = 6 * len(frame) + (np.minimum.accumulate(lower) + upper).min()
    assert band_of(frame).cost == pytest.approx(least)


def test_in_steps_the_ends_are_observed_and_the_cost_exact(monkeypatch):
    monkeypatch.setattr(cuts, "_EXACT_ROWS", 100)
    monkeypatch.setattr(cuts, "_STEPS", 200)
    frame = scored(1, 2000, digits=6)
    band = band_of(frame)
    passed, flagged = frame.s < band.low, frame.s >= band.high
    missed, alarms = (frame.t * frame.amount)[passed].sum(), (1 - frame.t)[flagged].sum()
    assert {band.low, band.high} <= set(frame.s)
    assert band.cost == pytest.approx(missed + 40 * alarms + 6 * (~passed & ~flagged).sum())


def test_page_one_urges_the_cut_that_meets_the_target(audit):
    table = {
        "t": list("aabbccab"),
        "p": list("abbccaaa"),
        "c": [0.95, 0.95, 0.85, 0.85, 0.65, 0.65, 0.35, 0.35],
        "n": [300, 5, 280, 15, 150, 50, 80, 120],
    }
    rule = {"metric": "accuracy", "min": 0.95}
    result = audit(
        table, columns={"confidence": "c"}, hand_over={"below": 0.5}, requirements=[rule]
    )
    assert result.conclusion.actions[0].id == "threshold"
    page = text_of(result)
    assert "Hand a person the cases with confidence under 0.85" in page
    assert "decide 60% itself instead of 80%, and get 97% of those right instead of 91%" in page


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({}, "hand_over_without_aim"),
        ({"requirements": [{"metric": "accuracy", "min": 0.999}]}, "no_hand_over_keeps_all"),
    ],
)
def test_it_says_why_there_is_no_advice(keys, why):
    rule = {"below": 0.5, "max_rate": 0.3}
    thresholds = advised({"test": routed(0)}, ANSWERS, hand_over=rule, **keys)
    assert (thresholds.hand_over, thresholds.why_none) == (None, why)
