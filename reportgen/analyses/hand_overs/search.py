"""The cheapest hand-over, or else the one that automates most, that keeps the requirements."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.hand_overs.ways import MOST_ENDS, bands_of, cuts_of, spread_ends
from reportgen.analyses.shortfalls import SLACK, decision_rules
from reportgen.analyses.thresholds.choice import Cut
from reportgen.analyses.thresholds.search import within
from reportgen.arrays import Floats, Ints, Mask
from reportgen.metrics.clustered import widening_of
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.spec.requirements import Requirement
from reportgen.stats.hand_overs import HandOverSweep
from reportgen.stats.sweep import best_position
from reportgen.tables.counts import CellsByCut, Counts, CutVariable

_MOST_TRIALS = 300
_MOST_REFINEMENTS = 4
# A margin that was measured at one way rules out others only by this share of it, at first.
_CAUTION = 0.8


class _Bound(NamedTuple):
    rule: Requirement
    # The class that it is judged for, if it names one.
    code: int | None
    values: Floats


def rules_to_keep(context: Context, as_of: date) -> list[Requirement]:
    return [rule for rule in decision_rules(context, as_of) if rule.each is None]


def objective_of(context: Context) -> str:
    return "cost_per_case" if context.prices else "automation_rate"


@dataclass(frozen=True)
class Search:
    context: Context
    rules: list[Requirement]
    # Clusters widen each interval as much as they do for these decisions.
    today: ModelCounts

    def cuts(self, cells_by_cut: CellsByCut, on: CutVariable) -> list[Cut] | None:
        """Where the model's own answers end and, for a band, where the hand-over does."""
        if on == "top_probability":
            sweep = cuts_of(self.context, cells_by_cut)
            best = self._best(sweep)
            ends = None if best is None else [int(sweep.start[best])]
        else:
            ends = self._band(cells_by_cut)
        return None if ends is None else [_cut(cells_by_cut, end, on) for end in ends]

    def _band(self, cells_by_cut: CellsByCut) -> list[int] | None:
        """Past `MOST_ENDS`, the best of a grid is improved by each end alone and by both."""
        steps, grid = len(cells_by_cut.lowest), spread_ends(cells_by_cut)
        best = self._best_band(cells_by_cut, grid, grid)
        if best is None or len(grid) > steps:
            return best
        every = np.arange(steps + 1)
        for _ in range(_MOST_REFINEMENTS):
            before = best
            best = self._best_band(cells_by_cut, every, np.array(best[1:])) or best
            best = self._best_band(cells_by_cut, np.array(best[:1]), every) or best
            near = [every[np.abs(every - end) <= MOST_ENDS // 4] for end in best]
            best = self._best_band(cells_by_cut, *near) or best
            if best == before:
                break
        return best

    def _best_band(self, cells_by_cut: CellsByCut, starts: Ints, stops: Ints) -> list[int] | None:
        sweep = bands_of(self.context, cells_by_cut, starts, stops)
        best = self._best(sweep)
        return None if best is None else [int(sweep.start[best]), int(sweep.stop[best])]

    def _bounds(self, sweep: HandOverSweep) -> Iterator[_Bound]:
        context = self.context
        for rule in self.rules:
            metric = METRICS[rule.metric]
            codes = range(len(context.classes)) if rule.each_class else [context.class_of(rule)]
            for code in codes:
                if code is not None and isinstance(metric, RatioMetric):
                    values = metric.ratio_at(context.beta).value(sweep.outcomes_of(code))
                else:
                    values = metric.at_thresholds(sweep)
                yield _Bound(rule, code, values)

    def _best(self, sweep: HandOverSweep) -> int | None:
        hand_over = self.context.spec.hand_over
        assert hand_over is not None
        most_handed = 1.0 if hand_over.max_rate is None else hand_over.max_rate
        allowed = 1 - sweep.automation <= most_handed + SLACK
        by_interval = []
        for bound in self._bounds(sweep):
            allowed &= within(bound.rule, bound.values, bound.values)
            if bound.rule.evidence == "interval":
                by_interval.append(bound)
        # The first goal decides, and the second breaks its ties.
        if self.context.prices:
            goals = [-sweep.cost_per_case, sweep.automation]
        else:
            goals = [sweep.automation, METRICS["accuracy"].at_thresholds(sweep)]
        for trial in range(_MOST_TRIALS):
            best = _first_by(goals, allowed)
            if best is None or not by_interval:
                return best
            caution = _CAUTION if trial < _MOST_TRIALS * 0.9 else 1.0
            is_kept, may_be_kept = self._with_intervals(sweep, best, by_interval, caution)
            if is_kept:
                return best
            allowed &= may_be_kept
            allowed[best] = False
        return None

    def _with_intervals(
        self, sweep: HandOverSweep, way: int, bounds: list[_Bound], caution: float
    ) -> tuple[bool, Mask]:
        """Whether this way's intervals clear the bars, and which ways' still could."""
        names = self.context.classes.names
        wanted = {bound.rule.metric for bound in bounds}
        evaluation = evaluate(self.context, Counts(sweep.cells_at(way)), only=wanted)
        # An interval narrows as the model decides more cases.
        narrowing = np.sqrt(sweep.automation[way] / np.maximum(sweep.automation, 1e-12))
        is_kept, may_be_kept = True, np.ones(len(sweep.start), dtype=np.bool_)
        for rule, code, values in bounds:
            measured = evaluation if code is None else evaluation.per_class[names[code]]
            estimate = measured.metrics[rule.metric]
            if estimate.value is None or estimate.low is None or estimate.high is None:
                is_kept = False
                continue
            stretch = widening_of(METRICS[rule.metric], self.today, code).factor ** 0.5
            below = (estimate.value - estimate.low) * stretch
            above = (estimate.high - estimate.value) * stretch
            is_kept &= rule.holds(estimate.value - below) and rule.holds(estimate.value + above)
            share = caution * np.minimum(narrowing, 1.0)
            may_be_kept &= within(rule, values - below * share, values + above * share)
        return is_kept, may_be_kept


def _first_by(goals: list[Floats], allowed: Mask) -> int | None:
    first, second = goals
    best = best_position(first, allowed)
    if best is None:
        return None
    is_tied = allowed & (first >= first[best] - 1e-13 * abs(first[best]))
    return best_position(np.nan_to_num(second), is_tied)


def _cut(cells_by_cut: CellsByCut, end: int, on: CutVariable) -> Cut:
    """The value that the first `end` steps reach."""
    lowest = float(cells_by_cut.lowest[end - 1]) if end else None
    next_below = float(cells_by_cut.highest[end]) if end < len(cells_by_cut.highest) else None
    return Cut(lowest, next_below, on)
