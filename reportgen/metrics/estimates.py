"""A number with its uncertainty, and a difference between two such numbers."""

from __future__ import annotations

import math

from reportgen import stats
from reportgen.records import Amount, Record


class Estimate(Record):
    """A metric's value, with its interval and the name of that interval's method."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    method: str | None = None
    undefined: str | None = None
    """Why the value, or its interval, is null."""


class Difference(Record):
    """One value minus another, with its interval and a two-sided p-value."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    p_value: float | None = None
    method: str | None = None

    def is_clear(self, confidence: float) -> bool:
        """Whether chance is ruled out as its cause, at that confidence."""
        return stats.significance.is_significant(self.p_value, 1 - confidence)


def margins_of(one: Estimate | Difference | None) -> tuple[float, float] | None:
    """How far its interval extends below its value, and above."""
    if one is None or one.value is None or one.low is None or one.high is None:
        return None
    return one.value - one.low, one.high - one.value


def complement(share: Estimate) -> Estimate:
    """1 less the share."""
    value, low, high = (None if x is None else 1 - x for x in (share.value, share.high, share.low))
    return share.model_copy(update={"value": value, "low": low, "high": high})


def moved_to(value: float, like: Estimate | None) -> Estimate:
    """The value with the interval of `like`, moved along to it."""
    if like is None or like.value is None or like.low is None or like.high is None:
        return Estimate(value=value)
    shift = value - like.value
    return Estimate(value=value, low=like.low + shift, high=like.high + shift)


def amount(weight: float) -> Amount:
    """A sum of weights as it is stored: an integer, if it is whole."""
    return int(weight) if weight == int(weight) else float(weight)


def defined(value: float) -> float | None:
    """The value as it is stored: None, if it is NaN or infinite."""
    return float(value) if math.isfinite(value) else None
