"""A source's rows on their way to being counted, and the way back from a bad value to its line."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import reduce
from typing import Any

import narwhals as nw

from reportgen.arrays import Floats
from reportgen.errors import InputError, quote
from reportgen.prepare.layout import CLUSTER, COUNT, WEIGHT
from reportgen.prepare.lookups import Lookup, looked_up
from reportgen.sources.base import Engine, Frame, Table, raw_key, rows_by_text

# From this many columns, one query for them all beats a query for each.
_MANY_COLUMNS = 4
# A row's number, where labels are joined row by row.
POSITION = "position"


def row_count(engine: Engine, frame: Frame) -> int:
    return int(engine.records(frame.select(rows=nw.len()))[0]["rows"])


class Rows:
    def __init__(self, engine: Engine, table: Table) -> None:
        self.engine, self.table, self.frame = engine, table, table.frame
        self.count = table.rows
        # Steps add columns and drop rows, never columns, so they replay on the traced frame.
        self._steps: list[Callable[[Frame], Frame]] = []
        # The rows for each text, by column. They hold until a row is dropped.
        self._texts = dict(table.texts)
        # The texts by their numbers, where a column has those. They hold until it is rewritten.
        self._numbered = table.numbered
        # The label file that is joined to these rows.
        self.labels: Rows | None = None
        # The probabilities that have left the frame, by key. See `scores/in_memory.py`.
        self.in_memory: dict[str, Floats] = {}

    def fork(self) -> "Rows":
        """The same rows, to take another way from here."""
        forked = copy(self)
        forked._steps, forked._texts = list(self._steps), dict(self._texts)
        return forked

    def has(self, key: str) -> bool:
        return key in self.table.fields

    @property
    def is_clustered(self) -> bool:
        """Whether they have the column `CLUSTER`: from `columns.cluster`, or from repeated ids."""
        return CLUSTER in self.frame.columns

    def that_count(self) -> Frame:
        """Without those whose weight or count is 0."""
        frame = self.frame
        for key in filter(self.has, (WEIGHT, COUNT)):
            frame = frame.filter(nw.col(key) > 0)
        return frame

    def holder(self, key: str) -> "Rows":
        """These rows, or their label file where the column comes from there."""
        return self if self.has(key) or self.labels is None else self.labels

    def column(self, key: str) -> str:
        return quote(self.holder(key).table.fields[key].column)

    def apply(self, step: Callable[[Frame], Frame]) -> None:
        self._steps.append(step)
        self.frame = step(self.frame)

    def rewrite(self, step: Callable[[Frame], Frame]) -> None:
        """Apply a costly step that changes text columns, and compute it only once."""
        self.apply(step)
        self.frame = self.engine.keep(self.frame)
        self._texts.clear()
        self._numbered = {}

    def add(self, **columns: nw.Expr) -> None:
        if columns:
            self.apply(lambda frame: frame.with_columns(**columns))

    def keep_only(self, wanted: nw.Expr) -> int:
        """Filter, and say how many rows went."""
        self.apply(lambda frame: frame.filter(wanted))
        before, self.count = self.count, row_count(self.engine, self.frame)
        if self.count < before:
            self._texts.clear()
        return before - self.count

    def summary(self, **aggregates: nw.Expr) -> dict[str, Any]:
        return self.engine.records(self.frame.select(**aggregates))[0]

    def distinct(self, key: str, limit: int, too_many: InputError) -> dict[str, int]:
        """The rows for each text in a column, by text. Null counts as empty text."""
        if key in self._texts:
            return self._texts[key]
        counted = self.frame.group_by(key).agg(rows=nw.len()).head(limit + 1)
        records = self.engine.records(counted)
        if len(records) > limit:
            raise too_many
        return rows_by_text((record[key], record["rows"]) for record in records)

    def count_texts(self, keys: Sequence[str], limit: int) -> None:
        """Prepare `distinct` for many columns at once. Those past the limit are left to it."""
        keys = [key for key in keys if key not in self._texts]
        if len(keys) < _MANY_COLUMNS:
            return
        texts = self.frame.select(*(nw.col(key).fill_null("") for key in keys))
        stacked = texts.unpivot(keys, variable_name="field", value_name="text")
        counted = stacked.group_by("field", "text").agg(rows=nw.len())
        most = limit * len(keys)
        records = self.engine.records(counted.head(most + 1))
        if len(records) > most:
            return
        by_key: dict[str, list[tuple[str, int]]] = {key: [] for key in keys}
        for record in records:
            by_key[record["field"]].append((record["text"], record["rows"]))
        for key, counts in by_key.items():
            if len(counts) <= limit:
                self._texts[key] = rows_by_text(counts)

    def look_up(self, key: str, alias: str, values: Mapping[str, float]) -> None:
        """Add a column that translates a text column. Other texts give null."""
        self.look_up_all([Lookup(self.engine, key, alias, values)])

    def look_up_all(self, lookups: Sequence[Lookup]) -> None:
        quickest = list(map(self.quickest, lookups))
        self.apply(lambda frame: looked_up(frame, quickest))

    def quickest(self, lookup: Lookup) -> Lookup:
        """The same lookup, which may read another column of these rows."""
        texts = self._numbered.get(lookup.key)
        return lookup.by_numbers(texts) if texts else lookup

    def traced(self) -> Frame:
        """The rows with their places, and their values as they were written."""
        return reduce(lambda rows, step: step(rows), self._steps, self.table.traced())

    def first(self, offends: nw.Expr) -> tuple[str, dict[str, Any]]:
        """The place of the first row that offends, and its values, also as they were written."""
        frame = self.traced()
        (row,) = self.engine.records(frame.filter(offends).sort("_source", "_row").head(1))
        return self.table.place(row["_source"], row["_row"]), row

    def refusal(self, offends: nw.Expr, key: str, complaint: str) -> InputError:
        place, row = self.first(offends)
        raw = row[raw_key(key)]
        value = "an empty value" if raw is None or not str(raw).strip() else quote(raw)
        return InputError(f"{place}: {value} in the column {self.column(key)} {complaint}")

    def text_refusal(self, key: str, raw: str, complaint: str) -> InputError:
        """At the first row that has this text in the column. Null counts as empty text."""
        return self.holder(key).refusal(nw.col(key).fill_null("") == nw.lit(raw), key, complaint)
