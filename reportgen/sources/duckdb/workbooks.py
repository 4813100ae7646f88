"""The table in a workbook: which sheet holds it, and where its header is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.sources.base import Field, has_only_sets
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.spool import Record, Spool, cell_text
from reportgen.sources.files import DataFile
from reportgen.sources.headers import (
    HeaderMatch,
    header_match,
    keyed_fields,
    numbered,
    positions,
    search_limit_hint,
    telling_columns,
)
from reportgen.sources.workbooks.sheets import NoValue, Percent, Sheet, filled_sheets, is_blank
from reportgen.spec.sources import Origin


@dataclass(frozen=True)
class _Header:
    header_match: HeaderMatch
    row: int
    cells: Sequence[object]
    body: Sheet


def _find_header(sheet: Sheet, fields: Sequence[Field], has_header: bool) -> _Header:
    """The first row that holds the spec's columns, or else the one that comes closest."""
    if not has_header:
        first_row, first_cells = sheet[0]
        names = numbered(len(first_cells))
        return _Header(header_match(names, fields), first_row, names, sheet)
    scores = []
    for _, cells in sheet[: limits.LINES_ABOVE_HEADER + 1]:
        scores.append(header_match(map(cell_text, cells), fields))
        if scores[-1].complete:
            break
    best = max(scores)
    (row, cells), *body = sheet[scores.index(best) :]
    return _Header(best, row, cells, body)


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


def read_workbook(
    file: DataFile, origin: Origin, fields: Sequence[Field], key: str, spool: Spool
) -> RawTable:
    sheets = filled_sheets(file, origin, key, any(field.percent for field in fields))
    headers = {name: _find_header(sheet, fields, origin.header) for name, sheet in sheets.items()}
    holders = [name for name, header in headers.items() if header.header_match.complete]
    if len(holders) > 1:
        raise InputError(
            f"{file.place}: the sheets {listing(holders)} all have the columns. Set {key}.sheet."
        )
    name = max(headers, key=lambda sheet: headers[sheet].header_match)
    header = headers[name]
    titles = [cell_text(cell) for cell in header.cells]
    place = f"{file.place}, sheet {quote(name)}"
    is_lost = origin.header and not header.header_match.fields
    hint = search_limit_hint(len(sheets[name]), key) if is_lost else ""
    used = positions(titles, fields, f"{place}, row {header.row}", hint)
    telling = telling_columns(titles, used.values()) if origin.header else []

    keyed = dict(keyed_fields(fields, used))
    # The audit does without an incidental column whose formulas have no results.
    kept = {
        at: field
        for at, field in keyed.items()
        if not field.incidental
        or all(row[used[at]] is not NoValue.UNCALCULATED for _, row in header.body)
    }
    columns = {at: _values(header.body, used[at], f, place) for at, f in (kept or keyed).items()}
    if has_only_sets(fields, used, sum(map(bool, titles))):
        _refuse_gap(header.body, header.row + origin.header, place)

    def records() -> Iterator[Record]:
        for (number, row), *values in zip(header.body, *columns.values(), strict=True):
            # A formula that runs on below the table, in a column that is not read, makes no case.
            if all(map(is_blank, values)) and all(type(c) is NoValue or is_blank(c) for c in row):
                continue
            if not telling or any(row[column] != header.cells[column] for column in telling):
                yield number, values

    table = spool.write(place, columns, records(), "row", titles)
    table.rows_above = header.row
    return table
