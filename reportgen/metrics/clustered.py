"""Any metric's intervals and tests, widened where the rows come in clusters."""

import math

from reportgen.metrics import stratified, unseen
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Margin, Metric, Proportion
from reportgen.metrics.model_counts import ModelCounts, Pairs
from reportgen.stats.clusters import Widening, widened_end

_NONE = Widening()


def class_widenings(metric: Metric, model: ModelCounts) -> list[Widening]:
    """What clusters do to the metric's value for each class, by code."""
    basis = model.basis
    if not basis.is_clustered(model.counts.cells):
        return [_NONE] * len(basis.classes)
    return metric.class_buckets(model).widenings(basis.cluster_size, basis.confidence)


def widening_of(metric: Metric, model: ModelCounts, code: int | None = None) -> Widening:
    """What clusters do to the metric's value: for the class `code`, or else for the whole."""
    basis = model.basis
    if not basis.is_clustered(model.counts.cells):
        return _NONE
    if metric.needs == "positive" and code is None and not model.fixed_mix:
        code = basis.positive
    if code is not None and metric.has_class_values:
        return class_widenings(metric, model)[code]
    return basis.widening_by(metric.influence(model))


def widened(metric: Metric, model: ModelCounts, estimate: Estimate, widening: Widening) -> Estimate:
    """The estimate with its interval widened, and `_by_cluster` added to its method."""
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return estimate
    bounds = metric.lowest_in(model), metric.highest
    return Estimate(
        value=value,
        low=min(low, max(widened_end(value, low, widening.factor, *bounds), metric.lowest)),
        high=max(high, min(widened_end(value, high, widening.factor, *bounds), metric.highest)),
        method=f"{estimate.method}_by_cluster",
    )


def measure(metric: Metric, model: ModelCounts) -> Estimate | None:
    """`Metric.measure`, widened for unseen heavy cases and then for clusters."""
    estimate = unseen.measure(metric, model)
    if estimate is None or estimate.low is None or not model.basis.is_clustered(model.by_bucket):
        return estimate
    return widened(metric, model, estimate, widening_of(metric, model))


def measure_classes(metric: Metric, model: ModelCounts) -> dict[int, Estimate]:
    """`Metric.measure_classes`, widened for unseen heavy cases and then for clusters."""
    estimates = unseen.measure_classes(metric, model)
    if not estimates or not model.basis.is_clustered(model.by_bucket):
        return estimates
    widenings = class_widenings(metric, model)
    return {code: widened(metric, model, one, widenings[code]) for code, one in estimates.items()}


def proportion(metric: Metric, model: ModelCounts, code: int | None) -> Proportion | None:
    """`Metric.proportion`, in as many independent cases as would give the same certainty."""
    counts = metric.proportion(model, code)
    if counts is None:
        return None
    factor, degrees = widening_of(metric, model, code)
    factor *= stratified.design_effect(metric, model, code if metric.has_class_values else None)
    return counts.thinned(factor)._replace(degrees=degrees)


def paired_margin(metric: Metric, pairs: Pairs) -> Margin | None:
    """`Metric.paired_margin`, widened for clusters. None where the metric cannot say how far."""
    margin = stratified.paired_margin(metric, pairs)
    if margin is None or not pairs.basis.is_clustered(pairs.cells):
        return margin
    influence = metric.paired_influence(pairs)
    if influence is None:
        return None
    factor, degrees = pairs.basis.widening_by(influence)
    stretch = math.sqrt(factor)
    method = f"{margin.method}_by_cluster"
    return Margin(margin.down * stretch, margin.up * stretch, method, degrees, margin.step * factor)
