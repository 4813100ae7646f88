"""The metrics of a model's first answers: whether the truth is among them, and how sure it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.counting.requests import IN_TOP
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Guess, Metric, Proportion, Reach

if TYPE_CHECKING:
    from reportgen.counting.cells import Cells
    from reportgen.metrics.sample import Pairs, Sample
    from reportgen.stats.clusters import Influence


def _one_case(cells: Cells) -> float:
    return cells.total("weight_sq") / cells.total("weight") ** 2


class TopK(Metric):
    needs = "top"

    def point(self, sample: Sample) -> float:
        return min(1.0, sample.cells.total(IN_TOP) / sample.cells.total("weight"))

    def proportion(self, sample: Sample, code: int | None) -> Proportion:
        cells, share = sample.cells, self.point(sample)
        variance = stats.intervals.spread_of(cells, IN_TOP) / cells.total("weight") ** 2
        cases = stats.intervals.implied_cases(share, variance, _one_case(cells))
        return Proportion(share * cases, (1 - share) * cases, 1.0)

    def measure(self, sample: Sample) -> Estimate | None:
        if IN_TOP not in sample.cells.sums:
            return None
        hits, misses, *_ = self.proportion(sample, None)
        low, high = stats.intervals.wilson(hits, misses, sample.basis.confidence)
        interval = stats.intervals.Interval(float(low), float(high), "wilson")
        return self.estimate(self.point(sample), interval)

    def baseline(self, guess: Guess) -> float:
        """Always listing the commonest classes."""
        basis = guess.answers.basis
        support = guess.answers.cells.by_class("weight", len(basis.classes)).tolist()
        return float(sum(sorted(support, reverse=True)[: basis.top_k]) / sum(support))

    def paired_reach(self, pairs: Pairs) -> Reach | None:
        cells = pairs.cells
        seen = stats.intervals.spread_of(cells, f"{IN_TOP}_gap") / cells.total("weight") ** 2
        return Reach.normal(seen + _one_case(cells) ** 2, pairs.basis.confidence, "paired")

    def fixed_mix_variance(self, sample: Sample) -> float:
        cells = sample.cells
        seen = stats.comparisons.fixed_mix_spread(cells, IN_TOP) / cells.total("weight") ** 2
        return seen + 2 * _one_case(cells) ** 2

    def influence(self, sample: Sample) -> Influence:
        return stats.clusters.Influence.of_mean(sample.by_fold, IN_TOP, sample.fixed_mix)

    def paired_influence(self, pairs: Pairs) -> Influence:
        return stats.clusters.Influence.of_mean(pairs.cells, f"{IN_TOP}_gap")


class ConfidenceError(Metric):
    needs = "confidence"

    def measure(self, sample: Sample) -> Estimate | None:
        table, scale = sample.counts.sureness, sample.counts.sureness_scale
        if scale is None:
            return None
        if table is None:
            return Estimate(undefined="handed_over")
        bins = stats.calibration.equal_width([table], scale, sample.basis.weighs_by_truth)
        return self.estimate(*bins.mean_error([0], sample.basis.confidence))

    def baseline(self, guess: Guess) -> float:
        return 0.0


METRICS: tuple[Metric, ...] = (
    TopK("top_k_accuracy", averaged_by="case", works_without_positives=True),
    ConfidenceError(
        "confidence_ece", higher_is_better=False, shown_as="number", works_without_positives=True
    ),
)
