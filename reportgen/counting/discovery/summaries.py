"""What each searched column holds: its numbers in short runs, and its common texts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import narwhals as nw

from reportgen.counting.sums import cases_in
from reportgen.prepare.dataset import Dataset
from reportgen.sources.base import Frame

# A code such as 007 is no number.
_NUMBER = (
    r"^ *[+-]?(?:(?:0|[1-9][0-9]{0,17})(?:MARK[0-9]*)?|MARK[0-9]+)(?:[eE][+-]?[0-9]{1,2})? *\z"
)
_DATE = r"^(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2})"
# How texts look. The first that fits counts.
_LOOKS = {"nested": r"^(?:\{.*[:=]|\{\}|\[.*\]\z|\[.{99})", "dates": _DATE, "free_text": " .* .* "}
# A run's numbers share their first three digits. Whole numbers under this stand alone.
_DIGITS = 3
_EXACT_BELOW = 3_000
_LONGEST_VALUE = 100
_MOST_TEXTS = 1_000

Record = dict[str, Any]


@dataclass
class ColumnSummary:
    # Each has `lowest`, `highest`, `cases`, `rows`, `distinct` and `fractions`. They rise.
    runs: list[Record] = field(default_factory=list)
    # The cases of each common text, as it was written.
    texts: dict[str, float] = field(default_factory=dict)
    # The other texts, by their look: `cases`, `rows` and `distinct`.
    rare: dict[str, Record] = field(default_factory=dict)
    nested_cases: float = 0.0


def number_in(text: nw.Expr, decimal: str, has_words: bool = True) -> nw.Expr:
    """Null where the text is no plain number. That is quicker to tell if it can only be empty."""
    is_number = text.str.contains(_NUMBER.replace("MARK", f"[{decimal}]"))
    plain = nw.when(is_number if has_words else text != "").then(text)
    if decimal != ".":
        plain = plain.str.replace_all(decimal, ".", literal=True)
    return plain.cast(nw.Float64)


def _look(text: nw.Expr) -> nw.Expr:
    is_long = text.str.len_chars() > _LONGEST_VALUE
    look: nw.Expr = nw.when(is_long).then(nw.lit("free_text")).otherwise(nw.lit("plain"))
    for name, pattern in reversed(_LOOKS.items()):
        look = nw.when(text.str.contains(pattern)).then(nw.lit(name)).otherwise(look)
    return look


def _runs_and_texts(data: Dataset, keys: Sequence[str], decimal: str) -> Frame:
    """One scan for all columns."""
    filled = data.frame.select(*(nw.col(key).fill_null("") for key in keys), cases=cases_in(data))
    stacked = filled.unpivot(list(keys), index=["cases"], variable_name="field", value_name="text")
    # Most texts repeat, and are then read only once.
    distinct = stacked.group_by("field", "text").agg(nw.col("cases").sum(), rows=nw.len())
    number, text = nw.col("number"), nw.col("text")
    is_whole = number == number.floor()
    stands_alone = is_whole & (number.abs() < _EXACT_BELOW)
    power = (number.abs().clip(1e-200).log(10) + 1e-9).floor() - (_DIGITS - 1)
    power = nw.when(stands_alone & (number.abs() >= 10**_DIGITS)).then(0).otherwise(power)
    read = distinct.with_columns(number=number_in(text, decimal))
    scaled = read.with_columns(power=nw.when(~number.is_null()).then(power))
    keyed = scaled.with_columns(
        leading=(number / 10.0 ** nw.col("power") + 1e-6).floor(),
        text=nw.when(number.is_null()).then(text.str.slice(0, _LONGEST_VALUE + 1)),
        fractions=(~is_whole).cast(nw.Int32),
    )
    return keyed.group_by("field", "text", "power", "leading").agg(
        nw.col("cases", "rows").sum(),
        nw.col("fractions").max(),
        distinct=nw.len(),
        lowest=number.min(),
        highest=number.max(),
    )


def summarize(
    data: Dataset, keys: Sequence[str], decimal: str, cases: float
) -> dict[str, ColumnSummary]:
    """By key. `cases` are those of all rows."""
    engine, text = data.engine, nw.col("text")
    counted = engine.keep(_runs_and_texts(data, keys, decimal))
    summaries = {key: ColumnSummary() for key in keys}
    for run in engine.records(counted.filter(text.is_null()).sort("lowest")):
        summaries[run["field"]].runs.append(run)
    is_common = nw.col("cases") * _MOST_TEXTS >= max(cases, 2 * _MOST_TEXTS)
    is_common &= text.str.len_chars() <= _LONGEST_VALUE
    texts = counted.filter(~text.is_null()).with_columns(
        look=_look(text), text=nw.when(is_common | (text == "")).then(text)
    )
    pooled = texts.group_by("field", "look", "text").agg(nw.col("cases", "rows", "distinct").sum())
    for record in engine.records(pooled.sort("look", "text")):
        column = summaries[record["field"]]
        if record["look"] == "nested":
            column.nested_cases += record["cases"]
        if record["text"] is None:
            column.rare[record["look"]] = record
        else:
            column.texts[record["text"]] = record["cases"]
    return summaries
