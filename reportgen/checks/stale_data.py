"""A feed has stopped, so old data would pass under a new date."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, always, fired, silent, skipped
from reportgen.result import DataFacts, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.check_settings import StaleData

# Joined labels count as stopped once this many were expected and none came.
_EXPECTED_LABELS = 10


class Evidence(CheckEvidence):
    last: str | None = None
    due: str | None = None
    days: int | None = None


def _labels_cover_window(audit: Measurements) -> bool:
    """An audit of a past month, pinned by `window.ending`, needs no fresh labels."""
    data, window = audit.data["test"], audit.spec.data.test.window
    if window is None or window.ending is None or data.window is None or data.mature_to is None:
        return False
    _, last_day = data.window
    return data.mature_to >= last_day


def _labels_stopped(data: DataFacts, settings: StaleData) -> bool:
    if not (data.listed and data.last_listed_day and data.last_day):
        return False
    quiet_days = (data.last_day - data.last_listed_day).days
    rows_after = data.rows_after_last_listed
    rows_before = data.rows.used - rows_after
    many_expected = rows_after * data.listed >= _EXPECTED_LABELS * rows_before
    return quiet_days > settings.max_gap_days / 2 and many_expected


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.stale_data
    data = audit.data["test"]
    if data.complete_to is not None:
        age = (audit.as_of - data.complete_to).days
        if age > settings.max_age_days and not _labels_cover_window(audit):
            return fired("labels", Evidence(last=data.complete_to.isoformat(), days=age))
    if data.last_day is None:
        return skipped("no_time")
    due = min(day for day in (audit.as_of, data.mature_to, data.window and data.window[1]) if day)
    days = (due - data.last_day).days
    if days > (settings.max_gap_days if data.window else settings.max_age_days):
        evidence = Evidence(last=data.last_day.isoformat(), due=due.isoformat(), days=days)
        return fired("found", evidence)
    if data.last_listed_day and _labels_stopped(data, settings):
        age = (audit.as_of - data.last_listed_day).days
        return fired("labels", Evidence(last=data.last_listed_day.isoformat(), days=age))
    return silent("pass", Evidence(last=data.last_day.isoformat()))


CHECK = Check("stale_data", measure, Rank.DATA, always(Bearing.ATTENTION))
