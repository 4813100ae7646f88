"""Another threshold or hand-over would do clearly better, or people have too much to review."""

from reportgen.checks.check import Bearing, Check, Finding, Step, fired, silent, skipped
from reportgen.checks.shared.adjustments import (
    gain_of,
    is_clear_gain,
    leading_adjustment,
    why_hollow,
)
from reportgen.checks.shared.targets import is_over_capacity
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.result.options import BY_COST, CAPACITY, metrics_of

# The findings that people have too much to review.
OVERLOADS = ("over_capacity", "over_max_rate", "over_lately")
# By option: the findings of a saving, of another gain, of a target that is met, and of nothing.
_FINDINGS = {
    "threshold": ("saving", "found", "requirement", "pass"),
    "by_label": ("saving", "found", "requirement", "pass"),
    "expected_loss": ("loss_saving", "found", "loss_requirement", "pass"),
    "hand_over": ("hand_over", "hand_over", "hand_over_requirement", "hand_over_kept"),
    BY_COST: ("by_cost", "by_cost", "by_cost_requirement", "by_cost_kept"),
}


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
    since: str | None = None


def _gain(audit: Measurements, way: str) -> Finding:
    option, (saves, gains, meets, nothing) = audit.options[way], _FINDINGS[way]
    assert option.objective is not None
    evidence = Evidence(
        threshold=option.cuts[0] if way in ("threshold", "expected_loss") else None,
        metric=option.objective,
        today=(audit.production or audit.overall).metrics[option.objective].value,
        advised=option.in_use.metrics[option.objective].value,
        in_production=audit.production is not None,
    )
    is_clear = is_clear_gain(audit, option)
    if why_hollow(audit, way):
        return silent("held_back" if is_clear else nothing, evidence)
    if is_clear and gain_of(audit, option) >= audit.spec.checks.threshold_suboptimal.max_gain:
        if option.saving:
            return fired(saves, Evidence(saving=option.saving.value) | evidence)
        return fired(gains, evidence)
    if option.meets:
        return fired(meets, Evidence(meets=metrics_of(audit.spec, option.meets)) | evidence)
    return silent("small" if is_clear else nothing, evidence)


def _overload(audit: Measurements) -> Finding | None:
    spec, metrics = audit.spec, (audit.production or audit.overall).metrics
    is_live = audit.production is not None
    if spec.hand_over and (most := spec.hand_over.max_rate) is not None:
        automated = metrics["automation_rate"]
        if automated.high is not None and 1 - automated.high > most + 1e-12:
            rate = 1 - (automated.value or 0.0)
            return fired("over_max_rate", Evidence(rate=rate, capacity=most, in_production=is_live))
    if is_over_capacity(audit):
        evidence = Evidence(rate=metrics["flag_rate"].value, capacity=spec.max_flag_rate)
        return fired("over_capacity", evidence | Evidence(in_production=is_live))
    if late := audit.facts.late_overload:
        rate, most = late.value, spec.max_flag_rate
        if spec.hand_over:
            rate, most = 1 - late.value, spec.hand_over.max_rate
        return fired("over_lately", Evidence(rate=rate, capacity=most, since=late.since))
    return None


def measure(audit: Measurements) -> Finding:
    if overload := _overload(audit):
        return overload
    if audit.spec.is_pending:
        return skipped("pending")
    if audit.thresholds is None and audit.spec.hand_over is None and BY_COST not in audit.options:
        return skipped("no_score")
    if (way := leading_adjustment(audit)) is None:
        return skipped("no_hand_over_advice" if audit.spec.hand_over else "no_advice")
    return _gain(audit, way)


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """A saving bears on the conclusion through its option, in `decide/`."""
    return Bearing.ATTENTION if outcome.finding in OVERLOADS else Bearing.NONE


def _action(audit: Measurements, outcome: CheckResult) -> Step | None:
    is_relieved = any(one.urged and CAPACITY in one.meets for one in audit.options.values())
    return Step(outcome.finding) if outcome.finding in OVERLOADS and not is_relieved else None


CHECK = Check(
    "threshold_suboptimal", measure, bearing=_bearing, action=_action, needs_all_outcomes=True
)
