"""The cells of Excel and OpenDocument workbooks."""

import struct
import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import Enum
from typing import Any
from xml.etree.ElementTree import ParseError

from olefile import MAGIC
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from reportgen import limits
from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import match
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.workbooks.binary import xls_marks, xlsb_marks
from reportgen.sources.formats.workbooks.marks import Area, Marks
from reportgen.sources.formats.workbooks.ods import ods_marks
from reportgen.sources.formats.workbooks.xlsx import part, without_durations, xlsx_marks
from reportgen.spec.sources import Origin

# Each row with its number.
Sheet = list[tuple[int, list[Any]]]

_DAMAGE = (
    CalamineError,
    EOFError,
    IndexError,
    OSError,
    ParseError,
    ValueError,
    struct.error,
    zipfile.BadZipFile,
    zlib.error,
)


class NoValue(Enum):
    """A cell that is not empty, and yet has no value. Each says why, and what to do."""

    ERROR = "shows an error, such as #N/A. Correct the cell."
    UNCALCULATED = (
        "holds a formula that was never calculated, so the file lacks its result. Write values "
        "in place of formulas, or open the workbook in Excel and save it. In LibreOffice, choose "
        "Data > Calculate > Recalculate Hard before you save."
    )

    def __str__(self) -> str:
        return "" if self is NoValue.ERROR else "(a formula that was never calculated)"


class Percent(float):
    """A number that is formatted as a percentage."""

    @property
    def shown(self) -> float:
        # In binary, 0.57 times 100 falls short of 57, and would miss that threshold.
        return float(Decimal(repr(self)).scaleb(2))


