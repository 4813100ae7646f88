"""Putting a price on count tables, and the size of the costs that a sample may lack.

The allowances for unseen costs are our own: see docs/metrics.md, Intervals.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.outcomes import FN, FP, TN, TP, divide
from reportgen.tables.cells import HANDED, Cells, Moment, constant_measure
from reportgen.tables.counts import ScoreTable


def signed_measure(cells: Cells, name: str, source: str, sign: Floats) -> dict[str, Floats]:
    """The sums of the measure `source` times a factor, of either sign, for each cell."""
    factors = (sign, sign, sign**2, np.abs(sign))
    return {
        name + moment: cells.sums[source + moment] * factor
        for moment, factor in zip(Moment, factors, strict=True)
    }


def shifted_measure(cells: Cells, name: str, by: Floats) -> dict[str, Floats]:
    """The sums of the measure after `by` is added to each of a cell's cases."""
    added, sums = constant_measure(cells, name, by), cells.sums
    shifted = {key: sums[key] + values for key, values in added.items()}
    shifted[name + Moment.SQUARE] += 2 * by * sums[name + Moment.CROSS]
    return shifted


def chosen_measure(
    cells: Cells, name: str, when: Mask, first: str, second: str
) -> dict[str, Floats]:
    """The sums of a measure `name`: `first` in the cells where `when` holds, else `second`."""
    return {name + s: np.where(when, cells.sums[first + s], cells.sums[second + s]) for s in Moment}


def blended_measure(
    cells: Cells, name: str, share: Floats, first: str, second: str
) -> dict[str, Floats]:
    """The sums of a measure `name`: that share of `first`, and the rest of `second`.

    No table sums their product. Its bound by Cauchy and Schwarz stands in, which is exact where
    either is constant in a cell, and can otherwise only widen an interval.
    """
    sums, weight_sq, rest = cells.sums, cells.sums["weight_sq"], 1 - share
    blended = {name + s: share * sums[first + s] + rest * sums[second + s] for s in Moment}
    squares = np.array([sums[one + Moment.SQUARE] for one in (first, second)])
    crosses = np.array([sums[one + Moment.CROSS] for one in (first, second)])
    means = divide(crosses, weight_sq, 0.0)
    spreads = np.sqrt(np.maximum(squares - means * crosses, 0))
    product = means[0] * crosses[1] + spreads[0] * spreads[1]
    square = share**2 * squares[0] + rest**2 * squares[1] + 2 * share * rest * product
    return blended | {name + Moment.SQUARE: square}


@dataclass(frozen=True)
class Reviewer:
    """The person who takes a handed-over case. Each wrong answer is as likely as any other."""

    cost: float = 0.0
    accuracy: float = 1.0
    wrong_answers: int = 1

    @property
    def each_mistake(self) -> float:
        """The chance of one given wrong answer."""
        return (1 - self.accuracy) / self.wrong_answers


@dataclass(frozen=True)
class OutcomePrices:
    """The cost of tp, fp, fn and tn. NaN stands for a cost that the engine summed from a column."""

    positive: int
    four: Floats
    # A cost matrix of two classes gave them.
    from_matrix: bool = False
    reviewer: Reviewer = Reviewer()

    @property
    def from_columns(self) -> bool:
        return bool(np.isnan(self.four).any())

    def with_alternatives(self, cells: Cells) -> Cells:
        """Adds `if_flagged`, `if_passed` and their difference `swing`, unless they were summed."""
        if "if_flagged" in cells.sums:
            return cells
        positive = cells.truth == self.positive
        flagged = np.where(positive, self.four[TP], self.four[FP])
        passed = np.where(positive, self.four[FN], self.four[TN])
        for name, price in (
            ("if_flagged", flagged),
            ("if_passed", passed),
            ("swing", flagged - passed),
        ):
            cells = cells.with_sums(constant_measure(cells, name, price))
        return cells

    def share_flagged(self, cells: Cells, key: str = "predicted") -> Floats:
        """By cell, the share that ends up flagged, by the model or by a person."""
        answers, person = cells.keys[key], self.reviewer
        by_person = np.where(cells.truth == self.positive, person.accuracy, person.each_mistake)
        return np.where(answers == HANDED, by_person, answers == self.positive)

    def newly_flagged(self, pairs: Cells) -> Floats:
        """By cell, the share that the alternative flags, less that of the current model."""
        return self.share_flagged(pairs, "alternative") - self.share_flagged(pairs)

    def priced(self, cells: Cells) -> Cells:
        """The cells with the measure `cost` added. A hand-over has its expected cost."""
        cells, flagged = self.with_alternatives(cells), self.share_flagged(cells)
        if self.reviewer.accuracy < 1:
            costs = blended_measure(cells, "cost", flagged, "if_flagged", "if_passed")
        else:
            costs = chosen_measure(cells, "cost", flagged == 1, "if_flagged", "if_passed")
        cells = cells.with_sums(costs)
        if not self.reviewer.cost:
            return cells
        reviews = np.where(cells.is_handed, self.reviewer.cost, 0.0)
        return cells.with_sums(shifted_measure(cells, "cost", reviews))

    def of_entries(self, table: ScoreTable) -> list[Floats]:
        """What each entry of a score table would cost as tp, fp, fn and tn."""
        sides = (table.positive, table.negative) * 2
        names = ("if_flagged", "if_flagged", "if_passed", "if_passed")
        return [
            side[name] if np.isnan(price) else side["weight"] * price
            for side, name, price in zip(sides, names, self.four, strict=True)
        ]


