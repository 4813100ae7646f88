"""Which mistakes `review.show` puts into the report."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.analyses.context import Context
from reportgen.result import ShownCase, ShownConfusion
from reportgen.stats.moments import distances
from reportgen.tables.cells import words_of
from reportgen.tables.counts import Counts, Worst
from reportgen.tables.requests import Confusion, RowCosts, WorstRequest
from reportgen.tasks import Outcome


def _outcome(truth: int, judged_answer: int, positive: int | None) -> Outcome | None:
    if positive is None:
        return None
    if truth == positive:
        return "fn"
    return "fp" if judged_answer == positive else "tn"


def worst_request(context: Context, test: Counts, costs: RowCosts | None) -> WorstRequest | None:
    """The confusions that cost most, or else are commonest."""
    review = context.spec.review
    if not (review and review.show):
        return None
    wrong = context.evaluator.wrong_cells(context, test)
    if not len(wrong.truth):
        return None
    harm = wrong.sums["cost"] if context.prices else wrong.weight
    if context.task.is_ordered and not context.prices:
        harm = distances(wrong, len(context.classes))
    wrong = wrong.take(np.lexsort((-wrong.weight, -harm))[: review.show])
    judged, cases = context.answer(wrong), wrong.sums["cases"]
    confusions = [
        Confusion(
            {name: int(codes[index]) for name, codes in wrong.keys.items()},
            cases=int(cases[index]),
            outcome=_outcome(truth, judged[index], context.classes.positive),
        )
        for index, truth in enumerate(wrong.truth.tolist())
    ]
    return WorstRequest(review.show, confusions, len(review.columns), costs)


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
    columns, name_of = context.spec.review.columns, context.task.name_of
    turns = sorted(
        (rank, place) for place, one in enumerate(worst) for rank in range(len(one.rows))
    )
    room = Counter(place for _, place in turns[: request.size])
    return [
        ShownConfusion(
            truth=name_of(words_of("truth", confusion.keys)),
            predicted=name_of(words_of("predicted", confusion.keys)),
            cases=confusion.cases,
            ranked_by=one.ranked_by,
            shown=[_case(row, columns) for row in one.rows[: room[place]]],
        )
        for place, (confusion, one) in enumerate(zip(request.confusions, worst, strict=True))
    ]
