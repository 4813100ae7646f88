"""The safety margin: the risk that fresh cases miss a target which these cases meet."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.options.shortfalls import SLACK
from reportgen.arrays import Floats
from reportgen.result import Estimate
from reportgen.result.options import Target
from reportgen.spec.models import Spec
from reportgen.spec.requirements import Requirement
from reportgen.stats.outcomes import divide
from reportgen.stats.significance import normal_tails, z_for


class Ends(NamedTuple):
    """Of an interval, for each way to decide."""

    low: Floats
    high: Floats


def capacity_rules(spec: Spec) -> list[Requirement]:
    """What the team can review, as a requirement, if that is not every case."""
    most = spec.hand_over.max_rate if spec.hand_over else spec.max_flag_rate
    if most is None or most >= 1:
        return []
    if spec.hand_over:
        return [Requirement(metric="automation_rate", min=1 - most)]
    return [Requirement(metric="flag_rate", max=most)]


def bearable_risk(context: Context) -> float:
    """The highest chance of missing any target at which advice may still promise them all."""
    return (1 - context.with_safety_margin().confidence) / 2 + SLACK


def risk_of_miss(
    context: Context, rule: Requirement, values: Floats, safe: Ends, judged: Ends | None = None
) -> Floats:
    """For each way to decide, the chance that fresh cases miss the rule.

    `safe` is the interval `with_safety_margin`. `judged` is the interval that must keep the bounds,
    under `evidence: interval`.
    """
    z, risk = z_for(context.with_safety_margin().confidence), np.zeros_like(values)
    low, high = judged or (values, values)
    if rule.min is not None:
        risk = risk + normal_tails(z * divide(low - rule.min, values - safe.low, np.inf))
    if rule.max is not None:
        risk = risk + normal_tails(z * divide(rule.max - high, safe.high - values, np.inf))
    return risk


def risk_of_estimate(context: Context, rule: Requirement, safe: Estimate) -> float:
    if safe.value is None:
        return 0.0
    if safe.low is None or safe.high is None:
        return math.inf
    value, low, high = np.array([[safe.value], [safe.low], [safe.high]])
    return float(risk_of_miss(context, rule, value, Ends(low, high))[0])


def without_margin(context: Context, risks: Mapping[Target, float]) -> list[Target]:
    """The riskiest targets, until the rest can be promised together."""
    promised = sorted(risks, key=lambda target: risks[target])
    while sum(risks[target] for target in promised) > bearable_risk(context):
        promised.pop()
    return [target for target in risks if target not in promised]
