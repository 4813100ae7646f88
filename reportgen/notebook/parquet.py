"""Arrays as a Parquet file, from which an audit reads what it read from the arrays.

Parquet keeps every bit of a float, and no spreadsheet takes its text for a number or a formula.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from reportgen.errors import InputError, quote
from reportgen.notebook.arrays import Array
from reportgen.sources.base import ArrayTable, Field
from reportgen.sources.duckdb.raw_table import cell_text
from reportgen.sources.duckdb.sql import identifier, literal
from reportgen.sources.values.nesting import (
    is_nested,
    json_text,
    plain_number,
    starting_columns,
    values_at,
)

_WHOLE_IN_DOUBLE = 2**53


def _columns(
    table: ArrayTable, fields: Sequence[Field]
) -> Iterator[tuple[str, Array, list[Field]]]:
    """Each with the fields that read it. Objects become text, so a path into one gets a column."""
    used, paths = starting_columns(list(table.arrays), fields, "the predictions")
    for index, (name, array) in enumerate(table.arrays.items()):
        readers = [field for field in fields if used.get(field.key) == index]
        # No spec can name a blank column, and Parquet cannot hold one.
        if name.strip():
            yield name, array, [field for field in readers if field.key not in paths]
        inner = {field.column: paths[field.key] for field in readers if field.key in paths}
        for column, path in inner.items():
            if any(reached := [values_at(value, path) for value in array]):
                leaves = np.fromiter((one[0] if one else None for one in reached), dtype=object)
                yield column, leaves, [field for field in readers if field.column == column]


def _typed(objects: Array, readers: Sequence[Field]) -> tuple[str, list[str | None]]:
    """A type of DuckDB, and the values as text. Only text holds True beside 1, or 1 beside '01'."""
    values = [plain_number(value) for value in objects]
    values = [None if isinstance(one, float) and one != one else one for one in values]
    kinds = {type(value) for value in values if value is not None}
    is_counted = any(field.kind == "number" for field in readers)
    if is_counted and kinds != {bool}:
        values = [int(value) if isinstance(value, bool) else value for value in values]
    largest = max((abs(value) for value in values if type(value) is int), default=0)
    # DuckDB and Python spell True differently, which would show where values are quoted.
    is_quoted = any(one.kind == "id" or one.spec_key.startswith("review") for one in readers)
    kind = "VARCHAR"
    if kinds == {bool} and (is_counted or not is_quoted):
        kind = "BOOLEAN"
    elif kinds == {int} and largest < 2**63:
        kind = "BIGINT"
    elif kinds in ({float}, {int, float}) and largest <= _WHOLE_IN_DOUBLE and not is_quoted:
        kind = "DOUBLE"

    def text(value: Any) -> str:
        if kind != "VARCHAR":
            return repr(value)
        written = json_text(value) if is_nested(value) else cell_text(value)
        return written.encode(errors="backslashreplace").decode()

    return kind, [None if value is None else text(value) for value in values]


def write_parquet(table: ArrayTable, fields: Sequence[Field], path: Path) -> None:
    """`fields` are those that the audit reads. The other columns are written too."""
    numbers, texts, selected = dict[str, Array](), dict[str, str](), list[str]()
    names: dict[bytes, str] = {}
    for index, (name, array, readers) in enumerate(_columns(table, fields)):
        # DuckDB would rename the second, and the spec would then find the first in its place.
        if (first := names.setdefault(name.encode().lower(), name)) != name:
            raise InputError(
                f"The columns {quote(first)} and {quote(name)} differ only by letter case, so "
                "they cannot share a file. Rename one."
            )
        key = value = f"c{index}"
        if array.dtype == object:
            kind, values = _typed(array, readers)
            # As JSON, because binding a long list value by value is slow.
            texts[key], value = json.dumps(values), f"{key}::{kind}"
        else:
            numbers[key] = array.astype(np.float64) if array.dtype == np.longdouble else array
        selected.append(f"{value} as {identifier(name)}")
    lists = ", ".join(f"""unnest(from_json(${key}, '["VARCHAR"]')) as {key}""" for key in texts)
    parts = ["numbers"] * bool(numbers) + [f"(select {lists})"] * bool(texts)
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "temp_directory": str(path.with_suffix(".spill")),
        # The same arrays then give the same bytes.
        "threads": 1,
    }
    with duckdb.connect(config=config) as connection:
        if numbers:
            connection.register("numbers", numbers)
        query = f"select {', '.join(selected)} from {' positional join '.join(parts)}"
        try:
            connection.execute(f"copy ({query}) to {literal(str(path))} (format parquet)", texts)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise OSError(str(error).partition("\n")[0]) from None
