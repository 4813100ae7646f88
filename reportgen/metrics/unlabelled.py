"""Which metrics can be measured without a label."""

from reportgen.metrics.fairness import IMPACT_RATIO, SELECTION_RATE
from reportgen.metrics.metric import Metric
from reportgen.metrics.own import OwnMetric

_OF_ANSWERS = ("flag_rate", "automation_rate", SELECTION_RATE.name, IMPACT_RATIO.name)


def needs_truth(metric: Metric) -> bool:
    """Whether it cannot be measured on answers and scores alone."""
    if isinstance(metric, OwnMetric):
        return metric.reads_truth
    return metric.name not in _OF_ANSWERS and metric.needs not in ("baseline", "price")
