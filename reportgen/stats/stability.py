"""The population stability index, with a test and an interval."""

import math
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats
from reportgen.stats.intervals import Interval
from reportgen.stats.significance import chi_square_tail, z_for


class Stability(NamedTuple):
    # Each band's part of the index.
    parts: Floats
    interval: Interval
    p_value: float


def stability(now: Floats, before: Floats, confidence: float, design_effect: float) -> Stability:
    """From two rows of effective counts. An empty band counts half a case."""
    counts = [np.where(row > 0, row, 0.5) for row in (now, before)]
    new, old = (row / row.sum() for row in counts)
    parts = (new - old) * np.log(new / old)
    value, degrees = float(parts.sum()), len(parts) - 1
    # Without a shift, the index is this times a chi-square.
    unit = design_effect * sum(1 / float(row.sum()) for row in counts)
    variance = 0.0
    for own, other, row in ((new, old, counts[0]), (old, new, counts[1])):
        influence = np.log(own / other) - other / own
        variance += design_effect * float(own @ (influence - own @ influence) ** 2 / row.sum())
    # The root of a shifted chi-square is nearly normal, around that of its mean less one.
    spread = z_for(confidence) * math.sqrt(max(unit, variance / (4 * value) if value else 0.0))
    low, high = (max(0.0, math.sqrt(value) + sign * spread) ** 2 for sign in (-1, 1))
    bias = max(degrees - 1, 0) * unit
    interval = Interval(max(0.0, low - bias), max(high - bias, spread**2), "chi_square")
    return Stability(parts, interval, chi_square_tail(value / unit, degrees))
