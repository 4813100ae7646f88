"""What a proxy alone would claim, how often it is right, and how many labels it saved."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analyses.context import Context, context_of
from reportgen.analyses.evaluation import evaluate
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.label import LabelMetric
from reportgen.metrics.unlabelled import needs_truth
from reportgen.result import Measurements
from reportgen.result.proxy import Proxy
from reportgen.result.sampling import Sampling
from reportgen.stats.comparisons import CellInfluences
from reportgen.stats.proxy import labels_saved
from reportgen.tables.cells import HANDED, STRATUM, Cells
from reportgen.tables.counts import Stratum
from reportgen.tables.proxy import ProxyCounts


def _by_proxy(context: Context, counts: ProxyCounts) -> dict[str, Estimate]:
    plain = context_of(context.spec, context.classes, context.evaluator, counts.cluster_size)
    if plain.outcome_prices and plain.outcome_prices.from_columns:
        plain = replace(plain, prices=None)
    only = [name for name, metric in context.registry.items() if metric.needs != "baseline"]
    return evaluate(plain, counts.as_truth, every_class=False, only=only).metrics


def _leading(audit: Measurements) -> list[str]:
    """The measured metrics that need the truth: the targets', then the headline's."""
    targets = [
        rule.metric
        for rule in audit.requirements
        if rule.of_class in (None, audit.positive_class) and not rule.each_class
    ]
    return [
        name
        for name in dict.fromkeys([*targets, *audit.headline])
        if needs_truth(audit.registry[name])
        and audit.overall.metrics.get(name, Estimate()).low is not None
    ]


def _with_unseen(context: Context, cells: Cells) -> Cells:
    """With empty cells for the right answer and the likeliest mistakes in each stratum."""
    weights = cells.by_class("weight", len(context.classes))
    commonest = np.argsort(-weights)[:2].tolist()
    answers = set(zip(cells.keys[STRATUM].tolist(), cells.predicted.tolist(), strict=True))
    rows = [
        (truth, answer, stratum)
        for stratum, answer in sorted(answers)
        for truth in {answer, context.positive, *commonest}
        if truth is not None and HANDED < truth < len(weights) and weights[truth]
    ]
    keys = dict(zip(("truth", "predicted", STRATUM), np.array(rows).T, strict=True))
    empty = Cells(keys, {name: np.zeros(len(rows)) for name in cells.sums})
    return Cells.stacked(cells, empty).merged(*keys)


def _saved(context: Context, metric: LabelMetric, counted: Cells, strata: Sequence[Stratum]) -> int:
    """Against the same groups and decisions, not crossed with the proxy."""
    if counted.is_handed.all():
        return 0
    cells = _with_unseen(context, counted)
    cells = cells.rekeyed(predicted=context.answer(cells))
    influence = CellInfluences(cells, context.positive).on(metric.formula_in(context))
    codes: dict[object, int] = {}
    group = np.array([codes.setdefault((s.group, s.decisions[0]), len(codes)) for s in strata])
    stratum = cells.keys[STRATUM]
    lowest, highest = np.full(len(codes), np.inf), np.full(len(codes), -np.inf)
    np.minimum.at(lowest, group[stratum], influence)
    np.maximum.at(highest, group[stratum], influence)
    cases = np.array([one.cases for one in strata])
    return labels_saved(stratum, cells.sums["cases"], influence, cases, group, highest - lowest)


def _is_outside(claimed: Estimate | None, corrected: Estimate) -> bool:
    if claimed is None or claimed.value is None or corrected.low is None or corrected.high is None:
        return False
    return not corrected.low <= claimed.value <= corrected.high


def with_proxy(
    context: Context, audit: Measurements, counts: ProxyCounts, strata: Sequence[Stratum]
) -> Sampling:
    assert audit.sampling is not None
    by_proxy, corrected = _by_proxy(context, counts), audit.overall.metrics
    leading = _leading(audit)
    unpriced = replace(context, prices=None, hands_over=False).with_weighting_of(counts.as_answer)
    agreed = evaluate(unpriced, counts.as_answer, only=("accuracy", "recall"))
    metrics = (context.registry[name] for name in [*leading, "accuracy"])
    metric = next(one for one in metrics if isinstance(one, LabelMetric))
    proxy = Proxy(
        cases=round(counts.as_truth.cells.total("cases")),
        agreement=agreed.metrics["accuracy"],
        by_class={name: one.metrics["recall"] for name, one in agreed.per_class.items()},
        metric=metric.name,
        labels_saved=_saved(context, metric, counts.by_stratum, strata),
        misleads_on=next((m for m in leading if _is_outside(by_proxy.get(m), corrected[m])), None),
    )
    return audit.sampling.model_copy(update={"by_proxy": by_proxy, "proxy": proxy})
