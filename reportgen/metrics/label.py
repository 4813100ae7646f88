"""The metrics of the labels: ratios of TP, FP, FN and TN, and functions of the whole matrix."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Literal

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Margin, Metric, Proportion

if TYPE_CHECKING:
    from reportgen.arrays import Floats
    from reportgen.metrics.model_counts import Basis, ModelCounts, Pairs
    from reportgen.stats.clusters import ClusterBuckets, Influence
    from reportgen.stats.comparisons import Formula
    from reportgen.stats.intervals import Interval, Jackknife
    from reportgen.stats.matrix import Sums
    from reportgen.stats.outcomes import Ratio
    from reportgen.stats.sweep import Options

Weights = tuple[float, float, float, float]


class LabelMetric(Metric):
    """A formula of the confusion matrix, from which its variances and influences follow."""

    has_own_influence = True

    @abstractmethod
    def formula_in(self, basis: Basis) -> Formula:
        """Its formula, of a table's sums and of the positive class's TP, FP, FN and TN."""

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        variance, step = pairs.influences.variance_and_step(self.formula_in(pairs.basis))
        return Margin.normal(variance, pairs.basis.confidence, "paired", step)

    def fixed_mix_variance(self, model: ModelCounts) -> float:
        return model.influences.variance(self.formula_in(model.basis))

    def influence(self, model: ModelCounts) -> Influence:
        each = model.bucket_influences.on(self.formula_in(model.basis))
        return stats.clusters.Influence.of_cells(model.by_bucket, each, model.fixed_mix)

    def paired_influence(self, pairs: Pairs) -> Influence:
        formula = self.formula_in(pairs.basis)
        current, alternative = pairs.bucket_influences
        gap = alternative.on(formula) - current.on(formula)
        return stats.clusters.Influence.of_cells(pairs.cells, gap)


@dataclass(frozen=True)
class RatioMetric(LabelMetric):
    """One class against the rest. Its ratio gives the value, the interval and the sweep."""

    # Each is a weighted sum of TP, FP, FN and TN.
    hits: Weights
    misses: Weights
    # Why it can be 0/0.
    undefined: str

    needs = "positive"
    has_class_values = True

    @property
    def only_error(self) -> Literal["fp", "fn"] | None:
        _, fp, fn, _ = (hit + miss for hit, miss in zip(self.hits, self.misses, strict=True))
        if fp and fn:
            return None
        return "fp" if fp else "fn"

    def ratio_at(self, beta: float) -> Ratio:
        """Its ratio. Only an F-score reads `beta`."""
        return stats.outcomes.Ratio(self.hits, self.misses)

    def formula_in(self, basis: Basis) -> Formula:
        return lambda sums, outcomes: self.ratio_at(basis.beta).value(outcomes)

    def measure(self, model: ModelCounts) -> Estimate | None:
        positive = model.basis.positive
        return None if positive is None else self.measure_classes(model)[positive]

    def measure_classes(self, model: ModelCounts) -> dict[int, Estimate]:
        return model.once(_ratio_estimates)[self.name]

    def point(self, model: ModelCounts) -> float:
        assert model.basis.positive is not None
        outcomes = model.tally.weight[:, model.basis.positive]
        return float(self.ratio_at(model.basis.beta).value(outcomes))

    def at_thresholds(self, sweep: Options) -> Floats:
        return self.of_outcomes(sweep.outcomes, sweep.beta)

    def of_outcomes(self, four: Floats, beta: float) -> Floats:
        return self.ratio_at(beta).value(four)

    def own_influence(self, model: ModelCounts, code: int | None) -> Influence:
        cells, code = model.by_bucket.decided, model.basis.positive if code is None else code
        assert code is not None
        each = self.ratio_at(model.basis.beta).influences(model.tally.weight[:, code])
        outcome = stats.outcomes.outcome_of(cells.truth, cells.predicted, code)
        return stats.clusters.Influence.of_cells(cells, each[outcome], model.fixed_mix)

    def class_buckets(self, model: ModelCounts) -> ClusterBuckets:
        return model.bucket_tally.buckets(self.ratio_at(model.basis.beta))

    def proportion(self, model: ModelCounts, code: int | None) -> Proportion:
        assert code is not None
        ratio, tally = self.ratio_at(model.basis.beta), model.tally.of(code)
        hits, misses, miss_weight = map(float, ratio.effective(tally))
        counts = Proportion(hits, misses, miss_weight)
        heavier = ratio.heavier(tally)
        return counts if heavier is None else counts._replace(heavier=(heavier[0], heavier[1]))


class FBeta(RatioMetric):
    """The F-score (van Rijsbergen 1979). Beta shifts F1's `misses` between FP and FN."""

    reads_beta = True

    def ratio_at(self, beta: float) -> Ratio:
        squared = beta * beta
        misses = (0, 1 / (1 + squared), squared / (1 + squared), 0)
        return stats.outcomes.Ratio(self.hits, misses)


