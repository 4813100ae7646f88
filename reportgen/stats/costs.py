"""Putting a price on count tables."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.outcomes import FN, FP, TN, TP
from reportgen.tables.cells import HANDED, Cells, Moment, constant_measure
from reportgen.tables.counts import ScoreTable


def signed_measure(cells: Cells, name: str, source: str, sign: Floats) -> dict[str, Floats]:
    """The sums of the measure `source` times 1, 0 or -1 in each cell."""
    factors = (sign, sign, sign**2, sign**2)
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
    return {name + s: np.where(when, cells.sums[first + s], cells.sums[second + s]) for s in Moment}


@dataclass(frozen=True)
class OutcomePrices:
    """The cost of tp, fp, fn and tn. NaN stands for a cost that the engine summed from a column."""

    positive: int
    four: Floats
    # A cost matrix of two classes gave them.
    from_matrix: bool = False
    # What a hand-over adds to the cost of the right answer.
    review: float = 0.0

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
        sums = dict(cells.sums)
        for name, price in (
            ("if_flagged", flagged),
            ("if_passed", passed),
            ("swing", flagged - passed),
        ):
            sums |= constant_measure(cells, name, price)
        return replace(cells, sums=sums)

    def priced(self, cells: Cells) -> Cells:
        cells = self.with_alternatives(cells)
        flagged = cells.settled() == self.positive
        costs = chosen_measure(cells, "cost", flagged, "if_flagged", "if_passed")
        cells = replace(cells, sums=cells.sums | costs)
        if not self.review:
            return cells
        with_reviews = shifted_measure(cells, "cost", np.where(cells.is_handed, self.review, 0.0))
        return replace(cells, sums=cells.sums | with_reviews)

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
    review: float = 0.0

    def price(self, truth: Ints, given: Ints) -> Floats:
        predicted = np.where(given == HANDED, truth, given)
        prices = np.where(truth == predicted, 0.0, self.unlisted[truth])
        pairs = zip(truth.tolist(), predicted.tolist(), prices.tolist(), strict=True)
        listed = np.array([self.listed.get((t, p), usual) for t, p, usual in pairs], np.float64)
        return np.where(given == HANDED, listed + self.review, listed)

    def priced(self, cells: Cells) -> Cells:
        price = self.price(cells.truth, cells.predicted)
        return replace(cells, sums=cells.sums | constant_measure(cells, "cost", price))

    def extremes(self) -> tuple[float, float]:
        prices = [0.0, self.review, *self.listed.values(), *self.unlisted.tolist()]
        return min(prices), max(prices)

    def of_constant_answers(self, support: Floats) -> Floats:
        """For each class, the cost of answering it every time."""
        usual = support * self.unlisted
        totals = usual.sum() - usual
        for (truth, predicted), price in self.listed.items():
            if predicted < len(totals):
                totals[predicted] += support[truth] * price - (truth != predicted) * usual[truth]
        return np.asarray(totals)


Prices = OutcomePrices | MatrixPrices
