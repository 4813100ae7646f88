"""The spec names no worse error, or its costs contradict its scenario."""

from reportgen.checks.finding import Finding, fired, fired_if, silent
from reportgen.result import Result
from reportgen.spec.scenarios import SCENARIOS

# "Balanced" survives costs that differ by up to this factor.
_STILL_BALANCED = 3


def check(result: Result) -> Finding:
    scenario, cost = result.spec.scenario, result.overall.cost
    if cost is None:
        return fired("unnamed") if scenario is None else silent()
    if scenario is None or cost.unit is None:
        return silent()
    tp, fp, fn, tn = cost.unit.values()
    if tp is None or fp is None or fn is None or tn is None:
        return silent()
    # An error costs what it adds to the right answer.
    miss, alarm = fn - tp, fp - tn
    contradicts = {
        "fn": miss < alarm,
        "fp": alarm < miss,
        None: max(miss, alarm) > _STILL_BALANCED * min(miss, alarm),
    }
    return fired_if(
        contradicts[SCENARIOS[scenario].worse_error], scenario=scenario, miss=miss, alarm=alarm
    )
