"""The strata of a draw, and how many labels each gets."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.counting.draws import NONE
from reportgen.draw.rates import Expected
from reportgen.draw.targets import Figure, Target, sized_for
from reportgen.stats.allocation import apportioned, neyman, stratified_variance

_FEWEST_EACH = 2
# The intervals' coverage is known from this many labels up.
_FEWEST_IN_ALL = 100
_MOST_BANDS = 8
# Bands are made only while the strata's minimums take at most this share of the labels.
_MOST_RESERVED = 0.2
# The share of the labels that is spread evenly, by whether labels have tested the rates.
_FLOOR = {True: 0.3, False: 0.4}
_HEADLINE_WEIGHT = 0.25


@dataclass(frozen=True)
class Strata:
    expected: Expected
    targets: Sequence[Target]
    # The positions among the steps' edges at which bands are cut.
    cuts: Sequence[int]
    # By cell: the cases that were drawn before.
    earlier: Floats
    # Decisions come from a threshold, which may move later. So the cases of a band are drawn at one
    # rate, whatever their decision.
    follows_threshold: bool

    def _numbered(self, *parts: str) -> Ints:
        steps = self.expected.part("step").tolist()
        bands = [
            NONE if at == NONE and self.cuts else bisect_right(self.cuts, at - 1) for at in steps
        ]
        keys = np.column_stack([bands, *map(self.expected.part, parts)])
        return np.unique(keys, axis=0, return_inverse=True)[1].ravel()

    @cached_property
    def of_cell(self) -> Ints:
        return self._numbered("group", "decision", "proxy")

    def summed(self, by_cell: Floats) -> Floats:
        return np.asarray(np.bincount(self.of_cell, by_cell), dtype=np.float64)

    @cached_property
    def cases(self) -> Floats:
        return self.summed(self.expected.cases)

    def _mean(self, by_cell: Floats) -> Floats:
        return self.summed(self.expected.cases * by_cell) / self.cases

    @cached_property
    def fewest(self) -> Floats:
        return np.maximum(np.minimum(self.cases, _FEWEST_EACH), self.summed(self.earlier))

    def _variances(self, figure: Figure) -> Floats:
        rates = self._mean(figure.rates)
        return rates * (1 - rates) * self._mean(figure.influence) ** 2

    @cached_property
    def _shares(self) -> Floats:
        """Neyman's allocation. Each target's variance is relative to that in a random sample."""
        variances = np.zeros(len(self.cases))
        for target in self.targets:
            own = self._variances(target.figure)
            weight = _HEADLINE_WEIGHT if target.bound is None else 1.0
            variances += weight * own / ((own * self.cases).sum() or 1.0)
        if self.follows_threshold and self.cuts:
            band, cases = self._numbered("group", "proxy"), self.expected.cases
            pooled = np.bincount(band, cases * variances[self.of_cell]) / np.bincount(band, cases)
            variances = self._mean(pooled[band])
        return neyman(self.cases, np.sqrt(variances), _FLOOR[self.expected.is_calibrated])

    def labels(self, total: int) -> Floats:
        """Each stratum's part of `total`, which includes the cases that were drawn before."""
        return apportioned(total, self._shares, self.fewest, self.cases)

    def error(self, figure: Figure, labels: Floats) -> float:
        """The standard error. Like the intervals, it allows for half an unseen case."""
        unseen = (self.cases / labels - 1) * self._mean(figure.influence)
        variance = stratified_variance(self.cases, self._variances(figure), labels)
        return float(np.sqrt(variance + (unseen**2).max() / 2))

    def enough(self, positives: int) -> int:
        """The fewest labels that meet each target's aim, with that many of each of two classes."""
        judged = sized_for(self.targets)
        rates = self._mean(self.expected.rates)
        sides = () if self.expected.positive is None else (rates, 1 - rates)

        def is_enough(total: int) -> bool:
            labels = self.labels(total)
            has_both = all((labels * side).sum() >= positives for side in sides)
            return has_both and all(self.error(one.figure, labels) <= one.error for one in judged)

        most = int(self.cases.sum())
        least = min(max(int(self.fewest.sum()), _FEWEST_IN_ALL), most)
        return least + bisect_left(range(least, most), True, key=is_enough)

    def is_affordable(self, total: int) -> bool:
        return bool(self.fewest.sum() <= _MOST_RESERVED * total)


def bandings(expected: Expected, needed: Sequence[int]) -> list[list[int]]:
    """Ways to cut the scores into bands, from the finest to the `needed` cuts alone.

    Each band has about the same sum of cases times their standard deviation.
    """
    steps = expected.part("step")
    doubt = expected.cases * np.sqrt(expected.rates * (1 - expected.rates))
    running = np.cumsum(np.bincount(steps[steps != NONE], doubt[steps != NONE], minlength=1))
    below = running[:-1] / (running[-1] or 1.0)
    found = []
    for bands in range(_MOST_BANDS if len(below) else 1, 0, -1):
        cuts = {int(np.abs(below - band / bands).argmin()) for band in range(1, bands)}
        # A cut right beside a needed one would only leave a sliver.
        apart = [at for at in cuts if all(abs(below[at] - below[n]) > 0.3 / bands for n in needed)]
        found.append(sorted({*apart, *needed}))
    return found
