"""The probabilities do not mean what they say."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    settings = result.spec.checks.miscalibration
    if not result.facts.calibration:
        return skipped("no_probabilities")
    off = [
        found
        for found in result.facts.calibration
        if found.p_value < settings.alpha
        and (found.ece >= settings.max_ece or found.relative_error >= settings.max_relative_error)
    ]
    worst = max(off or result.facts.calibration, key=lambda found: found.relative_error)
    return fired_if(bool(off), **worst.model_dump())
