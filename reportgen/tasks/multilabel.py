"""Any number of labels for a case. Each label against its absence is a binary task."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.tasks.base import Task

if TYPE_CHECKING:
    from reportgen.arrays import Ints
    from reportgen.metrics.metric import Metric


class Multilabel(Task):
    flags_or_passes = False
    has_label_sets = True

    @property
    def negative(self) -> None:
        return None

    def judged_answers(self, truth: Ints, given: Ints) -> Ints:
        return given

    def settled_by_flags(self, metric: Metric) -> bool:
        return metric.has_class_values

    def default_headline(self, scenario: str | None) -> list[str]:
        # MCC needs one class for each case.
        names = super().default_headline(scenario)
        return ["subset_accuracy" if name == "mcc" else name for name in names]

    def _usual_headline(self) -> list[str]:
        return ["macro_f1", "macro_recall", "macro_precision", "subset_accuracy"]
