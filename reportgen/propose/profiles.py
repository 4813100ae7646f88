"""A look at a table that no spec describes yet: its columns, and what each seems to hold."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import narwhals as nw
from pydantic import ValidationError

from reportgen import limits
from reportgen.errors import InputError, quote
from reportgen.labels import canonical, normalize
from reportgen.prepare.rows import Rows
from reportgen.prepare.selection.filters import spellings, values_of
from reportgen.propose.flat_copies import (
    KEY,
    Vector,
    flat_json,
    flat_parquet,
    named_vectors,
    probabilities_in,
    with_numbered_header,
)
from reportgen.propose.roles import Roles
from reportgen.sources.base import Field, Resources, SourceRequest
from reportgen.sources.duckdb.engine import LocalEngine, local_engine
from reportgen.sources.duckdb.workbooks import rows_as_headers
from reportgen.sources.formats.headers import guess_header, guess_text_header
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.workbooks.sheets import sheets_of
from reportgen.sources.paths.local import find_files
from reportgen.sources.values.dates import CLOCK_MARK, parse_days
from reportgen.sources.values.spellings import FRACTION, NO_NUMBER, is_number
from reportgen.sources.values.vectors import labels_beside
from reportgen.spec import messages
from reportgen.spec.sources import Origin

_SAMPLE_CELLS = 200_000
_SMALLEST_SAMPLE = 1_000
_LARGEST_SAMPLE = 10_000
_FEW_VALUES = 100
_WRAPPED_NUMBER = re.compile(r"\[\s*([^\s,]+)\s*\]|tensor\(\[?([^\s,\]]+)\]?(?:,.*)?\)")


def _unwrapped(text: str) -> str:
    wrapped = _WRAPPED_NUMBER.fullmatch(text)
    return wrapped[1] or wrapped[2] if wrapped else text


def _number(text: str) -> float:
    try:
        return float(_unwrapped(text).replace(",", ".").removesuffix("%"))
    except ValueError:
        return math.nan


@dataclass(eq=False)
class Column:
    """Judged on a sample of rows where that is enough, and read whole only when asked."""

    name: str
    sample: list[str]
    rows: Rows
    key: str

    @cached_property
    def counts(self) -> Counter[str]:
        """The rows for each label, or nothing if there are too many for a label column."""
        counts: Counter[str] = Counter()
        try:
            rows_by_text = self.rows.distinct(self.key, limits.CLASSES + 1, InputError())
        except InputError:
            return counts
        for raw, rows in rows_by_text.items():
            counts[canonical(raw)] += rows
        return counts

    @cached_property
    def numeric(self) -> bool:
        values = [text for text in set(self.sample) if text.lower() not in NO_NUMBER]
        return bool(values) and all(is_number(_unwrapped(text)) for text in values)

    @cached_property
    def fractional(self) -> bool:
        return self.numeric and any(FRACTION.fullmatch(_unwrapped(t)) for t in set(self.sample))

    @cached_property
    def numbers(self) -> list[float]:
        """The sample, with NaN for what is no number. 95% is 95."""
        return [_number(text) for text in self.sample]

    @cached_property
    def vectors(self) -> list[Vector | None]:
        """The sample, if the column holds each class's probability. Else nothing."""
        vectors = []
        for text in self.sample:
            vector = probabilities_in(text)
            if text and vector is None:
                return []
            vectors.append(vector)
        return vectors if any(len(vector or ()) > 1 for vector in vectors) else []

    @property
    def has_blanks(self) -> bool:
        blanks = self.rows.frame.filter(nw.col(self.key).fill_null("").str.strip_chars() == "")
        return bool(self.rows.engine.records(blanks.select(self.key).head(1)))

    @property
    def unique(self) -> bool:
        return all(self.sample) and len(set(self.sample)) == len(self.sample)


@dataclass(frozen=True)
class Span:
    low: float
    high: float
    missing: int


@dataclass(frozen=True)
class Shape:
    """A file's columns, and what a spec must say in order to find them."""

    names: list[str]
    sheet: str | None = None
    separator: str | None = None
    has_header: bool = True
    # Read in place of the file.
    flat_copy: Path | None = None


