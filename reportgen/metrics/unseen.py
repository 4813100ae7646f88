"""Any metric's intervals, widened for the heavy cases that a weighted sample may lack.

The metric is measured again with such cases added, and how far it moves is added to the interval's
reach as an independent error.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from reportgen.counting.cells import Cells
from reportgen.counting.tables import Counts
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Metric, Reach
from reportgen.metrics.sample import Pairs, Sample
from reportgen.stats.weights import unseen_cells

# How far a figure could move down, and up.
Shift = tuple[float, float]


def shift_of(value: float, others: Iterable[float | None]) -> Shift:
    moves = [other - value for other in others if other is not None]
    return (
        math.hypot(*(move for move in moves if move < 0)),
        math.hypot(*(move for move in moves if move > 0)),
    )


def shift(metric: Metric, sample: Sample) -> Shift:
    if sample.basis.weighting is None or not (others := metric.with_unseen(sample)):
        return 0.0, 0.0
    return shift_of(metric.point(sample), others)


def widened(metric: Metric, estimate: Estimate, others: Iterable[float | None]) -> Estimate:
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return estimate
    down, up = shift_of(value, others)
    ends = {
        "low": max(value - math.hypot(value - low, down), metric.lowest) if down else low,
        "high": min(value + math.hypot(high - value, up), metric.highest) if up else high,
    }
    return estimate.model_copy(update=ends)


def measure(metric: Metric, sample: Sample) -> Estimate | None:
    estimate = metric.measure(sample)
    if sample.basis.weighting is None or estimate is None or estimate.low is None:
        return estimate
    # Draws, and the intervals of one class's ratios, allow for them already.
    if estimate.method == "dirichlet" or metric.needs == "positive":
        return estimate
    return widened(metric, estimate, metric.with_unseen(sample))


def measure_classes(metric: Metric, sample: Sample) -> dict[int, Estimate]:
    estimates = metric.measure_classes(sample)
    if sample.basis.weighting is None or not estimates or not metric.judges_scores:
        return estimates
    others = [metric.measure_classes(other) for other in sample.each_with_unseen_scores]
    return {
        code: widened(metric, estimate, (other[code].value for other in others))
        for code, estimate in estimates.items()
    }


def between(reach: Reach, new: Shift, old: Shift) -> Reach:
    """Of new minus old, where either may lack cases."""
    if not any((*new, *old)):
        return reach
    return reach._replace(
        down=math.hypot(reach.down, new[0], old[1]), up=math.hypot(reach.up, new[1], old[0])
    )


def _both_models(pairs: Pairs, cells: Cells) -> tuple[Sample, Sample]:
    basis, as_rival = (
        replace(pairs.basis, weighting=None),
        cells.rekeyed(predicted=cells.keys["rival"]),
    )
    return Sample(basis, Counts(cells)), Sample(basis, Counts(as_rival))


def _pairs_with_unseen(pairs: Pairs) -> list[tuple[Sample, Sample]]:
    """First as they are. The rival may decide an unseen case as today's model does, or not."""
    basis, size = pairs.basis, len(pairs.basis.classes)
    cells = pairs.cells.merged("truth", "predicted", "rival")
    today = Sample(basis, Counts(cells))
    changed = cells.predicted[cells.predicted != cells.keys["rival"]]
    tables = [cells]
    for more in unseen_cells(cells, today.tally, today.all_unseen_weight, basis.positive):
        tables.append(Cells.stacked(cells, more.rekeyed(rival=more.predicted)))
        other = np.where(more.truth == more.predicted, (more.truth + 1) % size, more.truth)
        # Another cut on the same score changes decisions one way only.
        can_change = np.isin(more.predicted, changed) | (pairs.models is not None)
        tables.append(Cells.stacked(cells, more.rekeyed(rival=other).take(can_change)))
    return [_both_models(pairs, table) for table in tables]


class PairedShifts:
    """For the rival's value minus the current model's."""

    def __init__(self, pairs: Pairs) -> None:
        self._models = pairs.models
        self._samples = _pairs_with_unseen(pairs) if pairs.basis.weighting else []

    def widened(self, metric: Metric, reach: Reach | None) -> Reach | None:
        if reach is None or not self._samples:
            return reach
        if not metric.judges_scores:
            seen, *others = (metric.point(new) - metric.point(old) for old, new in self._samples)
            return between(reach, shift_of(seen, others), (0.0, 0.0))
        if self._models is None:
            return reach
        current, rival = self._models
        return between(reach, shift(metric, rival), shift(metric, current))