def _ratio_estimates(model: ModelCounts) -> dict[str, dict[int, Estimate]]:
    """Every ratio of every class in one call, since a thousand slices each ask for them all."""
    basis, codes = model.basis, model.codes
    positive = basis.positive
    if positive is not None and positive not in codes:
        codes = [*codes, positive]
    metrics = [metric for metric in METRICS if isinstance(metric, RatioMetric)]
    ratios = [metric.ratio_at(basis.beta) for metric in metrics]
    tally = model.tally.of(codes)
    lows, highs = stats.intervals.wilson_of_ratios(ratios, tally, basis.confidence)

    estimates: dict[str, dict[int, Estimate]] = {}
    for metric, ratio, low, high in zip(metrics, ratios, lows, highs, strict=True):
        by_class = estimates[metric.name] = {}
        # Wilson's interval takes the class mix as sampled, which matters across true classes.
        needs_draws = model.fixed_mix and metric.within is None
        values = ratio.value(tally.weight).tolist()
        for code, value, lower, upper in zip(
            codes, values, low.tolist(), high.tolist(), strict=True
        ):
            interval = stats.intervals.Interval(lower, upper, "wilson")
            if (needs_draws and code == positive) or model.is_drawn_by_stratum:
                draws = model.draws if code == positive else model.draws[::-1]
                interval = stats.intervals.middle_of(ratio.value(draws), basis.confidence)
            by_class[code] = metric.estimate(value, interval, metric.undefined)
    return estimates


@dataclass(frozen=True)
class MatrixMetric(LabelMetric):
    """A function of a few sums over the classes."""

    formula: Callable[[Sums], Floats]

    needs = "matrix"

    def formula_in(self, basis: Basis) -> Formula:
        return lambda sums, outcomes: self.formula(sums)

    def point(self, model: ModelCounts) -> float:
        return float(self.formula(model.matrix.sums))

    def measure(self, model: ModelCounts) -> Estimate:
        value = self.point(model)
        interval = None if math.isnan(value) else self._interval(model)
        reason = "one_true_class" if model.matrix.has_one_true_class else "one_answer"
        return self.estimate(value, interval, reason)

    def _interval(self, model: ModelCounts) -> Interval:
        confidence = model.basis.confidence
        if model.basis.task.flags_or_passes and not model.matrix.has_one_true_class:
            return stats.intervals.middle_of(self.formula(model.once(_drawn_sums)), confidence)
        jackknife = model.once(_jackknife)
        return jackknife.interval(self.formula, self.lowest, self.averaged_by, confidence)

    def at_thresholds(self, sweep: Options) -> Floats:
        return sweep.along(self.formula)


def _drawn_sums(model: ModelCounts) -> Sums:
    return stats.matrix.two_class_sums(model.draws)


def _jackknife(model: ModelCounts) -> Jackknife:
    return stats.intervals.Jackknife(model.matrix)


@dataclass(frozen=True)
class Accuracy(MatrixMetric):
    """Accuracy, and the averages that equal it under one label a case."""

    formula: Callable[[Sums], Floats] = field(
        default=lambda sums: stats.outcomes.divide(sums.right, sums.total)
    )

    is_accuracy = True

    def proportion(self, model: ModelCounts, code: int | None) -> Proportion:
        return model.once(_right_and_wrong)

    def _interval(self, model: ModelCounts) -> Interval:
        return model.once(_accuracy_interval)


