"""The metrics of a model's first answers: whether the truth is among them, and how sure it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Guess, Margin, Metric, Proportion
from reportgen.tables.requests import IN_TOP

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts, Pairs
    from reportgen.stats.clusters import Influence
    from reportgen.tables.cells import Cells


def _one_case(cells: Cells) -> float:
    return cells.total("weight_sq") / cells.total("weight") ** 2


class TopK(Metric):
    needs = "top"

    def point(self, model: ModelCounts) -> float:
        return min(1.0, model.cells.total(IN_TOP) / model.cells.total("weight"))

    def proportion(self, model: ModelCounts, code: int | None) -> Proportion:
        cells, share = model.cells, self.point(model)
        variance = stats.intervals.spread_of(cells, IN_TOP) / cells.total("weight") ** 2
        cases = stats.intervals.implied_cases(share, variance, _one_case(cells))
        return Proportion(share * cases, (1 - share) * cases, 1.0)

    def measure(self, model: ModelCounts) -> Estimate | None:
        if IN_TOP not in model.cells.sums:
            return None
        hits, misses, *_ = self.proportion(model, None)
        low, high = stats.intervals.wilson(hits, misses, model.basis.confidence)
        interval = stats.intervals.Interval(float(low), float(high), "wilson")
        return self.estimate(self.point(model), interval)

    def baseline(self, guess: Guess) -> float:
        """Always listing the commonest classes."""
        basis = guess.answers.basis
        support = guess.answers.cells.by_class("weight", len(basis.classes)).tolist()
        return float(sum(sorted(support, reverse=True)[: basis.top_k]) / sum(support))

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        cells = pairs.cells
        seen = stats.intervals.spread_of(cells, f"{IN_TOP}_gap") / cells.total("weight") ** 2
        return Margin.normal(seen + _one_case(cells) ** 2, pairs.basis.confidence, "paired")

    def fixed_mix_variance(self, model: ModelCounts) -> float:
        cells = model.cells
        seen = stats.comparisons.fixed_mix_spread(cells, IN_TOP) / cells.total("weight") ** 2
        return seen + 2 * _one_case(cells) ** 2

    def influence(self, model: ModelCounts) -> Influence:
        return stats.clusters.Influence.of_mean(model.by_bucket, IN_TOP, model.fixed_mix)

    def paired_influence(self, pairs: Pairs) -> Influence:
        return stats.clusters.Influence.of_mean(pairs.cells, f"{IN_TOP}_gap")


class ConfidenceError(Metric):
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
