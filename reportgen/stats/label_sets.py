"""Cells whose keys are sets of labels: each label's outcomes, and which of them share a case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.curves import dot
from reportgen.stats.outcomes import FN, FP, TN, TP, Tally
from reportgen.tables.cells import LABELS_IN_WORD, Cells, word_keys


def _set_bits(words: Ints) -> tuple[Ints, Ints]:
    """For each bit that is set: the position of its word, and its place in that word."""
    positions, places = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for place in range(int(words.max(initial=0)).bit_length()):
        positions.append(np.flatnonzero((words & (1 << place)) != 0))
        places.append(np.full(len(positions[-1]), place))
    return np.concatenate(positions), np.concatenate(places)


def with_constant_answer(cells: Cells, given: Mask) -> Cells:
    """As if every case got the same labels."""
    by_truth = cells.merged(*word_keys("truth", len(given)))
    answers = {}
    for index, key in enumerate(word_keys("predicted", len(given))):
        places = np.flatnonzero(given[index * LABELS_IN_WORD :][:LABELS_IN_WORD])
        answers[key] = np.full(len(by_truth.truth), (1 << places).sum())
    return by_truth.rekeyed(**answers)


@dataclass(frozen=True)
class LabelSets:
    """A cell holds the cases that share a true set and a given one. `answer` names the latter."""

    cells: Cells
    labels: int
    answer: str = "predicted"

    @cached_property
    def _entries(self) -> tuple[Ints, Ints]:
        """Every label that is true or given: its cell, and its place in a table of outcomes.

        Most labels of a case are true negatives, which so take no room.
        """
        cells, slots = [], []
        keys = zip(
            word_keys("truth", self.labels), word_keys(self.answer, self.labels), strict=True
        )
        for index, (truth_key, answer_key) in enumerate(keys):
            true, given = self.cells.keys[truth_key], self.cells.keys[answer_key]
            for outcome, words in ((TP, true & given), (FP, given & ~true), (FN, true & ~given)):
                positions, places = _set_bits(words)
                cells.append(positions)
                slots.append(outcome * self.labels + index * LABELS_IN_WORD + places)
        return np.concatenate(cells), np.concatenate(slots)

    def _by_outcome(self, values: Floats) -> Floats:
        cell, slot = self._entries
        sums = np.bincount(slot, values[cell], 4 * self.labels).astype(np.float64)
        four = sums.reshape(4, self.labels)
        four[TN] = np.maximum(values.sum() - four.sum(axis=0), 0)
        return four

    @cached_property
    def cases(self) -> Floats:
        """TP, FP, FN and TN along the first axis, and the labels along the second."""
        return self._by_outcome(self.cells.sums["cases"])

    @cached_property
    def tally(self) -> Tally:
        # An empty outcome must not keep what rounding leaves of a difference.
        weight, weight_sq = (
            self._by_outcome(self.cells.sums[name]) * (self.cases > 0)
            for name in ("weight", "weight_sq")
        )
        return Tally(weight, weight_sq)

    def per_case(self, by_outcome: Floats) -> Floats:
        """For each cell, the sum over the labels of the number that its outcome has."""
        cell, slot = self._entries
        beyond_negatives = (by_outcome - by_outcome[TN]).ravel()
        sums = np.bincount(cell, beyond_negatives[slot], len(self.cells.truth))
        return np.asarray(sums + by_outcome[TN].sum())

    def count_of(self, *outcomes: int) -> Floats:
        """For each cell, how many of its labels have one of these outcomes."""
        counted = np.zeros((4, self.labels))
        counted[list(outcomes)] = 1
        return self.per_case(counted)

    @cached_property
    def is_exact(self) -> Mask:
        return np.asarray(self.count_of(FP, FN) == 0)

    def spread(self, per_case: Floats) -> float:
        """Σw²(x − mean)²: the variance of a total, with the case as the unit."""
        mean = dot(self.cells.weight, per_case) / self.cells.total("weight")
        return dot(self.cells.sums["weight_sq"], (per_case - mean) ** 2)

    def swaps(self) -> Floats:
        """By the label missed and the label added: the weight of the cases with both mistakes."""
        cell, slot = self._entries
        outcome, label = np.divmod(slot, self.labels)
        missed_in, missed = cell[outcome == FN], label[outcome == FN]
        added_in, added = cell[outcome == FP], label[outcome == FP]
        swaps = np.zeros((self.labels, self.labels))
        for code in np.unique(missed):
            weight, rows = np.zeros(len(self.cells.truth)), missed_in[missed == code]
            weight[rows] = self.cells.weight[rows]
            swaps[code] = np.bincount(added, weight[added_in], self.labels)
        return swaps
