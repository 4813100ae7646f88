"""Another hand-over would do clearly better, or too many cases go to a person."""

from collections.abc import Mapping

from reportgen.checks.check import Finding, fired, silent, skipped
from reportgen.checks.costlier_than_baseline import is_no_cheaper_than_baseline
from reportgen.checks.shared.targets import is_over_max_rate
from reportgen.checks.threshold_suboptimal.gain import (
    NEXT_TO_NOTHING,
    Evidence,
    gain_of,
    is_clear_gain,
)
from reportgen.result import Estimate, HandOverAdvice, Measurements

_LEAST_AUTOMATION = 0.01


def advised_hand_over(audit: Measurements) -> HandOverAdvice | None:
    return audit.thresholds.hand_over if audit.thresholds else None


def _relative_gain(audit: Measurements, advised: HandOverAdvice) -> float:
    """A saving as a share of today's cost, or else the further share that is automated."""
    advice = advised.advice
    gain = gain_of(advice)
    today = abs(audit.overall.metrics[advice.objective].value or 0.0)
    return gain / today if advice.saving and today else gain


def _errs_more_than_it_automates(audit: Measurements, advised: HandOverAdvice) -> bool:
    """Without costs, only the targets hold mistakes down, and they may cover one kind alone."""
    if advised.advice.saving or advised.advice.meets_on_test:
        return False

    def decided_rightly(metrics: Mapping[str, Estimate]) -> float:
        return (metrics["automation_rate"].value or 0.0) * (metrics["accuracy"].value or 0.0)

    return decided_rightly(advised.metrics) < decided_rightly(audit.overall.metrics)


def objection(audit: Measurements, advised: HandOverAdvice) -> str | None:
    """Why a sensible person would not make that change."""
    if advised.advice.newly_broken:
        return "unsafe"
    if advised.automation_rate < _LEAST_AUTOMATION:
        return "hands_over_everything"
    if is_no_cheaper_than_baseline(audit, advised.cost):
        return "no_skill"
    if _errs_more_than_it_automates(audit, advised):
        return "more_mistakes"
    if not advised.advice.meets_on_test and _relative_gain(audit, advised) < NEXT_TO_NOTHING:
        return "small"
    return None


def _change(audit: Measurements, advised: HandOverAdvice) -> Finding:
    advice, max_gain = advised.advice, audit.spec.checks.threshold_suboptimal.max_gain
    evidence = Evidence(
        metric=advice.objective,
        today=audit.overall.metrics[advice.objective].value,
        advised=advised.metrics[advice.objective].value,
    )
    if advice.newly_broken or _errs_more_than_it_automates(audit, advised):
        return silent("hand_over_kept", evidence)
    if is_clear_gain(audit, advice) and _relative_gain(audit, advised) >= max_gain:
        return fired("hand_over", evidence)
    if advice.meets_on_test:
        return fired("hand_over_requirement", Evidence(meets=advice.meets_on_test) | evidence)
    return silent("hand_over_kept", evidence)


def measure(audit: Measurements) -> Finding:
    assert audit.spec.hand_over is not None
    advised = advised_hand_over(audit)
    finding = _change(audit, advised) if advised else skipped("no_hand_over_advice")
    is_urged = advised and finding.outcome == "fired" and not objection(audit, advised)
    if is_urged or not is_over_max_rate(audit):
        return finding
    automated = (audit.production or audit.overall).metrics["automation_rate"].value or 0.0
    evidence = Evidence(
        rate=1 - automated,
        capacity=audit.spec.hand_over.max_rate,
        in_production=audit.production is not None,
    )
    return fired("over_max_rate", evidence)
