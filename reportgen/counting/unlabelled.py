"""Counting rows that have no label: the pending ones, and those that are too recent for one."""

from collections.abc import Mapping
from dataclasses import replace

import narwhals as nw

from reportgen.counting.cell_queries import CellQuery, decision_of
from reportgen.counting.cuts import level_of
from reportgen.counting.measures import price_term
from reportgen.counting.sums import LEVEL, Term
from reportgen.prepare.dataset import Dataset, Immature
from reportgen.tables.cells import Cells
from reportgen.tables.counts import ImmatureCounts
from reportgen.tables.expectation import SCORE, ScoreTransfer
from reportgen.tables.requests import RowCosts
from reportgen.tasks import OUTCOMES


def answers_only(data: Dataset) -> Dataset:
    """Cells are keyed by a truth, so each answer stands in for its own. No score is left."""
    answers, classes, answer = data.answers[0], data.classes, decision_of(data)
    other = int(classes.positive == 0 and len(classes) > 1)
    truth = nw.when(answer.is_between(0, len(classes) - 1)).then(answer).otherwise(other)
    bare = replace(
        answers, score=None, probabilities={}, of_truth=None, top_probability=None, in_top=None
    )
    return replace(data, frame=data.frame.with_columns(truth=truth.cast(nw.Int32)), answers=[bare])


def count_immature(immature: Immature) -> ImmatureCounts:
    cells = None
    if (data := immature.data) is not None:
        cells = CellQuery(answers_only(data), {"predicted": decision_of(data)}).whole()
    return ImmatureCounts(immature.rows, immature.unusable, cells)


def _scores(data: Dataset) -> dict[int, str]:
    """By class, the key of its score."""
    answers, positive = data.answers[0], data.classes.positive
    if answers.probabilities:
        return {} if data.in_memory else answers.probabilities
    return {} if answers.score is None or positive is None else {positive: answers.score}


def _by_score(
    data: Dataset, key: str, keys: Mapping[str, nw.Expr], measures: Mapping[str, Term]
) -> Cells:
    score = nw.col(key)
    by = {**keys, LEVEL: level_of(data, score)}
    return CellQuery(replace(data, clusters=None), by, measures, maxima={SCORE: score}).whole()


def count_transfer(
    test: Dataset, sources: Mapping[str, Dataset], costs: RowCosts | None
) -> ScoreTransfer | None:
    """From the first of the sources that has the same scores, and labels of several classes."""
    ours, answer = _scores(test), {"predicted": decision_of(test)}
    prices = {str(one): price_term(test, costs, one) for one in OUTCOMES} if costs else {}
    for role, source in sources.items():
        theirs = _scores(source)
        if not ours or not ours.keys() <= theirs.keys():
            continue
        labelled = {code: _by_score(source, theirs[code], {}, {}) for code in ours}
        if all(len(set(cells.truth == code)) == 2 for code, cells in labelled.items()):
            pending = {code: _by_score(test, key, answer, prices) for code, key in ours.items()}
            return ScoreTransfer(role, labelled, pending)
    return None
