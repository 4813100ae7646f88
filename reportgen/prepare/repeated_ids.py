"""Ids that are on several rows. Those rows are one cluster, unless the spec names another."""

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from reportgen.prepare.layout import CLUSTER
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Frame

_HASHES_AT_ONCE = 60_000_000


def _has_repeat(hashes: NDArray[np.uint64]) -> bool:
    hashes.sort()
    return bool(np.any(hashes[1:] == hashes[:-1]))


def _hashes_repeat(rows: Rows, ids: Frame) -> bool:
    """Sorting hashes is several times faster than grouping, and usually finds no repeat."""
    hashed = rows.engine.hashed(ids, "id", "hash").select("hash")
    passes = rows.count // _HASHES_AT_ONCE + 1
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
