"""The model answers with labels that are no class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, fired, fired_if
from reportgen.checks.odd_classes import column_sums
from reportgen.checks.settings import ToleratesShare
from reportgen.spec.free_text import UNREAD
from reportgen.tasks import UNQUOTED

if TYPE_CHECKING:
    from reportgen.result import Measurements

_MOST_NAMED = 5


def measure(audit: Measurements, settings: ToleratesShare) -> Finding:
    classes = set(audit.classes)
    answers = column_sums(audit.overall.confusion.values())
    strays = {label: count for label, count in answers.items() if label not in classes}
    count = sum(strays.values())
    share = count / audit.overall.weight
    labels = sorted(strays.keys() - {UNQUOTED}, key=lambda label: (-strays[label], label))[
        :_MOST_NAMED
    ]
    is_over = share > settings.max_share
    if is_over and UNREAD in strays and audit.data["test"].unread:
        return fired(
            "unread",
            count=count,
            share=share,
            labels=labels,
            unread_count=strays[UNREAD],
            unread=audit.data["test"].unread,
        )
    if is_over and not labels:
        return fired("unquoted", count=count, share=share)
    return fired_if(is_over, count=count, share=share, labels=labels)


CHECK = Check("unknown_prediction", measure, ToleratesShare)
