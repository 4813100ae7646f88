"""Measuring sets of labels: each label against its absence, and all the labels together."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from reportgen.arrays import Floats
from reportgen.metrics import unseen
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.label_sets import describes_label_sets, is_mean_of_scores
from reportgen.metrics.metric import Metric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.stats import intervals, label_averages
from reportgen.stats.intervals import Interval
from reportgen.stats.label_averages import Average
from reportgen.stats.label_sets import LabelSets
from reportgen.stats.outcomes import FN, TP, Tally
from reportgen.stats.weights import shared
from reportgen.tables.cells import Cells, constant_measure

_KINDS = {
    "macro": label_averages.macro,
    "micro": label_averages.micro,
    "weighted": label_averages.weighted,
}


@dataclass(frozen=True)
class SetCounts(ModelCounts):
    """Its tally has a column for each label, so the values by class are those by label."""

    answer: str = "predicted"

    @cached_property
    def sets(self) -> LabelSets:
        return LabelSets(self.counts.cells, len(self.basis.classes), self.answer)

    @cached_property
    def cells(self) -> Cells:
        return self.counts.cells

    @cached_property
    def tally(self) -> Tally:
        weighting = self.basis.weighting
        return weighting.marked(self.sets.tally) if weighting else self.sets.tally

    @cached_property
    def cases(self) -> Floats:
        return self.sets.cases

    @cached_property
    def support(self) -> Floats:
        return np.asarray(self.tally.weight[TP] + self.tally.weight[FN])

    def average(self, metric: Metric, weight: float | None = None) -> Average | None:
        """The metric as an average of the labels' outcomes, if it is one."""
        if metric.average_of is not None:
            averaged = METRICS[metric.average_of]
            assert isinstance(averaged, RatioMetric)
            return _KINDS[metric.name.partition("_")[0]](averaged.ratio_at(self.basis.beta))
        if metric.needs == "costs" and (prices := self.basis.outcome_prices):
            return label_averages.mean_cost(prices.four, weight or self.cells.total("weight"))
        return {
            "balanced_accuracy": label_averages.BALANCED_ACCURACY,
            "hamming_loss": label_averages.HAMMING_LOSS,
        }.get(metric.name)

    def value(self, metric: Metric) -> float:
        """Of a metric of the decisions. NaN where it is undefined."""
        if average := self.average(metric):
            return average.value(self.tally.weight)
        return self.cells.total("weight", self.sets.is_exact) / self.cells.total("weight")

    def with_unseen(self, metric: Metric, factors: Floats | float = 1.0) -> list[float]:
        """As `Metric.with_unseen`, with each outcome's weight times its factor."""
        if self.tally.unseen is None:
            return []
        if average := self.average(metric):
            added = np.eye(4)[:, :, None] * shared(self.unseen_weight)
            return [average.value((self.tally.weight + more) * factors) for more in added]
        right, weight = self.cells.total("weight", self.sets.is_exact), self.cells.total("weight")
        extra = float(self.unseen_weight.max())
        return [right / (weight + extra), (right + extra) / (weight + extra)]

    def one_error(self, metric: Metric) -> float:
        """How far one more mistake would move a metric of the decisions."""
        one_case = self.cells.total("weight_sq") / self.cells.total("weight") ** 2
        if metric.needs == "costs" and (prices := self.basis.outcome_prices):
            return one_case * float(prices.four.max())
        average = self.average(metric)
        return average.one_error(self.tally) if average else one_case

    def case_influences(self, metric: Metric) -> Floats:
        """By cell, how a unit of weight moves a metric of the decisions."""
        if average := self.average(metric):
            return self.sets.per_case(average.jackknife(self.tally)[0])
        return np.asarray(self.sets.is_exact / self.cells.total("weight"))


def _exact_sets_interval(model: SetCounts) -> Interval:
    is_exact, cells = model.sets.is_exact, model.cells

    def as_one_class(name: str) -> Floats:
        return np.array([[cells.total(name, is_exact)], [0], [cells.total(name, ~is_exact)], [0]])

    tally = Tally(as_one_class("weight"), as_one_class("weight_sq"))
    right, wrong, wrong_weight = tally.right_and_wrong()
    low, high = intervals.wilson(right, wrong, model.basis.confidence, wrong_weight)
    return Interval(float(low), float(high), "wilson")


def _cost_interval(model: SetCounts) -> Interval:
    prices, cells = model.basis.outcome_prices, model.cells
    assert prices is not None
    per_case = model.sets.per_case(np.outer(prices.four, np.ones(model.sets.labels)))
    priced = replace(cells, sums=cells.sums | constant_measure(cells, "cost", per_case))
    one_mistake = prices.four.max() * cells.total("weight_sq") / cells.total("weight")
    worst = max(priced.sums["cost_max"].max(), one_mistake)
    return intervals.mean_of(priced, "cost", float(worst), model.basis.confidence)


def _interval(metric: Metric, model: SetCounts, value: float) -> Interval:
    if metric.needs == "costs":
        return _cost_interval(model)
    average = model.average(metric)
    if average is None:
        return _exact_sets_interval(model)
    influences, bias = average.jackknife(model.tally)
    low, high = intervals.wilson_like(
        min(max(value - bias, 0.0), 1.0),
        model.sets.spread(model.sets.per_case(influences)),
        average.one_error(model.tally),
        model.basis.confidence,
    )
    return Interval(low, high, "case_jackknife_wilson")


def mean_of_labels(metric: Metric, by_label: list[Estimate]) -> Estimate:
    """Score tables do not say which labels share a case, so the interval takes the worst: that
    all of them err together. Its ends are then the means of theirs.
    """
    values = [one.value for one in by_label if one.value is not None]
    if not values:
        return Estimate(undefined=by_label[0].undefined if by_label else "no_positive_cases")
    defined = [one for one in by_label if one.value is not None]
    low = fmean(metric.lowest if one.low is None else one.low for one in defined)
    high = fmean(metric.highest if one.high is None else one.high for one in defined)
    return metric.estimate(fmean(values), Interval(low, high, "mean_of_labels"))


def of_decisions(model: SetCounts) -> list[Metric]:
    """The metrics that the sample's decisions have for all the labels together."""
    return [
        metric
        for metric in METRICS.values()
        if describes_label_sets(metric)
        and not is_mean_of_scores(metric)
        and (metric.needs != "costs" or model.basis.prices)
    ]


def measure_decisions(metric: Metric, model: SetCounts) -> Estimate:
    """A metric of the decisions for all the labels together, with its interval."""
    value = model.value(metric)
    if not math.isnan(value):
        estimate = metric.estimate(value, _interval(metric, model, value))
        return unseen.widened(metric, estimate, model.with_unseen(metric))
    if not model.support.any():
        return Estimate(undefined="no_positive_cases")
    lacks_answers = metric.average_of == "precision"
    return Estimate(undefined="nothing_flagged" if lacks_answers else "no_negative_cases")
