"""What a validator asks of predicted risks: their level, slope, net benefit and stability."""

import math
import sys
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats
from reportgen.scales import ScoreScale
from reportgen.stats.curves import dot
from reportgen.stats.intervals import Interval, gamma_quantile
from reportgen.stats.outcomes import FP, TP, divide
from reportgen.stats.significance import chi_square_tail, z_for
from reportgen.tables.counts import ScoreTable

_MOST_STEPS = 100
# The log-odds of a certain 0 or 1, kept just inside as in the log loss.
_LARGEST_LOGIT = -math.log(sys.float_info.epsilon)

# Risks whose O:E is further from 1 than this factor mislead whoever uses them.
_FAR_OFF = 1.5


class Coefficient(NamedTuple):
    """A fitted coefficient of a logistic regression."""

    value: float
    variance: float


def observed_over_expected(table: ScoreTable, confidence: float) -> tuple[float, Interval | None]:
    """The positives over the sum of the risks, and its interval. NaN if none is expected.

    The interval is Byar's (Breslow and Day 1987), at the count that the ratio's variance implies.
    """
    positive, negative = table.positive, table.negative
    observed = float(positive["weight"].sum())
    expected = float(positive["risk"].sum() + negative["risk"].sum())
    if expected <= 0:
        return math.nan, None
    ratio, z = observed / expected, z_for(confidence)
    variance = 0.0
    for happened, side in ((1, positive), (0, negative)):
        risk = divide(side["risk"], side["weight"], 0.0)
        variance += dot(side["weight_sq"], (happened - ratio * risk) ** 2)
    cases = positive if observed else negative
    unit = float(cases["weight_sq"].sum() / cases["weight"].sum())
    # Pooled with one usual case, since a model that looks perfect shows no variance.
    unit = (variance + unit**2) / (observed + unit)
    count = observed / unit
    low, high = gamma_quantile(count, count, -z), gamma_quantile(count + 1, count + 1, z)
    return ratio, Interval(low * unit / expected, high * unit / expected, "byar")


def is_far_off(low: float | None, high: float | None) -> bool:
    """Whether the whole interval of an O:E lies outside 2/3 to 3/2."""
    return low is not None and high is not None and (low > _FAR_OFF or high < 1 / _FAR_OFF)


def logits_of(table: ScoreTable, scale: ScoreScale) -> Floats:
    """The log-odds of each entry. One that holds several scores has that of their mean risk."""
    weight = table.positive["weight"] + table.negative["weight"]
    risk = np.clip(divide(table.positive["risk"] + table.negative["risk"], weight, 0.5), 0, 1)
    with np.errstate(divide="ignore"):
        logits = np.clip(np.log(risk) - np.log1p(-risk), -_LARGEST_LOGIT, _LARGEST_LOGIT)
    if scale.is_share:
        return np.asarray(logits)
    return np.where(table.lowest == table.highest, np.clip(table.lowest, -700, 700), logits)


def is_separated(table: ScoreTable) -> bool:
    """Whether the classes overlap in one score at most, so that the best slope is endless."""
    positive, negative = (
        np.flatnonzero(side["weight"]) for side in (table.positive, table.negative)
    )
    return bool(positive[-1] <= negative[0] or negative[-1] <= positive[0])


