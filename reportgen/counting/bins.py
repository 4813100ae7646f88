"""Bins that follow the data, for more distinct scores than can be kept.

Binning changes AUC only through positive and negative cases that share a bin, by at most half
their share of all pairs. Each pass takes the sums that the caller wants, and they give that bound.
Bins are split until it is met, which for most scores is at once.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import narwhals as nw
import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.counting.sums import Term, grouped_sums, weighted
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.groups.dimensions import Dimension
from reportgen.scales import ScoreScale
from reportgen.sources.base import Arrays, Frame

_AUC_ERROR = 9e-5
_AVERAGE_PRECISION_ERROR = 1e-3
# Thresholds fall between bins, so no bin of more than a few rows may hold more of its class.
_LARGEST_SHARE, _FEW_ROWS = 1e-3, 16
_FIRST_BINS, _FEWEST_FIRST_BINS = 32_768, 16
# The rows of one table, unless the engine holds fewer. Slices stop being refined here.
_MOST_ENTRIES, _FEWEST_ENTRIES = 2_000_000, 500_000
# With more groups, bins fine enough for the whole would be too many for each of them.
_GROUPS_WITH_WHOLE = 16
_MOST_PASSES = 24
_TINY = 1e-300


def serves_whole(groups: int) -> bool:
    """Whether bins for this many groups are also made fine enough for the whole."""
    return groups <= _GROUPS_WITH_WHOLE


@dataclass
class _Plan:
    """How many first bins lie on each side of zero, and the tables that split them in turn."""

    first: int
    splits: list[Frame] = field(default_factory=list)


@dataclass
class Bins:
    data: Dataset
    key: str
    is_positive: nw.Expr
    scale: ScoreScale
    _of_whole: _Plan | None = None

    @property
    def name(self) -> str:
        return f"{self.key}_bin"

    def added_to(self, frame: Frame) -> Frame:
        """The frame with the column `name`, which never falls as the score rises."""
        if self._of_whole is None:
            self.sums((), {"weight": weighted(self.data)})
        assert self._of_whole is not None
        return self._binned(frame, self._of_whole)

    def sums(self, by: Sequence[Dimension], terms: Mapping[str, Term | None]) -> Arrays:
        """The terms, `lowest` and `highest`, by bin, `side` (1 is positive) and dimension."""
        data, score = self.data, nw.col(self.key)
        keys = [dimension.key for dimension in by]
        sizes = [len(dimension.values) for dimension in by]
        groups = math.prod(sizes)
        budget = min(max(data.engine.exact_scores, _FEWEST_ENTRIES), _MOST_ENTRIES)
        plan = _Plan(min(_FIRST_BINS, max(budget // (4 * groups), _FEWEST_FIRST_BINS)))
        frame = data.narrowed(data.frame, [self.key], by, {"side": self.is_positive.cast(nw.Int32)})
        while True:
            sums = grouped_sums(
                data,
                self._binned(frame, plan),
                [self.name, "side", *keys],
                {**terms, "rows": None},
                {"lowest": score.min(), "highest": score.max()},
            )
            bins, bin_of_row = np.unique(sums[self.name], return_inverse=True)
            parts = np.ones(len(bins))
            if groups > 1:
                group = np.ravel_multi_index([sums[key].astype(np.int64) for key in keys], sizes)
                parts = _parts_for_groups(sums, bin_of_row, np.asarray(group), budget)
            if serves_whole(groups):
                parts = np.maximum(parts, _parts_for_whole(sums, bin_of_row))
            if parts.max(initial=1) == 1 or len(plan.splits) == _MOST_PASSES:
                break
            plan.splits.append(self._splits(sums, bins, bin_of_row, parts))
        if serves_whole(groups) and self._of_whole is None:
            self._of_whole = plan
        return sums

    def _first_bins(self, frame: Frame, count: int) -> Frame:
        """Even steps of a squashed logit, never across an edge of the ECE bins."""
        score, logit = nw.col(self.key), nw.col(self.name)
        if self.scale.is_share:
            impossible, certain = self.scale.ends
            odds = ((score - impossible) / (certain - score).clip(1e-20)).clip(math.ulp(0.0))
            frame = frame.with_columns(odds.alias(self.name)).with_columns(logit.log())
        else:
            frame = frame.with_columns(score.alias(self.name))
        size = count - 4.0 * count / (logit.abs() + 4.0)
        if not self.scale.is_share:
            # These may span any powers of ten, which even steps would take many passes to part.
            size += logit.abs().clip(_TINY).log() * (count / 8192) + count
        signed = (size.floor() + 1).cast(nw.Int64) * (1 - (logit < 0.0).cast(nw.Int64) * 2)
        crossed = ((score >= edge).cast(nw.Int64) for edge in self.scale.calibration_edges)
        return frame.with_columns(sum(crossed, signed).alias(self.name))

    def _binned(self, frame: Frame, plan: _Plan) -> Frame:
        frame = self._first_bins(frame, plan.first)
        within = (nw.col(self.key) - nw.col("bin_lowest")) / nw.col("bin_width")
        piece = nw.min_horizontal((within * nw.col("bin_parts")).floor(), nw.col("bin_parts") - 1)
        for splits in plan.splits:
            frame = (
                frame.join(splits, on=self.name, how="inner")
                .with_columns((nw.col("bin_first") + piece.cast(nw.Int64)).alias(self.name))
                .drop("bin_first", "bin_parts", "bin_lowest", "bin_width")
            )
        return frame

    def _splits(self, sums: Arrays, bins: Ints, bin_of_row: Ints, parts: Floats) -> Frame:
        lowest, highest = _extent(sums, bin_of_row)
        split, counts = parts > 1, parts.astype(np.int64)
        return self.data.engine.small(
            {
                self.name: bins.tolist(),
                "bin_first": (np.cumsum(counts) - counts).tolist(),
                "bin_parts": counts.tolist(),
                "bin_lowest": lowest.tolist(),
                "bin_width": np.where(split, highest - lowest, 1e301).tolist(),
            }
        )


def _extent(sums: Arrays, cell: Ints) -> tuple[Floats, Floats]:
    size = cell.max(initial=-1) + 1
    lowest, highest = np.full(size, np.inf), np.full(size, -np.inf)
    np.minimum.at(lowest, cell, sums["lowest"])
    np.maximum.at(highest, cell, sums["highest"])
    return lowest, highest


def _weights(sums: Arrays, cell: Ints) -> tuple[Floats, Floats, Floats]:
    """Each cell's positive and negative weight, and 1 unless all its scores are equal."""
    lowest, highest = _extent(sums, cell)
    positive, negative = (
        np.bincount(cell, sums["weight"] * (sums["side"] == side)).astype(np.float64)
        for side in (1, 0)
    )
    return positive, negative, (highest > lowest).astype(np.float64)


