"""The four outcomes at the cut that a condition sets, and how they vary when it is set anew."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.curves import Ranking, side_sums
from reportgen.stats.intervals import seeded_draws
from reportgen.stats.outcomes import Ratio, divide
from reportgen.tables.counts import PeriodScores, ScoreTable

# A rate that meets its level exactly must not miss it by rounding.
_ROUNDING = 1e-12
# Entries from the cut to each edge of the blocks that are drawn.
_OFFSETS = np.unique(np.geomspace(1, 1e8, 36).astype(np.int64))
# Places in a period's queue, as multiples of its top, by which periods are pooled.
_PLACES = np.array([0, 0.25, 0.5, 0.7, 0.85, 1, 1.15, 1.3, 1.5, 2, 4, np.inf])
# The share of the flagged cases on each side of the cut that gives the curve's slope.
_NEAR = 0.3
_FLAG_RATE = Ratio((1, 1, 0, 0), (0, 0, 1, 1))
# The ratio that each condition keeps at its level.
_FIXED = {
    "fpr": Ratio((0, 1, 0, 0), (0, 0, 0, 1)),
    "precision": Ratio((1, 0, 0, 0), (0, 1, 0, 0)),
    "recall": Ratio((1, 0, 0, 0), (0, 0, 1, 0)),
    "flag_rate": _FLAG_RATE,
    "top": _FLAG_RATE,
}


def _running(weights: Floats) -> Floats:
    """The running sums along the first axis, starting with 0."""
    running = np.zeros((len(weights) + 1, *weights.shape[1:]))
    np.cumsum(weights, axis=0, out=running[1:])
    return running


def _cut(
    positive: Floats, negative: Floats, condition: str, level: float, splits: Mask | bool
) -> tuple[Floats, Floats]:
    """For each column: how many entries are flagged, and the outcomes.

    An entry is flagged whole or not at all, unless it `splits`.
    """
    tp, fp = _running(positive), _running(negative)
    if condition == "precision":
        room = tp * (1 + _ROUNDING) - level * (tp + fp)
    elif condition == "recall":
        room = level * tp[-1] * (1 - _ROUNDING) - tp
    elif condition == "fpr":
        room = level * fp[-1] * (1 + _ROUNDING) - fp
    elif condition == "flag_rate":
        room = level * (tp[-1] + fp[-1]) * (1 + _ROUNDING) - tp - fp
    else:
        room = level - tp - fp
    entries, each = len(positive), np.arange(positive.shape[1])
    last = entries - np.argmax(room[::-1] >= 0, axis=0)
    after = np.minimum(last + 1, entries)
    part = np.where(
        np.broadcast_to(splits | (condition == "top"), entries)[after - 1],
        divide(room[last, each], room[last, each] - room[after, each], 0.0),
        condition == "recall",
    )
    hits, alarms = (one[last, each] * (1 - part) + one[after, each] * part for one in (tp, fp))
    return last + part * (after - last), np.array([hits, alarms, tp[-1] - hits, fp[-1] - alarms])


def by_chance(positives: float, flagged: float) -> Floats:
    """The outcomes where those shares of the cases are positive and, at random, flagged."""
    return np.outer([flagged, 1 - flagged], [positives, 1 - positives]).ravel()


def _drawn(rng: np.random.Generator, count: int, weight: Floats, squares: Floats) -> Floats:
    """One side's blocks, between half a case above all scores and half a case below."""
    unit = divide(squares, weight, 0.0)
    seen = unit[weight > 0] if weight.any() else np.ones(1)
    shape = np.concatenate([[0.5], divide(weight, unit, 0.0), [0.5]])
    unit = np.concatenate([seen[:1], unit, seen[-1:]])
    return np.asarray(rng.standard_gamma(shape[:, None], (len(shape), count)) * unit[:, None])


