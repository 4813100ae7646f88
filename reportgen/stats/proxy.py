"""How many labels a finer stratification is worth."""

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.bisection import bracket

# Chance alone can show a gain of this size.
_LEAST_GAIN = 1.1


def labels_saved(
    stratum: Ints, labels: Floats, influence: Floats, cases: Floats, group: Ints, span: Floats
) -> int:
    """The further labels, spread as today's, with which whole groups would match their strata.

    Each cell has a `stratum`, its `labels` and its `influence` on the metric. Each stratum has its
    `cases` and its `group`, and each group the `span` of the influences that can occur in it.
    The variance is Σ N²(1/n - 1/N)S² (Cochran 1977, 5.3). Each S² gets half a case at the far end
    of the span, since labels that all agree do not show that there is no variance.
    """

    def spread(by: Ints, weight: Floats) -> Floats:
        total = np.bincount(by, weight)
        mean = np.bincount(by, weight * influence) / total
        return np.asarray(np.bincount(by, weight * (influence - mean[by]) ** 2) / total)

    def variance(size: Floats, labelled: Floats, within: Floats) -> float:
        return float((size * np.maximum(size / labelled - 1, 0) * within).sum())

    own = np.bincount(stratum, labels).astype(np.float64)
    within = (own * spread(stratum, labels) + span[group] ** 2 / 2) / np.maximum(own - 1, 1)
    reached = variance(cases, own, within)

    size, pooled = (np.bincount(group, one).astype(np.float64) for one in (cases, own))
    across = spread(group[stratum], labels * (cases / own)[stratum]) + span**2 / 2 / pooled
    if variance(size, _LEAST_GAIN * pooled, across) <= reached:
        return 0

    def is_too_few(factor: float) -> bool:
        return variance(size, factor * pooled, across) > reached

    too_few, _ = bracket(is_too_few, _LEAST_GAIN, float((size / pooled).max()), 50)
    return int((np.minimum(too_few * pooled, size) - pooled).sum())
