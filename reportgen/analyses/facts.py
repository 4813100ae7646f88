"""Measurements that checks judge: the ledger of rows, the class mix, calibration."""

from collections.abc import Callable

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import wrong_cells
from reportgen.analyses.maturity import label_lag
from reportgen.arrays import Floats
from reportgen.metrics import clustered
from reportgen.metrics.estimates import amount
from reportgen.metrics.metric import Metric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result import (
    Calibration,
    ClassMix,
    ClusterFacts,
    ConfidenceCalibration,
    ConfusedPair,
    Coverage,
    DataFacts,
    Rows,
)
from reportgen.stats import calibration
from reportgen.stats.moments import distances
from reportgen.stats.outcomes import divide
from reportgen.stats.significance import holm, same_mix_p_value
from reportgen.tables.cells import MISMATCHED
from reportgen.tables.counts import Counts, Ledger, Reduction

_MOST_PAIRS = 20
_FILTERS = ("where", "window", "immature", "no_outcome", "tied")


def _coverage(counts: dict[str, tuple[float, float]]) -> dict[str, Coverage]:
    return {
        name: Coverage(labelled=int(labelled), unlabelled=int(unlabelled))
        for name, (labelled, unlabelled) in counts.items()
        if labelled + unlabelled
    }


def data_facts(ledger: Ledger) -> DataFacts:
    rows = ledger.rows
    filtered = {name: rows[name] for name in _FILTERS if name in rows}
    return DataFacts(
        rows=Rows(
            read=rows["read"],
            filtered=sum(filtered.values()),
            dropped=rows.get("dropped", 0),
            used=rows["used"],
        ),
        filtered_by=filtered,
        dropped_by_class={
            name: int(cases) for name, cases in ledger.dropped.items() if name is not None
        },
        dropped_without_label=int(ledger.dropped.get(None, 0)),
        label_coverage=_coverage(ledger.coverage),
        first_day=ledger.first_day,
        last_day=ledger.last_day,
        time_zones=ledger.time_zones,
        window=ledger.window,
        complete_to=ledger.complete_to,
        mature_to=ledger.mature_to,
        listed=ledger.listed,
        last_listed_day=ledger.last_listed_day,
        rows_after_last_listed=ledger.rows_after_last_listed,
        unmatched_labels=ledger.unmatched_labels,
        matched_labels=ledger.matched_labels,
        mangled_ids=ledger.mangled_ids,
        unanswered=ledger.unanswered,
        drawn=ledger.drawn,
        left_empty=ledger.left_empty,
        listed_by_decision=_coverage(ledger.listed_by_decision),
        label_lag=label_lag(ledger.listed_by_day),
        unseen=ledger.unseen,
        unread=ledger.unread,
        unread_by_challenger=ledger.unread_by_challenger,
    )


def _largest_pairs(context: Context, test: Counts, by: str, most: int) -> list[ConfusedPair]:
    wrong, labels = wrong_cells(context, test), context.classes.quoted
    first_code = {label: code for code, label in reversed(list(enumerate(labels)))}
    as_quoted = np.array([first_code[label] for label in labels])[wrong.predicted]
    wrong = wrong.rekeyed(predicted=as_quoted).merged("truth", "predicted")
    support = test.cells.by_class("weight", len(context.classes))
    is_ordered, steps = context.task.is_ordered, distances(wrong, len(context.classes))
    order = np.argsort(-wrong.sums[by], kind="stable")
    if is_ordered and by == "weight":
        # An answer that is no class has no distance to rank it by, so it comes last.
        order = np.lexsort((-wrong.weight, -steps * (wrong.predicted < len(context.classes))))
    return [
        ConfusedPair(
            truth=labels[wrong.truth[index]],
            predicted=labels[wrong.predicted[index]],
            count=amount(wrong.weight[index]),
            share_of_class=wrong.weight[index] / support[wrong.truth[index]],
            cost=wrong.sums["cost"][index] if context.prices else None,
            distance=int(steps[index]) if is_ordered else None,
        )
        for index in order[:most]
    ]


def most_confused(context: Context, test: Counts) -> list[ConfusedPair]:
    return _largest_pairs(context, test, "weight", _MOST_PAIRS)


def dearest_confusion(context: Context, test: Counts) -> ConfusedPair | None:
    if not context.prices:
        return None
    pairs = _largest_pairs(context, test, "cost", 1)
    return pairs[0] if pairs and (pairs[0].cost or 0) > 0 else None


