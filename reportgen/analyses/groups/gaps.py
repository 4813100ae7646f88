"""Each slice against the rest."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reportgen.analyses.context import Context
from reportgen.analyses.contrast import ClassContrast, Contrast, Gap
from reportgen.analyses.groups.slices import is_too_small, pooled
from reportgen.analyses.multilabel.contrast import SetContrast
from reportgen.metrics.estimates import margins_of
from reportgen.result import Evaluation, SliceGap
from reportgen.stats.significance import fisher_lower, holm, is_significant, normal_two_sided, z_for
from reportgen.tables.cells import HANDED, Cells, Moment
from reportgen.tables.counts import Counts, ScoreTable


class _Span(NamedTuple):
    lowest: float
    highest: float
    value: str


def _span(value: str, scores: ScoreTable) -> _Span:
    if not scores.binned:
        return _Span(float(scores.lowest.min()), float(scores.highest.max()), value)
    # Neighbouring bands can share a bin.
    return _Span(float(scores.highest.min()), float(scores.lowest.max()), value)


def _positives_and_negatives(context: Context, counts: Counts) -> tuple[float, float]:
    is_positive = counts.cells.truth == context.positive
    return counts.cells.total("cases", is_positive), counts.cells.total("cases", ~is_positive)


def are_score_bands(context: Context, slices: Mapping[str, Counts]) -> bool:
    """Whether no two slices' scores overlap, so that the slice settles the decision."""
    spans = []
    for value, counts in slices.items():
        if counts.scores is None or not len(counts.scores.lowest):
            return False
        spans.append(_span(value, counts.scores))
    spans.sort()
    if len(spans) < 2 or any(lower.highest > upper.lowest for lower, upper in pairwise(spans)):
        return False
    if len(spans) > 2:
        return True
    # A group whose scores are stuck at the bottom lies apart too, but has no fewer positives.
    lower, upper = (_positives_and_negatives(context, slices[span.value]) for span in spans)
    return is_significant(fisher_lower(*lower, *upper), 1 - context.confidence)


def _auc_gaps(context: Context, evaluations: Mapping[str, Evaluation]) -> dict[str, list[Gap]]:
    """Each slice's AUC against the mean AUC within the other slices, weighted by their cases."""
    # The interval of a mean over labels is a worst case, and gives no variance.
    if "roc_auc" not in context.headline or context.task.has_label_sets:
        return {}
    known = {}
    for value, evaluation in evaluations.items():
        auc = evaluation.metrics["roc_auc"]
        if margins := margins_of(auc):
            known[value] = evaluation.cases, auc.value, *margins
    if len(known) < 2:
        return {}
    cases, aucs, down, up = np.array(list(known.values())).T
    others, squares = cases.sum() - cases, (cases * down) ** 2
    elsewhere = (cases @ aucs - cases * aucs) / others
    variances = (up**2 + (squares.sum() - squares) / others**2) / z_for(context.confidence) ** 2
    return {
        value: [Gap("roc_auc", here, there, normal_two_sided(here - there, variance))]
        for value, here, there, variance in zip(
            known, aucs.tolist(), elsewhere.tolist(), variances.tolist(), strict=True
        )
    }


def _against_the_rest(
    context: Context, whole: Counts, parts: Iterable[Counts]
) -> Iterator[Contrast]:
    """Each part against the whole less that part, which is less work than pooling the others."""
    of_sets = context.task.has_label_sets
    kind = SetContrast if of_sets else partial(ClassContrast, is_judged=True)
    merged = (
        pooled([one]).cells if of_sets else context.judged(one.cells) for one in (whole, *parts)
    )
    cells = next(merged)
    addresses = _addresses(cells)
    for own in merged:
        at = np.searchsorted(addresses, _addresses(own))
        sums = {name: values.copy() for name, values in cells.sums.items()}
        for name in (name for name in sums if Moment.of(name) is not Moment.LARGEST):
            sums[name][at] -= own.sums[name]
        is_left = (sums["cases"] > 0) & (sums["weight"] > 0) & (sums["weight_sq"] > 0)
        yield kind(context, Counts(own), Counts(Cells(cells.keys, sums).take(is_left)))


def _addresses(cells: Cells) -> NDArray[np.bytes_]:
    """Bytes for each cell, which sort as its keys do. No key is below `HANDED`."""
    keys = (np.column_stack(list(cells.keys.values())) - HANDED).astype(">u8")
    return keys.view(f"S{8 * len(cells.keys)}").ravel()


def slice_gaps(
    context: Context,
    test: Counts,
    counts: Mapping[str, Mapping[str, Counts]],
    evaluations: Mapping[str, Mapping[str, Evaluation]],
) -> list[SliceGap]:
    """Every way in which a slice is worse than the rest, unless chance easily explains it."""
    compared = {column: evaluations[column] for column in counts if len(counts[column]) > 1}
    auc_gaps = {column: _auc_gaps(context, by_value) for column, by_value in compared.items()}
    large = {
        (column, value): own
        for column, by_value in compared.items()
        for value, own in counts[column].items()
        if not is_too_small(context, by_value[value])
    }
    gaps = []
    for (column, value), both in zip(
        large, _against_the_rest(context, test, large.values()), strict=True
    ):
        mistakes, cost = both.excess()
        slice_gap = partial(
            SliceGap, column=column, value=value, excess_mistakes=mistakes, excess_cost=cost
        )
        for gap in (*both.gaps(), *auc_gaps[column].get(value, ())):
            gain = context.registry[gap.metric].gain(gap.here - gap.elsewhere)
            if not math.isnan(gain):
                gaps.append(slice_gap(**(gap if gain < 0 else gap._replace(p_value=1.0))._asdict()))
    return [
        gap.model_copy(update={"p_value": p_value})
        for gap, p_value in zip(gaps, holm([gap.p_value for gap in gaps]), strict=True)
        if p_value < 1
    ]
