"""The sample of mistakes for a human reviewer."""

from typing import Any

import narwhals as nw

from reportgen.counting.measures import cost_terms
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.layout import review_key
from reportgen.tables.requests import ReviewRequest

# The reasons to pick a row, in the order of their turns, and the column that ranks rows for each.
_RANKED_BY = {"costliest": "by_cost", "most confident": "by_confidence", "random": "by_draw"}
_REASONS = list(_RANKED_BY)
_CELL = ("truth", "predicted")
# A cell of Excel holds 32,767 units of UTF-16, and a character can take two.
_LONGEST_TEXT = 16_000


def openings(columns: int, length: int) -> dict[str, nw.Expr]:
    """How the `review.columns` begin, by key. One more character tells whether a text goes on."""
    keys = map(review_key, range(columns))
    return {key: nw.col(key).fill_null("").str.slice(0, length + 1) for key in keys}


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def _columns(
    data: Dataset, request: ReviewRequest, predicted: nw.Expr
) -> tuple[dict[str, nw.Expr], dict[str, nw.Expr]]:
    """The numbers that the reviewer sees, and each reason's order, in which the lowest is first."""
    answers = data.answers[0]
    flagged = predicted == data.classes.positive
    shown: dict[str, nw.Expr] = {}
    orders = {}
    if request.costs:
        costs = cost_terms(data, request.costs)
        if_flagged, if_passed = costs["if_flagged"].expr, costs["if_passed"].expr
        shown["cost"] = nw.when(flagged).then(if_flagged).otherwise(if_passed)
        orders["costliest"] = shown["cost"] * -1.0
    if answers.probabilities:
        shown["score"] = nw.max_horizontal(*answers.probabilities.values())
        orders["most confident"] = shown["score"] * -1.0
    elif answers.confidence is not None:
        shown["confidence"] = nw.col(answers.confidence)
        orders["most confident"] = shown["confidence"] * -1.0
    elif answers.score is not None:
        score = nw.col(answers.score)
        shown["score"] = answers.scale.for_user(score)
        orders["most confident"] = nw.when(flagged).then(score * -1.0).otherwise(score)
    orders["random"] = nw.col("draw")
    return shown, orders


def sample_mistakes(data: Dataset, request: ReviewRequest) -> list[dict[str, Any]]:
    """Cells take turns; within each, so do the costliest, the most confident and a random draw.

    The draw orders by a hash of the id, so the same data gives the same sample.
    """
    decision, labels = data.answers[0].decision, data.classes.labels
    assert decision is not None
    predicted = nw.col(decision)
    shown, orders = _columns(data, request, predicted)
    decided = data.without_hand_overs().frame
    wrong = data.engine.hashed(decided.filter(nw.col("truth") != predicted), "id", "draw")
    order_columns = {_RANKED_BY[reason]: order for reason, order in orders.items()}
    texts = openings(request.columns, _LONGEST_TEXT)
    mistakes = wrong.select(
        "id", "truth", "draw", predicted=predicted, **shown, **order_columns, **texts
    )
    mistakes = mistakes.with_columns(one=nw.lit(1))

    def rank_in_cell(by: str) -> nw.Expr:
        return nw.col("one").cum_sum().over(*_CELL, order_by=[by, "draw", *shown, *texts])

    # A round has a turn for each reason, and a row takes the first turn that would pick it.
    turns = [
        rank_in_cell(_RANKED_BY[reason]) * len(_REASONS) + _REASONS.index(reason)
        for reason in orders
    ]
    # Spark refuses the minimum of one column.
    turn = nw.min_horizontal(*turns) if len(turns) > 1 else turns[0]
    ranked = mistakes.with_columns(turn=turn).with_columns(place=rank_in_cell("turn"))

    # Where the sample cannot reach every cell, the dearest come first, then the fullest.
    ranked = ranked.with_columns(rarity=nw.col("one").sum().over(*_CELL) * -1)
    reach = request.size + (len(labels) ** 2 if request.listed_prices else 0)
    candidates = data.engine.records(ranked.sort("place", "rarity", *_CELL).head(reach))

    def price(row: dict[str, Any]) -> float:
        return request.listed_prices.get((row["truth"], row["predicted"]), request.unlisted_price)

    candidates.sort(key=lambda row: (row["place"], -price(row)))
    picked = candidates[: request.size]
    picked.sort(key=lambda row: (row["truth"], row["predicted"], row["place"]))
    return [
        {
            "id": row["id"],
            "truth": labels[row["truth"]],
            "prediction": labels[row["predicted"]],
            **{name: row[name] for name in shown},
            "texts": [cut(row[key], _LONGEST_TEXT) for key in texts],
            "picked_as": _REASONS[int(row["turn"]) % len(_REASONS)],
        }
        for row in picked
    ]
