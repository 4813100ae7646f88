"""Differences between sets of labels, with the case as the unit."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.metrics.clustered import paired_margin
from reportgen.metrics.metric import Margin, Metric
from reportgen.metrics.model_counts import Basis, Pairs
from reportgen.metrics.set_counts import PRICE_METRIC, SetCounts, of_decisions
from reportgen.metrics.unseen import between, shift_of
from reportgen.stats.label_averages import mix_factors
from reportgen.stats.outcomes import FN, TP, divide
from reportgen.stats.significance import z_for
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts
from reportgen.tables.requests import PRICE

# Cases with this many true labels or more are taken as equally hard to get wholly right.
_LARGEST_SIZE = 4


def paired_margins(basis: Basis, pairs: Cells, names: Collection[str]) -> dict[str, Margin | None]:
    """Of the alternative's value minus today's, for the named metrics but those of scores."""
    current = SetCounts(basis, Counts(pairs))
    alternative = SetCounts(basis, Counts(pairs), answer="alternative")
    method = "paired_by_cluster" if basis.is_clustered(pairs) else "paired_by_case"
    margins = {}
    for metric in of_decisions(current):
        if metric.name in names and not math.isnan(
            current.value(metric) + alternative.value(metric)
        ):
            gaps = alternative.case_influences(metric) - current.case_influences(metric)
            factor, degrees = current.widening(gaps)
            # A few disagreements that all go one way would otherwise look certain.
            step = current.one_error(metric)
            variance = current.spread(gaps) + step**2
            margin = Margin.normal(variance * factor, basis.confidence, method, step * factor)
            new, old = (
                shift_of(one.value(metric), one.with_unseen(metric))
                for one in (alternative, current)
            )
            margins[metric.name] = margin and between(margin._replace(degrees=degrees), new, old)
    if f"{PRICE}_gap" in pairs.sums:
        both = current.as_one_class()
        priced = Pairs(both.basis, both.counts.cells)
        margins[PRICE_METRIC.name] = paired_margin(PRICE_METRIC, priced)
    return margins


class AtOneMix(NamedTuple):
    """A metric on two sets of rows at one mix of labels."""

    own: float
    other: float
    # Of their difference.
    variance: float


class _BySize(NamedTuple):
    """By the number of true labels: the cases' Σw and Σw², and the share that is wholly right."""

    weight: Floats
    weight_sq: Floats
    exact: Floats

    @classmethod
    def of(cls, model: SetCounts) -> "_BySize":
        sizes: Ints = np.minimum(model.sets.count_of(TP, FN), _LARGEST_SIZE).astype(np.int64)
        cells = model.cells
        weight, weight_sq, exact = (
            np.bincount(sizes, values, _LARGEST_SIZE + 1).astype(np.float64)
            for values in (
                cells.weight,
                cells.sums["weight_sq"],
                cells.weight * model.sets.is_exact,
            )
        )
        return cls(weight, weight_sq, divide(exact, weight, 0.0))

    def variance(self, shares: Floats) -> float:
        cases = divide(self.weight**2, self.weight_sq, 0.0)
        drawn = (self.exact * cases + 1) / (cases + 2)
        return float((shares**2 * divide(drawn * (1 - drawn), cases, 0.0)).sum())


def _unseen_variance(
    metric: Metric, model: SetCounts, value: float, factors: Floats | float
) -> float:
    furthest = max(shift_of(value, model.with_unseen(metric, factors)))
    return (furthest / z_for(model.basis.confidence)) ** 2


def _at_mix(
    metric: Metric, model: SetCounts, factors: Floats, weight: float
) -> tuple[float, float]:
    """An average and its variance, once the factors have made the cases weigh `weight`."""
    average = model.average(metric, weight)
    assert average is not None
    value = average.value(model.tally.weight * factors)
    if math.isnan(value):
        return value, value
    influences, hidden = average.fixed_mix_influences(model.sets.tally, factors)
    per_case = model.sets.per_case(influences)
    if model.has_own_prices(metric):
        # Each case's own prices take the place of the mean ones.
        fixed = per_case - model.sets.per_case(model.prices * factors / weight)
        per_case = model.own_price_terms(factors / weight)
        per_case[0] += fixed
    variance = (model.spread(per_case) + hidden) * model.widening(per_case).factor
    return value, variance + _unseen_variance(metric, model, value, factors)


@dataclass(frozen=True)
class SameMix:
    """Two sets of rows, as if each label were as common in `other` as it is in `own`."""

    own: SetCounts
    other: SetCounts

    @cached_property
    def factors(self) -> tuple[Floats, Floats]:
        own, other = self.own.tally, self.other.tally
        return mix_factors(own, own, other), mix_factors(other, own, other)

    def compare(self, metric: Metric) -> AtOneMix:
        """NaN where either lacks the metric."""
        if self.own.average(metric) is None:
            return self._exact_sets(metric)
        (own, own_variance), (other, other_variance) = (
            _at_mix(metric, model, factors, self.own.cells.total("weight"))
            for model, factors in zip((self.own, self.other), self.factors, strict=True)
        )
        if math.isnan(own + other):
            return AtOneMix(math.nan, math.nan, math.nan)
        return AtOneMix(own, other, own_variance + other_variance)

    def _exact_sets(self, metric: Metric) -> AtOneMix:
        """A whole case cannot be reweighted for each label, so the sets' sizes are matched."""
        own, other = _BySize.of(self.own), _BySize.of(self.other)
        shared = own.weight * (other.weight > 0)
        shares = divide(shared, shared.sum())
        variance = sum(
            sizes.variance(shares) * model.widening(model.case_influences(metric)).factor
            + _unseen_variance(metric, model, model.value(metric), 1.0)
            for sizes, model in ((own, self.own), (other, self.other))
        )
        return AtOneMix(float(shares @ own.exact), float(shares @ other.exact), variance)
