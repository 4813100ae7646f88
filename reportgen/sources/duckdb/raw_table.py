"""One file, query or in-memory table as DuckDB sees it, before its values are converted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from reportgen.sources.duckdb.sql import literal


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
    # From all the texts of some fields to a quicker `source`, in which any odd row is an error.
    with_enums: Callable[[Mapping[str, Sequence[str]]], str | None] | None = None

    def type_of(self, key: str) -> str:
        return self.types.get(key, "VARCHAR")


def with_partitions(table: RawTable, values: Mapping[str, str]) -> RawTable:
    table.columns |= {key: literal(value) for key, value in values.items()}
    if (repair := table.repair) is not None:
        table.repair = lambda: with_partitions(repair(), values)
    return table
