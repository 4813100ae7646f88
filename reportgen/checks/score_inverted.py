"""The score ranks the positive class lower. It is never flipped silently."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, always, fired, silent, skipped
from reportgen.result import Estimate, Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    of_class: str | None = None
    auc: float | None = None


def _is_inverted(auc: Estimate | None) -> bool:
    return auc is not None and auc.high is not None and auc.high < 0.5


def measure(audit: Measurements) -> Finding:
    auc = audit.overall.metrics.get("roc_auc")
    if auc is None:
        return skipped("no_score")
    if auc.high is None:
        return skipped("too_few_cases")
    if _is_inverted(auc):
        return fired("found", Evidence(auc=auc.value))
    # Swapped probability columns can hide behind a sound average.
    for name, one in audit.overall.per_class.items():
        if _is_inverted(one.metrics.get("roc_auc")):
            return fired("of_class", Evidence(of_class=name, auc=one.metrics["roc_auc"].value))
    return silent("pass", Evidence(auc=auc.value))


CHECK = Check("score_inverted", measure, Rank.DATA, always(Bearing.DOUBT), section="scores")
