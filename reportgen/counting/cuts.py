"""Counting along a number at which decisions can be cut: between a few cuts, or at every value."""

from dataclasses import replace

import narwhals as nw
import numpy as np

from reportgen.counting.cell_queries import CellQuery, decision_of
from reportgen.counting.score_tables import Scores, ScoreTables, score_tables
from reportgen.counting.sums import LEVEL
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import expected_loss, stepped
from reportgen.prepare.scores.decisions import Answers
from reportgen.scales import ScoreScale
from reportgen.tables.cells import HANDED
from reportgen.tables.counts import Bands, CellsByCut, LossTables, Recut
from reportgen.tables.requests import BandRequest, CountRequest, CutRequest, CutVariable

# With more rows, there are `_STEPS` even steps, each named by its lowest observed value.
_EXACT_ROWS = 200_000
_STEPS = 50_000
# Amounts that are 0 this much more often for the negative cases tell the outcome.
_TELLING_GAP = 0.1


def _reading(data: Dataset, on: CutVariable) -> nw.Expr:
    answers = data.answers[0]
    if on == "top_probability":
        assert answers.top_probability is not None
        # A logged hand-over may have none, and stays handed over at any cut.
        return nw.col(answers.top_probability).fill_null(0.0)
    assert answers.score is not None
    if on == "score":
        return nw.col(answers.score)
    return expected_loss(nw.col(answers.score), answers.scale, nw.col(data.costs["fn"].key))


def decision_at(answers: Answers, positive: int | None, cut: Recut) -> nw.Expr:
    if cut.on == "top_probability":
        assert answers.top_probability is not None and answers.own is not None
        is_sure = nw.col(answers.top_probability) >= cut.threshold
        return nw.when(is_sure).then(nw.col(answers.own)).otherwise(HANDED)
    assert answers.score is not None and positive is not None
    score, unflagged = nw.col(answers.score), nw.lit(1 - positive)
    if cut.handed_from is not None:
        unflagged = nw.when(score >= cut.handed_from).then(HANDED).otherwise(unflagged)
    return nw.when(score >= cut.threshold).then(positive).otherwise(unflagged)


def count_bands(data: Dataset, request: BandRequest) -> Bands:
    """Measure cuts on the rows themselves, so they are exact even where curves are binned."""
    answers = data.answers[0]
    assert answers.own is not None
    cuts = {on: sorted(set(values)) for on, values in request.cuts.items()}
    keys = {"predicted": decision_of(data)}
    if "top_probability" in cuts:
        keys["own"] = nw.col(answers.own)
    readings = {on: _reading(data, on) for on in cuts}
    for on, reading in readings.items():
        keys[on] = stepped(reading, cuts[on], range(len(cuts[on]) + 1))
    query = CellQuery(data, keys, costs=request.costs, by_stratum=True)
    maxima = {f"highest_{on}": reading for on, reading in readings.items()}
    cells = replace(query, with_swing=True, maxima=maxima).whole()

    next_below: dict[CutVariable, list[float | None]] = {}
    for on in cuts:
        highest = cells.sums.pop(f"highest_{on}")
        below = [highest[cells.keys[on] <= index] for index in range(len(cuts[on]))]
        next_below[on] = [float(values.max()) if len(values) else None for values in below]
    groups = query.groups(request.groupings)
    if data.population is None:
        return Bands(cuts, cells, next_below, groups)
    every = count_bands(data.population, replace(request, costs=None))
    # A rounder cut must decide the unlabelled cases alike too.
    return Bands(cuts, cells, every.next_below, groups, (every, data.population.cluster_size))


def level_of(data: Dataset, reading: nw.Expr) -> nw.Expr:
    """The key `LEVEL`: the number itself or, with many rows, its even step."""
    if data.rows <= _EXACT_ROWS:
        return reading
    (ends,) = data.engine.records(data.frame.select(low=reading.min(), high=reading.max()))
    width = ends["high"] / _STEPS - ends["low"] / _STEPS
    return ((reading - ends["low"]) / width).floor() if width > 0 else reading


def count_by_cut(data: Dataset, request: CutRequest) -> CellsByCut:
    reading, own = _reading(data, request.on), data.answers[0].own
    # A band replaces the model's own answers, so they need not be known.
    answer = nw.col(own) if own and request.on == "top_probability" else nw.col("truth")
    keys = {"predicted": answer, LEVEL: level_of(data, reading)}
    ends = {"top": reading, "bottom": reading * -1.0}
    cells = CellQuery(replace(data, clusters=None), keys, costs=request.costs, maxima=ends).whole()

    levels, step = np.unique(-cells.keys.pop(LEVEL), return_inverse=True)
    highest, negated_lowest = np.full((2, len(levels)), -np.inf)
    np.maximum.at(highest, step, cells.sums.pop("top"))
    np.maximum.at(negated_lowest, step, cells.sums.pop("bottom"))
    return CellsByCut(cells.rekeyed(step=step.astype(np.int64)), 0.0 - negated_lowest, highest)


def top_probability_tables(
    data: Dataset, answers: Answers, request: CountRequest
) -> ScoreTables | None:
    """The model's confidence, as a score for whether its own answer is right."""
    if answers.top_probability is None or answers.own is None:
        return None
    own = nw.col(answers.own)
    answered = data.narrowed(
        data.frame.filter(own != HANDED),
        keys=[answers.own, answers.top_probability, *data.grouped_keys],
    )
    if not data.engine.records(answered.select("truth").head(1)):
        return None
    judged = replace(
        data, frame=answered.with_columns(truth=(own == nw.col("truth")).cast(nw.Int32))
    )
    scores = Scores(judged, answers.top_probability, answers.top_scale, positive=1)
    return score_tables([scores], CountRequest(request.role, groupings=request.groupings))[1]


def amounts_precede_outcome(data: Dataset) -> bool:
    """Whether the cost of a miss is known for every case, and is not merely 0 for the others."""
    amount = nw.col(data.costs["fn"].key)
    marked = data.frame.select(
        side=data.is_positive.cast(nw.Int32),
        missing=amount.is_null().cast(nw.Int32),
        nothing=(amount.fill_null(0.0) <= 0).cast(nw.Float64),
    )
    by_side = marked.group_by("side").agg(nw.col("missing").sum(), nw.col("nothing").mean())
    sides = {record["side"]: record for record in data.engine.records(by_side)}
    if len(sides) < 2 or sides[0]["missing"]:
        return False
    return bool(sides[0]["nothing"] - sides[1]["nothing"] <= _TELLING_GAP)


def loss_table(data: Dataset, request: CountRequest) -> LossTables:
    """Score tables with the expected loss as the score."""
    positive = data.classes.positive
    assert positive is not None
    by = {one: data.dimensions[one] for one in request.groupings if one in data.dimensions}
    keys = list(dict.fromkeys(key for one in by.values() for key in one.source_keys))
    rows = data.narrowed(data.frame, keys, computed={"at_risk": _reading(data, "at_risk")})
    ranked = replace(data, frame=rows, tables=[replace(data.tables[0], fields={})], dimensions=by)
    scores = Scores(ranked, "at_risk", ScoreScale("rank"), positive, decides=True)
    tables = score_tables([scores], replace(request, groupings=list(by)))[positive]
    return LossTables(tables.whole, {one: list(tables.groups[one].values()) for one in by})
