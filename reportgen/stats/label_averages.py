"""Averages over labels, and their variances with the case as the unit.

Each average is one sum over the labels divided by another. So what a case does to it is the sum of
what its labels' outcomes do, and mistakes that come together in a case widen the interval.
The method is our own: see docs/multilabel.md, Intervals.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats
from reportgen.stats.outcomes import FN, FP, TN, TP, Ratio, Tally, divide

# The outcomes of the cases that have a label, and of those that lack it.
SIDES = ([TP, FN], [FP, TN])
# One case in many millions is lost in rounding, and so is the bias.
_HUGE = 1e7


@dataclass(frozen=True)
class Average:
    """A metric of all the labels together, as one sum over them divided by another."""

    # From the four outcomes of each label to its terms above and below the line.
    terms: Callable[[Floats], tuple[Floats, Floats]]
    counts_labels_equally: bool = False

    def value(self, four: Floats) -> float:
        """From the weight of TP, FP, FN and TN, with a column for each label."""
        above, below = self.terms(four)
        return float(divide(above.sum(), below.sum()))

    def _changes(self, four: Floats, steps: Floats) -> tuple[Floats, Floats]:
        """How the average, and the term below the line, move with each single outcome's step."""
        above, below = self.terms(four)
        value = self.value(four)
        of_average, of_below = np.zeros_like(four), np.zeros_like(four)
        for outcome in range(4):
            moved = four.copy()
            moved[outcome] += steps[outcome]
            moved[moved < 1e-12 * four] = 0
            new_above, new_below = self.terms(moved)
            of_below[outcome] = new_below - below
            of_average[outcome] = (new_above - above - value * of_below[outcome]) / below.sum()
        return of_average, of_below

    def jackknife(self, tally: Tally) -> tuple[Floats, float]:
        """The influence of a unit of weight by outcome and label, and the bias (Tukey 1958)."""
        steps = np.maximum(tally.unit, tally.weight / _HUGE)
        changes, of_below = self._changes(tally.weight, -steps * (tally.weight > 0))
        # Leaving out a label's only case changes what is averaged, which is no sign of bias.
        counted = steps == tally.unit
        if self.counts_labels_equally:
            counted &= of_below == 0
        return -changes / steps, float((changes * tally.weight / steps)[counted].sum())

    def one_error(self, tally: Tally) -> float:
        """How far one more mistake would move the average."""
        _, below = self.terms(tally.weight)
        if not self.counts_labels_equally:
            return float(tally.weight_sq.sum() / tally.weight.sum() / below.sum())
        weight, weight_sq = (sums[[TP, FN]].sum(axis=0) for sums in (tally.weight, tally.weight_sq))
        return float(divide(weight_sq, weight**2, 0.0)[below > 0].sum() / below.sum() ** 2)

    def fixed_mix_influences(self, tally: Tally, factors: Floats) -> tuple[Floats, float]:
        """With each outcome's weight times its factor, and each label's true cases held fixed:
        each outcome's influence, and the variance that labels with few cases may hide.
        """
        four, one_case = tally.weight * factors, tally.unit * np.where(factors > 0, factors, 1)
        # Small steps give the slope, but the precision of a label that is never given jumps.
        is_given = four[TP] + four[FP] > 0
        steps = np.maximum(one_case * np.where(is_given, 0.01, 1), four / _HUGE)
        influences = self._changes(four, steps)[0] / steps * factors
        unseen = 0.0
        for side in SIDES:
            flagged, passed = tally.weight[side]
            rate = divide(flagged, flagged + passed, 0.0)
            gap = influences[side[0]] - influences[side[1]]
            influences[side] = gap * (1 - rate), -gap * rate
            # A label with few cases often shows no spread at all, so its rate is drawn to one half.
            squares = tally.weight_sq[side].sum(axis=0)
            cases = divide((flagged + passed) ** 2, squares, 0.0)
            drawn = (rate * cases + 1) / (cases + 2)
            unseen += float((gap**2 * squares * (drawn * (1 - drawn) - rate * (1 - rate))).sum())
        return influences, unseen


def _support(four: Floats) -> Floats:
    return np.asarray(four[TP] + four[FN])


def macro(ratio: Ratio) -> Average:
    """The ratio's mean over the labels that have true cases. One that is 0/0 counts as 0."""

    def terms(four: Floats) -> tuple[Floats, Floats]:
        occurs = (_support(four) > 0).astype(np.float64)
        return np.nan_to_num(ratio.value(four)) * occurs, occurs

    return Average(terms, counts_labels_equally=True)


def weighted(ratio: Ratio) -> Average:
    """The ratio's mean over the labels, weighted by their true cases."""
    return Average(lambda four: (np.nan_to_num(ratio.value(four)) * _support(four), _support(four)))


def micro(ratio: Ratio) -> Average:
    """The ratio of the outcomes of all the labels, pooled."""

    def terms(four: Floats) -> tuple[Floats, Floats]:
        hits = np.dot(ratio.hits, four)
        return hits, hits + np.dot(ratio.misses, four)

    return Average(terms)


def _balanced_terms(four: Floats) -> tuple[Floats, Floats]:
    recall, specificity = divide(four[TP], _support(four)), divide(four[TN], four[FP] + four[TN])
    balanced = (recall + specificity) / 2
    return np.nan_to_num(balanced), 1.0 * ~np.isnan(balanced)


BALANCED_ACCURACY = Average(_balanced_terms, counts_labels_equally=True)
HAMMING_LOSS = Average(lambda four: (four[FP] + four[FN], four.sum(axis=0)))


def mean_cost(prices: Floats, weight: float) -> Average:
    """Of cases whose weights sum to `weight`. Each outcome of each label has a price."""
    shares = np.full(prices.shape[1], weight / prices.shape[1])
    return Average(lambda four: ((prices * four).sum(axis=0), shares))


def mix_factors(tally: Tally, wanted: Tally, other: Tally) -> Floats:
    """For each outcome, what makes each label as common as in `wanted`.

    A side of a label that `other` lacks cannot be compared, and gets 0.
    """
    factors = np.zeros_like(tally.weight)
    for side in SIDES:
        own, target, others = (one.weight[side].sum(axis=0) for one in (tally, wanted, other))
        factors[side] = divide(target, own, 0.0) * (others > 0)
    return factors
