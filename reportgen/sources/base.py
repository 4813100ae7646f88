"""What is asked of an engine, and what it gives."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias

import narwhals as nw
from numpy.typing import NDArray

from reportgen.errors import InputError, quote
from reportgen.sources.formats.kinds import DataFile
from reportgen.spec.patterns import Pattern
from reportgen.spec.sources import Origin
from reportgen.tables.counts import SourceFile

DEFAULT_MEMORY_LIMIT = "1GB"
# A row's place among the values that `Table.taken_out` gives.
PLACE = "place"
Frame: TypeAlias = "nw.LazyFrame[Any]"
Arrays: TypeAlias = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Field:
    """A column to read, under a name of our own, so that users' names never enter the reduction.

    An engine gives `text`, `id` and `day` as text (an id trimmed, a day without its time) and
    `number` as a double: null where it is empty or NaN, and infinite where it is no number.
    A `moment` is a `day` that keeps enough of its time to be moved to another zone.
    """

    key: str
    column: str
    kind: Literal["text", "id", "number", "day", "moment"]
    spec_key: str
    required: bool = True
    # For a number: `95%` and `95` are both 95.
    percent: bool = False
    # For a text: a list, struct or map is given as JSON, and a Spark ML vector as a full JSON list.
    nested: bool = False
    # The audit does without it unless every file of the source has it.
    incidental: bool = False
    # It holds sets of labels, so an empty value is an answer.
    holds_sets: bool = False
    # A further cure, for a table that lacks the column.
    if_lacking: str = ""


def has_only_sets(fields: Sequence[Field], used: Mapping[str, int], width: int) -> bool:
    """Whether a row of nothing but separators is a case, and not a spreadsheet's padding."""
    of_sets = {used[field.key] for field in fields if field.holds_sets and field.key in used}
    return len(of_sets) == width > 1


def raw_key(key: str) -> str:
    """The column that holds a field as it was written."""
    return f"raw_{key}"


def number_key(key: str) -> str:
    """The column that holds a text's place in `Table.numbered`."""
    return f"number_{key}"


def currency_key(key: str) -> str:
    return f"currency_{key}"


def rows_by_text(counts: Iterable[tuple[str | None, int]]) -> dict[str, int]:
    """In the order of the texts. Null counts as empty text."""
    rows: Counter[str] = Counter()
    for text, count in counts:
        rows[text or ""] += count
    return dict(sorted(rows.items()))


@dataclass(frozen=True)
class ArrayTable:
    """A table in memory that needs no dataframe library. All its arrays have one length."""

    arrays: dict[str, NDArray[Any]]


def is_pandas(table: Any) -> bool:
    """Without importing pandas."""
    return hasattr(table, "iloc") and hasattr(table, "columns")


@dataclass(frozen=True)
class SourceRequest:
    role: str
    origin: Origin
    fields: Sequence[Field]
    folder: Path
    # A table handed to `audit`, in place of the origin.
    given: Any = None
    # Read the headers only.
    peek: bool = False
    # The rows are matched with another table's by their order, so none may be passed over.
    by_position: bool = False

    @property
    def key(self) -> str:
        """As messages name the source."""
        return f"data.{self.role}"


@dataclass
class Table:
    name: str
    frame: Frame
    fields: dict[str, Field]
    rows: int
    # For error messages: the frame again with `raw_<key>`, `_source` and `_row`, and where that is.
    traced: Callable[[], Frame]
    place: Callable[[int, int], str]
    # Called last, so that files are hashed beside the scan.
    files: Callable[[], list[SourceFile]] = field(default=list)
    # The rows for each text, in the columns where the engine already knows that.
    texts: dict[str, dict[str, int]] = field(default_factory=dict)
    # The numbers that are written in several currencies. `traced` has their `currency_<key>`.
    mixed_currencies: Sequence[str] = ()
    # Where the engine shares our memory: takes the keys of number columns, and gives the frame with
    # `PLACE` instead of them, and their values by key and place. A missing value is NaN.
    taken_out: Callable[[Sequence[str]], tuple[Frame, Arrays]] | None = None
    # Where the frames have a `number_key` beside a text column: every text, by its number.
    numbered: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Resources:
    threads: int | None = None
    memory_limit: str | None = None
    spill: Path | None = None

    @classmethod
    def from_environment(cls) -> "Resources":
        threads, limit, spill = (
            os.environ.get(f"REPORTGEN_{name}") for name in ("THREADS", "MEMORY_LIMIT", "SPILL")
        )
        if threads and not (threads.isdecimal() and int(threads) > 0):
            raise InputError(f"REPORTGEN_THREADS: {quote(threads)} is no whole number above 0.")
        return cls(int(threads) if threads else None, limit or None, Path(spill) if spill else None)


@dataclass(frozen=True)
class VectorKeys:
    """The columns that hold a vector: its text, and what `split` adds."""

    text: str

    @property
    def form(self) -> str:
        return f"{self.text}_form"

    @property
    def size(self) -> str:
        return f"{self.text}_size"

    @property
    def labels(self) -> str:
        return f"{self.text}_labels"

    @property
    def values(self) -> str:
        return f"{self.text}_values"

    @property
    def falls(self) -> str:
        """Whether the values are sorted, the largest first."""
        return f"{self.text}_falls"

    @property
    def beside(self) -> str:
        """The text of `labels_beside`, where the source has that column."""
        return f"{self.text}_beside"


class VectorParser(Protocol):
    """An engine's expressions for vectors. No row leaves the engine."""

    def split(self, frame: Frame, keys: VectorKeys) -> Frame:
        """Add the form, the size, `falls`, the labels as written, and the values as doubles."""

    def by_position(self, frame: Frame, keys: VectorKeys, aliases: Sequence[str]) -> Frame:
        """Add a column for each position."""

    def by_label(
        self, frame: Frame, keys: VectorKeys, spellings: Mapping[str, Sequence[str]]
    ) -> Frame:
        """Add a column for each alias in `spellings`. It is infinite where a row has none."""


class Engine(Protocol):
    name: str
    # Curves are exact up to this many distinct scores.
    exact_scores: int
    # Whether a bare score column may be fetched and sorted here, which is faster than grouping it.
    shares_memory: bool

    @property
    def vectors(self) -> VectorParser: ...

    def open(self, request: SourceRequest) -> Table: ...

    def columns(self, request: SourceRequest) -> list[str]:
        """The names in the source's first table, which must have the required fields."""

    def local_files(self, request: SourceRequest) -> list[DataFile]:
        """The source's files on this machine, for a matrix, which Python reads."""

    def fetch(self, frame: Frame) -> Arrays:
        """The columns of a small frame without nulls."""

    def records(self, frame: Frame) -> list[dict[str, Any]]: ...

    def small(self, columns: Mapping[str, Sequence[Any]]) -> Frame:
        """A lookup table to join with."""

    def keep(self, frame: Frame) -> Frame:
        """The same rows, computed once."""

    def hashed(self, frame: Frame, column: str, alias: str) -> Frame: ...

    def last_match(self, frame: Frame, column: str, pattern: Pattern, alias: str) -> Frame:
        """Adds the last text that the pattern captures, other than an empty one; else null."""

    def count_distinct(self, frame: Frame, column: str) -> int:
        """An estimate, to within 1% where there are many."""

    def versions(self) -> dict[str, str]: ...
