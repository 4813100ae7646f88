"""Dates as people spell them. Engines cut off the time of day, so only distinct days get here."""

import calendar
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta

from reportgen.errors import InputError

# One pattern for Python, RE2 and Java.
CLOCK = (
    r"([T_:]|,? +(at +)?| *[上下]午 ?|\b)\d{1,2}:\d{2}(:\d{2}([.,]\d+)?)?( ?[AaPp]\.?[Mm]\.?)?"
    r"( ?(Z|UTC|GMT|[A-Z]{2,3}T))?( ?[+-]\d{2}(:?\d{2})?)?"
)
EPOCH_SECONDS = r"^1\d{9}(\.\d+)?$"
EPOCH_MILLISECONDS = r"^1\d{12}(\.0+)?$"

_CLOCK_FORMAT = re.compile(
    r"([T_:]|,? +(at +)?)?(%-?[HI]:%M(:%S([.,]%f)?)?|%T|%X)( ?%p)?( ?%?Z)?( ?%z)?"
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d{1,2})(?: ?[-/.月] ?(\d{1,2}) ?[日号.]?|月)?")
_COMPACT = re.compile(r"(\d{4})(\d{2})(\d{2})(?:T?\d{6}Z?|\.0)?")
_YEAR_LAST = re.compile(r"(\d{1,2}) ?[-/.] ?(\d{1,2}) ?[-/.] ?(\d{4}|\d{2})")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?<=\d)(st|nd|rd|th)\b|\bof\b")
_NAMED_MONTH = ("%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y", "%b %Y")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_DAY_FIRST, _MONTH_FIRST, _SHORT_YEAR_FIRST = "%d/%m/%Y", "%m/%d/%Y", "%y/%m/%d"

Refuse = Callable[[str, str], InputError]


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _year(digits: str) -> int:
    return 2000 + int(digits) if len(digits) == 2 else int(digits)


def _by_format(text: str, formats: Iterable[str]) -> date | None:
    for pattern in formats:
        try:
            return datetime.strptime(text, pattern).date()
        except (ValueError, re.error):
            continue
    return None


def _plain(text: str) -> date | None:
    """A date that can be read only one way."""
    if numbers := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        year, month, day = numbers.groups()
        return _day(int(year), int(month), int(day or 1))
    if re.fullmatch(r"(3[7-9]|[45]\d)\d{3}([.,]\d+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    words = re.findall(r"[a-z]+|\d+", _WEEKDAY.sub(" ", text.lower()))
    return _by_format(" ".join(w[:3] if w.isalpha() else w for w in words), _NAMED_MONTH)


def _readings(numbers: re.Match[str]) -> dict[str, date]:
    first, second, third = numbers.groups()
    days = {
        _DAY_FIRST: _day(year=_year(third), month=int(second), day=int(first)),
        _MONTH_FIRST: _day(year=_year(third), month=int(first), day=int(second)),
    }
    if len(first) == len(third) == 2:
        days[_SHORT_YEAR_FIRST] = _day(year=_year(first), month=int(second), day=int(third))
    return {name: day for name, day in days.items() if day}


def parse_days(texts: Iterable[str], time_format: str | None, refuse: Refuse) -> dict[str, date]:
    """Each text's day. Day and month are told apart by the whole column, or not at all."""
    days: dict[str, date] = {}
    open_texts: dict[str, dict[str, date]] = {}
    formats = [_CLOCK_FORMAT.sub("", time_format).strip().replace("%-", "%")] if time_format else []
    for raw in sorted(texts):
        text = unicodedata.normalize("NFKC", raw).strip()
        numbers = _YEAR_LAST.fullmatch(text)
        day = _by_format(text, formats)
        if day is None and not numbers:
            day = _plain(text)
        if day:
            days[raw] = day
        elif time_format:
            raise refuse(raw, f"does not fit time_format {time_format!r}. Correct one of them.")
        elif numbers and (readings := _readings(numbers)):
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
    for raw, readings in open_texts.items():
        if len({readings[order] for order in orders}) > 1:
            raise refuse(raw, _ambiguity(raw, readings, orders))
        days[raw] = readings[orders[0]]
    return days


def _ambiguity(raw: str, readings: dict[str, date], orders: list[str]) -> str:
    mark = next(character for character in unicodedata.normalize("NFKC", raw) if character in "-/.")
    year = "%Y" if re.search(r"\d{4}", raw) else "%y"
    choices = [
        f'{readings[order]} (time_format: "{order.replace("/", mark).replace("%Y", year)}")'
        for order in orders
    ]
    return f"may be {' or '.join(choices)}. Add the time_format that is meant."


def _month_end(year: int, month: int) -> date:
    return date(year, month, calendar.monthrange(year, month)[1])


def window_days(months: int, ending: str | None, mature_to: date) -> tuple[date, date]:
    if ending is None:
        last = (mature_to + timedelta(days=1)).replace(day=1) - timedelta(days=1)
    else:
        last = _month_end(int(ending[:4]), int(ending[5:]))
    year, month = divmod(last.year * 12 + last.month - months, 12)
    return date(year, month + 1, 1), last


def period_name(day: date, period: str) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    if period == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: 7 if period == "month" else 10]
