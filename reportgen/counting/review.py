"""Single mistakes: a sample for a human reviewer, and the worst few for the report itself."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

import narwhals as nw

from reportgen import limits
from reportgen.counting.cell_queries import decision_of
from reportgen.counting.measures import cost_terms
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.layout import review_key
from reportgen.sources.base import Frame
from reportgen.tables.cells import words_of
from reportgen.tables.counts import Worst
from reportgen.tables.requests import Confusion, ReviewRequest, RowCosts, WorstRequest
from reportgen.tasks import task_of

# The reasons to pick a row, in the order of their turns, and the column that ranks rows for each.
_RANKED_BY = {"costliest": "by_cost", "most confident": "by_confidence", "random": "by_draw"}
_REASONS = list(_RANKED_BY)
_LONGEST_SHOWN = 300


class Numbers(NamedTuple):
    """What is known of each row of one confusion."""

    cost: nw.Expr | None = None
    score: nw.Expr | None = None
    confidence: nw.Expr | None = None
    # Higher where the model was surer of its wrong answer.
    certainty: nw.Expr | None = None


class Mistakes(NamedTuple):
    """The rows that the audited model gets wrong."""

    rows: Frame
    # The columns that say which cell a row is in: `truth` and `predicted`, and any further words.
    keys: list[str]
    # What a reviewer sees of `cost`, `score` and `confidence`.
    shown: dict[str, nw.Expr]
    # Higher where the model was surer of its wrong answer.
    certainty: nw.Expr | None
    numbers: Callable[[Confusion], Numbers]


def _openings(columns: int, length: int) -> dict[str, nw.Expr]:
    """How the `review.columns` begin, by key. One more character tells whether a text goes on."""
    keys = map(review_key, range(columns))
    return {key: nw.col(key).fill_null("").str.slice(0, length + 1) for key in keys}


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def _class_numbers(data: Dataset, confusion: Confusion) -> Numbers:
    truth, predicted = confusion.keys["truth"], confusion.keys["predicted"]
    answers, positive = data.answers[0], data.classes.positive
    priced = data.costs.get(confusion.outcome) if confusion.outcome else None
    cost = nw.col(priced.key) if priced else None
    if key := answers.probabilities.get(predicted, answers.confidence):
        return Numbers(cost, confidence=nw.col(key), certainty=nw.col(key))
    is_class = predicted < len(data.classes)
    # A score speaks only of the positive class against the rest.
    if answers.score and is_class and positive in (truth, predicted):
        score = nw.col(answers.score)
        certainty = score if predicted == positive else score * -1.0
        return Numbers(cost, score=answers.scale.for_user(score), certainty=certainty)
    return Numbers(cost)


def wrong_classes(data: Dataset, costs: RowCosts | None) -> Mistakes:
    answers = data.answers[0]
    decided = data.without_hand_overs().frame.with_columns(predicted=decision_of(data))
    flagged = nw.col("predicted") == data.classes.positive
    shown: dict[str, nw.Expr] = {}
    certainty = None
    if costs:
        if_flagged, if_passed = (term.expr for term in cost_terms(data, costs).values())
        shown["cost"] = nw.when(flagged).then(if_flagged).otherwise(if_passed)
    if answers.probabilities:
        shown["score"] = certainty = nw.max_horizontal(*answers.probabilities.values())
    elif answers.confidence is not None:
        shown["confidence"] = certainty = nw.col(answers.confidence)
    elif answers.score is not None:
        score = nw.col(answers.score)
        shown["score"] = answers.scale.for_user(score)
        certainty = nw.when(flagged).then(score).otherwise(score * -1.0)
    wrong = decided.filter(nw.col("truth") != nw.col("predicted"))
    return Mistakes(wrong, ["truth", "predicted"], shown, certainty, partial(_class_numbers, data))


def sample_mistakes(data: Dataset, wrong: Mistakes, request: ReviewRequest) -> list[dict[str, Any]]:
    """Cells take turns; within each, so do the costliest, the most confident and a random draw.

    The draw orders by a hash of the id, so the same data gives the same sample.
    """
    task, cell, shown = task_of(data.classes), wrong.keys, wrong.shown
    highest_first = {"costliest": shown.get("cost"), "most confident": wrong.certainty}
    orders = {reason: by * -1.0 for reason, by in highest_first.items() if by is not None}
    orders["random"] = nw.col("draw")
    order_columns = {_RANKED_BY[reason]: order for reason, order in orders.items()}
    texts = _openings(request.columns, limits.CELL_TEXT)
    drawn = data.engine.hashed(wrong.rows, "id", "draw")
    mistakes = drawn.select("id", "draw", *cell, **shown, **order_columns, **texts)
    mistakes = mistakes.with_columns(one=nw.lit(1))

    def rank_in_cell(by: str) -> nw.Expr:
        return nw.col("one").cum_sum().over(*cell, order_by=[by, "draw", *shown, *texts])

    # A round has a turn for each reason, and a row takes the first turn that would pick it.
    turns = [
        rank_in_cell(_RANKED_BY[reason]) * len(_REASONS) + _REASONS.index(reason)
        for reason in orders
    ]
    # Spark refuses the minimum of one column.
    turn = nw.min_horizontal(*turns) if len(turns) > 1 else turns[0]
    ranked = mistakes.with_columns(turn=turn).with_columns(place=rank_in_cell("turn"))

    # Where the sample cannot reach every cell, the dearest come first, then the fullest.
    ranked = ranked.with_columns(rarity=nw.col("one").sum().over(*cell) * -1)
    most = request.size + (len(data.classes.labels) ** 2 if request.listed_prices else 0)
    candidates = data.engine.records(ranked.sort("place", "rarity", *cell).head(most))

    def price(row: dict[str, Any]) -> float:
        return request.listed_prices.get((row["truth"], row["predicted"]), request.unlisted_price)

    candidates.sort(key=lambda row: (row["place"], -price(row)))
    picked = candidates[: request.size]
    picked.sort(key=lambda row: [row[key] for key in (*cell, "place")])
    return [
        {
            "id": row["id"],
            "truth": task.name_of(words_of("truth", row)),
            "prediction": task.name_of(words_of("predicted", row)),
            **{name: row[name] for name in shown},
            "texts": [_cut(row[key], limits.CELL_TEXT) for key in texts],
            "picked_as": _REASONS[int(row["turn"]) % len(_REASONS)],
        }
        for row in picked
    ]


def _column(numbers: list[Numbers], name: str) -> nw.Expr:
    """Each row gets its own confusion's number, or null."""
    by_place = [
        nw.when(nw.col("place") == place).then(number)
        for place, of_confusion in enumerate(numbers)
        if (number := getattr(of_confusion, name)) is not None
    ]
    return nw.coalesce(*by_place, nw.lit(None, nw.Float64))


