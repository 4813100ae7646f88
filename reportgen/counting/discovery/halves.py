"""The test rows as codes, with each row's cases dealt to the searched and the held-out half.

Rows that are alike are merged first, and their cases are then dealt as if by coin tosses. So the
halves need no id, and are the same in any row order, on either engine, and with or without counts.
"""

from collections.abc import Mapping, Sequence

import narwhals as nw
import numpy as np

from reportgen.counting.cell_queries import decision_of
from reportgen.counting.discovery.codings import Coding
from reportgen.counting.discovery.summaries import number_in
from reportgen.counting.sums import cases_in
from reportgen.prepare.dataset import Amount, Dataset
from reportgen.prepare.expressions import balanced_sum
from reportgen.prepare.groups.bands import band_of
from reportgen.prepare.lookups import Lookup, looked_up
from reportgen.sources.base import Frame
from reportgen.tables.cells import CLUSTER_BUCKET

# The square of a number below it fits a 64-bit integer.
_PRIME = 2**31 - 1
_SEED = 20_260_101
_ROUNDS = 3


def _amounts(data: Dataset) -> list[Amount]:
    return list(filter(None, [data.weight, *data.costs.values()]))


def carried_keys(data: Dataset) -> list[str]:
    """The columns that merged rows keep as they were: the truth, amounts and any cluster bucket."""
    keys = ["truth", *(amount.key for amount in _amounts(data))]
    return [*keys, CLUSTER_BUCKET] if data.clusters else keys


def _code(coding: Coding) -> nw.Expr:
    axis = coding.axis
    number = nw.col(f"{axis.key}_number")
    code = nw.lit(axis.size() - 1)
    if coding.of_texts:
        code = nw.col(f"{axis.key}_text").fill_null(axis.size() - 1)
    for value, own_code in coding.of_numbers.items():
        code = nw.when(number == value).then(own_code).otherwise(code)
    if axis.edges:
        code = nw.when(number.is_null()).then(code).otherwise(band_of(number, axis.edges))
    return code.cast(nw.Int16)


def _merged(
    data: Dataset, codings: Sequence[Coding], decimal: str, scores: Mapping[str, nw.Expr]
) -> Frame:
    kept = carried_keys(data)
    keys = [coding.axis.key for coding in codings]
    numbers = {
        f"{coding.axis.key}_number": number_in(nw.col(coding.axis.key), decimal, coding.has_words)
        for coding in codings
        if coding.axis.edges or coding.of_numbers
    }
    lookups = [
        Lookup(data.engine, coding.axis.key, f"{coding.axis.key}_text", coding.of_texts)
        for coding in codings
        if coding.of_texts
    ]
    read = data.frame.select(
        *kept, *keys, predicted=decision_of(data), cases=cases_in(data), **numbers, **scores
    )
    codes = {coding.axis.key: _code(coding) for coding in codings}
    coded = looked_up(read, lookups).select(*kept, "predicted", "cases", *scores, **codes)
    return coded.group_by(*kept, "predicted", *keys).agg(
        nw.col("cases").sum(),
        **{f"{name}_lowest": nw.col(name).min() for name in scores},
        **{f"{name}_highest": nw.col(name).max() for name in scores},
    )


def _with_hash(data: Dataset, merged: Frame, keys: Sequence[str]) -> Frame:
    """In plain arithmetic, since each engine's own hash differs."""
    parts = [nw.col(key).cast(nw.Int64) for key in ("truth", "predicted", *keys)]
    parts.append(nw.col("cases").clip(0, 2.0**62).cast(nw.Int64) % _PRIME)
    for amount in _amounts(data):
        share = nw.col(amount.key).fill_null(0.0).abs() / (amount.largest or 1.0)
        parts.append((share * 2.0**52).floor().cast(nw.Int64) % _PRIME)
    factors = np.random.RandomState(_SEED).randint(1, _PRIME, len(parts) + _ROUNDS).tolist()
    terms = [part * factor % _PRIME for part, factor in zip(parts, factors, strict=False)]
    hashed, hash_ = merged.with_columns(hash=balanced_sum(terms) % _PRIME), nw.col("hash")
    for constant in factors[-_ROUNDS:]:
        hashed = hashed.with_columns(hash=(hash_ * hash_ + constant) % _PRIME)
    return hashed


def _heads(tosses: nw.Expr, uniform: nw.Expr) -> nw.Expr:
    """A draw from the binomial distribution, through Tukey's stand-in for the normal quantile."""
    z = (uniform**0.14 - (1.0 - uniform) ** 0.14) * 4.91
    heads = ((tosses + z * tosses**0.5 + 1.0) / 2.0).floor().cast(nw.Float64)
    return nw.min_horizontal(heads.clip(0.0), tosses)


def dealt(
    data: Dataset, codings: Sequence[Coding], decimal: str, scores: Mapping[str, nw.Expr]
) -> Frame:
    """Each axis's codes, `cases`, how many of those are `searched`, and each score's ends."""
    merged, cases = _merged(data, codings, decimal, scores), nw.col("cases")
    if data.clusters:
        return merged.with_columns(searched=cases * (nw.col(CLUSTER_BUCKET) % 2))
    hashed = _with_hash(data, merged, [coding.axis.key for coding in codings])
    uniform = (nw.col("hash").cast(nw.Float64) + 0.5) / _PRIME
    return hashed.with_columns(searched=_heads(cases, uniform)).drop("hash")
