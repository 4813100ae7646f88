"""The table in a workbook: which sheet holds it, and where its header is."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.sources.base import Field, SourceRequest, has_only_sets
from reportgen.sources.columns import keyed_fields, positions
from reportgen.sources.duckdb.raw_table import RawTable, Record, Spool, cell_text
from reportgen.sources.formats.headers import (
    Header,
    find_header,
    numbered,
    search_limit_hint,
    telling_columns,
)
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.workbooks.sheets import (
    NoValue,
    Percent,
    Sheet,
    filled_sheets,
    is_blank,
)


def rows_as_headers(sheet: Sheet) -> Iterator[Header]:
    for number, cells in sheet[: limits.LINES_ABOVE_HEADER + 1]:
        yield Header(list(map(cell_text, cells)), number)


def _header_of(sheet: Sheet, request: SourceRequest) -> Header:
    if request.origin.header:
        return find_header(rows_as_headers(sheet), request.fields)
    return Header(numbered(len(sheet[0][1])), request.origin.skip)


def _values(body: Sheet, column: int, field: Field, place: str) -> list[Any]:
    values = [row[column] for _, row in body]
    kinds = set(map(type, values))
    if NoValue in kinds:
        for (number, _), value in zip(body, values, strict=True):
            # An error is a missing value, but among sets that would be the empty set.
            if value is NoValue.UNCALCULATED or (value is NoValue.ERROR and field.holds_sets):
                raise InputError(
                    f"{place}, row {number}: the column {quote(field.column)} ({field.spec_key}) "
                    f"{value.value}"
                )
    if field.percent and Percent in kinds:
        values = [value.shown if type(value) is Percent else value for value in values]
    if datetime in kinds:
        # Calamine gives a timestamp at midnight as a date. A CSV has the time in every row.
        clocks = {date: " 00:00:00", datetime: ""}
        values = [f"{v}{clocks[type(v)]}" if type(v) in clocks else v for v in values]
    return values


def _refuse_gap(body: Sheet, first: int, place: str) -> None:
    for expected, (number, _) in enumerate(body, first):
        if number != expected:
            raise InputError(
                f"{place}, row {expected}: is empty, so it may be padding or a case with no "
                "labels. Add a column of ids, or delete the row."
            )


def read_workbook(file: DataFile, request: SourceRequest, spool: Spool) -> RawTable:
    origin, fields, key = request.origin, request.fields, request.key
    sheets = filled_sheets(file, origin, key, any(field.percent for field in fields))
    headers = {name: _header_of(sheet, request) for name, sheet in sheets.items()}
    holders = [name for name, header in headers.items() if header.match(fields).complete]
    if len(holders) > 1:
        raise InputError(
            f"{file.place}: the sheets {listing(holders)} all have the columns. Set {key}.sheet."
        )
    name = max(headers, key=lambda sheet: headers[sheet].match(fields))
    header, sheet = headers[name], sheets[name]
    # The header's row, or else the first case's.
    top, top_cells = next(row for row in sheet if row[0] >= header.lines)
    titles, body = header.names, [row for row in sheet if row[0] > header.lines]
    place = f"{file.place}, sheet {quote(name)}"
    is_lost = origin.header and not header.match(fields).fields
    hint = search_limit_hint(len(sheet), key) if is_lost else ""
    used = positions(titles, fields, f"{place}, row {top}", hint)
    telling = telling_columns(titles, used.values()) if origin.header else []

    keyed = dict(keyed_fields(fields, used))
    # The audit does without an incidental column whose formulas have no results.
    kept = {
        at: field
        for at, field in keyed.items()
        if not field.incidental or all(row[used[at]] is not NoValue.UNCALCULATED for _, row in body)
    }
    columns = {at: _values(body, used[at], f, place) for at, f in (kept or keyed).items()}
    if has_only_sets(fields, used, sum(map(bool, titles))):
        _refuse_gap(body, top + origin.header, place)

    def records() -> Iterator[Record]:
        for (number, row), *values in zip(body, *columns.values(), strict=True):
            # A formula that runs on below the table, in a column that is not read, makes no case.
            if all(map(is_blank, values)) and all(type(c) is NoValue or is_blank(c) for c in row):
                continue
            if not telling or any(row[column] != top_cells[column] for column in telling):
                yield number, values

    table = spool.write(place, columns, records(), "row", titles)
    table.rows_above = header.lines
    return table
