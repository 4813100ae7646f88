"""Clusters of the test rows, such as patients, were also in the training data."""

from reportgen.checks.check import Check, Finding, Rank, fired_if, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    count: int | None = None
    total: int | None = None
    share: float | None = None


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.shared_clusters
    total, facts = audit.overall.clusters, audit.facts.clusters
    if not total or facts is None:
        return skipped("no_clusters")
    if audit.facts.ids_in_train is not None and audit.infers_clusters:
        # `train_test_overlap` judges those.
        return skipped("id_is_cluster")
    if facts.in_train is None:
        return skipped("no_clusters_in_train" if "train" in audit.data else "no_train")
    share = facts.in_train / total
    evidence = Evidence(count=facts.in_train, total=total, share=share)
    return fired_if(share > settings.max_share, evidence)


# Returning customers are normal, so this casts no doubt on the audit.
CHECK = Check("shared_clusters", measure, Rank.REMARK)
