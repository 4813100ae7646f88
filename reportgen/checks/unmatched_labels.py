"""Labels miss their cases because the two tables write the ids differently."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, fired, silent, skipped
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    role: str | None = None
    count: int | None = None
    share: float | None = None


def measure(audit: Measurements) -> Finding:
    matched = 0
    # The test data comes first.
    for role, facts in audit.data.items():
        if facts.matched_labels is None:
            continue
        matched += facts.matched_labels
        lost = sum(facts.mangled_ids.values())
        share = lost / (lost + facts.matched_labels)
        if share > audit.spec.checks.unmatched_labels.max_share:
            cause = max(facts.mangled_ids, key=lambda cause: facts.mangled_ids[cause])
            return fired(cause, Evidence(role=role, count=lost, share=share))
    return silent("pass", Evidence(count=matched)) if matched else skipped("no_id_join")


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """Another source's labels leave the test data's own figures sound."""
    return Bearing.DOUBT if Evidence.of(outcome).role == "test" else Bearing.ATTENTION


CHECK = Check("unmatched_labels", measure, Rank.DATA, _bearing)
