"""How often intervals of clustered rows hold the truth: python benchmarks/cluster_coverage.py

Each sample is a whole audit. docs/clusters.md states the grid and the figures. Exits 1 if a mean
is outside 92 to 98%.
"""

import argparse
import sys
from collections import defaultdict
from itertools import product
from statistics import NormalDist, fmean
from typing import Any

import numpy as np
import pandas as pd

import reportgen
from reportgen.result import Difference, Estimate

CLUSTERS = (30, 100, 1_000)
# The share of the noise, in the truth and in the score, that a cluster's rows have in common.
CORRELATIONS = (0.1, 0.5)
MEAN_SIZE = 9
PREVALENCE = 0.3
# The true values are measured on this many clusters.
POPULATION = 50_000
METRICS = ("accuracy", "recall", "precision", "f1", "mcc", "roc_auc", "cost_per_case")
DIFFERENCES = ("accuracy", "recall", "roc_auc", "cost_per_case")
SPEC: dict[str, Any] = {
    "version": 1,
    "columns": {"truth": "truth", "score": "score"},
    "positive_class": "1",
    "score_kind": "rank",
    "threshold": 1.0,
    "costs": {"fp": 1, "fn": {"column": "amount"}},
    "challengers": {"other": {"score": "other"}},
}


def simulated(
    rng: np.random.Generator, clusters: int, correlation: float, is_uneven: bool
) -> pd.DataFrame:
    sizes = rng.geometric(1 / MEAN_SIZE, clusters) if is_uneven else np.full(clusters, MEAN_SIZE)
    cluster = np.repeat(np.arange(clusters), sizes)

    def noise() -> Any:
        shared = rng.normal(size=clusters)[cluster]
        own = rng.normal(size=len(cluster))
        return correlation**0.5 * shared + (1 - correlation) ** 0.5 * own

    truth = noise() < NormalDist().inv_cdf(PREVALENCE)
    error = noise()
    columns = {
        "cluster": cluster,
        "truth": truth.astype(np.int8),
        "score": 1.8 * truth + error,
        "other": 2.1 * truth + 0.8 * error + 0.6 * noise(),
        "amount": np.round(5 * np.exp(0.5 * noise()), 2),
    }
    return pd.DataFrame(columns)


def intervals(
    data: dict[str, pd.DataFrame], is_clustered: bool
) -> dict[str, Estimate | Difference]:
    columns = SPEC["columns"] | ({"cluster": "cluster"} if is_clustered else {})
    result = reportgen.audit(SPEC | {"columns": columns}, data)
    found: dict[str, Estimate | Difference] = {
        name: result.overall.metrics[name] for name in METRICS
    }
    for name in DIFFERENCES:
        found[f"challenger: {name}"] = result.challengers["other"].differences[name]
        if result.previous:
            found[f"previous: {name}"] = result.previous.differences[name]
    return found


def coverage(
    rng: np.random.Generator, runs: int, is_clustered: bool, clusters: int, *shape: Any
) -> dict[str, float]:
    population = intervals({"test": simulated(rng, POPULATION, *shape)}, is_clustered=False)
    true = {name: found.value for name, found in population.items()}
    covered = defaultdict(list)
    for _ in range(runs):
        data = {role: simulated(rng, clusters, *shape) for role in ("test", "previous")}
        for name, found in intervals(data, is_clustered).items():
            # Both periods come from one population.
            value = true.get(name) or 0.0
            if found.low is not None and found.high is not None:
                covered[name].append(found.low <= value <= found.high)
    return {name: fmean(hits) for name, hits in covered.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=50, help="samples at each point of the grid")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ignore-clusters", action="store_true", help="leave columns.cluster out")
    arguments = parser.parse_args()
    rng, by_name = np.random.default_rng(arguments.seed), defaultdict(list)
    for point in product(CLUSTERS, CORRELATIONS, (False, True)):
        shares = coverage(rng, arguments.runs, not arguments.ignore_clusters, *point)
        print(f"{point!s:22}", *(f"{share:4.0%}" for share in shares.values()), flush=True)
        for name, share in shares.items():
            by_name[name].append(share)
    for name, points in by_name.items():
        print(f"{name:28} mean {fmean(points):.1%}  worst {min(points):.1%}")
    return int(not all(0.92 <= fmean(points) <= 0.98 for points in by_name.values()))


if __name__ == "__main__":
    sys.exit(main())
