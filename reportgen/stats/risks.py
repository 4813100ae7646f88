"""What a validator asks of predicted risks: their level, their slope, and their net benefit."""

import math
import sys
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats
from reportgen.scales import ScoreScale
from reportgen.stats.curves import dot
from reportgen.stats.intervals import Interval
from reportgen.stats.outcomes import FP, TP, divide
from reportgen.stats.significance import z_for
from reportgen.tables.counts import ScoreTable

_MOST_STEPS = 100
# The log-odds of a certain 0 or 1, kept just inside as in the log loss.
_LARGEST_LOGIT = -math.log(sys.float_info.epsilon)


class Coefficient(NamedTuple):
    value: float
    variance: float


def observed_over_expected(table: ScoreTable, confidence: float) -> tuple[float, Interval | None]:
    """With Byar's interval for a count, at the count that the ratio's variance implies."""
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

    def byar(count: float, z: float) -> float:
        return count * max(0.0, 1 - 1 / (9 * count) + z / (3 * math.sqrt(count))) ** 3

    low = byar(count, -z) if count else 0.0
    return ratio, Interval(low * unit / expected, byar(count + 1, z) * unit / expected, "byar")


def logits_of(table: ScoreTable, scale: ScoreScale) -> Floats:
    """Of each entry. One that holds several scores has that of their mean risk."""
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
    """The last coefficient of a logistic regression, by Newton's method with halved steps."""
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
    return fitted(table, np.ones((1, len(table.lowest))), logits_of(table, scale))


def slope(table: ScoreTable, scale: ScoreScale) -> Coefficient | None:
    logits = logits_of(table, scale)
    return fitted(table, np.array([np.ones_like(logits), logits - logits.mean()]), 0.0)


def net_benefit(outcomes: Floats, risk: Floats | float) -> Floats:
    """Of flagging at that risk, which says how many false alarms one catch is worth."""
    return divide(outcomes[TP] - outcomes[FP] * risk / (1 - risk), outcomes.sum(axis=0))
