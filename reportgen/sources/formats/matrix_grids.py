"""The cells of a wide confusion matrix, from a text file, a workbook or a table in memory."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.sources.base import is_pandas
from reportgen.sources.formats.headers import SEPARATORS
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.text import CsvError, csv_rows, open_text
from reportgen.spec.sources import Origin

_MOST_LINES = limits.CLASSES + limits.LINES_ABOVE_HEADER
_WITHOUT_BRACKETS = str.maketrans("[]", "  ")


@dataclass(frozen=True)
class Line:
    place: str
    cells: list[Any]


@dataclass(frozen=True)
class Grid:
    name: str
    lines: list[Line]
    has_header: bool
    separator: str | None = None


def _grid(name: str, lines: list[Line], key: str, header: bool, mark: str | None = None) -> Grid:
    if len(lines) > _MOST_LINES:
        raise InputError(
            f"{name}: too long for a matrix, which has at most {limits.CLASSES:,} classes. If each "
            f"row is a case, remove {key}.matrix and name the columns."
        )
    return Grid(name, lines, header, mark)


def _separator(texts: list[str]) -> str:
    """The mark that most lines have. A printed matrix has only spaces."""
    lines_with = {mark: sum(mark in text for text in texts) for mark in SEPARATORS}
    commonest = max(reversed(SEPARATORS), key=lambda mark: lines_with[mark])
    return commonest if lines_with[commonest] > 1 else " "


def _text_grid(file: DataFile, origin: Origin, key: str) -> Grid:
    with open_text(file, origin.encoding, key) as stream:
        texts = list(islice(stream, origin.skip, origin.skip + _MOST_LINES + 1))
    if not origin.header:
        texts = [text.translate(_WITHOUT_BRACKETS) for text in texts]
    separator = origin.separator or _separator(texts)
    if separator == " ":
        texts = [" ".join(text.split()) for text in texts]
    reader = csv_rows(texts, separator, strict=len(texts) <= _MOST_LINES)

    def place() -> str:
        return f"{file.place}, line {origin.skip + reader.line_num}"

    try:
        lines = [Line(place(), list(cells)) for cells in reader]
    except CsvError as error:
        raise InputError(
            f"{place()}: a quoted field does not end properly ({error}). Close the quote."
        ) from None
    return _grid(file.place, lines, key, origin.header, separator)


def _sheet_grid(file: DataFile, origin: Origin, key: str) -> Grid:
    from reportgen.sources.formats.workbooks.sheets import NoValue, Percent, filled_sheets

    sheets = filled_sheets(file, origin, key, percents=True)
    if len(sheets) > 1:
        raise InputError(
            f"{file.place}: any of the sheets {listing(sheets)} may be the matrix. Set {key}.sheet."
        )
    [(sheet, rows)] = sheets.items()
    name = f"{file.place}, sheet {quote(sheet)}"
    lines = []
    for number, cells in rows:
        # Left empty, such a cell would count as 0.
        if reason := next((cell for cell in cells if isinstance(cell, NoValue)), None):
            raise InputError(f"{name}, row {number}: a cell of the matrix {reason.value}")
        shown = [f"{cell.shown:g}%" if isinstance(cell, Percent) else cell for cell in cells]
        lines.append(Line(f"{name}, row {number}", shown))
    return _grid(name, lines, key, origin.header)


def file_grid(file: DataFile, origin: Origin, key: str) -> Grid:
    if file.format == "csv":
        return _text_grid(file, origin, key)
    if file.format == "excel":
        return _sheet_grid(file, origin, key)
    raise InputError(
        f"{file.place}: {key}.matrix is read from CSV or Excel, not from {file.format}. Save it so."
    )


def _pandas_rows(frame: Any, key: str, header: bool) -> list[list[Any]]:
    if frame.index.nlevels > 1 or frame.columns.nlevels > 1:
        raise InputError(f"{key}.matrix: the table has several levels of names. Keep one level.")
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    if not header:
        return list(cells)
    # An index that merely numbers the rows leaves their names to the first column.
    names = list(frame.columns)
    numbered = frame.index.name is None and frame.index.dtype.kind == "i"
    if numbered and set(map(str, names)) != set(map(str, frame.index)):
        return [names, *cells]
    named = [[label, *row] for label, row in zip(frame.index, cells, strict=True)]
    return [["", *names], *named]


def memory_grid(table: Any, role: str, origin: Origin) -> Grid:
    name, key, header = f"data[{role!r}]", f"data.{role}", origin.header
    if is_pandas(table):
        rows = _pandas_rows(table.head(_MOST_LINES + 1), key, header)
    elif isinstance(table, list) or getattr(table, "ndim", None) == 2:
        header = False
        rows = [list(row) if hasattr(row, "__iter__") else [row] for row in table]
    else:
        try:
            head = nw.from_native(table).head(_MOST_LINES + 1)
        except TypeError:
            raise InputError(
                f"{name}: expected a pandas, Polars, Arrow or Spark table or an array, found a "
                f"{type(table).__name__}."
            ) from None
        on_spark = head.implementation.is_spark_like()
        records = head.to_native().collect() if on_spark else head.lazy().collect().rows()
        rows = [list(record) for record in records]
        if header:
            rows.insert(0, head.collect_schema().names())
    numbered = enumerate(rows, 0 if header else 1)
    lines = [Line(f"{name}, row {number}" if number else name, row) for number, row in numbered]
    return _grid(name, lines, key, header)