@dataclass(frozen=True)
class MatrixPrices:
    """Class-to-class costs, for three or more classes."""

    listed: dict[tuple[int, int], float]
    # By true class: the cost of an error that is not listed.
    unlisted: Floats
    reviewer: Reviewer = Reviewer()

    @cached_property
    def of_hand_overs(self) -> Floats:
        """By true class, the expected cost of a case that goes to a person."""
        person, classes = self.reviewer, len(self.unlisted)
        right, all_wrong = np.zeros(classes), self.unlisted * (classes - 1)
        for (truth, answer), price in self.listed.items():
            if answer == truth:
                right[truth] = price
            elif answer < classes:
                all_wrong[truth] += price - self.unlisted[truth]
        return person.cost + person.accuracy * right + person.each_mistake * all_wrong

    def price(self, truth: Ints, given: Ints) -> Floats:
        """The cost of one case, for each pair of a true class and a given answer."""
        prices = np.where(truth == given, 0.0, self.unlisted[truth])
        pairs = zip(truth.tolist(), given.tolist(), prices.tolist(), strict=True)
        listed = np.array([self.listed.get((t, p), usual) for t, p, usual in pairs], np.float64)
        return np.where(given == HANDED, self.of_hand_overs[truth], listed)

    def priced(self, cells: Cells) -> Cells:
        """The cells with the measure `cost` added."""
        price = self.price(cells.truth, cells.predicted)
        return cells.with_sums(constant_measure(cells, "cost", price))

    def extremes(self) -> tuple[float, float]:
        """The least and the most that one case can cost."""
        prices = [0.0, *self.listed.values(), *self.unlisted.tolist(), *self.of_hand_overs.tolist()]
        return min(prices), max(prices)

    def of_constant_answers(self, support: Floats) -> Floats:
        """For each class, the cost of always answering it. `support` is each class's weight."""
        usual = support * self.unlisted
        totals = usual.sum() - usual
        for (truth, predicted), price in self.listed.items():
            if predicted < len(totals):
                totals[predicted] += support[truth] * price - (truth != predicted) * usual[truth]
        return np.asarray(totals)


Prices = OutcomePrices | MatrixPrices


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


def with_cost_gap(prices: Prices, pairs: Cells) -> Cells:
    """The pairs with the measure `gap`: the alternative's cost minus the current model's."""
    if isinstance(prices, MatrixPrices):
        theirs = prices.price(pairs.truth, pairs.keys["alternative"])
        gap = constant_measure(pairs, "gap", theirs - prices.price(pairs.truth, pairs.predicted))
    else:
        pairs = prices.with_alternatives(pairs)
        gap = signed_measure(pairs, "gap", "swing", prices.newly_flagged(pairs))
        if prices.reviewer.cost:
            newly_handed = 1.0 * (pairs.keys["alternative"] == HANDED) - pairs.is_handed
            gap = shifted_measure(pairs.with_sums(gap), "gap", prices.reviewer.cost * newly_handed)
    return pairs.with_sums(gap)


def largest_gap(pairs: Cells, sign: int) -> float:
    """The size of one more case on which the alternative costs more (sign 1) or less (sign -1)."""
    on_that_side = sign * pairs.sums["gap"] > 0
    seen = float(pairs.sums["gap_max"][on_that_side].max(initial=0))
    if "swing" not in pairs.sums or not on_that_side.any():
        return seen
    # Cases that both models decide alike show how large the next amount could be.
    same_classes = pairs.take(np.isin(pairs.truth, pairs.truth[on_that_side]))
    return max(seen, typical_size(same_classes, "swing"))
