"""Each slice against the rest."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.groups.slices import is_too_small
from reportgen.arrays import Floats
from reportgen.metrics import clustered
from reportgen.metrics.differences import p_value_between
from reportgen.metrics.metric import Metric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result import Evaluation, SliceGap
from reportgen.stats.comparisons import mix_factors
from reportgen.stats.significance import heavy_tailed, holm, normal_two_sided, z_for
from reportgen.tables.cells import HANDED, Cells, Moment
from reportgen.tables.counts import Counts

# With two classes, a label metric moves only with the two rates of error. Where neither has even
# this p-value, they cannot add up to a significant gap, and its variance need not be worked out.
_HINT = 0.1
# Beside the metrics of the labels.
_ALSO_TESTED = ("costs", "hand_over", "top")


class _Test(NamedTuple):
    metric: str
    here: float
    elsewhere: float
    p_value: float


class _Compared(NamedTuple):
    column: str
    value: str
    test: _Test
    own: Cells
    rest: Cells


def _rest_of(whole: Cells, own: Cells) -> Cells:
    """Both are judged cells."""
    # From `HANDED` up.
    shape = [int(key.max()) - HANDED + 1 for key in whole.keys.values()]
    in_whole, in_own = (
        np.ravel_multi_index([key - HANDED for key in one.keys.values()], shape)
        for one in (whole, own)
    )
    at = np.searchsorted(in_whole, in_own)
    sums = {name: values.copy() for name, values in whole.sums.items()}
    for name, values in sums.items():
        if Moment.of(name) is not Moment.LARGEST:
            values[at] -= own.sums[name]
    is_left = (sums["cases"] > 0) & (sums["weight"] > 0) & (sums["weight_sq"] > 0)
    return Cells(whole.keys, sums).take(is_left)


def _exact_test(metric: Metric, own: ModelCounts, rest: ModelCounts) -> _Test:
    """Fisher's, that a rate within one true class is worse here."""
    positive = own.basis.positive
    ours, theirs = (clustered.proportion(metric, one, positive) for one in (own, rest))
    assert ours and theirs
    lower, higher = (ours, theirs) if metric.higher_is_better else (theirs, ours)
    degrees = min(ours.degrees, theirs.degrees)
    p_value = heavy_tailed(lower.p_below(higher), degrees, own.basis.confidence)
    return _Test(metric.name, metric.point(own), metric.point(rest), p_value)


def _decision_tests(context: Context, own: ModelCounts, rest: ModelCounts) -> Iterator[_Test]:
    """The two rates of error, then the headline."""
    exact = []
    if context.positive is not None:
        exact = [_exact_test(METRICS[name], own, rest) for name in ("recall", "fpr")]
    yield from exact
    size = len(context.classes)
    support = own.cells.by_class("weight", size)
    if (rest.cells.by_class("weight", size)[support > 0] == 0).any():
        return
    tested = {test.metric for test in exact}
    headline = [METRICS[name] for name in context.headline if name not in tested]
    of_labels = [metric for metric in headline if metric.judges_labels]
    if context.task.flags_or_passes and all(test.p_value >= _HINT for test in exact):
        # They still count in the correction.
        yield from (_Test(metric.name, 0.0, 0.0, 1.0) for metric in of_labels)
        of_labels = []
    metrics = [*of_labels, *(metric for metric in headline if metric.needs in _ALSO_TESTED)]
    if not metrics:
        return
    # At this slice's class mix, so that a region with less fraud is not blamed for its precision.
    at_mix = ModelCounts.of_judged(
        context, rest.by_bucket.reweighted(mix_factors(rest.cells, support))
    )
    for metric in metrics:
        here, elsewhere = metric.point(own), metric.point(at_mix)
        p_value = 1.0
        if metric.gain(here - elsewhere) < 0:
            p_value = p_value_between(metric, own, at_mix)
        yield _Test(metric.name, here, elsewhere, p_value)


