"""Running the checks, and the verdict."""

from collections.abc import Mapping

from reportgen.checks.check import Check, skipped
from reportgen.checks.registry import CHECKS
from reportgen.result import VERDICTS, CheckResult, Measurements, Status, Verdict
from reportgen.spec.check_settings import CheckSettings

Outcomes = Mapping[str, CheckResult]
# Only these run while the outcomes are pending.
_WITHOUT_TRUTH = {
    "decision_mismatch",
    "dropped_rows",
    "duplicate_ids",
    "fairness_gap",
    "manual_review",
    "policy_override",
    "protected_threshold",
    "score_shift",
    "stale_data",
    "threshold_suboptimal",
}


def counted(checks: Outcomes) -> list[str]:
    """The checks that fired and are not waived, in the order of attention."""
    return [name for name in CHECKS if name in checks and checks[name].counts]


def _run(check: Check, audit: Measurements) -> CheckResult:
    settings: CheckSettings = getattr(audit.spec.checks, check.name)
    if not settings.enabled:
        finding = skipped("disabled")
    elif audit.spec.is_pending and check.name not in _WITHOUT_TRUTH:
        finding = skipped("pending")
    elif check.needs_all_outcomes and audit.knows_only_passed:
        finding = skipped("passed_only")
    else:
        finding = check.measure(audit)
    status: Status = "skipped" if finding.outcome == "skipped" else "pass"
    if finding.outcome == "fired":
        severity: Status = "warn" if finding.only_warns else settings.severity
        status = "waived" if settings.waived_on(audit.as_of) else severity
    evidence = vars(finding.evidence) if finding.evidence else {}
    return CheckResult(status=status, finding=finding.key, evidence=evidence, waiver=settings.waive)


def run_checks(audit: Measurements) -> dict[str, CheckResult]:
    return {name: _run(check, audit) for name, check in CHECKS.items()}


def verdict_of(audit: Measurements, checks: Outcomes) -> Verdict:
    statuses = {check.status for check in checks.values()}
    # A target with no previous period to go by must neither pass in silence nor block.
    statuses |= {"warn" if rule.status == "skipped" else rule.status for rule in audit.requirements}
    return max((v for v in VERDICTS if v in statuses), key=VERDICTS.index, default="pass")
