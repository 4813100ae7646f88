"""An id appears on more than one test row."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, always, fired, fired_if, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.answers import tested_columns


class Evidence(CheckEvidence):
    count: int | None = None
    share: float | None = None
    rows: int | None = None
    ids: int | None = None


def ids_are_clusters(audit: Measurements) -> bool:
    """Whether one column is named as both, so that an id stands for several cases."""
    columns = tested_columns(audit.spec)
    return columns.cluster is not None and columns.cluster == columns.id


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.duplicate_ids
    if (count := audit.facts.repeated_ids) is None:
        return skipped("no_id")
    if ids_are_clusters(audit):
        return skipped("id_is_cluster")
    share = count / audit.rows.used
    distinct_ids = audit.rows.used - count
    most_repeat = 2 * (audit.facts.ids_that_repeat or 0) > distinct_ids
    if share > settings.max_share and most_repeat and audit.infers_clusters:
        evidence = Evidence(count=count, share=share, rows=audit.rows.used, ids=distinct_ids)
        return fired("clustered", evidence)
    return fired_if(share > settings.max_share, Evidence(count=count, share=share))


CHECK = Check("duplicate_ids", measure, Rank.DATA, always(Bearing.ATTENTION))
