"""Vectors of probabilities, parsed by Spark's own functions, with or without ANSI mode."""

from collections.abc import Callable, Mapping, Sequence

import narwhals as nw
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from reportgen.sources.base import Frame, VectorKeys
from reportgen.sources.values.spellings import NO_NUMBER, SHORT_DECIMALS
from reportgen.sources.values.vectors import BETWEEN_ENTRIES, SHAPES, UNREADABLE, Shape


def _with(frame: Frame, columns: dict[str, Column]) -> Frame:
    native: DataFrame = frame.to_native()
    return nw.from_native(native.withColumns(columns))


def _group(text: Column, shape: Shape, group: int) -> Column:
    return F.regexp_extract(text, shape.whole, group)


def _fits(text: Column, shape: Shape) -> Column:
    rest = F.regexp_replace(_group(text, shape, shape.values_group), shape.entry, "")
    return text.rlike(shape.whole) & rest.rlike(BETWEEN_ENTRIES)


def _each(text: Column, finder: tuple[str, int] | None) -> Column:
    if finder is None:
        return F.lit(None).cast("array<string>")
    pattern, group = finder
    return F.regexp_extract_all(text, F.lit(pattern), group)


def _number(text: Column) -> Column:
    """A single-precision 0.7 may arrive as 0.699999988079071, and would miss that threshold."""
    number = text.try_cast("double")
    short = F.rint(number * SHORT_DECIMALS) / SHORT_DECIMALS
    return F.when(~F.isnan(number), F.when(short.cast("float") == number, short).otherwise(number))


def _place(keys: VectorKeys, label: str) -> Column:
    """From 1, or null where the row has no such label."""
    place = F.array_position(keys.labels, label).cast("int")
    return F.when(place > 0, place)


class SparkVectors:
    def split(self, frame: Frame, keys: VectorKeys) -> Frame:
        text, shape_key = F.col(keys.text), f"{keys.text}_shape"

        def by_shape(value: Callable[[Shape], Column]) -> Column:
            numbered = enumerate(SHAPES)
            return F.coalesce(*(F.when(F.col(shape_key) == n, value(s)) for n, s in numbered))

        def size(shape: Shape) -> Column:
            if shape.size_group is None:
                return F.array_size(keys.values)
            return _group(text, shape, shape.size_group).try_cast("int")

        missing = text.isNull() | F.lower(F.trim(text)).isin(*NO_NUMBER)
        fitting = (F.when(_fits(text, shape), index) for index, shape in enumerate(SHAPES))
        frame = _with(frame, {shape_key: F.when(~missing, F.coalesce(*fitting))})
        labels = by_shape(lambda shape: _each(_group(text, shape, shape.labels_group), shape.label))
        values = by_shape(lambda shape: _each(_group(text, shape, shape.values_group), shape.value))
        frame = _with(frame, {keys.labels: labels, keys.values: F.transform(values, _number)})
        unpaired = F.array_size(F.array_distinct(keys.labels)) != F.array_size(keys.values)
        form = F.when(F.col(shape_key).isNull() | unpaired, UNREADABLE).otherwise(
            by_shape(lambda shape: F.lit(shape.form))
        )
        falls = F.col(keys.values) == F.sort_array(keys.values, asc=False)
        return _with(
            frame, {keys.form: F.when(~missing, form), keys.size: by_shape(size), keys.falls: falls}
        )

    def by_position(self, frame: Frame, keys: VectorKeys, aliases: Sequence[str]) -> Frame:
        columns = {}
        for index, alias in enumerate(aliases):
            listed_at = _place(keys, str(index))
            columns[alias] = (
                F.when(F.col(keys.labels).isNull(), F.get(keys.values, index))
                .when(listed_at.isNull(), 0.0)
                .otherwise(F.try_element_at(keys.values, listed_at))
            )
        return _with(frame, columns)

    def by_label(
        self, frame: Frame, keys: VectorKeys, spellings: Mapping[str, Sequence[str]]
    ) -> Frame:
        columns = {}
        for alias, texts in spellings.items():
            listed_at = F.coalesce(*(_place(keys, text) for text in texts))
            value = F.when(listed_at.isNotNull(), F.try_element_at(keys.values, listed_at))
            columns[alias] = value.when(F.col(keys.labels).isNotNull(), float("inf"))
        return _with(frame, columns)
