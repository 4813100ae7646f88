"""One `Evaluation` of sets of labels. `per_class` holds the labels."""

from collections.abc import Collection

import numpy as np

from reportgen.analyses.context import Context
from reportgen.metrics import unseen
from reportgen.metrics.estimates import Estimate, amount
from reportgen.metrics.label_sets import is_mean_of_scores
from reportgen.metrics.registry import METRICS
from reportgen.metrics.set_counts import SetCounts, mean_of_labels, measure_decisions, of_decisions
from reportgen.result import Baselines, ClassEvaluation, Cost, Evaluation, Outcomes
from reportgen.stats.outcomes import FN, FP, TN, TP
from reportgen.tables.counts import Counts
from reportgen.tasks import OUTCOMES


def _cost(model: SetCounts, per_case: Estimate) -> Cost:
    prices, weight = model.basis.outcome_prices, model.cells.total("weight")
    assert prices is not None and per_case.low is not None and per_case.high is not None
    four = model.tally.weight.sum(axis=1)
    total = float(prices.four @ four)
    return Cost(
        total=total,
        low=min(per_case.low * weight, total),
        high=max(per_case.high * weight, total),
        baselines=Baselines(
            flag_all=prices.four[FP] * (four[FP] + four[TN]),
            flag_none=prices.four[FN] * (four[TP] + four[FN]),
        ),
        by_outcome=dict(zip(OUTCOMES, (prices.four * four).tolist(), strict=True)),
        unit=dict(zip(OUTCOMES, prices.four.tolist(), strict=True)),
        cheapest_answer=None,
        largest_share=None,
    )


def _of_label(model: SetCounts, code: int, metrics: dict[str, Estimate]) -> ClassEvaluation:
    four, prices = model.tally.weight[:, code], model.basis.outcome_prices
    return ClassEvaluation(
        cases=int(model.sets.cases[[TP, FN], code].sum()),
        support=amount(model.support[code]),
        effective_cases=model.effective_cases(code),
        outcomes=Outcomes(**dict(zip(OUTCOMES, map(amount, four.tolist()), strict=True))),
        metrics=metrics,
        cost=None if prices is None else float(prices.four @ four),
    )


def evaluate_sets(
    context: Context, counts: Counts, every_label: bool, only: Collection[str]
) -> Evaluation:
    names = context.classes.names
    model = SetCounts(context, counts, codes=list(range(len(names))))
    by_label = {
        name: measured
        for name, metric in METRICS.items()
        if name in only
        and metric.has_class_values
        and (measured := unseen.measure_classes(metric, model))
    }
    estimates = {
        metric.name: measure_decisions(metric, model)
        for metric in of_decisions(model)
        if metric.name in only
    }
    occurring = np.flatnonzero(model.support).tolist()
    for name, measured in by_label.items():
        if is_mean_of_scores(METRICS[name]):
            estimates[name] = mean_of_labels(METRICS[name], [measured[code] for code in occurring])
    shown = model.codes if every_label else sorted(set(context.required_classes.values()))
    per_case, given = estimates.get("cost_per_case"), model.tally.weight[[TP, FP]].sum(axis=0)
    return Evaluation(
        cases=int(counts.cells.total("cases")),
        weight=amount(counts.cells.total("weight")),
        confusion={},
        outcomes=None,
        metrics=estimates,
        per_class={
            names[code]: _of_label(model, code, {name: by_label[name][code] for name in by_label})
            for code in shown
        },
        cost=per_case and _cost(model, per_case),
        never_predicted=[names[code] for code in occurring if not given[code]],
        binned=any(table.binned for table in counts.class_scores.values()),
    )
