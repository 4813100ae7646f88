"""Which bounds other decisions would miss: another threshold's, a challenger's, or no model's."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.requirements import (
    distance_past,
    judge_fairness,
    judge_slices,
    judge_together,
    judge_whole,
)
from reportgen.metrics.fairness import SELECTION_RATE
from reportgen.metrics.registry import METRICS
from reportgen.result import Estimate, Evaluation, Judged
from reportgen.spec.requirements import Requirement
from reportgen.tables.counts import Counts, Groups

# What rounding may add to a value that is right at its bound.
SLACK = 1e-12

# How far each bound is missed: by its metric, its rule's index (the review capacity has none), and
# the class or slice that misses it.
Shortfalls = dict[tuple[str, int | None, str], float]


def decision_rules(context: Context, as_of: date) -> list[Requirement]:
    """The requirements that other decisions on the same scores could break."""
    return [
        rule
        for rule in context.spec.requirements
        if not rule.waived_on(as_of) and not METRICS[rule.metric].judges_scores
    ]


def rules_for_one_answer(context: Context, as_of: date) -> list[Requirement]:
    """One answer for all does the same in every slice, so the whole stands for each of them."""
    return [rule.model_copy(update={"each": None}) for rule in decision_rules(context, as_of)]


def is_about_positive(context: Context, rule: Requirement) -> bool:
    """Whether the positive class against the rest settles the requirement."""
    metric = METRICS[rule.metric]
    if context.task.flags_or_passes:
        return True
    if metric.compares_groups:
        return context.favourable == context.positive
    if rule.each_class or not context.task.settled_by_flags(metric):
        return False
    if metric.judges_costs:
        return context.outcome_prices is not None
    return context.class_of(rule) in (None, context.positive)


def _failing_slices(
    context: Context, rule: Requirement, whole: Evaluation, slices: Mapping[str, Counts]
) -> list[Judged]:
    evaluations = {
        value: evaluate(context, counts, every_class=False, only=[rule.metric])
        for value, counts in slices.items()
    }
    judged = judge_slices(context, rule, evaluations, slices)
    failing = [one for one in judged if one.status == "fail"]
    # Also beside failing slices, or decisions that cure those would seem to break this anew.
    if together := judge_together(context, rule, whole, judged, slices):
        failing.append(together)
    return failing


def _unmet_groups(
    context: Context, rule: Requirement, whole: Evaluation, groups: Groups
) -> list[Judged]:
    """Borderline groups count too: advice must not use up the margin of a fairness bound unsaid."""
    if context.favourable is None:
        return []
    grouping = context.grouping_of(rule)
    if grouping is not None:
        parts = judge_fairness(context, rule, grouping, groups[grouping])
        judged = [one for one in parts if one.status != "skipped"]
        if not judged:
            return [Judged(name="", status="inconclusive", estimate=Estimate())]
        return [one for one in judged if one.status != "pass"]
    # One answer for all treats the groups alike, so it can only miss a bound on the rate itself.
    favourable = context.classes.names[context.favourable]
    share = sum(row.get(favourable, 0) for row in whole.confusion.values()) / whole.weight
    if rule.metric != SELECTION_RATE.name or rule.holds(share):
        return []
    return [Judged(name="", status="fail", estimate=Estimate(value=share))]


def _is_measured(rule: Requirement, whole: Evaluation) -> bool:
    """Each class has a recall, though without a positive class the whole has none."""
    if rule.each_class or rule.of_class is not None:
        return any(rule.metric in one.metrics for one in whole.per_class.values())
    return rule.metric in whole.metrics


def missed_bounds(
    context: Context,
    rules: Sequence[Requirement],
    whole: Evaluation,
    groups: Groups,
) -> Shortfalls:
    """Rules are passed over where `whole` lacks their metric, or `groups` their grouping."""
    shortfalls: Shortfalls = {}
    for index, rule in enumerate(rules):
        grouping = context.grouping_of(rule)
        if METRICS[rule.metric].compares_groups:
            missed = _unmet_groups(context, rule, whole, groups)
        elif not _is_measured(rule, whole):
            continue
        elif grouping is None:
            missed = [one for one in judge_whole(context, rule, whole) if one.status != "pass"]
        else:
            missed = _failing_slices(context, rule, whole, groups.get(grouping, {}))
        for one in missed:
            shortfalls[rule.metric, index, one.name] = distance_past(rule, one)
    return shortfalls


def over_capacity(context: Context, whole: Evaluation) -> Shortfalls:
    hand_over = context.spec.hand_over
    if hand_over and hand_over.max_rate is not None:
        excess = 1 - (whole.metrics["automation_rate"].value or 0) - hand_over.max_rate
        return {("automation_rate", None, ""): excess} if excess > SLACK else {}
    if (capacity := context.spec.max_flag_rate) is None:
        return {}
    excess = (whole.metrics["flag_rate"].value or 0) - capacity
    return {("flag_rate", None, ""): excess} if excess > SLACK else {}


def metrics_needed(rules: Iterable[Requirement]) -> set[str]:
    """All that `missed_bounds` and `over_capacity` read of an evaluation."""
    return {"automation_rate", "flag_rate", *(rule.metric for rule in rules)}


def metrics_of(missed: Shortfalls) -> list[str]:
    return list(dict.fromkeys(metric for metric, _, _ in missed))


def worsened(before: Shortfalls, after: Shortfalls) -> list[str]:
    """The metrics with a bound that is newly missed, or missed by more."""
    return metrics_of(
        {at: far for at, far in after.items() if at not in before or far > before[at] + SLACK}
    )
