"""Answering count requests from prepared rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

import narwhals as nw

from reportgen.counting import cell_queries, cuts, score_bands
from reportgen.counting.clusters import clusters_of_thin_classes
from reportgen.counting.delong import paired_auc_variance
from reportgen.counting.joint_scores import MOST_JOINT_TABLES, joint_cells
from reportgen.counting.review import (
    Mistakes,
    sample_mistakes,
    worst_rows,
    wrong_classes,
)
from reportgen.counting.score_tables import Scores, score_tables
from reportgen.counting.unlabelled import count_immature
from reportgen.counting.votes import count_votes
from reportgen.groupings import BY_PERIOD
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.groups.dimensions import with_codes
from reportgen.prepare.joins.joining import join_key
from reportgen.prepare.layout import CLUSTER
from reportgen.prepare.rows import row_count
from reportgen.tables.cells import Cells
from reportgen.tables.counts import (
    Alternative,
    Bands,
    CellsByCut,
    ClusterCounts,
    Counts,
    Groups,
    LossTables,
    Recut,
    Reduction,
    ScoreBandCounts,
    ScoreTable,
    Worst,
)
from reportgen.tables.population import with_population
from reportgen.tables.requests import (
    BandRequest,
    CountRequest,
    CutRequest,
    FirstPass,
    RowCosts,
    ScoreBandRequest,
    WorstRequest,
)


class Tabulator(Protocol):
    """How a task keys its cells and tables its scores. One is made for the test data."""

    def counts(self, data: Dataset, request: CountRequest) -> tuple[Counts, Groups]: ...

    def alternative(self, request: CountRequest, current: Counts) -> Alternative: ...

    def by_truth(self, data: Dataset) -> Cells: ...

    def thin_classes(self, cells: Cells) -> dict[int, int]: ...

    def mistakes(self, costs: RowCosts | None) -> Mistakes: ...


def _also_in_train(test: Dataset, train: Dataset | None, key: str) -> int | None:
    """How many test rows have an id that training rows have, or how many clusters both have."""
    if train is None or key not in train.tables[0].fields:
        return None
    test = test if key == CLUSTER else test.population or test
    ours, theirs = (data.frame.select(key=join_key(key)).drop_nulls() for data in (test, train))
    shared = (ours.unique() if key == CLUSTER else ours).join(theirs, on="key", how="semi")
    return row_count(test.engine, shared)


def _with_every_case(
    data: Dataset, request: CountRequest, sample: Counts, groups: Groups
) -> tuple[Counts, Groups]:
    """The counts of `data`, each with its `population` if they are of a labelled sample."""
    every = data.population
    if every is None or data.answers[request.model].decision is None:
        return sample, groups
    query = replace(cell_queries.answers_query(every, request, None), measures={}, costs=None)
    return with_population(sample, groups, *query.whole_and_groups(request), every.cluster_size)


class Reducer:
    """Answers the requests of both passes, while the rows are still open."""

    def __init__(
        self, datasets: Mapping[str, Dataset], tabulator: Tabulator, progress: Callable[[str], None]
    ) -> None:
        self.datasets, self.tabulator, self.progress = datasets, tabulator, progress
        self.test = datasets["test"]

    def reduce(self, requests: FirstPass) -> Reduction:
        self.progress("Counting")
        overall, groups = self._grouped_counts(requests.test)
        ledgers = {role: data.ledger for role, data in self.datasets.items()}
        reduction = Reduction(self.test.classes, overall, ledgers, groups=groups)
        for name, request in requests.challengers.items():
            self.progress(f"Comparing with {name}")
            reduction.challengers[name] = self.tabulator.alternative(request, overall)
        if requests.validation and "validation" in self.datasets:
            reduction.validation = self.counts(requests.validation)
        if requests.previous and "previous" in self.datasets:
            available = self.datasets["previous"].dimensions
            groupings = [one for one in requests.previous.groupings if one in available]
            request = replace(requests.previous, groupings=groupings)
            reduction.previous, reduction.previous_groups = self._grouped_counts(request)
        train = self.datasets.get("train")
        if train:
            reduction.train = train.classes, self.tabulator.by_truth(train)
        if self.test.clusters:
            thin = self.tabulator.thin_classes(overall.cells)
            reduction.clusters = ClusterCounts(thin, _also_in_train(self.test, train, CLUSTER))
        if self.test.has_ids:
            reduction.repeated_ids, reduction.ids_that_repeat = self.test.repeated_ids
            reduction.ids_in_train = _also_in_train(self.test, train, "id")
        if self.test.immature:
            reduction.immature = count_immature(self.test.immature)
        reduction.votes = count_votes(self.test)
        if requests.review:
            wrong = self.tabulator.mistakes(requests.review.costs)
            reduction.review_rows = sample_mistakes(self.test, wrong, requests.review)
        for data in self.datasets.values():
            for table in data.tables:
                reduction.files += table.files()
        return reduction

    def counts(self, request: CountRequest) -> Counts:
        overall, _ = self._grouped_counts(request)
        return overall

    def in_period(self, request: CountRequest, period: str) -> tuple[Counts, Groups]:
        test, by = self.test, self.test.dimensions[BY_PERIOD]
        is_in = nw.col(by.key) == by.values.index(period)
        data = test.with_rows(
            lambda rows: with_codes(rows, [by]).filter(is_in).select(rows.columns)
        )
        return self.tabulator.counts(data, request)

    def recut(self, request: CountRequest, cut: Recut, own: Alternative) -> Alternative:
        """A challenger that decides by that cut. Its scores' tables stay."""
        test, answers = self.test, list(self.test.answers)
        decision = cuts.decision_at(answers[request.model], test.classes.positive, cut)
        answers[request.model] = replace(answers[request.model], decision="recut", by_score=None)
        data = test.with_rows(lambda rows: rows.with_columns(recut=decision), answers)
        query = cell_queries.answers_query(data, request, own.counts.scores)
        whole, by_grouping = query.whole_and_groups(request)
        groups = {
            by: {name: replace(own.groups[by][name], cells=cells) for name, cells in named.items()}
            for by, named in by_grouping.items()
        }
        pairs = cell_queries.count_pairs(data, request)
        counts, groups = _with_every_case(data, request, replace(own.counts, cells=whole), groups)
        return Alternative(counts, pairs, groups=groups)

    def worst(self, request: WorstRequest) -> list[Worst]:
        return worst_rows(self.test, self.tabulator.mistakes(request.costs), request)

    def bands(self, request: BandRequest) -> Bands:
        return cuts.count_bands(self.test, request)

    def cells_by_cut(self, request: CutRequest) -> CellsByCut:
        data = self.datasets[request.role]
        return cuts.count_by_cut(replace(data, answers=[data.answers[request.model]]), request)

    def score_edges(self, role: str, bands: int) -> Sequence[float] | None:
        data = self.datasets[role]
        return score_bands.score_edges(data.population or data, bands) if data.answers else None

    def score_bands(self, request: ScoreBandRequest) -> ScoreBandCounts | None:
        immature = self.test.immature.data if self.test.immature else None
        data = immature if request.role == "early" else self.datasets[request.role]
        if data is not None and not request.needs_truth:
            data = data.population or data
        return None if data is None else score_bands.count_score_bands(data, request)

    def loss_table(self, request: CountRequest) -> LossTables | None:
        """None unless a decision could use the amounts, there and on the test data."""
        roles = dict.fromkeys([request.role, "test"])
        if not all(cuts.amounts_precede_outcome(self.datasets[role]) for role in roles):
            return None
        return cuts.loss_table(self.datasets[request.role], request)

    def _grouped_counts(self, request: CountRequest) -> tuple[Counts, Groups]:
        data = self.datasets[request.role]
        if request.class_factors is not None:
            data = data.reweighted(request.class_factors)
        return self.tabulator.counts(data, request)


