"""The model answers with labels that are no class."""

from reportgen.checks.check import Check, Finding, fired, fired_if, skipped
from reportgen.checks.suspect_labels.odd_classes import column_sums
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.free_text import UNREAD
from reportgen.tasks import UNQUOTED

_MOST_NAMED = 5


class Evidence(CheckEvidence):
    count: float | None = None
    share: float | None = None
    labels: list[str] | None = None
    unread_count: float | None = None
    unread: list[str] | None = None


def measure(audit: Measurements) -> Finding:
    if audit.task.has_label_sets:
        return skipped("label_sets")
    classes = set(audit.classes)
    answers = column_sums(audit.overall.confusion.values())
    strays = {label: count for label, count in answers.items() if label not in classes}
    count = sum(strays.values())
    share = count / audit.overall.weight
    quotable = sorted(strays.keys() - {UNQUOTED}, key=lambda label: (-strays[label], label))
    labels = quotable[:_MOST_NAMED]
    is_over = share > audit.spec.checks.unknown_prediction.max_share
    evidence = Evidence(count=count, share=share, labels=labels)
    if is_over and UNREAD in strays and (unread := audit.data["test"].unread):
        return fired("unread", evidence | Evidence(unread_count=strays[UNREAD], unread=unread))
    if is_over and not labels:
        return fired("unquoted", Evidence(count=count, share=share))
    return fired_if(is_over, evidence)


CHECK = Check("unknown_prediction", measure)
