"""JSON and JSON Lines. Numbers keep the text they were written with."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any, TextIO

from reportgen import limits
from reportgen.errors import InputError, quote
from reportgen.sources.base import Field, SourceRequest
from reportgen.sources.columns import no_columns, twins_differ
from reportgen.sources.duckdb.json_lines import direct_table
from reportgen.sources.duckdb.raw_table import RawTable, Record, Spool, cell_text
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.text import empty_file, has_long_line, is_utf8, open_text
from reportgen.sources.values.nesting import (
    JsonObject,
    NumberText,
    dead_end,
    first_step,
    is_one_value,
    not_single,
    paths_in,
    values_at,
)
from reportgen.spec.sources import Origin

_DECODER = json.JSONDecoder(
    object_pairs_hook=JsonObject,
    parse_float=NumberText,
    parse_int=NumberText,
    parse_constant=NumberText,
)


def _decode(text: str, file: DataFile, first_line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        near = text[max(0, error.pos - 20) : error.pos + 20].strip()
        problem = (
            f"line {first_line + error.lineno - 1}: not valid JSON near {quote(near)}: {error.msg}"
        )
    except RecursionError:
        problem = f"line {first_line}: the JSON nests too deeply"
    raise InputError(f"{file.place}, {problem}. Correct it, or export the file again.")


def _is_lines(file: DataFile, origin: Origin, key: str) -> bool:
    """Spark and pandas write JSON Lines under the name `.json`; the reverse happens too."""
    with open_text(file, origin.encoding, key) as stream:
        lines = (line.strip() for line in iter(lambda: stream.readline(limits.LINE_BYTES), ""))
        first, second = next(filter(None, lines), ""), next(filter(None, lines), "")
    if file.format == "jsonl":
        return not first.startswith("[")
    return first.startswith("{") and first.endswith("}") and second.startswith("{")


def _named_rows(names: list[Any], rows: list[Any], file: DataFile) -> list[JsonObject]:
    """From `{"columns": [...], "data": [[...], ...]}`."""
    if not all(isinstance(name, str) for name in names):
        raise InputError(f"{file.place}: its columns must be a list of names. Export it again.")
    records = []
    for number, row in enumerate(rows, 1):
        if isinstance(row, JsonObject):
            records.append(row)
        elif isinstance(row, list) and len(row) == len(names):
            records.append(JsonObject(zip(names, row, strict=True)))
        else:
            raise InputError(
                f"{file.place}, record {number}: expected a list of {len(names)} values, one for "
                "each of the file's columns. Correct it, or export the file again."
            )
    return records


def _rows_of_objects(members: dict[str, JsonObject]) -> list[JsonObject]:
    """From pandas' rows by their index, or its columns, each of which is by the index."""
    if all(map(str.isdecimal, members)):
        return list(members.values())
    columns = {name: dict(column) for name, column in members.items()}
    index = dict.fromkeys(row for column in columns.values() for row in column)
    return [
        JsonObject((name, column.get(row)) for name, column in columns.items()) for row in index
    ]


def _rows_of_lists(columns: dict[str, list[Any]], file: DataFile) -> list[JsonObject]:
    if len({len(column) for column in columns.values()}) > 1:
        raise InputError(f"{file.place}: its columns differ in length. Export the file again.")
    rows = zip(*columns.values(), strict=True)
    return [JsonObject(zip(columns, row, strict=True)) for row in rows]


def _is_table(value: Any) -> bool:
    return type(value) is list and bool(value) and isinstance(value[0], JsonObject)


def _records_in(document: Any, file: DataFile) -> Sequence[Any]:
    """Of a list, of one list under a key, or of the shapes that pandas writes.

    Several lists, or a bare value, give a record that is no object, which is refused.
    """
    if not isinstance(document, JsonObject):
        return document if isinstance(document, list) else [document]
    members = dict(document)
    if type(members.get("columns")) is list and type(members.get("data")) is list:
        return _named_rows(members["columns"], members["data"], file)
    if tables := list(filter(_is_table, members.values())):
        return tables[0] if len(tables) == 1 else [None]
    if members and all(isinstance(column, JsonObject) for column in members.values()):
        return _rows_of_objects(members)
    if members and all(type(column) is list for column in members.values()):
        return _rows_of_lists(members, file)
    return [document]


