"""Better, worse or unproven, against an earlier period."""

import math
from collections.abc import Collection
from typing import Any

from reportgen.analyses.context import Context
from reportgen.analyses.contrast import Changes, ClassContrast, Contrast
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.multilabel.contrast import SetContrast
from reportgen.metrics.metric import Metric
from reportgen.result import Comparison, CostChange, Difference, Evaluation
from reportgen.stats.significance import z_for
from reportgen.tables.counts import Counts

# For an 80% chance that a real difference of the observed size would show.
_POWER_Z = 0.8416


def more_cases_needed(
    difference: Difference, cases: int, confidence: float, level: float
) -> int | None:
    """For a test at that two-sided `level`. `confidence` is that of the difference's interval."""
    value, low, high = difference.value, difference.low, difference.high
    if value is None or low is None or high is None or abs(value) <= 1e-9 * (high - low):
        return None
    error = (high - low) / 2 / z_for(confidence)
    needed = cases * ((z_for(1 - level) + _POWER_Z) * error / value) ** 2
    return max(1, math.ceil(needed - cases))


def ranks_models(metric: Metric) -> bool:
    return metric.ideal is None and metric.needs not in ("hand_over", "price", "baseline")


def _judged_on(context: Context, changes: Collection[str]) -> str:
    headline = (context.registry[name] for name in context.headline)
    of_quality = [one.name for one in headline if ranks_models(one) and not one.is_total]
    if context.knows_only_passed:
        of_quality = [
            *(name for name in of_quality if context.registry[name].judges_scores),
            "roc_auc",
        ]
    candidates = ["cost_per_case"] if context.prices else [*of_quality, "accuracy", "macro_f1"]
    return next(name for name in candidates if name in changes)


def _is_bought(context: Context, changes: dict[str, Difference], gain: float) -> bool:
    """Whether the better model also decides fewer cases. Only costs can weigh the two."""
    automation = changes.get("automation_rate")
    if context.prices or automation is None or not automation.is_clear(context.confidence):
        return False
    return gain * (automation.value or 0.0) < 0


def _comparison(
    context: Context,
    evaluation: Evaluation,
    changes: dict[str, Difference],
    cases: int,
    **details: Any,
) -> Comparison:
    judged_on, confidence = _judged_on(context, changes), context.confidence
    change, verdict = changes[judged_on], "unproven"
    if not (change.value and change.is_clear(confidence)):
        details["more_cases_needed"] = more_cases_needed(change, cases, confidence, 1 - confidence)
    elif _is_bought(context, changes, gain := context.registry[judged_on].gain(change.value)):
        verdict = "trade_off"
    else:
        verdict = "better" if gain > 0 else "worse"
    details["verdict"] = verdict
    return Comparison(evaluation=evaluation, differences=changes, judged_on=judged_on, **details)


def _cost_change(now: Evaluation, then: Evaluation, changes: Changes) -> CostChange | None:
    per_case = changes.differences.get("cost_per_case")
    if not (now.cost and then.cost and per_case) or per_case.value is None:
        return None
    from_model = per_case.value * changes.weight
    total = now.cost.total - then.cost.total
    volume = (now.weight - then.weight) * then.cost.total / then.weight
    return CostChange(total=total, volume=volume, mix=total - volume - from_model, model=from_model)


def contrast(
    context: Context, own: Counts, other: Counts, remixed: Counts | None = None
) -> Contrast:
    kind = SetContrast if context.task.has_label_sets else ClassContrast
    return kind(context, own, other, remixed)


def with_previous(
    context: Context,
    current: Evaluation,
    now: Counts,
    then: Counts,
    remixed: Counts | None = None,
    every_class: bool = True,
    only: Collection[str] | None = None,
) -> Comparison:
    """`evaluation` is the earlier period as it was; the differences are at today's class mix."""
    evaluation = evaluate(context, then, every_class=every_class)
    changes = contrast(context, now, then, remixed).changes(current, only or context.registry)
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
