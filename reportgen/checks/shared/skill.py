"""Whether the model does better than guessing."""

from typing import Literal

from reportgen.result import Estimate, Measurements

# An edge over chance below this is of no use. On the scale of recall minus the false-alarm rate.
_USEFUL_EDGE = 0.2

Skill = Literal["worse", "guessing", "maybe", "unknown", "real"]


def skill(balanced_accuracy: Estimate, classes: int) -> Skill:
    """Balanced accuracy, rescaled so that chance is 0 and perfection 1."""
    low, high = balanced_accuracy.low, balanced_accuracy.high
    if classes < 2 or low is None or high is None:
        return "unknown"
    chance = 1 / classes
    lowest_edge, highest_edge = ((end - chance) / (1 - chance) for end in (low, high))
    if lowest_edge > 1e-12:
        return "real"
    if highest_edge < 0:
        return "worse"
    return "guessing" if highest_edge < _USEFUL_EDGE else "maybe"


def skill_of(audit: Measurements) -> Skill:
    if audit.task.has_label_sets:
        # Each label is a choice between two answers.
        return skill(audit.overall.metrics["balanced_accuracy"], 2)
    classes = sum(audit.overall.decided_cases(name) > 0 for name in audit.overall.per_class)
    return skill(audit.overall.metrics["balanced_accuracy"], classes)
