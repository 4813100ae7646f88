"""The last human review is too long ago."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, fired, fired_if, skipped
from reportgen.checks.settings import CheckSettings

if TYPE_CHECKING:
    from reportgen.result import Measurements


def measure(audit: Measurements, settings: CheckSettings) -> Finding:
    review = audit.spec.review
    if review is None or review.every_days is None:
        return skipped("no_review")
    if review.last is None:
        return fired("never", every=review.every_days)
    days = (audit.as_of - review.last).days
    return fired_if(
        days > review.every_days, last=review.last.isoformat(), days=days, every=review.every_days
    )


CHECK = Check("manual_review", measure, CheckSettings)
