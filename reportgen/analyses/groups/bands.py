"""Columns that only cut the score into bands, such as a risk grade."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from reportgen.analyses.context import Context
from reportgen.stats.significance import fisher_lower, is_significant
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
