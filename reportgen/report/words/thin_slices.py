"""Slices of a labelled sample that have enough cases to judge, but too few labels."""

from typing import NamedTuple

from reportgen.report.words.group_names import group_in_words, grouping_named
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Result
from reportgen.spec.models import smallest_slice

_RATES = ("recall", "fpr", "accuracy", "micro_recall")


class WeakSlice(NamedTuple):
    column: str
    value: str
    metric: str
    gap: float


def thin_slices(result: Result, column: str) -> list[str]:
    slices, fewest = result.slices[column], smallest_slice(result.spec)
    too_small = result.facts.too_small[column] if result.is_sampled else []
    return [value for value in too_small if slices[value].size >= fewest]


def _shortfall(result: Result, metric: str, own: Estimate) -> float:
    """How far it lies behind the whole, or 0 if their intervals meet."""
    whole, gain = result.overall.metrics[metric], result.registry[metric].gain
    if own.low is None or own.high is None or whole.low is None or whole.high is None:
        return 0.0
    is_apart = own.high < whole.low or own.low > whole.high
    return gain((whole.value or 0.0) - (own.value or 0.0)) if is_apart else 0.0


def weak_thin_slices(result: Result) -> list[WeakSlice]:
    """Those whose few labels look bad, each by its worst rate, and the worst first."""
    settings, weak = result.spec.checks.slice_gap, []
    for column in result.slices.keys() - set(result.facts.score_bands):
        for value in thin_slices(result, column):
            metrics = result.slices[column][value].metrics
            rates = [name for name in _RATES if name in metrics]
            gaps = {name: _shortfall(result, name, metrics[name]) for name in rates}
            if gaps and (gap := max(gaps.values())) > 0 and gap >= settings.max_gap:
                weak.append(WeakSlice(column, value, max(gaps, key=gaps.__getitem__), gap))
    return sorted(weak, key=lambda one: (-one.gap, one))


def weak_thin_sentence(words: Wording) -> str | None:
    """For page one: the thin slice that looks worst, and how many others look bad."""
    result, say = words.result, words.say
    settings, weak = result.spec.checks.slice_gap, weak_thin_slices(result)
    if not weak or words.doubts_the_data or not settings.applies_on(result.as_of):
        return None
    where = group_in_words(say, grouping_named(result.spec, weak[0].column), weak[0].value)
    others = say("slices.thin_others", n=len(weak) - 1) if weak[1:] else None
    return say.sentences([say("slices.thin_weak", where=where), others])
