"""Sources whose columns have types, such as Parquet."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import duckdb

from reportgen.errors import InputError
from reportgen.sources.base import Field
from reportgen.sources.duckdb.nested import Typed
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.sql import identifier, path_literal
from reportgen.sources.duckdb.values import is_instant, with_zone
from reportgen.sources.files import DataFile
from reportgen.sources.paths import Start, starts_in, typed_values
from reportgen.sources.zones import parquet_zone

Connection = duckdb.DuckDBPyConnection
Schema = list[tuple[str, Typed]]


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def typed_table(
    connection: Connection,
    name: str,
    source: str,
    starts: Mapping[str, Start[Typed]],
    fields: Sequence[Field],
    zone_of: Callable[[str], str],
) -> RawTable:
    """`zone_of` gives the time zone that a column is stored with, by the column's name."""

    def has_several(lists: Typed) -> bool:
        query = f"select 1 from {source} where len({lists.unpacked().sql}) > 1 limit 1"
        return bool(connection.execute(query).fetchall())

    used = typed_values(starts, fields, name, has_several)
    kinds = {key: str(value.kind) for key, value in used.items()}
    for field in fields:
        if field.kind == "day" and is_instant(kinds.get(field.key, "")):
            kinds[field.key] = with_zone(kinds[field.key], zone_of(starts[field.key].name))
    return RawTable(
        name,
        source,
        {key: value.sql for key, value in used.items()},
        lambda row: f"{name}, row {row}",
        kinds,
    )


def schema_of(connection: Connection, source: str) -> Schema:
    relation = connection.sql(f"from {source}")
    return [
        (name, Typed(identifier(name), kind))
        for name, kind in zip(relation.columns, relation.types, strict=True)
    ]


def _stored_names(connection: Connection, file: DataFile) -> list[str]:
    """The file lists its columns depth first, each before its members."""
    query = f"select name, num_children from parquet_schema({path_literal(file.path)})"
    _root, *elements = connection.execute(query).fetchall()
    names, members_to_come = [], 0
    for name, children in elements:
        if members_to_come:
            members_to_come -= 1
        else:
            names.append(name)
        members_to_come += children or 0
    return names


def _open_parquet(connection: Connection, file: DataFile) -> tuple[str, Schema]:
    source = f"read_parquet({path_literal(file.path)}, hive_partitioning = false)"
    try:
        schema = schema_of(connection, source)
        # DuckDB calls `y` `y_1` where `Y` comes before it.
        if any(re.search(r"_\d+$", name) for name, _ in schema):
            stored = _stored_names(connection, file)
            schema = [(name, value) for name, (_, value) in zip(stored, schema, strict=True)]
        return source, schema
    except duckdb.Error as error:
        raise InputError(
            f"{file.place}: not a whole Parquet file ({first_line(error)}). Export it again."
        ) from None


def parquet_columns(connection: Connection, file: DataFile) -> list[str]:
    return [name for name, value in _open_parquet(connection, file)[1] if not value.is_nested]


def _is_int96(connection: Connection, file: DataFile, start: Start[Typed]) -> bool:
    """Spark and Hive write instants in UTC as this type, which DuckDB reads without a zone."""
    if not start.value.kind.id.startswith("timestamp"):
        return False
    query = f"from parquet_schema({path_literal(file.path)}) where name = ? and type = 'INT96'"
    return bool(connection.execute(query, [start.name]).fetchall())


def read_parquet(connection: Connection, file: DataFile, fields: Sequence[Field]) -> RawTable:
    place = file.place
    source, schema = _open_parquet(connection, file)

    def zone_of(column: str) -> str:
        pairs = "try(decode(key)), try(decode(value))"
        query = f"select {pairs} from parquet_kv_metadata({path_literal(file.path)})"
        return parquet_zone(dict(connection.execute(query).fetchall()), column)

    starts = starts_in(schema, fields, place)
    for field in fields:
        start = starts.get(field.key)
        if start and field.kind in ("day", "moment") and _is_int96(connection, file, start):
            instant = Typed(f"{start.value.sql}::timestamptz", duckdb.sqltypes.TIMESTAMP_TZ)
            starts[field.key] = replace(start, value=instant)
    table = typed_table(connection, place, source, starts, fields, zone_of)
    table.names = [name for name, _ in schema]
    return table


@contextmanager
def refusing_damage(connection: Connection, tables: Sequence[RawTable]) -> Iterator[None]:
    """Parquet is read in place, so a damaged page shows in whichever query meets it first."""
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise
    except duckdb.Error:
        for table in tables:
            every_value = f"max(hash({', '.join(table.columns.values())}))"
            try:
                connection.execute(f"select {every_value} from {table.source}").fetchall()
            except duckdb.Error as error:
                raise InputError(
                    f"{table.name}: damaged Parquet data ({first_line(error)}). Export it again."
                ) from None
        raise
