"""Dates as people spell them.

Engines cut off the time of day, so that few distinct texts get here. Where more follows the clock,
such as a zone, they put it after `CLOCK_MARK`. Where the zone can change the day, they put the
quarter of an hour there too, since every zone's offset is a multiple of that.
"""

import calendar
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from datetime import date, datetime, timedelta

from reportgen.errors import InputError
from reportgen.sources.values.zones import local_day, zone_name

CLOCK_MARK = "\x1f"
# For LIKE: how a text such as 2026-01-31T09:30 begins.
ISO_TIME = "____-__-_____:__"
# These patterns hold for Python, RE2 and Java. The groups are the hour, the minute and the rest.
CLOCK = (
    r"(?:[T_:]|,? +(?:at +)?| *[上下]午 ?|\b)(\d{1,2}):(\d{2})(?::\d{2}(?:[.,]\d+)?)?"
    r"((?: ?[AaPp]\.?[Mm]\.?)?(?: ?(?:Z|UTC|GMT|[A-Z]{2,3}T))?(?: ?[+-]\d{2}(?::?\d{2})?)?)"
)
AFTER_SECONDS = r"[^\d:.,].*"
HALF_OF_DAY = "[上下]午"
# The groups are the time to the second, its fraction without the last zeros, and its zone.
TIMESTAMP = (
    r"^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?)(?:(\.\d*[1-9])0*|\.0+)?"
    r" ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$"
)
EPOCH_SECONDS = r"^1\d{9}(\.\d+)?$"
EPOCH_MILLISECONDS = r"^1\d{12}(\.0+)?$"

_CLOCK_FORMAT = re.compile(
    r"([T_:]|,? +(at +)?)?(%-?[HI]:%M(:%S([.,]%f)?)?|%T|%X)( ?%p)?( ?%?Z)?( ?%z)?"
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d{1,2})(?: ?[-/.月] ?(\d{1,2}) ?[日号.]?|月)?")
_COMPACT = re.compile(r"(\d{4})(\d{2})(\d{2})(?:T?\d{6}Z?|\.0)?")
_COMPACT_IN_UTC = re.compile(r"\s*\d{8}T?(\d\d)(\d\d)\d\dZ\s*")
_YEAR_LAST = re.compile(r"(\d{1,2}) ?[-/.] ?(\d{1,2}) ?[-/.] ?(\d{4}|\d{2})")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?<=\d)(st|nd|rd|th)\b|\bof\b")
_NAMED_MONTH = ("%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y", "%b %Y")
_EXCEL_SERIAL = re.compile(r"(3[7-9]|[45]\d)\d{3}([.,]\d+)?")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_DAY_FIRST, _MONTH_FIRST, _SHORT_YEAR_FIRST = "%d/%m/%Y", "%m/%d/%Y", "%y/%m/%d"
# A two-digit year up to this many years after the report's date is in this century.
_SURELY_AHEAD = 5
# One further ahead than this is in the century before. One between the two is refused.
_SURELY_PAST = 20

Refuse = Callable[[str, str], InputError]


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _full_year(two_digits: int, as_of: date) -> int:
    last = as_of.year + _SURELY_PAST
    return last - (last - two_digits) % 100


def _by_format(text: str, formats: Iterable[str], as_of: date) -> datetime | None:
    for pattern in formats:
        try:
            read = datetime.strptime(text, pattern)
            if "%y" in pattern:
                return read.replace(year=_full_year(read.year % 100, as_of))
            return read
        except (ValueError, re.error):
            continue
    return None


def _plain(text: str, as_of: date) -> date | None:
    """A date that can be read only one way."""
    if numbers := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        year, month, day = numbers.groups()
        return _day(int(year), int(month), int(day or 1))
    if _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    words = re.findall(r"[a-z]+|\d+", _WEEKDAY.sub(" ", text.lower()))
    return _by_format(" ".join(w[:3] if w.isalpha() else w for w in words), _NAMED_MONTH, as_of)


def _readings(numbers: re.Match[str], as_of: date) -> dict[str, date]:
    first, second, third = numbers.groups()
    year = _full_year(int(third), as_of) if len(third) == 2 else int(third)
    days = {
        _DAY_FIRST: _day(year, month=int(second), day=int(first)),
        _MONTH_FIRST: _day(year, month=int(first), day=int(second)),
    }
    if len(first) == len(third) == 2:
        days[_SHORT_YEAR_FIRST] = _day(_full_year(int(first), as_of), int(second), int(third))
    return {name: day for name, day in days.items() if day}


