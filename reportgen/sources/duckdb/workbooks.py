"""The table in a workbook: which sheet holds it, and where its header is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.sources.base import Field
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.spool import Record, Spool, cell_text
from reportgen.sources.files import DataFile
from reportgen.sources.headers import (
    Held,
    held,
    numbered,
    positions,
    search_limit_hint,
    telling_columns,
)
from reportgen.sources.sheets import Sheet, filled_sheets, is_blank
from reportgen.spec.sources import Origin


@dataclass(frozen=True)
class _Header:
    held: Held
    row: int
    cells: Sequence[object]
    body: Sheet


def _find_header(sheet: Sheet, fields: Sequence[Field], has_header: bool) -> _Header:
    """The first row that holds the spec's columns, or else the one that comes closest."""
    if not has_header:
        first_row, first_cells = sheet[0]
        names = numbered(len(first_cells))
        return _Header(held(names, fields), first_row, names, sheet)
    scores = []
    for _, cells in sheet[: limits.LINES_ABOVE_HEADER + 1]:
        scores.append(held(map(cell_text, cells), fields))
        if scores[-1].complete:
            break
    best = max(scores)
    (row, cells), *body = sheet[scores.index(best) :]
    return _Header(best, row, cells, body)


def read_workbook(
    file: DataFile, origin: Origin, fields: Sequence[Field], key: str, spool: Spool
) -> RawTable:
    sheets = filled_sheets(file, origin, key)
    headers = {name: _find_header(sheet, fields, origin.header) for name, sheet in sheets.items()}
    holders = [name for name, header in headers.items() if header.held.complete]
    if len(holders) > 1:
        raise InputError(
            f"{file.place}: the sheets {listing(holders)} all have the columns. Set {key}.sheet."
        )
    name = max(headers, key=lambda sheet: headers[sheet].held)
    header = headers[name]
    titles = [cell_text(cell) for cell in header.cells]
    place = f"{file.place}, sheet {quote(name)}"
    is_lost = origin.header and not header.held.fields
    hint = search_limit_hint(len(sheets[name]), key) if is_lost else ""
    used = positions(titles, fields, f"{place}, row {header.row}", hint)
    telling = telling_columns(titles, used.values()) if origin.header else []

    def records() -> Iterator[Record]:
        for number, row in header.body:
            values = [row[column] for column in used.values()]
            # A formula that runs on below the table, in a column that is not read, makes no case.
            if all(map(is_blank, values)) and all(cell is None or is_blank(cell) for cell in row):
                continue
            if not telling or any(row[column] != header.cells[column] for column in telling):
                yield number, values

    table = spool.write(place, used, records(), "row", titles)
    table.rows_above = header.row
    return table