def mistake_costs(context: Context, test: Counts) -> dict[str, float]:
    if not context.prices:
        return {}
    costs = wrong_cells(context, test).by_class("cost", len(context.classes))
    return dict(zip(context.classes.names, costs.tolist(), strict=True))


def _effective_cases(weight: Floats, weight_sq: Floats) -> Floats:
    return np.asarray(weight * weight.sum() / weight_sq.sum())


def _widening_of_mix(context: Context, test: Counts) -> float:
    """The largest of any class's share, which is the flag rate of a model without mistakes."""
    perfect = ModelCounts(context, Counts(test.cells.rekeyed(predicted=test.cells.truth)))
    widenings = clustered.class_widenings(METRICS["flag_rate"], perfect)
    return max(widenings[code].factor for code in set(map(int, test.cells.truth)))


def class_mix(context: Context, counted: Reduction) -> ClassMix | None:
    if not counted.train:
        return None
    classes, cells = counted.train
    trained_on = [classes.names[code] for code in cells.truth]
    names = list(dict.fromkeys([*context.classes.names, *trained_on]))
    cells = cells.rekeyed(truth=np.array([names.index(name) for name in trained_on], np.int64))
    train, train_sq = (cells.by_class(name, len(names)) for name in ("weight", "weight_sq"))
    test = counted.test.cells.by_class("weight", len(names))
    test_sq = counted.test.cells.by_class("weight_sq", len(names))

    def shares(weight: Floats) -> dict[str, float]:
        return dict(zip(names, (weight / weight.sum()).tolist(), strict=True))

    # The training rows are taken to cluster as the test rows do.
    factor = _widening_of_mix(context, counted.test)
    in_train, in_test = _effective_cases(train, train_sq), _effective_cases(test, test_sq)
    p_value = same_mix_p_value(in_train / factor, in_test / factor)
    return ClassMix(train=shares(train), test=shares(test), p_value=p_value)


def calibration_of(test: ModelCounts, widening: Callable[[Metric], float]) -> list[Calibration]:
    """`widening` gives the factor that clusters put on a metric's variance."""
    tables = test.probability_tables
    if not tables:
        return []
    groups = calibration.equal_promise(list(tables.values()), by_truth=test.basis.weighs_by_truth)
    bins = test.calibration_bins
    factor = widening(METRICS["ece"])
    of_either = np.minimum(2 * np.minimum(groups.p_values(factor), bins.p_values(factor)), 1.0)
    p_values = holm(of_either.tolist())
    total, promised, observed = map(
        groups.by_table, (groups.weight, groups.promised, groups.observed)
    )
    rarer = np.minimum(np.maximum(observed, promised), total - np.minimum(observed, promised))
    relative_errors = divide(groups.errors * total, rarer, 0.0)
    return [
        Calibration(
            of_class=test.basis.classes.names[code],
            ece=bins.errors[place],
            relative_error=relative_errors[place],
            promised=promised[place],
            observed=observed[place],
            worst_promised=groups.promised[worst] / groups.weight[worst],
            worst_observed=groups.observed[worst] / groups.weight[worst],
            p_value=p_values[place],
        )
        for place, (code, worst) in enumerate(zip(tables, groups.worst.tolist(), strict=True))
    ]


def confidence_of(test: ModelCounts) -> ConfidenceCalibration | None:
    table, scale = test.counts.top_probability, test.counts.top_scale
    if table is None or scale is None:
        return None
    bins = calibration.equal_width([table], scale, test.basis.weighs_by_truth)
    factor = clustered.widening_of(METRICS["confidence_ece"], test).factor
    return ConfidenceCalibration(
        ece=bins.errors[0],
        promised_share=float(bins.promised.sum() / bins.weight.sum()),
        right_share=float(bins.observed.sum() / bins.weight.sum()),
        p_value=bins.p_values(factor)[0],
    )


def mismatched_decisions(test: Counts) -> int | None:
    cells = (test.population or test).cells
    differs = cells.keys.get(MISMATCHED)
    return None if differs is None else int(cells.total("cases", differs == 1))


def cluster_facts(context: Context, counted: Reduction, test: ModelCounts) -> ClusterFacts | None:
    if counted.clusters is None:
        return None
    names = context.classes.names
    widenings = clustered.class_widenings(METRICS["recall"], test)
    return ClusterFacts(
        of_thin_classes={names[code]: n for code, n in counted.clusters.of_thin_classes.items()},
        in_train=counted.clusters.in_train,
        design_effects={name: widenings[code].factor for code, name in enumerate(names)},
    )
