"""Cells whose keys are sets of labels: each label's outcomes, and which of them share a case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.clusters import Influence
from reportgen.stats.costs import shifted_measure
from reportgen.stats.curves import dot
from reportgen.stats.outcomes import FN, FP, TN, TP, Tally
from reportgen.tables.cells import CLUSTER_BUCKET, Cells, Moment, word_keys
from reportgen.tasks import LABELS_IN_WORD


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

        Most labels of a case are true negatives, and those are left out to save room.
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

    def by_outcome(self, name: str, bucket: Ints | None = None) -> Floats:
        """A sum by outcome (TP, FP, FN and TN), label and, if each cell's is given, bucket."""
        (cell, slot), values = self._entries, self.cells.sums[name]
        totals = values.sum() if bucket is None else np.bincount(bucket, values)
        if bucket is not None:
            slot = slot * totals.size + bucket[cell]
        sums = np.bincount(slot, values[cell], 4 * self.labels * totals.size).astype(np.float64)
        four = sums.reshape(4, self.labels, *totals.shape)
        four[TN] = np.maximum(totals - four.sum(axis=0), 0)
        return four

    @cached_property
    def cases(self) -> Floats:
        return self.by_outcome("cases")

    @cached_property
    def tally(self) -> Tally:
        # An empty outcome must not keep what rounding leaves of a difference.
        return Tally(
            *(self.by_outcome(name) * (self.cases > 0) for name in ("weight", "weight_sq"))
        )

    @cached_property
    def by_bucket(self) -> dict[str, Floats]:
        """Every sum by outcome, label and bucket. A largest value is that of all the cells."""
        bucket = self.cells.keys.get(CLUSTER_BUCKET, np.zeros_like(self.cells.truth))
        occurs = self.by_outcome("cases", bucket) > 0
        return {
            name: occurs
            * (sums.max() if Moment.of(name) is Moment.LARGEST else self.by_outcome(name, bucket))
            for name, sums in self.cells.sums.items()
        }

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

    def with_cost(self, fixed: Floats, added: Floats, missed: Floats) -> Cells:
        """Adds the measure `cost`, where each case has prices of its own.

        It is `fixed`, plus `added` times the case's price of a label added, plus `missed` times
        that of one missed. Its largest value is an upper bound.
        """
        sums = dict(self.cells.sums)
        for moment in (Moment.SUM, Moment.CROSS, Moment.LARGEST):
            sums["cost" + moment] = (
                added * sums["if_flagged" + moment] + missed * sums["if_passed" + moment]
            )
        fp, fn, swing = (
            sums[name + Moment.SQUARE] for name in ("if_flagged", "if_passed", "swing")
        )
        squares = added**2 * fp + missed**2 * fn + added * missed * (fp + fn - swing)
        cells = Cells(self.cells.keys, sums | {"cost" + Moment.SQUARE: squares})
        return cells.with_sums(shifted_measure(cells, "cost", fixed))

    def influence(self, per_case: Floats) -> Influence:
        """Of a total, with the case as the unit. Its squares add up to the total's variance.

        `per_case` has a number for each cell, or the three rows that `with_cost` takes.
        """
        # Sets are too many to be classes, so the cases count as one.
        one_class = np.zeros_like(self.cells.truth)
        if per_case.ndim > 1:
            return Influence.of_mean(self.with_cost(*per_case).rekeyed(truth=one_class), "cost")
        each = per_case - dot(self.cells.weight, per_case) / self.cells.total("weight")
        # Where every case has the mean, only rounding is left.
        each[np.abs(each) < 1e-12 * np.abs(per_case)] = 0
        return Influence.of_cells(self.cells.rekeyed(truth=one_class), each)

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
