"""The figures to expect of cases that have no label yet, as in NannyML's CBPE.

Each case is shared out among the classes by its calibrated probabilities, and the usual metrics
measure that table. It is first thinned to as many cases as would be equally certain.
"""

from dataclasses import replace

import numpy as np

from reportgen.analyses.context import POSITIVE, REST, Context
from reportgen.analyses.evaluation import cost_of
from reportgen.arrays import Floats
from reportgen.metrics import clustered
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.operating_points import OperatingPoint
from reportgen.metrics.unlabelled import needs_truth
from reportgen.result.pending import Expected
from reportgen.stats import isotonic
from reportgen.tables.cells import HANDED, Cells, Moment
from reportgen.tables.counts import Counts, ScoreTable
from reportgen.tables.expectation import SCORE, ScoreTransfer

# The others judge the probabilities themselves, which are here assumed to be right.
_ESTIMABLE = ("matrix", "positive", "order", "hand_over", "costs", "cost_column", "score")


def _line(labelled: Cells, code: int) -> isotonic.Isotonic:
    weight = labelled.weight
    hits = weight * (labelled.truth == code)
    # The two truths of one level are one point.
    scores = np.full(labelled.keys["level"].max() + 1, -np.inf)
    np.maximum.at(scores, labelled.keys["level"], labelled.sums[SCORE])
    return isotonic.fit(scores[labelled.keys["level"]], hits, weight, labelled.sums["weight_sq"])


def _variance_factor(line: isotonic.Isotonic, pending: Cells) -> float:
    """What chance in the labelled cases adds to that in the pending ones, at the worst answer."""
    return 1 + max(
        cells.total("weight") ** 2
        / cells.total("weight_sq")
        / line.cases_behind(cells.sums[SCORE], cells.weight)
        for _, cells in pending.split("predicted")
    )


def _share(pending: Cells, truth: int, share: Floats, prices: tuple[str, str]) -> Cells:
    """That share of each cell, as cases of one class. `prices` are its two outcomes."""
    sums = {name: pending.sums[name] * share for name in ("cases", "weight", "weight_sq")}
    for measure, outcome in zip(("if_flagged", "if_passed"), prices, strict=True):
        for moment in Moment if outcome in pending.sums else ():
            scale = 1.0 if moment is Moment.LARGEST else share
            sums[measure + moment] = pending.sums[outcome + moment] * scale
    return Cells(pending.rekeyed(truth=np.full(len(share), truth)).keys, sums)


def _score_table(pending: Cells, positive: Cells, negative: Cells) -> ScoreTable:
    def side(cells: Cells) -> dict[str, Floats]:
        sums = cells.merged("level").sums
        return {name: sums[name][::-1] for name in ("weight", "weight_sq")}

    scores = pending.merged("level").sums[SCORE][::-1]
    return ScoreTable(scores, scores, side(positive), side(negative))


def _matrix(*parts: Cells) -> Cells:
    cells = Cells.stacked(*parts).merged("truth", "predicted")
    return cells.take(cells.weight > 0)


def _of_one_score(basis: Context, pending: Cells, risk: Floats, kept: float) -> Counts:
    assert basis.positive is not None and basis.task.negative is not None
    positive = _share(pending, basis.positive, kept * risk, ("tp", "fn"))
    negative = _share(pending, basis.task.negative, kept * (1 - risk), ("fp", "tn"))
    return Counts(_matrix(positive, negative), _score_table(pending, positive, negative))


def _of_each_class(
    context: Context, pending: dict[int, Cells], risks: dict[int, Floats], kept: float
) -> Counts:
    """The classes are calibrated apart, so each answer's shares are scaled to sum to 1."""

    def by_answer(cells: Cells, weight: Floats) -> Floats:
        return np.bincount(cells.predicted - HANDED, weight).astype(np.float64)

    # Keeps an answer whose cases every line gives a rate of 0.
    risks = {code: risk + 1e-12 for code, risk in risks.items()}
    summed = sum(by_answer(cells, cells.weight * risks[code]) for code, cells in pending.items())
    parts = []
    for code, cells in pending.items():
        place = cells.predicted - HANDED
        scale = by_answer(cells, cells.weight)[place] / np.asarray(summed)[place]
        prices = ("tp", "fn") if code == context.positive else ("fp", "tn")
        parts.append(_share(cells, code, kept * scale * risks[code], prices))
    return Counts(_matrix(*parts))


def _total(per_case: Estimate, weight: float) -> Estimate:
    ends = {end: getattr(per_case, end) for end in ("value", "low", "high")}
    return per_case.model_copy(update={end: at and at * weight for end, at in ends.items()})


def expected_of(context: Context, transfer: ScoreTransfer) -> Expected:
    pending = transfer.pending
    lines = {code: _line(cells, code) for code, cells in transfer.labelled.items()}
    risks = {code: lines[code].at(cells.sums[SCORE]) for code, cells in pending.items()}
    factor = max(_variance_factor(lines[code], cells) for code, cells in pending.items())
    # How alike the outcomes of a cluster are cannot be seen yet, so it counts as one case.
    kept = 1 / (factor * context.cluster_size)
    (code, cells), basis = next(iter(pending.items())), context
    names = dict.fromkeys([*context.headline, *context.registry])
    if len(pending) > 1:
        counts = _of_each_class(context, pending, risks, kept)
    else:
        if not context.task.flags_or_passes:
            # One class's score says nothing of the mistakes among the others.
            basis = context.against_rest()
            answers = np.where(cells.predicted == code, POSITIVE, REST)
            cells = cells.rekeyed(predicted=np.where(cells.is_handed, HANDED, answers))
            names = {
                n: None
                for n in names
                if context.registry[n].has_class_values or context.registry[n].judges_costs
            }
        counts = _of_one_score(basis, cells, risks[code], kept)
    basis = replace(basis, cluster_size=1.0).with_weighting_of(counts)
    model = ModelCounts(basis, counts, score_scale=context.scale)
    metrics = {
        name: estimate
        for name in names
        if context.registry[name].needs in _ESTIMABLE and needs_truth(context.registry[name])
        # The levels of the score are too coarse to find a cut in.
        if not isinstance(context.registry[name], OperatingPoint)
        if (estimate := clustered.measure(context.registry[name], model))
        and estimate.value is not None
    }
    per_case = metrics.get("cost_per_case")
    without = {}
    if per_case:
        known = cost_of(model, per_case).baselines
        totals = {"flag_all": known.flag_all, "flag_none": known.flag_none}
        without = {name: total / kept for name, total in totals.items() if total is not None}
    return Expected(
        without_model=without,
        calibrated_on=transfer.role,
        labelled=int(transfer.labelled[code].total("cases")),
        metrics=metrics,
        cost=per_case and _total(per_case, cells.total("weight")),
    )
