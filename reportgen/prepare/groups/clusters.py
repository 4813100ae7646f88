"""Rows that belong together, dealt into a few buckets that keep each cluster whole."""

from dataclasses import dataclass
from hashlib import sha256

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from reportgen.prepare.layout import CLUSTER, COUNT
from reportgen.prepare.lookups import Lookup, looked_up
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Engine, Frame
from reportgen.tables.cells import CLUSTER_BUCKET

_HASHES_AT_ONCE = 60_000_000
_BUCKETS = 64
# Up to this many clusters, each has a bucket of its own.
_MOST_BUCKETS = 128
# Up to this many are dealt out evenly, and alike on every engine. More go by the engine's hash.
_MOST_DEALT = 5_000


def _has_repeat(hashes: NDArray[np.uint64]) -> bool:
    hashes.sort()
    return bool(np.any(hashes[1:] == hashes[:-1]))


def _hashes_repeat(rows: Rows, ids: Frame) -> bool:
    """Sorting hashes is several times faster than grouping, and usually finds no repeat."""
    hashed = rows.engine.hashed(ids, "id", "hash").select("hash")
    passes = rows.count // _HASHES_AT_ONCE + 1
    if passes == 1:
        return _has_repeat(rows.engine.fetch(hashed)["hash"])
    shares = (hashed.filter(nw.col("hash") % passes == remainder) for remainder in range(passes))
    return any(_has_repeat(rows.engine.fetch(share)["hash"]) for share in shares)


def repeated_ids(rows: Rows) -> tuple[int, int]:
    """The rows whose id an earlier row has, and the ids that are on several rows."""
    engine, ids = rows.engine, rows.that_count().select("id").drop_nulls()
    if engine.shares_memory and not _hashes_repeat(rows, ids):
        return 0, 0
    repeated = ids.group_by("id").agg(rows=nw.len()).filter(nw.col("rows") > 1)
    (counted,) = engine.records(repeated.select((nw.col("rows") - 1).sum(), ids=nw.len()))
    return int(counted["rows"] or 0), int(counted["ids"])


def cluster_by_id(rows: Rows) -> None:
    """Add the column `CLUSTER`. A row without an id is a cluster of its own."""
    no_id = nw.col("id").is_null()
    if not rows.engine.records(rows.frame.filter(no_id).select("id").head(1)):
        rows.add(**{CLUSTER: nw.col("id")})
        return
    # By their values, so that the order of the rows moves no interval.
    order = sorted(rows.frame.columns, key=lambda key: (not rows.has(key), key))
    # Ids are trimmed, so none starts with a space.
    own_name = nw.concat_str(nw.lit(" "), nw.col(CLUSTER).cast(nw.String)).alias(CLUSTER)

    def with_clusters(frame: Frame) -> Frame:
        named = frame.filter(~no_id).with_columns(nw.col("id").alias(CLUSTER))
        numbered = frame.filter(no_id).with_row_index(CLUSTER, order_by=order)
        return nw.concat([named, numbered.with_columns(own_name).select(named.columns)])

    rows.rewrite(with_clusters)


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
    # Dealing in the order of the ids would spread a bad site over all buckets, and so hide it.
    names.sort(key=lambda name: sha256(name.encode()).digest())
    buckets = len(names) if len(names) <= _MOST_BUCKETS else _BUCKETS
    return Lookup(
        engine, CLUSTER, CLUSTER_BUCKET, {name: place % buckets for place, name in enumerate(names)}
    )


def cases_for_clusters(engine: Engine, frame: Frame, has_counts: bool, clusters: int) -> int:
    """The fewest cases that are sure to come from that many clusters."""
    sizes = frame.group_by(CLUSTER).agg(cases=nw.col(COUNT).sum() if has_counts else nw.len())
    largest = engine.records(sizes.sort("cases", descending=True).head(clusters - 1))
    return int(sum(record["cases"] for record in largest)) + 1


def with_buckets(engine: Engine, frame: Frame, has_counts: bool) -> tuple[Frame, Clusters]:
    """Adds the column `CLUSTER_BUCKET`."""
    hashed = engine.hashed(frame, CLUSTER, "cluster_hash")
    clusters = _measured(engine, hashed, has_counts)
    if clusters.count <= _MOST_DEALT:
        return looked_up(frame, [_dealt(engine, frame)]), clusters
    bucket = (nw.col("cluster_hash") % _BUCKETS).cast(nw.Int32).abs()
    return hashed.with_columns(bucket.alias(CLUSTER_BUCKET)).drop("cluster_hash"), clusters
