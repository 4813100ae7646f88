"""Grouped sums that give the same digits in any row order, on any number of threads.

A plain sum of doubles depends on its order. So each term is first split into two parts that are
multiples of fixed powers of two, chosen from the term's bound; sums of those are exact.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import overload

import narwhals as nw
import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.prepare.dataset import Amount, Dataset
from reportgen.sources.base import Arrays, Frame
from reportgen.tables.cells import Cells, Moment

# The one key that may be any number. Its codes are the ranks of its values.
LEVEL = "level"


@dataclass(frozen=True)
class Term:
    """A row-wise number, and a bound on its magnitude."""

    expr: nw.Expr
    bound: float

    def __mul__(self, other: "Term | None") -> "Term":
        return self if other is None else Term(self.expr * other.expr, self.bound * other.bound)

    def __sub__(self, other: "Term") -> "Term":
        return Term(self.expr - other.expr, self.bound + other.bound)


def column_term(amount: Amount) -> Term:
    return Term(nw.col(amount.key), amount.largest)


@overload
def weighted(data: Dataset, term: Term, power: int = 1) -> Term: ...
@overload
def weighted(data: Dataset, term: None = None, power: int = 1) -> Term | None: ...
def weighted(data: Dataset, term: Term | None = None, power: int = 1) -> Term | None:
    """count · weight^power · term, or None where that is 1 on every row."""
    factors = [data.count] + [data.weight] * power
    product = term
    for factor in factors:
        if factor is not None:
            product = column_term(factor) * product
    return product


def cases_in(data: Dataset) -> nw.Expr:
    """How many cases each row stands for."""
    return nw.col(data.count.key) if data.count else nw.lit(1.0).cast(nw.Float64)


def weight_in(data: Dataset) -> nw.Expr:
    """The weight of all of each row's cases."""
    return nw.col(data.weight.key) * cases_in(data) if data.weight else cases_in(data)


def _rounded(expr: nw.Expr, bound: float, rows: int) -> tuple[nw.Expr, float]:
    """The expression to the finest step at which `rows` of it add up exactly, and that step."""
    exponent = math.ceil(math.log2(max(bound, 1e-280) * max(rows, 2)))
    shift = 1.5 * 2.0 ** (exponent + 1)
    return (expr + shift) - shift, 2.0 ** (exponent - 51)


def coarse(data: Dataset, term: Term) -> nw.Expr:
    """The term's first part alone: slightly rounded, so that a plain sum of it is exact."""
    return _rounded(term.expr, term.bound, data.rows)[0]


def grouped_sums(
    data: Dataset,
    frame: Frame,
    keys: Sequence[str],
    terms: Mapping[str, Term | None],
    others: Mapping[str, nw.Expr] | None = None,
) -> Arrays:
    """The keys, the sum of each term, and `others`, in the order of the keys. None counts rows."""
    summed = {name: term for name, term in terms.items() if term is not None}
    aggregates = {"_rows": nw.len(), **(others or {})}
    if summed:
        frame = frame.with_columns(**{f"{name}_term": term.expr for name, term in summed.items()})
    for name, term in summed.items():
        value = nw.col(f"{name}_term")
        high, step = _rounded(value, term.bound, data.rows)
        aggregates[f"{name}_high"] = high.sum()
        aggregates[f"{name}_low"] = _rounded(value - high, step, data.rows)[0].sum()
    sums = data.engine.fetch(frame.group_by(*keys).agg(**aggregates))
    rows = sums.pop("_rows").astype(np.float64)
    for name in summed:
        sums[name] = sums.pop(f"{name}_high") + sums.pop(f"{name}_low")
    order = np.lexsort([sums[key] for key in reversed(keys)])
    for name in sums:
        sums[name] = sums[name][order]
    return sums | dict.fromkeys(terms.keys() - summed.keys(), rows[order])


def _codes(key: str, values: Floats) -> Ints:
    if key == LEVEL:
        return np.unique(values, return_inverse=True)[1].astype(np.int64)
    return values.astype(np.int64)


def count_cells(
    data: Dataset,
    frame: Frame,
    keys: Sequence[str],
    measures: Mapping[str, float],
    maxima: Sequence[str] = (),
) -> Cells:
    """All are columns of the frame. `measures` maps each to a bound on its magnitude."""
    weight = None if data.weight is None else column_term(data.weight)
    terms = {"cases": weighted(data, power=0)}
    if weight is not None:
        terms["weight"] = weighted(data)
        terms["weight_sq"] = weighted(data, power=2)
    largest = {name: nw.col(name).max() for name in maxima}
    for name, bound in measures.items():
        value = Term(nw.col(name), bound)
        terms[name + Moment.SUM] = weighted(data, value)
        terms[name + Moment.SQUARE] = weighted(data, value * value, power=2)
        if weight is not None:
            terms[name + Moment.CROSS] = weighted(data, value, power=2)
        largest[name + Moment.LARGEST] = (value * weight).expr.abs().max()
    sums = grouped_sums(data, frame, keys, terms, largest)
    codes = {key: _codes(key, sums.pop(key)) for key in keys}
    if "weight" not in terms:
        sums |= {"weight": sums["cases"], "weight_sq": sums["cases"]}
        sums |= {name + Moment.CROSS: sums[name] for name in measures}
    else:
        # The square of a tiny weight can fall below the step of the sum.
        sums["weight_sq"] = np.maximum(sums["weight_sq"], sums["weight"] ** 2 / sums["cases"])
    return Cells(codes, sums).take(sums["weight"] > 0)
