"""Rows that belong together, dealt into a few folds that keep each cluster whole."""

from dataclasses import dataclass
from hashlib import sha256

import narwhals as nw

from reportgen.counting.cells import FOLD
from reportgen.prepare.layout import CLUSTER, CLUSTER_CASES, COUNT
from reportgen.prepare.lookups import Lookup, looked_up
from reportgen.sources.base import Engine, Frame

_FOLDS = 64
# Up to this many clusters, each has a fold of its own.
_MOST_FOLDS = 128
# Up to this many are dealt out evenly, and alike on every engine. More are left to its hash.
_MOST_DEALT = 5_000


@dataclass(frozen=True)
class Clusters:
    count: int
    # How many cases share a case's cluster, on average.
    size: float


def _measured(engine: Engine, hashed: Frame, has_counts: bool) -> Clusters:
    cases = nw.col(COUNT).sum() if has_counts else nw.len()
    sizes = hashed.group_by("cluster_hash").agg(cases=cases)
    size = nw.col("cases").cast(nw.Float64)
    totals = sizes.select(count=nw.len(), cases=size.sum(), squares=(size * size).sum())
    (total,) = engine.records(totals)
    return Clusters(total["count"], total["squares"] / total["cases"])


def _dealt(engine: Engine, frame: Frame) -> Lookup:
    names = [row[CLUSTER] for row in engine.records(frame.select(CLUSTER).unique())]
    # Dealing in the order of the ids would spread a bad site over all folds, and so hide it.
    names.sort(key=lambda name: sha256(name.encode()).digest())
    folds = len(names) if len(names) <= _MOST_FOLDS else _FOLDS
    return Lookup(engine, CLUSTER, FOLD, {name: place % folds for place, name in enumerate(names)})


def with_cluster_cases(engine: Engine, frame: Frame, has_counts: bool) -> tuple[Frame, float]:
    """Adds the column `CLUSTER_CASES`, and gives its largest value."""
    cases = nw.col(COUNT).sum() if has_counts else nw.len()
    sizes = frame.group_by(CLUSTER).agg(cases.cast(nw.Float64).alias(CLUSTER_CASES))
    several = engine.keep(sizes.filter(nw.col(CLUSTER_CASES) > 1))
    (largest,) = engine.records(several.select(nw.col(CLUSTER_CASES).max()))
    joined = frame.join(several, on=CLUSTER, how="left")
    return joined.with_columns(nw.col(CLUSTER_CASES).fill_null(1.0)), largest[CLUSTER_CASES]


def cases_for_clusters(engine: Engine, frame: Frame, has_counts: bool, clusters: int) -> int:
    """The fewest cases that are sure to come from that many clusters."""
    sizes = frame.group_by(CLUSTER).agg(cases=nw.col(COUNT).sum() if has_counts else nw.len())
    largest = engine.records(sizes.sort("cases", descending=True).head(clusters - 1))
    return int(sum(record["cases"] for record in largest)) + 1


def with_folds(engine: Engine, frame: Frame, has_counts: bool) -> tuple[Frame, Clusters]:
    """Adds the column `FOLD`."""
    hashed = engine.hashed(frame, CLUSTER, "cluster_hash")
    clusters = _measured(engine, hashed, has_counts)
    if clusters.count <= _MOST_DEALT:
        return looked_up(frame, [_dealt(engine, frame)]), clusters
    fold = (nw.col("cluster_hash") % _FOLDS).cast(nw.Int32).abs()
    return hashed.with_columns(fold.alias(FOLD)).drop("cluster_hash"), clusters
