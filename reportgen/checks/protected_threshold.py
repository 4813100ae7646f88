"""The threshold depends on a column under `fairness`."""

from reportgen.checks.check import Bearing, Check, Finding, always, fired, silent, skipped
from reportgen.labels import match
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.models import Spec
from reportgen.spec.thresholds import Threshold, ThresholdByRisk


class Evidence(CheckEvidence):
    column: str | None = None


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
    return _protected_column(spec, spec.threshold_of(challenger))


def measure(audit: Measurements) -> Finding:
    if audit.spec.fairness is None:
        return skipped("no_fairness")
    if audit.spec.threshold is None:
        return skipped("no_threshold")
    column = _protected_column(audit.spec, audit.spec.threshold)
    return silent("pass") if column is None else fired("found", Evidence(column=column))


CHECK = Check("protected_threshold", measure, bearing=always(Bearing.ATTENTION))
