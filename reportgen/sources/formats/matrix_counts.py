"""From the cells of a wide confusion matrix to its names and counts, without the totals."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.arrays import Floats
from reportgen.errors import InputError, quote
from reportgen.labels import canonical, match, normalize
from reportgen.sources.formats.headers import numbered
from reportgen.sources.formats.matrix_grids import Grid, Line

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# Normalized names of totals, of which the last is no name at all.
_TOTAL = re.compile(
    r"((grand|row|column|col)[ _])?(totals?|sum)|all|__all__|support|σ|[合总總小][计計]|总和|总数|"
)


@dataclass(frozen=True)
class Counts:
    rows: list[str]
    columns: list[str]
    # Where each row is written.
    places: list[str]
    cells: Floats


def _text(cell: Any) -> str:
    is_nan = isinstance(cell, float) and math.isnan(cell)
    return "" if cell is None or is_nan else canonical(str(cell))


def _is_number(cell: Any) -> bool:
    return bool(_NUMBER.fullmatch(_text(cell)))


def _filled(grid: Grid) -> list[Line]:
    """Without the empty lines, and the empty columns to the left and right."""
    lines = [line for line in grid.lines if any(map(_text, line.cells))]
    used = {index for line in lines for index, cell in enumerate(line.cells) if _text(cell)}
    if not used:
        raise InputError(f"{grid.name}: the matrix is empty. Check the job that writes it.")
    return [Line(line.place, line.cells[min(used) : max(used) + 1]) for line in lines]


def _header_and_body(lines: list[Line]) -> tuple[Line, list[Line]]:
    """Titles above the header, such as `Predicted`, name no class and at most one column."""
    header, *body = lines
    while body:
        names = set(map(_text, header.cells[1:])) - {""}
        row_names = {_text(line.cells[0]) for line in body}
        if len(names) > 1 or names & row_names or any(map(_is_number, names)):
            break
        header, *body = body
    # pandas gives the name of the rows a line of its own.
    if body and not any(map(_text, body[0].cells[1:])):
        is_class = _text(body[0].cells[0]) in map(_text, header.cells[1:])
        body = body if is_class else body[1:]
    return header, body


def _ends_like_totals(cells: Floats) -> bool:
    """Whether the last row is the largest in every column, and the sum in most."""
    last = len(cells) - 1
    if last < 2 or (cells[last] < cells.max(axis=0)).any():
        return False
    used, is_sum = cells[last] > 0, cells[last] == cells[:last].sum(axis=0)
    return bool(2 * is_sum[used].sum() > used.sum())


@dataclass(frozen=True)
class MatrixReader:
    grid: Grid
    key: str
    decimal: str | None
    classes: Sequence[str] | None

    def counts(self) -> Counts:
        lines = _filled(self.grid)
        written = self._named(lines) if self.grid.has_header else self._bare(lines)
        counts = self._without_totals(written)
        for axis, names in (("row", counts.rows), ("column", counts.columns)):
            for name, times in Counter(names).items():
                if times > 1:
                    raise InputError(
                        f"{self.grid.name}: {times} {axis}s are called {quote(name)}. Give one "
                        f"matrix, with one {axis} for each class. If each row is a case, remove "
                        f"{self.key}.matrix."
                    )
        if not counts.cells.any():
            raise InputError(f"{self.grid.name}: the matrix holds no case. Check the job.")
        return counts

    def _plain_number(self, text: str, at: str) -> str:
        mark = self.decimal or ("." if self.grid.separator == "," and "," in text else None)
        if mark is None and _EITHER_MARK.fullmatch(text):
            raise InputError(
                f"{at} may have a decimal mark or a thousands mark. A cell is a whole number of "
                f"cases; if this is one, set {self.key}.decimal to '.' or ','."
            )
        thousands = "." if mark == "," else ","
        if re.fullmatch(rf"[1-9]\d{{0,2}}([{thousands}\s'’]\d{{3}})+", text):
            return re.sub(r"\D", "", text)
        return text.replace(",", ".")

    def _count(self, cell: Any, place: str, column: str) -> float:
        text = cell.strip() if isinstance(cell, str) else _text(cell)
        # A pivot table leaves a cell without cases empty.
        if not text:
            return 0.0
        at = f"{place}: {quote(text)} in the column {quote(column)}"
        if isinstance(cell, str):
            text = self._plain_number(text, at)
        if text.endswith(("%", "％")):
            raise InputError(f"{at} is a percentage. Give the number of cases in each cell.")
        if not _NUMBER.fullmatch(text) or float(text) > limits.LARGEST_COUNT:
            raise InputError(
                f"{at} is no count. {self.key}.matrix takes the names of the classes and the "
                f"numbers of cases alone; pass over lines above it with {self.key}.skip."
            )
        count = float(text)
        if count < 0:
            raise InputError(f"{at} is negative. Give the number of cases in each cell.")
        if not count.is_integer():
            raise InputError(
                f"{at} is no whole number. Give the number of cases in each cell, not a share, "
                "and leave out rates."
            )
        return count

    def _cells(self, lines: list[Line], columns: list[str], start: int) -> Floats:
        rows = []
        for line in lines:
            cells = line.cells[start:]
            if len(cells) != len(columns):
                raise InputError(
                    f"{line.place}: expected {len(columns)} counts, found {len(cells)}. Complete "
                    f"the row, remove it if it is a note, or check {self.key}.separator."
                )
            named = zip(cells, columns, strict=True)
            rows.append([self._count(cell, line.place, column) for cell, column in named])
        return np.array(rows)

    def _bare(self, lines: list[Line]) -> Counts:
        if self.classes is None:
            raise InputError(
                f"{self.grid.name}: the matrix names no class. List classes, in the order of its "
                "rows."
            )
        height, width, size = len(lines), len(lines[0].cells), len(self.classes)
        if not {height, width} <= {size, size + 1}:
            raise InputError(
                f"{self.grid.name}: the matrix has {height} rows and {width} columns, but classes "
                f"lists {size}. List every class, in the order of the rows."
            )
        # One more row or column can only hold the totals.
        names = [*self.classes, ""]
        places = [line.place for line in lines]
        cells = self._cells(lines, numbered(width), 0)
        return Counts(names[:height], names[:width], places, cells)

    def _named(self, lines: list[Line]) -> Counts:
        header, body = _header_and_body(lines)
        names = [_text(cell) for cell in header.cells]
        # R and a printed table leave out the corner.
        if body and all(len(line.cells) == len(names) + 1 for line in body) and names[0]:
            names.insert(0, "")
        if not body or not any(names[1:]):
            raise InputError(
                f"{header.place}: found no matrix, which has the classes above and to the left "
                f"of its counts. Check {self.key}.separator, or remove {self.key}.matrix."
            )
        start = next(index for index, name in enumerate(names) if index and name)
        corner, columns = names[start - 1], names[start:]
        cells = self._cells(body, columns, start)
        rows = [_text(line.cells[start - 1]) for line in body]
        square = len(rows) == len(columns) + 1
        unnamed = corner and square and all(map(_is_number, rows)) and not set(rows) & set(columns)
        if _is_number(corner) or unnamed:
            raise InputError(
                f"{header.place}: the rows or the columns of the matrix have no names. Add them, "
                f"or give the counts alone, set {self.key}.header to false and list classes."
            )
        for line, name in zip(body, rows, strict=True):
            if not any(map(_text, line.cells[start:])) and name not in columns:
                raise InputError(
                    f"{line.place}: {quote(name)} has no counts. Fill them in, or remove the row."
                )
        return Counts(rows, columns, [line.place for line in body], cells)

    def _is_class(self, name: str) -> bool:
        return match(name, self.classes or ()) is not None

    def _without_totals(self, counts: Counts) -> Counts:
        cells = counts.cells
        last_row, last_column = _ends_like_totals(cells), _ends_like_totals(cells.T)
        # A name on both sides is a class, unless both sides look like totals.
        if not (last_row and last_column):
            last_row = last_row and counts.rows[-1] not in counts.columns
            last_column = last_column and counts.columns[-1] not in counts.rows
        total_rows = self._totals(counts.rows, last_row)
        total_columns = self._totals(counts.columns, last_column)
        rows = [index for index in range(len(counts.rows)) if index not in total_rows]
        columns = [index for index in range(len(counts.columns)) if index not in total_columns]
        for column in total_columns:
            for row in rows:
                self._check_total(counts, row, column, cells[row, columns].sum(), "row")
        for row in total_rows:
            for column in columns:
                self._check_total(counts, row, column, cells[rows, column].sum(), "column")
            for column in total_columns:
                if cells[row, column]:
                    self._check_total(counts, row, column, cells[rows, column].sum(), "column")
        return Counts(
            [counts.rows[index] for index in rows],
            [counts.columns[index] for index in columns],
            [counts.places[index] for index in rows],
            cells[rows][:, columns],
        )

    def _totals(self, names: list[str], last_adds_up: bool) -> set[int]:
        totals = {index for index, name in enumerate(names) if _TOTAL.fullmatch(normalize(name))}
        if last_adds_up and not totals:
            totals.add(len(names) - 1)
        return {index for index in totals if not self._is_class(names[index])}

    def _check_total(self, counts: Counts, row: int, column: int, total: float, of: str) -> None:
        written = counts.cells[row, column]
        if written == total:
            return
        name, summed = counts.rows[row], counts.columns[column]
        if of == "row":
            name, summed = summed, name
        called = f"the total {quote(name)}" if name else "the total without a name"
        raise InputError(
            f"{counts.places[row]}: {called} is {written:,.0f}, but the {of} {quote(summed)} adds "
            f"up to {total:,.0f}. Correct the counts. If it is a class and no total, list it with "
            "the others under classes."
        )
