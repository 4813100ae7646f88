"""Properties of the parsers that this project wrote. HYPOTHESIS_EXAMPLES asks for a longer run."""

import csv
import io
import itertools
import os
import tempfile
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen import InputError
from reportgen.labels import normalize
from reportgen.sources.base import Field, Resources, SourceRequest
from reportgen.sources.columns import positions
from reportgen.sources.duckdb.engine import local_engine
from reportgen.sources.formats.headers import SEPARATORS, find_header, lines_as_headers
from reportgen.sources.values.dates import parse_days
from reportgen.spec.sources import Origin


def seeded(examples):
    examples = int(os.environ.get("HYPOTHESIS_EXAMPLES", examples))
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


def csv_text(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def read():
    """The values that the engine reads from a CSV column of these texts."""
    # The engine refuses a file that changes under it, so each read has its own, which outlives it.
    names = (f"{number}.csv" for number in itertools.count())
    with tempfile.TemporaryDirectory() as folder, local_engine(Resources(threads=1)) as engine:

        def read_column(texts, kind, **options):
            text = csv_text([("row", "value"), *enumerate(texts)])
            name = next(names)
            Path(folder, name).write_text(text, encoding="utf-8", newline="")
            fields = [Field("n", "row", "id", "n"), Field("value", "value", kind, "value")]
            origin = Origin(path=[name], **options)
            table = engine.open(SourceRequest("test", origin, fields, Path(folder)))
            rows = sorted(engine.records(table.frame), key=lambda row: int(row["n"]))
            return [row["value"] for row in rows]

        yield read_column


def refuse(text, complaint):
    return InputError(f"{text!r} {complaint}")


def days_of(texts, time_format=None):
    days = parse_days(texts, time_format, refuse, date(2026, 12, 1))
    return [days[text] for text in texts]


MOMENTS = st.datetimes(datetime(2002, 1, 1), datetime(2031, 12, 31))
DAYS = st.dates(date(1950, 1, 1), date(2027, 12, 31))
PLAIN_DAYS = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y%m%d",
    "%Y年%m月%d日",
    "%d %b %Y",
    "%d-%b-%y",
    "%B %d, %Y",
    "%A, %d %B %Y",
]
CLOCKS = ["", " %H:%M", "T%H:%M:%S", "T%H:%M:%S.%fZ", " %I:%M %p", " %H:%M:%S +0800", " %H:%M UTC"]


@seeded(25)
@given(
    st.lists(st.tuples(MOMENTS, st.sampled_from(PLAIN_DAYS), st.sampled_from(CLOCKS)), min_size=1)
)
def test_a_day_is_read_whatever_time_follows_it(read, written):
    texts = [moment.strftime(day + clock) for moment, day, clock in written]
    assert days_of(read(texts, "day")) == [moment.date() for moment, _, _ in written]


@seeded(10)
@given(st.lists(MOMENTS, min_size=1), st.sampled_from(["{}", "{}.999", "{}999"]))
def test_epoch_times_have_their_day_in_utc(read, moments, form):
    seconds = [int(moment.replace(microsecond=0, tzinfo=UTC).timestamp()) for moment in moments]
    texts = [form.format(count) for count in seconds]
    assert days_of(read(texts, "day")) == [moment.date() for moment in moments]


@seeded(100)
@given(
    st.lists(DAYS, min_size=1, max_size=5),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%y/%m/%d"]),
    st.sampled_from("/.-"),
)
def test_the_order_of_day_and_month_is_never_guessed(days, order, mark):
    time_format = order.replace("/", mark)
    texts = [day.strftime(time_format) for day in days]
    assert days_of(texts, time_format) == days
    try:
        assert days_of(texts) == days
    except InputError as error:
        assert f'time_format: "{time_format}"' in str(error)


@seeded(200)
@given(
    st.text() | st.text("0123456789-/. ,年月日T٣²") | st.from_regex(r"\d{1,4}([-/.]\d{1,4}){1,2}"),
    st.none() | st.text("%YymdbHjUG-/ "),
)
def test_any_text_is_a_day_or_is_refused(text, time_format):
    with suppress(InputError):
        (day,) = days_of([text], time_format)
        assert isinstance(day, date)


