"""The logged decision disagrees with the score and the threshold."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, always, fired_if, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    count: int | None = None
    share: float | None = None


def measure(audit: Measurements) -> Finding:
    count = audit.facts.mismatched_decisions
    if count is None:
        return skipped("no_threshold" if audit.spec.threshold is None else "no_logged_decision")
    share = count / audit.overall.size
    is_over = share > audit.spec.checks.decision_mismatch.max_share
    return fired_if(is_over, Evidence(count=count, share=share))


CHECK = Check("decision_mismatch", measure, Rank.DATA, always(Bearing.ATTENTION))