def _likely(orders: list[str], column: Collection[dict[str, date]], as_of: date) -> list[str]:
    """Without the orders that put dates in the future: in 2026, 30/11/26 is not in 2030.

    Such an order stays possible if it gives the column fewer different years than the others.
    """
    years = {order: {readings[order].year for readings in column} for order in orders}
    past = [order for order in orders if all(year <= as_of.year + 1 for year in years[order])]
    if not past:
        return orders
    fewest = min(len(years[order]) for order in past)
    return [order for order in orders if order in past or len(years[order]) < fewest]


def _as_written(
    texts: Iterable[str], time_format: str | None, refuse: Refuse, as_of: date
) -> dict[str, date]:
    """Day and month are told apart by the whole column, or not at all."""
    days: dict[str, date] = {}
    open_texts: dict[str, dict[str, date]] = {}
    formats = [_CLOCK_FORMAT.sub("", time_format).strip().replace("%-", "%")] if time_format else []
    for raw in sorted(texts):
        text = unicodedata.normalize("NFKC", raw).strip()
        numbers = _YEAR_LAST.fullmatch(text)
        day: date | None = _by_format(text, formats, as_of)
        if day is None and not numbers:
            day = _plain(text, as_of)
        if day:
            days[raw] = day
        elif time_format:
            raise refuse(raw, f"does not fit time_format {time_format!r}. Correct one of them.")
        elif numbers and (readings := _readings(numbers, as_of)):
            open_texts[raw] = readings
        else:
            raise refuse(raw, "is no date. Correct it, or describe it with time_format.")
    orders = [_DAY_FIRST, _MONTH_FIRST, _SHORT_YEAR_FIRST]
    for raw, readings in open_texts.items():
        orders = [order for order in orders if order in readings]
        if not orders:
            raise refuse(
                raw, "orders day and month unlike other rows. Correct it, or set time_format."
            )
    orders = _likely(orders, open_texts.values(), as_of)
    for raw, readings in open_texts.items():
        if len({readings[order] for order in orders}) > 1:
            raise refuse(raw, _ambiguity(raw, readings, orders))
        days[raw] = readings[orders[0]]
    for raw, day in days.items():
        is_doubtful = _SURELY_AHEAD < day.year - as_of.year <= _SURELY_PAST
        if is_doubtful and str(day.year) not in raw and not _EXCEL_SERIAL.fullmatch(raw.strip()):
            years = f"{day.year - 100} or {day.year}"
            raise refuse(raw, f"may be in {years}. Write the years with four digits.")
    return days


def _clock_of(text: str) -> str:
    if compact := _COMPACT_IN_UTC.fullmatch(text):
        return compact.expand(r"\1:\2Z")
    return text.partition(CLOCK_MARK)[2]


def parse_days(
    texts: Iterable[str],
    time_format: str | None,
    refuse: Refuse,
    as_of: date | None = None,
    time_zone: str | None = None,
) -> dict[str, date]:
    """Each text's day: in `time_zone` if both have a zone, and else in its own."""
    dates = {raw: raw.partition(CLOCK_MARK)[0] for raw in sorted(texts)}
    examples = {text: raw for raw, text in dates.items()}
    as_written = _as_written(
        examples, time_format, lambda text, why: refuse(examples[text], why), as_of or date.today()
    )
    days = {}
    for raw, text in dates.items():
        day, clock = as_written[text], _clock_of(raw)
        if isinstance(day, datetime):
            clock = f"{day:%H:%M%z}" if day.tzinfo else clock
            day = day.date()
        try:
            days[raw] = local_day(day, clock, time_zone) if clock else day
        except OverflowError:
            # The calendar's first and last day stand for "always" and "never".
            days[raw] = day
        except ValueError as error:
            raise refuse(raw, str(error)) from None
    return days


def zones_of(texts: Iterable[str], time_zone: str | None) -> list[str]:
    """Those that the texts' days are counted in."""
    names = filter(None, map(zone_name, set(map(_clock_of, texts))))
    return sorted({time_zone or name for name in names})


def _ambiguity(raw: str, readings: dict[str, date], orders: list[str]) -> str:
    mark = next(character for character in unicodedata.normalize("NFKC", raw) if character in "-/.")
    year = "%Y" if re.search(r"\d{4}", raw) else "%y"
    choices = [
        f'{readings[order]} (time_format: "{order.replace("/", mark).replace("%Y", year)}")'
        for order in orders
    ]
    return f"may be {' or '.join(choices)}. Add the time_format that is meant."


def window_days(months: int, ending: str | None, mature_to: date) -> tuple[date, date]:
    if ending is None:
        last = (mature_to + timedelta(days=1)).replace(day=1) - timedelta(days=1)
    else:
        year, month = int(ending[:4]), int(ending[5:])
        last = date(year, month, calendar.monthrange(year, month)[1])
    year, month = divmod(last.year * 12 + last.month - months, 12)
    return date(year, month + 1, 1), last


def period_name(day: date, period: str) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    if period == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: 7 if period == "month" else 10]
