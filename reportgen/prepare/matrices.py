"""A wide confusion matrix as a table with one row for each cell, on any engine."""

from collections.abc import Sequence
from typing import NamedTuple

import narwhals as nw

from reportgen.errors import InputError
from reportgen.sources.base import Engine, Frame, SourceRequest, Table, raw_key
from reportgen.sources.fingerprints import sha256_of
from reportgen.sources.formats.matrix_counts import Counts, MatrixReader
from reportgen.sources.formats.matrix_grids import Grid, file_grid, memory_grid
from reportgen.spec.sources import Matrix
from reportgen.tables.counts import SourceFile


class _Cell(NamedTuple):
    place: str
    # By the names in MATRIX_COLUMNS.
    values: dict[str, str | float]


def _cells(counts: Counts, matrix: Matrix) -> list[_Cell]:
    """An empty cell is kept on the diagonal, so that a class without cases stays a class."""
    cells = []
    for row, place, numbers in zip(counts.rows, counts.places, counts.cells.tolist(), strict=True):
        for column, count in zip(counts.columns, numbers, strict=True):
            truth, prediction = (row, column) if matrix.rows == "truth" else (column, row)
            if count or truth == prediction:
                values = {"truth": truth, "prediction": prediction, "count": count}
                cells.append(_Cell(place, values))
    return cells


def _grids(engine: Engine, request: SourceRequest) -> list[tuple[Grid, str, str | None]]:
    """Each with the name and the hash that the result records."""
    origin, key = request.origin, request.key
    if request.given is not None:
        return [(memory_grid(request.given, request.role, origin), "(in memory)", None)]
    grids: list[tuple[Grid, str, str | None]] = []
    for file in engine.local_files(request):
        digest = sha256_of(file.path)
        grids.append((file_grid(file, origin, key), file.name, digest))
        if sha256_of(file.path) != digest:
            raise InputError(f"{file.place}: the file changed while it was read. Run again.")
    return grids


def open_matrix(
    engine: Engine, request: SourceRequest, matrix: Matrix, classes: Sequence[str] | None
) -> Table:
    """The matrices of several files add up."""
    origin, grids = request.origin, _grids(engine, request)
    cells: list[_Cell] = []
    files = []
    for grid, name, digest in grids:
        counts = MatrixReader(grid, request.key, origin.decimal, classes).counts()
        own_cells = _cells(counts, matrix)
        cells += own_cells
        files.append(SourceFile(request.role, name, digest, len(own_cells)))
    columns = {field.key: [cell.values[field.column] for cell in cells] for field in request.fields}

    def traced() -> Frame:
        numbered = engine.small({**columns, "_row": range(len(cells))})
        written = {raw_key(key): nw.col(key).cast(nw.String) for key in columns}
        return numbered.with_columns(_source=nw.lit(0), **written)

    first_grid, _, _ = grids[0]
    return Table(
        first_grid.name if len(grids) == 1 else ", ".join(origin.path or ()),
        engine.keep(engine.small(columns)),
        {field.key: field for field in request.fields},
        len(cells),
        traced,
        lambda _, row: cells[row].place,
        lambda: files,
    )
