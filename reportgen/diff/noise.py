"""Whether an estimate moved by more than noise between two results."""

import math
from typing import NamedTuple

from reportgen.result import Estimate
from reportgen.stats.significance import normal_tail, z_for


class Measured(NamedTuple):
    estimate: Estimate
    # The level of its interval.
    confidence: float


def p_value_between(old: Measured, new: Measured) -> float | None:
    """From the side of each interval that faces the other estimate, as for independent samples."""
    (lower, lower_level), (upper, upper_level) = sorted(
        (old, new), key=lambda side: side.estimate.value or 0
    )
    if lower.value is None or upper.value is None or lower.high is None or upper.low is None:
        return None
    error = math.hypot(
        (lower.high - lower.value) / z_for(lower_level),
        (upper.value - upper.low) / z_for(upper_level),
    )
    return 2 * normal_tail((upper.value - lower.value) / error) if error else None