def _ranked_by(numbers: Numbers) -> Literal["cost", "confidence"] | None:
    if numbers.cost is not None:
        return "cost"
    return None if numbers.certainty is None else "confidence"


def worst_rows(data: Dataset, wrong: Mistakes, request: WorstRequest) -> list[Worst]:
    """For each confusion. Ties go by id and then by text, so every engine gives the same rows."""
    numbers = list(map(wrong.numbers, request.confusions))
    places = {key: [one.keys[key] for one in request.confusions] for key in wrong.keys}
    places["place"] = list(range(len(numbers)))
    texts = _openings(request.columns, _LONGEST_SHOWN)
    mistakes = wrong.rows.join(data.engine.small(places), on=wrong.keys).select(
        "place",
        id=nw.col("id") if data.has_ids else nw.lit(None, nw.String),
        **{name: _column(numbers, name) for name in ("cost", "score", "confidence", "certainty")},
        **texts,
    )
    mistakes = mistakes.with_columns(
        one=nw.lit(1),
        by_cost=nw.col("cost") * -1.0,
        by_certainty=nw.col("certainty") * -1.0,
    )
    order = ["by_cost", "by_certainty", "id", *texts]
    ranked = mistakes.with_columns(rank=nw.col("one").cum_sum().over("place", order_by=order))

    worst = [Worst(_ranked_by(of_confusion), []) for of_confusion in numbers]
    for record in data.engine.records(ranked.filter(nw.col("rank") <= request.size).sort("rank")):
        row = {name: record[name] for name in ("id", "cost", "score", "confidence")}
        row["texts"] = [_cut(record[key], _LONGEST_SHOWN) for key in texts]
        worst[record["place"]].rows.append(row)
    return worst
