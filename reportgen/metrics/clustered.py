"""Any metric's intervals and tests, widened where the rows come in clusters."""

import math

from reportgen.metrics import unseen
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Metric, Proportion, Reach
from reportgen.metrics.sample import Basis, Pairs, Sample
from reportgen.stats.clusters import Folds, Widening, widened_end

_NONE = Widening()


def _widenings(basis: Basis, folds: Folds) -> list[Widening]:
    return folds.widenings(basis.cluster_size, basis.confidence)


def class_widenings(metric: Metric, sample: Sample) -> list[Widening]:
    """By code."""
    if not sample.basis.is_clustered(sample.counts.cells):
        return [_NONE] * len(sample.basis.classes)
    return _widenings(sample.basis, metric.class_folds(sample))


def widening_of(metric: Metric, sample: Sample, code: int | None = None) -> Widening:
    """Of the metric's value for the class `code`, where it has one, or else for the whole."""
    basis = sample.basis
    if not basis.is_clustered(sample.counts.cells):
        return _NONE
    if metric.needs == "positive" and code is None and not sample.fixed_mix:
        code = basis.positive
    if code is not None and metric.has_class_values:
        return class_widenings(metric, sample)[code]
    (widening,) = _widenings(basis, metric.influence(sample).folds())
    return widening


def widened(metric: Metric, sample: Sample, estimate: Estimate, widening: Widening) -> Estimate:
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return estimate
    bounds = metric.lowest_in(sample), metric.highest
    return Estimate(
        value=value,
        low=min(low, max(widened_end(value, low, widening.factor, *bounds), metric.lowest)),
        high=max(high, min(widened_end(value, high, widening.factor, *bounds), metric.highest)),
        method=f"{estimate.method}_by_cluster",
    )


def measure(metric: Metric, sample: Sample) -> Estimate | None:
    estimate = unseen.measure(metric, sample)
    if estimate is None or estimate.low is None or not sample.basis.is_clustered(sample.by_fold):
        return estimate
    return widened(metric, sample, estimate, widening_of(metric, sample))


def measure_classes(metric: Metric, sample: Sample) -> dict[int, Estimate]:
    estimates = unseen.measure_classes(metric, sample)
    if not estimates or not sample.basis.is_clustered(sample.by_fold):
        return estimates
    widenings = class_widenings(metric, sample)
    return {code: widened(metric, sample, one, widenings[code]) for code, one in estimates.items()}


def proportion(metric: Metric, sample: Sample, code: int | None) -> Proportion | None:
    """In as many independent cases as would give the same certainty."""
    counts = metric.proportion(sample, code)
    if counts is None:
        return None
    factor, degrees = widening_of(metric, sample, code)
    return counts.thinned(factor)._replace(degrees=degrees)


def paired_reach(metric: Metric, pairs: Pairs) -> Reach | None:
    reach = metric.paired_reach(pairs)
    if reach is None or not pairs.basis.is_clustered(pairs.cells):
        return reach
    influence = metric.paired_influence(pairs)
    if influence is None:
        return None
    ((factor, degrees),) = _widenings(pairs.basis, influence.folds())
    stretch = math.sqrt(factor)
    return Reach(reach.down * stretch, reach.up * stretch, f"{reach.method}_by_cluster", degrees)
