"""Two classes: a case is flagged or passed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.tasks.base import Task

if TYPE_CHECKING:
    from reportgen.arrays import Ints
    from reportgen.metrics.metric import Metric


class Binary(Task):
    flags_or_passes = True

    @property
    def negative(self) -> int | None:
        positive = self.classes.positive
        return None if positive is None else 1 - positive

    def judged_answers(self, truth: Ints, given: Ints) -> Ints:
        """An answer that is no class counts as the wrong one."""
        answers = given.copy()
        is_stray = given >= len(self.classes)
        answers[is_stray] = 1 - truth[is_stray]
        return answers

    def settled_by_flags(self, metric: Metric) -> bool:
        return True

    def _usual_headline(self) -> list[str]:
        return ["recall", "precision", "mcc"]
