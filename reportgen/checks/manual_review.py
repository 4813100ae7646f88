"""The last human review is too long ago."""

from reportgen.checks.check import Check, Finding, fired, fired_if, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    last: str | None = None
    days: int | None = None
    every: int | None = None


def measure(audit: Measurements) -> Finding:
    review = audit.spec.review
    if review is None or review.every_days is None:
        return skipped("no_review")
    if review.last is None:
        return fired("never", Evidence(every=review.every_days))
    days = (audit.as_of - review.last).days
    evidence = Evidence(last=review.last.isoformat(), days=days, every=review.every_days)
    return fired_if(days > review.every_days, evidence)


CHECK = Check("manual_review", measure)
