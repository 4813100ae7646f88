"""One `Evaluation`. The whole, a slice, a period and a challenger differ only in their counts."""

import math
from collections.abc import Collection

import numpy as np

from reportgen.analyses.context import Context, Evaluator
from reportgen.analyses.population import measured_on
from reportgen.arrays import Floats
from reportgen.metrics import clustered
from reportgen.metrics.estimates import Estimate, amount, defined
from reportgen.metrics.metric import Metric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.records import Amount
from reportgen.result import Baselines, ClassEvaluation, Cost, Evaluation, HandedOver, Outcomes
from reportgen.scales import ScoreScale
from reportgen.spec.answers import named_metrics
from reportgen.stats.costs import OutcomePrices
from reportgen.stats.outcomes import FN, FP, TP, divide, outcome_of
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Counts
from reportgen.tasks import OUTCOMES

_OF_PASSED_CASES = "npv"
_ABOUT_ANSWERS = ("nothing_flagged", "one_answer")


def _unit_costs(cells: Cells, prices: OutcomePrices) -> dict[str, float | None]:
    """A price that comes from a column is its mean over the true class."""
    is_positive = cells.truth == prices.positive
    sources = {
        "tp": ("if_flagged", is_positive),
        "fp": ("if_flagged", ~is_positive),
        "fn": ("if_passed", is_positive),
        "tn": ("if_passed", ~is_positive),
    }
    units: dict[str, float | None] = {}
    for outcome, price in zip(OUTCOMES, prices.four.tolist(), strict=True):
        if math.isnan(price):
            measure, rows = sources[outcome]
            price = defined(float(divide(cells.total(measure, rows), cells.total("weight", rows))))
        units[outcome] = price
    return units


def _largest_share(cells: Cells, prices: OutcomePrices) -> float | None:
    outcome = outcome_of(cells.truth, cells.predicted, prices.positive)
    is_mistake = ((outcome == FP) | (outcome == FN)) & ~cells.is_handed
    of_mistakes = cells.total("cost", is_mistake)
    if not prices.from_columns or of_mistakes <= 0:
        return None
    return min(1.0, float(cells.sums["cost_max"][is_mistake].max()) / of_mistakes)


def cost_of(model: ModelCounts, per_case: Estimate) -> Cost:
    cells, prices, classes = model.cells, model.basis.prices, model.basis.classes
    assert prices is not None
    weight, total = cells.total("weight"), cells.total("cost")
    by_outcome = unit = cheapest = largest_share = None
    if isinstance(prices, OutcomePrices):
        baselines = Baselines(
            flag_all=cells.total("if_flagged"), flag_none=cells.total("if_passed")
        )
        outcome = outcome_of(cells.truth, cells.predicted, prices.positive)
        by_outcome = {
            name: cells.total("cost", (outcome == index) & ~cells.is_handed)
            for index, name in enumerate(OUTCOMES)
        }
        unit, largest_share = _unit_costs(cells, prices), _largest_share(cells, prices)
    else:
        always = prices.of_constant_answers(cells.by_class("weight", len(classes)))
        cheapest = (classes.names[int(np.argmin(always))], float(always.min()))
        flag_all = None if classes.positive is None else float(always[classes.positive])
        baselines = Baselines(flag_all=flag_all)
    if model.basis.hands_over:
        all_handed = prices.priced(cells.rekeyed(predicted=np.full_like(cells.truth, HANDED)))
        baselines.hand_over_all = all_handed.total("cost")
    return Cost(
        total=total,
        low=None if per_case.low is None else min(per_case.low * weight, total),
        high=None if per_case.high is None else max(per_case.high * weight, total),
        baselines=baselines,
        by_outcome=by_outcome,
        unit=unit,
        cheapest_answer=cheapest,
        largest_share=largest_share,
    )


def outcomes_of(four: Floats) -> Outcomes:
    tp, fp, fn, tn = map(amount, four.tolist())
    return Outcomes(tp=tp, fp=fp, fn=fn, tn=tn)


def _confusion(model: ModelCounts) -> dict[str, dict[str, Amount]]:
    """With each answer as it was given, not as it is judged."""
    cells = model.counts.cells.decided.merged("truth", "predicted")
    labels = model.basis.classes.quoted
    confusion: dict[str, dict[str, Amount]] = {}
    for truth, predicted, weight in zip(
        cells.truth.tolist(), cells.predicted.tolist(), cells.weight.tolist(), strict=True
    ):
        row = confusion.setdefault(labels[truth], {})
        row[labels[predicted]] = amount(row.get(labels[predicted], 0) + weight)
    return confusion


def _handed_over(model: ModelCounts) -> HandedOver | None:
    if not model.basis.hands_over:
        return None
    handed, names = model.cells.take(model.cells.is_handed), model.basis.classes.names
    weights = zip(handed.truth.tolist(), handed.weight.tolist(), strict=True)
    return HandedOver(
        cases=int(handed.total("cases")),
        by_class={names[code]: amount(weight) for code, weight in weights},
        cost=handed.total("cost") if model.basis.prices else None,
    )


