"""A rate in one group against the same rate in another: their gap, their ratio, and tests.

Intervals combine the two rates' own (MOVER, the method of variance estimates recovery), so they
respect weights and clusters as those do.
"""

import math
from typing import NamedTuple

from reportgen.stats.bisection import bracket
from reportgen.stats.intervals import Interval, wilson_end
from reportgen.stats.significance import (
    binomial_at_most,
    fisher_lower,
    heavy_tailed,
    normal_tail,
    z_for,
)

# No tail beyond this many standard errors matters to a decision.
_FARTHEST_Z = 12.0
_BISECTIONS = 30


class Rate(NamedTuple):
    """One group's share, with its interval at that confidence."""

    value: float
    low: float
    high: float
    confidence: float
    # Of Student's t, where few clusters gave the interval.
    degrees: float = math.inf

    @property
    def trials(self) -> float:
        """The independent cases whose Wilson interval would be as wide."""
        z = z_for(self.confidence)
        ends = [end for end in (self.low, self.high) if abs(end - self.value) > 1e-12]
        needed = [z * z * end * (1 - end) / (end - self.value) ** 2 for end in ends]
        return min((trials for trials in needed if trials > 0), default=1.0)

    @property
    def hits_and_misses(self) -> tuple[float, float]:
        return self.value * self.trials, (1 - self.value) * self.trials

    def mirrored(self) -> "Rate":
        """The share of the other cases, with its interval."""
        return self._replace(value=1 - self.value, low=1 - self.high, high=1 - self.low)


def gap_interval(own: Rate, other: Rate) -> Interval:
    """The interval of own minus other, from two intervals of Wilson's (Newcombe 1998)."""
    gap = own.value - other.value
    down = math.hypot(own.value - own.low, other.high - other.value)
    up = math.hypot(own.high - own.value, other.value - other.low)
    return Interval(gap - down, gap + up, "mover")


def ratio_interval(own: Rate, other: Rate) -> Interval:
    """The interval of own over other (Donner and Zou 2012). NaN for an end without a bound.

    It holds each ratio r at which the interval of own - r * other holds 0.
    """
    product = own.value * other.value

    def spread(rate: Rate, end: float) -> float:
        return end * (2 * rate.value - end)

    def root(own_end: float, other_end: float) -> float:
        squared = product**2 - spread(own, own_end) * spread(other, other_end)
        return product + math.sqrt(max(squared, 0.0))

    low = spread(own, own.low) / root(own.low, other.high) if own.value and own.low else 0.0
    high = root(own.high, other.low) / spread(other, other.low) if other.low else math.nan
    return Interval(low, high, "mover")


def _upper_margin(value: float, trials: float, z: float) -> float:
    """To the upper end of Wilson's interval, with half a case added for continuity."""
    return wilson_end(min(value + 0.5 / trials, 1.0), trials, z) - value


def _two_sided(tail: float, *rates: Rate) -> float:
    degrees = min(rate.degrees for rate in rates)
    return min(1.0, 2 * heavy_tailed(tail, degrees, rates[0].confidence))


def p_below_share(own: Rate, bound: float) -> float:
    """The exact binomial p-value that own is below `bound`.

    It is doubled like every p-value here, so that it agrees with a two-sided interval.
    """
    hits, _ = own.hits_and_misses
    return _two_sided(binomial_at_most(hits, own.trials, bound), own)


def p_below_line(own: Rate, other: Rate, slope: float, offset: float) -> float:
    """The p-value that own is below slope * other + offset.

    It is the level at which MOVER just touches that line. See docs/fairness.md, Method.
    """
    short_by = slope * other.value + offset - own.value
    if short_by <= 0:
        return 1.0
    own_trials, other_trials = own.trials, other.trials

    def is_clear_at(z: float) -> bool:
        own_margin = _upper_margin(own.value, own_trials, z)
        other_margin = _upper_margin(1 - other.value, other_trials, z)
        return math.hypot(own_margin, slope * other_margin) < short_by

    z, _ = bracket(is_clear_at, 0.0, _FARTHEST_Z, _BISECTIONS)
    tail = normal_tail(z)
    if slope * other.value + offset <= other.value:
        # Being below this line implies being below the other group. Wilson's far tails are too
        # thin for a handful of cases, so Fisher's exact test of that must agree.
        tail = max(tail, fisher_lower(*own.hits_and_misses, *other.hits_and_misses))
    return _two_sided(tail, own, other)
