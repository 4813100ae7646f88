"""Test rows were also in the training data."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, fired_if, skipped
from reportgen.checks.duplicate_ids import ids_are_clusters
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence

_HARMLESS_SHARE = 0.01


class Evidence(CheckEvidence):
    count: int | None = None
    share: float | None = None


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.train_test_overlap
    if (count := audit.facts.ids_in_train) is None:
        return skipped("no_id" if "train" in audit.data else "no_train")
    if ids_are_clusters(audit):
        return skipped("id_is_cluster")
    share = count / audit.rows.used
    return fired_if(share > settings.max_share, Evidence(count=count, share=share))


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    share = Evidence.of(outcome).share or 0
    return Bearing.FLATTERS if share > _HARMLESS_SHARE else Bearing.NONE


CHECK = Check("train_test_overlap", measure, Rank.DATA, _bearing)
