"""Finding the most promising rule in tables of the searched half.

A rule's merit is the log-likelihood ratio of a rate of its own, less what its freedom would earn
by chance. Merit only chooses what to test; the holdout half decides what is true.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.result.discovery import Failing
from reportgen.stats.outcomes import divide
from reportgen.tables.discovery import (
    CASES,
    EXPECTED,
    WEIGHT,
    WEIGHT_SQ,
    WRONG,
    Axis,
    Condition,
    Crossing,
    Rule,
)

# What it takes to prefer one kind of mistake to all, an edge to an open end, and one more digit.
_FOR_ONE_SIDE = 3.0
_FOR_AN_EDGE = 3.0
_FOR_A_DIGIT = 0.7
_TINY = 1e-12


class CandidateRule(NamedTuple):
    rule: Rule
    failing: Failing
    merit: float


@cache
def _ranges(bands: int, values: int) -> tuple[Ints, Ints]:
    """The starts and stops of every run of bands but the whole, and of every value."""
    starts, stops = np.triu_indices(bands + 1, k=1)
    is_part = stops - starts < bands
    singles = np.arange(bands, bands + values)
    return np.append(starts[is_part], singles), np.append(stops[is_part], singles + 1)


def _summed(table: Floats, dimension: int, starts: Ints, stops: Ints) -> Floats:
    running = np.insert(np.cumsum(table, axis=dimension), 0, 0.0, axis=dimension)
    return np.take(running, stops, dimension) - np.take(running, starts, dimension)


def _with_whole(table: Floats) -> tuple[Floats, Floats]:
    """And its sums by side. Both expect as many mistakes on each side as the table has."""
    table = table.copy()
    cells = table.reshape(-1, *table.shape[-2:])
    whole = cells.sum(axis=0)
    cells[..., EXPECTED] *= divide(whole[:, WRONG], whole[:, EXPECTED], 0.0)
    return table, cells.sum(axis=0)


def _surprise(wrong: Floats, expected: Floats, weight: Floats) -> Floats:
    """The binomial log-likelihood ratio."""
    surprise = np.zeros_like(wrong)
    for seen, foreseen in ((wrong, expected), (weight - wrong, weight - expected)):
        floor = _TINY * weight
        surprise += seen * np.log(np.maximum(seen, floor) / np.maximum(foreseen, floor))
    return surprise


def _awkwardness(edge: float) -> float:
    digits = Decimal(repr(edge)).normalize().as_tuple().digits if edge else ()
    return _FOR_AN_EDGE + _FOR_A_DIGIT * (len(digits) - 0.5 * (digits[-1:] == (5,)))


@dataclass(frozen=True)
class Scanner:
    # The sides that each way of failing counts.
    sides: Mapping[Failing, list[int]]
    # The fewest cases that a group, and the rest, must have in this half.
    fewest: float
    # Whether each rate of error is materially above its counterpart elsewhere.
    matters: Callable[[Floats, Floats], Mask]

    def _merits(self, groups: Floats, whole: Floats, failing: Failing) -> Floats:
        """`groups` has a row of sums by side for each, and `whole` one such row."""
        sides = self.sides[failing]
        own = reduce(np.add, (groups[:, side] for side in sides))
        rest = whole[sides].sum(axis=0) - own
        is_open = own[:, WRONG] > own[:, EXPECTED]
        is_open &= np.minimum(own[:, CASES], rest[:, CASES]) >= self.fewest
        is_open &= np.minimum(own[:, WEIGHT_SQ], rest[:, WEIGHT]) > 0
        own, rest = own[is_open].T, rest[is_open].T

        surprise = sum(_surprise(sums[WRONG], sums[EXPECTED], sums[WEIGHT]) for sums in (own, rest))
        elsewhere = own[EXPECTED] * divide(rest[WRONG], rest[EXPECTED], 1.0) / own[WEIGHT]
        matters = self.matters(own[WRONG] / own[WEIGHT], elsewhere)
        merits = np.full(len(groups), -np.inf)
        merits[is_open] = np.where(matters, surprise * own[WEIGHT] / own[WEIGHT_SQ], -np.inf)
        if failing != "error_rate":
            merits -= _FOR_ONE_SIDE
        return merits

    def _candidate_rules(
        self, crossing: Crossing, table: Floats, alternatives: int
    ) -> Iterator[CandidateRule]:
        """The best of a rough table for each way of failing. It is one of `alternatives` tables."""
        table, whole = _with_whole(table)
        ranges = [_ranges(axis.bands(rough=True), len(axis.values)) for axis in crossing]
        for dimension, (starts, stops) in enumerate(ranges):
            table = _summed(table, dimension, starts, stops)
        groups = table.reshape(-1, *whole.shape)
        freedom = math.log(alternatives * math.prod(axis.size(rough=True) for axis in crossing))
        for failing in self.sides:
            merits = self._merits(groups, whole, failing)
            places = np.unravel_index(merits.argmax(), table.shape[:-2])
            rule = tuple(
                _from_rough(axis, starts[place], stops[place])
                for axis, (starts, stops), place in zip(crossing, ranges, places, strict=True)
            )
            yield CandidateRule(rule, failing, float(merits.max()) - freedom)

    def best(self, tables: Mapping[Crossing, Floats]) -> CandidateRule:
        by_depth = Counter(map(len, tables))
        candidates = [
            candidate
            for crossing, table in tables.items()
            for candidate in self._candidate_rules(crossing, table, by_depth[len(crossing)])
        ]
        return max(candidates, key=lambda candidate: candidate.merit)

    def _with_best_band(
        self, candidate: CandidateRule, table: Floats, dimension: int
    ) -> CandidateRule:
        table, whole = _with_whole(table)
        for other, (_, start, stop) in enumerate(candidate.rule):
            if other != dimension:
                table = _summed(table, other, np.array([start]), np.array([stop]))
        axis = candidate.rule[dimension].axis
        starts, stops = _ranges(axis.bands(), 0)
        groups = _summed(table, dimension, starts, stops).reshape(-1, *whole.shape)
        awkwardness = np.array([0.0, *map(_awkwardness, axis.edges), 0.0])
        merits = self._merits(groups, whole, candidate.failing)
        best = (merits - awkwardness[starts] - awkwardness[stops]).argmax()
        rule = list(candidate.rule)
        rule[dimension] = Condition(axis, int(starts[best]), int(stops[best]))
        return candidate._replace(rule=tuple(rule))

    def sharpened(self, candidate: CandidateRule, fine_table: Floats) -> CandidateRule:
        """Each band's edges are moved in turn, twice over."""
        banded = [index for index, condition in enumerate(candidate.rule) if condition.is_band]
        for dimension in banded * 2:
            candidate = self._with_best_band(candidate, fine_table, dimension)
        return candidate


def _from_rough(axis: Axis, start: int, stop: int) -> Condition:
    starts = axis.rough_starts
    return Condition(axis, starts[start], starts[stop])
