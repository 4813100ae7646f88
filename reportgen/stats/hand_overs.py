"""Every hand-over at once, along the steps of the cut variable."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.costs import OutcomePrices, Prices
from reportgen.stats.matrix import Sums, running_sums, two_class_sums
from reportgen.stats.optimism import Optimism, Resampler, optimism_of
from reportgen.stats.outcomes import FN, TP, Tally, divide, outcome_of
from reportgen.tables.cells import HANDED, Cells, Moment
from reportgen.tasks import Task


@dataclass(frozen=True)
class HandOverSweep:
    """The `Options` of cells by step. Each way gives the steps before `start` their `upper`
    answers, hands over those before `stop`, and gives the rest their `lower` answers. A cut on
    the confidence has no such rest.
    """

    cells: Cells
    steps: int
    # For each cell.
    upper: Ints
    lower: Ints
    # For each way.
    start: Ints
    stop: Ints
    task: Task
    prices: Prices | None
    beta: float
    risk_threshold: float | None

    def cells_at(self, way: int) -> Cells:
        """The cells, with the answers that this way gives them."""
        step = self.cells.keys["step"]
        below = np.where(step < self.stop[way], HANDED, self.lower)
        return self.cells.rekeyed(predicted=np.where(step < self.start[way], self.upper, below))

    def total(self, terms: Callable[[Cells, int], Floats]) -> Floats:
        """The weighted sums of a metric's terms, with a column for each way."""
        return self._summed(lambda cells: terms(cells, len(self.task.classes)) * cells.weight)

    def _summed(self, of_cells: Callable[[Cells], Floats]) -> Floats:
        def running(answers: Ints) -> Floats:
            values = np.atleast_2d(of_cells(self.cells.rekeyed(predicted=answers)))
            step = self.cells.keys["step"] + 1
            return np.cumsum([np.bincount(step, row, self.steps + 1) for row in values], axis=1)

        upper, lower = running(self.upper), running(self.lower)
        handed = running(np.full_like(self.upper, HANDED))
        middle = handed[:, self.stop] - handed[:, self.start]
        return np.asarray(upper[:, self.start] + middle + (lower[:, -1:] - lower[:, self.stop]))

    def outcomes_of(self, code: int) -> Floats:
        """TP, FP, FN and TN of the class `code` among the decided cases, by way."""

        def four(cells: Cells) -> Floats:
            is_outcome = np.eye(4)[:, outcome_of(cells.truth, cells.predicted, code)]
            return np.asarray(is_outcome * cells.weight * ~cells.is_handed)

        return self._summed(four)

    def _tally(self, ways: Ints, outcome: Callable[[Cells], Ints], of_all: bool = False) -> Tally:
        def eight(cells: Cells) -> Floats:
            is_outcome = np.eye(4)[:, outcome(cells)] * (of_all | ~cells.is_handed)
            return np.concatenate([is_outcome * cells.weight, is_outcome * cells.sums["weight_sq"]])

        sums = replace(self, start=self.start[ways], stop=self.stop[ways])._summed(eight)
        return Tally(sums[:4], sums[4:])

    def tally_at(self, ways: Ints, code: int) -> Tally:
        """The `outcomes_of` that class in these ways, with their Σw²."""
        return self._tally(ways, lambda cells: outcome_of(cells.truth, cells.predicted, code))

    def right_at(self, ways: Ints) -> Tally:
        """Of the decided cases: TP is the right answers, and FN the wrong ones."""
        return self._tally(ways, lambda cells: np.where(cells.truth == cells.predicted, TP, FN))

    def decided_at(self, ways: Ints) -> Tally:
        """TP is the cases that the model decides, and FN those that it hands over."""
        return self._tally(ways, lambda cells: np.where(cells.is_handed, FN, TP), of_all=True)

    def optimism(self, ways: Ints, resampler: Resampler) -> Optimism:
        """The optimism of the first way as the cheapest. Each end moves the cost on its own."""
        cells, prices = self.cells, self.prices
        assert prices is not None
        upper, handed, lower = (
            prices.priced(cells.rekeyed(predicted=answers)).sums
            for answers in (self.upper, np.full_like(self.upper, HANDED), self.lower)
        )

        def variance_of(costs: dict[str, Floats]) -> Floats:
            """What the amounts within a cell add."""
            even = (costs["cost"] / cells.weight) ** 2 * cells.sums["weight_sq"]
            return np.maximum(costs["cost" + Moment.SQUARE] - even, 0.0)

        saved = np.zeros(len(ways))
        for ends, before, after in ((self.start, upper, handed), (self.stop, handed, lower)):
            values = after["cost"] - before["cost"]
            variances = (values / cells.weight) ** 2 * cells.sums["weight_sq"]
            variances += (variance_of(after) + variance_of(before)) * (values != 0)
            saved = saved + resampler.noise(cells.keys["step"], values, variances, ends[ways])
        goal = -self.cost_per_case[ways]
        return optimism_of(goal, goal + saved / cells.total("weight"))

    @cached_property
    def outcomes(self) -> Floats:
        positive = self.task.classes.positive
        assert positive is not None
        return self.outcomes_of(positive)

    @cached_property
    def automation(self) -> Floats:
        (decided,) = self._summed(lambda cells: cells.weight * ~cells.is_handed)
        return np.asarray(decided / self.cells.total("weight"))

    @cached_property
    def cost_per_case(self) -> Floats:
        prices = self.prices
        assert prices is not None
        (costs,) = self._summed(lambda cells: prices.priced(cells).sums["cost"])
        return np.asarray(costs / self.cells.total("weight"))

    @property
    def share_of_stake_missed(self) -> Floats:
        prices = self.prices
        assert isinstance(prices, OutcomePrices)
        is_positive = self.cells.truth == prices.positive
        stakes = prices.with_alternatives(self.cells).sums["if_passed"] * is_positive
        (missed,) = self._summed(lambda cells: stakes * (1 - prices.share_flagged(cells)))
        return divide(missed, stakes.sum())

    def along(self, formula: Callable[[Sums], Floats]) -> Floats:
        """A formula of the decided cases' matrix, for each way."""
        if self.task.flags_or_passes:
            return formula(two_class_sums(self.outcomes))
        decided = self.cells.rekeyed(predicted=self.upper).decided
        return formula(running_sums(decided, decided.keys["step"], self.steps))[self.start]
