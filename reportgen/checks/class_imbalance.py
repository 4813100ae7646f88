"""The largest class is several times the smallest."""

from reportgen.checks.check import Check, Finding, Rank, fired, fired_if
from reportgen.checks.shared.accuracy import JUDGED_OTHERWISE, is_judged_by_accuracy
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    largest: str | None = None
    smallest: str | None = None
    ratio: float | None = None
    share: float | None = None


def is_imbalanced(audit: Measurements) -> bool:
    supports = [one.support for one in audit.overall.per_class.values()]
    return max(supports) >= audit.spec.checks.class_imbalance.max_ratio * min(supports)


def measure(audit: Measurements) -> Finding:
    support = {name: one.support for name, one in audit.overall.per_class.items()}
    largest, smallest = audit.majority_class, min(support, key=support.__getitem__)
    if not support[smallest]:
        return fired("empty", Evidence(smallest=smallest))
    evidence = Evidence(
        largest=largest,
        smallest=smallest,
        ratio=support[largest] / support[smallest],
        share=support[largest] / audit.overall.weight,
    )
    if is_imbalanced(audit) and not is_judged_by_accuracy(audit):
        return fired(JUDGED_OTHERWISE, evidence)
    return fired_if(is_imbalanced(audit), evidence)


CHECK = Check("class_imbalance", measure, Rank.REMARK)
