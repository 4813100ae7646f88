"""Which targets some decisions miss, and by how much."""

from collections.abc import Iterable, Mapping
from datetime import date

from reportgen.analyses.context import Context
from reportgen.analyses.options.against import as_level
from reportgen.analyses.requirements import distance_past
from reportgen.result import Estimate, Judged, RequirementResult
from reportgen.result.options import CAPACITY, Target
from reportgen.spec.models import Spec
from reportgen.spec.requirements import Requirement

# What rounding may add to a value that is right at its bound.
SLACK = 1e-12
# By target, and by the class or slice that misses it. None stands for the whole in real use.
Shortfalls = dict[tuple[Target, str | None], float]


def decision_rules(context: Context, as_of: date) -> list[Requirement]:
    """The requirements that other decisions on the same scores could break, as levels."""
    return [
        level
        for rule in context.spec.requirements
        if not rule.waived_on(as_of) and not context.registry[rule.metric].judges_scores
        if (level := as_level(context, rule))
    ]


def is_about_positive(context: Context, rule: Requirement) -> bool:
    """Whether the positive class against the rest settles the requirement."""
    metric = context.registry[rule.metric]
    if context.task.flags_or_passes:
        return True
    if metric.compares_groups:
        return context.favourable == context.positive
    if rule.each_class or not context.task.settled_by_flags(metric):
        return False
    if metric.judges_costs:
        return context.outcome_prices is not None
    return context.class_of(rule) in (None, context.positive)


def _over_capacity(spec: Spec, metrics: Mapping[str, Estimate]) -> float:
    """The share of the cases by which the team's workload exceeds its limit, if it has one."""
    if spec.hand_over and spec.hand_over.max_rate is not None:
        return 1 - (metrics["automation_rate"].value or 0) - spec.hand_over.max_rate
    if spec.max_flag_rate is not None:
        return (metrics["flag_rate"].value or 0) - spec.max_flag_rate
    return 0.0


def _unmet_parts(context: Context, rule: RequirementResult) -> list[Judged]:
    """A slice misses only by a test. Under `fairness`, a borderline group counts too."""
    if rule.status in ("pass", "skipped"):
        return []
    is_by_test = rule.each is not None and not context.registry[rule.metric].compares_groups
    unmet = ("fail",) if is_by_test else ("fail", "inconclusive", "warn")
    parts = [part for part in rule.parts if part.status in unmet]
    if parts or rule.status == "warn":
        return parts
    return [Judged(name="", status=rule.status, estimate=rule.together or rule.estimate)]


def in_real_use(
    context: Context, rule: RequirementResult, live: Mapping[str, Estimate]
) -> Estimate | None:
    """Only a requirement on the whole has a value at another class mix. A difference is at it."""
    positive = None if context.positive is None else context.classes.names[context.positive]
    is_overall = not (rule.parts or rule.against) and rule.of_class in (None, positive)
    estimate = live.get(rule.metric) if is_overall else None
    return None if estimate is None or estimate.value is None else estimate


def shortfalls_of(
    context: Context,
    results: Mapping[int, RequirementResult],
    on_test: Mapping[str, Estimate],
    live: Mapping[str, Estimate] | None,
) -> Shortfalls:
    """`live` are the metrics at the mix of real use."""
    missed = Shortfalls()
    for index, result in results.items():
        rule = context.spec.requirements[index]
        for part in _unmet_parts(context, result):
            missed[index, part.name] = distance_past(rule, part.estimate)
        estimate = in_real_use(context, result, live or {})
        if estimate and not rule.holds(estimate.value or 0.0):
            missed[index, None] = distance_past(rule, estimate)
    if (excess := _over_capacity(context.spec, live or on_test)) > SLACK:
        missed[CAPACITY, ""] = excess
    return missed


def targets_in(missed: Iterable[tuple[Target, str | None]]) -> list[Target]:
    return list(dict.fromkeys(target for target, _ in missed))


def worsened(before: Shortfalls, after: Shortfalls) -> list[Target]:
    """The targets that are newly missed, or missed by more."""

    def today(target: Target, part: str | None) -> float | None:
        # Slices that now miss only together are no worse than one that failed alone.
        alone = [far for (missed, _), far in before.items() if missed == target]
        return before.get((target, part), max(alone, default=None) if part == "" else None)

    return targets_in(
        at for at, far in after.items() if (was := today(*at)) is None or far > was + SLACK
    )