def _explained(
    context: Context, model: ModelCounts, metric: Metric, estimate: Estimate
) -> Estimate:
    """The estimate, or the real reason that it has no value: `passed_only` or `handed_over`."""
    if context.knows_only_passed and metric.judges_labels and metric.name != _OF_PASSED_CASES:
        return Estimate(undefined="passed_only")
    if estimate.value is not None or not metric.judges_labels or not model.cells.is_handed.any():
        return estimate
    if estimate.undefined in _ABOUT_ANSWERS and not model.cells.is_handed.all():
        return estimate
    return Estimate(undefined="handed_over")


def _per_class(
    context: Context, model: ModelCounts, metrics: list[Metric]
) -> dict[str, ClassEvaluation]:
    cells, classes = model.cells, model.basis.classes
    cases, support = cells.by_class("cases", len(classes)), cells.by_class("weight", len(classes))
    costs = cells.by_class("cost", len(classes)) if model.basis.prices else None
    measured = {
        metric.name: by_class
        for metric in metrics
        if (by_class := clustered.measure_classes(metric, measured_on(context, metric, model)))
    }
    return {
        classes.names[code]: ClassEvaluation(
            cases=int(cases[code]),
            support=amount(support[code]),
            effective_cases=model.effective_cases(code),
            outcomes=outcomes_of(model.tally.weight[:, code]),
            metrics={
                name: _explained(context, model, context.registry[name], by_class[code])
                for name, by_class in measured.items()
            },
            cost=None if costs is None else float(costs[code]),
        )
        for code in model.codes
    }


def _named_classes(context: Context) -> list[int]:
    named = set(context.required_classes.values())
    if context.positive is not None:
        named.add(context.positive)
    return sorted(named)


def _unmeasured(context: Context, only: Collection[str]) -> dict[str, Estimate]:
    """What the spec names, and no one model's counts can give."""
    reasons = {}
    for name in sorted(named_metrics(context.spec).intersection(only)):
        if context.registry[name].needs == "baseline":
            reasons[name] = "whole_only"
        elif context.registry[name].judges_costs and context.knows_only_passed:
            reasons[name] = "passed_only"
    return {name: Estimate(undefined=reason) for name, reason in reasons.items()}


def evaluate(
    context: Context,
    counts: Counts,
    *,
    score_scale: ScoreScale | None = None,
    fixed_mix: bool = False,
    every_class: bool = True,
    only: Collection[str] | None = None,
) -> Evaluation:
    """Without `every_class`, only the classes that the spec names get their own metrics."""
    model = context.evaluator.model(
        context,
        counts,
        codes=list(range(len(context.classes))) if every_class else _named_classes(context),
        score_scale=score_scale or context.scale,
        fixed_mix=fixed_mix,
    )
    return context.evaluator.evaluate(context, model, context.registry if only is None else only)


def _evaluate_classes(context: Context, model: ModelCounts, only: Collection[str]) -> Evaluation:
    classes, positive, counts = context.classes, context.positive, model.counts
    metrics = [metric for name, metric in context.registry.items() if name in only]
    estimates: dict[str, Estimate] = {
        metric.name: _explained(context, model, metric, estimate)
        for metric in metrics
        if (estimate := clustered.measure(metric, measured_on(context, metric, model)))
    }
    per_case = estimates.get("cost_per_case")
    estimates |= _unmeasured(context, only)
    four = model.tally.weight
    never_predicted = (four[FN] > 0) & (four[TP] + four[FP] == 0)
    score_tables = [counts.scores, *counts.class_scores.values()]
    return Evaluation(
        cases=int(model.cells.by_class("cases", len(classes)).sum()),
        weight=amount(model.cells.total("weight")),
        all_cases=int(counts.population.cells.total("cases")) if counts.population else None,
        confusion=_confusion(model),
        outcomes=None if positive is None else outcomes_of(four[:, positive]),
        metrics=estimates,
        per_class=_per_class(context, model, metrics),
        cost=per_case and cost_of(model, per_case),
        never_predicted=[classes.names[code] for code in np.flatnonzero(never_predicted)],
        clusters=counts.clusters,
        hand_over=_handed_over(model),
        binned=any(table.is_approximate for table in score_tables if table is not None),
    )


def wrong_cells(context: Context, test: Counts) -> Cells:
    cells = test.cells.decided.merged("truth", "predicted")
    if context.prices:
        # Priced as it is judged, and named as it was given.
        priced = context.prices.priced(cells.rekeyed(predicted=context.answer(cells)))
        cells = priced.rekeyed(predicted=cells.predicted)
    return cells.take(cells.truth != cells.predicted)


BY_CLASS = Evaluator(ModelCounts, _evaluate_classes, wrong_cells)
