"""Every threshold at once. Position 0 flags nothing; position i flags the first i entries."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal
from functools import cached_property
from typing import Protocol

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.costs import OutcomePrices
from reportgen.stats.matrix import Sums, two_class_sums
from reportgen.stats.optimism import Optimism, Resampler, optimism_of
from reportgen.stats.outcomes import FN, FP, TN, TP, Ratio, Tally, divide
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

    def tally_at(self, ways: Ints, code: int) -> Tally:
        """The `outcomes_of` that class in these ways, with their Σw²."""

    def right_at(self, ways: Ints) -> Tally:
        """Of the decided cases: TP and TN are the right answers, and FP and FN the wrong ones."""

    def decided_at(self, ways: Ints) -> Tally:
        """TP is the cases that the model decides, and FN those that it hands over."""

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
        sides = self.table.positive, self.table.negative
        if all(side["weight_sq"] is side["weight"] for side in sides):
            return Tally(self.outcomes, self.outcomes)
        return Tally(self.outcomes, _four([side["weight_sq"] for side in sides] * 2))

    def outcomes_of(self, code: int) -> Floats:
        """TP, FP, FN and TN of the class with this code, by position."""
        return self.outcomes[::-1] if code else self.outcomes

    def tally_at(self, ways: Ints, code: int) -> Tally:
        """The `outcomes_of` that class at these positions, with their Σw²."""
        weight = self.outcomes_of(code).take(ways, axis=1)
        if self.tally.is_unweighted:
            return Tally(weight, weight)
        return Tally(weight, self.tally.weight_sq[:: -1 if code else 1].take(ways, axis=1))

    def right_at(self, ways: Ints) -> Tally:
        """TP and TN are the right answers, and FP and FN the wrong ones."""
        return self.tally_at(ways, 0)

    def decided_at(self, ways: Ints) -> Tally:
        """Not for thresholds, which decide every case."""
        raise NotImplementedError("a score table has no hand-overs")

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

    def optimism(self, ways: Ints, resampler: Resampler, ratio: Ratio | None = None) -> Optimism:
        """The optimism of the first position as the best: by the ratio, or else by mean cost."""
        sides = self.table.positive, self.table.negative

        def noise(side: int, values: Floats) -> Floats:
            step = np.flatnonzero(values)
            weight, weight_sq = (sides[side][name][step] for name in ("weight", "weight_sq"))
            variances = values[step] ** 2 * divide(weight_sq, weight**2, 0.0)
            return resampler.noise(step, values[step], variances, np.append(ways, len(values)))

        if ratio is None:
            assert self.prices is not None
            costs, weight = self.prices.of_entries(self.table), self.outcomes[:, 0].sum()
            saved = noise(0, costs[FN] - costs[TP]) + noise(1, costs[TN] - costs[FP])
            goal = -self.costs[:, ways].sum(axis=0) / weight
            return optimism_of(goal, goal + saved[:, :-1] / weight)
        flagged = np.array([noise(side, sides[side]["weight"]) for side in (0, 1)])
        moved = np.concatenate([flagged, flagged[..., -1:] - flagged])[..., :-1]
        resampled = (self.outcomes[:, None, ways] + moved).reshape(4, -1)
        goal = ratio.value(self.outcomes[:, ways])
        return optimism_of(goal, ratio.value(resampled).reshape(-1, len(ways)))

    def threshold(self, position: int) -> float | None:
        """The lowest score that this position flags, if it flags any."""
        return float(self.table.lowest[position - 1]) if position else None

    def next_below(self, position: int) -> float | None:
        """The highest score that this position passes, if it passes any."""
        highest = self.table.highest
        return float(highest[position]) if position < len(highest) else None

    def along(self, formula: Callable[[Sums], Floats]) -> Floats:
        """The formula by position. In pieces, since `Sums` is twelve arrays of that length."""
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
