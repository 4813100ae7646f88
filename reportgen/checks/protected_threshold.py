"""The threshold depends on a column under `fairness`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Bearing, Check, Finding, always, fired, silent, skipped
from reportgen.checks.settings import CheckSettings, Severity
from reportgen.labels import match
from reportgen.spec.thresholds import Threshold, ThresholdByRisk

if TYPE_CHECKING:
    from reportgen.result import Measurements
    from reportgen.spec.models import Spec


class ProtectedThreshold(CheckSettings):
    severity: Severity = "fail"


def _protected_column(spec: Spec, threshold: Threshold | None) -> str | None:
    if spec.fairness is None or not isinstance(threshold, ThresholdByRisk):
        return None
    cuts = {*threshold.values.values(), threshold.default} - {None}
    return match(threshold.by, set(spec.fairness.columns)) if len(cuts) > 1 else None


def protected_column_of(spec: Spec, name: str) -> str | None:
    """The fairness column by which that challenger's threshold differs, if there is one."""
    challenger = spec.challengers.get(name)
    if challenger is None or challenger.prediction is not None or challenger.top is not None:
        return None
    return _protected_column(
        spec, spec.threshold if challenger.threshold is None else challenger.threshold
    )


def measure(audit: Measurements, settings: ProtectedThreshold) -> Finding:
    if audit.spec.fairness is None:
        return skipped("no_fairness")
    if audit.spec.threshold is None:
        return skipped("no_threshold")
    column = _protected_column(audit.spec, audit.spec.threshold)
    return silent() if column is None else fired(column=column)


CHECK: Check[ProtectedThreshold] = Check(
    "protected_threshold", measure, ProtectedThreshold, bearing=always(Bearing.ATTENTION)
)
