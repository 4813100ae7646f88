"""Which rows are judged: `where`, `window` and maturity."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial

import narwhals as nw

from reportgen import limits
from reportgen.errors import AbsentSource, InputError, listing, quote
from reportgen.labels import canonical, normalize
from reportgen.prepare.layout import Layout
from reportgen.prepare.rows import Rows
from reportgen.sources.values.dates import parse_days, window_days
from reportgen.spec.sources import FromColumn, LateLabels, Source
from reportgen.tables.counts import Ledger

# A class may be written in several ways, such as 1 and 1.0.
LABEL_SPELLINGS = 4 * limits.CLASSES


def values_of(rows: Rows, key: str) -> dict[str, int]:
    return rows.distinct(
        key,
        limits.KEY_VALUES,
        InputError(
            f"{rows.table.name}: the column {rows.column(key)} has more than the limit of "
            f"{limits.KEY_VALUES:,} values. Is it an id? Check {rows.table.fields[key].spec_key}."
        ),
    )


def spellings(raw_texts: Iterable[str], named: Iterable[str]) -> dict[str, str]:
    """Raw text to the value that the spec names: exactly, else but for letter case and width."""
    exact = set(named)
    by_normalized = {normalize(name): name for name in sorted(exact)}
    matched = {
        raw: canonical(raw) if canonical(raw) in exact else by_normalized.get(normalize(raw))
        for raw in raw_texts
    }
    return {raw: name for raw, name in matched.items() if name is not None}


def read_days(
    rows: Rows, time_format: str | None, time_zone: str | None, as_of: date
) -> dict[str, date]:
    """Parse the `time` column, and add `day`, its ordinal."""
    texts = (text for text in values_of(rows, "time") if text.strip())
    days = parse_days(texts, time_format, partial(rows.text_refusal, "time"), as_of, time_zone)
    rows.look_up("time", "day", {text: day.toordinal() for text, day in days.items()})
    return days


def too_many_classes(rows: Rows, key: str) -> InputError:
    field = rows.table.fields[key]
    return InputError(
        f"{rows.table.name}: the column {quote(field.column)} has more than the limit of "
        f"{limits.CLASSES:,} classes. Is it an id or a score? Check {field.spec_key}."
    )


def true_texts_of(rows: Rows) -> dict[str, int]:
    """The rows for each true label, as it is written."""
    too_many = too_many_classes(rows.holder("truth_text"), "truth_text")
    return rows.distinct("truth_text", LABEL_SPELLINGS, too_many)


def labels_complete_to(
    labels: Rows, late: LateLabels, time_format: str | None, time_zone: str | None, as_of: date
) -> date | None:
    if not isinstance(late.complete_to, FromColumn):
        return late.complete_to
    days = read_days(labels, late.time_format or time_format, time_zone, as_of)
    if not days:
        raise InputError(
            f"{labels.table.name}: the column {labels.column('time')} has no date. "
            "Check complete_to."
        )
    return max(days.values())


def apply_where(rows: Rows, source: Source, layout: Layout, role: str, ledger: Ledger) -> None:
    """On the columns that this table has. A label file may have the others."""
    for column, wanted in source.where.items():
        if not rows.has(key := layout.where[column]):
            continue
        raw_texts = values_of(rows, key)
        kept = spellings(raw_texts, wanted)
        if not kept:
            raise InputError(
                f"{rows.table.name}: no row has {listing(wanted)} in the column {quote(column)}; "
                f"found {listing(raw_texts)}. Correct data.{role}.where."
            )
        if unseen := [value for value in wanted if value not in kept.values()]:
            ledger.unseen[column] = unseen
        rows.look_up(key, f"{key}_kept", dict.fromkeys(kept, 1))
        rows.keep_only(~nw.col(f"{key}_kept").is_null())


def _last_mature_day(source: Source, ledger: Ledger, as_of: date) -> date:
    wait = timedelta(days=source.labels.mature_after_days if source.labels else 0)
    return min(ledger.complete_to or as_of, as_of) - wait


def immature_rows(rows: Rows, source: Source, as_of: date, ledger: Ledger) -> Rows | None:
    """Those that are too recent for a label, in the window or after it."""
    if not (source.labels and (source.labels.mature_after_days or source.labels.complete_to)):
        return None
    immature = rows.fork()
    immature.keep_only(nw.col("day") > _last_mature_day(source, ledger, as_of).toordinal())
    return immature if immature.count else None


def leave_out_flagged(rows: Rows, decision: str, positive: int | None, ledger: Ledger) -> None:
    """Those without an outcome. A label file's `absent` class is none for them."""
    lacks_outcome = nw.col("truth").is_null()
    if not rows.has("truth_text"):
        lacks_outcome |= nw.col("listed").is_null()
    is_flagged = (nw.col(decision) == positive).fill_null(False)
    ledger.rows["no_outcome"] = rows.keep_only(~(is_flagged & lacks_outcome))


def apply_dates(
    rows: Rows, days: dict[str, date], source: Source, role: str, as_of: date, ledger: Ledger
) -> None:
    """Leave out rows outside the window, and rows too recent for a label. Undated rows stay."""
    late, day = source.labels, nw.col("day")
    mature_to = _last_mature_day(source, ledger, as_of)
    if source.window is not None:
        first, last = ledger.window = window_days(
            source.window.months, source.window.ending, mature_to
        )
        inside = (day >= first.toordinal()) & (day <= last.toordinal())
        ledger.rows["window"] = rows.keep_only(day.is_null() | inside)
    if late and (late.mature_after_days or late.complete_to):
        ledger.mature_to = mature_to
        ledger.rows["immature"] = rows.keep_only(day.is_null() | (day <= mature_to.toordinal()))
    if not rows.count and days:
        wanted = []
        if ledger.window:
            wanted.append(f"the window is {ledger.window[0]} to {ledger.window[1]}")
        if ledger.mature_to:
            wanted.append(f"labels are mature to {mature_to}")
        raise AbsentSource(
            f"data.{role}",
            f"{rows.table.name}: no row is left. Its dates run from {min(days.values())} to "
            f"{max(days.values())}, but {' and '.join(wanted)}. Has the feed stopped? "
            f"Otherwise correct data.{role}.window, mature_after_days or --as-of.",
        )
