"""Answering count requests for sets of labels.

Cells are keyed by whole sets, so they keep which mistakes share a case. Each label's score table is
that of the binary task.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import narwhals as nw

from reportgen.counting import ids
from reportgen.counting.cell_queries import CellQuery
from reportgen.counting.score_tables import Scores, ScoreTables, score_tables
from reportgen.errors import InputError
from reportgen.groupings import Grouping
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.labels.set_columns import LabelColumns, SetColumn, reaches
from reportgen.scales import PROBABILITY
from reportgen.tables.cells import Cells, word_keys
from reportgen.tables.counts import Alternative, Counts, Groups, LabelCuts, SetReduction
from reportgen.tables.requests import CountRequest, FirstPass


def _columns(data: Dataset) -> LabelColumns:
    assert data.label_columns is not None
    return data.label_columns


def _query(data: Dataset, **answers: SetColumn) -> CellQuery:
    """By the true set, and by each answer under its name."""
    keys: dict[str, nw.Expr] = {}
    for name, column in {"truth": _columns(data).truth, **answers}.items():
        keys |= dict(zip(word_keys(name, len(data.classes)), column.words, strict=True))
    frame = data.frame.with_columns(truth=keys.pop("truth"))
    return CellQuery(replace(data, frame=frame), keys)


def _label_scores(data: Dataset, request: CountRequest) -> dict[int, ScoreTables]:
    columns, tables = _columns(data), {}
    keys = columns.models[request.model].scores if columns.models else []
    for code, key in enumerate(keys):
        frame = data.frame.with_columns(truth=columns.truth.has[code].cast(nw.Int32))
        scores = Scores(replace(data, frame=frame), key, PROBABILITY, positive=1)
        tables[code] = score_tables([scores], request)[scores.positive]
    return tables


def _counts(
    data: Dataset,
    given: SetColumn,
    groupings: Sequence[Grouping],
    scores: Mapping[int, ScoreTables],
) -> tuple[Counts, Groups]:
    query = _query(data, predicted=given)
    whole = Counts(query.whole(), class_scores={code: one.whole for code, one in scores.items()})
    groups: Groups = {}
    for grouping, grouped in query.by(groupings).items():
        names = data.dimensions[grouping].values
        groups[grouping] = {
            names[group]: Counts(
                Cells({key: cells.keys[key] for key in whole.cells.keys}, cells.sums),
                class_scores={code: one.groups[grouping][group] for code, one in scores.items()},
            )
            for group, cells in grouped.split("group")
        }
    return whole, groups


class SetReducer:
    def __init__(self, datasets: Mapping[str, Dataset], progress: Callable[[str], None]) -> None:
        self.datasets, self.progress = datasets, progress
        self.test = datasets["test"]
        self._audited = _columns(self.test).models[0]

    def reduce(self, requests: FirstPass) -> SetReduction:
        self.progress("Counting")
        overall, groups = self._grouped_counts(requests.test)
        ledgers = {role: data.ledger for role, data in self.datasets.items()}
        reduction = SetReduction(self.test.classes, overall, ledgers, groups=groups)
        reduction.mismatched_decisions = self._mismatched_decisions()
        for name, request in requests.challengers.items():
            self.progress(f"Comparing with {name}")
            counts, alternative_groups = self._grouped_counts(request)
            pairs = self._pairs(_columns(self.test).models[request.model].given)
            reduction.challengers[name] = Alternative(counts, pairs, groups=alternative_groups)
        if requests.validation and "validation" in self.datasets:
            reduction.validation, _ = self._grouped_counts(requests.validation)
        if requests.previous and "previous" in self.datasets:
            available = self.datasets["previous"].dimensions
            groupings = [one for one in requests.previous.groupings if one in available]
            request = replace(requests.previous, groupings=groupings)
            reduction.previous, reduction.previous_groups = self._grouped_counts(request)
        train = self.datasets.get("train")
        if train:
            reduction.train_sets, _ = self._grouped_counts(CountRequest("train"))
        if self.test.has_ids:
            reduction.repeated_ids, reduction.ids_that_repeat = self.test.repeated_ids
            if train and train.has_ids:
                reduction.ids_in_train = ids.ids_in_train(self.test, train)
        for data in self.datasets.values():
            for table in data.tables:
                reduction.files += table.files()
        return reduction

    def at_cuts(self, cuts: Mapping[int, float | None], groupings: Sequence[Grouping]) -> LabelCuts:
        """The test rows under these thresholds. A label without one keeps today's decisions."""
        flags, below = list(self._audited.given.has), {}
        for code, cut in cuts.items():
            key = self._audited.scores[code]
            flags[code] = reaches(key, cut)
            below[f"below{code}"] = nw.when(~flags[code]).then(nw.col(key)).max()
        advised = SetColumn.of_flags(flags)
        counts, groups = _counts(self.test, advised, groupings, {})
        highest = self.test.engine.records(self.test.frame.select(**below))[0] if cuts else {}
        next_below = {code: highest[f"below{code}"] for code in cuts}
        return LabelCuts(Alternative(counts, self._pairs(advised), groups=groups), next_below)

    def _pairs(self, alternative: SetColumn) -> Cells:
        return _query(self.test, predicted=self._audited.given, alternative=alternative).whole()

    def _mismatched_decisions(self) -> int | None:
        by_score = self._audited.by_score
        if by_score is None:
            return None
        words = zip(self._audited.given.words, by_score.words, strict=True)
        differs = nw.any_horizontal(*(logged != own for logged, own in words), ignore_nulls=True)
        query = replace(_query(self.test), keys={"differs": differs.cast(nw.Int32)})
        counted = query.whole()
        return int(counted.total("cases", counted.keys["differs"] == 1))

    def _grouped_counts(self, request: CountRequest) -> tuple[Counts, Groups]:
        data = self.datasets[request.role]
        columns = _columns(data)
        if not data.engine.records(data.frame.select("truth").head(1)):
            raise InputError(
                f"{data.tables[0].name}: every weight or count is 0, so there is no case to "
                "judge. Check columns.weight and columns.count."
            )
        given = columns.models[request.model].given if columns.models else columns.truth
        counts, groups = _counts(data, given, request.groupings, _label_scores(data, request))
        true_sets = [counts.cells.keys[key] for key in word_keys("truth", len(data.classes))]
        if data is self.test and not any(words.any() for words in true_sets):
            raise InputError(
                f"{data.tables[0].name}: no case has a true label. Check columns.truth, and "
                "whether the labels have arrived."
            )
        return counts, groups
