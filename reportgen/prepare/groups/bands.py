"""Cutting a column of numbers into bands."""

import math
from collections.abc import Sequence
from decimal import Decimal

import narwhals as nw
import numpy as np

from reportgen import limits
from reportgen.errors import InputError
from reportgen.groupings import BLANK
from reportgen.labels import canonical, match
from reportgen.prepare.expressions import stepped
from reportgen.prepare.layout import GRADE, GRADE_TEXT, Layout
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Engine, Frame

# Quantiles are cut at this many significant digits of the column's range, so that they read well.
_DIGITS = 3
_MOST_DIGITS = 12
_NEAR_ZERO = 1e-30


def add_grades(rows: Rows, known: list[str]) -> list[str]:
    """Add their codes, and give their names. `known` are the test data's spellings."""
    if not rows.has(GRADE_TEXT):
        return []
    too_many = InputError(
        f"{rows.table.name}: score_bands.column: the column {rows.column(GRADE_TEXT)} has more "
        f"than the limit of {limits.BANDS} values. Name a column of grades, or give quantiles or "
        "edges."
    )
    raws = rows.distinct(GRADE_TEXT, 4 * limits.BANDS, too_many)
    written = {raw: canonical(raw) or BLANK for raw in raws}
    spelt = {raw: match(name, known) or name for raw, name in written.items()}
    names = sorted(set(spelt.values()))
    if len(names) > limits.BANDS:
        raise too_many
    rows.look_up(GRADE_TEXT, GRADE, {raw: names.index(name) for raw, name in spelt.items()})
    return names


def refuse_text_in_bands(rows: Rows, layout: Layout, at: str) -> None:
    banded = {key for split, key in layout.slices.items() if split.has_bands and rows.has(key)}
    for key in sorted(banded):
        if (rows.summary(top=nw.col(key).abs().max())["top"] or 0) > limits.LARGEST_NUMBER:
            raise rows.refusal(
                nw.col(key).abs() > limits.LARGEST_NUMBER,
                key,
                f"is no number, so it fits no band of {rows.table.fields[key].spec_key}. Correct "
                f"it, list it under {at}.missing, or name the column without edges or quantiles.",
            )


def band_of(number: nw.Expr, edges: Sequence[float]) -> nw.Expr:
    """How many of the rising edges the number reaches."""
    return stepped(number, edges, range(len(edges) + 1)).cast(nw.Int32)


def quantile_edges(
    engine: Engine, frame: Frame, key: str, cases: nw.Expr, bands: int
) -> tuple[float, ...]:
    """Round edges that share the cases out about equally. Ties can leave fewer bands."""
    number = nw.col(key)
    known = frame.filter(~number.is_null()).select(key, cases=cases)
    (ends,) = engine.records(known.select(low=number.min(), high=number.max()))
    if ends["low"] == ends["high"]:
        return ()
    # Years, say, share their first digits.
    size, spread = max(-ends["low"], ends["high"]), ends["high"] - ends["low"]
    digits = min(_DIGITS + max(0, math.floor(math.log10(size / spread))), _MOST_DIGITS)
    power = (number.abs().clip(_NEAR_ZERO).log(10) + 1e-9).floor() - (digits - 1)
    leading = (number / 10.0 ** nw.col("power") + 1e-3).floor()
    rounded = known.with_columns(power=power).with_columns(leading=leading)
    steps = engine.records(rounded.group_by("leading", "power").agg(nw.col("cases").sum()))
    starts = [float(Decimal(int(step["leading"])).scaleb(int(step["power"]))) for step in steps]
    edges, step_of = np.unique(starts, return_inverse=True)
    running = np.cumsum(np.bincount(step_of, [float(step["cases"]) for step in steps]))
    if len(edges) < 2:
        return ()
    share_below = running[:-1] / running[-1]
    nearest = [np.abs(share_below - band / bands).argmin() for band in range(1, bands)]
    return tuple(np.unique(edges[1:][nearest]).tolist())
