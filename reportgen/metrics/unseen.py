"""Any metric's intervals, widened for the heavy cases that a weighted sample may lack.

The metric is measured again with such cases added, and how far it moves is added to the interval's
margin as an independent error. The method is our own: see docs/metrics.md, Weights.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from reportgen.metrics import stratified
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Margin, Metric
from reportgen.metrics.model_counts import ModelCounts, Pairs
from reportgen.stats.weights import unseen_cells
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts

# How far a figure could move down, and up.
Shift = tuple[float, float]


def shift_of(value: float, others: Iterable[float | None]) -> Shift:
    """How far the `others` lie below `value` and above it, each side added in squares."""
    moves = [other - value for other in others if other is not None]
    return (
        math.hypot(*(move for move in moves if move < 0)),
        math.hypot(*(move for move in moves if move > 0)),
    )


def shift(metric: Metric, model: ModelCounts) -> Shift:
    """How far unseen cases could move the metric on these counts, down and up."""
    if model.basis.weighting is None or not (others := metric.with_unseen(model)):
        return 0.0, 0.0
    return shift_of(metric.point(model), others)


def widened(metric: Metric, estimate: Estimate, others: Iterable[float | None]) -> Estimate:
    """The estimate, widened by its shift to the `others`: its values with unseen cases."""
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return estimate
    down, up = shift_of(value, others)
    ends = {
        "low": max(value - math.hypot(value - low, down), metric.lowest) if down else low,
        "high": min(value + math.hypot(high - value, up), metric.highest) if up else high,
    }
    return estimate.model_copy(update=ends)


def measure(metric: Metric, model: ModelCounts) -> Estimate | None:
    """`Metric.measure`, narrowed by strata, and widened for unseen cases where its own is not."""
    if (own := metric.measure(model)) is None:
        return None
    estimate = stratified.narrowed(metric, model, own)
    if model.basis.weighting is None or estimate.low is None:
        return estimate
    # Draws, and the intervals of one class's ratios, allow for them already.
    if own.method == "dirichlet" or metric.needs == "positive":
        return estimate
    return widened(metric, estimate, metric.with_unseen(model))


def measure_classes(metric: Metric, model: ModelCounts) -> dict[int, Estimate]:
    """`Metric.measure_classes`, narrowed and widened as in `measure`."""
    estimates = metric.measure_classes(model)
    if model.strata:
        estimates = {
            code: stratified.narrowed(metric, model, one, code) for code, one in estimates.items()
        }
    if model.basis.weighting is None or not estimates or not metric.judges_scores:
        return estimates
    others = [metric.measure_classes(other) for other in model.each_with_unseen_scores]
    return {
        code: widened(metric, estimate, (other[code].value for other in others))
        for code, estimate in estimates.items()
    }


def between(margin: Margin, new: Shift, old: Shift) -> Margin:
    """The margin of new minus old, widened by the shift of each."""
    if not any((*new, *old)):
        return margin
    return margin._replace(
        down=math.hypot(margin.down, new[0], old[1]), up=math.hypot(margin.up, new[1], old[0])
    )


def _both_models(pairs: Pairs, cells: Cells) -> tuple[ModelCounts, ModelCounts]:
    basis = replace(pairs.basis, weighting=None)
    return ModelCounts(basis, Counts(cells)), ModelCounts(basis, Counts(cells.as_alternative))


def _pairs_with_unseen(pairs: Pairs) -> list[tuple[ModelCounts, ModelCounts]]:
    """Both models' counts: first as they are, and then with each kind of unseen case added.

    The alternative may decide such a case either way.
    """
    basis, size = pairs.basis, len(pairs.basis.classes)
    cells = pairs.cells.merged("truth", "predicted", "alternative")
    today = ModelCounts(basis, Counts(cells))
    changed = cells.predicted[cells.predicted != cells.keys["alternative"]]
    tables = [cells]
    for more in unseen_cells(cells, today.tally, today.all_unseen_weight, basis.positive):
        tables.append(Cells.stacked(cells, more.rekeyed(alternative=more.predicted)))
        other = np.where(more.truth == more.predicted, (more.truth + 1) % size, more.truth)
        # Another cut on the same score changes decisions one way only.
        can_change = np.isin(more.predicted, changed) | (pairs.models is not None)
        tables.append(Cells.stacked(cells, more.rekeyed(alternative=other).take(can_change)))
    return [_both_models(pairs, table) for table in tables]


class PairedShifts:
    """What unseen cases could do to the alternative's value minus the current model's."""

    def __init__(self, pairs: Pairs) -> None:
        self._models = pairs.models
        self._with_unseen = _pairs_with_unseen(pairs) if pairs.basis.weighting else []

    def widened(self, metric: Metric, margin: Margin | None) -> Margin | None:
        """The metric's paired margin, widened for them."""
        if margin is None or not self._with_unseen:
            return margin
        if not metric.judges_scores:
            seen, *others = (
                metric.point(new) - metric.point(old) for old, new in self._with_unseen
            )
            return between(margin, shift_of(seen, others), (0.0, 0.0))
        if self._models is None:
            return margin
        current, alternative = self._models
        return between(margin, shift(metric, alternative), shift(metric, current))
