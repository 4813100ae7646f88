"""Test rows were also in the training data."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Bearing, Check, Finding, Rank, fired_if, skipped
from reportgen.checks.evidence import ids_are_clusters
from reportgen.checks.settings import ToleratesShare

if TYPE_CHECKING:
    from reportgen.result import CheckResult, Measurements

_HARMLESS_SHARE = 0.01


def measure(audit: Measurements, settings: ToleratesShare) -> Finding:
    if (count := audit.facts.ids_in_train) is None:
        return skipped("no_id" if "train" in audit.data else "no_train")
    if ids_are_clusters(audit):
        return skipped("id_is_cluster")
    share = count / audit.rows.used
    return fired_if(share > settings.max_share, count=count, share=share)


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    return Bearing.FLATTERS if (outcome.number("share") or 0) > _HARMLESS_SHARE else Bearing.NONE


CHECK: Check[ToleratesShare] = Check(
    "train_test_overlap", measure, ToleratesShare, Rank.DATA, _bearing
)
