"""Weighted samples of a known population, for the designs in coverage.py."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Self

import numpy as np
from simulated import binormal, cells_of_rows, risk_of, score_table

from reportgen.arrays import Floats, Ints, Mask
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts

DESIGNS = ("decision", "score_band", "region")
_POPULATION = 400_000


@dataclass(frozen=True)
class Rows:
    """Today's answers and a challenger's, with what a design can sample by."""

    truth: Ints
    predicted: Ints
    alternative: Ints
    risk: Floats
    amount: Floats
    # From 0, which is the most suspect.
    band: Ints
    is_remote: Mask
    in_slice: Mask
    weight: Floats

    def take(self, rows: Ints | Mask) -> Self:
        return type(self)(*(getattr(self, one.name)[rows] for one in fields(self)))

    def cells(self, *keys: str) -> Cells:
        flagged, passed = 1.0 * (self.truth == 0), self.truth * self.amount
        missed = np.minimum(np.abs(self.truth - self.risk), 1 - 1e-15)
        return cells_of_rows(
            {key: getattr(self, key) for key in ("truth", "predicted", *keys)},
            self.weight,
            if_flagged=flagged,
            if_passed=passed,
            swing=flagged - passed,
            log_loss=-np.log1p(-missed),
            brier=missed**2,
        )

    def counts(self) -> Counts:
        return Counts(self.cells(), score_table(self.truth == 1, self.risk, self.weight))

    def answers(self) -> Counts:
        return Counts(
            cells_of_rows({"truth": self.truth, "predicted": self.predicted}, self.weight)
        )


def _rows(
    rng: np.random.Generator, answers: Sequence[Ints | Mask], risk: Floats, band: Ints
) -> Rows:
    size = len(risk)
    amount = 20 * rng.lognormal(-0.125, 0.5, size)
    is_remote, in_slice = rng.random(size) < 0.7, rng.random(size) < 0.25
    truth, predicted, alternative = (one.astype(np.int64) for one in answers)
    return Rows(
        truth, predicted, alternative, risk, amount, band, is_remote, in_slice, np.ones(size)
    )


@cache
def two_classes(prevalence: float, distance: float) -> Rows:
    """Each model flags twice as many cases as are positive."""
    rng = np.random.default_rng(0)
    truth, score = binormal(rng, _POPULATION, prevalence, distance)
    other = score + rng.normal(0.3 * truth, 0.5)
    cuts = np.quantile(score, [1 - 2 * prevalence, 0.6])
    answers = [truth, score >= cuts[0], other >= np.quantile(other, 1 - 2 * prevalence)]
    band = (score[:, None] < cuts).sum(axis=1)
    return _rows(rng, answers, risk_of(score, prevalence, distance), band)


@cache
def more_classes(classes: int, accuracy: float, as_sets: bool = False) -> Rows:
    """Class 0 holds 95% of the cases. As sets, it has no label, and some cases have a second."""
    rng = np.random.default_rng(0)
    truth = rng.integers(1, classes, _POPULATION) * (rng.random(_POPULATION) < 0.05)
    second = np.where(rng.random(_POPULATION) < 0.3, truth % (classes - 1) + 1, truth) * (truth > 0)

    def answer(right: float) -> Ints:
        is_right = rng.random(_POPULATION) < np.where(truth, right, 0.99)
        other = rng.integers(1, classes, _POPULATION)
        wrong = np.where((truth > 0) & (rng.random(_POPULATION) < 0.7), 0, other)
        return np.where(is_right, truth, wrong)

    predicted = answer(accuracy)
    answers = [truth, predicted, np.where(rng.random(_POPULATION) < 0.5, predicted, answer(0.9))]
    if as_sets:
        answers = [((1 << one) | (1 << second) * (one == truth)) >> 1 for one in answers]
    is_suspect = rng.random(_POPULATION) < np.where(truth, 0.6, 0.2)
    return _rows(rng, answers, rng.random(_POPULATION), np.where(predicted, 0, 2 - is_suspect))


class Design:
    """About 1,000 light rows, and `heavy` rows that stand for most of the population."""

    def __init__(self, population: Rows, name: str, heavy: int) -> None:
        strata: dict[str, tuple[Ints, list[float]]] = {
            "decision": (1 * (population.band > 0), [1_000, heavy]),
            "score_band": (population.band, [1_000, heavy / 2, heavy / 2]),
            "region": (1 * population.is_remote, [1_000, heavy]),
        }
        stratum, sizes = strata[name]
        self._population, self._sizes = population, np.array(sizes)
        self._members = [np.flatnonzero(stratum == code) for code in range(len(sizes))]
        self._weights = np.array([len(members) for members in self._members]) / self._sizes

    def sample(self, rng: np.random.Generator) -> Rows:
        sizes = rng.poisson(self._sizes)
        picked = [rng.choice(one, size) for one, size in zip(self._members, sizes, strict=True)]
        rows = self._population.take(np.concatenate(picked))
        rows.weight[:] = np.repeat(self._weights, sizes)
        return rows
