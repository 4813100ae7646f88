"""The logged decision disagrees with the score and the threshold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Bearing, Check, Finding, Rank, always, fired_if, skipped
from reportgen.checks.settings import ToleratesShare

if TYPE_CHECKING:
    from reportgen.result import Measurements


def measure(audit: Measurements, settings: ToleratesShare) -> Finding:
    count = audit.facts.mismatched_decisions
    if count is None:
        return skipped("no_threshold" if audit.spec.threshold is None else "no_logged_decision")
    share = count / audit.overall.cases
    return fired_if(share > settings.max_share, count=count, share=share)


CHECK: Check[ToleratesShare] = Check(
    "decision_mismatch", measure, ToleratesShare, Rank.DATA, always(Bearing.ATTENTION)
)
