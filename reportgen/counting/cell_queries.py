"""The reduction to cells, pairs and bands. DuckDB and Spark both run it, through Narwhals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import narwhals as nw
import numpy as np

from reportgen.batches import GROUPINGS_AT_ONCE, batches
from reportgen.counting.clusters import cluster_terms
from reportgen.counting.measures import cost_terms, loss_terms
from reportgen.counting.sums import Term, column_term, count_cells
from reportgen.groupings import Grouping
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.groups.dimensions import Dimension
from reportgen.sources.base import Frame
from reportgen.tables.cells import (
    CLUSTER_BUCKET,
    HANDED,
    MISMATCHED,
    STRATUM,
    STRATUM_CASES,
    STRATUM_LABELS,
    STRATUM_MIXED,
    Cells,
    constant_measure,
)
from reportgen.tables.counts import Counts, ScoreTable, Stratum
from reportgen.tables.requests import IN_TOP, PRICE, CountRequest, RowCosts

# By grouping, and then by the name of each group that has cases.
GroupCells = dict[Grouping, dict[str, Cells]]


@dataclass(frozen=True)
class CellQuery:
    """Sums by `truth` and `keys` and, with clusters, by `CLUSTER_BUCKET`."""

    data: Dataset
    keys: Mapping[str, nw.Expr]
    measures: Mapping[str, Term] = field(default_factory=dict)
    costs: RowCosts | None = None
    # Whether to add `swing`, the cost if flagged less the cost if passed.
    with_swing: bool = False
    # Row-wise numbers of which each cell keeps the largest.
    maxima: Mapping[str, nw.Expr] = field(default_factory=dict)
    # Whether a labelled sample is also split by `STRATUM`, as cells that get intervals must be.
    by_stratum: bool = False

    def whole(self) -> Cells:
        return self._priced([])

    def groups(self, groupings: Sequence[Grouping]) -> GroupCells:
        return self._named(self._by_grouping(groupings))

    def whole_and_groups(self, request: CountRequest) -> tuple[Cells, GroupCells]:
        grouped = self._by_grouping(request.groupings)
        groups = self._named(grouped)
        # Every row is in one group of each grouping, which saves the whole a scan of its own. But a
        # weighted cell only estimates its largest case, and a period's must not move with slices.
        if not grouped or (request.role != "test" and self.data.weight is not None):
            return self.whole(), groups
        all_rows = next(iter(grouped.values()))
        return all_rows.merged("truth", *self.keys, *all_rows.bucket_keys), groups

    def _by_grouping(self, groupings: Sequence[Grouping]) -> dict[Grouping, Cells]:
        """A table for each grouping, with the further key `group`."""
        tables = {}
        for batch in batches(self.data.dimensions_for(groupings), GROUPINGS_AT_ONCE):
            cells = self._priced(batch)
            position, group = np.divmod(cells.keys["group"], _most_values(batch))
            cells = cells.rekeyed(group=group)
            for index, dimension in enumerate(batch):
                tables[dimension.grouping] = cells.take(position == index)
        return tables

    def _named(self, grouped: Mapping[Grouping, Cells]) -> GroupCells:
        groups = {}
        for grouping, cells in grouped.items():
            names = self.data.dimensions[grouping].values
            groups[grouping] = {names[code]: group for code, group in cells.split("group")}
        return groups

    def _priced(self, dimensions: Sequence[Dimension]) -> Cells:
        data, costs = self.data, self.costs
        if costs is None:
            return self._count(data.frame, dimensions, {})
        row_costs = cost_terms(data, costs)
        if self.with_swing:
            row_costs["swing"] = row_costs["if_flagged"] - row_costs["if_passed"]
        if "fp" in data.costs or "tn" in data.costs:
            return self._count(data.frame, dimensions, row_costs)

        # Usually only the rare class's costs come from a column; then only its rows are priced.
        cells = self._count(data.frame, dimensions, {})
        costs_only = replace(self, measures={}, maxima={})
        positives = costs_only._count(data.positives, dimensions, row_costs)
        flagged, passed = costs.constants["fp"], costs.constants["tn"]
        if_negative = {"if_flagged": flagged, "if_passed": passed, "swing": flagged - passed}
        is_positive = cells.truth == data.classes.positive
        for measure in row_costs:
            prices = np.full(len(cells.truth), if_negative[measure])
            for name, sums in constant_measure(cells, measure, prices).items():
                sums[is_positive] = positives.sums[name]
                cells.sums[name] = sums
        return cells

    def _count(
        self, rows: Frame, dimensions: Sequence[Dimension], row_costs: Mapping[str, Term]
    ) -> Cells:
        measures = {**self.measures, **row_costs}
        strata = self.data.ledger.strata if self.by_stratum else []
        # The population shares the sample's ledger.
        strata = strata if strata and STRATUM in rows.columns else []
        further = [CLUSTER_BUCKET] * bool(self.data.clusters) + [STRATUM] * bool(strata)
        by = {**self.keys, **{key: nw.col(key) for key in further}}
        columns = {**by, **self.maxima}
        columns |= {name: term.expr for name, term in measures.items()}
        frame = self.data.narrowed(rows, by=dimensions, computed=columns)
        keys = ["truth", *by]
        if dimensions:
            frame = _stacked(frame, dimensions, ["truth", *self.data.amount_keys, *columns])
            keys.append("group")
        bounds = {name: term.bound for name, term in measures.items()}
        cells = count_cells(self.data, frame, keys, bounds, list(self.maxima))
        return _described(cells, strata) if strata else cells


def _described(cells: Cells, strata: Sequence[Stratum]) -> Cells:
    """With the keys that describe each cell's stratum."""
    rows = [(round(one.cases), round(one.labelled), len(one.decisions) > 1) for one in strata]
    cases, labelled, mixed = np.array(rows, np.int64)[cells.keys[STRATUM]].T
    return cells.rekeyed(**{STRATUM_CASES: cases, STRATUM_LABELS: labelled, STRATUM_MIXED: mixed})


