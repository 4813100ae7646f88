"""Metrics of the whole matrix.

Each is a function of a few sums over the classes. Changing one cell changes two classes' terms,
so a jackknife costs the same for each cell, however many classes there are.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.outcomes import FN, FP, TN, TP, divide
from reportgen.tables.cells import Cells


class Sums(NamedTuple):
    """The sums over the classes from which every metric of a matrix follows."""

    right: Floats
    total: Floats
    chance: Floats
    true_squares: Floats
    predicted_squares: Floats
    true_classes: Floats
    predicted_classes: Floats
    precision: Floats
    recall: Floats
    f1: Floats
    weighted_precision: Floats
    weighted_f1: Floats


def _terms(right: Floats, true: Floats, predicted: Floats) -> Floats:
    """Each class's share of the sums. A never-predicted class has precision 0 in an average."""
    precision, f1 = divide(right, predicted, 0.0), divide(2 * right, true + predicted, 0.0)
    return np.array(
        [
            right,
            true,
            true * predicted,
            true * true,
            predicted * predicted,
            true > 0,
            predicted > 0,
            precision,
            divide(right, true, 0.0),
            f1,
            true * precision,
            true * f1,
        ]
    )


def _beyond_chance(sums: Sums) -> Floats:
    return sums.right * sums.total - sums.chance


def mcc(sums: Sums) -> Floats:
    """The correlation of Matthews 1975, as Gorodkin 2004 extends it to more classes."""
    of_truth = np.maximum(sums.total**2 - sums.true_squares, 0)
    of_answers = np.maximum(sums.total**2 - sums.predicted_squares, 0)
    varies = (sums.true_classes > 1.5) & (sums.predicted_classes > 1.5)
    return np.clip(divide(_beyond_chance(sums), np.sqrt(of_truth * of_answers) * varies), -1, 1)


def kappa(sums: Sums) -> Floats:
    """The agreement beyond chance of Cohen 1960. NaN where chance alone agrees fully."""
    one_answer = (sums.true_classes < 1.5) & (sums.predicted_classes < 1.5) & (sums.right > 0)
    room = sums.total**2 - sums.chance
    return np.clip(divide(_beyond_chance(sums), room * ~one_answer), -1, 1)


def two_class_sums(outcomes: Floats) -> Sums:
    """The sums of the matrices that have TP, FP, FN and TN along the first axis."""
    tp, fp, fn, tn = (outcomes[index] for index in (TP, FP, FN, TN))
    return Sums(*(_terms(tp, tp + fn, tp + fp) + _terms(tn, tn + fp, tn + fn)))


@dataclass(frozen=True)
class Matrix:
    """A confusion matrix, kept as its non-zero cells."""

    cells: Cells

    @cached_property
    def margins(self) -> Floats:
        """The right answers, true cases and predictions of each label."""
        cells = self.cells
        size = int(max(cells.truth.max(initial=0), cells.predicted.max(initial=0))) + 1
        right = cells.weight * (cells.truth == cells.predicted)
        return np.array(
            [
                np.bincount(cells.truth, right, size),
                np.bincount(cells.truth, cells.weight, size),
                np.bincount(cells.predicted, cells.weight, size),
            ],
            dtype=np.float64,
        )

    @cached_property
    def sums(self) -> Sums:
        return Sums(*_terms(*self.margins).sum(axis=1))

    @property
    def has_one_true_class(self) -> bool:
        return bool(self.sums.true_classes < 1.5)

    def with_each_cell_moved(self, step: Floats) -> Sums:
        """For each cell, the sums after adding its `step` to that cell alone."""
        truth, predicted = self.cells.truth, self.cells.predicted
        right = truth == predicted

        def change(margins: Floats, moved: list[Floats]) -> Floats:
            after = margins + np.array(moved)
            after[after < 1e-9 * np.abs(step)] = 0
            return _terms(*after) - _terms(*margins)

        in_row = change(self.margins[:, truth], [step * right, step, step * right])
        in_column = change(self.margins[:, predicted], [0 * step, 0 * step, step * ~right])
        return Sums(*(np.array(self.sums)[:, None] + in_row + in_column))


def running_sums(cells: Cells, step: Ints, steps: int) -> Sums:
    """The sums of the cells before each step, and last those of all. `step` is each cell's."""
    weight, nothing = cells.weight, np.zeros(len(step))
    right = weight * (cells.truth == cells.predicted)
    # A cell adds to the margins of its true class, and to those of its answer.
    label, at = np.concatenate([cells.truth, cells.predicted]), np.tile(step, 2)
    added = np.hstack([[right, weight, nothing], [nothing, nothing, weight]])
    order = np.lexsort([at, label])
    label, at = label[order], at[order]
    running = np.hstack([np.zeros((3, 1)), np.cumsum(added[:, order], axis=1)])
    before_label = running[:, np.searchsorted(label, label)]
    change = _terms(*(running[:, 1:] - before_label)) - _terms(*(running[:, :-1] - before_label))
    by_step = [np.bincount(at + 1, term, steps + 1) for term in change]
    return Sums(*np.cumsum(by_step, axis=1, dtype=np.float64))
