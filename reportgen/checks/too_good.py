"""The model is so nearly perfect that the truth may have leaked into it."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, always, fired, silent, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence

_LEAST_IN_A_CLASS = 100
_FEW_MISTAKES = 0.001


class Evidence(CheckEvidence):
    cases: int | None = None
    auc: float | None = None


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.too_good
    overall, has_sets = audit.overall, audit.task.has_label_sets
    large = sum(one.cases >= _LEAST_IN_A_CLASS for one in overall.per_class.values())
    right = overall.metrics["subset_accuracy" if has_sets else "accuracy"].value
    if overall.cases < settings.min_cases or large < 2 or right is None:
        return skipped("too_few_cases")
    # To be right about the easy cases that it keeps for itself is no wonder.
    if right >= 1 - 1e-12 and not (overall.hand_over and overall.hand_over.cases):
        return fired("found", Evidence(cases=overall.cases))
    ranking = overall.metrics.get("roc_auc") if len(audit.classes) == 2 and not has_sets else None
    if ranking and (ranking.value or 0.0) > settings.max_auc and right > 1 - _FEW_MISTAKES:
        return fired("nearly", Evidence(cases=overall.cases, auc=ranking.value))
    return silent("pass")


CHECK = Check("too_good", measure, Rank.DATA, always(Bearing.ATTENTION), needs_all_outcomes=True)
