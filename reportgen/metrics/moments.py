"""The metrics that follow from a few sums over the cells: the share automated, and distances."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Metric, Proportion, Reach

if TYPE_CHECKING:
    from reportgen.arrays import Floats
    from reportgen.counting.cells import Cells
    from reportgen.metrics.sample import Basis, Pairs, Sample
    from reportgen.stats.clusters import Influence
    from reportgen.stats.sweep import Options


class _Measured(NamedTuple):
    value: float
    # Of one unit of weight in each cell.
    pulls: Floats
    # How far one more error would move the value, as a share of its range.
    one_error: float


@dataclass(frozen=True, kw_only=True)
class MomentMetric(Metric):
    # A row for each sum, from the cells and the number of classes. The first counts the cases.
    terms: Callable[[Cells, int], Floats]
    formula: Callable[[Floats], Floats]
    is_proportion: bool = False

    def applies(self, basis: Basis) -> bool:
        return basis.task.is_ordered

    def span(self, basis: Basis) -> float:
        return self.highest - self.lowest if self.highest < math.inf else len(basis.classes) - 1

    def _measured(self, basis: Basis, cells: Cells) -> _Measured:
        terms = self.terms(cells, len(basis.classes))
        value, pulls = stats.moments.value_and_pulls(self.formula, terms, cells.weight)
        counted = float(terms[0] @ cells.weight)
        one_case = float(terms[0] @ cells.sums["weight_sq"]) / counted**2 if counted else 1.0
        return _Measured(value, pulls, one_case)

    def point(self, sample: Sample) -> float:
        return self._measured(sample.basis, sample.cells).value

    def _share(self, sample: Sample) -> tuple[float, float, float]:
        """The value's place in its range, the variance of that, and one error's size."""
        value, pulls, one_error = self._measured(sample.basis, sample.cells)
        span = self.span(sample.basis)
        variance = float(sample.cells.sums["weight_sq"] @ pulls**2)
        return min(max((value - self.lowest) / span, 0.0), 1.0), variance / span**2, one_error

    def measure(self, sample: Sample) -> Estimate | None:
        if not self.applies(sample.basis):
            return None
        value, span = self.point(sample), self.span(sample.basis)
        if math.isnan(value):
            return Estimate(undefined="one_true_class")
        low, high = stats.intervals.wilson_like(*self._share(sample), sample.basis.confidence)
        method = "wilson" if self.is_proportion else "influence_wilson"
        ends = stats.intervals.Interval(self.lowest + span * low, self.lowest + span * high, method)
        return self.estimate(value, ends)

    def proportion(self, sample: Sample, code: int | None) -> Proportion | None:
        if not self.is_proportion:
            return None
        if math.isnan(self.point(sample)):
            return Proportion(0.0, 0.0, 1.0)
        share, variance, one_error = self._share(sample)
        cases = stats.intervals.implied_cases(share, variance, one_error)
        return Proportion(share * cases, (1 - share) * cases, 1.0)

    def at_thresholds(self, sweep: Options) -> Floats:
        return self.formula(sweep.total(self.terms))

    def paired_influence(self, pairs: Pairs) -> Influence:
        cells = pairs.cells
        current = self._measured(pairs.basis, cells)
        rival = self._measured(pairs.basis, cells.rekeyed(predicted=cells.keys["rival"]))
        return stats.clusters.Influence.of_cells(cells, rival.pulls - current.pulls)

    def _unseen(self, basis: Basis, cells: Cells) -> float:
        """The variance of one more error, which a small sample that looks perfect may lack."""
        return (self._measured(basis, cells).one_error * min(self.span(basis), 2)) ** 2

    def paired_reach(self, pairs: Pairs) -> Reach | None:
        seen = float(self.paired_influence(pairs).squares.sum())
        variance = seen + self._unseen(pairs.basis, pairs.cells)
        return Reach.normal(variance, pairs.basis.confidence, "paired")

    def fixed_mix_variance(self, sample: Sample) -> float:
        pulls = self._measured(sample.basis, sample.cells).pulls
        within = stats.clusters.Influence.of_cells(sample.cells, pulls, fixed_mix=True)
        return float(within.squares.sum()) + 2 * self._unseen(sample.basis, sample.cells)

    def influence(self, sample: Sample) -> Influence:
        pulls = self._measured(sample.basis, sample.by_fold).pulls
        return stats.clusters.Influence.of_cells(sample.by_fold, pulls, sample.fixed_mix)


class OrdinalMetric(MomentMetric):
    needs = "order"


class AutomationRate(MomentMetric):
    needs = "hand_over"

    def applies(self, basis: Basis) -> bool:
        return basis.hands_over


def _mean(sums: Floats) -> Floats:
    return stats.outcomes.divide(sums[1], sums[0])


METRICS: tuple[Metric, ...] = (
    AutomationRate(
        "automation_rate",
        terms=lambda cells, classes: stats.moments.decided(cells),
        formula=_mean,
        is_proportion=True,
        works_without_positives=True,
        is_usual=True,
    ),
    OrdinalMetric(
        "quadratic_kappa",
        terms=lambda cells, classes: stats.moments.agreement(cells, classes),
        formula=lambda sums: stats.moments.quadratic_kappa(sums),
        lowest=-1.0,
        shown_as="number",
        works_with_one_class=False,
        works_without_positives=True,
    ),
    OrdinalMetric(
        "within_one",
        terms=lambda cells, classes: stats.moments.near(cells, classes),
        formula=_mean,
        is_proportion=True,
        works_without_positives=True,
    ),
    OrdinalMetric(
        "mean_distance",
        terms=lambda cells, classes: stats.moments.distance(cells, classes),
        formula=_mean,
        higher_is_better=False,
        highest=math.inf,
        shown_as="number",
        works_without_positives=True,
        changes_relatively=True,
    ),
)
