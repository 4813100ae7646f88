"""Sets of labels against those of an earlier period, at today's mix of labels."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from reportgen.analyses.context import Context
from reportgen.arrays import Floats
from reportgen.metrics import differences
from reportgen.metrics.estimates import Difference, Estimate, defined
from reportgen.metrics.label_sets import is_mean_of_scores
from reportgen.metrics.metric import Margin
from reportgen.metrics.registry import METRICS
from reportgen.metrics.set_counts import (
    SetCounts,
    mean_of_labels,
    measure_labels,
    measure_price,
    of_decisions,
)
from reportgen.metrics.set_differences import SameMix
from reportgen.stats.outcomes import FP, TP
from reportgen.tables.counts import Counts


class Changes(NamedTuple):
    differences: dict[str, Difference]
    at_mix: dict[str, float | None]
    # The labels that the earlier period has no case of.
    left_out: list[str]


def _of_scores(model: SetCounts, factors: Floats, only: Collection[str]) -> dict[str, Estimate]:
    tables = {
        code: table.reweighted(factors[TP, code], factors[FP, code])
        for code, table in model.counts.class_scores.items()
        if factors[TP, code] and factors[FP, code]
    }
    at_mix = replace(model, counts=replace(model.counts, class_scores=tables), codes=list(tables))
    return {
        name: mean_of_labels(metric, list(by_label.values()))
        for name, metric in METRICS.items()
        if tables and name in only and is_mean_of_scores(metric)
        if (by_label := measure_labels(metric, at_mix))
    }


def changes_since(context: Context, now: Counts, then: Counts, only: Collection[str]) -> Changes:
    both = SameMix(*(SetCounts(context, one, score_scale=context.scale) for one in (now, then)))
    new, old, margins = measure_price(both.own, only), measure_price(both.other, only), {}
    for metric in of_decisions(both.own):
        if metric.name in only:
            compared = both.compare(metric)
            new[metric.name] = Estimate(value=defined(compared.own))
            old[metric.name] = Estimate(value=defined(compared.other))
            margins[metric.name] = Margin.normal(
                compared.variance, context.confidence, "fixed_mix_by_case"
            )
    if now.class_scores and then.class_scores:
        new |= _of_scores(both.own, both.factors[0], only)
        old |= _of_scores(both.other, both.factors[1], only)
    supports = zip(context.classes.names, both.own.support, both.other.support, strict=True)
    return Changes(
        differences.with_margins(new, old, margins, context.confidence),
        {name: estimate.value for name, estimate in old.items()},
        [name for name, today, before in supports if today and not before],
    )
