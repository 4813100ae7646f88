"""Whether a sample can have been drawn at random."""

import math
from dataclasses import astuple

from reportgen.tables.counts import ScoreSums


def p_of_sum(scores: ScoreSums, size: float) -> float:
    """At most the chance that `size` of the cases sum to something as far off as `drawn`.

    This is Bernstein's inequality, which holds however skewed the scores are, and without
    replacement too (Hoeffding 1963, theorem 4).
    """
    cases, drawn, total, squares, low, high = astuple(scores)
    mean = total / cases
    variance, farthest = max(squares / cases - mean**2, 0.0), max(high - mean, mean - low)
    # The cases that were left are as random a sample, and are off by as much.
    fewer, off = min(size, cases - size), abs(drawn - size * mean)
    if fewer <= 0 or high <= low or not off:
        return 1.0
    return min(1.0, 2 * math.exp(-(off**2) / (2 * fewer * variance + 2 * farthest * off / 3)))
