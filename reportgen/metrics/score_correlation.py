"""How two models' score metrics move together, from each case's influence on both."""

import math
from collections.abc import Iterable

import numpy as np

from reportgen.arrays import Floats
from reportgen.metrics.model_counts import Basis
from reportgen.metrics.operating_points import OperatingPoint
from reportgen.stats.curves import Ranking, dot
from reportgen.stats.operating_points import Cut
from reportgen.stats.outcomes import divide
from reportgen.tables.cells import CLUSTER_BUCKET, Cells

# No correlation is taken as higher, since steps hide how the scores differ within them.
_HIGHEST = 0.99
_ECE_BINS = 10


def _on_ece(ranking: Ranking, promised: Floats) -> tuple[Floats, Floats]:
    weight = ranking.positive + ranking.negative
    risk = divide(promised, weight, 0.0)
    bins = np.minimum(risk * _ECE_BINS + 1e-9, _ECE_BINS - 1).astype(np.int64)
    gaps = np.bincount(bins, ranking.positive - promised)
    sign, total = np.sign(gaps)[bins], weight.sum()
    error = np.abs(gaps).sum() / total
    return (sign * (1 - risk) - error) / total, (-sign * risk - error) / total


def _influences(joint: Cells, model: str, basis: Basis) -> dict[str, Floats]:
    """By metric, the influence of one case of each cell."""
    step, is_positive = joint.keys[model], joint.keys["side"] == 1

    def by_step(values: Floats) -> Floats:
        return np.bincount(step, values).astype(np.float64)

    sums = (joint.weight, joint.sums["weight_sq"])
    ranking = Ranking(*(by_step(one * on) for on in (is_positive, ~is_positive) for one in sums))
    if not (ranking.positives and ranking.negatives):
        return {}
    by_side = {
        "roc_auc": ranking.auc_influences,
        "gini": ranking.auc_influences,
        "ks": ranking.ks_influences,
        "average_precision": ranking.average_precision_influences,
    }
    if f"{model}_risk" in joint.sums:
        by_side["ece"] = _on_ece(ranking, by_step(joint.sums[f"{model}_risk"]))
    is_of_positive = bool((joint.truth[is_positive] == basis.positive).all())
    for name, point in basis.registry.items() if is_of_positive else ():
        # The joint table knows no periods.
        if isinstance(point, OperatingPoint) and point.per is None:
            cut = Cut(ranking, point.condition, point.level)
            by_side[name] = cut.influences(point.of.ratio_at(basis.beta))
    return {
        name: np.where(is_positive, of_positive[step], of_negative[step])
        for name, (of_positive, of_negative) in by_side.items()
    }


def _moments(joint: Cells, ours: Floats, theirs: Floats, is_clustered: bool) -> list[list[float]]:
    """The covariance and the two variances: over the cases, and over any cluster buckets."""
    units = [[one * np.sqrt(joint.sums["weight_sq"]) for one in (ours, theirs)]]
    if is_clustered:
        buckets = joint.keys[CLUSTER_BUCKET]
        sums = (np.bincount(buckets, one * joint.weight) for one in (ours, theirs))
        units.append([one.astype(np.float64) for one in sums])
    return [[dot(a, b), dot(a, a), dot(b, b)] for a, b in units]


def correlations(joints: Iterable[Cells], is_clustered: bool, basis: Basis) -> dict[str, float]:
    """By metric, pooled over the classes' joint tables. With clusters, the lesser of two."""
    moments: dict[str, list[list[list[float]]]] = {}
    for joint in joints:
        ours, theirs = (_influences(joint, model, basis) for model in ("ours", "theirs"))
        for name in ours.keys() & theirs.keys():
            of_class = _moments(joint, ours[name], theirs[name], is_clustered)
            moments.setdefault(name, []).append(of_class)
    return {
        name: min(
            min(both / math.sqrt(first * second), _HIGHEST) if first * second > 0 else 0.0
            for both, first, second in np.sum(by_class, axis=0).tolist()
        )
        for name, by_class in moments.items()
    }