def fitted(table: ScoreTable, features: Floats, offset: Floats | float) -> Coefficient | None:
    """The last coefficient of a logistic regression, or None if it does not converge.

    `features` has a column for each entry. The fit is by Newton's method with halved steps, and the
    variance is the sandwich (White 1982).
    """
    hits, misses = table.positive["weight"], table.negative["weight"]

    def loss(coefficients: Floats) -> float:
        logits = offset + coefficients @ features
        return dot(hits, np.logaddexp(0, -logits)) + dot(misses, np.logaddexp(0, logits))

    def products(weights: Floats) -> Floats:
        return np.array(
            [[dot(first * weights, second) for second in features] for first in features]
        )

    coefficients = np.zeros(len(features))
    for _ in range(_MOST_STEPS):
        risk = np.exp(-np.logaddexp(0, -(offset + coefficients @ features)))
        information = products((hits + misses) * risk * (1 - risk))
        if not np.linalg.cond(information) < 1e14:
            return None
        gradient = [dot(row, hits - (hits + misses) * risk) for row in features]
        step, before = np.clip(np.linalg.solve(information, gradient), -5, 5), loss(coefficients)
        if np.abs(step).max() < 1e-10:
            break
        while loss(coefficients + step) > before * (1 + 1e-12):
            step = step / 2
        coefficients = coefficients + step
    else:
        return None
    covariance = np.linalg.inv(information)
    squares = table.positive["weight_sq"], table.negative["weight_sq"]
    scatter = products(squares[0] * (1 - risk) ** 2 + squares[1] * risk**2)
    variance = (covariance @ scatter @ covariance)[-1, -1]
    # The sandwich holds under weights and under a wrong slope, but is too small on few rows.
    if np.array_equal(squares[0] + squares[1], hits + misses):
        variance = max(variance, covariance[-1, -1])
    return Coefficient(float(coefficients[-1]), float(variance))


def intercept(table: ScoreTable, scale: ScoreScale) -> Coefficient | None:
    """The calibration intercept (Cox 1958), with the slope held at 1. Ideally it is 0."""
    return fitted(table, np.ones((1, len(table.lowest))), logits_of(table, scale))


def slope(table: ScoreTable, scale: ScoreScale) -> Coefficient | None:
    """The calibration slope (Cox 1958) of the outcome on the logit. Ideally it is 1."""
    logits = logits_of(table, scale)
    return fitted(table, np.array([np.ones_like(logits), logits - logits.mean()]), 0.0)


def recalibration(
    table: ScoreTable, scale: ScoreScale, confidence: float, applied: float = 1.0
) -> tuple[float, float] | None:
    """The line of logistic recalibration (Cox 1958), or None if no intercept fits.

    The slope comes multiplied by the one already `applied`, to three digits. It stays as it is
    unless it is clearly above 0 and clearly not 1. The intercept is on the table's own logits.
    """
    if scale.is_share:
        # No line moves a certain score.
        impossible, certain = scale.ends
        kept = (table.highest > impossible) & (table.lowest < certain)
        positive, negative = (
            {name: sums[kept] for name, sums in side.items()}
            for side in (table.positive, table.negative)
        )
        table = ScoreTable(table.lowest[kept], table.highest[kept], positive, negative)
    if not (table.positive["weight"].any() and table.negative["weight"].any()):
        return None
    total, fit = applied, None if is_separated(table) else slope(table, scale)
    if fit and min(fit.value, abs(fit.value - 1)) > z_for(confidence) * math.sqrt(fit.variance):
        total = float(f"{fit.value * applied:.3g}")
    logits = logits_of(table, scale) * total / applied
    level = fitted(table, np.ones((1, len(logits))), logits)
    return None if level is None else (total, level.value)


def net_benefit(outcomes: Floats, risk: Floats | float) -> Floats:
    """The net benefit (Vickers and Elkin 2006) of TP, FP, FN and TN, at a threshold of `risk`."""
    return divide(outcomes[TP] - outcomes[FP] * risk / (1 - risk), outcomes.sum(axis=0))


class Stability(NamedTuple):
    """The population stability index, with its interval and a test of no shift."""

    # Each band's part of the index.
    parts: Floats
    interval: Interval
    p_value: float


def stability(now: Floats, before: Floats, confidence: float, design_effect: float) -> Stability:
    """The index between two rows of effective counts. An empty band counts half a case.

    It is the divergence of Jeffreys 1946. Its interval is our own: see `chi_square` in
    docs/metrics.md, Intervals.
    """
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
