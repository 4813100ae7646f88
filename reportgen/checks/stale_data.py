"""A feed has stopped, so old data would pass under a new date."""

from reportgen.checks.finding import Finding, fired, silent, skipped
from reportgen.result import Result

# Joined labels count as stopped once this many were expected and none came.
_EXPECTED_LABELS = 10


def check(result: Result) -> Finding:
    settings, data, source = (
        result.spec.checks.stale_data,
        result.data["test"],
        result.spec.data.test,
    )
    pinned = source.window is not None and source.window.ending is not None
    if data.complete_to is not None:
        age = (result.as_of - data.complete_to).days
        covers_window = (
            pinned and data.window and data.mature_to and data.mature_to >= data.window[1]
        )
        if age > settings.max_age_days and not covers_window:
            return fired("labels", last=data.complete_to.isoformat(), days=age)
    if data.last_day is None:
        return skipped("no_time")
    due = min(day for day in (result.as_of, data.mature_to, data.window and data.window[1]) if day)
    days = (due - data.last_day).days
    if days > (settings.max_gap_days if data.window else settings.max_age_days):
        return fired(last=data.last_day.isoformat(), due=due.isoformat(), days=days)
    if data.listed and data.last_listed_day:
        after = data.rows_after_last_listed
        quiet = (data.last_day - data.last_listed_day).days
        if quiet > settings.max_gap_days / 2 and after * data.listed >= _EXPECTED_LABELS * (
            data.rows.used - after
        ):
            return fired(
                "labels",
                last=data.last_listed_day.isoformat(),
                days=(result.as_of - data.last_listed_day).days,
            )
    return silent(last=data.last_day.isoformat())