@dataclass(frozen=True)
class TableProfile:
    source: Path
    rows: int
    shape: Shape
    columns: list[Column]
    engine: LocalEngine
    origin: Origin
    # As the command's options gave it, where `origin` may be a flat copy.
    given: Origin
    roles: Roles = field(default_factory=Roles)
    # The values that these rows have in some columns, where they are not the whole table.
    where: dict[str, list[str]] = field(default_factory=dict)

    def column(self, name: str | None) -> Column | None:
        return next((column for column in self.columns if column.name == name), None)

    def is_named(self, column: Column) -> bool:
        return column.name in (self.roles.truth, self.roles.prediction, self.roles.score)

    def with_roles(self, roles: Roles) -> "TableProfile":
        roles = roles.among([column.name for column in self.columns])
        if (score := self.column(roles.score)) and not (score.numeric or score.vectors):
            raise InputError(
                f"--score: {quote(score.name)} does not hold numbers. Name the model's decision "
                "with --prediction."
            )
        return replace(self, roles=roles)

    def narrowed(self, where: Mapping[str, list[str]]) -> "TableProfile":
        rows = self.columns[0].rows.fork()
        _keep(rows, {c.key: where[c.name] for c in self.columns if c.name in where})
        columns = _columns(rows) if rows.count else []
        return replace(self, rows=rows.count, columns=columns, where={**self.where, **where})

    def distinct(self, *columns: Column) -> int:
        """How many combinations of values they have, on all the rows."""
        combinations = columns[0].rows.frame.select(*(c.key for c in columns)).unique()
        return int(self.engine.records(combinations.select(n=nw.len()))[0]["n"])

    def is_even(self, column: Column, others: Sequence[Column]) -> bool:
        """Whether each combination of the others has as many rows under each of its values."""
        keys = [other.key for other in others]
        cells = column.rows.frame.group_by(column.key, *keys).agg(rows=nw.len())
        alike = cells.group_by(*keys, "rows").agg(values=nw.len())
        (fewest,) = self.engine.records(alike.select(nw.col("values").min()))
        return bool(fewest["values"] == len(column.counts))

    def _open(self, fields: list[Field]) -> Rows:
        kept = [Field(f"w{n}", name, "text", "where") for n, name in enumerate(self.where)]
        request = SourceRequest("test", self.origin, fields + kept, Path())
        rows = Rows(self.engine, self.engine.open(request))
        _keep(rows, {one.key: self.where[one.column] for one in kept})
        return rows

    def spans(self, columns: Sequence[Column]) -> list[Span]:
        """Each column's range, read as an audit would read it."""
        rows = self._open([Field(c.key, c.name, "number", "columns") for c in columns])
        seen = rows.summary(
            **{f"low_{c.key}": nw.col(c.key).min() for c in columns},
            **{f"high_{c.key}": nw.col(c.key).max() for c in columns},
            **{f"given_{c.key}": nw.col(c.key).count() for c in columns},
        )
        return [
            Span(seen[f"low_{c.key}"], seen[f"high_{c.key}"], self.rows - seen[f"given_{c.key}"])
            for c in columns
        ]

    def date_problem(self, column: Column) -> str | None:
        """Why an audit could not read the column as dates."""
        try:
            rows = self._open([Field("time", column.name, "day", "columns.time")])
            texts = (text for text in values_of(rows, "time") if text.strip())
            days = parse_days(texts, None, _date_refusal)
        except InputError as error:
            return str(error).replace(str(self.shape.flat_copy or self.source), str(self.source))
        return None if days else "The column is empty."


def _keep(rows: Rows, wanted: Mapping[str, list[str]]) -> None:
    for key, values in wanted.items():
        rows.keep_only(nw.col(key).is_in(list(spellings(values_of(rows, key), values))))


def _date_refusal(text: str, why: str) -> InputError:
    return InputError(f"{text.partition(CLOCK_MARK)[0]!r} {why}")


