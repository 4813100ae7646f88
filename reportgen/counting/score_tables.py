"""The queries behind score tables, for the whole and for each slice and period."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import narwhals as nw
import numpy as np

from reportgen.arrays import Mask
from reportgen.batches import GROUPINGS_AT_ONCE, SCORES_AT_ONCE, batches
from reportgen.counting.bins import Bins, serves_whole
from reportgen.counting.score_entries import (
    Sides,
    group_and_whole_tables,
    group_tables,
    whole_table,
)
from reportgen.counting.sums import Term, column_term, grouped_sums, weighted
from reportgen.groupings import Grouping
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import probability_of
from reportgen.prepare.groups.dimensions import Dimension
from reportgen.prepare.scores.decisions import Answers
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.sources.base import PLACE, Arrays, Frame
from reportgen.tables.counts import ScoreTable
from reportgen.tables.requests import CountRequest
from reportgen.tasks import Outcome

# Several score columns are fetched together, up to this many values.
_VALUES_AT_ONCE = 2_000_000
_POSITIVE_OUTCOMES: dict[str, Outcome] = {"if_flagged": "tp", "if_passed": "fn"}
_NEGATIVE_OUTCOMES: dict[str, Outcome] = {"if_flagged": "fp", "if_passed": "tn"}


@dataclass(frozen=True)
class ScoreTables:
    whole: ScoreTable
    # By the code of the group.
    groups: dict[Grouping, dict[int, ScoreTable]]


@dataclass(frozen=True)
class Scores:
    """One score column, against one class."""

    data: Dataset
    key: str
    scale: ScoreScale
    positive: int
    # Whether a threshold on it decides, so that its tables carry the costs.
    decides: bool = False

    @classmethod
    def of_model(cls, data: Dataset, answers: Answers) -> "Scores | None":
        positive = data.classes.positive
        if answers.score is None or positive is None:
            return None
        return cls(data, answers.score, answers.scale, positive, decides=True)

    @classmethod
    def of_classes(cls, data: Dataset, answers: Answers) -> "list[Scores]":
        return [cls(data, key, PROBABILITY, code) for code, key in answers.probabilities.items()]

    @cached_property
    def distinct(self) -> int:
        data = self.data
        if _rows_fit(data):
            return data.rows
        return int(data.engine.count_distinct(data.frame, self.key) * 0.99)

    def is_binned(self, groups: int = 1) -> bool:
        return min(self.data.rows, self.distinct * groups) > self.data.engine.exact_scores

    @cached_property
    def bins(self) -> Bins:
        return Bins(self.data, self.key, self.positive, self.scale)

    def exact_sides(self, dimensions: Sequence[Dimension]) -> Sides:
        data, is_positive = self.data, nw.col("truth") == self.positive
        keys = [dimension.key for dimension in dimensions]

        def side(rows: Frame, costs: dict[str, Term]) -> Arrays:
            frame = data.narrowed(rows, by=dimensions, computed={"score": nw.col(self.key)})
            if _fetches_bare_scores(data) and not costs:
                return data.engine.fetch(frame.select("score", *keys))
            return grouped_sums(data, frame, ["score", *keys], _weight_terms(data) | costs)

        positives = data.positives if self.decides else data.frame.filter(is_positive)
        return Sides(
            side(positives, self._cost_terms(_POSITIVE_OUTCOMES)),
            side(data.frame.filter(~is_positive), self._cost_terms(_NEGATIVE_OUTCOMES)),
        )

    def binned_sides(self, dimension: Dimension | None) -> Sides:
        terms = _weight_terms(self.data)
        if self.scale.kind != "rank":
            risk = probability_of(nw.col(self.key), self.scale)
            terms["risk"] = weighted(self.data, Term(risk, 1.0))
        # One query serves both sides, so it sums each outcome's cost under the outcome's name.
        for outcomes in (_NEGATIVE_OUTCOMES, _POSITIVE_OUTCOMES):
            for name, term in self._cost_terms(outcomes).items():
                terms[outcomes[name]] = Term(term.expr.fill_null(0.0), term.bound)
        sums = self.bins.sums(dimension, terms)
        _, starts, which = np.unique(sums[self.bins.name], return_index=True, return_inverse=True)
        sums["score"] = np.minimum.reduceat(sums.pop("lowest"), starts)[which]

        def side(rows: Mask, outcomes: Mapping[str, Outcome]) -> Arrays:
            costs = {name: sums[outcome] for name, outcome in outcomes.items() if outcome in sums}
            return _take(sums | costs, rows)

        is_positive = sums["side"] == 1
        return Sides(side(is_positive, _POSITIVE_OUTCOMES), side(~is_positive, _NEGATIVE_OUTCOMES))

    def _cost_terms(self, outcomes: Mapping[str, Outcome]) -> dict[str, Term]:
        """The weighted costs, for the outcomes that have a column."""
        data = self.data
        return {
            name: weighted(data, column_term(data.costs[outcome]))
            for name, outcome in outcomes.items()
            if self.decides and outcome in data.costs
        }


def score_tables(columns: Sequence[Scores], request: CountRequest) -> dict[int, ScoreTables]:
    """By class, the tables of one model's score or of its probabilities."""
    if not columns:
        return {}
    data = columns[0].data
    dimensions = data.dimensions_for(request.groupings)
    is_held = columns[0].key in data.in_memory
    if not _rows_fit(data):
        return {scores.positive: _of_many_rows(scores, dimensions, request) for scores in columns}
    room = min(_VALUES_AT_ONCE, data.engine.exact_scores) // data.rows
    tables: dict[int, ScoreTables] = {}
    at_once = len(columns) if is_held else max(1, min(room, SCORES_AT_ONCE))
    for batch in batches(columns, at_once):
        for by in batches(dimensions, GROUPINGS_AT_ONCE) or [()]:
            for scores, sides in zip(batch, _exact_sides(batch, by), strict=True):
                if scores.positive in tables:
                    groups = _tables_by_grouping(sides, scores.scale, by, request)
                    tables[scores.positive].groups.update(groups)
                else:
                    tables[scores.positive] = _tables_of(sides, scores.scale, by, request)
    return tables


