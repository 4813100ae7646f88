"""CSV and TSV. DuckDB reads a clean file directly; Python reads one that needs mending."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from reportgen import limits
from reportgen.errors import InputError, quote
from reportgen.sources.base import SourceRequest, has_only_sets
from reportgen.sources.columns import positions
from reportgen.sources.duckdb.raw_table import RawTable, Record, Spool
from reportgen.sources.duckdb.sql import csv_source, literal
from reportgen.sources.formats import headers
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.text import (
    CsvError,
    csv_rows,
    has_long_line,
    is_utf8,
    line_too_long,
    open_text,
    without_padding,
)
from reportgen.spec.sources import Origin

_BLANKS = " \t\u00a0\u3000"
# A row is first judged by so many of the used columns. One may be empty, as a sampled truth is.
_FIRST_COLUMNS = 4


def _is_ordinary(column: str, title: str) -> str:
    """A quick proof that the row is neither empty nor the header again."""
    start, odd = f"ascii({column})", ", ".join(str(ord(one)) for one in f"{_BLANKS}\ufeff")
    is_visible = f"{start} between 33 and 126 or ({start} > 126 and {start} not in ({odd}))"
    return f"(({is_visible}) and {column} <> {literal(title)})"


@dataclass(frozen=True)
class _Reader:
    file: DataFile
    origin: Origin
    key: str
    header: headers.Header
    used: dict[str, int]
    keeps_empty_rows: bool

    @property
    def _telling(self) -> list[int]:
        telling = headers.telling_columns(self.header.names, self.used.values())
        return telling if self.origin.header else []

    def records(self) -> Iterator[Record]:
        """Each row with its line. Empty rows and repeats of the header are no rows."""
        header, indexes = self.header, list(self.used.values())
        titles = [(at, header.names[at]) for at in self._telling]
        width = len(header.names)
        named = max(index for index, name in enumerate(header.names) if name.strip()) + 1
        with open_text(self.file, self.origin.encoding, self.key) as stream:
            below_header = itertools.islice(stream, header.lines, None)
            reader = csv_rows(below_header, header.separator, strict=True)
            line = header.lines + 1
            try:
                for cells in reader:
                    row = without_padding(cells, header.separator, width)
                    if "".join(row).strip() or (self.keeps_empty_rows and len(row) >= width):
                        if len(row) < named or "".join(row[width:]).strip():
                            raise self._ragged(line, row, named)
                        if not self._repeats_header(row, titles):
                            yield line, [row[index] for index in indexes]
                    line = header.lines + reader.line_num + 1
            except CsvError as error:
                if "field limit" in str(error):
                    raise line_too_long(f"{self.file.place}, line {line}") from None
                raise InputError(
                    f"{self.file.place}, line {line}: a quoted field does not end properly "
                    f'({error}). Close the quote, and write a quote inside a field as "".'
                ) from None

    @staticmethod
    def _repeats_header(row: list[str], titles: list[tuple[int, str]]) -> bool:
        for index, title in titles:
            if row[index].lstrip("\ufeff") != title:
                return False
        return bool(titles)

    def _ragged(self, line: int, row: list[str], width: int) -> InputError:
        mark = self.header.separator
        cure = (
            f"Put quotes around a value that holds {quote(mark)}, or check {self.key}.separator."
            if len(row) > width
            else "Complete the row, or remove it if it is a note or was cut off."
        )
        model = "the header" if self.origin.header else "the first row"
        return InputError(
            f"{self.file.place}, line {line}: {quote(mark.join(row))} has {len(row)} "
            f"{'field' if len(row) == 1 else 'fields'}, but {model} has {width}. {cure}"
        )

    def mended(self, spool: Spool) -> RawTable:
        table = spool.write(self.file.place, self.used, self.records(), "line")
        table.separator, table.names = self.header.separator, self.header.names
        return table

    def direct(self, spool: Spool) -> RawTable:
        header, name = self.header, self.file.place
        every = ", ".join(f"c{index}" for index in range(len(header.names)))
        filled = f"trim(concat({every}), {literal(_BLANKS)}) <> ''"
        if self.keeps_empty_rows:
            filled = "true"
        repeated = " and ".join(
            f"ltrim(c{index}, '\ufeff ') is not distinct from {literal(header.names[index])}"
            for index in self._telling
        )
        kept = f"{filled} and not ({repeated})" if repeated else filled
        first = [*self.used.values()][:_FIRST_COLUMNS] or [0]
        ordinary = " or ".join(_is_ordinary(f"c{index}", header.names[index]) for index in first)
        # DuckDB takes a quote after two spaces for text. The error leaves such a file to Python.
        spaced = " or ".join(
            f"(prefix(c{index}, ' ') and prefix(ltrim(c{index}), '\"'))"
            for index in self.used.values()
        )
        checks = f"when {spaced or 'false'} then error('spaced quote') when {ordinary} then true"
        source = csv_source(self.file.path, len(header.names), header.separator, self.origin.header)

        def place(row: int) -> str:
            record = next(itertools.islice(self.records(), row - 1, None), None)
            if record is None:
                return f"{name}, row {row}"
            line, _ = record
            return f"{name}, line {line}"

        return RawTable(
            name,
            f"{source} where case {checks} else {kept} end",
            {key: f"c{index}" for key, index in self.used.items()},
            place,
            separator=header.separator,
            repair=lambda: self.mended(spool),
        )


def _refuse_long_header(file: DataFile, head: list[str], skip: int, last: int) -> None:
    """`head` holds such a line in pieces, so a header at or below it cannot be trusted."""
    for number, line in enumerate(head, skip + 1):
        if number <= last and len(line) == limits.LINE_BYTES:
            raise line_too_long(f"{file.place}, line {number}")


def read_delimited(file: DataFile, request: SourceRequest, spool: Spool) -> RawTable:
    origin, fields, key = request.origin, request.fields, request.key
    head = headers.head_lines(file, origin, key)
    if origin.header:
        candidates = headers.lines_as_headers(head, origin.separator, origin.skip)
        header = headers.find_header(candidates, fields)
    else:
        header = headers.numbered_header(head, origin)
    hint, named = "", header.match(fields).fields
    if not origin.header:
        hint = f" Without a header the columns are numbered. Check {key}.separator too."
    elif len(header.names) < 2 or not named:
        hint = f" If the header is there, set {key}.separator, {key}.encoding or {key}.skip."
        hint += f" If there is none, set {key}.header to false."
        hint += headers.search_limit_hint(len(head), key)
    _refuse_long_header(file, head, origin.skip, header.lines if named else origin.skip + len(head))
    place = f"{file.place}, line {header.lines}" if origin.header else file.place
    used = positions(header.names, fields, place, hint)
    reader = _Reader(
        file, origin, key, header, used, has_only_sets(fields, used, len(header.names))
    )
    spaced_quotes = any(f'{header.separator} "' in line for line in head)
    at_top = header.lines == (1 if origin.header else 0)
    aligned = header.separator == " " and any("  " in f" {line}" for line in head)
    clean = at_top and is_utf8(origin.encoding) and not spaced_quotes and not aligned
    direct = clean and file.compression in (None, "gzip") and not spool.peek
    # This also verifies gzip's checksum, which DuckDB ignores.
    direct = direct and not has_long_line(file.path)
    table = reader.direct(spool) if direct else reader.mended(spool)
    table.rows_above = header.lines
    return table
