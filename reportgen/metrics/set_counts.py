"""Measuring sets of labels: each label against its absence, and all the labels together."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from reportgen.arrays import Floats
from reportgen.metrics import clustered, unseen
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.label_sets import describes_label_sets, is_mean_of_scores
from reportgen.metrics.metric import Metric, Proportion
from reportgen.metrics.model_counts import Basis, ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.stats import intervals, label_averages
from reportgen.stats.clusters import BucketTally, Widening
from reportgen.stats.intervals import Interval
from reportgen.stats.label_averages import Average
from reportgen.stats.label_sets import LabelSets
from reportgen.stats.outcomes import FN, FP, TN, TP, Tally, divide
from reportgen.stats.weights import shared
from reportgen.tables.cells import Cells, constant_measure
from reportgen.tables.counts import Counts
from reportgen.tables.requests import PRICE
from reportgen.tasks import Classes, task_of

PRICE_METRIC = METRICS["price_per_1000"]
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
    def by_bucket(self) -> Cells:
        return self.priced if self.basis.prices else self.cells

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

    @cached_property
    def bucket_tally(self) -> BucketTally:
        return BucketTally(*(self.sets.by_bucket[name] for name in BucketTally._fields))

    @property
    def _binary(self) -> Basis:
        return replace(self.basis, task=task_of(Classes(["0", "1"], 1)), prices=None)

    def as_one_class(self) -> ModelCounts:
        """For a figure that no label bears on, such as the price of a prediction."""
        keys = dict.fromkeys(("truth", "predicted", "alternative"), np.zeros_like(self.cells.truth))
        return ModelCounts(
            replace(self._binary, weighting=None), Counts(self.cells.rekeyed(**keys))
        )

    def has_own_prices(self, metric: Metric) -> bool:
        """Whether it is a cost, and one that differs from case to case."""
        return metric.needs == "costs" and "if_flagged" in self.cells.sums

    @cached_property
    def prices(self) -> Floats:
        """By outcome and label. One that comes from a column is the mean of those cases."""
        assert self.basis.outcome_prices is not None
        prices = np.outer(self.basis.outcome_prices.four, np.ones(self.sets.labels))
        if self.basis.outcome_prices.from_columns:
            for outcome, name in ((FP, "if_flagged"), (FN, "if_passed")):
                of_all = self.cells.total(name) / self.cells.total("weight")
                totals = self.sets.by_outcome(name)[outcome]
                prices[outcome] = divide(totals, self.tally.weight[outcome], of_all)
        return prices

    @cached_property
    def priced(self) -> Cells:
        """The cells with the measure `cost` added."""
        if "if_flagged" in self.cells.sums:
            return self.sets.with_cost(*self.own_price_terms(1.0))
        costs = constant_measure(self.cells, "cost", self.sets.per_case(self.prices))
        return self.cells.with_sums(costs)

    def own_price_terms(self, factors: Floats | float) -> Floats:
        """A case's cost as `LabelSets.with_cost` takes it, with each outcome times its factor."""
        of_each = np.eye(4)[[FP, FN], :, None] * np.ones(self.sets.labels) * factors
        if_right = np.eye(4)[[TP, TN]].sum(axis=0)[:, None] * self.prices * factors
        return np.array([self.sets.per_case(one) for one in (if_right, *of_each)])

    @property
    def dearest_mistake(self) -> float:
        """The most that deciding one label the other way changes a case's cost."""
        return float(np.abs(self.prices[[FP, FN]] - self.prices[[TN, TP]]).max())

    def widening(self, per_case: Floats) -> Widening:
        """For clusters, of a figure on which the cases have these influences."""
        if not self.basis.is_clustered(self.cells):
            return Widening()
        return self.basis.widening_by(self.sets.influence(per_case))

    def spread(self, per_case: Floats) -> float:
        """The variance of a figure with these influences, were the cases independent."""
        return float(self.sets.influence(per_case).squares.sum())

    def label_widenings(self, metric: Metric) -> list[Widening]:
        """By code. A label's scores are widened as those of two classes are."""
        if not (metric.judges_scores and self.basis.is_clustered(self.cells)):
            return clustered.class_widenings(metric, self)
        return [
            clustered.widening_of(metric, ModelCounts(self._binary, Counts(cells)))
            for cells in self.counts.label_cells.values()
        ]

    def average(self, metric: Metric, weight: float | None = None) -> Average | None:
        """The metric as an average of the labels' outcomes, if it is one."""
        if metric.average_of is not None:
            averaged = METRICS[metric.average_of]
            assert isinstance(averaged, RatioMetric)
            return _KINDS[metric.name.partition("_")[0]](averaged.ratio_at(self.basis.beta))
        if metric.needs == "costs" and self.basis.prices:
            return label_averages.mean_cost(self.prices, weight or self.cells.total("weight"))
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
        if metric.needs == "costs" and self.basis.prices:
            return self.cells.one_case * self.dearest_mistake
        average = self.average(metric)
        return average.one_error(self.tally) if average else self.cells.one_case

    def case_influences(self, metric: Metric) -> Floats:
        """By cell, how a unit of weight moves a metric of the decisions."""
        if self.has_own_prices(metric):
            return self.own_price_terms(1 / self.cells.total("weight"))
        if average := self.average(metric):
            return self.sets.per_case(average.jackknife(self.tally)[0])
        return np.asarray(self.sets.is_exact / self.cells.total("weight"))


