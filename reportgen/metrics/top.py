"""The metrics of a model's first answers: whether they hold the truth, and their calibration."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Guess, Margin, MeanMetric, Metric, Proportion
from reportgen.tables.requests import IN_TOP

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts, Pairs


class TopK(MeanMetric):
    """The share of the cases whose true class is among the first k answers."""

    needs = "top"
    summed_as = IN_TOP

    def point(self, model: ModelCounts) -> float:
        return min(1.0, model.cells.total(IN_TOP) / model.cells.total("weight"))

    def proportion(self, model: ModelCounts, code: int | None) -> Proportion:
        variance = stats.intervals.variance_of_mean(model.cells, IN_TOP)
        return Proportion.implied(self.point(model), variance, model.cells.one_case)

    def measure(self, model: ModelCounts) -> Estimate | None:
        if IN_TOP not in model.cells.sums:
            return None
        interval = self.proportion(model, None).interval(model.basis.confidence)
        return self.estimate(self.point(model), interval)

    def baseline(self, guess: Guess) -> float:
        """Always listing the commonest classes."""
        basis = guess.answers.basis
        support = guess.answers.cells.by_class("weight", len(basis.classes)).tolist()
        return float(sum(sorted(support, reverse=True)[: basis.top_k]) / sum(support))

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        seen = stats.intervals.variance_of_mean(pairs.cells, f"{IN_TOP}_gap")
        step = pairs.cells.one_case
        return Margin.normal(seen + step**2, pairs.basis.confidence, "paired", step)

    def fixed_mix_variance(self, model: ModelCounts) -> float:
        seen = stats.intervals.variance_of_mean(model.cells, IN_TOP, fixed_mix=True)
        return seen + 2 * model.cells.one_case**2


class ConfidenceError(Metric):
    """The expected calibration error of the first answer's probability (Guo et al. 2017)."""

    needs = "confidence"

    def measure(self, model: ModelCounts) -> Estimate | None:
        table, scale = model.counts.top_probability, model.counts.top_scale
        if scale is None:
            return None
        if table is None:
            return Estimate(undefined="handed_over")
        bins = stats.calibration.equal_width([table], scale, model.basis.weighs_by_truth)
        return self.estimate(*bins.mean_error([0], model.basis.confidence))

    def baseline(self, guess: Guess) -> float:
        return 0.0


METRICS: tuple[Metric, ...] = (
    TopK("top_k_accuracy", averaged_by="case", works_without_positives=True),
    ConfidenceError(
        "confidence_ece", higher_is_better=False, shown_as="number", works_without_positives=True
    ),
)
