"""Judging the requirements."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups.bounds import (
    miss_together,
    missed_bound,
    nearest_bound,
    p_past_bound,
    subject_of,
)
from reportgen.analyses.groups.fairness import ComparedGroups
from reportgen.groupings import Grouping
from reportgen.metrics.fairness import GROUP_METRICS, GroupMetric
from reportgen.metrics.unlabelled import needs_truth
from reportgen.result import VERDICTS, Estimate, Evaluation, Judged, RequirementResult, Status
from reportgen.result.judgements import straddles
from reportgen.scales import ScoreScale
from reportgen.spec.requirements import Requirement
from reportgen.stats.significance import holm, is_significant
from reportgen.tables.counts import Counts, Groups


def status_of(rule: Requirement, estimate: Estimate) -> Status:
    if estimate.value is None:
        return "inconclusive"
    if rule.evidence == "interval" and (estimate.low is None or straddles(rule, estimate)):
        return "inconclusive"
    return "pass" if rule.holds(estimate.value) else "fail"


def _estimate(
    context: Context, rule: Requirement, evaluation: Evaluation, code: int | None
) -> Estimate:
    if code is None:
        return evaluation.metrics[rule.metric]
    return evaluation.per_class[context.classes.names[code]].metrics[rule.metric]


def classes_of(context: Context, rule: Requirement) -> Sequence[int | None]:
    """The codes that it is judged for. None stands for the whole."""
    return range(len(context.classes)) if rule.each_class else [context.class_of(rule)]


def estimates_of(context: Context, rule: Requirement, evaluation: Evaluation) -> list[Estimate]:
    return [_estimate(context, rule, evaluation, code) for code in classes_of(context, rule)]


def _judge_whole(context: Context, rule: Requirement, evaluation: Evaluation) -> list[Judged]:
    judged = []
    for code in classes_of(context, rule):
        estimate = _estimate(context, rule, evaluation, code)
        name = "" if code is None else context.classes.names[code]
        judged.append(Judged(name=name, status=status_of(rule, estimate), estimate=estimate))
    return judged


def _can_be_judged(context: Context, rule: Requirement, evaluation: Evaluation) -> bool:
    """Precision in a slice without a positive case, say, is 0 for any model."""
    metric, subject = context.registry[rule.metric], subject_of(context, rule)
    if _estimate(context, rule, evaluation, context.class_of(rule)).value is None:
        return False
    if len(evaluation.confusion) == 1 and not metric.works_with_one_class:
        return False
    if subject is None or metric.works_without_positives:
        return True
    has_cases = evaluation.per_class[context.classes.names[subject]].cases > 0
    return has_cases or not context.task.settled_by_flags(metric)


def _judge_slices(
    context: Context,
    rule: Requirement,
    evaluations: Mapping[str, Evaluation],
    counts: Mapping[str, Counts],
) -> list[Judged]:
    estimates = {
        value: _estimate(context, rule, evaluation, context.class_of(rule))
        for value, evaluation in evaluations.items()
    }
    tested = [value for value in evaluations if _can_be_judged(context, rule, evaluations[value])]
    alone = [p_past_bound(context, rule, counts[value], estimates[value]) for value in tested]
    p_values = dict(zip(tested, holm(alone), strict=True))

    def status(value: str) -> Status:
        if value not in p_values:
            return "skipped"
        if is_significant(p_values[value], 1 - context.confidence):
            return "fail"
        return "pass" if status_of(rule, estimates[value]) == "pass" else "warn"

    return [
        Judged(name=value, status=status(value), estimate=estimate, p_value=p_values.get(value))
        for value, estimate in estimates.items()
    ]


def _p_past_its_bound(
    rule: Requirement, compared: ComparedGroups, metric: GroupMetric, name: str
) -> float:
    bound = missed_bound(rule, compared.estimate(metric, name).value)
    # Only one side of a bound is a miss, as in a slice.
    return 1.0 if bound is None else compared.p_past(metric, name, bound.value) / 2


def _judge_fairness(
    context: Context, rule: Requirement, grouping: Grouping, counts: Mapping[str, Counts]
) -> list[Judged]:
    """As slices are judged, but `evidence: interval` leaves a borderline group unproven."""
    metric, compared = GROUP_METRICS[rule.metric], ComparedGroups(context, grouping, counts)
    tested = compared.judged(metric)
    alone = [_p_past_its_bound(rule, compared, metric, name) for name in tested]
    p_values = dict(zip(tested, holm(alone), strict=True))

    def judged(name: str) -> Judged:
        if name not in p_values:
            # A group that is too small shows no figure, even as the worst of its requirement.
            return Judged(name=name, status="skipped", estimate=Estimate(undefined="no_pair"))
        estimate = compared.estimate(metric, name)
        status: Status = "inconclusive" if rule.evidence == "interval" else "warn"
        is_clear = is_significant(p_values[name], 1 - context.confidence)
        if is_clear and not straddles(rule, estimate):
            status = "fail"
        elif status_of(rule, estimate) == "pass":
            status = "pass"
        return Judged(name=name, status=status, estimate=estimate, p_value=p_values[name])

    names = list(compared.groups)
    others = [name for name in names if metric.parity is None or name != compared.reference]
    return [judged(name) for name in others or names]


def _judge_together(
    context: Context,
    rule: Requirement,
    whole: Evaluation,
    slices: Sequence[Judged],
    counts: Mapping[str, Counts],
) -> Judged | None:
    """The failure of the slices as one, if they clearly miss together."""
    estimate = _estimate(context, rule, whole, context.class_of(rule))
    if not miss_together(context, rule, estimate, slices, counts):
        return None
    return Judged(name="", status="fail", estimate=estimate)


def _described(context: Context, rule: Requirement, **judgement: Any) -> RequirementResult:
    """What the rule asks for, beside the fields that judge it."""
    code, grouping = context.class_of(rule), context.grouping_of(rule)
    return RequirementResult(
        metric=rule.metric,
        id=rule.id,
        min=rule.min,
        max=rule.max,
        of_class=None if code is None else context.classes.names[code],
        each=None if grouping is None else grouping.name,
        each_class=rule.each_class,
        evidence=rule.evidence,
        waiver=rule.waive,
        against=rule.against,
        **judgement,
    )


def judge_rule(
    context: Context,
    rule: Requirement,
    overall: Evaluation,
    slices: Mapping[str, Evaluation],
    groups: Groups,
    as_of: date,
    live: Mapping[str, Estimate] | None = None,
) -> RequirementResult:
    """`slices` are those of its own grouping, and `live` the metrics at the mix of real use."""
    metric, grouping = context.registry[rule.metric], context.grouping_of(rule)
    # Probabilities can be right at only one class mix, so real use alone judges them.
    if live and rule.metric in live and metric.needs in ("probability", "risk"):
        overall = overall.model_copy(update={"metrics": {rule.metric: live[rule.metric]}})
    if grouping is None:
        parts = _judge_whole(context, rule, overall)
    elif metric.compares_groups:
        parts = _judge_fairness(context, rule, grouping, groups[grouping])
    else:
        parts = _judge_slices(context, rule, slices, groups[grouping])
    parts.sort(key=partial(_badness, rule), reverse=True)
    worst = parts[0]
    status: Status = "inconclusive" if worst.status == "skipped" else worst.status
    together = None
    if grouping is not None and status != "fail" and not metric.compares_groups:
        together = _judge_together(context, rule, overall, parts, groups[grouping])
    if together is not None:
        status = "fail"
    return _described(
        context,
        rule,
        status="waived" if status != "pass" and rule.waived_on(as_of) else status,
        estimate=worst.estimate,
        bar_inside_interval=together is None and _is_close(rule, parts),
        parts=parts if rule.each or rule.each_class else [],
        together=None if together is None else together.estimate,
    )


def judge_counts(
    context: Context,
    rule: Requirement,
    whole: Counts,
    groups: Groups,
    as_of: date,
    live: Mapping[str, Estimate] | None = None,
    score_scale: ScoreScale | None = None,
) -> RequirementResult:
    """`judge_rule` for counts that have no evaluation yet. Only its own metric is measured."""
    measured = partial(
        evaluate, context, score_scale=score_scale, every_class=rule.each_class, only=[rule.metric]
    )
    grouping, slices = context.grouping_of(rule), {}
    if grouping and not context.registry[rule.metric].compares_groups:
        slices = {value: measured(counts) for value, counts in groups[grouping].items()}
    return judge_rule(context, rule, measured(whole), slices, groups, as_of, live)


def judge_difference(
    context: Context, rule: Requirement, as_of: date, difference: Estimate | None = None
) -> RequirementResult:
    """A requirement that is `against` another model. The difference is today's, unless given."""
    standard = context.standard_of(rule)
    status: Status = "skipped"
    estimate = Estimate(undefined="no_previous")
    if standard is not None:
        estimate = difference or standard.difference
        status = status_of(rule, estimate)
    return _described(
        context,
        rule,
        status="waived" if status not in ("pass", "skipped") and rule.waived_on(as_of) else status,
        estimate=estimate,
        bar_inside_interval=straddles(rule, estimate),
        against_value=standard.level.value if standard else None,
    )


