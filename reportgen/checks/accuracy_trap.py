"""Accuracy is no better than always answering the majority class."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from reportgen.checks.check import Check, Finding, Rank, fired_if, silent, skipped
from reportgen.checks.settings import CheckSettings, Loosens
from reportgen.spec.fields import Share

if TYPE_CHECKING:
    from reportgen.result import Measurements


class AccuracyTrap(CheckSettings):
    min_gain: Annotated[Share, Loosens.WHEN_LOWERED] = 0


def against_majority(
    audit: Measurements, settings: AccuracyTrap, accuracy: float, baseline: float
) -> Finding:
    evidence = {"accuracy": accuracy, "baseline": baseline, "majority": audit.majority_class}
    cost = audit.overall.cost
    # A model that is tuned to its costs rightly gives up accuracy.
    if cost and cost.total < min(cost.without_model().values()):
        return silent(**evidence)
    return fired_if(accuracy <= baseline + settings.min_gain + 1e-12, **evidence)


def measure(audit: Measurements, settings: AccuracyTrap) -> Finding:
    if len(audit.overall.confusion) < 2:
        return skipped("one_class")
    accuracy = audit.overall.metrics["accuracy"].value or 0.0
    baseline = audit.majority_baseline["accuracy"] or 0.0
    return against_majority(audit, settings, accuracy, baseline)


CHECK: Check[AccuracyTrap] = Check(
    "accuracy_trap", measure, AccuracyTrap, Rank.REMARK, needs_all_outcomes=True
)
