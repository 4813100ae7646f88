"""The model answers with labels that are no class."""

from collections.abc import Mapping
from dataclasses import replace

from reportgen.checks.check import Check, Finding, Step, fired, silent, skipped
from reportgen.checks.shared.targets import is_clearly_missed
from reportgen.checks.suspect_labels.odd_classes import column_sums
from reportgen.result import CheckResult, Measurements
from reportgen.result.facts import Answered
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.free_text import UNREAD
from reportgen.tasks import UNQUOTED

_MOST_NAMED = 5
# The `detail` of its action, where they explain a missed target.
EXPLAINS = "explains"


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
    evidence = Evidence(count=count, share=share, labels=labels)
    is_over = share > audit.spec.checks.unknown_prediction.max_share
    misses = (audit.requirements[index] for index in audit.facts.explained_by_refusals)
    if not is_over and not any(map(is_clearly_missed, misses)):
        return silent("pass", evidence)
    if UNREAD in strays and (unread := audit.data["test"].unread):
        finding = fired("unread", evidence | Evidence(unread_count=strays[UNREAD], unread=unread))
    elif labels:
        finding = fired("found", evidence)
    else:
        finding = fired("unquoted", Evidence(count=count, share=share))
    return replace(finding, only_warns=not is_over)


def explained(audit: Measurements, checks: Mapping[str, CheckResult]) -> dict[int, Answered]:
    """The missed targets that refusals explain. Empty unless the check counts."""
    outcome = checks.get("unknown_prediction")
    return audit.facts.explained_by_refusals if outcome and outcome.counts else {}


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    return Step(EXPLAINS if audit.facts.explained_by_refusals else None)


CHECK = Check("unknown_prediction", measure, action=_action)