def _marks(file: DataFile, sheet: str | None, percents: bool) -> dict[str, Marks]:
    """Of the sheets that will be unpacked, which in .xls and .ods is all of them."""

    def wanted(name: str) -> bool:
        return sheet is None or match(sheet, [name]) is not None

    with file.path.open("rb") as stream:
        if stream.read(len(MAGIC)) == MAGIC:
            return xls_marks(file.path)
    if not zipfile.is_zipfile(file.path):
        return {}
    with zipfile.ZipFile(file.path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise InputError(
                f"{file.place}: the workbook unpacks to more than the limit of 1 GB. "
                "Export the sheet as CSV or Parquet."
            )
        if "content.xml" in archive.namelist():
            return ods_marks(archive)
        if part(archive, "xl/workbook.bin"):
            return xlsb_marks(archive, wanted)
        return xlsx_marks(archive, wanted, percents)


def _refuse_oversized(file: DataFile, marks: dict[str, Marks]) -> None:
    spans = {name: sheet.rows * sheet.columns for name, sheet in marks.items()}
    cells, values = sum(spans.values()), sum(sheet.values for sheet in marks.values())
    is_sparse = cells > 100 * values
    limit = limits.SPARSE_WORKBOOK_CELLS if is_sparse else limits.WORKBOOK_CELLS
    if cells > limit:
        name = max(spans, key=spans.__getitem__)
        raise InputError(
            f"{file.place}: the sheet {quote(name)} spans {marks[name].rows:,} rows by "
            f"{marks[name].columns:,} columns, which takes the workbook past the limit of "
            f"{limit:,} cells{' for one that is nearly empty' if is_sparse else ''}. Clear stray "
            "cells far from the table, or export the table as CSV."
        )


def is_blank(cell: object) -> bool:
    return type(cell) is str and not cell.strip()


def _grid(sheet: CalamineSheet) -> dict[int, list[Any] | None]:
    """The non-empty rows by index. One is None if it has a time that Python cannot hold."""
    if sheet.start is None or sheet.end is None:
        return {}
    grid: dict[int, list[Any] | None] = {}
    rows, margin = sheet.iter_rows(), [""] * sheet.start[1]
    for index in range(sheet.end[0] + 1):
        try:
            row = next(rows)
        except BaseException as error:
            # Rust's panic has no class to import.
            if type(error).__name__ not in ("OverflowError", "PanicException"):
                raise
            grid[index] = None
        else:
            if row.count("") < len(row) and not all(map(is_blank, row)):
                grid[index] = margin + row
    return grid


def _values(file: DataFile, sheet: CalamineSheet) -> dict[int, list[Any]]:
    grid = _grid(sheet)
    if None in grid.values() and zipfile.is_zipfile(file.path):
        with CalamineWorkbook.from_filelike(without_durations(file.path)) as copy:
            plain = _grid(copy.get_sheet_by_name(sheet.name))
        grid = {index: row or plain[index] for index, row in grid.items()}
    for index, row in grid.items():
        if row is None:
            raise InputError(
                f"{file.place}, sheet {quote(sheet.name)}, row {index + 1}: a number is too large "
                "for its format of a date or a duration. Format the cell as a number."
            )
    return {index: row for index, row in grid.items() if row}


def _cells(areas: Iterable[Area]) -> Iterator[tuple[int, int]]:
    for top, left, bottom, right in areas:
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                yield row, column


def _rows_of(file: DataFile, sheet: CalamineSheet, marks: Marks) -> Sheet:
    rows = _values(file, sheet)
    width = max([marks.columns, *map(len, rows.values())])
    for cells in rows.values():
        cells += [""] * (width - len(cells))
    for row, column in _cells(marks.areas["percent"]):
        if row in rows and type(rows[row][column]) in (int, float):
            rows[row][column] = Percent(rows[row][column])
    lacking = {NoValue.ERROR: marks.areas["error"], NoValue.UNCALCULATED: marks.uncalculated()}
    for reason, areas in lacking.items():
        for row, column in _cells(areas):
            rows.setdefault(row, [""] * width)[column] = reason
    # Empty rows are not filled: a case whose every cell is merged over two rows is one case.
    order = sorted(rows)
    known = [(*start, *end) for start, end in sheet.merged_cell_ranges or ()]
    for top, left, bottom, _ in marks.areas["merged"] or known:
        if top in rows and left < width:
            for row in order[bisect_left(order, top) : bisect_right(order, bottom)]:
                rows[row][left] = rows[top][left]
    return [(index + 1, rows[index]) for index in order]


def sheets_of(file: DataFile, origin: Origin, key: str, percents: bool = False) -> dict[str, Sheet]:
    """The non-empty rows, with their numbers, of the named sheet or of all.

    Looking for each `Percent` takes time, so it may be left a plain number without `percents`.
    """
    try:
        marks = _marks(file, origin.sheet, percents)
        _refuse_oversized(file, marks)
        with CalamineWorkbook.from_path(file.path) as book:
            names = book.sheet_names
            if origin.sheet is not None:
                if (name := match(origin.sheet, names)) is None:
                    raise InputError(
                        f"{file.place}: no sheet {quote(origin.sheet)}; found {listing(names)}."
                        f"{did_you_mean(origin.sheet, names)} Correct {key}.sheet."
                    )
                names = [name]
            charts = {s.name for s in book.sheets_metadata if s.typ != SheetTypeEnum.WorkSheet}
            sheets = {
                name: _rows_of(file, book.get_sheet_by_name(name), marks.get(name, Marks()))
                for name in names
                if name not in charts
            }
    except _DAMAGE as error:
        raise InputError(
            f"{file.place}: cannot read the workbook ({error}). Save it again, without a password."
        ) from None
    return {
        name: [(number, row) for number, row in sheets.get(name, ()) if number > origin.skip]
        for name in names
    }


def filled_sheets(file: DataFile, origin: Origin, key: str, percents: bool) -> dict[str, Sheet]:
    sheets = {name: rows for name, rows in sheets_of(file, origin, key, percents).items() if rows}
    if not sheets:
        raise InputError(f"{file.place}: the workbook is empty. Check the job that writes it.")
    return sheets
