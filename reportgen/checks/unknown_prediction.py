"""The model answers with labels that are no class."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, fired, fired_if
from reportgen.checks.settings import ToleratesShare
from reportgen.spec.free_text import UNREAD

if TYPE_CHECKING:
    from reportgen.result import Measurements


def measure(audit: Measurements, settings: ToleratesShare) -> Finding:
    classes = set(audit.classes)
    strays: dict[str, float] = defaultdict(float)
    for row in audit.overall.confusion.values():
        for label in row.keys() - classes:
            strays[label] += row[label]
    count = sum(strays.values())
    share = count / audit.overall.weight
    labels = sorted(strays, key=lambda label: (-strays[label], label))[:5]
    is_over = share > settings.max_share
    if is_over and UNREAD in strays and not audit.spec.privacy:
        return fired(
            "unread",
            count=count,
            share=share,
            labels=labels,
            unread_count=strays[UNREAD],
            unread=audit.data["test"].unread,
        )
    return fired_if(is_over, count=count, share=share, labels=labels)


CHECK = Check("unknown_prediction", measure, ToleratesShare)
