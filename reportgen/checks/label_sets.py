"""The checks that measure something else, or nothing, where a case has a set of labels."""

from collections.abc import Callable
from functools import partial
from typing import Any

from reportgen.checks.accuracy_trap import AccuracyTrap, against_majority
from reportgen.checks.advised_gain import gain_finding
from reportgen.checks.check import Finding, silent, skipped
from reportgen.checks.odd_classes import misspelt_among
from reportgen.checks.settings import CheckSettings
from reportgen.checks.suspect_labels import slips_in
from reportgen.checks.threshold_suboptimal import ThresholdSuboptimal
from reportgen.result import Measurements

# Thresholds that leave balanced accuracy under this gain by giving labels always or never.
_BARELY_ABOVE_CHANCE = 0.55


def _accuracy_trap(audit: Measurements, settings: AccuracyTrap) -> Finding:
    """Of the single decisions, most of which are a label that is rightly not given."""
    accuracy = 1 - (audit.overall.metrics["hamming_loss"].value or 0.0)
    baseline = 1 - (audit.majority_baseline["hamming_loss"] or 0.0)
    return against_majority(audit, settings, accuracy, baseline)


def _threshold_suboptimal(audit: Measurements, settings: ThresholdSuboptimal) -> Finding:
    """Of all the labels' advised thresholds together."""
    if audit.thresholds is None:
        return skipped("no_score")
    if (advice := audit.thresholds.advice) is None:
        return skipped("no_advice")
    change = advice.differences[advice.objective]
    today = audit.overall.metrics[advice.objective].value or 0.0
    advised = today + (change.value or 0.0)
    evidence = {"threshold": None, "metric": advice.objective, "today": today, "advised": advised}
    balanced = audit.overall.metrics["balanced_accuracy"].value or 0.0
    balanced += advice.differences["balanced_accuracy"].value or 0.0
    if balanced < _BARELY_ABOVE_CHANCE:
        return silent(**evidence)
    return gain_finding(audit, advice, today, settings.max_gain, evidence)


def _needs_one_label(audit: Measurements, settings: CheckSettings) -> Finding:
    return skipped("label_sets")


def _suspect_labels(audit: Measurements, settings: CheckSettings) -> Finding:
    """Only a misspelt label can be told. The other findings take a confusion matrix."""
    labels = audit.overall.per_class.items()
    given = [label for label, of_label in labels if of_label.outcomes.tp + of_label.outcomes.fp]
    slips = slips_in(audit, partial(misspelt_among, answered=given))
    return slips or _needs_one_label(audit, settings)


MEASURES: dict[str, Callable[[Measurements, Any], Finding]] = {
    "accuracy_trap": _accuracy_trap,
    "threshold_suboptimal": _threshold_suboptimal,
    "suspect_labels": _suspect_labels,
    "unknown_prediction": _needs_one_label,
    "selective_labels": _needs_one_label,
}
