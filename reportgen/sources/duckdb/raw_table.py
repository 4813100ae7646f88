"""A file, query or table as DuckDB sees it, and the spool by which Python's readers give one."""

import csv
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

from reportgen import limits
from reportgen.sources.duckdb.sql import csv_source, literal
from reportgen.sources.formats.text import row_too_long
from reportgen.sources.values.nesting import NumberText, json_text

# A row's number in its source, and its values.
Record = tuple[int, Sequence[object]]

_NUMBER_TYPES = (float, Decimal, NumberText)


@dataclass
class RawTable:
    name: str
    # The text after FROM, with any WHERE.
    source: str
    # Field key to the SQL for its raw value, and to its DuckDB type where that is not VARCHAR.
    columns: dict[str, str]
    place: Callable[[int], str]
    types: dict[str, str] = field(default_factory=dict)
    # Where a column mixes numbers and text: the SQL for whether a value was stored as a number.
    stored_as_number: dict[str, str] = field(default_factory=dict)
    row: str = "row_number() over ()"
    # The lines, or a sheet's rows, up to and including the header.
    rows_above: int = 0
    separator: str | None = None
    # Every column's name, used or not.
    names: list[str] = field(default_factory=list)
    # For a file that DuckDB refuses: read it in Python, which mends it or names the bad line.
    repair: Callable[[], "RawTable"] | None = None

    def type_of(self, key: str) -> str:
        return self.types.get(key, "VARCHAR")


def with_partitions(table: RawTable, values: Mapping[str, str]) -> RawTable:
    table.columns |= {key: literal(value) for key, value in values.items()}
    if (repair := table.repair) is not None:
        table.repair = lambda: with_partitions(repair(), values)
    return table


def cell_text(value: object) -> str:
    if isinstance(value, list | dict):
        return json_text(value)
    is_nan = value != value
    if value is None or is_nan:
        return ""
    if isinstance(value, float | Decimal):
        is_whole = abs(float(value)) < 1e16 and value == int(value)
        return str(int(value)) if is_whole else str(value)
    if isinstance(value, datetime):
        # Excel, Oracle and pandas hold a plain date as its midnight.
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bytes | memoryview):
        try:
            return bytes(value).decode()
        except UnicodeDecodeError:
            return bytes(value).hex().upper()
    if isinstance(value, time | timedelta):
        return f"time {value}"
    return str(value)


@dataclass(frozen=True)
class Spool:
    """Where a reader in Python leaves clean CSV for DuckDB."""

    folder: Path
    number_keys: frozenset[str]
    peek: bool

    def write(
        self,
        name: str,
        keys: Iterable[str],
        records: Iterable[Record],
        unit: str,
        names: Sequence[str] = (),
    ) -> RawTable:
        """Each line has the record's number, its values, and a flag for each of `number_keys`.

        The flag marks a value stored as a number, whose point is never a thousands mark.
        """
        keys = list(keys)
        flagged = {key: index for index, key in enumerate(keys) if key in self.number_keys}
        width = 1 + len(keys) + len(flagged)
        with tempfile.NamedTemporaryFile(
            "w",
            encoding="utf-8",
            errors="backslashreplace",
            newline="",
            dir=self.folder,
            delete=False,
        ) as stream:
            writer = csv.writer(stream)
            writer.writerow(range(width))
            if not self.peek:
                for record in records:
                    if writer.writerow(_line(record, flagged.values())) > limits.LINE_BYTES:
                        raise row_too_long(f"{name}, {unit} {record[0]}")
        flags = enumerate(flagged, 1 + len(keys))
        return RawTable(
            name,
            # Threads each guess where a row starts, and line breaks in a value mislead them.
            csv_source(Path(stream.name), width, ",", header=True, parallel=False),
            row="c0::bigint",
            columns={key: f"c{index}" for index, key in enumerate(keys, 1)},
            stored_as_number={key: f"(c{index} is not null)" for index, key in flags},
            place=lambda row: f"{name}, {unit} {row}",
            names=list(names),
        )


def _line(record: Record, flagged: Iterable[int]) -> list[object]:
    number, values = record
    line: list[object] = [number]
    for value in values:
        line.append(value if type(value) in (str, NumberText) else cell_text(value))
    for index in flagged:
        line.append("1" if isinstance(values[index], _NUMBER_TYPES) else "")
    return line
