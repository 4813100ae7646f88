"""The best position of a sweep that keeps the requirements. Everything here has two classes."""

import math

import numpy as np

from reportgen.analyses.context import POSITIVE, REST, Context, four_cells
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.shortfalls import SLACK
from reportgen.arrays import Floats, Mask
from reportgen.metrics.clustered import widening_of
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.spec.requirements import Requirement
from reportgen.stats.intervals import wilson
from reportgen.stats.outcomes import FN, FP, TN, TP, Ratio, Tally
from reportgen.stats.sweep import Sweep, best_position
from reportgen.tables.cells import Cells, Moment
from reportgen.tables.counts import Counts

_MOST_TIGHTENINGS = 12
# Each class's own tp, fp, fn and tn, among those of the positive class.
_OWN_OUTCOMES = {POSITIVE: slice(None), REST: slice(None, None, -1)}


def within(rule: Requirement, low: Floats, high: Floats) -> Mask:
    floor = -np.inf if rule.min is None else rule.min - SLACK
    ceiling = np.inf if rule.max is None else rule.max + SLACK
    return (low >= floor) & (high <= ceiling)


def _keeps_ratio(
    context: Context, sweep: Sweep, rule: Requirement, ratio: Ratio, today: ModelCounts
) -> Mask:
    named = context.class_of(rule)
    codes = [POSITIVE, REST] if rule.each_class else [POSITIVE if named is None else named]
    kept = np.ones(sweep.outcomes.shape[1], dtype=np.bool_)
    for code in codes:
        own = _OWN_OUTCOMES[code]
        low = high = ratio.value(sweep.outcomes[own])
        if rule.evidence == "interval":
            kept &= ~np.isnan(low)
            tally = Tally(sweep.tally.weight[own], sweep.tally.weight_sq[own])
            if context.weighting:
                tally = context.weighting.marked(tally, code=code)
            hits, misses, miss_weight = ratio.effective(tally)
            factor = widening_of(METRICS[rule.metric], today, code).factor
            low, high = wilson(
                hits / factor,
                misses / factor,
                context.confidence,
                miss_weight,
                ratio.heavier(tally),
            )
        kept &= within(rule, low, high)
    return kept


def _cells_at(sweep: Sweep, position: int) -> Cells:
    tally = sweep.tally.of(position)
    return four_cells(tally, cases=tally.weight)


def _with_mean_costs(cells: Cells, sweep: Sweep, position: int, whole: Cells) -> Cells:
    """A score table has no squares of costs, so each class's are shared out by the cost's total."""
    if "if_flagged" not in whole.sums:
        return cells
    by_class = whole.merged("truth")
    own_class = by_class.take(np.searchsorted(by_class.truth, cells.truth))
    is_positive, is_flagged = cells.truth == POSITIVE, cells.predicted == POSITIVE
    costs = sweep.costs[:, position]
    # For each measure: the cells that pay it, and what that cell's class pays of it.
    paid_by = {
        "if_flagged": (is_flagged, np.where(is_positive, costs[TP], costs[FP])),
        "if_passed": (~is_flagged, np.where(is_positive, costs[FN], costs[TN])),
    }
    sums = dict(cells.sums)
    for name, (pays, paid) in paid_by.items():
        class_total = own_class.sums[name]
        sums[name] = np.where(pays, paid, class_total - paid)
        share = np.abs(sums[name]) / np.maximum(np.abs(class_total), 1e-300)
        sums[name + Moment.CROSS] = own_class.sums[name + Moment.CROSS] * share
        sums[name + Moment.SQUARE] = own_class.sums[name + Moment.SQUARE] * share
        sums[name + Moment.LARGEST] = own_class.sums[name + Moment.LARGEST]
    return Cells(cells.keys, sums)


def best_that_keeps(
    context: Context,
    sweep: Sweep,
    goodness: Floats,
    allowed: Mask,
    rules: list[Requirement],
    whole: Cells,
    today: ModelCounts,
) -> int | None:
    """Intervals that take draws are too slow for every threshold, so their margin is measured at
    the best one so far, and applied to all, until that one clears its bars. Clusters widen
    each interval as much as they do for the decisions of `today`.
    """
    by_margin: list[tuple[Requirement, Floats]] = []
    for rule in rules:
        metric = METRICS[rule.metric]
        if isinstance(metric, RatioMetric):
            ratio = metric.ratio_at(context.beta)
            allowed = allowed & _keeps_ratio(context, sweep, rule, ratio, today)
            continue
        values = metric.at_thresholds(sweep)
        allowed = allowed & within(rule, values, values)
        if rule.evidence == "interval":
            by_margin.append((rule, values))
    for _ in range(_MOST_TIGHTENINGS):
        best = best_position(goodness, allowed)
        if best is None or not by_margin:
            return best
        cells = _with_mean_costs(_cells_at(sweep, best), sweep, best, whole)
        estimates = evaluate(context, Counts(cells), every_class=False).metrics
        for rule, values in by_margin:
            estimate = estimates[rule.metric]
            below = np.nan if estimate.low is None else estimate.low - values[best]
            above = np.nan if estimate.high is None else estimate.high - values[best]
            stretch = math.sqrt(widening_of(METRICS[rule.metric], today).factor)
            allowed = allowed & within(rule, values + below * stretch, values + above * stretch)
        if allowed[best]:
            return best
    return None
