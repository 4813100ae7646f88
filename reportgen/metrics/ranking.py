"""The metrics of how a score ranks the cases, whatever the threshold."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Guess, Margin, Metric
from reportgen.tables.requests import DOUBT, RANK

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts, Pairs
    from reportgen.stats.clusters import Influence
    from reportgen.stats.curves import Ranking
    from reportgen.stats.intervals import Interval


def _can_vary(ranking: Ranking) -> bool:
    return min(ranking.effective_sizes) > 1 + 1e-9


@dataclass(frozen=True, kw_only=True)
class RankingMetric(Metric):
    """A figure of a ranking, from 0 to 1. Where each class has a score, it is their mean."""

    formula: Callable[[Ranking], float]
    variance: Callable[[Ranking], float]
    # What a score that knows nothing gets.
    chance: Callable[[Guess], float | None]
    without_negatives: float = math.nan

    needs = "score"
    has_class_values = True

    def measure(self, model: ModelCounts) -> Estimate | None:
        confidence = model.basis.confidence
        if model.class_rankings:
            return self._of_all(list(model.class_rankings.values()), confidence)
        return None if model.ranking is None else self._of_one(model.ranking, confidence)

    def measure_classes(self, model: ModelCounts) -> dict[int, Estimate]:
        rankings, confidence = model.class_rankings, model.basis.confidence
        if not rankings:
            return {}
        return {code: self._of_one(rankings[code], confidence) for code in model.codes}

    def baseline(self, guess: Guess) -> float | None:
        return self.chance(guess)

    def influence(self, model: ModelCounts) -> Influence:
        """Through a case's rank or, with many classes, its true class's probability."""
        cells = model.by_bucket
        measure, sides = DOUBT, cells.truth
        if not model.class_rankings:
            measure, sides = RANK, 1 * (cells.truth == model.basis.positive)
        if measure not in cells.sums:
            return super().influence(model)
        return stats.clusters.Influence.of_mean(cells, measure, fixed_mix=True).balanced(sides)

    def interval(self, ranking: Ranking, confidence: float) -> Interval:
        """The interval for one class's ranking. By default it is `wilson_like`."""
        positives, _ = ranking.effective_sizes
        share = min(self.formula(ranking), 1.0)
        low, high = stats.intervals.wilson_like(
            share, self.variance(ranking), 1 / positives, confidence
        )
        return stats.intervals.Interval(low, high, "influence_wilson")

    def _of_one(self, ranking: Ranking, confidence: float) -> Estimate:
        if ranking.positives <= 0:
            return Estimate(undefined="no_positive_cases")
        if ranking.negatives <= 0:
            return self.estimate(self.without_negatives, None, "no_negative_cases")
        interval = self.interval(ranking, confidence) if _can_vary(ranking) else None
        return self.estimate(self.formula(ranking), interval, "too_few_cases")

    def _of_all(self, rankings: list[Ranking], confidence: float) -> Estimate:
        """Over the classes that have true cases."""
        present = [ranking for ranking in rankings if ranking.positives > 0]
        if len(present) < 2:
            return Estimate(undefined="one_true_class")
        values = [self.formula(ranking) for ranking in present]
        interval = None
        if all(map(_can_vary, present)):
            variances = [self.variance(ranking) for ranking in present]
            sizes = [ranking.effective_sizes[0] for ranking in present]
            interval = stats.curves.macro_interval(values, variances, sizes, confidence)
        return self.estimate(sum(values) / len(values), interval, "too_few_cases")


class RocAuc(RankingMetric):
    """The area under the ROC curve. Two models are compared by DeLong et al. 1988."""

    def measure_classes(self, model: ModelCounts) -> dict[int, Estimate]:
        # Gini asks for them again.
        return model.once(super().measure_classes)

    def interval(self, ranking: Ranking, confidence: float) -> Interval:
        return ranking.auc_interval(confidence)

    def own_influence(self, model: ModelCounts, code: int | None) -> Influence | None:
        is_ranked = RANK in model.by_bucket.sums and not model.class_rankings
        return self.influence(model) if is_ranked else None

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        return Margin.normal(pairs.auc_variance, pairs.basis.confidence, "paired_delong")

    def paired_influence(self, pairs: Pairs) -> Influence | None:
        cells = pairs.cells
        if f"{RANK}_gap" not in cells.sums:
            return None
        gap = stats.clusters.Influence.of_mean(cells, f"{RANK}_gap", fixed_mix=True)
        return gap.balanced(1 * (cells.truth == pairs.basis.positive))


class Gini(Metric):
    """2 · AUC − 1, with the intervals and tests of the AUC."""

    needs = "score"
    has_class_values = True

    def _rescaled(self, auc: Estimate) -> Estimate:
        value, low, high = (
            None if end is None else 2 * end - 1 for end in (auc.value, auc.low, auc.high)
        )
        return Estimate(value=value, low=low, high=high, method=auc.method, undefined=auc.undefined)

    def measure(self, model: ModelCounts) -> Estimate | None:
        auc = _AUC.measure(model)
        return auc and self._rescaled(auc)

    def measure_classes(self, model: ModelCounts) -> dict[int, Estimate]:
        return {code: self._rescaled(auc) for code, auc in _AUC.measure_classes(model).items()}

    def baseline(self, guess: Guess) -> float | None:
        return None if _AUC.baseline(guess) is None else 0.0

    def influence(self, model: ModelCounts) -> Influence:
        return _AUC.influence(model)

    def own_influence(self, model: ModelCounts, code: int | None) -> Influence | None:
        return _AUC.own_influence(model, code)

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        margin = _AUC.paired_margin(pairs)
        return margin and margin._replace(down=2 * margin.down, up=2 * margin.up)

    def paired_influence(self, pairs: Pairs) -> Influence | None:
        return _AUC.paired_influence(pairs)


class KolmogorovSmirnov(RankingMetric):
    """The most by which recall exceeds the false-alarm rate, at any threshold."""

    def interval(self, ranking: Ranking, confidence: float) -> Interval:
        return ranking.ks_interval(confidence)


def _prevalence(guess: Guess) -> float | None:
    if guess.scores_each_class:
        return 1 / len(guess.odds)
    return float(guess.shares[0]) or None


_AUC = RocAuc(
    "roc_auc",
    formula=lambda ranking: ranking.auc,
    variance=lambda ranking: ranking.auc_variance,
    chance=lambda guess: 0.5 if len(guess.odds) > 1 else None,
    shown_as="number",
    within="sides",
    is_usual=True,
    other_names=("auc",),
)
METRICS: tuple[Metric, ...] = (
    _AUC,
    Gini("gini", lowest=-1.0, shown_as="number", within="sides", on_request=True),
    KolmogorovSmirnov(
        "ks",
        formula=lambda ranking: ranking.ks,
        variance=lambda ranking: ranking.ks_variance,
        chance=lambda guess: 0.0 if len(guess.odds) > 1 else None,
        shown_as="number",
        within="sides",
        on_request=True,
    ),
    RankingMetric(
        "average_precision",
        formula=lambda ranking: ranking.average_precision,
        variance=lambda ranking: ranking.average_precision_variance,
        chance=_prevalence,
        without_negatives=1.0,
        shown_as="number",
    ),
)