def _parts_to_meet(bound: float, errors: Floats, group: Ints) -> Floats:
    """A cell's error falls as one over its parts, so the fewest parts go by its square root.

    They aim at half the bound, which makes one more pass enough.
    """
    roots = np.sqrt(errors)
    parts = np.maximum(np.ceil(roots * np.bincount(group, roots)[group] * 2 / bound), 1)
    return np.where(np.bincount(group, errors)[group] > bound, parts, 1.0)


def _parts_for_auc(positive: Floats, negative: Floats, spread: Floats, group: Ints) -> Floats:
    up, down = (w / np.maximum(np.bincount(group, w), _TINY)[group] for w in (positive, negative))
    return _parts_to_meet(_AUC_ERROR, up * down * spread / 2, group)


def _weight_above(weights: Floats) -> Floats:
    """For each bin, the weight in all higher bins."""
    from_the_top = np.cumsum(np.flip(weights[1:]))
    return np.append(np.flip(from_the_top), 0)


def _parts_for_whole(sums: Arrays, bin_of_row: Ints) -> Floats:
    positive, negative, spread = _weights(sums, bin_of_row)
    one_group = np.zeros(len(spread), np.int64)
    parts = _parts_for_auc(positive, negative, spread, one_group)

    # Inside a bin, precision is lowest with its negative cases first, and highest with them last.
    hits, alarms = _weight_above(positive) + _TINY, _weight_above(negative) + _TINY
    best = 1 - alarms / (hits + alarms + positive)
    worst = np.where(alarms + negative > _TINY, hits / (hits + alarms + negative), 1)
    errors = positive / max(positive.sum(), _TINY) * np.abs(best - worst) * spread
    parts = np.maximum(parts, _parts_to_meet(_AVERAGE_PRECISION_ERROR, errors, one_group))

    for side, weight in ((1, positive), (0, negative)):
        own = {name: sums[name][sums["side"] == side] for name in ("lowest", "highest", "rows")}
        cell = bin_of_row[sums["side"] == side]
        lowest, highest = _extent(own, cell)
        crowded = np.flatnonzero((highest > lowest) & (np.bincount(cell, own["rows"]) > _FEW_ROWS))
        share = weight[crowded] / max(weight.sum(), _TINY) / _LARGEST_SHARE
        parts[crowded] = np.maximum(parts[crowded], np.where(share > 1, np.ceil(4 * share), 1))
    return parts


def _parts_for_groups(sums: Arrays, bin_of_row: Ints, group: Ints, budget: int) -> Floats:
    """What the most demanding group asks of each bin, as far as the table may grow."""
    groups = group.max(initial=0) + 1
    cells, cell = np.unique(bin_of_row * groups + group, return_inverse=True)
    parts = np.ones(bin_of_row.max(initial=-1) + 1)
    if len(bin_of_row) > budget / 2:
        return parts
    bin_of_cell, group_of_cell = np.divmod(cells, groups)
    np.maximum.at(parts, bin_of_cell, _parts_for_auc(*_weights(sums, cell), group_of_cell))
    while np.minimum(sums["rows"], parts[bin_of_row]).sum() > budget:
        parts = np.ceil(parts / 2)
    return parts
