"""The heavy cases that a weighted sample may lack.

Where 150 passed cases stand for 105,000, one more miss would weigh 700, however light the
positive cases in the sample are. So a cell may hide cases as heavy as the rows with its decision.
The method is our own: see docs/metrics.md, Weights.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.outcomes import (
    FN,
    FP,
    SAME_DECISION,
    SAME_TRUTH,
    TN,
    TP,
    Tally,
    divide,
    each_against_rest,
)
from reportgen.tables.cells import STRATUM, Cells, rescaled
from reportgen.tables.counts import ScoreTable

# Fewer rows than this do not show how heavy the rows with their decision can be.
_TELLING_ROWS = 10
# Weights that vary more within a class (as Kish's design effect) follow something else too.
_MOST_NOISE = 1.5


def _explains(group: Ints, cases: Floats, weight: Floats, weight_sq: Floats) -> bool:
    """Whether the cells of each group have one mean weight, but for the noise within them."""
    means = divide(np.bincount(group, weight), np.bincount(group, cases))
    apart = float((cases * np.log(weight / cases / means[group]) ** 2).sum())
    noise = float((cases * (cases * weight_sq / weight**2 - 1)).sum() / cases.sum())
    degrees = len(group) - len(np.unique(group))
    # About the 99.9% point of chi-square.
    return apart <= max(noise, 1e-9) * (degrees + 5 * math.sqrt(degrees) + 5)


def _are_equal(cases: Floats, weight: Floats, weight_sq: Floats) -> bool:
    return bool(cases.sum() * weight_sq.sum() <= (1 + 1e-9) * weight.sum() ** 2)


def follows_truth(
    truth: Ints, answer: Ints, cases: Floats, weight: Floats, weight_sq: Floats
) -> bool:
    """Whether the weights are equal, or the true class explains them and the answer does not."""
    if _are_equal(cases, weight, weight_sq):
        return True
    sums = cases, weight, weight_sq
    in_class, total, squares = (np.bincount(truth, values) for values in sums)
    if (in_class * squares > _MOST_NOISE * total**2).any():
        return False
    return _explains(truth, *sums) and not _explains(answer - answer.min(), *sums)


def cases_of(cells: Cells, classes: int) -> Floats:
    """The number of cases, without weights, by outcome and class."""
    counted = dict.fromkeys(("weight", "weight_sq"), cells.sums["cases"])
    return each_against_rest(replace(cells, sums=counted), classes).weight


def _by_decision(values: Floats) -> Floats:
    return np.asarray(values + values[SAME_DECISION])


@dataclass(frozen=True)
class Weighting:
    """How heavy the unseen cases of a source may be, if its weights follow more than truth."""

    # By outcome and class: Σw²/Σw of the rows with that decision. 0 for a label that needs none.
    units: Floats
    # Whether the answers are another model's, and not those by which rows may have been picked.
    any_answer: bool = False

    @classmethod
    def of_tally(cls, tally: Tally, cases: Floats, applies: Mask | bool = True) -> "Weighting":
        """From a tally and its `cases_of`, for the columns to which it `applies`."""
        weight, weight_sq = tally.weight.sum(axis=0), tally.weight_sq.sum(axis=0)
        units = divide(_by_decision(tally.weight_sq), _by_decision(tally.weight), 0.0)
        # A rare decision can lack the heavy rows by chance, as those of a thinly sampled region.
        expected = divide(weight**2, weight_sq) * divide(_by_decision(cases), cases.sum(axis=0))
        anywhere = divide(weight_sq, weight) * (expected < _TELLING_ROWS)
        return cls(np.fmax(units, anywhere) * applies)

    @classmethod
    def of(cls, judged: Cells, classes: int) -> "Weighting | None":
        """From judged cells. None without weights, or if they follow the truth alone."""
        cells = judged.merged("truth", "predicted")
        sums = cells.sums["cases"], cells.weight, cells.sums["weight_sq"]
        # Strata are set before the truth is known, however closely a proxy follows it.
        is_sample = STRATUM in judged.keys
        if _are_equal(*sums) if is_sample else follows_truth(cells.truth, cells.predicted, *sums):
            return None
        decided = cells.decided
        return cls.of_tally(each_against_rest(decided, classes), cases_of(decided, classes))

    @classmethod
    def of_labels(cls, tally: Tally, cases: Floats) -> "Weighting | None":
        """From a tally of labels, each against its absence. None if no label needs it."""
        applies = []
        for sums in zip(cases.T, tally.weight.T, tally.weight_sq.T, strict=True):
            (outcomes,) = np.nonzero(sums[1] * sums[2])
            kept = (values[outcomes] for values in sums)
            applies.append(not follows_truth(outcomes % 2, outcomes // 2, *kept))
        return cls.of_tally(tally, cases, np.array(applies)) if any(applies) else None

    def against_rest(self, code: int) -> "Weighting":
        """The weighting of two classes: this one, and then all the others."""
        return replace(self, units=np.column_stack([self.units[:, code], self.units[::-1, code]]))

    def of_other_models(self) -> "Weighting":
        """The weighting for another model, either of whose decisions can hide any weight.

        The rows may have been picked by today's decision.
        """
        return Weighting(np.tile(self.units.max(axis=0), (4, 1)), any_answer=True)

    def marked(self, tally: Tally, sampled: Tally | None = None, code: int | None = None) -> Tally:
        """The tally with its `unseen`. `sampled` is the tally before its class mix was set.

        Its columns are the classes or, with `code`, cuts for that class.
        """
        sampled, whole = sampled or tally, self.units if code is None else self.units[:, [code]]
        weight, weight_sq = _by_decision(sampled.weight), _by_decision(sampled.weight_sq)
        own = divide(weight_sq, weight, 0.0)
        # A slice takes the whole's weights, as far as its own rows are as heavy as those.
        borrowed = whole * np.minimum(divide(own, whole, 0.0).max(axis=0), 1.0)
        is_telling = weight >= _TELLING_ROWS * np.where(own > 0, own, np.inf)
        borrowed = np.where(is_telling, np.minimum(borrowed, own.max(axis=0)), borrowed)
        now, before = (one.weight + one.weight[SAME_TRUTH] for one in (tally, sampled))
        unseen = np.maximum(own, borrowed) * divide(now, before, 1.0) * (whole > 0)
        return replace(tally, unseen=unseen)


def shared(extra: Floats) -> Floats:
    """Unseen weight, shrunk along the last axis: not every class will lack all that it may."""
    return np.asarray(extra / np.sqrt(np.maximum((extra > 0).sum(axis=-1, keepdims=True), 1)))


def unseen_cells(cells: Cells, tally: Tally, extra: Floats, positive: int | None) -> list[Cells]:
    """A table of cells for each way in which the sample may lack right or wrong answers.

    `extra` is their weight, by outcome and class. They have their true class's mean amounts.
    """
    by_class = cells.merged("truth")
    truth, size = by_class.truth, tally.weight.shape[1]
    if size < 2 or tally.unseen is None:
        return []
    second, heaviest = np.argsort(tally.unseen[TP], kind="stable")[-2:]
    answers = {TP: truth, FN: np.where(truth == heaviest, second, heaviest)}
    lacking = []
    for outcome, predicted in answers.items():
        for side in (truth == positive, truth != positive):
            weight = shared(extra[outcome, truth] * side)
            if weight.any():
                sums = rescaled(by_class.sums, weight / by_class.weight)
                lacking.append(
                    Cells({"truth": truth, "predicted": predicted}, sums).take(weight > 0)
                )
    return lacking


def with_unseen_scores(table: ScoreTable, outcome: int, extra: float, flagged: float) -> ScoreTable:
    """The table with `extra` weight of that outcome, where the heavy rows of its decision lie.

    `flagged` is the share of the weight that is flagged.
    """
    both = {
        name: table.positive[name] + table.negative[name]
        for name in ("weight", "weight_sq", "risk")
        if name in table.positive
    }
    running = both["weight"].cumsum()
    is_flagged = running - both["weight"] / 2 < flagged * running[-1]
    squares = both["weight_sq"] * (is_flagged == (outcome in (TP, FP)))
    if not squares.any():
        squares = np.zeros(len(running))
        squares[0 if outcome in (TP, FP) else -1] = 1.0
    factor = divide(extra * squares / squares.sum(), both["weight"], 0.0)
    sides = [table.positive, table.negative]
    own = int(outcome in (FP, TN))
    sides[own] = sides[own] | {name: sides[own][name] + factor * both[name] for name in both}
    return replace(table, positive=sides[0], negative=sides[1])
