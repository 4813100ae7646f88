"""Vectors of probabilities, parsed in SQL."""

from collections.abc import Callable, Mapping, Sequence

from reportgen.sources.base import Frame, VectorKeys
from reportgen.sources.duckdb.sql import literal, with_sql
from reportgen.sources.values.spellings import NO_NUMBER, SHORT_DECIMALS
from reportgen.sources.values.vectors import BETWEEN_ENTRIES, SHAPES, UNREADABLE, Shape


def _group(text: str, shape: Shape, group: int) -> str:
    return f"regexp_extract({text}, {literal(shape.whole)}, {group})"


def _fits(text: str, shape: Shape) -> str:
    entries = _group(text, shape, shape.values_group)
    rest = f"regexp_replace({entries}, {literal(shape.entry)}, '', 'g')"
    return (
        f"case when regexp_matches({text}, {literal(shape.whole)}) "
        f"then regexp_matches({rest}, {literal(BETWEEN_ENTRIES)}) end"
    )


def _each(text: str, finder: tuple[str, int] | None) -> str:
    if finder is None:
        return "null::varchar[]"
    pattern, group = finder
    return f"regexp_extract_all({text}, {literal(pattern)}, {group})"


def _numbers(texts: str) -> str:
    """A single-precision 0.7 arrives as 0.699999988079071, and would miss that threshold."""
    short = f"round(p * {SHORT_DECIMALS}) / {SHORT_DECIMALS}"
    number = (
        f"case when isnan(p) then null when try_cast({short} as float) = p then {short} else p end"
    )
    return f"list_transform(try_cast({texts} as double[]), lambda p: {number})"


class LocalVectors:
    def split(self, frame: Frame, keys: VectorKeys) -> Frame:
        text, shape_key = keys.text, f"{keys.text}_shape"

        def by_shape(sql: Callable[[Shape], str]) -> str:
            cases = (f"when {index} then {sql(shape)}" for index, shape in enumerate(SHAPES))
            return f"case {shape_key} {' '.join(cases)} end"

        def size(shape: Shape) -> str:
            if shape.size_group is None:
                return f"len({keys.values})"
            return f"{_group(text, shape, shape.size_group)}::bigint"

        missing = f"coalesce(lower(trim({text})), '') in ({', '.join(map(literal, NO_NUMBER))})"
        fitting = (f"when {_fits(text, shape)} then {index}" for index, shape in enumerate(SHAPES))
        frame = with_sql(
            frame, {shape_key: f"case when {missing} then null {' '.join(fitting)} end"}
        )
        labels = by_shape(lambda shape: _each(_group(text, shape, shape.labels_group), shape.label))
        values = by_shape(lambda shape: _each(_group(text, shape, shape.values_group), shape.value))
        frame = with_sql(frame, {keys.labels: labels, keys.values: _numbers(values)})
        unpaired = f"list_unique({keys.labels}) <> len({keys.values})"
        form = (
            f"case when {missing} then null "
            f"when {shape_key} is null or {unpaired} then {literal(UNREADABLE)} "
            f"else {by_shape(lambda shape: literal(shape.form))} end"
        )
        falls = f"{keys.values} = list_reverse_sort({keys.values})"
        return with_sql(frame, {keys.form: form, keys.size: by_shape(size), keys.falls: falls})

    def by_position(self, frame: Frame, keys: VectorKeys, aliases: Sequence[str]) -> Frame:
        columns = {}
        for index, alias in enumerate(aliases):
            listed_at = f"list_position({keys.labels}, '{index}')"
            columns[alias] = (
                f"case when {keys.labels} is null then {keys.values}[{index + 1}] "
                f"when {listed_at} is null then 0 else {keys.values}[{listed_at}] end"
            )
        return with_sql(frame, columns)

    def by_label(
        self, frame: Frame, keys: VectorKeys, spellings: Mapping[str, Sequence[str]]
    ) -> Frame:
        columns = {}
        for alias, texts in spellings.items():
            places = (f"list_position({keys.labels}, {literal(text)})" for text in texts)
            listed_at = f"coalesce({', '.join(places)})"
            columns[alias] = (
                f"case when {listed_at} is not null then {keys.values}[{listed_at}] "
                f"when {keys.labels} is not null then 'inf'::double end"
            )
        return with_sql(frame, columns)
