"""The search for the best way to decide that keeps the requirements: a threshold or a hand-over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analyses.context import POSITIVE, Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.options.shortfalls import SLACK
from reportgen.analyses.requirements import classes_of
from reportgen.arrays import Floats, Mask
from reportgen.metrics.clustered import widening_of
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.spec.requirements import Requirement
from reportgen.stats.intervals import wilson
from reportgen.stats.outcomes import Ratio
from reportgen.stats.sweep import Options, Sweep, best_position
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts

# A requirement, the class that it is judged for, and its metric in each way.
_Judged = tuple[Requirement, int | None, Floats]


def _within(rule: Requirement, low: Floats, high: Floats) -> Mask:
    floor = -np.inf if rule.min is None else rule.min - SLACK
    ceiling = np.inf if rule.max is None else rule.max + SLACK
    return (low >= floor) & (high <= ceiling)


def _first_by(goals: list[Floats], allowed: Mask) -> int | None:
    first, *others = goals
    best = best_position(first, allowed)
    if best is None or not others:
        return best
    is_tied = allowed & (first >= first[best] - 1e-13 * abs(first[best]))
    return _first_by([np.nan_to_num(goal) for goal in others], is_tied)


@dataclass(frozen=True)
class Search:
    """Most intervals are too slow to work out for every way. So they are measured at the best way
    so far, and their margins there rule out other ways, until the best one keeps its bounds.
    """

    context: Context
    # None of them is about slices.
    rules: list[Requirement]
    # Clusters widen each interval as much as they do for these decisions.
    today: ModelCounts
    # For each way that may be tried: the share of its margins by which it rules out others.
    cautions: Sequence[float]

    def best(
        self, sweep: Options, goals: list[Floats], allowed: Mask, cells_at: Callable[[int], Cells]
    ) -> int | None:
        """The allowed way with the highest first goal. Further goals break its ties."""
        by_class = [(rule, code) for rule in self.rules for code in classes_of(self.context, rule)]
        by_trial: list[_Judged] = []
        for rule, code in by_class:
            metric = METRICS[rule.metric]
            ratio = metric.ratio_at(sweep.beta) if isinstance(metric, RatioMetric) else None
            if ratio is None or code is None:
                low = high = values = metric.at_thresholds(sweep)
            else:
                low = high = values = ratio.value(sweep.outcomes_of(code))
            if rule.evidence == "interval" and ratio and isinstance(sweep, Sweep):
                low, high = self._wilson(sweep, rule, ratio, code)
            elif rule.evidence == "interval":
                by_trial.append((rule, code, values))
            allowed = allowed & _within(rule, low, high) & ~np.isnan(values)
        for caution in self.cautions:
            way = _first_by(goals, allowed)
            if way is None or not by_trial:
                return way
            # An interval narrows as the model decides more cases.
            narrowing = np.sqrt(sweep.automation[way] / np.maximum(sweep.automation, 1e-12))
            share = caution * np.minimum(narrowing, 1.0)
            is_kept, may_be_kept = self._tried(by_trial, way, cells_at(way), share)
            if is_kept:
                return way
            allowed = allowed & may_be_kept
            allowed[way] = False
        return None

    def _wilson(
        self, sweep: Sweep, rule: Requirement, ratio: Ratio, code: int | None
    ) -> tuple[Floats, Floats]:
        """A score table gives a ratio's interval at every threshold at once."""
        context, code = self.context, POSITIVE if code is None else code
        tally = sweep.tally_of(code)
        if context.weighting:
            tally = context.weighting.marked(tally, code=code)
        hits, misses, miss_weight = ratio.effective(tally)
        factor = widening_of(METRICS[rule.metric], self.today, code).factor
        heavier = ratio.heavier(tally)
        return wilson(hits / factor, misses / factor, context.confidence, miss_weight, heavier)

    def _tried(
        self, judged: list[_Judged], way: int, cells: Cells, share: Floats
    ) -> tuple[bool, Mask]:
        """Whether this way's intervals keep their bounds, and which ways' still could."""
        names, wanted = self.context.classes.names, {rule.metric for rule, _, _ in judged}
        evaluation = evaluate(self.context, Counts(cells), only=wanted)
        is_kept, may_be_kept = True, np.ones(len(share), dtype=np.bool_)
        for rule, code, values in judged:
            measured = evaluation if code is None else evaluation.per_class[names[code]]
            estimate, value = measured.metrics[rule.metric], values[way]
            if estimate.low is None or estimate.high is None:
                is_kept = False
                continue
            stretch = widening_of(METRICS[rule.metric], self.today, code).factor ** 0.5
            below, above = (value - estimate.low) * stretch, (estimate.high - value) * stretch
            is_kept &= bool(_within(rule, value - below, value + above))
            may_be_kept &= _within(rule, values - below * share, values + above * share)
        return is_kept, may_be_kept
