"""Better, worse or unproven: against an earlier period, and against challengers."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal

from reportgen.analyses.context import Context
from reportgen.analyses.contrast import Changes, contrast
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.options.changes import to_challenger
from reportgen.analyses.options.today import Decided, Today
from reportgen.arrays import Ints
from reportgen.metrics import differences
from reportgen.metrics.estimates import amount
from reportgen.metrics.metric import Metric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result import Comparison, CostChange, Difference, Evaluation
from reportgen.result.evaluation import Swap, Swaps
from reportgen.result.options import CHALLENGER, Option, metrics_of
from reportgen.spec.scores import scale_of
from reportgen.stats.significance import holm, z_for
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Counts, Reduction

# For an 80% chance that a real difference of the observed size would show.
_POWER_Z = 0.8416


def _more_cases_needed(difference: Difference, cases: int, confidence: float) -> int | None:
    value, low, high = difference.value, difference.low, difference.high
    if value is None or low is None or high is None or abs(value) <= 1e-9 * (high - low):
        return None
    z = z_for(confidence)
    error = (high - low) / 2 / z
    needed = cases * ((z + _POWER_Z) * error / value) ** 2
    return max(1, math.ceil(needed - cases))


def _ranks_models(metric: Metric) -> bool:
    return metric.ideal is None and metric.needs not in ("hand_over", "price", "baseline")


def _judged_on(context: Context, changes: Collection[str]) -> str:
    of_quality = [name for name in context.headline if _ranks_models(METRICS[name])]
    if context.knows_only_passed:
        of_quality = [*(name for name in of_quality if METRICS[name].judges_scores), "roc_auc"]
    candidates = ["cost_per_case"] if context.prices else [*of_quality, "accuracy", "macro_f1"]
    return next(name for name in candidates if name in changes)


def _is_bought(context: Context, changes: dict[str, Difference], gain: float) -> bool:
    """Whether the better model also decides fewer cases. Only costs can weigh the two."""
    automation = changes.get("automation_rate")
    if context.prices or automation is None or not automation.is_clear(context.confidence):
        return False
    return gain * (automation.value or 0.0) < 0


def _adjusted(context: Context, changes: dict[str, dict[str, Difference]]) -> dict[str, float]:
    """Among many challengers, one will look better by chance."""
    alone = {name: one[_judged_on(context, one)].p_value for name, one in changes.items()}
    tested = {name: p_value for name, p_value in alone.items() if p_value is not None}
    if len(tested) < 2:
        return {}
    return dict(zip(tested, holm(list(tested.values())), strict=True))


def _comparison(
    context: Context,
    evaluation: Evaluation,
    changes: dict[str, Difference],
    cases: int,
    adjusted_p_value: float | None = None,
    **details: Any,
) -> Comparison:
    judged_on = _judged_on(context, changes)
    change = changes[judged_on]
    if adjusted_p_value is not None:
        change = change.model_copy(update={"p_value": adjusted_p_value})
        details["adjusted_p_values"] = {judged_on: adjusted_p_value}
    verdict: Literal["better", "worse", "unproven"] = "unproven"
    if not (change.value and change.is_clear(context.confidence)):
        details["more_cases_needed"] = _more_cases_needed(change, cases, context.confidence)
    elif _is_bought(context, changes, gain := METRICS[judged_on].gain(change.value)):
        details["trades_automation"] = True
    else:
        verdict = "better" if gain > 0 else "worse"
    return Comparison(
        evaluation=evaluation, differences=changes, verdict=verdict, judged_on=judged_on, **details
    )


def _swaps(context: Context, pairs: Cells) -> Swaps | None:
    """Among the cases that both models decide."""
    if context.positive is None or context.knows_only_passed:
        return None
    ours, theirs = (context.answer(pairs, key) for key in ("predicted", "alternative"))
    is_decided, is_positive = (ours != HANDED) & (theirs != HANDED), pairs.truth == context.positive

    def swapped(flags: Ints, passes: Ints) -> Swap:
        rows = is_decided & (flags == context.positive) & (passes != context.positive)
        cases, positives = (pairs.total("weight", among) for among in (rows, rows & is_positive))
        return Swap(cases=amount(cases), positives=amount(positives))

    return Swaps(newly_flagged=swapped(theirs, ours), newly_passed=swapped(ours, theirs))


def with_challengers(
    today: Today, counted: Reduction
) -> tuple[dict[str, Comparison], dict[str, Option]]:
    context, current, spec = today.context, today.overall, today.context.spec
    evaluations, changes = {}, {}
    ours = ModelCounts(context, counted.test, score_scale=context.scale)
    of_challengers = replace(
        context, weighting=context.weighting and context.weighting.of_other_models()
    )
    for name, alternative in counted.challengers.items():
        scale = scale_of(context.spec, context.spec.challengers[name])
        evaluations[name] = evaluate(of_challengers, alternative.counts, score_scale=scale)
        models = ours, ModelCounts(of_challengers, alternative.counts, score_scale=scale)
        changes[name] = differences.paired(
            context,
            alternative.pairs,
            current.metrics,
            evaluations[name].metrics,
            alternative.auc_variance,
            models,
        )
    comparisons, options, adjusted = {}, {}, _adjusted(context, changes)
    for name, other in counted.challengers.items():
        scale = scale_of(spec, spec.challengers[name])
        decided = Decided(of_challengers, other.counts, other.groups, other.pairs, scale)
        objective = _judged_on(context, changes[name])
        option = today.option(decided, to_challenger(spec, name), objective, evaluations[name])
        options[CHALLENGER + name] = option
        comparisons[name] = _comparison(
            context,
            evaluations[name],
            changes[name],
            current.cases,
            adjusted.get(name),
            newly_broken=metrics_of(spec, option.worsens),
            swaps=_swaps(context, other.pairs),
            fairness=option.fairness,
        )
    return comparisons, options


def _cost_change(now: Evaluation, then: Evaluation, changes: Changes) -> CostChange | None:
    per_case = changes.differences.get("cost_per_case")
    if not (now.cost and then.cost and per_case) or per_case.value is None:
        return None
    from_model = per_case.value * changes.weight
    total = now.cost.total - then.cost.total
    volume = (now.weight - then.weight) * then.cost.total / then.weight
    return CostChange(total=total, volume=volume, mix=total - volume - from_model, model=from_model)


def with_previous(
    context: Context,
    current: Evaluation,
    now: Counts,
    then: Counts,
    remixed: Counts | None = None,
    every_class: bool = True,
    only: Collection[str] = METRICS,
) -> Comparison:
    """`evaluation` is the earlier period as it was; the differences are at today's class mix."""
    evaluation = evaluate(context, then, every_class=every_class)
    changes = contrast(context, now, then, remixed).changes(current, only)
    if changes is None:
        unknown = dict.fromkeys(current.metrics, Difference())
        return _comparison(context, evaluation, unknown, current.cases)
    return _comparison(
        context,
        evaluation,
        changes.differences,
        current.cases,
        at_mix=changes.at_mix,
        left_out=changes.left_out,
        cost_change=_cost_change(current, evaluation, changes),
    )
