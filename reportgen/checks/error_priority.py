"""The spec names no worse error, or its costs contradict its scenario."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, fired, fired_if, silent, skipped
from reportgen.checks.settings import CheckSettings
from reportgen.tasks.scenarios import SCENARIOS

if TYPE_CHECKING:
    from reportgen.result import Measurements

# "Balanced" survives costs that differ by up to this factor.
_STILL_BALANCED = 3


def measure(audit: Measurements, settings: CheckSettings) -> Finding:
    scenario, cost = audit.spec.scenario, audit.overall.cost
    if cost is None and scenario is None:
        # The spec has said that no class is the one to look for.
        if audit.spec.task in ("multiclass", "ordinal") and audit.positive_class is None:
            return skipped("no_positive_class")
        return fired("unnamed")
    errors = cost.of_errors() if cost else None
    if scenario is None or errors is None:
        return silent()
    miss, alarm = errors
    contradicts = {
        "fn": miss < alarm,
        "fp": alarm < miss,
        "either": False,
        None: max(miss, alarm) > _STILL_BALANCED * min(miss, alarm),
    }
    return fired_if(
        contradicts[SCENARIOS[scenario].worse_error], scenario=scenario, miss=miss, alarm=alarm
    )


CHECK = Check("error_priority", measure, CheckSettings)
