"""Which metrics can be measured without a label."""

from reportgen.metrics.fairness import IMPACT_RATIO, SELECTION_RATE
from reportgen.metrics.registry import BUILT_IN

_OF_ANSWERS = ("flag_rate", "automation_rate", SELECTION_RATE.name, IMPACT_RATIO.name)


def needs_truth(name: str) -> bool:
    """Whether the metric of that name cannot be measured on answers and scores alone."""
    return name not in _OF_ANSWERS and BUILT_IN[name].needs not in ("baseline", "price")
