"""The queries behind score tables, for the whole and for each slice and period."""

import math
import operator
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import narwhals as nw
import numpy as np

from reportgen.arrays import Ints, Mask
from reportgen.batches import GROUPINGS_AT_ONCE, SCORES_AT_ONCE, batches
from reportgen.counting.bins import Bins, serves_whole
from reportgen.counting.period_scores import period_scores
from reportgen.counting.score_entries import Sides, group_tables, whole_table
from reportgen.counting.sums import Term, column_term, grouped_sums, weighted
from reportgen.groupings import Grouping
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import probability_of
from reportgen.prepare.groups.dimensions import Dimension
from reportgen.prepare.labels.set_columns import SetAnswers, SetColumn, has_bit
from reportgen.prepare.scores.decisions import Answers
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.sources.base import PLACE, Arrays, Frame
from reportgen.tables.counts import ScoreTable
from reportgen.tables.requests import CountRequest
from reportgen.tasks import OUTCOMES, Outcome

# Several score columns are fetched together, up to this many values.
_VALUES_AT_ONCE = 2_000_000
_POSITIVE_OUTCOMES: dict[str, Outcome] = {"if_flagged": "tp", "if_passed": "fn"}
_NEGATIVE_OUTCOMES: dict[str, Outcome] = {"if_flagged": "fp", "if_passed": "tn"}


@dataclass(frozen=True)
class ScoreTables:
    whole: ScoreTable
    # By the name of the group.
    groups: dict[Grouping, dict[str, ScoreTable]]


@dataclass(frozen=True)
class Scores:
    """One score column, against one class or label."""

    data: Dataset
    key: str
    scale: ScoreScale
    positive: int
    # Whether a threshold on it decides, so that its tables carry the costs.
    decides: bool = False
    # Whether a truth is of `positive`, in the engine or in NumPy.
    matches: Callable[[Any, Any], Any] = operator.eq

    @classmethod
    def of_model(cls, data: Dataset, answers: Answers) -> "Scores | None":
        positive = data.classes.positive
        if answers.score is None or positive is None:
            return None
        return cls(data, answers.score, answers.scale, positive, decides=True)

    @classmethod
    def of_classes(cls, data: Dataset, answers: Answers) -> "list[Scores]":
        return [cls(data, key, PROBABILITY, code) for code, key in answers.probabilities.items()]

    @property
    def is_positive(self) -> nw.Expr:
        is_positive: nw.Expr = self.matches(nw.col("truth"), self.positive)
        return is_positive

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
        return Bins(self.data, self.key, self.is_positive, self.scale)

    def exact_sides(self, dimensions: Sequence[Dimension]) -> Sides:
        data, is_positive = self.data, self.is_positive
        keys = [dimension.key for dimension in dimensions]

        def side(rows: Frame, outcomes: Mapping[str, Outcome]) -> Arrays:
            frame = data.narrowed(rows, by=dimensions, computed={"score": nw.col(self.key)})
            terms = self.terms(outcomes.values())
            if _fetches_bare_scores(data, terms):
                return data.engine.fetch(frame.select("score", *keys))
            return _by_decision(grouped_sums(data, frame, ["score", *keys], terms), outcomes)

        is_set_aside = self.decides and data.classes.positive is not None
        positives = data.positives if is_set_aside else data.frame.filter(is_positive)
        negatives = data.frame.filter(~is_positive)
        return Sides(side(positives, _POSITIVE_OUTCOMES), side(negatives, _NEGATIVE_OUTCOMES))

    def binned_sides(self, *dimensions: Dimension) -> Sides:
        terms = self.terms()
        if self.scale.kind != "rank":
            risk = probability_of(nw.col(self.key), self.scale)
            terms["risk"] = weighted(self.data, Term(risk, 1.0))
        sums = self.bins.sums(dimensions, terms)
        _, starts, which = np.unique(sums[self.bins.name], return_index=True, return_inverse=True)
        sums["score"] = np.minimum.reduceat(sums.pop("lowest"), starts)[which]
        return _by_side(sums)

    def terms(self, outcomes: Collection[Outcome] = OUTCOMES) -> dict[str, Term | None]:
        """The weights and, under its outcome's name, each weighted cost that has a column."""
        terms = _weight_terms(self.data)
        for outcome, amount in self.data.costs.items():
            if self.decides and outcome in outcomes:
                cost = weighted(self.data, column_term(amount))
                terms[outcome] = Term(cost.expr.fill_null(0.0), cost.bound)
        return terms


