"""Accuracy is no better than always answering the majority class."""

from reportgen.checks.check import Check, Finding, Rank, fired, fired_if, silent, skipped
from reportgen.checks.shared.accuracy import JUDGED_OTHERWISE, is_judged_by_accuracy
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    accuracy: float | None = None
    baseline: float | None = None
    majority: str | None = None


def measure(audit: Measurements) -> Finding:
    if audit.task.has_label_sets:
        # Of the single decisions, most of which are a label that is rightly not given.
        accuracy = 1 - (audit.overall.metrics["hamming_loss"].value or 0.0)
        baseline = 1 - (audit.majority_baseline["hamming_loss"] or 0.0)
    elif len(audit.overall.confusion) < 2:
        return skipped("one_class")
    else:
        accuracy = audit.overall.metrics["accuracy"].value or 0.0
        baseline = audit.majority_baseline["accuracy"] or 0.0
    evidence = Evidence(accuracy=accuracy, baseline=baseline, majority=audit.majority_class)
    cost = audit.overall.cost
    # A model that is tuned to its costs rightly gives up accuracy.
    if cost and cost.total < min(cost.without_model().values()):
        return silent("pass", evidence)
    min_gain = audit.spec.checks.accuracy_trap.min_gain
    is_no_better = accuracy <= baseline + min_gain + 1e-12
    if is_no_better and not is_judged_by_accuracy(audit):
        return fired(JUDGED_OTHERWISE, evidence)
    return fired_if(is_no_better, evidence)


CHECK = Check("accuracy_trap", measure, Rank.REMARK, needs_all_outcomes=True)
