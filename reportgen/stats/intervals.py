"""Interval methods. docs/metrics.md says which metric uses which, and how well each covers."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reportgen.arrays import Floats
from reportgen.stats.costs import signed_measure
from reportgen.stats.matrix import Matrix, Sums
from reportgen.stats.outcomes import FN, FP, TN, TP, Ratio, Tally, divide
from reportgen.stats.significance import z_for
from reportgen.tables.cells import Cells, Moment

_SEED = 20_260_101


class Interval(NamedTuple):
    """Two ends, and the name of their method in `report.json`."""

    low: float
    high: float
    method: str


def unseen_cases(confidence: float) -> float:
    """How many cases a sample may lack where it shows none: the end of Wilson's interval."""
    return z_for(confidence) ** 2


def wilson(
    hits: ArrayLike,
    misses: ArrayLike,
    confidence: float,
    miss_weight: ArrayLike = 1.0,
    heavier: ArrayLike | None = None,
) -> tuple[Floats, Floats]:
    """The ends for hits / (hits + miss_weight · misses), from effective counts (Wilson 1927).

    F1 is such a ratio, with a miss weight of one half, and so is any weighted proportion.
    `heavier`, from `Ratio.heavier`, is our own: see docs/metrics.md, Weights.
    """
    z = z_for(confidence)
    a, b = np.asarray(hits, dtype=np.float64), np.asarray(misses, dtype=np.float64)
    spread = z * np.sqrt(divide(a * b, a + b, 0.0) + z * z / 4)

    def bound(sign: int) -> Floats:
        more = np.maximum(a + z * z / 2 + sign * spread, 0) * ((a > 0) | (sign > 0))
        fewer = np.maximum(b + z * z / 2 - sign * spread, 0) * ((b > 0) | (sign < 0))
        if heavier is not None:
            of_hits, of_misses = unseen_cases(confidence) * np.sqrt(np.square(heavier) - 1)
            more, fewer = _further(a, more, sign, of_hits), _further(b, fewer, -sign, of_misses)
        return divide(more, more + np.asarray(miss_weight) * fewer)

    return bound(-1), bound(1)


def _further(count: Floats, end: Floats, sign: int, unseen: Floats) -> Floats:
    """A count's end, moved up by unseen cases, or down since Wilson trusts a lone case too far."""
    margin = np.maximum(sign * (end - count), 0)
    by = unseen if sign > 0 else np.minimum(count, 1) / 2
    return np.asarray(np.maximum(end + sign * (np.hypot(margin, by) - margin), 0))


def wilson_end(share: float, cases: float, z: float) -> float:
    """One end of `wilson` for a plain share, without NumPy's cost. The lower, if z < 0."""
    if share == (1 if z > 0 else 0):
        return share
    hits = share * cases
    return (hits + z * z / 2 + z * math.sqrt(hits * (1 - share) + z * z / 4)) / (cases + z * z)


def wilson_of_ratios(ratios: list[Ratio], tally: Tally, confidence: float) -> tuple[Floats, Floats]:
    """The lower and the upper ends of `wilson`, with a row for each ratio of the tally."""
    hits, misses, miss_weights = np.stack([ratio.effective(tally) for ratio in ratios], axis=1)
    heavier = None
    if tally.unseen is not None:
        heavier = np.array([ratio.heavier(tally) for ratio in ratios]).swapaxes(0, 1)
    return wilson(hits, misses, confidence, miss_weights, heavier)


def implied_cases(share: float, variance: float, one_error: float) -> float:
    """The independent cases that would give a share this variance.

    With few errors a measured variance collapses, so it is pooled with two errors that each move
    the share by `one_error`. Our own: see docs/metrics.md, Intervals.
    """
    return (share * (1 - share) + 2 * one_error) / (variance + 2 * one_error**2)


def wilson_like(
    share: float, variance: float, one_error: float, confidence: float
) -> tuple[float, float]:
    """The ends of Wilson's interval for a share, at its `implied_cases`."""
    cases, z = implied_cases(share, variance, one_error), z_for(confidence)
    return wilson_end(share, cases, -z), wilson_end(share, cases, z)


def seeded_draws(confidence: float) -> tuple[np.random.Generator, int]:
    """A generator, and how many draws an interval needs."""
    return np.random.default_rng(_SEED), max(4_000, round(100 / (1 - confidence)))


