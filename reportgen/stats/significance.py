"""The few tail probabilities that audits need. Importing SciPy would take longer than using it."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from statistics import NormalDist

import numpy as np

from reportgen.arrays import Floats

# Past this variance a count is normal to more digits than any decision needs.
_NORMAL_VARIANCE = 1e7


def is_significant(p_value: float | None, alpha: float) -> bool:
    """The one place that decides whether chance is ruled out."""
    return p_value is not None and p_value < alpha


@cache
def z_for(confidence: float) -> float:
    return NormalDist().inv_cdf(0.5 + confidence / 2)


def normal_tail(z: float) -> float:
    """P(Z >= z)."""
    return 0.5 * math.erfc(z / math.sqrt(2))


def normal_two_sided(value: float, variance: float) -> float:
    return 2 * normal_tail(abs(value) / math.sqrt(variance)) if variance > 0 else 1.0


def _lower_tail(
    observed: int, mean: float, variance: float, support: range, ratio: Callable[[Floats], Floats]
) -> float:
    """P(X <= observed) for a count with `ratio(k)` = P(k + 1) / P(k)."""
    if variance > _NORMAL_VARIANCE:
        return normal_tail((mean - observed - 0.5) / math.sqrt(variance))
    # Terms beyond `near` are lost in a sum's rounding, and those beyond `far` are all but 0.
    near, far = (spreads * math.sqrt(variance) + 60 for spreads in (10, 40))
    first = max(support.start, int(mean - far), int(min(mean, observed) - near))
    if observed < first:
        return 0.0
    counts = np.arange(first, min(support.stop, int(mean + near) + 1), dtype=np.float64)
    logs = np.zeros(len(counts))
    logs[1:] = np.log(ratio(counts[:-1])).cumsum()
    running_mass = np.exp(logs - logs.max()).cumsum()
    return float(running_mass[min(observed - first, len(counts) - 1)] / running_mass[-1])


def binomial_at_most(hits: float, trials: float, rate: float) -> float:
    k, n = round(hits), round(trials)
    if k >= n or rate <= 0:
        return 1.0
    if rate >= 1:
        return 0.0
    odds = rate / (1 - rate)
    return _lower_tail(
        k, n * rate, n * rate * (1 - rate), range(n + 1), lambda j: (n - j) / (j + 1) * odds
    )


def binomial_two_sided(hits: float, trials: float, rate: float) -> float:
    """Twice the smaller tail. At a rate of one half this is McNemar's exact test."""
    return binomial_bonferroni([(hits, trials, rate)])


def _binomial_floor(hits: float, trials: float, rate: float) -> float:
    """What `binomial_at_most` is at least, by Zubkov and Serov's bound. It takes no sum."""
    k, n = round(hits), round(trials)
    mean = n * rate
    if k >= mean:
        return 0.5
    if mean >= n:
        return 0.0
    divergence = (n - k) * math.log((n - k) / (n - mean))
    if k > 0:
        divergence += k * math.log(k / mean)
    return normal_tail(math.sqrt(2 * max(divergence, 0.0)))


def binomial_bonferroni(tests: Sequence[Sequence[float]]) -> float:
    """The least two-sided p-value, times the number of tests. Each is hits, trials and rate."""
    tails = [(hits, trials, rate) for hits, trials, rate in tests]
    tails += [(trials - hits, trials, 1 - rate) for hits, trials, rate in tests]
    least = 1.0
    for floor, tail in sorted((_binomial_floor(*tail), tail) for tail in tails):
        if 2 * len(tests) * floor >= least:
            break
        least = min(least, 2 * len(tests) * binomial_at_most(*tail))
    return least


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
    """Fisher's exact test that the first group's odds are below `odds_ratio` times the other's."""
    a, b, c, d = (round(count) for count in (hits, misses, other_hits, other_misses))
    size, all_hits, total = a + b, a + c, a + b + c + d
    if min(size, c + d, all_hits, b + d) == 0:
        return 1.0
    mean = _expected_hits(size, all_hits, total, odds_ratio)
    expected = (mean, size - mean, all_hits - mean, d - a + mean)
    variance = total / (total - 1) / sum(1 / max(cell, 1e-9) for cell in expected)
    return _lower_tail(
        a,
        mean,
        variance,
        range(max(0, a - d), min(size, all_hits) + 1),
        lambda j: odds_ratio * (size - j) * (all_hits - j) / ((j + 1) * (d - a + j + 1)),
    )


def fisher_two_sided(first: Iterable[float], second: Iterable[float]) -> float:
    """Twice the smaller tail. Each group is its hits and its misses."""
    (a, b), (c, d) = first, second
    return min(1.0, 2 * min(fisher_lower(a, b, c, d), fisher_lower(c, d, a, b)))


def chi_square_tail(statistic: float, degrees: int) -> float:
    if statistic <= 0 or degrees < 1:
        return 1.0
    half = statistic / 2
    orders = np.arange(degrees // 2) + degrees % 2 / 2
    series = sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in orders)
    return min(1.0, series + (math.erfc(math.sqrt(half)) if degrees % 2 else 0.0))


def same_mix_p_value(first: Floats, second: Floats) -> float:
    """Do two rows of counts share one mix? Fisher's test for two columns, else Pearson's."""
    table = np.array([first, second])[:, (first + second) > 0]
    if table.shape[1] < 2 or not table.sum(axis=1).all():
        return 1.0
    if table.shape[1] == 2:
        return fisher_two_sided(*table)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    # Pearson's statistic cries wolf on thin columns, so they are pooled.
    thin = expected.min(axis=0) < 5
    if 1 < thin.sum() < len(thin):
        pooled = np.column_stack([table[:, ~thin], table[:, thin].sum(axis=1)])
        return same_mix_p_value(pooled[0], pooled[1])
    return chi_square_tail(float(((table - expected) ** 2 / expected).sum()), table.shape[1] - 1)


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    stepped = np.asarray(p_values, dtype=np.float64)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(np.maximum.accumulate(stepped), 1.0)
    return [float(value) for value in adjusted]
