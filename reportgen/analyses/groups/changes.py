"""What changed, and where: each slice against the same slice of `previous`."""

from collections.abc import Iterable, Mapping

from reportgen.analyses.comparisons import contrast, with_previous
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups.slices import pooled
from reportgen.groupings import OTHER
from reportgen.result import Comparison, Evaluation
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.models import smallest_slice
from reportgen.stats.significance import holm, is_significant
from reportgen.tables.counts import Counts, Reduction

# The rest takes a pass over all the other slices, so only the clearest falls get one.
_MOST_RESTS = 10
# Beside the headline. Every metric in every slice would take long, and swell the result.
_ALWAYS_COMPARED = ("cost_per_case", "accuracy", "recall", "fpr", "value_recall")

# A grouping's name, and one of its values.
_Slice = tuple[str, str]
_ByName = dict[str, Mapping[str, Counts]]


def _is_large(context: Context, counts: Counts) -> bool:
    return counts.cells.total("cases") >= smallest_slice(context.spec)


def _compared(context: Context, current: Evaluation, now: Counts, then: Counts) -> Comparison:
    if not context.task.flags_or_passes:
        # With more classes, scores at another class mix would need the rows again.
        then = Counts(then.cells)
    only = {*context.headline, *_ALWAYS_COMPARED}
    return with_previous(context, current, now, then, every_class=False, only=only)


def _with_verdict(
    context: Context, comparison: Comparison, p_values: dict[str, float]
) -> Comparison:
    """By the first metric that clearly moved."""
    verdict, judged_on = "unproven", comparison.judged_on
    for name, p_value in p_values.items():
        change = comparison.differences[name].value
        if change and is_significant(p_value, 1 - context.confidence):
            verdict = context.registry[name].reading(comparison.at_mix.get(name), change)
            judged_on = name
            break
    return comparison.model_copy(
        update={
            "verdict": verdict,
            "judged_on": judged_on,
            "adjusted_p_values": p_values,
            # The figure holds for a single test.
            "more_cases_needed": None,
        }
    )


def _corrected(
    context: Context, alone: dict[_Slice, Comparison], now: _ByName, then: _ByName
) -> dict[_Slice, Comparison]:
    tests = {}
    for at, comparison in alone.items():
        grouping, value = at
        least = contrast(context, now[grouping][value], then[grouping][value]).least_p_value()
        for name in (comparison.judged_on, *context.headline):
            difference = comparison.differences.get(name)
            if difference and difference.p_value is not None:
                metric = context.registry[name]
                rests_on_errors = metric.judges_labels or not context.hands_over
                floor = least if rests_on_errors and not metric.judges_scores else 0.0
                tests[at, name] = max(difference.p_value, floor)
    adjusted: dict[_Slice, dict[str, float]] = {at: {} for at in alone}
    for (at, name), p_value in zip(tests, holm(list(tests.values())), strict=True):
        adjusted[at][name] = p_value
    return {at: _with_verdict(context, alone[at], adjusted[at]) for at in alone}


def _p_of_fall(context: Context, comparison: Comparison) -> float:
    at_mix, changes = comparison.at_mix, comparison.differences
    falls = [
        p_value
        for name, p_value in comparison.adjusted_p_values.items()
        if context.registry[name].gain_from(at_mix.get(name), changes[name].value or 0.0) < 0
    ]
    return min(falls, default=1.0)


def _rest(
    context: Context, value: str, periods: Iterable[Mapping[str, Counts]]
) -> Comparison | None:
    others = [[counts for name, counts in groups.items() if name != value] for groups in periods]
    if not all(others):
        return None
    now, then = map(pooled, others)
    if not (_is_large(context, now) and _is_large(context, then)):
        return None
    return _compared(context, evaluate(context, now, every_class=False), now, then)


def _only_in(context: Context, these: _ByName, those: _ByName) -> dict[str, list[str]]:
    """The slices that `those` lack. Where `privacy` merged some of theirs, no one can tell."""
    missing = {
        name: [value for value in groups if value not in those[name] and value != OTHER]
        for name, groups in these.items()
        if not (context.spec.merges_groups and OTHER in those[name])
    }
    return {name: values for name, values in missing.items() if values}


def _large(context: Context, by_name: _ByName) -> _ByName:
    return {
        name: {value: counts for value, counts in groups.items() if _is_large(context, counts)}
        for name, groups in by_name.items()
    }


def with_slices(
    context: Context,
    whole: Comparison,
    counted: Reduction,
    slices: Mapping[str, Mapping[str, Evaluation]],
) -> Comparison:
    """`whole` with its slices, for each grouping that the earlier period can give."""
    shared = [one for one in slice_groupings(context.spec) if one in counted.previous_groups]
    now: _ByName = {one.name: counted.groups[one] for one in shared}
    then: _ByName = {one.name: counted.previous_groups[one] for one in shared}
    large_now, large_then = _large(context, now), _large(context, then)

    alone = {}
    for name in now:
        for value, current in slices[name].items():
            # Each period merges its own small groups, so the two are not the same group.
            is_merged = context.spec.merges_groups and value == OTHER
            if value in large_now[name] and value in large_then[name] and not is_merged:
                alone[name, value] = _compared(
                    context, current, now[name][value], then[name][value]
                )
    compared = _corrected(context, alone, now, then)

    fallen = [at for at in compared if _p_of_fall(context, compared[at]) < 1]
    fallen.sort(key=lambda at: _p_of_fall(context, compared[at]))
    for name, value in fallen[:_MOST_RESTS]:
        rest = _rest(context, value, (now[name], then[name]))
        compared[name, value] = compared[name, value].model_copy(update={"rest": rest})

    by_name: dict[str, dict[str, Comparison]] = {name: {} for name in now}
    for (name, value), comparison in compared.items():
        by_name[name][value] = comparison
    return whole.model_copy(
        update={
            "slices": by_name,
            "new_slices": _only_in(context, large_now, then),
            "gone_slices": _only_in(context, large_then, now),
        }
    )
