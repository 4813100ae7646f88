"""What every task has: its classes, its actions, and the metrics that apply to it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal

from reportgen.tasks.scenarios import SCENARIOS

if TYPE_CHECKING:
    from reportgen.arrays import Ints
    from reportgen.metrics.metric import Metric


TaskName = Literal["binary", "multiclass", "ordinal", "multilabel"]
UNQUOTED = "(rare answers)"


@dataclass(frozen=True)
class Classes:
    """Class names by code. Predicted labels that are no class take the codes after them."""

    names: list[str]
    positive: int | None
    strays: list[str] = field(default_factory=list)
    # As the spec names it. Otherwise the number of classes settles it.
    task: TaskName | None = None
    # The strays that a report may name.
    quotable: set[str] = field(default_factory=set)

    @property
    def labels(self) -> list[str]:
        return self.names + self.strays

    @property
    def quoted(self) -> list[str]:
        """The labels as a result names them."""
        return self.names + [one if one in self.quotable else UNQUOTED for one in self.strays]

    def __len__(self) -> int:
        return len(self.names)


@dataclass(frozen=True)
class Task(ABC):
    classes: Classes

    # The only actions are to flag a case and to pass it. So one score ranks the cases, a threshold
    # makes the whole decision, and TP, FP, FN and TN are the whole matrix.
    flags_or_passes: ClassVar[bool]
    # Codes are steps, so a mistake has a distance.
    is_ordered: ClassVar[bool] = False
    # A case has a set of the classes, which are then called labels.
    has_label_sets: ClassVar[bool] = False

    @property
    @abstractmethod
    def negative(self) -> int | None:
        """The class of a case that is passed, where passing names one."""

    @abstractmethod
    def judged_answers(self, truth: Ints, given: Ints) -> Ints:
        """The codes under which the given answers, strays among them, are judged."""

    @abstractmethod
    def settled_by_flags(self, metric: Metric) -> bool:
        """Whether the positive class against the rest is all that the metric depends on."""

    @abstractmethod
    def _usual_headline(self) -> list[str]: ...

    def default_headline(self, scenario: str | None) -> list[str]:
        if scenario is None:
            return self._usual_headline()
        if self.classes.positive is None:
            return list(SCENARIOS[scenario].headline_without_positive)
        return list(SCENARIOS[scenario].headline)

    @property
    def negative_name(self) -> str | None:
        return None if self.negative is None else self.classes.names[self.negative]
