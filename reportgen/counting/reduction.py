"""Answering count requests from prepared rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from reportgen.counting import cell_queries, cuts, ids, score_bands
from reportgen.counting.clusters import count_clusters
from reportgen.counting.delong import paired_auc_variance
from reportgen.counting.review import sample_mistakes
from reportgen.counting.score_tables import Scores, score_tables
from reportgen.counting.worst import worst_rows
from reportgen.prepare.dataset import Dataset
from reportgen.tables.counts import (
    Alternative,
    Bands,
    CellsByCut,
    Counts,
    Groups,
    Reduction,
    ScoreBandCounts,
    ScoreTable,
    Worst,
)
from reportgen.tables.requests import (
    BandRequest,
    CountRequest,
    CutRequest,
    FirstPass,
    ScoreBandRequest,
    WorstRequest,
)


class Reducer:
    def __init__(self, datasets: Mapping[str, Dataset], progress: Callable[[str], None]) -> None:
        self.datasets, self.progress = datasets, progress
        self.test = datasets["test"]
        # By model. Kept, so that a comparison reuses the bins of both.
        self._test_scores = [Scores.of_model(self.test, answers) for answers in self.test.answers]

    def reduce(self, requests: FirstPass) -> Reduction:
        self.progress("Counting")
        overall, groups = self._grouped_counts(requests.test)
        ledgers = {role: data.ledger for role, data in self.datasets.items()}
        reduction = Reduction(self.test.classes, overall, ledgers, groups=groups)
        for name, request in requests.challengers.items():
            self.progress(f"Comparing with {name}")
            reduction.challengers[name] = self._alternative(request, overall)
        if requests.validation and "validation" in self.datasets:
            reduction.validation = self.counts(requests.validation)
        if requests.previous and "previous" in self.datasets:
            available = self.datasets["previous"].dimensions
            groupings = [one for one in requests.previous.groupings if one in available]
            request = replace(requests.previous, groupings=groupings)
            reduction.previous, reduction.previous_groups = self._grouped_counts(request)
        train = self.datasets.get("train")
        if train:
            reduction.train = cell_queries.class_mix(train)
        if self.test.clusters:
            reduction.clusters = count_clusters(self.test, overall.cells, train)
        if self.test.has_ids:
            reduction.repeated_ids, reduction.ids_that_repeat = self.test.repeated_ids
            if train and train.has_ids:
                reduction.ids_in_train = ids.ids_in_train(self.test, train)
        if self.test.immature:
            reduction.immature = score_bands.count_immature(self.test.immature)
        if requests.review:
            reduction.review_rows = sample_mistakes(self.test, requests.review)
        for data in self.datasets.values():
            for table in data.tables:
                reduction.files += table.files()
        return reduction

    def counts(self, request: CountRequest) -> Counts:
        overall, _ = self._grouped_counts(request)
        return overall

    def worst(self, request: WorstRequest) -> list[Worst]:
        return worst_rows(self.test, request)

    def bands(self, request: BandRequest) -> Bands:
        return cuts.count_bands(self.test, request)

    def cells_by_cut(self, request: CutRequest) -> CellsByCut:
        return cuts.count_by_cut(self.datasets[request.role], request)

    def score_edges(self, role: str, bands: int) -> Sequence[float] | None:
        return score_bands.score_edges(self.datasets[role], bands)

    def score_bands(self, request: ScoreBandRequest) -> ScoreBandCounts | None:
        immature = self.test.immature.data if self.test.immature else None
        data = immature if request.role == "early" else self.datasets[request.role]
        return None if data is None else score_bands.count_score_bands(data, request)

    def loss_table(self, request: CountRequest) -> ScoreTable | None:
        """None unless a decision could use the amounts, there and on the test data."""
        roles = dict.fromkeys([request.role, "test"])
        if not all(cuts.amounts_precede_outcome(self.datasets[role]) for role in roles):
            return None
        return cuts.loss_table(self.datasets[request.role], request)

    def _grouped_counts(self, request: CountRequest) -> tuple[Counts, Groups]:
        data = self.datasets[request.role]
        if request.class_factors is not None:
            data = data.reweighted(request.class_factors)
        answers = data.answers[request.model]
        if data is self.test:
            scores = self._test_scores[request.model]
        else:
            scores = Scores.of_model(data, answers)
        ranked = score_tables([scores], request)[scores.positive] if scores else None
        by_class = score_tables(Scores.of_classes(data, answers), request)
        top_probability = cuts.top_probability_tables(data, answers, request)
        whole_scores = ranked.whole if ranked else None
        whole_cells, cells_by_grouping = cell_queries.count_answers(data, request, whole_scores)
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
            names = data.dimensions[grouping].values
            groups[grouping] = {
                names[group]: Counts(
                    group_cells,
                    ranked.groups[grouping].get(group) if ranked else None,
                    {code: tables.groups[grouping][group] for code, tables in by_class.items()},
                    top_probability=top_probability.groups[grouping].get(group)
                    if top_probability
                    else None,
                    top_scale=overall.top_scale,
                )
                for group, group_cells in grouped_cells.split("group")
            }
        return overall, groups

    def _alternative(self, request: CountRequest, current: Counts) -> Alternative:
        counts, groups = self._grouped_counts(request)
        pairs = cell_queries.count_pairs(self.test, request, current, counts)
        return Alternative(counts, pairs, self._auc_variance(request.model), groups)

    def _auc_variance(self, model: int) -> float | None:
        """None unless each model's AUC is that of its one score."""
        ours, theirs = self._test_scores[0], self._test_scores[model]
        if ours is None or theirs is None:
            return None
        if self.test.answers[0].probabilities or self.test.answers[model].probabilities:
            return None
        return paired_auc_variance(ours, theirs)
