"""The classes and slices that an option gives up, which no target and no average may show."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups.slices import pooled
from reportgen.arrays import Floats, Ints
from reportgen.groupings import BY_PERIOD, LATEST_PERIODS
from reportgen.result import Evaluation, Outcomes
from reportgen.result.options import Harm
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.models import smallest_stored
from reportgen.stats.intervals import wilson
from reportgen.stats.outcomes import divide
from reportgen.tables.counts import Counts, Groups


def _harmed(context: Context, before: Floats, after: Floats, sizes: Sequence[float]) -> Ints:
    """Where the share that is wrong rises clearly and far, the worst first."""
    cases = np.array(sizes) / context.cluster_size
    # Intervals that part make a strict test, so the root of their number allows for many.
    confidence = 1 - (1 - context.confidence) / max(len(sizes), 1) ** 0.5
    (_, most_before), (least_after, _) = (
        wilson(share * cases, (1 - share) * cases, confidence) for share in (before, after)
    )
    is_far = after - before >= context.spec.checks.weak_class.max_gap
    order = np.argsort(before - after, kind="stable")
    return order[(is_far & (least_after > most_before))[order]]


def _share_wrong(outcomes: Outcomes, lack_it: bool) -> float:
    wrong, right = (outcomes.fp, outcomes.tn) if lack_it else (outcomes.fn, outcomes.tp)
    return float(divide(wrong, wrong + right, 0.0))


def of_classes(context: Context, today: Evaluation, other: Evaluation) -> list[Harm]:
    """With two classes, the trade is what every sentence is about. A hand-over is no mistake."""
    if context.task.flags_or_passes or other.per_class.keys() != today.per_class.keys():
        return []
    names = list(today.per_class)
    sizes = [min(one.cases, one.effective_cases or one.cases) for one in today.per_class.values()]

    def harms(lack_it: bool, sizes: Sequence[float]) -> list[Harm]:
        before, after = (
            np.array([_share_wrong(one.per_class[name].outcomes, lack_it) for name in names])
            for one in (today, other)
        )
        return [
            Harm(of_class=names[code], lack_it=lack_it, today=before[code], then=after[code])
            for code in _harmed(context, before, after, sizes)
        ]

    if not context.task.has_label_sets:
        return harms(False, sizes)
    # One label's false alarms are no other label's misses.
    others = [today.cases - one.cases for one in today.per_class.values()]
    return sorted(harms(False, sizes) + harms(True, others), key=lambda one: one.today - one.then)


def _in_slices(
    context: Context, today: Mapping[str, Counts], other: Mapping[str, Counts], code: int | None
) -> Iterator[Harm]:
    """Among each slice's cases of the class `code`, or among all."""
    whole = "subset_accuracy" if context.task.has_label_sets else "accuracy"
    of_class = None if code is None else context.classes.names[code]

    def measured(counts: Counts) -> tuple[float, float, float]:
        """The share that is wrong, the cases, and how many they are worth."""
        found = evaluate(context, counts, every_class=False, only=[whole, "recall"])
        part = found if of_class is None else found.per_class[of_class]
        right = part.metrics[whole if of_class is None else "recall"].value
        worth = counts.cells.total("weight") ** 2 / counts.cells.total("weight_sq") / found.cases
        return 0.0 if right is None else 1 - right, part.cases, part.cases * worth

    now = {value: measured(counts) for value, counts in today.items()}
    values = [value for value in now if now[value][1] >= smallest_stored(context.spec)]
    before = np.array([now[value][0] for value in values])
    after = np.array([measured(other[value])[0] for value in values])
    for at in _harmed(context, before, after, [now[value][2] for value in values]):
        yield Harm(of_class=of_class, value=values[at], today=before[at], then=after[at])


def _lately(
    context: Context, today: Mapping[str, Counts], other: Mapping[str, Counts], code: int | None
) -> Iterator[Harm]:
    """Runs of latest periods in which it does far worse than today's, and than it did before."""
    periods = sorted(today)
    starts = range(max(len(periods) - LATEST_PERIODS, 1), len(periods))

    def runs(counts: Mapping[str, Counts], late: bool = True) -> dict[str, Counts]:
        parts = {periods[at]: periods[at:] if late else periods[:at] for at in starts}
        return {since: pooled(counts[one] for one in run) for since, run in parts.items()}

    late = runs(other)
    fallen = {harm.value for harm in _in_slices(context, runs(other, late=False), late, code)}
    for harm in _in_slices(context, runs(today), late, code):
        if harm.value in fallen:
            yield harm.model_copy(update={"since": harm.value, "value": None})


def of_slices(context: Context, today: Groups, other: Groups) -> list[Harm]:
    """Another model may fail where today's does not, though its averages are as good."""
    codes = dict.fromkeys([None, context.positive, *context.targeted])
    harms = [
        harm.model_copy(update={"column": grouping.name})
        for grouping in slice_groupings(context.spec)
        for code in codes
        for harm in _in_slices(context, today[grouping], other[grouping], code)
    ]
    for code in codes if BY_PERIOD in today else ():
        harms += _lately(context, today[BY_PERIOD], other[BY_PERIOD], code)
    return harms
