"""ROC AUC, KS and average precision from a score table. Ties are exact."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats
from reportgen.stats.intervals import Interval, wilson_end, wilson_like
from reportgen.stats.outcomes import divide
from reportgen.stats.significance import z_for
from reportgen.tables.counts import PeriodScores, ScoreTable

# Tuned by benchmarks/coverage.py.
_KS_BIAS = 1.0
_MOST_STEPS = 60


def dot(a: Floats, b: Floats) -> float:
    """The sum of the products of two arrays, the same on any number of threads."""
    # BLAS splits a long dot product among its threads, which would change the last digits.
    return float((a * b).sum())


def side_sums(table: ScoreTable | PeriodScores) -> list[Floats]:
    """Σw and Σw² of the positive side and then of the negative, as `Ranking` takes them."""
    sides = table.positive, table.negative
    return [side[name] for side in sides for name in ("weight", "weight_sq")]


@dataclass(frozen=True)
class Ranking:
    """Σw and Σw² of each side, by falling score."""

    positive: Floats
    positive_sq: Floats
    negative: Floats
    negative_sq: Floats

    @classmethod
    def of(cls, table: ScoreTable) -> "Ranking":
        """From a score table. For a rare class, runs of negative entries are merged.

        No curve bends inside such a run.
        """
        sums = side_sums(table)
        has_positive = table.positive["weight"] > 0
        if 4 * np.count_nonzero(has_positive) >= len(has_positive):
            return cls(*sums)
        is_start = np.ones_like(has_positive)
        is_start[1:] = has_positive[1:] | has_positive[:-1]
        (starts,) = is_start.nonzero()
        return cls(*(np.add.reduceat(values, starts) for values in sums))

    @cached_property
    def tp(self) -> Floats:
        """The positives flagged when the threshold is each entry's lowest score."""
        return self.positive.cumsum()

    @cached_property
    def fp(self) -> Floats:
        return self.negative.cumsum()

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])

    @cached_property
    def effective_sizes(self) -> tuple[float, float]:
        """Of the positives and of the negatives: (Σw)² / Σw² (Kish 1965)."""

        def size(weight: float, weight_sq: float) -> float:
            return weight**2 / weight_sq if weight_sq > 0 else 0.0

        return (
            size(self.positives, float(self.positive_sq.sum())),
            size(self.negatives, float(self.negative_sq.sum())),
        )

    @cached_property
    def _negatives_outranked(self) -> Floats:
        return 1 - (self.fp - self.negative / 2) / self.negatives

    @cached_property
    def auc(self) -> float:
        """The chance that a positive outranks a negative (Hanley and McNeil 1982)."""
        return dot(self.positive, self._negatives_outranked) / self.positives

    @property
    def auc_influences(self) -> tuple[Floats, Floats]:
        """By entry, what one more positive case would add to the AUC, and one more negative."""
        outranking = (self.tp - self.positive / 2) / self.positives
        of_positive = (self._negatives_outranked - self.auc) / self.positives
        return of_positive, (outranking - self.auc) / self.negatives

    @cached_property
    def auc_variance(self) -> float:
        """By DeLong et al. 1988. Each class needs two cases."""
        (m, n), (of_positive, of_negative) = self.effective_sizes, self.auc_influences
        of_positives = dot(self.positive_sq, of_positive**2) * m / (m - 1)
        return of_positives + dot(self.negative_sq, of_negative**2) * n / (n - 1)

    def auc_interval(self, confidence: float) -> Interval:
        """The envelope of two intervals of the AUC.

        One is that of DeLong et al. 1988, on the logit. The other is the score interval of Newcombe
        2006, which holds up near 1.
        """
        z, auc = z_for(confidence), self.auc
        low, high = (_newcombe(auc, *self.effective_sizes, signed) for signed in (-z, z))
        if 0 < auc < 1:
            odds = math.exp(min(z * math.sqrt(self.auc_variance) / (auc * (1 - auc)), 50))
            low = min(low, auc / (auc + (1 - auc) * odds))
            high = max(high, auc / (auc + (1 - auc) / odds))
        return Interval(low, high, "delong_newcombe")

    @cached_property
    def _widest_gap(self) -> tuple[float, float]:
        """Recall and the false-alarm rate, where they lie furthest apart."""
        recall, alarms = self.tp / self.positives, self.fp / self.negatives
        widest = int(np.argmax(recall - alarms))
        return float(recall[widest]), float(alarms[widest])

    @property
    def ks(self) -> float:
        """The one-sided Kolmogorov–Smirnov statistic of the two classes' scores."""
        recall, alarms = self._widest_gap
        return max(0.0, recall - alarms)

    @property
    def ks_influences(self) -> tuple[Floats, Floats]:
        recall, alarms = self._widest_gap
        is_flagged = (self.tp / self.positives <= recall) & (self.fp / self.negatives <= alarms)
        return (is_flagged - recall) / self.positives, (alarms - is_flagged) / self.negatives

    @property
    def ks_variance(self) -> float:
        rates = zip(self._widest_gap, self.effective_sizes, strict=True)
        return sum(max(0.0, rate * (1 - rate)) / size for rate, size in rates)

    def ks_interval(self, confidence: float) -> Interval:
        """The interval of `ks`, less the bias that the largest of many gaps has.

        Our own: see `debiased_wilson` in docs/metrics.md, Intervals.
        """
        fewest = min(self.effective_sizes)
        bias = _KS_BIAS * math.sqrt(self.ks_variance) / fewest ** (1 / 6)
        low, high = wilson_like(max(0.0, self.ks - bias), self.ks_variance, 1 / fewest, confidence)
        return Interval(low, high, "debiased_wilson")

    @cached_property
    def precision(self) -> Floats:
        return divide(self.tp, self.tp + self.fp, 0.0)

    @cached_property
    def average_precision(self) -> float:
        """The mean precision at each positive, without interpolation."""
        return dot(self.positive, self.precision) / self.positives

    @property
    def average_precision_influences(self) -> tuple[Floats, Floats]:
        """A case's own precision, and its effect on those below it."""
        per_flagged = divide(self.positive, self.tp + self.fp, 0.0)
        harm = (per_flagged * self.precision)[::-1].cumsum()[::-1]
        help_ = per_flagged[::-1].cumsum()[::-1] - harm + self.precision - self.average_precision
        return help_ / self.positives, -harm / self.positives

    @cached_property
    def average_precision_variance(self) -> float:
        of_positive, of_negative = self.average_precision_influences
        return dot(self.positive_sq, of_positive**2) + dot(self.negative_sq, of_negative**2)


def _newcombe(auc: float, m: float, n: float, z: float) -> float:
    """The AUC from which the observed one is z standard errors away.

    That is Wilson's end at a number of cases which itself depends a little on the end.
    """
    end = share = min(max(auc, 0.0), 1.0)
    for _ in range(_MOST_STEPS):
        cases = m * n / (1 + ((m + n) / 2 - 1) * ((1 - end) / (2 - end) + end / (1 + end)))
        before, end = end, wilson_end(share, cases, z)
        if abs(end - before) < 1e-14:
            break
    return end


def macro_interval(
    values: list[float], variances: list[float], sizes: list[float], confidence: float
) -> Interval:
    """The interval of a mean over classes, from each one's value, variance and positives.

    One case moves several classes, most of all if they are few. Our own: see `macro_wilson` in
    docs/metrics.md, Intervals.
    """
    classes = len(values)
    one_error = sum(1 / size for size in sizes) / classes**2
    share = min(max(sum(values) / classes, 0.0), 1.0)
    variance = (1.5 + 1 / classes) * sum(variances) / classes**2
    low, high = wilson_like(share, variance, one_error / 2, confidence)
    return Interval(low, high, "macro_wilson")
