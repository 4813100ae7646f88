"""Isotonic regression of outcomes on a score (Zadrozny and Elkan 2002)."""

from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints


class Isotonic(NamedTuple):
    """Blocks of neighbouring scores, whose rates rise."""

    lowest: Floats
    highest: Floats
    rates: Floats
    # Kish's effective number.
    cases: Floats

    def at(self, scores: Floats) -> Floats:
        """Linear between two blocks and level beyond the ends, as in scikit-learn."""
        ends = np.column_stack([self.lowest, self.highest]).ravel()
        return np.asarray(np.interp(scores, ends, np.repeat(self.rates, 2)))

    def cases_behind(self, scores: Floats, weight: Floats) -> float:
        """How many labelled cases the mean rate of these scores effectively rests on."""
        block = np.searchsorted(self.highest[:-1] / 2 + self.lowest[1:] / 2, scores)
        shares = np.bincount(block, weight, len(self.rates)) / weight.sum()
        return float(1 / (shares**2 / self.cases).sum())


def _block_starts(hits: Floats, weight: Floats) -> Ints:
    """By pooling adjacent violators (Ayer et al. 1955)."""
    blocks: list[tuple[int, float, float]] = []
    for place, (hit, total) in enumerate(zip(hits.tolist(), weight.tolist(), strict=True)):
        start = place
        while blocks and blocks[-1][1] * total >= hit * blocks[-1][2]:
            start, more_hits, more = blocks.pop()
            hit, total = hit + more_hits, total + more
        blocks.append((start, hit, total))
    return np.array([start for start, _, _ in blocks])


def fit(scores: Floats, hits: Floats, weight: Floats, weight_sq: Floats) -> Isotonic:
    """Takes sums for entries in any order. A score may repeat."""
    distinct, place = np.unique(scores, return_inverse=True)
    sums = [np.bincount(place, one).astype(np.float64) for one in (hits, weight, weight_sq)]
    starts = _block_starts(sums[0], sums[1])
    hit, total, squares = (np.add.reduceat(one, starts) for one in sums)
    ends = np.append(starts[1:], len(distinct)) - 1
    return Isotonic(distinct[starts], distinct[ends], hit / total, total**2 / squares)
