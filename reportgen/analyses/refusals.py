"""How a missed target stands without the refusals: the answers that are no class."""

from collections.abc import Sequence
from datetime import date

from reportgen.analyses.context import Context
from reportgen.analyses.requirements import distance_past, judge_counts
from reportgen.metrics.metric import Metric
from reportgen.result import Estimate, RequirementResult
from reportgen.result.facts import Answered
from reportgen.spec.requirements import Requirement
from reportgen.tables.counts import Counts, Groups, Reduction

# Refusals explain a miss if they make up this much of the distance to the bound.
_MOST_OF_IT = 0.5
# The other families of metrics that a refusal counts against.
_OF_ANSWERS = ("costs", "cost_column", "top", "fairness")


def _answered(context: Context, counts: Counts) -> Counts:
    return Counts(counts.cells.take(counts.cells.predicted < len(context.classes)))


def _same_part(today: RequirementResult, answered: RequirementResult) -> Estimate:
    """The figure of the class or group that stands worst today."""
    if not today.parts:
        return answered.estimate
    by_name = {part.name: part.estimate for part in answered.parts}
    return by_name.get(today.parts[0].name, Estimate())


def _explained(
    metric: Metric, rule: Requirement, today: RequirementResult, answered: RequirementResult
) -> Answered | None:
    estimate = _same_part(today, answered)
    if estimate.value is None:
        # Every case that it is measured on was refused, unless the group became the reference.
        return None if metric.compares_groups else Answered(value=None, meets=False)
    holds = rule.holds(estimate.value)
    left, miss = distance_past(rule, estimate), distance_past(rule, today.estimate)
    if not holds and left > (1 - _MOST_OF_IT) * miss:
        return None
    # A group may be too small to show.
    value = None if today.each else estimate.value
    return Answered(value=value, meets=holds and answered.status != "fail")


def explained_misses(
    context: Context, counted: Reduction, judged: Sequence[RequirementResult], as_of: date
) -> dict[int, Answered]:
    """By position, the missed targets that refusals explain."""
    missed = [index for index, rule in enumerate(judged) if rule.status == "fail"]
    if not missed or context.task.has_label_sets:
        return {}
    test = _answered(context, counted.test)
    if not 0 < len(test.cells.weight) < len(counted.test.cells.weight):
        return {}
    explained = {}
    for index in missed:
        rule = context.spec.requirements[index]
        metric, grouping = context.registry[rule.metric], context.grouping_of(rule)
        if rule.against or not (metric.judges_labels or metric.needs in _OF_ANSWERS):
            continue
        groups: Groups = {}
        if grouping is not None:
            parts = {
                name: _answered(context, one) for name, one in counted.groups[grouping].items()
            }
            groups[grouping] = {name: one for name, one in parts.items() if len(one.cells.weight)}
            if metric.compares_groups and len(groups[grouping]) < len(parts):
                # The reference may be the one that is gone.
                continue
        answered = judge_counts(context, rule, test, groups, as_of)
        if found := _explained(metric, rule, judged[index], answered):
            explained[index] = found
    return explained