class ClassTabulator:
    """A case has one class, and its code is the key."""

    def __init__(self, test: Dataset) -> None:
        self.test = test
        # By model. Kept, so that a comparison reuses the bins of both.
        self._test_scores = [Scores.of_model(test, answers) for answers in test.answers]

    def by_truth(self, data: Dataset) -> Cells:
        return cell_queries.CellQuery(data, {}).whole()

    def thin_classes(self, cells: Cells) -> dict[int, int]:
        return clusters_of_thin_classes(self.test, cells)

    def mistakes(self, costs: RowCosts | None) -> Mistakes:
        return wrong_classes(self.test, costs)

    def counts(self, data: Dataset, request: CountRequest) -> tuple[Counts, Groups]:
        answers = data.answers[request.model]
        if data is self.test:
            scores = self._test_scores[request.model]
        else:
            scores = Scores.of_model(data, answers)
        ranked = score_tables([scores], request)[scores.positive] if scores else None
        by_class = score_tables(Scores.of_classes(data, answers), request)
        top_probability = cuts.top_probability_tables(data, answers, request)
        whole_scores = ranked.whole if ranked else None
        query = cell_queries.answers_query(data, request, whole_scores)
        whole_cells, cells_by_grouping = query.whole_and_groups(request)
        overall = Counts(
            whole_cells,
            whole_scores,
            {code: tables.whole for code, tables in by_class.items()},
            data.clusters.count if data.clusters else None,
            top_probability.whole if top_probability else None,
            answers.top_scale if answers.top_probability else None,
        )
        groups: Groups = {}
        for grouping, grouped_cells in cells_by_grouping.items():
            groups[grouping] = {
                group: Counts(
                    group_cells,
                    ranked.groups[grouping].get(group) if ranked else None,
                    {code: tables.groups[grouping][group] for code, tables in by_class.items()},
                    top_probability=top_probability.groups[grouping].get(group)
                    if top_probability
                    else None,
                    top_scale=overall.top_scale,
                )
                for group, group_cells in grouped_cells.items()
            }
        return _with_every_case(data, request, overall, groups)

    def alternative(self, request: CountRequest, current: Counts) -> Alternative:
        counts, groups = self.counts(self.test, request)
        pairs = cell_queries.count_pairs(self.test, request, (current, counts))
        ours, theirs = self._ranked(0, current), self._ranked(request.model, counts)
        both = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ()
        joint = [joint_cells(*one, edges=request.edges) for one in both]
        return Alternative(counts, pairs, self._auc_variance(request.model), groups, joint)

    def _ranked(self, model: int, counts: Counts) -> list[tuple[Scores, ScoreTable]]:
        """The scores that its score metrics are of, where a few queries can pair them."""
        columns = Scores.of_classes(self.test, self.test.answers[model])
        if not columns:
            scores = self._test_scores[model]
            return [(scores, counts.scores)] if scores and counts.scores else []
        if len(columns) > MOST_JOINT_TABLES or columns[0].key in self.test.in_memory:
            return []
        columns.sort(key=lambda scores: scores.positive)
        return [(scores, counts.class_scores[scores.positive]) for scores in columns]

    def _auc_variance(self, model: int) -> float | None:
        """None unless each model's AUC is that of its one score."""
        ours, theirs = self._test_scores[0], self._test_scores[model]
        if ours is None or theirs is None:
            return None
        if self.test.answers[0].probabilities or self.test.answers[model].probabilities:
            return None
        return paired_auc_variance(ours, theirs)
