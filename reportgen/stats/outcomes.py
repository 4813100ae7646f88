"""One class against the rest: TP, FP, FN and TN, and the metrics that are ratios of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from reportgen.arrays import Floats, Ints
from reportgen.tables.cells import Cells

TP, FP, FN, TN = range(4)
# For each outcome, the other one with its truth, and the other one with its decision.
SAME_TRUTH, SAME_DECISION = [FN, TN, TP, FP], [FP, TP, TN, FN]


def divide(top: ArrayLike, bottom: ArrayLike, otherwise: ArrayLike = np.nan) -> Floats:
    """`top / bottom` by element, and `otherwise` where `bottom` is not above 0."""
    defined = np.greater(bottom, 0)
    # The usual case, and much the cheaper: a thousand slices divide a hundred thousand times.
    if np.count_nonzero(defined) == defined.size:
        return np.asarray(np.divide(top, bottom))
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(defined, np.divide(top, bottom), otherwise)


@dataclass(frozen=True)
class Tally:
    """Σw and Σw² of the four outcomes, along the first axis. Later axes are classes or cuts."""

    weight: Floats
    weight_sq: Floats
    # The weight of a case that the sample may lack, unless weights follow the truth alone.
    unseen: Floats | None = None

    @property
    def is_unweighted(self) -> bool:
        """Whether both sums are one array, which spares a long sweep most of its arithmetic."""
        return self.weight_sq is self.weight

    @cached_property
    def unit(self) -> Floats:
        """The weight of one effective case (Kish 1965). An empty cell has its true class's."""
        anywhere = divide(self.weight_sq.sum(axis=0), self.weight.sum(axis=0), 1.0)
        borrowed = divide(self.weight_sq[SAME_TRUTH], self.weight[SAME_TRUTH], anywhere)
        return divide(self.weight_sq, self.weight, borrowed)

    @cached_property
    def padded(self) -> "Tally":
        """With half a case in each empty cell: after light errors, the next may still be heavy."""
        if self.is_unweighted:
            weight = np.where(self.weight == 0, 0.5, self.weight)
            return Tally(weight, weight)
        unseen = (self.weight == 0) * self.unit / 2
        return Tally(self.weight + unseen, self.weight_sq + unseen * self.unit)

    def excess(self, usual: Floats) -> Floats:
        """What an unseen case's weight adds, in squares, to the `usual` that is allowed for."""
        if self.unseen is None:
            return np.zeros_like(self.weight)
        squared = self.unseen**2 - usual**2
        return np.sqrt(np.where(squared > 1e-9 * usual**2, squared, 0.0))

    def of(self, columns: int | list[int]) -> "Tally":
        """The tally of those classes or cuts alone."""
        unseen = None if self.unseen is None else self.unseen[:, columns]
        return Tally(self.weight[:, columns], self.weight_sq[:, columns], unseen)

    def right_and_wrong(self) -> tuple[float, float, float]:
        """Effective counts of right and wrong answers, and a wrong one's weight in right ones."""
        has_cases = self.weight[[TP, FN]].any(axis=0)
        if not has_cases.any():
            return 0.0, 0.0, 1.0

        def over_classes(sums: Floats) -> Floats:
            return np.asarray(sums[[TP, FN]][:, has_cases].sum(axis=1))

        units = over_classes(self.padded.weight_sq) / over_classes(self.padded.weight)
        right, wrong = (over_classes(self.weight) / units).tolist()
        right_unit, wrong_unit = units.tolist()
        return right, wrong, wrong_unit / right_unit

    def heavier_right_and_wrong(self) -> tuple[float, float]:
        """How many times the usual weight an unseen right answer, and a wrong one, may have."""
        if self.unseen is None:
            return 1.0, 1.0
        usual = self.padded.weight_sq.sum(axis=1) / self.padded.weight.sum(axis=1)
        right, wrong = np.maximum(self.unseen.max(axis=1) / usual, 1.0)[[TP, FN]].tolist()
        return right, wrong


def outcome_of(truth: Ints, predicted: Ints, positive: int) -> Ints:
    """TP, FP, FN or TN, for each pair of a true class and an answer."""
    return np.asarray(2 * (predicted != positive) + (truth != positive), dtype=np.int64)


def each_against_rest(cells: Cells, classes: int) -> Tally:
    """The cells' tally, with a column for each class against all the others."""
    right = cells.truth == cells.predicted

    def four(values: Floats) -> Floats:
        def by(key: Ints, kept: Floats) -> Floats:
            return np.bincount(key, kept, classes)[:classes].astype(np.float64)

        tp = by(cells.truth, values * right)
        fp, fn = by(cells.predicted, values * ~right), by(cells.truth, values * ~right)
        tn = values.sum() - tp - fp - fn
        # A small remainder is lost in that difference. At most two classes can have one.
        for code in np.flatnonzero(tn < values.sum() / 4):
            tn[code] = values[(cells.truth != code) & (cells.predicted != code)].sum()
        return np.array([tp, fp, fn, tn])

    return Tally(four(cells.weight), four(cells.sums["weight_sq"]))


@dataclass(frozen=True)
class Ratio:
    """hits / (hits + misses), where each is a weighted sum of tp, fp, fn and tn."""

    hits: tuple[float, float, float, float]
    misses: tuple[float, float, float, float]

    def value(self, weight: Floats) -> Floats:
        """From the weight of TP, FP, FN and TN along the first axis. NaN where it is 0/0."""
        hits = np.dot(self.hits, weight)
        return divide(hits, hits + np.dot(self.misses, weight))

    def influences(self, four: Floats) -> Floats:
        """Of one unit of weight in TP, FP, FN and TN, up to a factor."""
        value = np.nan_to_num(self.value(four))
        return np.asarray(self.hits - value * np.add(self.hits, self.misses))

    def effective(self, tally: Tally) -> tuple[Floats, Floats, Floats]:
        """Effective counts of hits and misses, and how many hits one miss weighs."""
        hit_unit, miss_unit = _unit_of(self.hits, tally), _unit_of(self.misses, tally)
        hits, misses = np.dot(self.hits, tally.weight), np.dot(self.misses, tally.weight)
        return hits / hit_unit, misses / miss_unit, miss_unit / hit_unit

    def heavier(self, tally: Tally) -> Floats | None:
        """How many times the usual weight an unseen hit, and an unseen miss, may have."""
        if (unseen := tally.unseen) is None:
            return None
        sides = self.hits, self.misses
        return np.maximum(
            [(unseen.T * one).max(axis=-1) / _unit_of(one, tally) for one in sides], 1
        )


def _unit_of(factors: tuple[float, ...], tally: Tally) -> Floats:
    padded = tally.padded
    return np.asarray(np.dot(np.square(factors), padded.weight_sq) / np.dot(factors, padded.weight))