def _auc_tests(context: Context, evaluations: Mapping[str, Evaluation]) -> dict[str, _Test]:
    """Each slice's AUC against the mean AUC within the other slices, weighted by their cases."""
    if "roc_auc" not in context.headline:
        return {}
    known = {}
    for value, evaluation in evaluations.items():
        auc = evaluation.metrics["roc_auc"]
        if auc.value is not None and auc.low is not None and auc.high is not None:
            known[value] = evaluation.cases, auc.value, auc.value - auc.low, auc.high - auc.value
    if len(known) < 2:
        return {}
    cases, aucs, down, up = np.array(list(known.values())).T
    others, squares = cases.sum() - cases, (cases * down) ** 2
    elsewhere = (cases @ aucs - cases * aucs) / others
    variances = (up**2 + (squares.sum() - squares) / others**2) / z_for(context.confidence) ** 2
    return {
        value: _Test("roc_auc", here, there, normal_two_sided(here - there, variance))
        for value, here, there, variance in zip(
            known, aucs.tolist(), elsewhere.tolist(), variances.tolist(), strict=True
        )
    }


def _lost_and_at_stake(cells: Cells, code: int) -> tuple[float, float]:
    rows = cells.truth == code
    flagged, passed = cells.total("if_flagged", rows), cells.total("if_passed", rows)
    return cells.total("cost", rows) - min(flagged, passed), abs(flagged - passed)


def _excess(own: Cells, rest: Cells, amounts: Callable[[Cells], Floats], classes: int) -> float:
    """The slice's total, less what its cases would add up to at the rest's mean for their class."""
    support, rest_support = own.by_class("weight", classes), rest.by_class("weight", classes)
    shared = rest_support > 0
    here = np.bincount(own.truth, amounts(own), classes)[shared]
    elsewhere = np.bincount(rest.truth, amounts(rest), classes)[shared]
    return float((here - support[shared] * elsewhere / rest_support[shared]).sum())


def _mistakes(cells: Cells) -> Floats:
    return np.where(cells.truth == cells.predicted, 0.0, cells.weight)


def _excess_cost(context: Context, own: Cells, rest: Cells) -> float | None:
    """What the slice's mistakes cost beyond the share of the stakes that is lost elsewhere."""
    if context.prices is None:
        return None
    if context.hands_over or not (context.task.flags_or_passes and context.outcome_prices):
        return _excess(own, rest, lambda cells: cells.sums["cost"], len(context.classes))
    excess = 0.0
    for code in range(len(context.classes)):
        lost, stake = _lost_and_at_stake(own, code)
        lost_elsewhere, stake_elsewhere = _lost_and_at_stake(rest, code)
        if stake_elsewhere:
            excess += lost - stake * lost_elsewhere / stake_elsewhere
    return excess


def _compare(
    context: Context,
    whole: Cells,
    column: str,
    counts: Mapping[str, Counts],
    evaluations: Mapping[str, Evaluation],
) -> Iterator[_Compared]:
    auc_tests = _auc_tests(context, evaluations)
    for value, own_counts in counts.items():
        if is_too_small(context, evaluations[value]):
            continue
        own = ModelCounts(context, own_counts, fixed_mix=True)
        rest = ModelCounts.of_judged(context, _rest_of(whole, own.by_bucket))
        tests = list(_decision_tests(context, own, rest))
        if value in auc_tests:
            tests.append(auc_tests[value])
        for test in tests:
            gain = METRICS[test.metric].gain(test.here - test.elsewhere)
            if math.isnan(gain):
                continue
            if_worse = test if gain < 0 else test._replace(p_value=1.0)
            yield _Compared(column, value, if_worse, own.cells, rest.cells)


def _gap(context: Context, compared: _Compared, p_value: float) -> SliceGap:
    column, value, test, own, rest = compared
    return SliceGap(
        column=column,
        value=value,
        metric=test.metric,
        here=test.here,
        elsewhere=test.elsewhere,
        p_value=p_value,
        excess_cost=_excess_cost(context, own, rest),
        excess_mistakes=_excess(own.decided, rest.decided, _mistakes, len(context.classes)),
    )


def slice_gaps(
    context: Context,
    test: Counts,
    counts: Mapping[str, Mapping[str, Counts]],
    evaluations: Mapping[str, Mapping[str, Evaluation]],
) -> list[SliceGap]:
    """Every way in which a slice is worse than the rest, unless chance easily explains it."""
    whole = context.judged(test.cells)
    comparisons = [
        compared
        for column, by_value in counts.items()
        if len(by_value) > 1
        for compared in _compare(context, whole, column, by_value, evaluations[column])
    ]
    adjusted = holm([compared.test.p_value for compared in comparisons])
    return [
        _gap(context, compared, p_value)
        for compared, p_value in zip(comparisons, adjusted, strict=True)
        if p_value < 1
    ]
