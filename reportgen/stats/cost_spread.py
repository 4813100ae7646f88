"""How far a cost could move: the size of the cases that a sample may lack."""

import math

import numpy as np

from reportgen.arrays import Floats
from reportgen.stats.costs import MatrixPrices, Prices, shifted_measure, signed_measure
from reportgen.stats.outcomes import divide
from reportgen.tables.cells import HANDED, Cells, constant_measure


def typical_size(cells: Cells, measure: str) -> float:
    """The root mean square of w·x over the cases: the size of one more of them."""
    return math.sqrt(float(divide(cells.total(f"{measure}_sq"), cells.total("cases"), 0.0)))


def extremes(prices: Prices, cells: Cells) -> tuple[float, float]:
    """The loss and the gain of one more case, of a size that the sample may lack."""
    largest = cells.sums["cost_max"]
    if isinstance(prices, MatrixPrices):
        unit = cells.total("weight_sq") / cells.total("weight")
        best, worst = prices.extremes()
        usual = max(float(prices.unlisted.mean()), worst / 2)
        return max(float(largest.max()) / 2, usual * unit), -best * unit / 2
    is_positive = cells.truth == prices.positive
    # An unseen mistake would be of the size of those at stake, even if none was made.
    miss = typical_size(cells.take(is_positive), "if_passed")
    alarm = typical_size(cells.take(~is_positive), "if_flagged")
    is_gain = cells.sums["cost"] < 0
    worst_seen = float(largest[~is_gain].max(initial=0))
    return max(worst_seen, miss, alarm), float(largest[is_gain].max(initial=0))


def unseen_case(prices: Prices, cells: Cells) -> float:
    """The variance that one more case decided the other way, in each class, would add to a cost."""
    if isinstance(prices, MatrixPrices):
        low, high = prices.extremes()
        return ((high - low) * cells.total("weight_sq") / cells.total("weight")) ** 2 / 2
    is_positive = cells.truth == prices.positive
    sides = cells.take(is_positive), cells.take(~is_positive)
    return sum(
        max(typical_size(side, "if_flagged"), typical_size(side, "if_passed")) ** 2
        for side in sides
    )


def newly_flagged(pairs: Cells, positive: int) -> Floats:
    """1 where only the alternative flags, and -1 where only the current model does."""
    return np.asarray(
        1.0 * (pairs.settled("alternative") == positive) - (pairs.settled() == positive)
    )


def with_cost_gap(prices: Prices, pairs: Cells) -> Cells:
    """Adds the measure `gap`: the alternative's cost minus the current model's."""
    if isinstance(prices, MatrixPrices):
        theirs = prices.price(pairs.truth, pairs.keys["alternative"])
        gap = constant_measure(pairs, "gap", theirs - prices.price(pairs.truth, pairs.predicted))
    else:
        pairs = prices.with_alternatives(pairs)
        gap = signed_measure(pairs, "gap", "swing", newly_flagged(pairs, prices.positive))
        if prices.review:
            newly_handed = 1.0 * (pairs.keys["alternative"] == HANDED) - pairs.is_handed
            with_gap = Cells(pairs.keys, pairs.sums | gap)
            gap = shifted_measure(with_gap, "gap", prices.review * newly_handed)
    return Cells(pairs.keys, pairs.sums | gap)


def largest_gap(pairs: Cells, sign: int) -> float:
    """The size of one more case on which the alternative costs more (sign 1) or less (sign -1)."""
    on_that_side = sign * pairs.sums["gap"] > 0
    seen = float(pairs.sums["gap_max"][on_that_side].max(initial=0))
    if "swing" not in pairs.sums or not on_that_side.any():
        return seen
    # Cases that both models decide alike show how large the next amount could be.
    same_classes = pairs.take(np.isin(pairs.truth, pairs.truth[on_that_side]))
    return max(seen, typical_size(same_classes, "swing"))
