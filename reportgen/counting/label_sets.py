"""How sets of labels are counted.

Cells are keyed by whole sets, so they keep which mistakes share a case. Each label's score table is
that of the binary task.
"""

from collections.abc import Mapping
from dataclasses import replace

import narwhals as nw

from reportgen.counting.cell_queries import CellQuery
from reportgen.counting.clusters import ENOUGH_BUCKETS, rank_term
from reportgen.counting.joint_scores import MOST_JOINT_TABLES, joint_cells
from reportgen.counting.measures import price_term
from reportgen.counting.review import Mistakes, Numbers
from reportgen.counting.score_tables import Scores, label_score_tables
from reportgen.counting.sums import Term, column_term
from reportgen.errors import InputError
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import balanced_sum, probability_of
from reportgen.prepare.labels.set_columns import LabelColumns, SetAnswers, SetColumn, reaches
from reportgen.prepare.layout import CLUSTER
from reportgen.prepare.scores.decisions import Answers
from reportgen.scales import PROBABILITY
from reportgen.tables.cells import MISMATCHED, Cells, word_keys
from reportgen.tables.counts import Alternative, Counts, Groups, LabelCuts, ScoreTable
from reportgen.tables.requests import DOUBT, PRICE, RANK, BandRequest, CountRequest, RowCosts
from reportgen.tasks import Classes


def _columns(data: Dataset) -> LabelColumns:
    assert data.label_columns is not None
    return data.label_columns


def _keys(data: Dataset, **answers: SetColumn) -> dict[str, nw.Expr]:
    """The true set, and each answer under its name."""
    keys: dict[str, nw.Expr] = {}
    for name, column in {"truth": _columns(data).truth, **answers}.items():
        keys |= dict(zip(word_keys(name, len(data.classes)), column.words, strict=True))
    return keys


def _differ(one: SetColumn, other: SetColumn) -> nw.Expr:
    words = zip(one.words, other.words, strict=True)
    return nw.any_horizontal(*(ours != theirs for ours, theirs in words), ignore_nulls=True)


def _query(
    data: Dataset, keys: dict[str, nw.Expr], costs: RowCosts | None, **measures: Term
) -> CellQuery:
    """With `costs`, it sums each row's price of one label added and of one missed."""
    if costs:
        added, missed = price_term(data, costs, "fp"), price_term(data, costs, "fn")
        measures |= {"if_flagged": added, "if_passed": missed, "swing": added - missed}
    narrowed = data.with_truth(
        keys.pop("truth"), *(one.key for one in data.prices.values()), **keys
    )
    return CellQuery(narrowed, {key: nw.col(key) for key in keys}, measures)


def _label_query(data: Dataset, answers: SetAnswers, code: int, table: ScoreTable) -> CellQuery:
    """Scores are not counted by bucket, so the measures of the binary task stand in for them."""
    true, given = (one.has[code].cast(nw.Int32) for one in (_columns(data).truth, answers.given))
    binary = data.with_truth(true, score=nw.col(answers.scores[code]), predicted=given)
    binary, score = replace(binary, classes=replace(data.classes, positive=1)), nw.col("score")
    terms = {}
    if answers.scale.kind != "rank":
        terms[DOUBT] = Term((nw.col("truth") - probability_of(score, answers.scale)).abs(), 1.0)
    if rank := rank_term(binary, score, table):
        terms[RANK] = rank
    return CellQuery(binary, {"predicted": nw.col("predicted")}, terms)


def _counts(data: Dataset, answers: SetAnswers, request: CountRequest) -> tuple[Counts, Groups]:
    scores = label_score_tables(data, _columns(data).truth, answers, request)
    keys = _keys(data, predicted=answers.given)
    if answers.by_score is not None:
        keys[MISMATCHED] = _differ(answers.given, answers.by_score).cast(nw.Int32)
    price = {PRICE: column_term(data.prices[request.model])} if request.model in data.prices else {}
    whole, grouped = _query(data, keys, request.costs, **price).whole_and_groups(request)
    by_label = {
        code: _label_query(data, answers, code, tables.whole).whole_and_groups(request)
        for code, tables in scores.items()
        if data.clusters
    }
    groups = {
        grouping: {
            group: Counts(
                cells,
                class_scores={code: one.groups[grouping][group] for code, one in scores.items()},
                label_cells={code: one[grouping][group] for code, (_, one) in by_label.items()},
            )
            for group, cells in by_group.items()
        }
        for grouping, by_group in grouped.items()
    }
    overall = Counts(
        whole,
        class_scores={code: one.whole for code, one in scores.items()},
        clusters=data.clusters.count if data.clusters else None,
        label_cells={code: cells for code, (cells, _) in by_label.items()},
    )
    return overall, groups


def _pairs(test: Dataset, alternative: SetColumn, costs: RowCosts | None, **gaps: Term) -> Cells:
    keys = _keys(test, predicted=_columns(test).models[0].given, alternative=alternative)
    return _query(test, keys, costs, **gaps).whole()


