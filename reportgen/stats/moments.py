"""The terms that cells add to a few sums, and the figures that follow from those."""

from collections.abc import Callable

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.outcomes import divide
from reportgen.tables.cells import Cells


def steps_of_answers(cells: Cells, classes: int) -> Ints:
    """Each cell's answer on the scale. One that is no class is the furthest from the truth."""
    furthest = np.where(2 * cells.truth >= classes - 1, 0, classes - 1)
    return np.where(cells.predicted >= classes, furthest, cells.predicted)


def distances(cells: Cells, classes: int) -> Floats:
    """For each cell, the steps between its answer and its true class."""
    return np.asarray(np.abs(steps_of_answers(cells, classes) - cells.truth), np.float64)


def _if_decided(cells: Cells, *terms: Floats | Ints) -> Floats:
    return np.asarray(np.array([np.ones(len(cells.truth)), *terms]) * ~cells.is_handed)


def decided(cells: Cells) -> Floats:
    """The terms of the share that is not handed over: 1 and whether it is decided, by cell."""
    return np.array([np.ones(len(cells.truth)), ~cells.is_handed])


def distance(cells: Cells, classes: int) -> Floats:
    """The terms of the mean distance: 1 and the distance, for each decided cell."""
    return _if_decided(cells, distances(cells, classes))


def near(cells: Cells, classes: int) -> Floats:
    """The terms of the share within one step: 1 and whether it is, for each decided cell."""
    is_near = (distances(cells, classes) <= 1) & (cells.predicted < classes)
    return _if_decided(cells, is_near.astype(np.float64))


def agreement(cells: Cells, classes: int) -> Floats:
    """The five terms of `quadratic_kappa`, for each decided cell."""
    truth, answer = cells.truth, steps_of_answers(cells, classes)
    return _if_decided(cells, truth, answer, truth**2 + answer**2, (truth - answer) ** 2)


def quadratic_kappa(sums: Floats) -> Floats:
    """Kappa with quadratic weights (Cohen 1968), from the sums of `agreement`."""
    cases, truth, answer, squares, squared_distance = sums
    by_chance = squares - 2 * divide(truth * answer, cases)
    return 1 - divide(squared_distance, by_chance * (by_chance > 1e-12 * squares))


def value_and_influences(
    formula: Callable[[Floats], Floats], terms: Floats, weight: Floats
) -> tuple[float, Floats]:
    """The formula of the weighted terms, and how far a unit of weight in each cell moves it."""
    sums = terms @ weight
    value, step = float(formula(sums)), 1e-6 * sums[0]
    if np.isnan(value):
        return value, np.zeros(len(weight))
    return value, np.nan_to_num(formula(sums[:, None] + step * terms) - value) / step
