"""What kind of decision a model makes. Nothing else asks how many classes there are."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol

from reportgen.tasks.scenarios import SCENARIOS

if TYPE_CHECKING:
    from reportgen.arrays import Ints


TaskName = Literal["binary", "multiclass", "ordinal", "multilabel"]
Outcome = Literal["tp", "fp", "fn", "tn"]
OUTCOMES: tuple[Outcome, ...] = ("tp", "fp", "fn", "tn")
# What a result calls the strays that it may not name.
UNQUOTED = "(rare answers)"
# As a key, a set of labels is whole numbers with a bit for each label. A double holds them too.
LABELS_IN_WORD = 48


class MetricTraits(Protocol):
    @property
    def needs(self) -> str: ...

    @property
    def has_class_values(self) -> bool: ...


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
    def negative(self) -> int | None:
        """The class of a case that is passed, where passing names one."""
        return None

    def judged_answers(self, truth: Ints, given: Ints) -> Ints:
        """The codes under which the given answers, strays among them, are judged."""
        return given

    @abstractmethod
    def settled_by_flags(self, metric: MetricTraits) -> bool:
        """Whether the positive class against the rest is all that the metric depends on."""

    @abstractmethod
    def _usual_headline(self) -> list[str]: ...

    def default_headline(self, scenario: str | None) -> list[str]:
        if scenario is None:
            return self._usual_headline()
        if self.classes.positive is None:
            return list(SCENARIOS[scenario].headline_without_positive)
        return list(SCENARIOS[scenario].headline)

    def name_of(self, words: Sequence[int]) -> str:
        """The name of a truth or an answer, from its keys in a cell."""
        return self.classes.labels[words[0]]

    @property
    def negative_name(self) -> str | None:
        return None if self.negative is None else self.classes.names[self.negative]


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

    def settled_by_flags(self, metric: MetricTraits) -> bool:
        return True

    def _usual_headline(self) -> list[str]:
        return ["recall", "precision", "mcc"]


class Multiclass(Task):
    flags_or_passes = False

    def settled_by_flags(self, metric: MetricTraits) -> bool:
        return metric.needs not in ("matrix", "order")

    def _usual_headline(self) -> list[str]:
        if self.classes.positive is None:
            return ["macro_f1", "balanced_accuracy", "mcc"]
        return ["recall", "precision", "macro_f1"]


class Multilabel(Task):
    flags_or_passes = False
    has_label_sets = True

    def settled_by_flags(self, metric: MetricTraits) -> bool:
        return metric.has_class_values

    def name_of(self, words: Sequence[int]) -> str:
        bits = sum(word << index * LABELS_IN_WORD for index, word in enumerate(words))
        return " | ".join(name for code, name in enumerate(self.classes.names) if bits >> code & 1)

    def default_headline(self, scenario: str | None) -> list[str]:
        # MCC needs one class for each case.
        names = super().default_headline(scenario)
        return ["subset_accuracy" if name == "mcc" else name for name in names]

    def _usual_headline(self) -> list[str]:
        return ["macro_f1", "macro_recall", "macro_precision", "subset_accuracy"]


class Ordinal(Multiclass):
    is_ordered = True

    def _usual_headline(self) -> list[str]:
        return ["quadratic_kappa", "within_one", "mean_distance"]


_TASKS: dict[TaskName, type[Task]] = {
    "binary": Binary,
    "multiclass": Multiclass,
    "ordinal": Ordinal,
    "multilabel": Multilabel,
}


def task_of(classes: Classes) -> Task:
    inferred: TaskName = "binary" if len(classes) == 2 else "multiclass"
    return _TASKS[classes.task or inferred](classes)
