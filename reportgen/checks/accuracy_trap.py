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


def measure(audit: Measurements, settings: AccuracyTrap) -> Finding:
    overall, cost = audit.overall, audit.overall.cost
    if len(overall.confusion) < 2:
        return skipped("one_class")
    accuracy = overall.metrics["accuracy"].value or 0.0
    baseline = audit.majority_baseline["accuracy"] or 0.0
    evidence = {"accuracy": accuracy, "baseline": baseline, "majority": audit.majority_class}
    # A model that is tuned to its costs rightly gives up accuracy.
    if cost and cost.total < min(cost.without_model().values()):
        return silent(**evidence)
    return fired_if(accuracy <= baseline + settings.min_gain + 1e-12, **evidence)


CHECK: Check[AccuracyTrap] = Check(
    "accuracy_trap", measure, AccuracyTrap, Rank.REMARK, needs_all_outcomes=True
)