def judge(
    context: Context,
    overall: Evaluation,
    slices: Mapping[str, Mapping[str, Evaluation]],
    groups: Groups,
    as_of: date,
    live: Mapping[str, Estimate] | None = None,
) -> list[RequirementResult]:
    def judged(rule: Requirement) -> RequirementResult:
        if context.spec.is_pending and (rule.against or needs_truth(context.registry[rule.metric])):
            unknown = Estimate(undefined="pending")
            return _described(
                context, rule, status="pending", estimate=unknown, bar_inside_interval=False
            )
        if rule.against is not None:
            return judge_difference(context, rule, as_of)
        grouping = context.grouping_of(rule)
        own = slices.get(grouping.name, {}) if grouping else {}
        return judge_rule(context, rule, overall, own, groups, as_of, live)

    return list(map(judged, context.spec.requirements))


def distance_past(rule: Requirement, estimate: Estimate) -> float:
    """How far the estimate lies on the wrong side of the bound."""
    value = estimate.value or 0.0
    return nearest_bound(rule, value).missed_by(value)


def _badness(rule: Requirement, judged: Judged) -> tuple[int, float]:
    severity = -1 if judged.status == "skipped" else VERDICTS.index(judged.status)
    return severity, distance_past(rule, judged.estimate)


def _is_close(rule: Requirement, parts: list[Judged]) -> bool:
    """Whether chance could turn the outcome: every failure, or else any one part."""
    if failed := [one for one in parts if one.status == "fail"]:
        return all(straddles(rule, one.estimate) for one in failed)
    return any(straddles(rule, one.estimate) for one in parts if one.status != "skipped")
