"""Where to cut a column of numbers, at places that a person would choose."""

import math
from decimal import Decimal
from itertools import count, pairwise

import numpy as np

from reportgen.arrays import Floats

_MOST_EDGES = 100
_FINE_SHARES = [0, 0.001, 0.003, 0.01, *np.arange(1, 40) / 40, 0.99, 0.997, 0.999, 1]
_ROUGH_SHARES = np.array([0.03, *np.arange(1, 10) / 10, 0.97])
# A number that this share of the cases has, such as 0, gets a band of its own.
_COMMON = 0.05


def roundest(above: float, up_to: float) -> float:
    """The number with the fewest digits in that range, where a last 5 beats other digits."""
    low, high = Decimal(repr(above)), Decimal(repr(up_to))
    for power in count(max(abs(low), abs(high)).adjusted() + 1, -1):
        for step in (Decimal(10).scaleb(power), Decimal(5).scaleb(power)):
            if (edge := math.floor(high / step) * step) > low:
                return float(edge)
    raise AssertionError


def fine_edges(lowest: Floats, highest: Floats, cases: Floats) -> tuple[float, ...]:
    """From rising runs of numbers, each with its ends and its cases."""
    if len(lowest) <= _MOST_EDGES:
        gaps = list(pairwise(range(len(lowest))))
    else:
        running = np.cumsum(cases) / cases.sum()
        marks = np.unique(np.minimum(np.searchsorted(running, _FINE_SHARES), len(cases) - 1))
        gaps = list(pairwise(marks.tolist()))
        for common in np.flatnonzero(cases >= _COMMON * cases.sum()).tolist():
            gaps += pairwise(range(max(common - 1, 0), min(common + 2, len(cases))))
    edges = {roundest(float(highest[below]), float(lowest[above])) for below, above in gaps}
    return tuple(sorted(edges))


def rough_edges(edges: tuple[float, ...], lowest: Floats, cases: Floats) -> tuple[float, ...]:
    """About every tenth of the cases, and near both ends."""
    band = np.searchsorted(edges, lowest, side="right")
    share_below = np.cumsum(np.bincount(band, cases, len(edges) + 1))[:-1] / cases.sum()
    nearest = np.abs(share_below[:, None] - _ROUGH_SHARES).argmin(axis=0)
    return tuple(edges[index] for index in np.unique(nearest))