def _tables_by_grouping(
    sides: Sides, scale: ScoreScale, dimensions: Sequence[Dimension], request: CountRequest
) -> dict[Grouping, dict[int, ScoreTable]]:
    return {one.grouping: group_tables(sides, scale, one, request) for one in dimensions}


def _tables_of(
    sides: Sides, scale: ScoreScale, dimensions: Sequence[Dimension], request: CountRequest
) -> ScoreTables:
    if not dimensions:
        return ScoreTables(whole_table(sides, scale, request), {})
    *others, last = dimensions
    groups = _tables_by_grouping(sides, scale, others, request)
    groups[last.grouping], whole = group_and_whole_tables(sides, scale, last, request)
    return ScoreTables(whole, groups)


def _of_many_rows(
    scores: Scores, dimensions: Sequence[Dimension], request: CountRequest
) -> ScoreTables:
    """A query for each dimension, binned where it must be. The whole reuses one if it can."""
    whole, groups = None, {}
    for dimension in dimensions:
        if scores.is_binned(len(dimension.values)):
            sides = scores.binned_sides(dimension)
            suits_whole = scores.is_binned() and serves_whole(dimension)
        else:
            sides = scores.exact_sides([dimension])
            suits_whole = True
        groups[dimension.grouping] = group_tables(sides, scores.scale, dimension, request)
        if whole is None and suits_whole:
            whole = whole_table(sides, scores.scale, request)
    if whole is None:
        sides = scores.binned_sides(None) if scores.is_binned() else scores.exact_sides([])
        whole = whole_table(sides, scores.scale, request)
    return ScoreTables(whole, groups)


def _exact_sides(columns: Sequence[Scores], dimensions: Sequence[Dimension]) -> Iterator[Sides]:
    if columns[0].key in columns[0].data.in_memory:
        return _probabilities_in_memory(columns, dimensions)
    if len(columns) == 1:
        return iter([columns[0].exact_sides(dimensions)])
    if _fetches_bare_scores(columns[0].data):
        return _bare_probabilities(columns, dimensions)
    return _summed_probabilities(columns, dimensions)


def _probabilities_in_memory(
    columns: Sequence[Scores], dimensions: Sequence[Dimension]
) -> Iterator[Sides]:
    data = columns[0].data
    weights = {name: term.expr for name, term in _weight_terms(data).items() if term}
    fetched = data.engine.fetch(data.narrowed(data.frame, [PLACE], dimensions, weights))
    shared = {key: fetched[key] for key in (*weights, *(one.key for one in dimensions))}
    for scores in columns:
        rows = {"score": data.in_memory[scores.key][fetched[PLACE]], **shared}
        is_positive = fetched["truth"] == scores.positive
        if weights:
            # Weighted scores must rise. Ties go by weight, so the order of the rows moves no sum.
            order = np.lexsort([rows[key] for key in (*weights, "score")])
            rows, is_positive = {key: rows[key][order] for key in rows}, is_positive[order]
        yield Sides(_take(rows, is_positive), _take(rows, ~is_positive))


def _bare_probabilities(
    columns: Sequence[Scores], dimensions: Sequence[Dimension]
) -> Iterator[Sides]:
    data = columns[0].data
    frame = data.narrowed(data.frame, [scores.key for scores in columns], dimensions)
    fetched = data.engine.fetch(frame)
    codes = {dimension.key: fetched[dimension.key] for dimension in dimensions}
    for scores in columns:
        rows = {"score": fetched[scores.key], **codes}
        is_positive = fetched["truth"] == scores.positive
        yield Sides(_take(rows, is_positive), _take(rows, ~is_positive))


def _summed_probabilities(
    columns: Sequence[Scores], dimensions: Sequence[Dimension]
) -> Iterator[Sides]:
    """Stacks the columns, under their classes' codes, so that one query sums them all."""
    data = columns[0].data
    keys = [dimension.key for dimension in dimensions]
    by_code = {str(scores.positive): nw.col(scores.key) for scores in columns}
    stacked = data.narrowed(data.frame, by=dimensions, computed=by_code).unpivot(
        list(by_code),
        index=["truth", *data.amount_keys, *keys],
        variable_name="of_class",
        value_name="score",
    )
    of_class = nw.col("of_class").cast(nw.Int32)
    side = (nw.col("truth") == of_class).cast(nw.Int32)
    stacked = stacked.with_columns(of_class=of_class, side=side)
    sums = grouped_sums(data, stacked, ["of_class", "side", "score", *keys], _weight_terms(data))
    for scores in columns:
        own = _take(sums, sums["of_class"] == scores.positive)
        is_positive = own["side"] == 1
        yield Sides(_take(own, is_positive), _take(own, ~is_positive))


def _rows_fit(data: Dataset) -> bool:
    return data.rows <= data.engine.exact_scores


def _fetches_bare_scores(data: Dataset) -> bool:
    """Sorting scores here is faster than grouping them in the engine."""
    return data.engine.shares_memory and _rows_fit(data) and weighted(data, power=2) is None


def _weight_terms(data: Dataset) -> dict[str, Term | None]:
    terms = {"weight": weighted(data)}
    if data.weight is not None:
        terms["weight_sq"] = weighted(data, power=2)
    return terms


def _take(columns: Arrays, rows: Mask) -> Arrays:
    return {name: values[rows] for name, values in columns.items()}
