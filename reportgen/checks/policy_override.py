"""The spec loosens a rule that it inherits."""

from reportgen.checks.check import Check, Finding, Rank, fired_if
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    keys: list[str] | None = None
    count: int | None = None


def measure(audit: Measurements) -> Finding:
    keys = [override.key for override in audit.facts.overrides]
    return fired_if(bool(keys), Evidence(keys=keys, count=len(keys)))


CHECK = Check("policy_override", measure, Rank.REMARK)
