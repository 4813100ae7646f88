"""How much less certain a figure is because its rows come in clusters.

Each case moves a figure by its influence. Independent influences add up in squares, and those of
one cluster add up first. The ratio of the two sums is the design effect (Kish 1965).
"""

import math
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.intervals import wilson_end
from reportgen.stats.outcomes import Ratio, divide
from reportgen.stats.significance import t_for, z_for
from reportgen.tables.cells import CLUSTER_BUCKET, Cells, Moment


class Widening(NamedTuple):
    """What clusters do to one figure's interval."""

    # On the variance. It allows for Student's t.
    factor: float = 1.0
    degrees: float = math.inf


class ClusterBuckets(NamedTuple):
    """Sums of influences. Each field has a row for each figure, and a column for each bucket."""

    influence: Floats
    squares: Floats
    # The squares that the bucket's cases would have on average, which is its part in the figure.
    stake: Floats
    # The cases that have a stake.
    cases: Floats

    def widenings(self, cluster_size: float, confidence: float) -> list[Widening]:
        """For each figure, from a jackknife (Tukey 1958) that leaves out one bucket at a time.

        The allowance for mistakes in few buckets is our own: see docs/clusters.md, Method.
        """
        share = divide(self.stake, self.stake.sum(axis=1, keepdims=True), 0.0)
        buckets = np.count_nonzero(share, axis=1)
        # For a mean or a ratio, this is exactly what leaving out each bucket would change.
        change = divide(self.influence, 1 - share - 1e-12, 0.0)
        jackknife = (change**2).sum(axis=1) * divide(buckets - 1, buckets, 0.0)
        independent = self.squares.sum(axis=1)
        measured = np.maximum(divide(jackknife, independent, 1.0), 1.0)
        # At worst, a cluster is worth one case.
        in_bucket = (share * self.cases).sum(axis=1)
        in_cluster = np.where(buckets > 1, np.minimum(in_bucket, cluster_size), in_bucket)
        worst = np.maximum(in_cluster, measured)
        # Mistakes in only a few buckets cannot show how much they go together.
        telling_buckets = divide(independent**2, (self.squares**2).sum(axis=1), 0.0) * (buckets > 1)
        effect = measured * (worst / measured) ** (1 / (1 + telling_buckets**2))
        degrees = np.maximum(np.round(divide(1.0, (share**2).sum(axis=1), 1.0) - 1), 1.0)
        return [
            _with_t(*figures, confidence)
            for figures in zip(effect.tolist(), degrees.tolist(), worst.tolist(), strict=True)
        ]


def _with_t(effect: float, degrees: float, worst: float, confidence: float) -> Widening:
    factor = effect * (t_for(confidence, degrees) / z_for(confidence)) ** 2
    return Widening(factor, degrees) if factor < worst else Widening(worst)


def _by_bucket(cells: Cells, values: Floats, row: Ints, rows: int) -> Floats:
    bucket = cells.keys[CLUSTER_BUCKET]
    buckets = int(bucket.max(initial=0)) + 1
    sums = np.bincount(row * buckets + bucket, values, rows * buckets)
    return sums.reshape(rows, buckets).astype(np.float64)


