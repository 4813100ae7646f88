"""Each slice's sets of labels against those of the rest, at the slice's mix of labels."""

from collections.abc import Iterator, Mapping

from reportgen.analyses.context import Context
from reportgen.analyses.groups.slices import is_too_small, pooled
from reportgen.metrics.set_counts import SetCounts, of_decisions
from reportgen.metrics.set_differences import SameMix
from reportgen.result import Evaluation, SliceGap
from reportgen.stats.outcomes import FN, FP
from reportgen.stats.significance import holm, normal_two_sided
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts

# Beside the headline: the labels missed, and those given wrongly.
_ALWAYS_TESTED = ("micro_recall", "micro_precision")


def _rest_of(whole: Cells, own: Cells) -> Cells:
    """The whole is merged, so this takes far fewer cells than pooling the other slices would."""
    negated = Cells(own.keys, {name: -sums for name, sums in own.sums.items()})
    rest = Cells.stacked(whole, negated).merged(*whole.keys)
    return rest.take((rest.sums["cases"] > 0) & (rest.weight > 0) & (rest.sums["weight_sq"] > 0))


def _tests(context: Context, column: str, value: str, both: SameMix) -> Iterator[SliceGap]:
    own_factors, other_factors = both.factors
    excess = both.own.tally.weight * own_factors - both.other.tally.weight * other_factors
    prices = context.outcome_prices
    for metric in of_decisions(both.own):
        if metric.name not in (*context.headline, *_ALWAYS_TESTED):
            continue
        here, elsewhere, variance = both.compare(metric)
        if not variance > 0:
            continue
        is_worse = metric.gain(here - elsewhere) < 0
        yield SliceGap(
            column=column,
            value=value,
            metric=metric.name,
            here=here,
            elsewhere=elsewhere,
            p_value=normal_two_sided(here - elsewhere, variance) if is_worse else 1.0,
            excess_cost=None if prices is None else float((both.own.prices * excess).sum()),
            excess_mistakes=float(excess[[FP, FN]].sum()),
        )


def slice_gaps(
    context: Context,
    counts: Mapping[str, Mapping[str, Counts]],
    evaluations: Mapping[str, Mapping[str, Evaluation]],
) -> list[SliceGap]:
    """Every way in which a slice is worse than the rest, unless chance easily explains it."""
    tests: list[SliceGap] = []
    for column, by_value in counts.items():
        if len(by_value) < 2:
            continue
        whole = pooled(by_value.values()).cells
        for value, own in by_value.items():
            if not is_too_small(context, evaluations[column][value]):
                rest = SetCounts(context, Counts(_rest_of(whole, own.cells)))
                tests += _tests(context, column, value, SameMix(SetCounts(context, own), rest))
    adjusted = holm([test.p_value for test in tests])
    return [
        test.model_copy(update={"p_value": p_value})
        for test, p_value in zip(tests, adjusted, strict=True)
        if p_value < 1
    ]
