"""One `Evaluation` of sets of labels. `per_class` holds the labels."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from reportgen.analyses.context import Context, Evaluator
from reportgen.analyses.evaluation import outcomes_of
from reportgen.metrics.estimates import Estimate, amount
from reportgen.metrics.label_sets import is_mean_of_scores
from reportgen.metrics.set_counts import (
    SetCounts,
    mean_of_labels,
    measure_decisions,
    measure_labels,
    measure_price,
    of_decisions,
)
from reportgen.result import Baselines, ClassEvaluation, Cost, Evaluation
from reportgen.stats.outcomes import FN, FP, TN, TP
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts
from reportgen.tasks import OUTCOMES


def _cost(model: SetCounts, per_case: Estimate) -> Cost:
    prices, weight = model.basis.outcome_prices, model.cells.total("weight")
    assert prices is not None and per_case.low is not None and per_case.high is not None
    unit = prices.four.copy()
    four = model.tally.weight.sum(axis=1)
    if_flagged, if_passed = np.outer(unit[[FP, FN]], four)
    if prices.from_columns:
        names = ("if_flagged", "if_passed")
        if_flagged, if_passed = (model.sets.by_outcome(name).sum(axis=1) for name in names)
        unit[[FP, FN]] = [model.cells.total(name) / weight for name in names]
    by_outcome = (model.prices * model.tally.weight).sum(axis=1)
    total = float(by_outcome.sum())
    return Cost(
        total=total,
        low=min(per_case.low * weight, total),
        high=max(per_case.high * weight, total),
        baselines=Baselines(
            flag_all=if_flagged[[FP, TN]].sum() + unit[TP] * four[[TP, FN]].sum(),
            flag_none=if_passed[[TP, FN]].sum() + unit[TN] * four[[FP, TN]].sum(),
        ),
        by_outcome=dict(zip(OUTCOMES, by_outcome.tolist(), strict=True)),
        unit=dict(zip(OUTCOMES, unit.tolist(), strict=True)),
        cheapest_answer=None,
        largest_share=None,
    )


def _of_label(model: SetCounts, code: int, metrics: dict[str, Estimate]) -> ClassEvaluation:
    four = model.tally.weight[:, code]
    return ClassEvaluation(
        cases=int(model.sets.cases[[TP, FN], code].sum()),
        support=amount(model.support[code]),
        effective_cases=model.effective_cases(code),
        outcomes=outcomes_of(four),
        metrics=metrics,
        cost=float(model.prices[:, code] @ four) if model.basis.prices else None,
    )


def _evaluate(context: Context, model: SetCounts, only: Collection[str]) -> Evaluation:
    names, counts, shown = context.classes.names, model.counts, model.codes
    if len(shown) < len(names):
        # The means of the scores take every label.
        model = replace(model, codes=list(range(len(names))))
    by_label = {
        name: measured
        for name, metric in context.registry.items()
        if name in only and metric.has_class_values and (measured := measure_labels(metric, model))
    }
    estimates = {
        metric.name: measure_decisions(metric, model)
        for metric in of_decisions(model)
        if metric.name in only
    }
    occurring = np.flatnonzero(model.support).tolist()
    for name, measured in by_label.items():
        if is_mean_of_scores(context.registry[name]):
            estimates[name] = mean_of_labels(
                context.registry[name], [measured[code] for code in occurring]
            )
    estimates |= measure_price(model, only)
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
        clusters=counts.clusters,
        binned=any(table.binned for table in counts.class_scores.values()),
    )


def _wrong_cells(context: Context, test: Counts) -> Cells:
    cells = test.cells.merged("truth", "predicted", *test.cells.further_words)
    if prices := context.outcome_prices:
        # A confusion costs what its mistakes do, whatever its other labels earn.
        context = replace(context, prices=replace(prices, four=prices.four * [0, 1, 1, 0]))
    model = SetCounts(context, Counts(cells))
    return (model.priced if context.prices else cells).take(~model.sets.is_exact)


BY_LABEL = Evaluator(SetCounts, _evaluate, _wrong_cells)
