"""The built-in metrics, in the order of the report, and the registry that a spec adds to."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from reportgen.metrics import (
    cost,
    fairness,
    label,
    label_sets,
    moments,
    probability,
    ranking,
    risks,
    top,
)
from reportgen.metrics.metric import Metric

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts


class _FromLaterRelease(Metric):
    """All that is known of a metric that a stored result names, and this release lacks."""

    needs = "matrix"

    def measure(self, model: ModelCounts) -> None:
        return None


class Registry(dict[str, Metric]):
    """One audit's metrics by name: the built-in ones, then its spec's own."""

    def __missing__(self, name: str) -> Metric:
        return _FromLaterRelease(name, lowest=-math.inf, highest=math.inf, shown_as="number")


# Look up a name that a spec or a result gives in its own `registry`.
METRICS: dict[str, Metric] = {
    metric.name: metric
    for family in (label, label_sets, moments, cost, top, ranking, probability, risks, fairness)
    for metric in family.METRICS
}
BUILT_IN = Registry(METRICS)
OTHER_NAMES = {other: name for name, metric in METRICS.items() for other in metric.other_names}


def usual_name(written: str) -> str:
    """The registry's name for a metric as a spec writes it: `recall` for `Sensitivity`."""
    name = written.strip().lower()
    return OTHER_NAMES.get(name, name)
