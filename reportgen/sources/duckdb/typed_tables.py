"""Sources whose columns have types, such as Parquet."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import duckdb
from duckdb.sqltypes import DuckDBPyType

from reportgen.errors import InputError
from reportgen.sources.base import Field
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.sql import identifier, literal, path_literal
from reportgen.sources.duckdb.values import as_plain_number, is_instant, with_zone
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.values.nesting import (
    VECTOR_MEMBERS,
    Start,
    is_position,
    starts_in,
    typed_values,
)
from reportgen.sources.values.zones import parquet_zone

_LISTS = ("list", "array")


@dataclass(frozen=True)
class Typed:
    sql: str
    kind: DuckDBPyType

    @property
    def is_nested(self) -> bool:
        return self.kind.id in (*_LISTS, "struct", "map")

    @property
    def is_list(self) -> bool:
        return self.unpacked().kind.id in _LISTS

    @property
    def _parts(self) -> dict[str, DuckDBPyType]:
        """A struct's members, a map's `key` and `value`, or a list's `child`."""
        return {name: kind for name, kind in self.kind.children if isinstance(kind, DuckDBPyType)}

    def unpacked(self) -> "Typed":
        """A Spark ML vector as the list of all its values."""
        if self.kind.id != "struct" or list(self._parts) != VECTOR_MEMBERS:
            return self
        form, size, indices, values = (f"({self.sql})['{name}']" for name in VECTOR_MEMBERS)
        filled = (
            f"list_transform(range({size}), "
            f"lambda slot: coalesce({values}[list_position({indices}, slot)], 0))"
        )
        dense = f"case when {form} = 0 then {filled} else {values} end"
        return Typed(dense, self._parts["values"])

    def members(self) -> dict[str, "Typed"]:
        if self.unpacked().kind.id != "struct":
            return {}
        return {
            name: Typed(f"struct_extract_at({self.sql}, {number})", kind)
            for number, (name, kind) in enumerate(self._parts.items(), 1)
        }

    def item(self, step: str) -> "Typed | None":
        value = self.unpacked()
        if value.is_list and is_position(step):
            return Typed(f"({value.sql})[{int(step) + 1}]", value._parts["child"])
        if value.kind.id == "map":
            key = f"try_cast({literal(step)} as {value._parts['key']})"
            return Typed(f"map_extract_value({value.sql}, {key})", value._parts["value"])
        return None

    def as_json(self) -> "Typed":
        value = self.unpacked()
        sql = value.sql
        if value.is_list and value._parts["child"].id == "float":
            sql = f"list_transform({sql}, lambda item: {as_plain_number('item', 'FLOAT')})"
        return Typed(f"to_json({sql})::varchar", DuckDBPyType("VARCHAR"))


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