def _exact_sets_interval(model: SetCounts) -> Interval:
    is_exact, cells = model.sets.is_exact, model.cells

    def four(name: str) -> Floats:
        return np.array([[cells.total(name, is_exact)], [0], [cells.total(name, ~is_exact)], [0]])

    tally = Tally(four("weight"), four("weight_sq"))
    return Proportion(*tally.right_and_wrong()).interval(model.basis.confidence)


def _cost_interval(model: SetCounts) -> Interval:
    priced = model.priced
    largest, is_gain = priced.sums["cost_max"], priced.sums["cost"] < 0
    one_mistake = model.dearest_mistake * priced.total("weight_sq") / priced.total("weight")
    loss, gain = largest[~is_gain].max(initial=one_mistake), largest[is_gain].max(initial=0)
    return intervals.mean_of_signed(priced, "cost", loss, gain, model.basis.confidence)


def _interval(metric: Metric, model: SetCounts, value: float) -> Interval:
    if metric.needs == "costs":
        return _cost_interval(model)
    average = model.average(metric)
    if average is None:
        return _exact_sets_interval(model)
    influences, bias = average.jackknife(model.tally)
    low, high = intervals.wilson_like(
        min(max(value - bias, 0.0), 1.0),
        model.spread(model.sets.per_case(influences)),
        average.one_error(model.tally),
        model.basis.confidence,
    )
    return Interval(low, high, "case_jackknife_wilson")


def measure_labels(metric: Metric, model: SetCounts) -> dict[int, Estimate]:
    """The metric's estimate for each label, by code, widened where the rows are clustered."""
    estimates = unseen.measure_classes(metric, model)
    if not estimates or not model.basis.is_clustered(model.cells):
        return estimates
    widenings = model.label_widenings(metric)
    return {
        code: clustered.widened(metric, model, one, widenings[code])
        for code, one in estimates.items()
    }


def measure_price(model: SetCounts, only: Collection[str]) -> dict[str, Estimate]:
    """The price of the predictions by its metric's name. Empty unless wanted and known."""
    is_priced = PRICE_METRIC.name in only and PRICE in model.cells.sums
    price = clustered.measure(PRICE_METRIC, model.as_one_class()) if is_priced else None
    return {PRICE_METRIC.name: price} if price else {}


def mean_of_labels(metric: Metric, by_label: list[Estimate]) -> Estimate:
    """The mean of the labels' estimates of a score metric.

    Score tables do not say which labels share a case, so the interval takes the worst: that all of
    them err together. Its ends are then the means of theirs.
    """
    values = [one.value for one in by_label if one.value is not None]
    if not values:
        return Estimate(undefined=by_label[0].undefined if by_label else "no_positive_cases")
    defined = [one for one in by_label if one.value is not None]
    low = fmean(metric.lowest if one.low is None else one.low for one in defined)
    high = fmean(metric.highest if one.high is None else one.high for one in defined)
    return metric.estimate(fmean(values), Interval(low, high, "mean_of_labels"))


def of_decisions(model: SetCounts) -> list[Metric]:
    """The metrics that the model's decisions have for all the labels together."""
    return [
        metric
        for metric in model.basis.registry.values()
        if describes_label_sets(metric)
        and not is_mean_of_scores(metric)
        and metric is not PRICE_METRIC
        and (metric.needs != "costs" or model.basis.prices)
    ]


def measure_decisions(metric: Metric, model: SetCounts) -> Estimate:
    """A metric of the decisions for all the labels together, with its interval."""
    value = model.value(metric)
    if not math.isnan(value):
        estimate = metric.estimate(value, _interval(metric, model, value))
        estimate = unseen.widened(metric, estimate, model.with_unseen(metric))
        if not model.basis.is_clustered(model.cells):
            return estimate
        widening = model.widening(model.case_influences(metric))
        return clustered.widened(metric, model, estimate, widening)
    if not model.support.any():
        return Estimate(undefined="no_positive_cases")
    lacks_answers = metric.average_of == "precision"
    return Estimate(undefined="nothing_flagged" if lacks_answers else "no_negative_cases")
