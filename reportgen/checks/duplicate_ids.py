"""An id appears on more than one test row."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Bearing, Check, Finding, Rank, always, fired, fired_if, skipped
from reportgen.checks.evidence import ids_are_clusters
from reportgen.checks.settings import ToleratesShare

if TYPE_CHECKING:
    from reportgen.result import Measurements


def measure(audit: Measurements, settings: ToleratesShare) -> Finding:
    if (count := audit.facts.repeated_ids) is None:
        return skipped("no_id")
    if ids_are_clusters(audit):
        return skipped("id_is_cluster")
    share = count / audit.rows.used
    distinct_ids = audit.rows.used - count
    most_repeat = 2 * (audit.facts.ids_that_repeat or 0) > distinct_ids
    if share > settings.max_share and most_repeat and audit.infers_clusters:
        return fired("clustered", count=count, share=share, rows=audit.rows.used, ids=distinct_ids)
    return fired_if(share > settings.max_share, count=count, share=share)


CHECK: Check[ToleratesShare] = Check(
    "duplicate_ids", measure, ToleratesShare, Rank.DATA, always(Bearing.ATTENTION)
)
