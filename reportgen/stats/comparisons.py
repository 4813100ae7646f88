"""Variances of differences: between two models on the same rows, and between two sets of rows.

Both use each cell's influence on the metric, on a table with a few invented cases added. Without
those, a table with no errors would claim to have no uncertainty. This is the delta method, and
the invented cases are our own: see docs/metrics.md, Comparisons.
"""

import math
from collections.abc import Callable

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.bisection import bracket
from reportgen.stats.matrix import Matrix, Sums
from reportgen.stats.outcomes import divide, outcome_of
from reportgen.stats.significance import z_for
from reportgen.tables.cells import Cells

# A label metric, of a table's sums and of its positive class's TP, FP, FN and TN.
Formula = Callable[[Sums, Floats], Floats]


def _four_outcomes(cells: Cells, positive: int | None) -> Floats:
    outcome = outcome_of(cells.truth, cells.predicted, positive or 0)
    return np.bincount(outcome, cells.weight, 4).astype(np.float64)


class CellInfluences:
    """How much a metric moves for one unit of weight added to each cell."""

    def __init__(self, counted: Cells, positive: int | None) -> None:
        cells, self._is_decided = counted.decided, ~counted.is_handed
        matrix, four = Matrix(cells), _four_outcomes(cells, positive)
        _, true_cases, answers = matrix.margins
        self._step = 1e-5 * np.minimum(true_cases[cells.truth], answers[cells.predicted])
        own_outcome = np.eye(4)[:, outcome_of(cells.truth, cells.predicted, positive or 0)]
        self._before = matrix.sums, four
        self._after = (
            matrix.with_each_cell_moved(self._step),
            four[:, None] + own_outcome * self._step,
        )

    def on(self, formula: Formula) -> Floats:
        """The influence of each cell on `formula`, by a finite difference. 0 if handed over."""
        change = formula(*self._after) - float(formula(*self._before))
        influence = np.zeros(len(self._is_decided))
        influence[self._is_decided] = np.nan_to_num(change) / self._step
        return influence


def _with_invented(cells: Cells, classes: int, amount: float, paired: bool) -> Cells:
    """Adds, in each class that has cases, a right and a wrong answer (or both disagreements)."""
    weight, weight_sq = cells.by_class("weight", classes), cells.by_class("weight_sq", classes)
    present: Ints = np.flatnonzero(weight > 0)
    other = (present + 1) % max(classes, 2)
    unit = np.tile(weight_sq[present] / weight[present], 2)
    size = amount * 2 / max(len(present), 2)
    keys = {"truth": np.tile(present, 2), "predicted": np.concatenate([present, other])}
    if paired:
        keys["alternative"] = np.concatenate([other, present])
    sums = {"weight": size * unit, "weight_sq": size * unit**2}
    return Cells(
        {name: np.concatenate([cells.keys[name], key]) for name, key in keys.items()},
        {name: np.concatenate([cells.sums[name], values]) for name, values in sums.items()},
    )


class PairedInfluences:
    """The influences of cells that hold two models' answers to the same cases."""

    def __init__(self, pairs: Cells, classes: int, positive: int | None) -> None:
        cells = _with_invented(pairs, classes, 0.5, paired=True)
        self._weight_sq = cells.sums["weight_sq"]
        self._differing = cells.weight * (cells.predicted != cells.keys["alternative"])
        self._current = CellInfluences(cells, positive)
        self._alternative = CellInfluences(cells.as_alternative, positive)

    def variance_and_step(self, formula: Formula) -> tuple[float, float]:
        """Of the alternative's value of `formula` minus the current model's.

        The step is how far a typical case on which the two differ moves that.
        """
        gap = self._alternative.on(formula) - self._current.on(formula)
        squares = self._weight_sq * gap**2
        step = divide(squares[self._differing > 0].sum(), (self._differing * abs(gap)).sum(), 0.0)
        return float(squares.sum()), float(step)


def score_ends(net: float, differing: float, confidence: float) -> tuple[float, float]:
    """The ends for wins less losses, among so many cases on which two models differ.

    Each end has the variance that would hold there, as in Tango 1998, for Poisson counts. The
    variance that was seen is too small where the cases are few and go one way.
    """
    z, differing = z_for(confidence), max(differing, abs(net))

    def end(sign: int) -> float:
        def is_inside(margin: float) -> bool:
            at = net + sign * margin
            variance = (differing + math.sqrt(max(differing**2 - 4 * at * (net - at), 0.0))) / 2
            return margin**2 < z * z * variance

        _, margin = bracket(is_inside, 0.0, z * z + z * math.sqrt(differing), 50)
        return net + sign * margin

    return end(-1), end(1)


class FixedMixInfluences:
    """The influences of cells when the number of cases in each true class is held fixed."""

    def __init__(self, observed: Cells, classes: int, positive: int | None) -> None:
        # Two of each, as Agresti and Coull add: a small sample that looks perfect may not be.
        self._cells = _with_invented(observed, classes, 2.0, paired=False)
        self._support = self._cells.by_class("weight", classes)[self._cells.truth]
        self._influences = CellInfluences(self._cells, positive)

    def variance(self, formula: Formula) -> float:
        """Of the value of `formula`, from its spread within the true classes."""
        cells, influence = self._cells, self._influences.on(formula)
        class_total = np.bincount(cells.truth, cells.weight * influence)[cells.truth]
        deviation = influence - class_total / self._support
        return float((cells.sums["weight_sq"] * deviation**2).sum())


def mix_factors(cells: Cells, target: Floats) -> Floats:
    """By class, the factor that gives `cells` the class mix `target` at their own total weight."""
    support = cells.by_class("weight", len(target))
    shared = (support > 0) & (target > 0)
    factors = np.zeros(len(target))
    factors[shared] = target[shared] / target[shared].sum() * support.sum() / support[shared]
    return factors


def prevalence_factors(
    cells: Cells, classes: int, positive: int, prevalence: float
) -> Floats | None:
    """By class, the factor that gives the positive class that share. None without both sides."""
    support = cells.by_class("weight", classes)
    share = float(support[positive] / support.sum())
    if not 0 < share < 1:
        return None
    return np.where(
        np.arange(classes) == positive, prevalence / share, (1 - prevalence) / (1 - share)
    )
