"""Which mistakes `review.show` puts into the report."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.facts import wrong_cells
from reportgen.result import ShownCase, ShownConfusion
from reportgen.stats.moments import distances
from reportgen.tables.counts import Counts, Worst
from reportgen.tables.requests import Confusion, WorstRequest
from reportgen.tasks import Outcome


def _outcome(truth: int, judged_answer: int, positive: int | None) -> Outcome | None:
    if positive is None:
        return None
    if truth == positive:
        return "fn"
    return "fp" if judged_answer == positive else "tn"


def worst_request(context: Context, test: Counts) -> WorstRequest | None:
    """The confusions that cost most, or else are commonest."""
    review = context.spec.review
    if not (review and review.show):
        return None
    wrong = wrong_cells(context, test)
    if not len(wrong.truth):
        return None
    harm = wrong.sums["cost"] if context.prices else wrong.weight
    if context.task.is_ordered and not context.prices:
        harm = distances(wrong, len(context.classes))
    wrong = wrong.take(np.lexsort((-wrong.weight, -harm))[: review.show])
    judged, cases = context.answer(wrong), wrong.sums["cases"]
    confusions = [
        Confusion(
            truth,
            predicted=int(wrong.predicted[index]),
            cases=int(cases[index]),
            outcome=_outcome(truth, judged[index], context.classes.positive),
        )
        for index, truth in enumerate(wrong.truth.tolist())
    ]
    return WorstRequest(review.show, confusions, len(review.columns))


def _case(row: dict[str, Any], columns: Sequence[str]) -> ShownCase:
    return ShownCase(
        id=row["id"],
        columns=dict(zip(columns, row["texts"], strict=True)),
        cost=row["cost"],
        score=row["score"],
        confidence=row["confidence"],
    )


def shown_mistakes(
    context: Context, request: WorstRequest, worst: Sequence[Worst]
) -> list[ShownConfusion]:
    """The confusions take turns, until `review.show` cases are chosen."""
    assert context.spec.review is not None
    columns, labels = context.spec.review.columns, context.classes.labels
    turns = sorted(
        (rank, place) for place, one in enumerate(worst) for rank in range(len(one.rows))
    )
    room = Counter(place for _, place in turns[: request.size])
    return [
        ShownConfusion(
            truth=labels[confusion.truth],
            predicted=labels[confusion.predicted],
            cases=confusion.cases,
            ranked_by=one.ranked_by,
            shown=[_case(row, columns) for row in one.rows[: room[place]]],
        )
        for place, (confusion, one) in enumerate(zip(request.confusions, worst, strict=True))
    ]
