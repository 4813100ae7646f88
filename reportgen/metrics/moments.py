"""The metrics that follow from a few sums over the cells: the share automated, and distances."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Margin, Metric, Proportion

if TYPE_CHECKING:
    from reportgen.arrays import Floats
    from reportgen.metrics.model_counts import Basis, ModelCounts, Pairs
    from reportgen.stats.clusters import Influence
    from reportgen.stats.sweep import Options
    from reportgen.tables.cells import Cells


class _Measured(NamedTuple):
    value: float
    # Of one unit of weight in each cell.
    influences: Floats
    # How far one more error would move the value, as a share of its range.
    one_error: float


@dataclass(frozen=True, kw_only=True)
class MomentMetric(Metric):
    """A formula of a few weighted sums over the cells, with an interval by the delta method."""

    # A row for each sum, from the cells and the number of classes. The first counts the cases.
    terms: Callable[[Cells, int], Floats]
    formula: Callable[[Floats], Floats]
    is_proportion: bool = False

    has_own_influence = True

    def applies(self, basis: Basis) -> bool:
        """Whether this audit has the metric."""
        return basis.task.is_ordered

    def span(self, basis: Basis) -> float:
        """The width of its range. That of a distance is the steps from first class to last."""
        return self.highest - self.lowest if self.highest < math.inf else len(basis.classes) - 1

    def _measured(self, basis: Basis, cells: Cells) -> _Measured:
        terms = self.terms(cells, len(basis.classes))
        value, influences = stats.moments.value_and_influences(self.formula, terms, cells.weight)
        counted = float(terms[0] @ cells.weight)
        one_case = float(terms[0] @ cells.sums["weight_sq"]) / counted**2 if counted else 1.0
        return _Measured(value, influences, one_case)

    def point(self, model: ModelCounts) -> float:
        return self._measured(model.basis, model.cells).value

    def _share(self, model: ModelCounts) -> tuple[float, float, float]:
        """The value's place in its range, the variance of that, and one error's size."""
        value, influences, one_error = self._measured(model.basis, model.cells)
        span = self.span(model.basis)
        variance = float(model.cells.sums["weight_sq"] @ influences**2)
        return min(max((value - self.lowest) / span, 0.0), 1.0), variance / span**2, one_error

    def measure(self, model: ModelCounts) -> Estimate | None:
        if not self.applies(model.basis):
            return None
        value, span = self.point(model), self.span(model.basis)
        if math.isnan(value):
            return Estimate(undefined="one_true_class")
        low, high = stats.intervals.wilson_like(*self._share(model), model.basis.confidence)
        method = "wilson" if self.is_proportion else "influence_wilson"
        ends = stats.intervals.Interval(self.lowest + span * low, self.lowest + span * high, method)
        return self.estimate(value, ends)

    def proportion(self, model: ModelCounts, code: int | None) -> Proportion | None:
        if not self.is_proportion:
            return None
        if math.isnan(self.point(model)):
            return Proportion(0.0, 0.0, 1.0)
        return Proportion.implied(*self._share(model))

    def at_thresholds(self, sweep: Options) -> Floats:
        return self.formula(sweep.total(self.terms))

    def paired_influence(self, pairs: Pairs) -> Influence:
        cells = pairs.cells
        current = self._measured(pairs.basis, cells)
        alternative = self._measured(pairs.basis, cells.as_alternative)
        return stats.clusters.Influence.of_cells(cells, alternative.influences - current.influences)

    def _unseen(self, basis: Basis, cells: Cells) -> float:
        """The variance of one more error, which a small sample that looks perfect may lack."""
        return (self._measured(basis, cells).one_error * min(self.span(basis), 2)) ** 2

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        seen = float(self.paired_influence(pairs).squares.sum())
        variance = seen + self._unseen(pairs.basis, pairs.cells)
        return Margin.normal(variance, pairs.basis.confidence, "paired")

    def fixed_mix_variance(self, model: ModelCounts) -> float:
        influences = self._measured(model.basis, model.cells).influences
        within = stats.clusters.Influence.of_cells(model.cells, influences, fixed_mix=True)
        return float(within.squares.sum()) + 2 * self._unseen(model.basis, model.cells)

    def influence(self, model: ModelCounts) -> Influence:
        influences = self._measured(model.basis, model.by_bucket).influences
        return stats.clusters.Influence.of_cells(model.by_bucket, influences, model.fixed_mix)


class OrdinalMetric(MomentMetric):
    """A metric of how far the answers lie from the truth, among ordered classes."""

    needs = "order"


class AutomationRate(MomentMetric):
    """The share of the cases that the model decides, and does not hand over."""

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
