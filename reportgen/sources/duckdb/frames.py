"""Tables in memory.

DuckDB fails on types in unused columns, renames columns that differ only by letter case, and
guesses the type of Python objects from a sample. So it gets the used columns alone, under our keys.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import duckdb
import numpy as np

from reportgen.errors import InputError
from reportgen.sources.base import ArrayTable, Field, is_pandas
from reportgen.sources.columns import keyed_fields
from reportgen.sources.duckdb.raw_table import RawTable, cell_text
from reportgen.sources.duckdb.typed_tables import (
    Connection,
    Schema,
    first_line,
    schema_of,
    typed_table,
)
from reportgen.sources.values.nesting import (
    Start,
    dead_end,
    is_nested,
    is_one_value,
    json_text,
    not_single,
    paths_in,
    plain_number,
    starting_columns,
    starts_in,
    values_at,
)
from reportgen.sources.values.zones import arrow_zones

# pandas' names for the object columns that DuckDB reads exactly. It would drop a time's zone.
_UNIFORM = ("string", "bytes", "boolean", "date", "empty")


def _index_columns(frame: Any) -> list[Any]:
    return [level for level in frame.index.names if level and level not in frame.columns]


def _own_names(frame: Any) -> list[str] | None:
    if isinstance(frame, ArrayTable):
        return list(frame.arrays)
    if is_pandas(frame):
        return [str(name) for name in (*_index_columns(frame), *frame.columns)]
    if hasattr(frame, "collect_schema"):
        return list(frame.collect_schema().names())
    names = getattr(getattr(frame, "schema", None), "names", None)
    return names if isinstance(names, list) else None


def frame_columns(connection: Connection, frame: Any, role: str) -> list[str]:
    if (names := _own_names(frame)) is not None:
        return names
    return [name for name, _ in _registered(connection, frame, f"given_{role}", f"data[{role!r}]")]


def _object_text(value: Any, field: Field, place: str) -> str | None:
    if not is_nested(value):
        number = plain_number(value)
        if field.kind == "number" and isinstance(number, bool):
            number = int(number)
        return cell_text(number) or None
    if field.nested or (field.kind == "number" and is_one_value(value)):
        return json_text(value)
    raise not_single(place, field, paths_in(value, field.column))


def _object_texts(
    objects: list[Any], name: str, path: str | None, field: Field, place: str
) -> list[str | None] | None:
    """Python objects as text, or None where an optional path leads nowhere."""
    reached = [values_at(value, path) for value in objects]
    if objects and not any(reached):
        if not field.required:
            return None
        example = next((value for value in objects if value is not None), None)
        raise dead_end(place, field, paths_in(example, name))
    return [_object_text(leaves[0], field, place) if leaves else None for leaves in reached]


def _pandas_column(column: Any) -> tuple[Any, list[Any] | None]:
    """The column in a type that DuckDB knows, and its Python objects if they must become text."""
    from pandas.api.types import infer_dtype

    # Slices are often made by pd.cut or to_period.
    if str(getattr(column.dtype, "categories", column).dtype).startswith(("interval", "period")):
        return column.astype("category").cat.rename_categories(str), None
    is_arrow_nested = bool(getattr(getattr(column.dtype, "pyarrow_dtype", None), "num_fields", 0))
    if is_arrow_nested or (column.dtype == object and infer_dtype(column) not in _UNIFORM):
        present = zip(column.tolist(), column.notna().tolist(), strict=True)
        return column, [value if is_there else None for value, is_there in present]
    return column, None


class _Pandas:
    def __init__(self, frame: Any) -> None:
        levels = _index_columns(frame)
        self.frame = (frame.reset_index(levels) if levels else frame).reset_index(drop=True)

    def column(self, index: int) -> tuple[Any, list[Any] | None]:
        return _pandas_column(self.frame.iloc[:, index])

    def texts(self, texts: list[str | None]) -> Any:
        import pandas as pd

        return pd.Series(texts, dtype=object)

    def table(self, columns: dict[str, Any]) -> Any:
        import pandas as pd

        return pd.DataFrame(columns, copy=False)


class _Polars:
    def __init__(self, frame: Any) -> None:
        self.frame, self.kinds = frame, frame.collect_schema().dtypes()

    def column(self, index: int) -> tuple[Any, list[Any] | None]:
        import polars as pl

        column, kind = pl.nth(index), self.kinds[index]
        if kind == pl.Object:
            return column, self.frame.lazy().select(column).collect().to_series().to_list()
        return column.cast(pl.Float32) if str(kind) == "Float16" else column, None

    def texts(self, texts: list[str | None]) -> Any:
        import polars as pl

        return pl.Series(texts, dtype=pl.String)

    def table(self, columns: dict[str, Any]) -> Any:
        return self.frame.select(**columns)


class _Arrow:
    def __init__(self, frame: Any) -> None:
        self.frame = frame

    def column(self, index: int) -> tuple[Any, list[Any] | None]:
        column = self.frame.column(index)
        return column.cast("float32") if str(column.type) == "halffloat" else column, None

    def texts(self, texts: list[str | None]) -> Any:
        """`from_pydict` takes a list as it is."""
        return texts

    def table(self, columns: dict[str, Any]) -> Any:
        return self.frame.from_pydict(columns)


class _Arrays:
    def __init__(self, frame: ArrayTable) -> None:
        self.arrays = list(frame.arrays.values())

    def column(self, index: int) -> tuple[Any, list[Any] | None]:
        array = self.arrays[index]
        return array, array.tolist() if array.dtype == object else None

    def texts(self, texts: list[str | None]) -> Any:
        """DuckDB needs pandas to read Python objects, and reads an empty text as missing too."""
        return np.array([text or "" for text in texts], dtype=str)

    def table(self, columns: dict[str, Any]) -> Any:
        return columns


def _library_of(frame: Any) -> _Pandas | _Polars | _Arrow | _Arrays | None:
    if isinstance(frame, ArrayTable):
        return _Arrays(frame)
    if is_pandas(frame):
        return _Pandas(frame)
    if type(frame).__module__.startswith("polars") and hasattr(frame, "collect_schema"):
        return _Polars(frame)
    return _Arrow(frame) if hasattr(frame, "from_pydict") else None


def _zone_of(frame: Any, column: str) -> str:
    if is_pandas(frame):
        names = _own_names(frame) or []
        kind = _Pandas(frame).frame.dtypes.iloc[names.index(column)]
        kind = kind.categories.dtype if kind == "category" else kind
        return str(getattr(getattr(kind, "pyarrow_dtype", kind), "tz", None) or "")
    schema = frame.collect_schema() if hasattr(frame, "collect_schema") else None
    schema = getattr(frame, "schema", None) if schema is None else schema
    return arrow_zones(schema).get(column, "") if hasattr(schema, "__arrow_c_schema__") else ""


def _registered(connection: Connection, frame: Any, view: str, place: str) -> Schema:
    try:
        connection.register(view, frame)
        return schema_of(connection, view)
    except (duckdb.Error, TypeError) as error:
        raise InputError(
            f"{place}: expected a pandas, Polars, Arrow or Spark table, found a "
            f"{type(frame).__name__} ({first_line(error)})."
        ) from None


def read_frame(connection: Connection, frame: Any, role: str, fields: Sequence[Field]) -> RawTable:
    place, view = f"data[{role!r}]", f"given_{role}"
    if hasattr(frame, "read_all") and not is_pandas(frame):
        # An Arrow stream can be read once, and naming a bad row takes a second look.
        frame = frame.read_all()
    names, library, zone_of = _own_names(frame), _library_of(frame), partial(_zone_of, frame)
    if names is None or library is None:
        schema = _registered(connection, frame, view, place)
        if names is not None:
            schema = [(name, value) for name, (_, value) in zip(names, schema, strict=True)]
        starts = starts_in(schema, fields, place)
        return typed_table(connection, place, view, starts, fields, zone_of)

    used, rests = starting_columns(names, fields, place)
    columns = {}
    for key, field in keyed_fields(fields, used):
        column, objects = library.column(used[key])
        if objects is None:
            columns[key] = column
            continue
        # Python follows a path into its own objects, so none is left for DuckDB.
        path = rests.pop(key, None)
        texts = _object_texts(objects, names[used[key]], path, field, place)
        if texts is not None:
            columns[key] = library.texts(texts)
    typed = dict(_registered(connection, library.table(columns), view, place))
    starts = {key: Start(names[used[key]], typed[key], rests.get(key)) for key in columns}
    return typed_table(connection, place, view, starts, fields, zone_of)
