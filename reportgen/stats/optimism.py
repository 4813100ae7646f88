"""How much a goal flatters the way that was chosen by it, by the bootstrap (Efron 1983)."""

from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.outcomes import divide

_SEED = 20_260_101
_RESAMPLES = 60
# A way that ranks lower would hardly win a resample.
_LOWEST_RANK = 50_000
_MOST_WAYS = 1_000
# NumPy draws no larger count, and its noise would be none.
_LARGEST_COUNT = 1e15


class Optimism(NamedTuple):
    """How far the chosen way's goal is overstated: the mean and its spread over the resamples."""

    mean: float = 0.0
    spread: float = 0.0


def contenders(goal: Floats, allowed: Mask, chosen: int) -> Ints:
    """The chosen way, and then the next best ones: all at first, and ever fewer down the ranks."""
    ways = np.flatnonzero(allowed & ~np.isnan(goal))
    if len(ways) > _LOWEST_RANK:
        ways = ways[np.argpartition(-goal[ways], _LOWEST_RANK)[:_LOWEST_RANK]]
    if len(ways) > _MOST_WAYS:
        ranks = np.unique(np.geomspace(1, len(ways), _MOST_WAYS).astype(np.int64)) - 1
        ways = ways[np.argsort(-goal[ways], kind="stable")[ranks]]
    return np.append(chosen, ways)


class Resampler:
    """Poisson resamples of a table. Clusters multiply each variance by `widening`."""

    def __init__(self, widening: float = 1.0) -> None:
        self.widening, self.rng = widening, np.random.default_rng(_SEED)

    def noise(self, step: Ints, values: Floats, variances: Floats, ends: Ints) -> Floats:
        """For each resample and end: how far the sum of the values before that step moves."""
        edges, which = np.unique(ends, return_inverse=True)
        # The steps between two ends are drawn as one, with gains apart from losses.
        block = 2 * np.searchsorted(edges, step, side="right") + (values < 0)
        total, variance = (
            np.bincount(block, one, 2 * len(edges) + 2)[:-2] for one in (values, variances)
        )
        cases = np.minimum(divide(total**2, variance * self.widening, 0.0), _LARGEST_COUNT)
        drawn = self.rng.poisson(cases, (_RESAMPLES, len(cases)))
        return np.cumsum((drawn - cases) * divide(total, cases, 0.0), axis=1)[:, 1::2][:, which]


def optimism_of(goal: Floats, resampled: Floats) -> Optimism:
    """From the goal of the `contenders`, and the same with a row for each resample.

    Each winner's luck is taken less the chosen way's, whose mean is 0: that steadies the mean.
    """
    luck = np.nan_to_num(resampled - goal)
    winners = np.argmax(goal + luck, axis=1)
    flattery = luck[np.arange(len(luck)), winners] - luck[:, 0]
    return Optimism(float(flattery.mean()), float(flattery.std()))
