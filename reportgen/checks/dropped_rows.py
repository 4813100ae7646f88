"""Many rows were dropped, or they came mostly from one class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.checks.check import Bearing, Check, Finding, Rank, fired, silent
from reportgen.checks.settings import MaxShare, Tested

if TYPE_CHECKING:
    from reportgen.result import CheckResult, Measurements


class DroppedRows(Tested):
    max_share: MaxShare = 0.05


def measure(audit: Measurements, settings: DroppedRows) -> Finding:
    data, kept = audit.data["test"], audit.overall.cases
    labelled = sum(data.dropped_by_class.values())
    dropped = labelled + data.dropped_without_label
    share = dropped / (dropped + kept)
    if share > settings.max_share:
        return fired(count=dropped, share=share)
    for name, gone in data.dropped_by_class.items():
        stayed = audit.overall.per_class[name].cases
        p_value = stats.significance.fisher_lower(
            stayed, gone, kept - stayed, labelled - gone
        ) * len(audit.classes)
        if gone > settings.max_share * (gone + stayed) and stats.significance.is_significant(
            p_value, settings.alpha
        ):
            return fired("one_class", of_class=name, count=gone, share=gone / (gone + stayed))
    for role, source in audit.data.items():
        gone, offered = source.rows.dropped, source.rows.dropped + source.rows.used
        if role != "test" and gone > settings.max_share * offered:
            return fired("other_source", role=role, count=gone, share=gone / offered)
    return silent(count=dropped, share=share)


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """Past a fifth of the judged cases, or of one class, what is left may say anything."""
    is_large = outcome.finding != "other_source" and (outcome.number("share") or 0) > 0.2
    return Bearing.DOUBT if is_large else Bearing.ATTENTION


CHECK: Check[DroppedRows] = Check("dropped_rows", measure, DroppedRows, Rank.DATA, _bearing)
