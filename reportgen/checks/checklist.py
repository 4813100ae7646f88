"""The list of checks, and the verdict."""

from collections.abc import Callable

from reportgen.checks import (
    accuracy_trap,
    class_imbalance,
    costlier_than_baseline,
    decision_mismatch,
    distribution_shift,
    dropped_rows,
    duplicate_ids,
    error_priority,
    low_support,
    manual_review,
    metric_choice,
    miscalibration,
    positive_is_majority,
    production_mismatch,
    regression,
    score_inverted,
    selective_labels,
    slice_gap,
    stale_data,
    threshold_suboptimal,
    train_test_overlap,
    unknown_prediction,
    weak_class,
)
from reportgen.checks.finding import Finding, skipped
from reportgen.result import VERDICTS, CheckResult, Result, Status
from reportgen.spec.check_settings import CheckSettings

# In the order in which findings deserve attention: first those that cast doubt on the numbers.
CHECKS: dict[str, Callable[[Result], Finding]] = {
    "selective_labels": selective_labels.check,
    "stale_data": stale_data.check,
    "score_inverted": score_inverted.check,
    "train_test_overlap": train_test_overlap.check,
    "duplicate_ids": duplicate_ids.check,
    "dropped_rows": dropped_rows.check,
    "decision_mismatch": decision_mismatch.check,
    "unknown_prediction": unknown_prediction.check,
    "costlier_than_baseline": costlier_than_baseline.check,
    "threshold_suboptimal": threshold_suboptimal.check,
    "regression": regression.check,
    "slice_gap": slice_gap.check,
    "accuracy_trap": accuracy_trap.check,
    "weak_class": weak_class.check,
    "low_support": low_support.check,
    "production_mismatch": production_mismatch.check,
    "miscalibration": miscalibration.check,
    "distribution_shift": distribution_shift.check,
    "manual_review": manual_review.check,
    "positive_is_majority": positive_is_majority.check,
    "error_priority": error_priority.check,
    "metric_choice": metric_choice.check,
    "class_imbalance": class_imbalance.check,
}


def apply_checks(result: Result) -> None:
    """Fill in `checks` and `verdict`."""
    for name, check in CHECKS.items():
        settings: CheckSettings = getattr(result.spec.checks, name)
        finding = check(result) if settings.enabled else skipped("disabled")
        status: Status = "skipped" if finding.outcome == "skipped" else "pass"
        if finding.outcome == "fired":
            waived = settings.waive is not None and result.as_of <= settings.waive.until
            status = "waived" if waived else settings.severity
        result.checks[name] = CheckResult(
            status=status, finding=finding.key, evidence=finding.evidence, waiver=settings.waive
        )
    statuses = {part.status for part in result.checks.values()} | {
        r.status for r in result.requirements
    }
    result.verdict = max((v for v in VERDICTS if v in statuses), key=VERDICTS.index, default="pass")