@dataclass(frozen=True)
class Cut:
    """The cut of a ranking at which `condition` is at `level`."""

    ranking: Ranking
    condition: str
    level: float

    @classmethod
    def of(cls, table: ScoreTable, condition: str, level: float) -> "Cut":
        """One cut for all the table's cases."""
        return cls(Ranking(*side_sums(table)), condition, level)

    @classmethod
    def in_each_period(cls, table: PeriodScores, top: float) -> "Cut":
        """The periods as one ranking, by each case's place in its own period."""
        cases = _running(table.positive["weight"] + table.negative["weight"])
        bounds = cases[np.append(table.starts, len(cases) - 1)]
        ends = np.minimum(bounds[:-1, None] + top * _PLACES, bounds[1:, None])
        pooled = (np.diff(np.interp(ends, cases, _running(one))).sum(0) for one in side_sums(table))
        flagged = float(np.minimum(np.diff(bounds), top).sum())
        return cls(Ranking(*(np.maximum(one, 0) for one in pooled)), "top", flagged)

    @cached_property
    def _found(self) -> tuple[Floats, Floats]:
        sides = self.ranking.positive[:, None], self.ranking.negative[:, None]
        return _cut(*sides, self.condition, self.level, splits=False)

    @property
    def entries(self) -> float:
        """How many are flagged. A fraction is the share of the last one's ties."""
        return float(self._found[0][0])

    @property
    def outcomes(self) -> Floats:
        return self._found[1][:, 0]

    def draws(self, confidence: float, fixed_mix: bool) -> Floats:
        """Plausible outcomes, with the cut found anew in each: the bootstrap of Rubin 1981.

        Our own: entries are merged into blocks that grow with their distance from the cut, so the
        work hardly grows with the table.
        """
        ranking, size = self.ranking, len(self.ranking.positive)
        around = int(self.entries) + np.concatenate([-_OFFSETS, [0], _OFFSETS])
        starts = np.unique(np.clip(around, 0, size - 1))
        rng, count = seeded_draws(confidence)
        sides = (ranking.positive, ranking.positive_sq), (ranking.negative, ranking.negative_sq)
        drawn = np.array(
            [_drawn(rng, count // 4, *(np.add.reduceat(x, starts) for x in one)) for one in sides]
        )
        totals, sums = np.array([weight.sum() for weight, _ in sides])[:, None], drawn.sum(axis=1)
        scale = totals / sums if fixed_mix else totals.sum() / sums.sum(axis=0, keepdims=True)
        positive, negative = drawn * scale[:, None]
        splits = np.concatenate([[False], np.diff(starts, append=size) > 1, [False]])
        return _cut(positive, negative, self.condition, self.level, splits)[1]

    def _near(self) -> tuple[Floats, Floats]:
        """The running weight, and its values a little before and after the cut."""
        cases = _running(self.ranking.positive + self.ranking.negative)
        flagged = self.outcomes[:2].sum()
        return cases, flagged + _NEAR * min(flagged, cases[-1] - flagged) * np.array([-1, 1])

    def telling_entries(self) -> Ints:
        """The entries at which a coarser table must end one, to give the same `influences`."""
        cases, near = self._near()
        ends = np.append(cases.searchsorted(near), int(self.entries) + np.arange(2))
        return np.asarray(np.clip(ends - 1, 0, len(cases) - 2))

    def influences(self, ratio: Ratio) -> tuple[Floats, Floats]:
        """On the ratio, of a positive and of a negative case in each entry, up to a factor.

        A case also moves the cut, which moves the ratio by the slope of the curve there.
        """
        cases, near = self._near()
        hits = np.diff(np.interp(near, cases, _running(self.ranking.positive)))[0]
        alarms = near[1] - near[0] - hits
        loosened = np.array([hits, alarms, -hits, -alarms])
        own, fixed = (one.influences(self.outcomes) for one in (ratio, _FIXED[self.condition]))
        tp, fp, fn, tn = own - divide(own @ loosened, fixed @ loosened, 0.0) * fixed
        flagged = np.clip(self.entries - np.arange(len(cases) - 1), 0, 1)
        return fn + flagged * (tp - fn), tn + flagged * (fp - tn)
