"""Clusters of the test rows, such as patients, were also in the training data."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, Rank, fired_if, skipped
from reportgen.checks.settings import ToleratesShare

if TYPE_CHECKING:
    from reportgen.result import Measurements


def measure(audit: Measurements, settings: ToleratesShare) -> Finding:
    total, facts = audit.overall.clusters, audit.facts.clusters
    if not total or facts is None:
        return skipped("no_clusters")
    if audit.facts.ids_in_train is not None and audit.infers_clusters:
        # `train_test_overlap` judges those.
        return skipped("id_is_cluster")
    if facts.in_train is None:
        return skipped("no_clusters_in_train" if "train" in audit.data else "no_train")
    share = facts.in_train / total
    return fired_if(share > settings.max_share, count=facts.in_train, total=total, share=share)


# Returning customers are normal, so this casts no doubt on the audit.
CHECK: Check[ToleratesShare] = Check("shared_clusters", measure, ToleratesShare, Rank.REMARK)
