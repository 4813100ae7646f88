"""The rules for `own_metrics`, beyond those that every metric must meet."""

from typing import get_args

from reportgen.errors import quote
from reportgen.metrics.operating_points import OperatingPoint
from reportgen.metrics.own import OwnMetric
from reportgen.metrics.registry import METRICS, OTHER_NAMES
from reportgen.spec.answers import tested_columns
from reportgen.spec.fields import Period
from reportgen.spec.models import Spec
from reportgen.spec.tree import KeyPath, Problems
from reportgen.tasks import OUTCOMES

_LENGTHS = get_args(Period)


def taken_names(spec: Spec) -> Problems:
    """No validator of `Spec`, so a stored result still opens if such a name is later built in."""
    for name in spec.own_metrics:
        if name in (*METRICS, *OTHER_NAMES, *OUTCOMES):
            yield (
                ("own_metrics", name),
                f"{quote(name)} is a built-in name. Choose another, such as our_{name}.",
            )


def own_metric_problems(spec: Spec) -> Problems:
    for name in spec.own_metrics:
        metric, at = spec.registry[name], ("own_metrics", name)
        if not isinstance(metric, OwnMetric):
            continue
        if metric.needs != "positive" and metric.reads_one_class and spec.positive_class is None:
            yield at, f"{name} needs positive_class. Add that."
        if isinstance(metric, OperatingPoint):
            yield from _point_problems(spec, metric, (*at, "at"))


def _point_problems(spec: Spec, point: OperatingPoint, at: KeyPath) -> Problems:
    if point.of.name == point.condition:
        other = "precision" if point.condition == "recall" else "recall"
        yield at, f"sets the {point.condition} that it would measure. Use metric: {other}."
    if any(source.outcomes == "passed_only" for source in spec.data.by_role().values()):
        yield at, "does not fit outcomes: passed_only, which lacks the highest scores. Remove it."
    if point.per and not tested_columns(spec).time:
        yield (*at, "per"), "needs columns.time. Name the column of the date."
    if point.per and spec.period and _LENGTHS.index(spec.period) < _LENGTHS.index(point.per):
        yield (*at, "per"), f"a {spec.period} has no top of a {point.per}. Set period: {point.per}."