def at_cuts(test: Dataset, cuts: Mapping[int, float | None], request: BandRequest) -> LabelCuts:
    """The test rows under these thresholds. A label without one keeps today's decisions."""
    audited = _columns(test).models[0]
    flags, below = list(audited.given.has), {}
    for code, cut in cuts.items():
        flags[code] = reaches(audited.scores[code], cut)
        below[f"below{code}"] = nw.when(~flags[code]).then(nw.col(audited.scores[code])).max()
    advised = SetColumn.of_flags(flags)
    wanted = CountRequest("test", groupings=request.groupings, costs=request.costs)
    counts, groups = _counts(replace(test, prices={}), SetAnswers(advised, []), wanted)
    highest = test.engine.records(test.frame.select(**below))[0] if cuts else {}
    alternative = Alternative(counts, _pairs(test, advised, request.costs), groups=groups)
    return LabelCuts(alternative, {code: highest[f"below{code}"] for code in cuts})


def by_size(data: Dataset) -> Dataset:
    """With one class a case: its number of true labels. A wrong set is a stray answer."""
    truth, audited = _columns(data).truth, _columns(data).models[0]
    sizes, forms = [str(size) for size in range(len(data.classes) + 1)], {}
    for name, one in (("true", truth), ("given", audited.given)):
        # The search reads these as its `SET_FORMS`.
        forms[f"{name}_set"] = balanced_sum(list(one.words))
        forms[f"{name}_size"] = balanced_sum([has.cast(nw.Int32) for has in one.has])
    frame = data.frame.with_columns(**forms, is_wrong=_differ(truth, audited.given))
    size = nw.col("true_size")
    decision = nw.when(nw.col("is_wrong")).then(len(sizes)).otherwise(size)
    scores = dict(enumerate(audited.scores))
    return replace(
        data,
        frame=frame.with_columns(truth=size, decision=decision),
        classes=Classes(sizes, None, strays=["wrong"], task="multiclass"),
        answers=[Answers("decision", None, PROBABILITY, scores, None, None)],
        costs={},
        label_columns=None,
    )


class SetTabulator:
    """A case has a set of labels, and the set's words are the keys."""

    def __init__(self, test: Dataset) -> None:
        self.test, self.columns = test, _columns(test)

    def counts(self, data: Dataset, request: CountRequest) -> tuple[Counts, Groups]:
        counts, groups = _counts(data, _columns(data).models[request.model], request)
        true_sets = [counts.cells.keys[key] for key in word_keys("truth", len(data.classes))]
        if data is self.test and not any(words.any() for words in true_sets):
            raise InputError(
                f"{data.tables[-1].name}: no case has a true label. Check columns.truth, and "
                "whether the labels have arrived."
            )
        return counts, groups

    def alternative(self, request: CountRequest, current: Counts) -> Alternative:
        counts, groups = self.counts(self.test, request)
        prices, gaps = self.test.prices, {}
        if 0 in prices and request.model in prices:
            gaps[f"{PRICE}_gap"] = column_term(prices[request.model]) - column_term(prices[0])
        pairs = _pairs(self.test, self.columns.models[request.model].given, request.costs, **gaps)
        ours, theirs = self.columns.models[0], self.columns.models[request.model]
        joint = []
        if ours.scores and theirs.scores and len(ours.scores) <= MOST_JOINT_TABLES:
            for code, has in enumerate(self.columns.truth.has):
                keys = dict.fromkeys([ours.scores[code], theirs.scores[code]])
                data = self.test.with_truth(has.cast(nw.Int32), *keys)
                ranked = (
                    (Scores(data, model.scores[code], model.scale, 1), of.class_scores[code])
                    for model, of in ((ours, current), (theirs, counts))
                )
                joint.append(joint_cells(*ranked))
        return Alternative(counts, pairs, groups=groups, joint_scores=joint)

    def by_truth(self, data: Dataset) -> Cells:
        return _query(data, _keys(data), None).whole()

    def thin_classes(self, cells: Cells) -> dict[int, int]:
        has = {f"has{code}": one.cast(nw.Int32) for code, one in enumerate(self.columns.truth.has)}
        by_cluster = self.test.frame.select(CLUSTER, **has).group_by(CLUSTER).agg(nw.max(*has))
        (clusters,) = self.test.engine.records(by_cluster.select(nw.sum(*has)))
        return {code: int(n) for code, n in enumerate(clusters.values()) if 0 < n < ENOUGH_BUCKETS}

    def mistakes(self, costs: RowCosts | None) -> Mistakes:
        """The confidence is that of the wrong decision of which the model was surest."""
        test, truth, audited = self.test, self.columns.truth, self.columns.models[0]
        added = [given & ~true for true, given in zip(truth.has, audited.given.has, strict=True)]
        missed = [true & ~given for true, given in zip(truth.has, audited.given.has, strict=True)]
        numbers = {}
        if costs:
            n_added, n_missed = (
                balanced_sum([one.cast(nw.Int32) for one in wrong]) for wrong in (added, missed)
            )
            fp, fn = price_term(test, costs, "fp").expr, price_term(test, costs, "fn").expr
            numbers["cost"] = n_added * fp + n_missed * fn
        if audited.scores and audited.scale.kind != "rank":
            risks = (probability_of(nw.col(key), audited.scale) for key in audited.scores)
            numbers["confidence"] = nw.max_horizontal(
                risk * added[code].cast(nw.Int32) + (1.0 - risk) * missed[code].cast(nw.Int32)
                for code, risk in enumerate(risks)
            )
        keys = _keys(test, predicted=audited.given)
        rows = test.frame.filter(_differ(truth, audited.given)).with_columns(**keys, **numbers)
        shown = {name: nw.col(name) for name in numbers}
        confidence = shown.get("confidence")
        of_any = Numbers(shown.get("cost"), None, confidence, confidence)
        return Mistakes(rows, list(keys), shown, confidence, lambda _: of_any)
