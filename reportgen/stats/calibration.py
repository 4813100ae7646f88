"""Calibration: the expected calibration error (ECE), and an exact test of it.

Everything here takes many score tables at once, since each of a thousand classes can have one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.scales import ScoreScale
from reportgen.stats.intervals import Interval
from reportgen.stats.outcomes import divide
from reportgen.stats.significance import binomial_two_sided, z_for
from reportgen.tables.counts import ScoreTable


@dataclass(frozen=True)
class Groups:
    """Groups of cases by score: their weight, and the positives promised and observed."""

    # The place of each group's table among the tables. It never falls.
    table: Ints
    weight: Floats
    promised: Floats
    observed: Floats
    # The weight of one effective case.
    unit: Floats

    def by_table(self, values: Floats) -> Floats:
        """The sum of a value for each group, by table."""
        return np.bincount(self.table, values).astype(np.float64)

    @cached_property
    def _starts(self) -> Ints:
        """Each table's first group."""
        return np.unique(self.table, return_index=True)[1]

    @cached_property
    def _gap(self) -> Floats:
        return np.abs(self.observed - self.promised)

    @cached_property
    def errors(self) -> Floats:
        """By table: the mean gap between promise and outcome."""
        return self.by_table(self._gap) / self.by_table(self.weight)

    @property
    def worst(self) -> Ints:
        """Each table's group with the widest gap."""
        return np.lexsort((-self._gap, self.table))[self._starts]

    def p_values(self, design_effect: float) -> Floats:
        """By table: the least exact binomial p-value of its groups and its whole.

        Bonferroni's rule allows for their number. The counts are divided by `design_effect`.
        """

        def tests(weight: Floats, promised: Floats, observed: Floats, unit: Floats) -> Floats:
            case = unit * design_effect
            rows = np.column_stack([observed / case, weight / case, promised / weight])
            return np.array([binomial_two_sided(*row) for row in rows.tolist()])

        sums = self.weight, self.promised, self.observed
        weight, promised, observed = map(self.by_table, sums)
        wholes = tests(weight, promised, observed, np.maximum.reduceat(self.unit, self._starts))
        least = np.minimum(wholes, np.minimum.reduceat(tests(*sums, self.unit), self._starts))
        return np.asarray(np.minimum(least * (np.bincount(self.table) + 1), 1.0))

    @cached_property
    def _error_variance_and_bias(self) -> list[list[float]]:
        """By table. The bias is what noise alone would add to the error."""
        total = self.by_table(self.weight)[self.table]
        rate = (self.observed + self.unit / 2) / (self.weight + self.unit)
        noise = np.sqrt(rate * (1 - rate) * self.weight * self.unit) / total
        bias = noise * np.exp(-((self._gap / total / noise) ** 2) / 4)
        columns = np.column_stack([self.errors, self.by_table(noise**2), self.by_table(bias)])
        return list(columns.tolist())

    def mean_error(self, tables: Sequence[int], confidence: float) -> tuple[float, Interval]:
        """The mean ECE (Naeini et al. 2015) of the tables at these places, and its interval.

        Noise adds to every gap, so the interval first takes that off. That is our own: see
        `debiased_normal` in docs/metrics.md, Intervals.
        """
        rows = [self._error_variance_and_bias[table] for table in tables]
        error, variance, bias = (sum(column) / len(rows) for column in zip(*rows, strict=True))
        spread = z_for(confidence) * math.sqrt(variance / len(rows))
        # The shares of the bias are tuned by benchmarks/coverage.py.
        low, high = error - bias * 0.9 - spread, error - bias * 0.4 + spread
        return error, Interval(low, high, "debiased_normal")


def _sums_between(table: ScoreTable, cuts: Ints) -> list[Floats]:
    starts = np.array(sorted({0, *cuts[cuts < len(table.lowest)].tolist()}))
    return [
        np.add.reduceat(side[name], starts)
        for side in (table.positive, table.negative)
        for name in ("weight", "weight_sq", "risk")
    ]


def _grouped(tables: Sequence[ScoreTable], cuts: Sequence[Ints], by_truth: bool) -> Groups:
    """Each table is cut before the entries that its `cuts` name.

    Unless the weights follow the truth alone, a side may lack cases as heavy as any in its group.
    """
    sums = [_sums_between(table, own) for table, own in zip(tables, cuts, strict=True)]
    place = np.repeat(np.arange(len(tables)), [len(columns[0]) for columns in sums])
    positive, positive_sq, positive_risk, negative, negative_sq, negative_risk = np.hstack(sums)
    weight, promised = positive + negative, positive_risk + negative_risk
    either_unit = divide(positive_sq + negative_sq, weight)
    positive_unit = divide(positive_sq, positive, either_unit)
    negative_unit = divide(negative_sq, negative, either_unit)
    if not by_truth:
        positive_unit, negative_unit = np.fmax([positive_unit, negative_unit], either_unit)
    rate = divide(promised, weight)
    unit = (1 - rate) * positive_unit + rate * negative_unit
    # Beside far larger weights, a group's squares or its whole weight can round to 0.
    unit, kept = np.where(unit > 0, unit, weight), weight > 0
    return Groups(place[kept], weight[kept], promised[kept], positive[kept], unit[kept])


def equal_width(tables: Sequence[ScoreTable], scale: ScoreScale, by_truth: bool = True) -> Groups:
    """The tables in the ten bins of ECE. Each holds its lower edge, and the last holds 1 too."""
    edges = np.array(scale.calibration_edges)
    cuts = [len(table.lowest) - table.lowest[::-1].searchsorted(edges) for table in tables]
    return _grouped(tables, cuts, by_truth)


def _cuts_by_promise(table: ScoreTable, groups: int) -> Ints:
    risk = table.positive["risk"] + table.negative["risk"]
    weight = table.positive["weight"] + table.negative["weight"]
    # The floor keeps a certain 0 and a certain 1 in different groups.
    running = np.maximum(risk * (1 - divide(risk, weight, 0.0)), 1e-9 * weight).cumsum()
    return np.asarray(running.searchsorted(running[-1] * np.arange(1, groups) / groups) + 1)


def equal_promise(tables: Sequence[ScoreTable], groups: int = 10, by_truth: bool = True) -> Groups:
    """The tables in groups of equal promised variance, for `Groups.p_values`.

    With rare positives, equal widths would make just one group.
    """
    return _grouped(tables, [_cuts_by_promise(table, groups) for table in tables], by_truth)