def score_tables(columns: Sequence[Scores], request: CountRequest) -> dict[int, ScoreTables]:
    """By class, the tables of one model's score or of its probabilities."""
    if not columns:
        return {}
    data = columns[0].data
    dimensions = data.dimensions_for(request.groupings)
    tables = _by_class(columns, dimensions, request)
    for scores in columns if data.queues else ():
        if scores.key == data.answers[request.model].score_for(data.classes.positive):
            tables[scores.positive] = _with_periods(tables[scores.positive], scores, dimensions)
    return tables


def _with_periods(
    tables: ScoreTables, scores: Scores, dimensions: Sequence[Dimension]
) -> ScoreTables:
    """Each table with its `by_period`. The whole and each dimension take a query."""

    def added(known: Mapping[str, ScoreTable], *by: Dimension) -> dict[str, ScoreTable]:
        found = {}
        for per, periods in scores.data.queues.items():
            crossed = [periods, *by]
            if scores.is_binned(math.prod(len(one.values) for one in crossed)):
                sides = scores.binned_sides(*crossed)
            else:
                (sides,) = _exact_sides([scores], crossed)
            found[per] = period_scores(sides, periods.key, by[0].key if by else None)
        return {
            name: replace(known[name], by_period={per: one[code] for per, one in found.items()})
            for code, name in enumerate(by[0].values if by else known)
            if name in known
        }

    groups = {one.grouping: added(tables.groups[one.grouping], one) for one in dimensions}
    return ScoreTables(added({"whole": tables.whole})["whole"], groups)


def _by_class(
    columns: Sequence[Scores], dimensions: Sequence[Dimension], request: CountRequest
) -> dict[int, ScoreTables]:
    data = columns[0].data
    if not _rows_fit(data):
        return {scores.positive: _of_many_rows(scores, dimensions, request) for scores in columns}
    tables: dict[int, ScoreTables] = {}
    at_once = len(columns) if columns[0].key in data.in_memory else _columns_at_once(data)
    for batch in batches(columns, at_once):
        for by in batches(dimensions, GROUPINGS_AT_ONCE) or [()]:
            for scores, sides in zip(batch, _exact_sides(batch, by), strict=True):
                if known := tables.get(scores.positive):
                    for one in by:
                        known.groups[one.grouping] = group_tables(sides, scores.scale, one, request)
                else:
                    tables[scores.positive] = _tables_of(sides, scores.scale, by, request)
    return tables


def label_score_tables(
    data: Dataset, truth: SetColumn, answers: SetAnswers, request: CountRequest
) -> dict[int, ScoreTables]:
    """By label, the tables of its score. A batch's truth has a bit for each."""
    tables: dict[int, ScoreTables] = {}
    keys = answers.scores
    for codes in batches(range(len(keys)), _columns_at_once(data)):
        (word,) = SetColumn.of_flags([truth.has[code] for code in codes]).words
        batch = data.with_truth(word, *(keys[code] for code in codes))
        columns = [
            Scores(batch, keys[code], answers.scale, 1 << place, bool(data.costs), has_bit)
            for place, code in enumerate(codes)
        ]
        tables |= dict(zip(codes, score_tables(columns, request).values(), strict=True))
    return tables


def _columns_at_once(data: Dataset) -> int:
    room = min(_VALUES_AT_ONCE, data.engine.exact_scores) // data.rows
    return max(1, min(room, SCORES_AT_ONCE))


def _tables_of(
    sides: Sides, scale: ScoreScale, dimensions: Sequence[Dimension], request: CountRequest
) -> ScoreTables:
    groups = {one.grouping: group_tables(sides, scale, one, request) for one in dimensions}
    return ScoreTables(whole_table(sides, scale, request), groups)


def _of_many_rows(
    scores: Scores, dimensions: Sequence[Dimension], request: CountRequest
) -> ScoreTables:
    """A query for each dimension, binned where it must be. The whole reuses one if it can."""
    whole, groups = None, {}
    for dimension in dimensions:
        if scores.is_binned(len(dimension.values)):
            sides = scores.binned_sides(dimension)
            suits_whole = scores.is_binned() and serves_whole(len(dimension.values))
        else:
            sides = scores.exact_sides([dimension])
            suits_whole = True
        groups[dimension.grouping] = group_tables(sides, scores.scale, dimension, request)
        if whole is None and suits_whole:
            whole = whole_table(sides, scores.scale, request)
    if whole is None:
        sides = scores.binned_sides() if scores.is_binned() else scores.exact_sides([])
        whole = whole_table(sides, scores.scale, request)
    return ScoreTables(whole, groups)


