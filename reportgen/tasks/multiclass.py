"""One of several classes. A positive class, if there is one, is only the key class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.tasks.base import Task

if TYPE_CHECKING:
    from reportgen.arrays import Ints
    from reportgen.metrics.metric import Metric


class Multiclass(Task):
    flags_or_passes = False

    @property
    def negative(self) -> None:
        return None

    def judged_answers(self, truth: Ints, given: Ints) -> Ints:
        return given

    def settled_by_flags(self, metric: Metric) -> bool:
        return metric.needs not in ("matrix", "order")

    def _usual_headline(self) -> list[str]:
        if self.classes.positive is None:
            return ["macro_f1", "balanced_accuracy", "mcc"]
        return ["recall", "precision", "macro_f1"]