def dirichlet_draws(tally: Tally, confidence: float, fixed_mix: bool = False) -> Floats:
    """Plausible tables of one class's four outcomes, a column for each seeded draw.

    They come from Dirichlet(effective counts + 0.5), the posterior under the prior of Jeffreys
    1946. `fixed_mix` keeps each true class's weight as it is.
    """
    rng, count = seeded_draws(confidence)
    shape = tally.weight / tally.unit + 0.5
    draws = rng.standard_gamma(shape[:, None], (4, count)) * tally.unit[:, None]
    if tally.unseen is not None:
        heavier_by = np.maximum(tally.unseen - tally.unit, 0)
        draws += rng.standard_gamma(0.5, (4, count)) * heavier_by[:, None]
    for row in ([TP, FN], [FP, TN]):
        # A class without cases stays without, as it does in the estimate.
        draws[row] *= tally.weight[row].any()
    return at_weight_of(tally, draws, fixed_mix)


def at_weight_of(tally: Tally, draws: Floats, fixed_mix: bool) -> Floats:
    """The draws at the tally's total weight and, under `fixed_mix`, at each true class's."""
    for row in ([TP, FN], [FP, TN]) if fixed_mix else ():
        draws[row] *= divide(tally.weight[row].sum(), draws[row].sum(axis=0), 0.0)
    return np.asarray(draws * divide(tally.weight.sum(), draws.sum(axis=0), 0.0))


def middle_of(draws: Floats, confidence: float, method: str = "dirichlet") -> Interval:
    """The equal-tailed interval that holds that share of the draws."""
    tail = round(len(draws) * (1 - confidence) / 2)
    ends = [tail, len(draws) - 1 - tail]
    low, high = np.partition(draws, ends)[ends].tolist()
    return Interval(low, high, method)


class Jackknife:
    """A matrix with one case left out of each non-zero cell (Quenouille 1956, Tukey 1958)."""

    def __init__(self, matrix: Matrix) -> None:
        cells = matrix.cells
        self._matrix = matrix
        self._unit = cells.sums["weight_sq"] / cells.weight
        self._cases = cells.weight / self._unit
        # One case in many millions is lost in rounding, and so is the bias.
        self._huge = float(self._cases.sum()) > 1e7
        self._step = np.maximum(self._unit, 1e-6 * cells.weight) if self._huge else self._unit
        self._without_one = matrix.with_each_cell_moved(-self._step)

    def interval(
        self,
        formula: Callable[[Sums], Floats],
        lowest: float,
        averaged_by: str | None,
        confidence: float,
    ) -> Interval:
        """Bias-corrected and `wilson_like`, for a formula that runs from `lowest` to 1."""
        sums, cases = self._matrix.sums, self._cases
        value, total = float(formula(sums)), float(cases.sum())
        change = np.nan_to_num(formula(self._without_one) - value) * self._unit / self._step
        mean_change = float(cases @ change) / total
        variance = (total - 1) / total * float(cases @ (change - mean_change) ** 2)
        # Leaving out a class's only case changes what is averaged, which is no sign of bias.
        same_classes = np.abs(self._without_one.true_classes - sums.true_classes) < 0.5
        bias = 0.0 if self._huge else (total - 1) / total * float(cases @ (change * same_classes))
        span = 1 - lowest
        share = min(max((value - bias - lowest) / span, 0.0), 1.0)
        low, high = wilson_like(share, variance / span**2, self._one_error(averaged_by), confidence)
        return Interval(lowest + span * low, lowest + span * high, "jackknife_wilson")

    def _one_error(self, averaged_by: str | None) -> float:
        """How far one more error would move a metric, as a share of its range."""
        cells, size = self._matrix.cells, self._matrix.margins.shape[1]
        weight, weight_sq = cells.by_class("weight", size), cells.by_class("weight_sq", size)
        if averaged_by == "class":
            present = weight > 0
            return float((weight_sq[present] / weight[present] ** 2).sum() / present.sum() ** 2)
        one_case = float(weight_sq.sum() / weight.sum() ** 2)
        if averaged_by == "case":
            return one_case
        chance_error = 1 - float(((weight / weight.sum()) ** 2).sum())
        return min(1.0, one_case / (2 * max(chance_error, one_case)))


