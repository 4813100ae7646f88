"""Translating columns to numbers, such as labels to class codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import narwhals as nw

from reportgen.sources.base import Engine, Frame, number_key

# Up to this many values, comparing each is faster than a join.
_FEW_VALUES = 12


@dataclass(frozen=True)
class Lookup:
    """Gives the column `alias` from the texts or codes in `key`. Those not listed give null."""

    engine: Engine
    key: str
    alias: str
    values: Mapping[str, float | str] | Mapping[int, float]
    dtype: Any = nw.Int32
    # Gives the same as `values`, by arithmetic on `key`.
    formula: nw.Expr | None = None
    # More columns that the same join brings, each in the order of `values`.
    further: Mapping[str, list[int]] = field(default_factory=dict)

    def by_numbers(self, texts: Sequence[str]) -> "Lookup":
        """From the numbers of the column's texts, if the values rise or fall in step with them."""
        listed: Mapping[Any, float | str] = self.values
        values = [listed.get(text) for text in texts]
        if self.further or not isinstance(first := values[0], int):
            return self
        key = number_key(self.key)
        for step in (1, -1):
            if values == [first + step * number for number in range(len(texts))]:
                formula = nw.col(key).cast(self.dtype) * step + first
                if "" in listed:
                    formula = formula.fill_null(listed[""])
                return replace(self, key=key, formula=formula.cast(self.dtype))
        return self

    @property
    def joins(self) -> bool:
        return bool(self.further) or (self.formula is None and len(self.values) > _FEW_VALUES)

    @property
    def listed_key(self) -> str:
        return f"{self.alias}_listed"

    @property
    def text_key(self) -> str:
        """The column to join on. Null counts as empty text, which matters if that is listed."""
        return f"{self.alias}_filled" if "" in self.values else self.key

    @cached_property
    def table(self) -> Frame:
        columns: dict[str, list[Any]] = {
            self.listed_key: list(self.values),
            self.alias: list(self.values.values()),
            **self.further,
        }
        return self.engine.small(columns).with_columns(nw.col(self.alias).cast(self.dtype))

    def expression(self) -> nw.Expr:
        if self.formula is not None:
            return self.formula
        text = nw.col(self.key)
        translated = nw.lit(None, self.dtype)
        for raw, value in self.values.items():
            matches = text.fill_null("") == "" if raw == "" else text == nw.lit(raw)
            translated = nw.when(matches).then(nw.lit(value, self.dtype)).otherwise(translated)
        return translated


def looked_up(frame: Frame, lookups: Sequence[Lookup]) -> Frame:
    """The frame with the column of each lookup, in as few steps as can be."""
    joined = [lookup for lookup in lookups if lookup.joins]
    columns = {lookup.alias: lookup.expression() for lookup in lookups if not lookup.joins}
    for lookup in joined:
        if lookup.text_key != lookup.key:
            columns[lookup.text_key] = nw.col(lookup.key).fill_null("")
    if columns:
        frame = frame.with_columns(**columns)
    for lookup in joined:
        frame = frame.join(
            lookup.table, left_on=lookup.text_key, right_on=lookup.listed_key, how="left"
        )
    return frame
