"""Many cases were dropped or have no prediction, or they came mostly from one class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.checks.check import Bearing, Check, Finding, Rank, fired, silent
from reportgen.checks.settings import MaxShare, Tested

if TYPE_CHECKING:
    from reportgen.result import CheckResult, Measurements

# Past this share of the judged cases, or of one class, what is left may say anything.
_MOST_TO_TELL = 0.2


class DroppedRows(Tested):
    max_share: MaxShare = 0.05


def measure(audit: Measurements, settings: DroppedRows) -> Finding:
    data, kept = audit.data["test"], audit.overall.cases
    labelled = sum(data.dropped_by_class.values())
    dropped = labelled + data.dropped_without_label
    if data.unanswered > settings.max_share * (data.unanswered + (data.matched_labels or 0)):
        dropped += data.unanswered
        share = dropped / (dropped + kept)
        return fired("no_prediction", unanswered=data.unanswered, count=dropped, share=share)
    share = dropped / (dropped + kept)
    if share > settings.max_share:
        return fired(count=dropped, share=share)
    for name, gone in data.dropped_by_class.items():
        stayed = audit.overall.per_class[name].cases
        alone = stats.significance.fisher_lower(stayed, gone, kept - stayed, labelled - gone)
        is_real = stats.significance.is_significant(alone * len(audit.classes), settings.alpha)
        if is_real and gone > settings.max_share * (gone + stayed):
            return fired("one_class", of_class=name, count=gone, share=gone / (gone + stayed))
    for role, source in audit.data.items():
        gone, offered = source.rows.dropped, source.rows.dropped + source.rows.used
        if role != "test" and gone > settings.max_share * offered:
            return fired("other_source", role=role, count=gone, share=gone / offered)
    return silent(count=dropped, share=share)


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    is_large = outcome.finding != "other_source" and (outcome.number("share") or 0) > _MOST_TO_TELL
    return Bearing.DOUBT if is_large else Bearing.ATTENTION


CHECK: Check[DroppedRows] = Check("dropped_rows", measure, DroppedRows, Rank.DATA, _bearing)
