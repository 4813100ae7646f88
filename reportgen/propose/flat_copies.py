"""Flat copies of nested and headerless tables, so that a profile reads every file in one way.

A copy's columns have the names that a spec would use: paths, or numbers. A vector stays whole.
"""

import ast
import csv
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from duckdb.sqltypes import DuckDBPyType

from reportgen.errors import InputError
from reportgen.prepare.expressions import SUM_TOLERANCE
from reportgen.prepare.labels.set_texts import is_list_of_names, members_of
from reportgen.sources.duckdb.json_files import objects_of
from reportgen.sources.duckdb.raw_table import cell_text
from reportgen.sources.duckdb.sql import identifier, literal, path_literal
from reportgen.sources.duckdb.typed_tables import Connection, parquet_columns
from reportgen.sources.formats.headers import Header
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.text import CsvError, csv_rows, open_text
from reportgen.sources.values.nesting import JsonObject, are_vector_members
from reportgen.sources.values.vectors import LABEL_MEMBER, SCORE_MEMBER
from reportgen.spec.sources import Origin

KEY = "data.test"
_FIRST_ROWS = 1_000
_NUMBER_LIST = re.compile(r"\[([-+\d.eE,\s]+)\]")

# Probabilities by position, or by label.
Vector = dict[int, float] | dict[str, float]
Files = Sequence[DataFile]
# The columns, and a copy unless the files are flat already.
Flat = tuple[list[str], Path | None]


def _decoded(text: str) -> Any:
    if numbers := _NUMBER_LIST.fullmatch(text):
        return numbers[1].replace(",", " ").split()
    try:
        return json.loads(text)
    except ValueError:
        return ast.literal_eval(text)


def _member(entry: dict[str, Any], name: str) -> Any:
    (value,) = (entry[key] for key in entry if re.fullmatch(name, key))
    return value


def _entries(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, dict):
        if isinstance(value.get("labels"), list):
            return zip(map(str, value["labels"]), value["scores"], strict=True)
        if not are_vector_members(value):
            return ((str(label), number) for label, number in value.items())
        if value.get("indices") is None:
            return enumerate(value["values"])
        return zip(map(int, value["indices"]), value["values"], strict=True)
    if isinstance(value[0], dict):
        return ((str(_member(item, LABEL_MEMBER)), _member(item, SCORE_MEMBER)) for item in value)
    if isinstance(value[0], list | tuple) and isinstance(value[0][0], str):
        return dict(value).items()
    return enumerate(value)


def probabilities_in(text: str) -> Vector | None:
    """The vector that a cell holds, if its numbers add up to one."""
    if not text.startswith(("[", "{")):
        return None
    try:
        vector = {key: float(number) for key, number in _entries(_decoded(text))}
    except (ValueError, TypeError, LookupError, SyntaxError, RecursionError, OverflowError):
        return None
    adds_up = math.isclose(sum(vector.values()), 1, abs_tol=SUM_TOLERANCE)
    return vector if adds_up and min(vector.values()) >= 0 else None


def named_vectors(vectors: Sequence[Vector | None], lists: Sequence[str]) -> list[Vector | None]:
    """Each vector under the labels in its row's list. Nothing unless all are sorted, and fit."""
    named: list[Vector | None] = []
    for vector, text in zip(vectors, lists, strict=False):
        numbers = list(vector.values()) if vector else []
        labels = members_of(text, None) if numbers and is_list_of_names(text) else []
        if len({*labels}) != len(numbers) or numbers != sorted(numbers, reverse=True):
            return []
        named.append(dict(zip(labels, numbers, strict=False)) or None)
    return named


def _plain(value: Any) -> Any:
    if isinstance(value, JsonObject):
        return {name: _plain(member) for name, member in value}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value


def _leaves(path: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and not are_vector_members(value):
        for name, member in value.items():
            yield from _leaves(f"{path}.{name}", member)
    elif isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        yield from _leaves(f"{path}.0", value[0])
    elif isinstance(value, dict | list):
        yield path, json.dumps(value)
    else:
        yield path, cell_text(value)


def _flat_objects(files: Files, origin: Origin) -> Iterator[dict[str, str]]:
    for file in files:
        for _, pairs in objects_of(file, origin, KEY):
            yield dict(leaf for name, value in pairs for leaf in _leaves(name, _plain(value)))


def _csv_copy(folder: Path, names: Sequence[str], rows: Iterable[Sequence[str]]) -> Path:
    copy = folder / "flat.csv"
    with copy.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(names)
        writer.writerows(rows)
    return copy


def flat_json(files: Files, origin: Origin, folder: Path) -> Flat:
    first = list(islice(_flat_objects(files, origin), _FIRST_ROWS))
    names = list(dict.fromkeys(name for row in first for name in row))
    objects = islice(objects_of(files[0], origin, KEY), _FIRST_ROWS)
    if not any(isinstance(value, list) for _, pairs in objects for _, value in pairs):
        return names, None
    rows = ([row.get(name, "") for name in names] for row in _flat_objects(files, origin))
    return names, _csv_copy(folder, names, rows)


def _parquet_leaves(path: str, sql: str, kind: DuckDBPyType) -> Iterator[tuple[str, str, bool]]:
    """Each leaf's path, its SQL, and whether it is a list or the like."""
    members = dict(kind.children) if kind.id == "struct" else {}
    if members and not are_vector_members(members):
        for name, member in members.items():
            assert isinstance(member, DuckDBPyType)
            yield from _parquet_leaves(f"{path}.{name}", f"({sql})[{literal(name)}]", member)
    elif kind.id in ("struct", "list", "array", "map"):
        yield path, f"to_json({sql})::varchar", True
    else:
        yield path, sql, False


def flat_parquet(connection: Connection, files: Files, folder: Path) -> Flat:
    """No copy is made if the columns of single values are all that can be of use."""
    single_valued = parquet_columns(connection, files[0])
    paths = ", ".join(path_literal(file.path) for file in files)
    source = f"read_parquet([{paths}], hive_partitioning = false, union_by_name = true)"
    table = connection.sql(f"from {source}")

    def holds_answers(sql: str) -> bool:
        cells = connection.execute(f"select {sql} from {source} limit 20").fetchall()
        return any(probabilities_in(cell) or is_list_of_names(cell) for (cell,) in cells if cell)

    # Features and embeddings are not worth copying.
    leaves = {
        path: sql
        for name, kind in zip(table.columns, table.types, strict=True)
        for path, sql, is_list in _parquet_leaves(name, identifier(name), kind)
        if not is_list or holds_answers(sql)
    }
    if list(leaves) == single_valued:
        return single_valued, None
    copy = folder / "flat.parquet"
    selected = ", ".join(f"{sql} as {identifier(path)}" for path, sql in leaves.items())
    connection.sql(f"select {selected} from {source}").write_parquet(str(copy))
    return list(leaves), copy


def with_numbered_header(files: Files, origin: Origin, header: Header, folder: Path) -> Path:
    def rows() -> Iterator[list[str]]:
        for file in files:
            with open_text(file, origin.encoding, KEY) as stream:
                reader = csv_rows(stream, header.separator)
                try:
                    yield from reader
                except CsvError as error:
                    raise InputError(f"{file.path}, line {reader.line_num}: {error}.") from None

    return _csv_copy(folder, header.names, rows())
