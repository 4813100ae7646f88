"""Whether the truth is among a model's first few answers."""

import narwhals as nw

from reportgen.prepare.expressions import balanced_sum
from reportgen.prepare.labels.set_texts import SEPARATORS, NoSet, is_list, members_of
from reportgen.prepare.layout import Model
from reportgen.prepare.rows import Rows
from reportgen.prepare.selection.filters import values_of


def listed_answers(rows: Rows, key: str, place: int) -> dict[str, str]:
    """Each text in a column of lists, and its answer at that place, or nothing."""
    answers = {}
    for raw in values_of(rows, key):
        try:
            members = members_of(raw, None)
            if len(members) == 1 and not is_list(raw) and set(raw) & set(SEPARATORS):
                raise NoSet('is no list. Write it as ["a", "b"], or give each answer a column.')
        except NoSet as fault:
            raise rows.text_refusal(key, raw, str(fault)) from None
        answers[raw] = members[place] if place < len(members) else ""
    return answers


def among_listed(rows: Rows, model: Model) -> nw.Expr | None:
    """1 or 0. A list may be short, and an answer that is missing is not the truth."""
    if not model.top or not all(map(rows.has, model.top.values())):
        return None
    hits = [(nw.col(code) == nw.col("truth")).fill_null(False) for code in model.top]
    return nw.any_horizontal(*hits, ignore_nulls=True).cast(nw.Float64)


def place_of_truth(probabilities: dict[int, str]) -> nw.Expr:
    """Where the true class's column is listed."""
    places = enumerate(probabilities)
    return balanced_sum([(nw.col("truth") == code).cast(nw.Int32) * at for at, code in places])


def among_likeliest(
    probabilities: dict[int, str], of_truth: nw.Expr, place: nw.Expr, top_k: int
) -> nw.Expr:
    """1 or 0. Of equal probabilities the first listed ranks higher, as in the prediction."""
    ahead = []
    for at, key in enumerate(probabilities.values()):
        wins_tie = (nw.col(key) == of_truth) & (place > at)
        ahead.append(((nw.col(key) > of_truth) | wins_tie).cast(nw.Int32))
    return (balanced_sum(ahead) < top_k).cast(nw.Float64)
