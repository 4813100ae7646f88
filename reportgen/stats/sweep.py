"""Every threshold at once. Position 0 flags nothing; position i flags the first i entries."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal
from functools import cached_property
from typing import Protocol

import numpy as np

from reportgen.arrays import Floats, Mask
from reportgen.stats.costs import OutcomePrices
from reportgen.stats.matrix import Sums, two_class_sums
from reportgen.stats.outcomes import FN, FP, TN, TP, Tally, divide
from reportgen.tables.cells import Cells
from reportgen.tables.counts import ScoreTable


def _four(entries: list[Floats]) -> Floats:
    """Running sums: tp and fp from the top, fn and tn from the bottom, so each ends at exact 0."""
    sums = np.zeros((4, len(entries[0]) + 1))
    for outcome in (TP, FP):
        np.cumsum(entries[outcome], out=sums[outcome, 1:])
    for outcome in (FN, TN):
        np.cumsum(entries[outcome][::-1], out=sums[outcome, -2::-1])
    return sums


class Options(Protocol):
    """Many ways to decide the same rows. Each array has an entry for each way."""

    @property
    def beta(self) -> float: ...

    @property
    def risk_threshold(self) -> float | None: ...

    @property
    def outcomes(self) -> Floats:
        """TP, FP, FN and TN of the positive class."""

    def outcomes_of(self, code: int) -> Floats:
        """TP, FP, FN and TN of the class with this code."""

    @property
    def automation(self) -> Floats:
        """The share of the weight that the model decides."""

    @property
    def cost_per_case(self) -> Floats: ...

    @property
    def share_of_stake_missed(self) -> Floats: ...

    def along(self, formula: Callable[[Sums], Floats]) -> Floats:
        """A formula of the confusion matrix, for each way."""

    def total(self, terms: Callable[[Cells, int], Floats]) -> Floats:
        """The weighted sums of a metric's terms, with the cells as each way decides them."""


@dataclass(frozen=True)
class Sweep:
    """The `Options` of a score table. Its positive class has the code 0, and the rest 1."""

    table: ScoreTable
    prices: OutcomePrices | None
    beta: float
    risk_threshold: float | None = None

    @cached_property
    def outcomes(self) -> Floats:
        return _four([self.table.positive["weight"], self.table.negative["weight"]] * 2)

    @cached_property
    def tally(self) -> Tally:
        squares = [self.table.positive["weight_sq"], self.table.negative["weight_sq"]]
        return Tally(self.outcomes, _four(squares * 2))

    def outcomes_of(self, code: int) -> Floats:
        """TP, FP, FN and TN of the class with this code, by position."""
        return self.outcomes[::-1] if code else self.outcomes

    def tally_of(self, code: int) -> Tally:
        """The `outcomes_of` that class, with their Σw²."""
        return Tally(self.outcomes_of(code), self.tally.weight_sq[:: -1 if code else 1])

    @property
    def automation(self) -> Floats:
        return np.ones(self.outcomes.shape[1])

    @cached_property
    def costs(self) -> Floats:
        assert self.prices is not None
        return _four(self.prices.of_entries(self.table))

    @property
    def cost_per_case(self) -> Floats:
        return divide(self.costs.sum(axis=0), self.outcomes[:, 0].sum())

    @property
    def share_of_stake_missed(self) -> Floats:
        return divide(self.costs[FN], self.costs[FN, 0])

    def total(self, terms: Callable[[Cells, int], Floats]) -> Floats:
        """Not for thresholds: no metric that they move has such terms."""
        raise NotImplementedError("a score table knows only the four outcomes")

    def threshold(self, position: int) -> float | None:
        """The lowest score that this position flags, if it flags any."""
        return float(self.table.lowest[position - 1]) if position else None

    def next_below(self, position: int) -> float | None:
        """The highest score that this position passes, if it passes any."""
        highest = self.table.highest
        return float(highest[position]) if position < len(highest) else None

    def along(self, formula: Callable[[Sums], Floats]) -> Floats:
        """In pieces, since a matrix's sums are a dozen arrays as long as the table."""
        pieces = np.array_split(self.outcomes, self.outcomes.shape[1] // 100_000 + 1, axis=1)
        return np.concatenate([formula(two_class_sums(piece)) for piece in pieces])

    def position_of(self, threshold: float) -> int:
        """The position that flags the scores from `threshold` up."""
        return len(self.table.lowest) - int(np.searchsorted(self.table.lowest[::-1], threshold))


def best_position(goodness: Floats, allowed: Mask | None = None) -> int | None:
    """The allowed position with the highest `goodness`, or None if all are barred or NaN.

    Of equals, to within rounding, it is the first: the highest threshold.
    """
    usable = ~np.isnan(goodness) if allowed is None else allowed & ~np.isnan(goodness)
    if not usable.any():
        return None
    best = goodness[usable].max()
    slack = 1e-13 * np.abs(goodness[usable]).max()
    return int(np.argmax(usable & (goodness >= best - slack)))


def shortest_threshold(threshold: float, next_below: float | None) -> float:
    """The decimal with the fewest digits that is above `next_below` and at most `threshold`."""
    exact = Decimal(repr(threshold))
    for digits in range(2, 18):
        step = Decimal(1).scaleb(exact.adjusted() - digits + 1)
        shorter = float(exact.quantize(step, ROUND_FLOOR))
        if next_below is None or shorter > next_below:
            return shorter
    return threshold
