"""The positive class is the clear majority."""

from reportgen.checks.check import Check, Finding, Rank, fired_if, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    share: float | None = None


def measure(audit: Measurements) -> Finding:
    if audit.positive_class is None:
        return skipped("no_positive_class")
    share = audit.overall.per_class[audit.positive_class].support / audit.overall.weight
    return fired_if(share > audit.spec.checks.positive_is_majority.max_share, Evidence(share=share))


CHECK = Check("positive_is_majority", measure, Rank.REMARK)