class Influence(NamedTuple):
    """For each cell, the sum of its cases' influences (Hampel 1974) and of their squares.

    Any one scale will do. Under `fixed_mix`, they are taken from their true class's mean.
    """

    cells: Cells
    influence: Floats
    squares: Floats

    @classmethod
    def of_cells(cls, cells: Cells, each: Floats, fixed_mix: bool = False) -> "Influence":
        """From `each`, the influence of one unit of weight in each cell."""
        if fixed_mix:
            each = each - _class_means(cells, cells.weight * each)
        return cls(cells, cells.weight * each, cells.sums["weight_sq"] * each**2)

    @classmethod
    def of_mean(cls, cells: Cells, measure: str, fixed_mix: bool = False) -> "Influence":
        """On the weighted mean of a measure that the cells sum."""
        sums = cells.sums
        mean: Floats | float = cells.total(measure) / cells.total("weight")
        if fixed_mix:
            mean = _class_means(cells, sums[measure])
        raw_squares = sums[measure + Moment.SQUARE]
        squares = raw_squares - 2 * mean * sums[measure + Moment.CROSS]
        squares += mean**2 * sums["weight_sq"]
        # Where every case has the mean, only rounding is left.
        squares[squares < 1e-12 * raw_squares] = 0
        return cls(cells, sums[measure] - mean * cells.weight, squares)

    @classmethod
    def of_total(cls, cells: Cells, measure: str, times: Floats) -> "Influence":
        """On the total of a measure, in which each cell counts `times` over."""
        sums = cells.sums
        return cls(cells, sums[measure] * times, sums[measure + Moment.SQUARE] * times**2)

    def balanced(self, sides: Ints) -> "Influence":
        """Rescaled for a figure in which each side counts the same, however many its cases."""
        weight = np.bincount(sides, self.cells.weight)[sides]
        return Influence(self.cells, self.influence / weight, self.squares / weight**2)

    def buckets(self, classes: int | None = None) -> ClusterBuckets:
        """Summed by bucket, in one row or, with `classes`, in a row for each true class."""
        cells = self.cells
        stake = cells.weight * _class_means(cells, self.squares)
        if classes or not stake.any():
            stake = cells.weight
        row = cells.truth if classes else np.zeros_like(cells.truth)
        columns = (self.influence, self.squares, stake, cells.sums["cases"] * (stake > 0))
        return ClusterBuckets(*(_by_bucket(cells, values, row, classes or 1) for values in columns))


def _class_means(cells: Cells, totals: Floats) -> Floats:
    """For each cell, the mean of its true class."""
    means = divide(np.bincount(cells.truth, totals), np.bincount(cells.truth, cells.weight))
    return means[cells.truth]


class BucketTally(NamedTuple):
    """Sums by outcome (TP, FP, FN and TN), class and bucket."""

    weight: Floats
    weight_sq: Floats
    cases: Floats

    @classmethod
    def of(cls, cells: Cells, labels: int) -> "BucketTally":
        """From cells that have a cluster bucket, and codes under `labels`."""
        right = cells.truth == cells.predicted

        def four(values: Floats) -> Floats:
            tp = _by_bucket(cells, values * right, cells.truth, labels)
            fp = _by_bucket(cells, values * ~right, cells.predicted, labels)
            fn = _by_bucket(cells, values * ~right, cells.truth, labels)
            everything = (tp + fn).sum(axis=0)
            tn = everything - tp - fp - fn
            return np.array([tp, fp, fn, np.where(tn > 1e-12 * everything, tn, 0.0)])

        return cls(*(four(cells.sums[name]) for name in cls._fields))

    def buckets(self, ratio: Ratio) -> ClusterBuckets:
        """The influences on a ratio, with a row for each class."""
        value = np.nan_to_num(ratio.value(self.weight.sum(axis=2)))
        counted = np.add(ratio.hits, ratio.misses)
        return self.of_slopes(np.array(ratio.hits)[:, None] - np.outer(counted, value), counted)

    def of_slopes(self, each: Floats, counted: Floats | None = None) -> ClusterBuckets:
        """From the influence of each outcome in each class. `counted` outcomes have a stake."""
        if counted is None:
            counted = 1.0 * (np.abs(each) > 1e-6 * np.abs(each).max(axis=0)).any(axis=1)
        return ClusterBuckets(
            influence=np.einsum("oc,ocf->cf", each, self.weight),
            squares=np.einsum("oc,ocf->cf", each**2, self.weight_sq),
            stake=np.einsum("o,ocf->cf", counted, self.weight),
            cases=self.cases[counted > 0].sum(axis=0),
        )


def widened_end(value: float, end: float, factor: float, lowest: float, highest: float) -> float:
    """Where an end of the interval of `value` would lie with `factor` times fewer cases.

    Between two bounds that is the interval of Wilson 1927, and above one bound the Poisson score
    interval.
    """
    margin = end - value
    if not lowest < end < highest or not margin:
        return end
    if math.isinf(lowest):
        return value + margin * math.sqrt(factor)
    if math.isinf(highest):
        noise = factor * margin**2 / (end - lowest)
        spread = math.sqrt(noise**2 / 4 + noise * (value - lowest))
        return value + noise / 2 + math.copysign(spread, margin)
    noise = factor * margin**2 / ((end - lowest) * (highest - end))
    span = highest - lowest
    share = (value - lowest) / span
    # The noise is z² over the cases, and only that ratio matters.
    return lowest + span * wilson_end(share, 1.0, math.copysign(math.sqrt(noise), margin))
