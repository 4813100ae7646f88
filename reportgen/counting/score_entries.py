"""From fetched scores to score tables, in NumPy."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.prepare.groups.dimensions import Dimension
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.sources.base import Arrays
from reportgen.tables.counts import ScoreTable
from reportgen.tables.requests import CountRequest, RowCosts
from reportgen.tasks import Outcome

_SUMS = ("weight", "weight_sq", "risk", "if_flagged", "if_passed")
# Runs of negative cases are cut at about this many ranks, for the charts and the what-if.
_MARKS = 1_000
# Up to this many groups, a scan for each is faster and smaller than a sort.
_FEW_GROUPS = 32
# From this many, the lower and the upper half are sorted side by side.
_MANY_SCORES = 4_000_000


class Sides(NamedTuple):
    """The positive and the negative cases: `score`, and each dimension's codes.

    Bare scores are one to a row, in any order. Otherwise they rise, and come with `weight` and
    the other sums; bins also have `highest`.
    """

    positive: Arrays
    negative: Arrays

    @property
    def binned(self) -> bool:
        return "highest" in self.positive


def whole_table(sides: Sides, scale: ScoreScale, request: CountRequest) -> ScoreTable:
    """Fine enough to advise a threshold. Sorts bare scores in place, so split the groups first."""
    _sort_bare(sides)
    wants_alarms = request.edges.at_every_score or _alarm_may_pay(sides.negative, request.costs)
    if wants_alarms or _is_short(sides):
        return _table(sides, scale, _every_score(sides))
    negative = sides.negative["score"]
    from_top = np.geomspace(1, len(negative), _MARKS).astype(np.int64)
    edges = [
        *_bends(sides, scale),
        negative[:: len(negative) // _MARKS],
        negative[len(negative) - from_top],
        np.array((scale if scale.is_share else PROBABILITY).steps(100)),
        np.array(request.edges.thresholds),
    ]
    return _table(sides, scale, edges)


def group_tables(
    sides: Sides, scale: ScoreScale, dimension: Dimension, request: CountRequest
) -> dict[str, ScoreTable]:
    """By name, for the groups that have cases."""
    groups = len(dimension.values)
    positive, negative = (_splitter(side, side[dimension.key], groups) for side in sides)

    def table_of(code: int) -> ScoreTable | None:
        own = Sides(positive(code), negative(code))
        if not any(len(side["score"]) for side in own):
            return None
        _sort_bare(own)
        is_fine = request.edges.in_groups_too or _is_short(own)
        return _table(own, scale, _every_score(own) if is_fine else _bends(own, scale))

    # NumPy picks and sorts without the interpreter's lock.
    with ThreadPoolExecutor(2 if groups <= _FEW_GROUPS else 1) as pool:
        tables = pool.map(table_of, range(groups))
        return {name: table for name, table in zip(dimension.values, tables, strict=True) if table}


def _splitter(side: Arrays, codes: Ints, groups: int) -> Callable[[int], Arrays]:
    """Gives a group's entries, in their order. Only the groups being worked on take memory."""
    names = [name for name in ("score", "highest", *_SUMS) if name in side]
    members: list[Ints] = []
    if groups > _FEW_GROUPS:
        order = np.argsort(codes, kind="stable")
        members = np.split(order, np.searchsorted(codes[order], np.arange(1, groups)))

    def entries(code: int) -> Arrays:
        rows = members[code] if members else np.flatnonzero(codes == code)
        return {name: side[name].take(rows) for name in names}

    return entries


def _is_bare(side: Arrays) -> bool:
    return "weight" not in side


def _sort_bare(sides: Sides) -> None:
    for side in filter(_is_bare, sides):
        score = side["score"]
        if len(score) < _MANY_SCORES:
            score.sort()
        else:
            middle = len(score) // 2
            score.partition(middle)
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(np.ndarray.sort, (score[:middle], score[middle:])))


def _is_short(sides: Sides) -> bool:
    return sides.binned or len(sides.negative["score"]) <= _MARKS


def _every_score(sides: Sides) -> list[Floats]:
    return [side["score"] for side in sides]


def _bends(sides: Sides, scale: ScoreScale) -> list[Floats]:
    """The edges that curves and calibration need.

    Between two positive scores, negative cases can share an entry: no curve bends there, and no
    threshold inside such a run beats the one just above it.
    """
    positive = sides.positive["score"]
    just_above = np.nextafter(positive, np.inf)
    lowest_negative = sides.negative["score"][:1]
    return [positive, just_above, np.array(scale.calibration_edges), lowest_negative]


def _alarm_may_pay(negative: Arrays, costs: RowCosts | None) -> bool:
    """Whether some negative case costs less flagged than passed."""
    if costs is None:
        return False

    def cost(outcome: Outcome, summed_as: str) -> Floats | float:
        if outcome in costs.constants:
            return negative.get("weight", 1.0) * costs.constants[outcome]
        return negative.get(summed_as, 0.0)

    return bool(np.any(cost("fp", "if_flagged") < cost("tn", "if_passed")))


def _table(sides: Sides, scale: ScoreScale, edge_sets: list[Floats]) -> ScoreTable:
    """Sum both sides between common edges."""
    edges = np.unique(np.concatenate(edge_sets))
    lowest, highest = np.full(len(edges), np.inf), np.full(len(edges), -np.inf)
    sums_by_side = [_sum_between(side, scale, edges, lowest, highest) for side in sides]
    falling = np.flatnonzero(np.isfinite(lowest))[::-1]
    positive, negative = (
        {name: values[falling] for name, values in sums.items()} for sums in sums_by_side
    )
    for side in (positive, negative):
        side.setdefault("weight_sq", side["weight"])
    return ScoreTable(lowest[falling], highest[falling], positive, negative, sides.binned)


def _risk(side: Arrays, scale: ScoreScale) -> Floats:
    if scale.is_share:
        probability: Floats = scale.probability(side["score"])
    else:
        probability = 1 / (1 + np.exp(-np.clip(side["score"], -700, 700)))
    return probability * side["weight"] if "weight" in side else probability


def _sum_between(
    side: Arrays, scale: ScoreScale, edges: Floats, lowest: Floats, highest: Floats
) -> Arrays:
    """The side's sums for each entry. Widens `lowest` and `highest` to hold its scores."""
    score = side["score"]
    starts = np.searchsorted(score, edges)
    sizes = np.diff(starts, append=len(score))
    used = np.flatnonzero(sizes)
    first = starts[used]
    if "highest" in side:
        top = np.maximum.reduceat(side["highest"], first)
    else:
        last = first + sizes[used] - 1
        top = score[last]
    lowest[used] = np.minimum(lowest[used], score[first])
    highest[used] = np.maximum(highest[used], top)

    columns = {name: side[name] for name in _SUMS if name in side}
    if "risk" not in columns and scale.kind != "rank":
        columns["risk"] = _risk(side, scale)
    sums = {"weight": sizes.astype(np.float64)}
    for name, values in columns.items():
        sums[name] = np.zeros(len(edges))
        sums[name][used] = np.add.reduceat(values, first)
    return sums
