"""Choosing a hand-over, and measuring it on the test data."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Protocol

import numpy as np

from reportgen.analyses import plan
from reportgen.analyses.context import Context
from reportgen.analyses.hand_overs.choice import (
    bands_of,
    choose_hand_over,
    cut_variable_of,
    cuts_of,
    spread_ends,
)
from reportgen.analyses.options import changes, shortfalls
from reportgen.analyses.options.cuts import (
    Advised,
    Advising,
    advice_of,
    correct_for_optimism,
    decided_by,
)
from reportgen.analyses.options.today import Today
from reportgen.analyses.production import production_factors, rebalancing
from reportgen.analyses.thresholds.choice import Cut, Source, source_of, values_by_variable
from reportgen.arrays import Ints
from reportgen.result import HandOverAdvice, Thresholds
from reportgen.result.figures import HandOverCurve
from reportgen.spec.requirements import Requirement
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Bands, CellsByCut, Reduction
from reportgen.tables.requests import BandRequest, CutRequest, CutVariable

_POINTS = 50
_ENDS = 300
# A figure from fewer cases is mostly noise.
_FEWEST_CASES = 20


def _quality(context: Context, on: CutVariable, rules: list[Requirement]) -> str:
    """The curve's metric. A band trades one rate for another, so it takes one that has both."""
    if on == "score":
        return "cost_per_case" if context.prices else "accuracy"
    overall = [rule.metric for rule in rules if not rule.each_class and rule.of_class is None]
    return next((name for name in overall if context.registry[name].judges_labels), "accuracy")


def curve_of(
    context: Context, cells_by_cut: CellsByCut, on: CutVariable, rules: list[Requirement]
) -> HandOverCurve | None:
    """Quality against the share that is automated. Of the bands near one share, the best."""
    metric, ends = context.registry[_quality(context, on, rules)], spread_ends(cells_by_cut, _ENDS)
    sweep = (
        bands_of(context, cells_by_cut, ends, ends)
        if on == "score"
        else cuts_of(context, cells_by_cut)
    )
    values, shares = metric.at_thresholds(sweep), sweep.automation
    is_shown = ~np.isnan(values)
    if metric.judges_labels:
        is_shown &= shares * cells_by_cut.cells.total("cases") >= _FEWEST_CASES
    values, shares = values[is_shown], shares[is_shown]
    # Of a cut's values in one stretch, the best would flatter, so it takes the last.
    rank = values * metric.gain(1.0) if on == "score" else shares
    stretch = np.floor(shares * _POINTS + 1e-9)
    order = np.lexsort((-rank, stretch))
    picked = order[np.unique(stretch[order], return_index=True)[1]]
    points = [(round(shares[way], 6), float(f"{values[way]:.6g}")) for way in picked]
    if len(points) < 2:
        return None
    return HandOverCurve(
        on="score" if on == "score" else "confidence", metric=metric.name, points=points
    )


class CutCounter(Protocol):
    def cells_by_cut(self, request: CutRequest) -> CellsByCut: ...

    def bands(self, request: BandRequest) -> Bands: ...


def _as_written(context: Context, values: list[float | None]) -> list[float | None]:
    """In the order and the units of the spec's own key."""
    if len(values) == 1:
        return values
    ends = [None if value is None else context.scale.for_user(value) for value in values]
    return ends if context.scale.lower_is_positive else ends[::-1]


def _measured(
    cuts: list[Cut], bands: Bands, chosen_on: Source, highest_score: float, today: Today
) -> Advised:
    """`cuts` is one on the confidence, or the two ends of a band, from the top."""
    context, is_band = today.context, len(cuts) == 2

    def answers(cells: Cells) -> Ints:
        reached = [bands.reaches(cells, cut.on, cut.threshold) for cut in cuts]
        if not is_band:
            return np.where(reached[0], cells.keys["own"], HANDED)
        positive, negative = context.positive, context.task.negative
        assert positive is not None and negative is not None
        return np.select(reached, [positive, HANDED], negative)

    objective = "cost_per_case" if context.prices else "automation_rate"
    shortest = _as_written(context, [cut.shortest_in(bands) for cut in cuts])
    change = changes.to_hand_over(context, shortest, highest_score)
    option = today.option(decided_by(context, bands, answers), change, objective)
    correct_for_optimism(option, cuts[0].optimism, today)
    option.cuts, ends = shortest, _as_written(context, [cut.threshold for cut in cuts])
    advised = HandOverAdvice(
        on="score" if is_band else "confidence",
        below=None if is_band else ends[0],
        low=ends[0] if is_band else None,
        high=ends[1] if is_band else None,
        shortest=shortest,
        automation_rate=option.metrics["automation_rate"].value or 0.0,
        cost=option.cost,
        metrics=option.metrics,
        advice=advice_of(context.spec, option),
    )
    return Advised(Thresholds(chosen_on=chosen_on, hand_over=advised), {"hand_over": option})


def advise_hand_over(
    context: Context, counted: Reduction, counter: CutCounter, as_of: date
) -> Advising:
    spec, on = context.spec, cut_variable_of(context, counted.test)
    if on is None:
        return Advising()
    chosen_on, _ = source_of(counted, on)
    on_test = counter.cells_by_cut(plan.cells_by_cut(spec, "test", on))
    rules = [rule for rule in shortfalls.decision_rules(context, as_of) if rule.each is None]
    curve = curve_of(context, on_test, on, rules)

    def without_advice(why: str) -> Advising:
        return Advising(lambda _: Advised(Thresholds(chosen_on=chosen_on, why_none=why)), curve)

    if not (context.prices or rules):
        return without_advice("hand_over_without_aim")
    cells_by_cut = (
        on_test
        if chosen_on == "test"
        else counter.cells_by_cut(plan.cells_by_cut(spec, chosen_on, on))
    )
    if len(np.unique(cells_by_cut.cells.truth)) < 2:
        return without_advice("one_class")
    factors = production_factors(context, cells_by_cut.cells)
    if factors is None:
        factors = rebalancing(context, cells_by_cut.cells, counted.test.cells)
    if factors is not None:
        cells_by_cut = replace(cells_by_cut, cells=cells_by_cut.cells.reweighted(factors))
    cuts = choose_hand_over(context, rules, counted.test, cells_by_cut, on, chosen_on == "test")
    if cuts is None:
        return without_advice("no_hand_over_keeps_all")
    bands = counter.bands(plan.bands(spec, values_by_variable(cuts)))
    return Advising(partial(_measured, cuts, bands, chosen_on, float(on_test.highest[0])), curve)
