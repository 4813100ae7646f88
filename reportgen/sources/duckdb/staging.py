"""Raw tables into one typed table. A text file is parsed once; later passes read the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import duckdb

from reportgen.errors import InputError, quote
from reportgen.sources.base import Field, currency_key, number_key, raw_key, rows_by_text
from reportgen.sources.columns import ZERO_FRACTION, twin_keys, twins_differ
from reportgen.sources.duckdb import values
from reportgen.sources.duckdb.numbering import Numbering
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.sql import literal
from reportgen.sources.duckdb.typed_tables import Connection, first_line
from reportgen.sources.formats.text import row_too_long
from reportgen.sources.values.spellings import Markers

# The last is for a line break in quotes that misleads the threads, which each guess a row's start.
_ODD_ROW = (
    duckdb.InvalidInputException,
    duckdb.ConversionException,
    duckdb.NotImplementedException,
)
_BAD_FILE = (*_ODD_ROW, duckdb.IOException)
_LARGE_BYTES = 100_000_000
_SAMPLE_ROWS = 100_000
_MANY_NUMBERS = 50
_MARKS = (".", ",")
_CONVERT: dict[str, Callable[[str, str], str]] = {
    "text": values.as_text,
    "id": values.as_id,
    "day": values.as_day,
    "moment": partial(values.as_day, timed=True),
}


@dataclass
class _Evidence:
    """What the values of one column say about its decimal mark."""

    # The marks that some value can only have as its decimal mark.
    shown: set[str] = field(default_factory=set)
    # For a mark that could be either kind in some value, the first raw table with such a value.
    open_in: dict[str, int] = field(default_factory=dict)


@dataclass
class Staging:
    connection: Connection
    raw_tables: list[RawTable]
    fields: Sequence[Field]
    key: str
    decimal: str | None
    # The bytes of the source's files.
    size: int
    missing: Markers
    mixed_currencies: list[str] = field(default_factory=list)
    # For numbers that the quick reading cannot take: the decimal marks to try, by field.
    marks: dict[str, str] = field(default_factory=dict)
    texts: dict[str, dict[str, int]] = field(default_factory=dict)
    numbering: Numbering = field(default_factory=Numbering)

    def select(self, index: int, traced: bool = False, bare: bool = False) -> str:
        """With `bare`, any number that a plain cast cannot read is an error."""
        raw_table, columns = self.raw_tables[index], {}
        for wanted in self.fields:
            raw, kind = raw_table.columns[wanted.key], raw_table.type_of(wanted.key)
            if wanted.kind != "number":
                value = _CONVERT[wanted.kind](raw, kind)
            elif wanted.key in self.marks and values.is_text(kind):
                value = self._written(index, wanted).number(self.marks[wanted.key], wanted.percent)
            elif bare and kind == "VARCHAR":
                value = values.as_bare_number(raw)
            else:
                value = values.as_plain_number(raw, kind)
            if self.missing.apply_to(wanted):
                value = self._unless_missing(value, values.as_text(raw, kind), wanted)
            columns[wanted.key] = value
            if traced and wanted.key in self.mixed_currencies:
                currency = values.currency_of(self._written(index, wanted).text)
                columns[currency_key(wanted.key)] = currency
            if traced:
                columns[raw_key(wanted.key)] = f"{raw}::varchar"
        if traced:
            columns |= {"_source": str(index), "_row": raw_table.row}
        converted = ", ".join(f"{sql} as {key}" for key, sql in columns.items())
        query = f"select {converted} from {raw_table.source}"
        # In a step of its own, since nullif would parse its argument twice. Each column is named,
        # since `* replace` takes time in proportion to the square of their number.
        numbers = {wanted.key for wanted in self.fields if wanted.kind == "number"}
        no_nan = (
            f"nullif({key}, 'nan'::double) as {key}" if key in numbers else key for key in columns
        )
        return f"select {', '.join(no_nan)} from ({query})" if numbers else query

    def united(self) -> str:
        return " union all ".join(map(self.select, range(len(self.raw_tables))))

    def _unless_missing(self, value: str, text: str, wanted: Field) -> str:
        is_marker = f"regexp_matches({text}, {literal(self.missing.pattern)})"
        if wanted.kind == "number" and self.missing.numbers:
            numbers = ", ".join(f"'{number!r}'::double" for number in self.missing.numbers)
            is_marker += f" or ({value}) in ({numbers})"
        return f"case when {is_marker} then null else {value} end"

    def refuse_differing_twins(self) -> None:
        for index, raw_table in enumerate(self.raw_tables):
            for wanted in self.fields:
                twins = twin_keys(wanted.key, raw_table.columns)
                for twin in twins:
                    query = partial(self._first_difference, index, wanted.key, twin)
                    if differences := self._run(index, query):
                        [(row, one, other)] = differences
                        place = self.raw_tables[index].place(row)
                        raise twins_differ(place, wanted, len(twins) + 1, one, other)

    def _first_difference(self, index: int, key: str, twin: str) -> str:
        raw_table = self.raw_tables[index]
        one, other = (
            values.as_text(raw_table.columns[name], raw_table.type_of(name)) for name in (key, twin)
        )
        texts = f"coalesce(trim({one}), '') one, coalesce(trim({other}), '') other"
        pairs = f"select {raw_table.row} n, {texts} from {raw_table.source}"
        zeros = literal(ZERO_FRACTION)
        differ = f"regexp_replace(one, {zeros}, '\\1') <> regexp_replace(other, {zeros}, '\\1')"
        return f"from ({pairs}) where {differ} order by n limit 1"

    def into(self, table: str, traced: bool = False) -> list[int]:
        """Fill the table, and give the rows of each raw table."""
        counts = []
        for index in range(len(self.raw_tables)):
            verb = f"insert into {table}" if index else f"create or replace table {table} as"

            def statement(index: int = index, verb: str = verb) -> str:
                return f"{verb} {self.select(index, traced)}"

            counts.append(self._run(index, statement)[0][0])
        return counts

    def _stage_bare_numbers(self, table: str) -> list[int] | None:
        """A shortcut for wide data, where planning every form of a number outlasts the reading."""
        if len(self.text_numbers) < _MANY_NUMBERS or len(self.raw_tables) > 1:
            return None
        return self._try_into(table, self.select(0, bare=True))

    def _stage_numbered_texts(self, table: str) -> list[int] | None:
        """Stage a large file's labels as one byte each, if its first rows show them all."""
        keys = [wanted.key for wanted in self.fields if wanted.kind == "text"]
        if self.size < _LARGE_BYTES or len(self.raw_tables) > 1 or not keys:
            return None
        # A column that is nearly empty, as a sampled truth is, has seldom shown all its texts yet.
        texts = "if(count({0}) * 50 < count(*), null, list(distinct {0}) filter ({0} is not null))"
        lists = ", ".join(map(texts.format, keys))
        (head,) = self._run(
            0, lambda: f"select {lists} from ({self.select(0)} limit {_SAMPLE_ROWS})"
        )
        numbering = Numbering.of({key: seen or () for key, seen in zip(keys, head, strict=True)})
        if not numbering.texts:
            return None
        counts = self._try_into(table, numbering.without_texts(self.select(0)))
        if counts:
            self.numbering = numbering
            self.texts = self._rows_by_text(table)
        return counts

    def _try_into(self, table: str, query: str) -> list[int] | None:
        """As `into`, by a shortcut's query on the only raw table. None if a row defeats it."""
        try:
            return list(self.connection.execute(f"create table {table} as {query}").fetchall()[0])
        except _ODD_ROW:
            return None

    def _rows_by_text(self, table: str) -> dict[str, dict[str, int]]:
        found = {}
        for keys in self.numbering.countable_together():
            query = f"select count(*), {', '.join(map(number_key, keys))} from {table} group by all"
            rows, *numbers = zip(*self.connection.execute(query).fetchall(), strict=True)
            for key, own in zip(keys, numbers, strict=True):
                texts = dict(enumerate(self.numbering.texts[key]))
                found[key] = rows_by_text(zip(map(texts.get, own), rows, strict=True))
        return found

    def _run(self, index: int, statement: Callable[[], str]) -> list[tuple[Any, ...]]:
        raw_table = self.raw_tables[index]
        try:
            return self.connection.execute(statement()).fetchall()
        except _BAD_FILE as error:
            if "No space left" in str(error):
                raise
            if raw_table.repair is None and "maximum line size" in str(error).lower():
                raise row_too_long(raw_table.name) from None
            if raw_table.repair is None:
                raise InputError(
                    f"{raw_table.name}: cannot be read ({first_line(error)}). Export it again."
                ) from None
        self.raw_tables[index] = raw_table.repair()
        return self._run(index, statement)

    @property
    def text_numbers(self) -> list[Field]:
        return [
            wanted
            for wanted in self.fields
            if wanted.kind == "number"
            and any(values.is_text(raw_table.type_of(wanted.key)) for raw_table in self.raw_tables)
        ]

    def stage(self, table: str) -> list[int]:
        numbers = self.text_numbers
        # Files with semicolons come from places where 1.250 can mean 1250.
        if self.decimal != "," and not any(
            raw_table.separator == ";" for raw_table in self.raw_tables
        ):
            counts = (
                self._stage_bare_numbers(table)
                or self._stage_numbered_texts(table)
                or self.into(table)
            )
            if not self._has_unread(table, numbers):
                return counts
        self.numbering = Numbering()
        if self.decimal is not None:
            self.marks = {wanted.key: self.decimal for wanted in numbers}
        elif numbers:
            self._settle_marks(numbers)
        self.mixed_currencies = self._in_several_currencies(numbers)
        return self.into(table)

    def _in_several_currencies(self, numbers: list[Field]) -> list[str]:
        if not numbers:
            return []
        currencies: dict[str, set[str]] = {wanted.key: set() for wanted in numbers}

        def query(index: int) -> str:
            texts = (self._written(index, wanted).text for wanted in numbers)
            lists = ", ".join(f"list(distinct {values.currency_of(text)})" for text in texts)
            return f"select {lists} from {self.raw_tables[index].source}"

        for index in range(len(self.raw_tables)):
            (answers,) = self._run(index, partial(query, index))
            for seen, signs in zip(currencies.values(), answers, strict=True):
                seen.update(filter(None, signs or ()))
        return [key for key, seen in currencies.items() if len(seen) > 1]

    def _has_unread(self, table: str, numbers: list[Field]) -> bool:
        """Whether the quick reading left a value that may yet be a number as people write it."""
        if not numbers:
            return False
        keys = ", ".join(wanted.key for wanted in numbers)
        query = f"select 1 from {table} where {values.NOT_A_NUMBER} in ({keys}) limit 1"
        return bool(self.connection.execute(query).fetchall())

    def _written(self, index: int, wanted: Field) -> values.Written:
        raw_table = self.raw_tables[index]
        kind = raw_table.type_of(wanted.key)
        if not values.is_text(kind):
            return values.Written("''")
        text = values.as_text(raw_table.columns[wanted.key], kind)
        return values.Written(text, raw_table.stored_as_number.get(wanted.key, "false"))

    def _evidence(self, numbers: list[Field]) -> dict[str, _Evidence]:
        evidence = {wanted.key: _Evidence() for wanted in numbers}
        probes = [(wanted, mark) for wanted in numbers for mark in _MARKS]

        def query(index: int) -> str:
            tests = []
            for wanted, mark in probes:
                written = self._written(index, wanted)
                tests.append(f"[bool_or({written.shows(mark)}), bool_or({written.is_open(mark)})]")
            return f"select {', '.join(tests)} from {self.raw_tables[index].source}"

        for index in range(len(self.raw_tables)):
            (answers,) = self._run(index, partial(query, index))
            for (wanted, mark), (shows, is_open) in zip(probes, answers, strict=True):
                if shows:
                    evidence[wanted.key].shown.add(mark)
                if is_open:
                    evidence[wanted.key].open_in.setdefault(mark, index)
        return evidence

    def _settle_marks(self, numbers: list[Field]) -> None:
        """A column's other values settle its ambiguous ones; failing that, the other columns do."""
        evidence = self._evidence(numbers)
        shown_anywhere = {mark for column in evidence.values() for mark in column.shown}
        for wanted in numbers:
            own = evidence[wanted.key]
            shown = own.shown or shown_anywhere
            self.marks[wanted.key] = ",." if shown == {","} else ".,"
            if len(shown) == 1:
                continue
            if "," in own.open_in:
                raise self._ambiguous(own.open_in[","], wanted, ",")
            # A point is decimal, unless the marks are mixed or the file has semicolons.
            index = own.open_in.get(".")
            if index is not None and (shown or self.raw_tables[index].separator == ";"):
                raise self._ambiguous(index, wanted, ".")

    def _ambiguous(self, index: int, wanted: Field, mark: str) -> InputError:
        def first() -> str:
            raw_table, written = self.raw_tables[index], self._written(index, wanted)
            columns = f"{raw_table.row} n, {written.text} v, {written.is_open(mark)} hit"
            rows = f"select {columns} from {raw_table.source}"
            return f"select n, v from ({rows}) where hit order by n limit 1"

        [(row, text)] = self._run(index, first)
        place = self.raw_tables[index].place(row)
        return InputError(
            f"{place}: {quote(text)} in the column {quote(wanted.column)} is "
            f"ambiguous: {quote(mark)} may be a decimal or a thousands mark. Set "
            f'{self.key}.decimal to the decimal mark, "." or ",".'
        )
