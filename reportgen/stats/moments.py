"""The terms that cells add to a few sums, and the figures that follow from those."""

from collections.abc import Callable

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.outcomes import divide
from reportgen.tables.cells import Cells


def steps_of_answers(cells: Cells, classes: int) -> Ints:
    """An answer that is no class counts as the one furthest from the truth."""
    furthest = np.where(2 * cells.truth >= classes - 1, 0, classes - 1)
    return np.where(cells.predicted >= classes, furthest, cells.predicted)


def distances(cells: Cells, classes: int) -> Floats:
    return np.asarray(np.abs(steps_of_answers(cells, classes) - cells.truth), np.float64)


def _if_decided(cells: Cells, *terms: Floats | Ints) -> Floats:
    return np.asarray(np.array([np.ones(len(cells.truth)), *terms]) * ~cells.is_handed)


def decided(cells: Cells) -> Floats:
    return np.array([np.ones(len(cells.truth)), ~cells.is_handed])


def distance(cells: Cells, classes: int) -> Floats:
    return _if_decided(cells, distances(cells, classes))


def near(cells: Cells, classes: int) -> Floats:
    is_near = (distances(cells, classes) <= 1) & (cells.predicted < classes)
    return _if_decided(cells, is_near.astype(np.float64))


def agreement(cells: Cells, classes: int) -> Floats:
    truth, answer = cells.truth, steps_of_answers(cells, classes)
    return _if_decided(cells, truth, answer, truth**2 + answer**2, (truth - answer) ** 2)


def quadratic_kappa(sums: Floats) -> Floats:
    """One less the squared distance, over that of answers that are shuffled among the cases."""
    cases, truth, answer, squares, squared_distance = sums
    by_chance = squares - 2 * divide(truth * answer, cases)
    return 1 - divide(squared_distance, by_chance * (by_chance > 1e-12 * squares))


def value_and_influences(
    formula: Callable[[Floats], Floats], terms: Floats, weight: Floats
) -> tuple[float, Floats]:
    """The figure, and how far one unit of weight in each cell moves it."""
    sums = terms @ weight
    value, step = float(formula(sums)), 1e-6 * sums[0]
    if np.isnan(value):
        return value, np.zeros(len(weight))
    return value, np.nan_to_num(formula(sums[:, None] + step * terms) - value) / step
