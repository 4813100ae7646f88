"""Time zones: the one that a time is written in, and the one that a table stores beside it."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

# For a column whose zone is stored in a way that cannot be read.
UNREADABLE = "?"

_CLOCK = re.compile(r"(?:(\d{1,2}):(\d\d))? ?([上下]午|[AaPp]\.?[Mm]\b\.?)?(.*)", re.DOTALL)
_OFFSET = re.compile(r"([+-])([01]\d):?([0-5]\d)?")
_NAME = re.compile(r"[A-Z][a-z]+(?:/[\w+-]+)+|\b[A-Z]{3,4}\b")
_UTC = ("Z", "z", "UTC", "GMT", "Etc/UTC")


@lru_cache
def zone_named(text: str) -> tzinfo | None:
    if text in _UTC:
        return UTC
    if offset := _OFFSET.fullmatch(text.removeprefix("UTC")):
        sign, hours, minutes = offset.groups("0")
        return timezone(int(f"{sign}1") * timedelta(hours=int(hours), minutes=int(minutes)))
    try:
        return ZoneInfo(text)
    except (LookupError, ValueError, OSError):
        return None


def _parts(clock: str) -> tuple[time | None, str, str]:
    """The time of day, the zone that it is written in, and the zone that is stored beside it."""
    written, _, stored = clock.partition("<")
    parts = _CLOCK.fullmatch(written)
    assert parts is not None
    hour, minute, half, rest = parts.groups("")
    found = _OFFSET.search(rest) or _NAME.search(rest)
    zone = found[0] if found else "UTC" if rest.strip() in _UTC else ""
    if not hour or int(hour) > 23:
        return None, zone, stored
    hours = int(hour) % 12 + 12 * (half[0] in "Pp下") if half else int(hour)
    return time(hours, int(minute)), zone, stored


def zone_name(clock: str) -> str:
    """Empty for a time without a zone."""
    _, written, stored = _parts(clock)
    name = stored or written
    return name and str(zone_named(name) or name)


def local_day(day: date, clock: str, time_zone: str | None) -> date:
    """The day in `time_zone`, or else in the time's own zone. A ValueError says why it has none."""
    at, written, stored = _parts(clock)
    if not written or not (time_zone or stored):
        return day
    target = ZoneInfo(time_zone) if time_zone else zone_named(stored)
    if target is None:
        raise ValueError("is stored with a time zone that cannot be read. Set time_zone.")
    if at is None:
        raise ValueError("has no time of day to convert to time_zone. Correct it.")
    # An abbreviation is no zone: CST is that of Chicago, Havana and Shanghai.
    if (written in _UTC or not written.isalpha()) and (source := zone_named(written)):
        return datetime.combine(day, at, source).astimezone(target).date()
    if written in (datetime.combine(day, at.replace(fold=n), target).tzname() for n in (0, 1)):
        return day
    raise ValueError(
        f"is in {written}, which does not tell its offset from {time_zone}. Write the offset, as "
        "in -06:00, or remove time_zone."
    )


def _zones_inside(kind: Any) -> Iterator[str]:
    if kind.timezone:
        yield kind.timezone
    for member in [*kind.fields, *filter(None, [kind.value_type])]:
        yield from _zones_inside(member)


def arrow_zones(schema: Any) -> dict[str, str]:
    """By column, for an object with an Arrow schema."""
    import nanoarrow

    zones = {column.name: set(_zones_inside(column)) for column in nanoarrow.Schema(schema).fields}
    return {name: min(of) if len(of) == 1 else UNREADABLE for name, of in zones.items() if of}


def parquet_zone(metadata: Mapping[str, str], column: str) -> str:
    """Parquet holds instants in UTC. Its writers note each column's zone in the file's metadata."""
    import nanoarrow

    try:
        if encoded := metadata.get("ARROW:schema"):
            with nanoarrow.ArrayStream.from_readable(base64.b64decode(encoded)) as stream:
                return arrow_zones(stream.schema).get(column, "")
        columns = json.loads(metadata["pandas"])["columns"] if "pandas" in metadata else []
        notes = {one["name"]: one["metadata"] or {} for one in columns}
        return str(notes.get(column, {}).get("timezone") or "")
    except (RuntimeError, ValueError, LookupError):
        return UNREADABLE


def stored_in(zone: str) -> str:
    """What follows the clock of an instant in UTC whose column has this zone."""
    return "Z" if not zone or zone_named(zone) == UTC else f"Z<{zone}"