AMOUNTS = st.decimals(-(10**9), 10**9, places=2) | st.integers(-(10**7), 10**7).map(Decimal)
# The decimal mark, and the mark between thousands.
MARKS = [(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", " "), (",", "\u202f")]
SIGNED = ["-{}", "−{}", "({})"]
DRESSED = ["{}", " {} ", "${}", "US$ {}", "{} €", "EUR {}", "{} CHF", "{}元", "{}%", "{} %"]
STYLED_AMOUNTS = st.lists(
    st.tuples(AMOUNTS, st.sampled_from(SIGNED), st.sampled_from(DRESSED)), min_size=1
)


def spelt(styled, marks):
    """The texts, and the numbers that they stand for."""
    texts, numbers = [], []
    for amount, signed, dressed in styled:
        digits = f"{abs(amount):,f}".translate(str.maketrans(dict(zip(".,", marks, strict=True))))
        text = dressed.format(digits)
        texts.append(signed.format(text.strip()) if amount < 0 else text)
        numbers.append(float(amount / 100 if "%" in dressed else amount))
    return texts, numbers


@seeded(15)
@given(STYLED_AMOUNTS, st.sampled_from(MARKS))
def test_a_written_number_is_read_under_its_decimal_mark(read, styled, marks):
    texts, numbers = spelt(styled, marks)
    assert read(texts, "number", decimal=marks[0]) == numbers


@seeded(15)
@given(STYLED_AMOUNTS, st.sampled_from(MARKS))
def test_a_value_with_cents_settles_the_decimal_mark(read, styled, marks):
    texts, numbers = spelt([*styled, (Decimal("0.25"), "-{}", "{}")], marks)
    assert read(texts, "number") == numbers


@seeded(10)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.booleans())
def test_a_double_keeps_every_digit(read, numbers, beside_written):
    texts = [repr(number) for number in numbers]
    if beside_written:
        texts, numbers = [*texts, "$0.50"], [*numbers, 0.5]
    assert read(texts, "number") == numbers


@seeded(15)
@given(st.lists(st.text("0123456789.,-+e%$()_ '", max_size=7), min_size=1), st.sampled_from(".,"))
def test_no_digit_is_invented_or_lost(read, texts, decimal):
    """A text is missing, refused (infinite), or a number with the digits that it has."""
    for text, number in zip(texts, read(texts, "number", decimal=decimal), strict=True):
        digits = "".join(filter(str.isdigit, text))
        if number is None:
            assert text.strip() in ("", "-")
        elif abs(number) != float("inf"):
            assert digits and "_" not in text
            if "e" not in text:
                assert f"{abs(number):.12f}".replace(".", "").strip("0") == digits.strip("0")


NAMES = st.text('abcAB 名é,;|\t"\n', min_size=1, max_size=6).filter(normalize)
TITLES = st.text('xyz 0123,;|\t"', max_size=12)


@seeded(100)
@given(
    st.lists(NAMES, min_size=2, max_size=5, unique_by=normalize),
    st.lists(TITLES, max_size=4),
    st.sampled_from(SEPARATORS),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([str, str.upper]),
)
def test_the_header_is_found_below_any_titles(names, titles, separator, quoting, spell):
    above = "".join(f"{title}\n" for title in titles) + csv_text(
        [names], separator, quoting=quoting
    )
    lines = (above + csv_text([range(len(names))], separator)).splitlines(keepends=True)
    fields = [Field(f"f{n}", spell(name), "text", "columns") for n, name in enumerate(names)]
    header = find_header(lines_as_headers(lines, None), fields)
    assert (header.separator, header.lines) == (separator, len(above.splitlines()))
    assert list(positions(header.names, fields, "a.csv").values()) == list(range(len(names)))


@seeded(100)
@given(st.lists(st.text('ab,;\t"\0 \r', max_size=8), max_size=5))
def test_any_lines_give_the_columns_or_a_refusal(lines):
    fields = [Field("first", "a", "text", "columns"), Field("second", "b", "text", "columns")]
    header = find_header(lines_as_headers([f"{line}\n" for line in lines], None), fields)
    with suppress(InputError):
        columns = positions(header.names, fields, "a.csv")
        assert [header.names[index].strip(" \t\r\n\0") for index in columns.values()] == ["a", "b"]