def joined_margins(cells: Cells, influences: Floats, moves: Floats) -> tuple[float, float]:
    """How far a function of several figures extends down and up (Zou and Donner 2008).

    Each figure has a row of `influences` by cell, and of `moves`: how far its own interval takes
    the function down and up, both negative where the function falls as the figure rises.
    """
    centred = influences - (influences @ cells.weight / cells.weight.sum())[:, None]
    covariance = (centred * cells.sums["weight_sq"]) @ centred.T
    error = np.sqrt(np.diag(covariance))
    correlation = divide(covariance, np.outer(error, error), np.eye(len(error)))
    down, up = (math.sqrt(max(0.0, side @ correlation @ side)) for side in moves.T)
    return down, up


def spread_of(cells: Cells, measure: str) -> float:
    """Σw²(x − mean)²: the variance of the measure's total at a fixed number of cases."""
    mean = cells.total(measure) / cells.total("weight")
    squares, cross = cells.total(measure + Moment.SQUARE), cells.total(measure + Moment.CROSS)
    return max(0.0, squares - 2 * mean * cross + mean**2 * cells.total("weight_sq"))


def variance_of_mean(cells: Cells, measure: str, fixed_mix: bool = False) -> float:
    """The variance of a measure's mean. With `fixed_mix`, from within each true class alone."""
    parts = [rows for _, rows in cells.split("truth")] if fixed_mix else [cells]
    return sum(spread_of(rows, measure) for rows in parts) / cells.total("weight") ** 2


def gamma_quantile(mean: float, variance: float, z: float) -> float:
    """A gamma distribution's quantile at the normal quantile z (Wilson and Hilferty 1931)."""
    if mean <= 0:
        return 0.0
    ninth = variance / (9 * mean**2)
    return mean * max(0.0, 1 - ninth + z * math.sqrt(ninth)) ** 3


def mean_of(cells: Cells, measure: str, worst_case: float, confidence: float) -> Interval:
    """The gamma interval (Fay and Feuer 1997) of the mean of a measure that is 0 or more.

    A few cases can dominate it, so the upper end allows for one more as bad as `worst_case`.
    """
    total, weight, z = cells.total(measure), cells.total("weight"), z_for(confidence)
    variance = spread_of(cells, measure)
    typical = total * cells.total("weight_sq") / weight**2
    low = gamma_quantile(total, variance + typical**2, -z)
    high = gamma_quantile(total + worst_case, variance + worst_case**2, z)
    return Interval(low / weight, high / weight, "gamma")


def one_side(cells: Cells, measure: str, sign: int) -> Cells:
    """The measure's losses (sign 1) or its gains (sign -1), as amounts of 0 or more."""
    factor = np.where(sign * cells.sums[measure] > 0, float(sign), 0.0)
    return cells.with_sums(signed_measure(cells, measure, measure, factor))


def signed_margin(
    cells: Cells, measure: str, worst_loss: float, best_gain: float, confidence: float
) -> tuple[float, float]:
    """The margins below and above the mean of a measure that has losses and gains.

    A few large amounts skew each side, so each has a gamma interval, and the two are combined. Our
    own: see `two_gammas` in docs/metrics.md, Intervals.
    """
    weight, sides = cells.total("weight"), []
    for sign, largest in ((1, worst_loss), (-1, best_gain)):
        side = one_side(cells, measure, sign)
        low, high, _ = mean_of(side, measure, largest, confidence)
        mean = side.total(measure) / weight
        sides.append((mean, mean - low, high - mean))
    (lost, less_lost, more_lost), (gained, less_gained, more_gained) = sides
    # A case that loses does not gain, so the two sides move apart together.
    shared = z_for(confidence) * math.sqrt(2 * lost * gained * cells.total("weight_sq")) / weight
    return math.hypot(less_lost, more_gained, shared), math.hypot(more_lost, less_gained, shared)


def mean_of_signed(
    cells: Cells, measure: str, worst_loss: float, best_gain: float, confidence: float
) -> Interval:
    """The interval of a measure's mean: `mean_of` without gains, and else by `signed_margin`."""
    if best_gain <= 0:
        return mean_of(cells, measure, worst_loss, confidence)
    mean = cells.total(measure) / cells.total("weight")
    down, up = signed_margin(cells, measure, worst_loss, best_gain, confidence)
    return Interval(mean - down, mean + up, "two_gammas")
