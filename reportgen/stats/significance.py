"""Tail probabilities, quantiles and tests."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

# It loads `scipy.special` at first use. `scipy.stats` is several times slower to import.
import scipy

from reportgen.arrays import Floats

# Past this variance a count is normal to more digits than any decision needs.
_NORMAL_VARIANCE = 1e7
# A tail of 0 has no finite quantile.
_LEAST_TAIL = 1e-300


def is_significant(p_value: float | None, alpha: float) -> bool:
    """Whether the p-value is under `alpha`. No other place decides that chance is ruled out."""
    return p_value is not None and p_value < alpha


@cache
def z_for(confidence: float) -> float:
    """The normal quantile of a two-sided interval: 1.96 for a confidence of 0.95."""
    return float(scipy.special.ndtri(0.5 + confidence / 2))


@cache
def t_for(confidence: float, degrees: float) -> float:
    """The quantile of t (Student 1908) for a two-sided interval, at those degrees of freedom."""
    return float(scipy.special.stdtrit(degrees, 0.5 + confidence / 2))


def normal_tail(z: float) -> float:
    """P(Z >= z) for a standard normal Z."""
    return float(scipy.special.ndtr(-z))


def normal_tails(z: Floats) -> Floats:
    """`normal_tail`, by element."""
    return np.asarray(scipy.special.ndtr(-z))


def normal_two_sided(value: float, variance: float) -> float:
    """The p-value of a normal `value` against a mean of 0. Without variance, it is 1."""
    return 2 * normal_tail(abs(value) / math.sqrt(variance)) if variance > 0 else 1.0


def heavy_tailed(p_value: float, degrees: float, confidence: float, sides: int = 1) -> float:
    """A p-value read from t's tail, where the variance was widened to fit t at `confidence`.

    `sides` is the number of tails in `p_value`. Our own: see docs/clusters.md, Method.
    """
    tail = p_value / sides
    if math.isinf(degrees) or tail >= 0.5:
        return p_value
    z = scipy.special.ndtri(max(tail, _LEAST_TAIL))
    t = z * t_for(confidence, degrees) / z_for(confidence)
    return sides * float(scipy.special.stdtr(degrees, t))


def chi_square_tail(statistic: float, degrees: int) -> float:
    """P(X >= statistic) for a chi-square with those degrees of freedom."""
    if statistic <= 0 or degrees < 1:
        return 1.0
    return float(scipy.special.chdtrc(degrees, statistic))


def beta_at_most(x: float, a: float, b: float) -> float:
    """P(X <= x) under Beta(a, b)."""
    return float(scipy.special.betainc(a, b, x)) if 0 < x < 1 else float(x >= 1)


def binomial_at_most(hits: float, trials: float, rate: float) -> float:
    """P(X <= hits) under Binomial(trials, rate). Effective counts are rounded first."""
    k, n = round(hits), round(trials)
    if k >= n or rate <= 0:
        return 1.0
    if k < 0 or rate >= 1:
        return 0.0
    # `bdtr` gives NaN for billions of trials.
    return float(scipy.special.betaincc(k + 1.0, float(n - k), rate))


def binomial_two_sided(hits: float, trials: float, rate: float) -> float:
    """The exact binomial p-value of `hits` at `rate`, as twice the smaller tail.

    At a rate of one half, on two models' disagreements, it is the exact test of McNemar 1947.
    """
    least = 0.5
    for count, chance in ((hits, rate), (trials - hits, 1 - rate)):
        # A tail that takes in the mean is at least one half.
        if round(count) < round(trials) * chance:
            least = min(least, binomial_at_most(count, trials, chance))
    return 2 * least


def _expected_hits(size: int, all_hits: int, total: int, odds_ratio: float) -> float:
    """The first group's hits in the table that has these margins and that odds ratio."""
    product = odds_ratio * size * all_hits
    linear = total - size - all_hits + odds_ratio * (size + all_hits)
    root = math.sqrt(max(linear**2 + 4 * (1 - odds_ratio) * product, 0.0))
    # Two forms of one root of a quadratic. Each would lose its digits where the other is used.
    if linear > 0:
        return 2 * product / (linear + root)
    return (root - linear) / (2 * (1 - odds_ratio))


def fisher_lower(
    hits: float, misses: float, other_hits: float, other_misses: float, odds_ratio: float = 1.0
) -> float:
    """The p-value that the first group's odds are below `odds_ratio` times the other's.

    Fisher's exact test (Fisher 1935), on counts that are rounded first.
    """
    a, b, c, d = (round(count) for count in (hits, misses, other_hits, other_misses))
    size, all_hits, total = a + b, a + c, a + b + c + d
    if min(size, c + d, all_hits, b + d) == 0:
        return 1.0
    mean = _expected_hits(size, all_hits, total, odds_ratio)
    expected = (mean, size - mean, all_hits - mean, d - a + mean)
    variance = total / (total - 1) / sum(1 / max(cell, 1e-9) for cell in expected)
    if variance > _NORMAL_VARIANCE:
        return normal_tail((mean - a - 0.5) / math.sqrt(variance))
    # `scipy.special` has no hypergeometric tail, so its terms are summed.
    # Those beyond `near` are lost in a sum's rounding, and those beyond `far` are all but 0.
    near, far = (spreads * math.sqrt(variance) + 60 for spreads in (10, 40))
    first = max(0, a - d, int(mean - far), int(min(mean, a) - near))
    if a < first:
        return 0.0
    k = np.arange(first, min(size, all_hits, int(mean + near)), dtype=np.float64)
    next_over_own = odds_ratio * (size - k) * (all_hits - k) / ((k + 1) * (d - a + k + 1))
    logs = np.zeros(len(k) + 1)
    logs[1:] = np.log(next_over_own).cumsum()
    running_mass = np.exp(logs - logs.max()).cumsum()
    return float(running_mass[min(a - first, len(k))] / running_mass[-1])


def fisher_two_sided(first: Iterable[float], second: Iterable[float]) -> float:
    """Twice the smaller tail of `fisher_lower`. Each group is its hits and its misses."""
    (a, b), (c, d) = first, second
    return min(1.0, 2 * min(fisher_lower(a, b, c, d), fisher_lower(c, d, a, b)))


def same_mix_p_value(first: Floats, second: Floats) -> float:
    """The p-value that two rows of counts share one mix.

    Fisher's exact test for two columns, and otherwise the chi-square test of Pearson 1900.
    """
    table = np.array([first, second])[:, (first + second) > 0]
    if table.shape[1] < 2 or not table.sum(axis=1).all():
        return 1.0
    if table.shape[1] == 2:
        return fisher_two_sided(*table)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    # Pearson's statistic rejects too often on thin columns, so they are pooled.
    thin = expected.min(axis=0) < 5
    if 1 < thin.sum() < len(thin):
        pooled = np.column_stack([table[:, ~thin], table[:, thin].sum(axis=1)])
        return same_mix_p_value(pooled[0], pooled[1])
    return chi_square_tail(float(((table - expected) ** 2 / expected).sum()), table.shape[1] - 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values in their own order, adjusted for being several (Holm 1979)."""
    order = np.argsort(p_values, kind="stable")
    stepped = np.asarray(p_values, dtype=np.float64)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(np.maximum.accumulate(stepped), 1.0)
    return [float(value) for value in adjusted]