def _right_and_wrong(model: ModelCounts) -> Proportion:
    tally = model.tally
    return Proportion(*tally.right_and_wrong(), heavier=tally.heavier_right_and_wrong())


def _accuracy_interval(model: ModelCounts) -> Interval:
    if model.is_drawn_by_stratum:
        sums = model.once(_drawn_sums)
        return stats.intervals.middle_of(sums.right / sums.total, model.basis.confidence)
    return model.once(_right_and_wrong).interval(model.basis.confidence)


def _mean_recall(sums: Sums) -> Floats:
    return stats.outcomes.divide(sums.recall, sums.true_classes)


_accuracy = partial(Accuracy, averaged_by="case", works_without_positives=True)
_macro = partial(MatrixMetric, averaged_by="class")
_weighted = partial(MatrixMetric, averaged_by="case")

METRICS: tuple[Metric, ...] = (
    _accuracy("accuracy", is_usual=True),
    _macro("balanced_accuracy", _mean_recall, within="classes", is_usual=True),
    RatioMetric(
        "precision",
        (1, 0, 0, 0),
        (0, 1, 0, 0),
        "nothing_flagged",
        is_usual=True,
        other_names=("ppv",),
    ),
    RatioMetric(
        "recall",
        (1, 0, 0, 0),
        (0, 0, 1, 0),
        "no_positive_cases",
        within="classes",
        is_usual=True,
        other_names=("sensitivity", "tpr"),
    ),
    RatioMetric(
        "specificity",
        (0, 0, 0, 1),
        (0, 1, 0, 0),
        "no_negative_cases",
        within="sides",
        works_without_positives=True,
    ),
    RatioMetric("npv", (0, 0, 0, 1), (0, 0, 1, 0), "everything_flagged"),
    RatioMetric(
        "fpr",
        (0, 1, 0, 0),
        (0, 0, 0, 1),
        "no_negative_cases",
        higher_is_better=False,
        within="sides",
        works_without_positives=True,
        changes_relatively=True,
        is_usual=True,
    ),
    RatioMetric(
        "fnr",
        (0, 0, 1, 0),
        (1, 0, 0, 0),
        "no_positive_cases",
        higher_is_better=False,
        within="classes",
    ),
    RatioMetric("f1", (1, 0, 0, 0), (0, 0.5, 0.5, 0), "class_absent", shown_as="number"),
    FBeta("fbeta", (1, 0, 0, 0), (0, 0.5, 0.5, 0), "class_absent", shown_as="number"),
    MatrixMetric("mcc", lambda sums: stats.matrix.mcc(sums), lowest=-1.0, shown_as="number"),
    # With one true class, any mistake makes kappa 0.
    MatrixMetric(
        "kappa",
        lambda sums: stats.matrix.kappa(sums),
        lowest=-1.0,
        shown_as="number",
        works_with_one_class=False,
    ),
    RatioMetric(
        "flag_rate",
        (1, 1, 0, 0),
        (0, 0, 1, 1),
        "no_cases",
        higher_is_better=False,
        works_without_positives=True,
    ),
    _macro(
        "macro_precision",
        lambda sums: stats.outcomes.divide(sums.precision, sums.true_classes),
        average_of="precision",
    ),
    _macro("macro_recall", _mean_recall, average_of="recall", within="classes"),
    _macro(
        "macro_f1",
        lambda sums: stats.outcomes.divide(sums.f1, sums.true_classes),
        average_of="f1",
        shown_as="number",
    ),
    _accuracy("micro_precision", average_of="precision"),
    _accuracy("micro_recall", average_of="recall"),
    _accuracy("micro_f1", average_of="f1", shown_as="number"),
    _weighted(
        "weighted_precision",
        lambda sums: stats.outcomes.divide(sums.weighted_precision, sums.total),
        average_of="precision",
    ),
    _accuracy("weighted_recall", average_of="recall"),
    _weighted(
        "weighted_f1",
        lambda sums: stats.outcomes.divide(sums.weighted_f1, sums.total),
        average_of="f1",
        shown_as="number",
    ),
)
