"""The worst rows of a few confusions, for the report itself."""

from dataclasses import dataclass
from typing import Literal

import narwhals as nw

from reportgen.counting.review import cut, openings
from reportgen.prepare.dataset import Dataset
from reportgen.tables.counts import Worst
from reportgen.tables.requests import Confusion, WorstRequest

_LONGEST_TEXT = 300


@dataclass(frozen=True)
class _Numbers:
    """What is known of each row of one confusion."""

    cost: nw.Expr | None = None
    score: nw.Expr | None = None
    confidence: nw.Expr | None = None
    # Higher where the model was surer of its wrong answer.
    top_probability: nw.Expr | None = None


def _numbers(data: Dataset, confusion: Confusion) -> _Numbers:
    answers, positive = data.answers[0], data.classes.positive
    priced = data.costs.get(confusion.outcome) if confusion.outcome else None
    cost = nw.col(priced.key) if priced else None
    if key := answers.probabilities.get(confusion.predicted, answers.confidence):
        return _Numbers(cost, confidence=nw.col(key), top_probability=nw.col(key))
    is_class = confusion.predicted < len(data.classes)
    # A score speaks only of the positive class against the rest.
    if answers.score and is_class and positive in (confusion.truth, confusion.predicted):
        score = nw.col(answers.score)
        top_probability = score if confusion.predicted == positive else score * -1.0
        return _Numbers(cost, score=answers.scale.for_user(score), top_probability=top_probability)
    return _Numbers(cost)


def _column(numbers: list[_Numbers], name: str) -> nw.Expr:
    """Each row gets its own confusion's number, or null."""
    by_place = [
        nw.when(nw.col("place") == place).then(number)
        for place, of_confusion in enumerate(numbers)
        if (number := getattr(of_confusion, name)) is not None
    ]
    return nw.coalesce(*by_place, nw.lit(None, nw.Float64))


def _ranked_by(numbers: _Numbers) -> Literal["cost", "confidence"] | None:
    if numbers.cost is not None:
        return "cost"
    return None if numbers.top_probability is None else "confidence"


def worst_rows(data: Dataset, request: WorstRequest) -> list[Worst]:
    """For each confusion. Ties go by id and then by text, so every engine gives the same rows."""
    decision, confusions = data.answers[0].decision, request.confusions
    assert decision is not None
    places = {
        "truth": [confusion.truth for confusion in confusions],
        decision: [confusion.predicted for confusion in confusions],
        "place": list(range(len(confusions))),
    }
    numbers = [_numbers(data, confusion) for confusion in confusions]
    texts = openings(request.columns, _LONGEST_TEXT)
    mistakes = data.frame.join(data.engine.small(places), on=["truth", decision]).select(
        "place",
        id=nw.col("id") if data.has_ids else nw.lit(None, nw.String),
        **{
            name: _column(numbers, name)
            for name in ("cost", "score", "confidence", "top_probability")
        },
        **texts,
    )
    mistakes = mistakes.with_columns(
        one=nw.lit(1),
        by_cost=nw.col("cost") * -1.0,
        by_top_probability=nw.col("top_probability") * -1.0,
    )
    order = ["by_cost", "by_top_probability", "id", *texts]
    ranked = mistakes.with_columns(rank=nw.col("one").cum_sum().over("place", order_by=order))

    worst = [Worst(_ranked_by(of_confusion), []) for of_confusion in numbers]
    for record in data.engine.records(ranked.filter(nw.col("rank") <= request.size).sort("rank")):
        row = {name: record[name] for name in ("id", "cost", "score", "confidence")}
        row["texts"] = [cut(record[key], _LONGEST_TEXT) for key in texts]
        worst[record["place"]].rows.append(row)
    return worst