def _of_lines(stream: TextIO, file: DataFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(stream, 1):
        if text := line.strip("\ufeff \t\r\n"):
            yield number, _decode(text, file, number)


def _of_document(stream: TextIO, file: DataFile) -> Iterator[tuple[int, Any]]:
    text = stream.read(limits.JSON_BYTES + 1)
    if len(text) > limits.JSON_BYTES:
        raise InputError(f"{file.place}: JSON is limited to 500 MB. Use JSON Lines or Parquet.")
    if text.strip():
        yield from enumerate(_records_in(_decode(text, file, 1), file), 1)


def objects_of(file: DataFile, origin: Origin, key: str) -> Iterator[tuple[int, JsonObject]]:
    """Each with the number of its line or record."""
    as_lines = _is_lines(file, origin, key)
    with open_text(file, origin.encoding, key) as stream:
        items = _of_lines(stream, file) if as_lines else _of_document(stream, file)
        for number, item in items:
            if not isinstance(item, JsonObject):
                raise InputError(
                    f"{file.place}, {'line' if as_lines else 'record'} {number}: expected an "
                    'object for each case, such as {"label": "spam"}, in one list or one to a line.'
                )
            yield number, item


def _read_in_python(file: DataFile, request: SourceRequest, spool: Spool) -> RawTable:
    origin, fields, key = request.origin, request.fields, request.key
    unit = "line" if _is_lines(file, origin, key) else "record"
    seen: dict[str, None] = {}
    reached: set[str] = set()
    # For a path that a row lacks, the paths that the first such row has.
    nearby: dict[str, list[str]] = {}

    @cache
    def starts(names: tuple[str, ...]) -> list[tuple[list[int], str | None]]:
        seen.update(dict.fromkeys(names))
        return [first_step(names, field.column) for field in fields]

    def cell(leaves: list[Any], field: Field, number: int) -> Any:
        value = leaves[0]
        for other in leaves[1:]:
            if cell_text(other) != cell_text(value):
                place = f"{file.place}, {unit} {number}"
                raise twins_differ(place, field, len(leaves), cell_text(value), cell_text(other))
        if type(value) is NumberText and value == "NaN":
            return None
        if not isinstance(value, list) or field.nested:
            return value
        if field.kind == "number" and is_one_value(value):
            return value
        raise not_single(f"{file.place}, {unit} {number}", field, paths_in(value, field.column))

    def records() -> Iterator[Record]:
        for number, pairs in objects_of(file, origin, key):
            if not pairs:
                continue
            row: list[object] = []
            names = tuple(name for name, _ in pairs)
            for field, (indexes, rest) in zip(fields, starts(names), strict=True):
                if rest is None and len(indexes) == 1:
                    _, value = pairs[indexes[0]]
                    # The usual case, kept quick.
                    if isinstance(value, str) and value != "NaN":
                        reached.add(field.key)
                        row.append(value)
                        continue
                leaves = []
                for index in indexes:
                    leaves += values_at(pairs[index][1], rest)
                if leaves:
                    reached.add(field.key)
                elif indexes and field.key not in nearby:
                    name, value = pairs[indexes[0]]
                    nearby[field.key] = list(paths_in(value, name))
                row.append(cell(leaves, field, number) if leaves else None)
            yield number, row

    # A key may first appear on any line, so even a look at the columns reads them all.
    keys = [field.key for field in fields]
    table = replace(spool, peek=False).write(file.place, keys, records(), unit)
    if not seen:
        raise empty_file(file.place, key)
    lacking = [field for field in fields if field.required and field.key not in reached]
    for field in lacking:
        if field.key in nearby:
            raise dead_end(file.place, field, nearby[field.key])
    if lacking:
        raise no_columns(list(seen), lacking, file.place, "")
    table.columns = {name: sql for name, sql in table.columns.items() if name in reached}
    table.names = list(seen)
    return table


def read_json(file: DataFile, request: SourceRequest, spool: Spool) -> RawTable:
    """A join `by_position` must see the blank lines, which only Python numbers."""
    origin, key = request.origin, request.key
    in_python = partial(_read_in_python, file, request, spool)
    is_plain = is_utf8(origin.encoding) and file.compression is None
    if spool.peek or request.by_position or not is_plain or not _is_lines(file, origin, key):
        return in_python()
    with open_text(file, origin.encoding, key) as stream:
        first = stream.readline(limits.LINE_BYTES).rstrip("\r\n")

    def place(row: int) -> str:
        line, _ = next(islice(objects_of(file, origin, key), row - 1, None))
        return f"{file.place}, line {line}"

    # Python refuses a first line that is no object.
    is_whole = first.startswith("{") and len(first) < limits.LINE_BYTES - 2
    if not is_whole or has_long_line(file.path) or not next(objects_of(file, origin, key), None):
        return in_python()
    if (table := direct_table(file, first, request.fields, _DECODER.decode, place)) is None:
        return in_python()
    table.repair = in_python
    return table
