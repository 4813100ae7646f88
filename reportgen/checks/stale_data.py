"""A feed has stopped, or the newest labels have not arrived."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, fired, silent, skipped
from reportgen.result import CheckResult, DataFacts, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.check_settings import StaleData

# Joined labels count as stopped once this many were expected and none came.
_EXPECTED_LABELS = 10


class Evidence(CheckEvidence):
    last: str | None = None
    due: str | None = None
    days: int | None = None
    since: str | None = None
    newest: float | None = None
    earlier: float | None = None
    wait: int | None = None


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
    if lag := data.label_lag:
        wait = (min(data.complete_to or audit.as_of, audit.as_of) - lag.mature_to).days
        since = lag.since.isoformat()
        evidence = Evidence(since=since, newest=lag.newest, earlier=lag.earlier, wait=wait)
        return fired("immature", evidence)
    if data.complete_to is not None:
        age = (audit.as_of - data.complete_to).days
        if age > settings.max_age_days and not _labels_cover_window(audit):
            return fired("labels", Evidence(last=data.complete_to.isoformat(), days=age))
    if data.last_day is None:
        return skipped("no_time")
    due = min(day for day in (audit.as_of, data.mature_to, data.window and data.window[1]) if day)
    days = (due - data.last_day).days
    # Cases whose outcomes were waited for are old by design.
    was_awaited = any(one.labelled == audit.edition for one in audit.facts.outturns)
    most = settings.max_gap_days if data.window else settings.max_age_days
    if days > most and not was_awaited:
        evidence = Evidence(last=data.last_day.isoformat(), due=due.isoformat(), days=days)
        return fired("found", evidence)
    if data.last_listed_day and _labels_stopped(data, settings):
        age = (audit.as_of - data.last_listed_day).days
        return fired("labels", Evidence(last=data.last_listed_day.isoformat(), days=age))
    return silent("pass", Evidence(last=data.last_day.isoformat()))


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """Old data is still right about its own time. Labels that are yet to come make it wrong."""
    return Bearing.DOUBT if outcome.finding == "immature" else Bearing.ATTENTION


CHECK = Check("stale_data", measure, Rank.DATA, _bearing)
