"""The cells of Excel and OpenDocument workbooks."""

import re
import zipfile
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from reportgen import limits
from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import match
from reportgen.sources.error_cells import column_number, error_cells
from reportgen.sources.files import DataFile
from reportgen.spec.sources import Origin

_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>')

# Each row with its number.
Sheet = list[tuple[int, list[Any]]]


def _refuse_oversized(file: DataFile) -> None:
    """The reader unpacks a sheet into a full rectangle, so both are measured before it runs."""
    if not zipfile.is_zipfile(file.path):
        return
    with zipfile.ZipFile(file.path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise InputError(
                f"{file.place}: the workbook unpacks to more than the limit of 1 GB. "
                "Export the sheet as CSV or Parquet."
            )
        for name in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            rows = columns = 0
            with archive.open(name) as stream:
                while chunk := stream.read(1 << 22):
                    cells = _CELL.findall(chunk)
                    rows = max(rows, int(cells[-1][1]) if cells else 0)
                    columns = max([columns, *map(column_number, {cell[0] for cell in cells})])
            if rows * columns > limits.WORKBOOK_CELLS:
                raise InputError(
                    f"{file.place}: a sheet spans {rows:,} rows by {columns:,} columns, past the "
                    f"limit of {limits.WORKBOOK_CELLS:,} cells. Clear stray cells far from "
                    "the table."
                )


def is_blank(cell: object) -> bool:
    return type(cell) is str and not cell.strip()


def _rows_of(file: DataFile, sheet: CalamineSheet) -> Sheet:
    """The non-empty rows. A cell that shows an error is None."""
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for row, column in error_cells(file.path, sheet.name):
        if row < len(grid) and column < len(grid[row]):
            grid[row][column] = None
    # Settled before filling: a case whose every cell is merged over two rows is one case.
    filled = {index: row for index, row in enumerate(grid) if not all(map(is_blank, row))}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if top not in filled or left >= len(grid[top]):
            continue
        for cells in grid[top + 1 : bottom + 1]:
            cells[left] = grid[top][left]
    return [(index + 1, row) for index, row in filled.items()]


def sheets_of(file: DataFile, origin: Origin, key: str) -> dict[str, Sheet]:
    """The non-empty rows, with their numbers, of the named sheet or of all."""
    try:
        _refuse_oversized(file)
        with CalamineWorkbook.from_path(file.path) as book:
            names = book.sheet_names
            if origin.sheet is not None:
                if (name := match(origin.sheet, names)) is None:
                    raise InputError(
                        f"{file.place}: no sheet {quote(origin.sheet)}; found {listing(names)}."
                        f"{did_you_mean(origin.sheet, names)} Correct {key}.sheet."
                    )
                names = [name]
            sheets = {name: _rows_of(file, book.get_sheet_by_name(name)) for name in names}
    except (CalamineError, zipfile.BadZipFile, ParseError) as error:
        raise InputError(
            f"{file.place}: cannot read the workbook ({error}). Save it again, without a password."
        ) from None
    return {
        name: [(number, row) for number, row in rows if number > origin.skip]
        for name, rows in sheets.items()
    }


def filled_sheets(file: DataFile, origin: Origin, key: str) -> dict[str, Sheet]:
    sheets = {name: rows for name, rows in sheets_of(file, origin, key).items() if rows}
    if not sheets:
        raise InputError(f"{file.place}: the workbook is empty. Check the job that writes it.")
    return sheets