def _shape(engine: LocalEngine, files: Sequence[DataFile], origin: Origin) -> Shape:
    file = files[0]
    if file.format == "csv":
        text = guess_text_header(file, origin, KEY)
        # An audit finds the usual separators by itself.
        separator = " " if text.separator == " " else None
        if text.lines:
            return Shape(text.names, separator=separator)
        numbered = with_numbered_header(files, origin, text, engine.folder)
        return Shape(text.names, separator=separator, has_header=False, flat_copy=numbered)
    if file.format == "excel":
        sheets = sheets_of(file, origin, KEY)
        name = max(sheets, key=lambda name: len(sheets[name]))
        header = guess_header(list(rows_as_headers(sheets[name])))
        return Shape(header.names, sheet=name if len(sheets) > 1 else None)
    if file.format == "parquet":
        names, copy = flat_parquet(engine.connection, files, engine.folder)
    else:
        names, copy = flat_json(files, origin, engine.folder)
    return Shape(names, flat_copy=copy)


def _sample(rows: Rows, width: int) -> list[dict[str, str | None]]:
    """Rows from all over the table, since the first rows of a sorted file hold a single class."""
    size = min(max(_SAMPLE_CELLS // width, _SMALLEST_SAMPLE), _LARGEST_SAMPLE)
    one_in = math.ceil(rows.count / size)
    drawn = rows.frame.to_native().query(
        "profiled", f"from profiled qualify hash(row_number() over ()) % {one_in} = 0"
    )
    return rows.engine.records(nw.from_native(drawn))


def _with_labels_beside(columns: list[Column]) -> list[Column]:
    """Sorted vectors take their classes from the lists beside them, which are then no column."""
    by_name, taken = {column.name: column for column in columns}, []
    for column in columns:
        beside = by_name.get(labels_beside(column.name), column)
        if beside is not column and (named := named_vectors(column.vectors, beside.sample)):
            column.vectors = named
            taken.append(beside)
    return [column for column in columns if column not in taken]


def _columns(rows: Rows) -> list[Column]:
    fields = list(rows.table.fields.values())
    sample = _sample(rows, len(fields))
    columns = [
        Column(f.column, [canonical(row[f.key] or "") for row in sample], rows, f.key)
        for f in fields
    ]
    few_valued = [c.key for c in columns if len(set(c.sample)) <= _FEW_VALUES]
    rows.count_texts(few_valued, limits.CLASSES + 1)
    return _with_labels_beside(columns)


def _files(origin: Origin) -> list[DataFile]:
    """A refusal names the command's options where there are such, and else the spec's keys."""
    try:
        return find_files(origin, Path(), "--from")
    except InputError as error:
        message = str(error).replace("--from.format", "--format").replace("--from.path", "--from")
        message = message.replace("--from.encoding", "--encoding").replace("--from.", f"{KEY}.")
        raise InputError(message.replace(" Paths are relative to the spec.", "")) from None


@contextmanager
def profiled(source: Path, encoding: str | None, kind: str | None) -> Iterator[TableProfile]:
    try:
        origin = Origin.model_validate({"path": str(source), "encoding": encoding, "format": kind})
    except ValidationError as failure:
        (error, *_) = failure.errors()
        option = {"path": "from"}.get(key := str(error["loc"][0]), key)
        raise InputError(f"--{option}: {messages.explain(error)}") from None
    given = origin
    with local_engine(Resources.from_environment()) as engine:
        # The same file must give the same sample.
        engine.connection.execute("set preserve_insertion_order = true")
        files = _files(origin)
        shape = _shape(engine, files, origin)
        header = shape.names
        if shape.flat_copy is None:
            header = files[0].with_partitions(header)
            origin = origin.model_copy(update={"sheet": shape.sheet, "separator": shape.separator})
        else:
            origin = Origin(path=[str(shape.flat_copy)])
        uses = Counter(name.strip() for name in header)
        names = [name.strip() for name in header if normalize(name) and uses[name.strip()] == 1]
        if len(names) < 2:
            raise InputError(
                f"{source}: found no table with a header of two or more columns. An audit needs "
                "the true class and the model's answer."
            )
        fields = [
            Field(f"f{index}", name, "text", "columns", incidental=True)
            for index, name in enumerate(names)
        ]
        rows = Rows(engine, engine.open(SourceRequest("test", origin, fields, Path())))
        if not rows.count:
            raise InputError(f"{source}: the table is empty. Check the job that writes it.")
        yield TableProfile(source, rows.count, shape, _columns(rows), engine, origin, given)
