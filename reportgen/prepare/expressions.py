"""Arithmetic that both engines can run."""

from collections.abc import Sequence

import narwhals as nw

from reportgen.scales import ScoreScale

# How far from 1 rounding may leave a row's probabilities.
SUM_TOLERANCE = 0.02


def how_many(condition: nw.Expr) -> nw.Expr:
    """The rows where it holds, as an aggregate. Null if it is null in every row."""
    return condition.cast(nw.Int32).sum()


def sigmoid(logit: nw.Expr) -> nw.Expr:
    return 1.0 / (1.0 + (logit.clip(-700.0, 700.0) * -1.0).exp())


def balanced_sum(terms: Sequence[nw.Expr]) -> nw.Expr:
    """A tree, since a chain of a thousand additions is deeper than engines allow."""
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    return balanced_sum(terms[:half]) + balanced_sum(terms[half:])


def stepped(number: nw.Expr, edges: Sequence[float], values: Sequence[float]) -> nw.Expr:
    """One of the values, by how many of the rising edges the number reaches. Found by halving."""
    if not edges:
        return nw.lit(values[0])
    middle = len(edges) // 2
    above = stepped(number, edges[middle + 1 :], values[middle + 1 :])
    below = stepped(number, edges[:middle], values[: middle + 1])
    return nw.when(number >= edges[middle]).then(above).otherwise(below)


def probability_of(score: nw.Expr, scale: ScoreScale) -> nw.Expr:
    """The positive class's, at an internal score that is no rank."""
    return scale.probability(score) if scale.is_share else sigmoid(score)


def expected_loss(score: nw.Expr, scale: ScoreScale, amount: nw.Expr) -> nw.Expr:
    """To nine decimals, so that 0.29 × 100 reaches 29."""
    return (probability_of(score, scale) * amount * 1e9).round() / 1e9
