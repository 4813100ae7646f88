"""Any metric's intervals and tests, narrowed by what the strata of a labelled sample explain."""

import math

from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Margin, Metric
from reportgen.metrics.model_counts import ModelCounts, Pairs
from reportgen.stats.clusters import widened_end


def design_effect(metric: Metric, model: ModelCounts, code: int | None = None) -> float:
    """On the variance of the metric's value: for the class `code`, or else for the whole."""
    if model.strata is None or (influence := metric.own_influence(model, code)) is None:
        return 1.0
    return model.strata.design_effect(influence)


def narrowed(
    metric: Metric, model: ModelCounts, estimate: Estimate, code: int | None = None
) -> Estimate:
    """The estimate, with `_by_stratum` added to its method where the strata give its interval."""
    value, low, high = estimate.value, estimate.low, estimate.high
    if model.strata is None or value is None or low is None or high is None:
        return estimate
    if not (estimate.method == "dirichlet" and model.is_drawn_by_stratum):
        if (effect := design_effect(metric, model, code)) == 1:
            return estimate
        bounds = metric.lowest_in(model), metric.highest
        low, high = (widened_end(value, end, effect, *bounds) for end in (low, high))
    method = f"{estimate.method}_by_stratum"
    return Estimate(value=value, low=min(low, value), high=max(high, value), method=method)


def paired_margin(metric: Metric, pairs: Pairs) -> Margin | None:
    """`Metric.paired_margin`, narrowed."""
    margin = metric.paired_margin(pairs)
    if margin is None or pairs.strata is None:
        return margin
    influence = metric.paired_influence(pairs)
    if influence is None or (shrink := math.sqrt(pairs.strata.design_effect(influence))) == 1:
        return margin
    method = f"{margin.method}_by_stratum"
    return margin._replace(down=margin.down * shrink, up=margin.up * shrink, method=method)
