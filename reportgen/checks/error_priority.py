"""The spec names no worse error, or its costs contradict its scenario."""

from reportgen.checks.check import Check, Finding, fired, fired_if, silent, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.tasks.scenarios import SCENARIOS

# "Balanced" survives costs that differ by up to this factor.
_STILL_BALANCED = 3


class Evidence(CheckEvidence):
    scenario: str | None = None
    miss: float | None = None
    alarm: float | None = None


def measure(audit: Measurements) -> Finding:
    scenario, cost = audit.spec.scenario, audit.overall.cost
    if cost is None and scenario is None:
        # The spec has said that no class is the one to look for.
        if audit.spec.task in ("multiclass", "ordinal") and audit.positive_class is None:
            return skipped("no_positive_class")
        return fired("unnamed")
    errors = cost.of_errors() if cost else None
    if scenario is None or errors is None:
        return silent("pass")
    miss, alarm = errors
    contradicts = {
        "fn": miss < alarm,
        "fp": alarm < miss,
        "either": False,
        None: max(miss, alarm) > _STILL_BALANCED * min(miss, alarm),
    }
    evidence = Evidence(scenario=scenario, miss=miss, alarm=alarm)
    return fired_if(contradicts[SCENARIOS[scenario].worse_error], evidence)


CHECK = Check("error_priority", measure)
