"""The last human review is too long ago."""

from reportgen.checks.finding import Finding, fired, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    review = result.spec.review
    if review is None or review.every_days is None:
        return skipped("no_review")
    if review.last is None:
        return fired("never", every=review.every_days)
    days = (result.as_of - review.last).days
    return fired_if(
        days > review.every_days, last=review.last.isoformat(), days=days, every=review.every_days
    )