def _most_values(dimensions: Sequence[Dimension]) -> int:
    return max(len(dimension.values) for dimension in dimensions)


def _stacked(frame: Frame, dimensions: Sequence[Dimension], kept: list[str]) -> Frame:
    """Each row once for each dimension, under `group` codes that differ, so one scan serves all."""
    if len(dimensions) == 1:
        return frame.select(*kept, group=nw.col(dimensions[0].key))
    stride = _most_values(dimensions)
    codes = {
        dimension.key: nw.col(dimension.key).cast(nw.Int32) + index * stride
        for index, dimension in enumerate(dimensions)
    }
    return frame.select(*kept, **codes).unpivot(list(codes), index=kept, value_name="group")


def decision_of(data: Dataset, model: int = 0) -> nw.Expr:
    """The code of each row's answer, for a model that is known to give one."""
    decision = data.answers[model].decision
    assert decision is not None
    return nw.col(decision)


def _measures(
    data: Dataset, model: int, request: CountRequest, scores: ScoreTable | None
) -> dict[str, Term]:
    answers = data.answers[model]
    terms = loss_terms(answers, request.losses) | cluster_terms(data, answers, scores)
    if answers.in_top is not None:
        terms[IN_TOP] = Term(nw.col(answers.in_top), 1.0)
    if model in data.prices:
        terms[PRICE] = column_term(data.prices[model])
    return terms


def answers_query(data: Dataset, request: CountRequest, scores: ScoreTable | None) -> CellQuery:
    answers = data.answers[request.model]
    keys = {}
    if answers.decision is not None:
        keys["predicted"] = decision = nw.col(answers.decision)
        if answers.by_score is not None:
            differs = (decision == data.classes.positive) != (nw.col(answers.by_score) == 1)
            # Unlike a cast, this shows DuckDB the key's range, so it groups without hashing.
            keys[MISMATCHED] = nw.when(differs & (decision != HANDED)).then(1).otherwise(0)
    measures = _measures(data, request.model, request, scores)
    return CellQuery(data, keys, measures, request.costs, by_stratum=True)


def count_pairs(
    data: Dataset, alternative: CountRequest, models: tuple[Counts, Counts] | None = None
) -> Cells:
    """With the counts of both `models`, also the gaps in what is measured of their scores."""
    gaps = {}
    if models:
        ours = _measures(data, 0, alternative, models[0].scores)
        theirs = _measures(data, alternative.model, alternative, models[1].scores)
        gaps = {f"{name}_gap": theirs[name] - ours[name] for name in ours if name in theirs}
    keys = {"predicted": decision_of(data), "alternative": decision_of(data, alternative.model)}
    return CellQuery(data, keys, gaps, alternative.costs, with_swing=True, by_stratum=True).whole()
