"""The check's evidence, and whether the advised threshold or hand-over gains enough."""

from reportgen.checks.check import Finding, fired, silent
from reportgen.metrics.registry import METRICS
from reportgen.result import Advice, Measurements
from reportgen.result.judgements import CheckEvidence

# Of today's cost, or on the scale of another objective. A lower `max_gain` reports it, and no more.
NEXT_TO_NOTHING = 0.01


class Evidence(CheckEvidence):
    saving: float | None = None
    meets: list[str] | None = None
    threshold: float | None = None
    metric: str | None = None
    today: float | None = None
    advised: float | None = None
    rate: float | None = None
    capacity: float | None = None
    in_production: bool | None = None


def gain_of(advice: Advice) -> float:
    """By how much it betters its objective."""
    change = advice.differences[advice.objective]
    return METRICS[advice.objective].gain(change.value or 0.0)


def gains_at_least(advice: Advice, today: float, least: float) -> bool:
    """A saving is judged against today's cost, and any other gain as it stands."""
    unit = abs(today) if advice.saving else 1.0
    return gain_of(advice) >= least * unit


def is_clear_gain(audit: Measurements, advice: Advice) -> bool:
    change = advice.differences[advice.objective]
    return gain_of(advice) > 0 and change.is_clear(audit.spec.confidence)


def gain_finding(audit: Measurements, advice: Advice, today: float, evidence: Evidence) -> Finding:
    """`today` is the objective's value under today's decisions."""
    # Advice never leaves a requirement worse off than today's decisions do.
    if advice.newly_broken:
        return silent("pass", evidence)
    max_gain = audit.spec.checks.threshold_suboptimal.max_gain
    is_worthwhile = is_clear_gain(audit, advice) and gains_at_least(advice, today, max_gain)
    if is_worthwhile and advice.saving:
        return fired("saving", Evidence(saving=advice.saving.value) | evidence)
    if is_worthwhile:
        return fired("found", evidence)
    if advice.meets_on_test:
        return fired("requirement", Evidence(meets=advice.meets_on_test) | evidence)
    return silent("pass", evidence)
