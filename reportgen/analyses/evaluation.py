"""One `Evaluation`. The whole, a slice, a period and a challenger differ only in their counts."""

from collections.abc import Collection

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.costs import cost_of
from reportgen.analyses.multilabel.evaluation import evaluate_sets
from reportgen.arrays import Floats
from reportgen.counting.tables import Counts
from reportgen.metrics import clustered
from reportgen.metrics.estimates import Estimate, amount
from reportgen.metrics.metric import Metric
from reportgen.metrics.registry import METRICS
from reportgen.metrics.sample import Sample
from reportgen.records import Amount
from reportgen.result import ClassEvaluation, Evaluation, HandedOver, Outcomes
from reportgen.scales import ScoreScale
from reportgen.spec.answers import named_metrics
from reportgen.stats.outcomes import FN, FP, TP

_OF_PASSED_CASES = "npv"
_ABOUT_ANSWERS = ("nothing_flagged", "one_answer")


def _outcomes(four: Floats) -> Outcomes:
    tp, fp, fn, tn = map(amount, four.tolist())
    return Outcomes(tp=tp, fp=fp, fn=fn, tn=tn)


def _confusion(sample: Sample) -> dict[str, dict[str, Amount]]:
    """With each answer as it was given, not as it is judged."""
    cells = sample.counts.cells.decided.merged("truth", "predicted")
    labels = sample.basis.classes.quoted
    confusion: dict[str, dict[str, Amount]] = {}
    for truth, predicted, weight in zip(
        cells.truth.tolist(), cells.predicted.tolist(), cells.weight.tolist(), strict=True
    ):
        row = confusion.setdefault(labels[truth], {})
        row[labels[predicted]] = amount(row.get(labels[predicted], 0) + weight)
    return confusion


def _handed_over(sample: Sample) -> HandedOver | None:
    if not sample.basis.hands_over:
        return None
    handed, names = sample.cells.take(sample.cells.is_handed), sample.basis.classes.names
    weights = zip(handed.truth.tolist(), handed.weight.tolist(), strict=True)
    return HandedOver(
        cases=int(handed.total("cases")),
        by_class={names[code]: amount(weight) for code, weight in weights},
        cost=handed.total("cost") if sample.basis.prices else None,
    )


def _explained(context: Context, sample: Sample, metric: Metric, estimate: Estimate) -> Estimate:
    """Cases that went to a person are not missing from the data, and flagged ones may be."""
    if context.knows_only_passed and metric.judges_labels and metric.name != _OF_PASSED_CASES:
        return Estimate(undefined="passed_only")
    if estimate.value is not None or not metric.judges_labels or not sample.cells.is_handed.any():
        return estimate
    if estimate.undefined in _ABOUT_ANSWERS and not sample.cells.is_handed.all():
        return estimate
    return Estimate(undefined="handed_over")


def _per_class(
    context: Context, sample: Sample, metrics: list[Metric]
) -> dict[str, ClassEvaluation]:
    cells, classes = sample.cells, sample.basis.classes
    cases, support = cells.by_class("cases", len(classes)), cells.by_class("weight", len(classes))
    costs = cells.by_class("cost", len(classes)) if sample.basis.prices else None
    measured = {
        metric.name: by_class
        for metric in metrics
        if (by_class := clustered.measure_classes(metric, sample))
    }
    return {
        classes.names[code]: ClassEvaluation(
            cases=int(cases[code]),
            support=amount(support[code]),
            effective_cases=sample.effective_cases(code),
            outcomes=_outcomes(sample.tally.weight[:, code]),
            metrics={
                name: _explained(context, sample, METRICS[name], by_class[code])
                for name, by_class in measured.items()
            },
            cost=None if costs is None else float(costs[code]),
        )
        for code in sample.codes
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
        if METRICS[name].needs == "baseline":
            reasons[name] = "whole_only"
        elif METRICS[name].judges_costs and context.knows_only_passed:
            reasons[name] = "passed_only"
    return {name: Estimate(undefined=reason) for name, reason in reasons.items()}


def evaluate(
    context: Context,
    counts: Counts,
    *,
    score_scale: ScoreScale | None = None,
    fixed_mix: bool = False,
    every_class: bool = True,
    only: Collection[str] = METRICS,
) -> Evaluation:
    """Without `every_class`, only the classes that the spec names get their own metrics."""
    if context.task.has_label_sets:
        return evaluate_sets(context, counts, every_class, only)
    sample = Sample(
        context,
        counts,
        codes=list(range(len(context.classes))) if every_class else _named_classes(context),
        score_scale=score_scale or context.scale,
        fixed_mix=fixed_mix,
    )
    return evaluate_sample(context, sample, only)


def evaluate_sample(
    context: Context, sample: Sample, only: Collection[str] = METRICS
) -> Evaluation:
    """For a caller that has further use for the sample's work."""
    classes, positive, counts = context.classes, context.positive, sample.counts
    metrics = [metric for name, metric in METRICS.items() if name in only]
    estimates: dict[str, Estimate] = {
        metric.name: _explained(context, sample, metric, estimate)
        for metric in metrics
        if (estimate := clustered.measure(metric, sample))
    }
    per_case = estimates.get("cost_per_case")
    estimates |= _unmeasured(context, only)
    four = sample.tally.weight
    never_predicted = (four[FN] > 0) & (four[TP] + four[FP] == 0)
    score_tables = [counts.scores, *counts.class_scores.values()]
    return Evaluation(
        cases=int(sample.cells.by_class("cases", len(classes)).sum()),
        weight=amount(sample.cells.total("weight")),
        confusion=_confusion(sample),
        outcomes=None if positive is None else _outcomes(four[:, positive]),
        metrics=estimates,
        per_class=_per_class(context, sample, metrics),
        cost=per_case and cost_of(sample, per_case),
        never_predicted=[classes.names[code] for code in np.flatnonzero(never_predicted)],
        clusters=counts.clusters,
        hand_over=_handed_over(sample),
        binned=any(table.binned for table in score_tables if table is not None),
    )