def _exact_sides(columns: Sequence[Scores], dimensions: Sequence[Dimension]) -> Iterator[Sides]:
    data = columns[0].data
    is_in_memory = columns[0].key in data.in_memory
    if len(columns) == 1 and not is_in_memory:
        return iter([columns[0].exact_sides(dimensions)])
    if is_in_memory or _fetches_bare_scores(data, columns[0].terms()):
        return _fetched_probabilities(columns, dimensions)
    return _summed_probabilities(columns, dimensions)


def _fetched_probabilities(
    columns: Sequence[Scores], dimensions: Sequence[Dimension]
) -> Iterator[Sides]:
    """Row by row: from the frame, or from memory by the row's place."""
    data = columns[0].data
    weights = {name: term.expr for name, term in _weight_terms(data).items() if term}
    keys = [PLACE] if columns[0].key in data.in_memory else [scores.key for scores in columns]
    fetched = data.engine.fetch(data.narrowed(data.frame, keys, dimensions, weights))
    shared = {key: fetched[key] for key in (*weights, *(one.key for one in dimensions))}
    for scores in columns:
        key = scores.key
        score = fetched[key] if key in fetched else data.in_memory[key][fetched[PLACE]]
        rows = {"score": score, **shared}
        is_positive = scores.matches(fetched["truth"], scores.positive)
        if weights:
            # Weighted scores must rise. Ties go by weight, so the order of the rows moves no sum.
            order = np.lexsort([rows[name] for name in (*weights, "score")])
            rows, is_positive = _take(rows, order), is_positive[order]
        yield Sides(_take(rows, is_positive), _take(rows, ~is_positive))


def _summed_probabilities(
    columns: Sequence[Scores], dimensions: Sequence[Dimension]
) -> Iterator[Sides]:
    """Stacks the columns, each under its `positive`, so that one query sums them all."""
    data = columns[0].data
    keys = [dimension.key for dimension in dimensions]
    by_code = {str(scores.positive): nw.col(scores.key) for scores in columns}
    stacked = data.narrowed(data.frame, by=dimensions, computed=by_code).unpivot(
        list(by_code),
        index=["truth", *data.amount_keys, *keys],
        variable_name="of_class",
        value_name="score",
    )
    of_class = nw.col("of_class").cast(nw.Int64)
    side = columns[0].matches(nw.col("truth"), of_class).cast(nw.Int32)
    stacked = stacked.with_columns(of_class=of_class, side=side)
    sums = grouped_sums(data, stacked, ["of_class", "side", "score", *keys], columns[0].terms())
    return (_by_side(_take(sums, sums["of_class"] == scores.positive)) for scores in columns)


def _by_decision(sums: Arrays, outcomes: Mapping[str, Outcome]) -> Arrays:
    """One side's sums, with its outcomes' costs as `if_flagged` and `if_passed`."""
    return sums | {name: sums[outcome] for name, outcome in outcomes.items() if outcome in sums}


def _by_side(sums: Arrays) -> Sides:
    positive, negative = (_take(sums, sums["side"] == side) for side in (1, 0))
    return Sides(
        _by_decision(positive, _POSITIVE_OUTCOMES), _by_decision(negative, _NEGATIVE_OUTCOMES)
    )


def _rows_fit(data: Dataset) -> bool:
    return data.rows <= data.engine.exact_scores


def _fetches_bare_scores(data: Dataset, terms: Mapping[str, Term | None]) -> bool:
    """With nothing to sum, sorting scores here is faster than grouping them in the engine."""
    return data.engine.shares_memory and _rows_fit(data) and not any(terms.values())


def _weight_terms(data: Dataset) -> dict[str, Term | None]:
    terms = {"weight": weighted(data)}
    if data.weight is not None:
        terms["weight_sq"] = weighted(data, power=2)
    return terms


def _take(columns: Arrays, rows: Mask | Ints) -> Arrays:
    return {name: values[rows] for name, values in columns.items()}
