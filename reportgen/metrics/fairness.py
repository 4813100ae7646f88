"""The metrics of a group under `fairness`: a rate, alone or against the reference group's."""

from __future__ import annotations

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Metric

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts
    from reportgen.stats.two_groups import Rate


@dataclass(frozen=True)
class GroupMetric(Metric):
    """A metric of one group's rate, which has no value for the whole."""

    # The metric that it takes from each group.
    rate: str

    needs = "fairness"
    # Its value where a group is treated as the reference is. None if it reads no reference.
    parity: ClassVar[float | None] = None

    def measure(self, model: ModelCounts) -> None:
        """The whole has no value."""

    @abstractmethod
    def compare(self, own: Rate, reference: Rate) -> Estimate:
        """Its estimate, from the group's own rate and the reference group's."""

    @abstractmethod
    def p_past(self, bound: float, own: Rate, reference: Rate) -> float:
        """The chance of a value so far from `bound`, in a group that is really at it."""


class Share(GroupMetric):
    """The group's own rate."""

    def compare(self, own: Rate, reference: Rate) -> Estimate:
        return self.estimate(own.value, stats.intervals.Interval(own.low, own.high, "wilson"))

    def p_past(self, bound: float, own: Rate, reference: Rate) -> float:
        if own.value < bound:
            return stats.two_groups.p_below_share(own, bound)
        return stats.two_groups.p_below_share(own.mirrored(), 1 - bound)


class RateRatio(GroupMetric):
    """The group's rate over the reference group's."""

    parity = 1.0

    def compare(self, own: Rate, reference: Rate) -> Estimate:
        if not reference.value:
            return Estimate(undefined="reference_never_favoured")
        interval = stats.two_groups.ratio_interval(own, reference)
        return self.estimate(own.value / reference.value, interval, "too_few_cases")

    def p_past(self, bound: float, own: Rate, reference: Rate) -> float:
        if own.value <= bound * reference.value:
            return stats.two_groups.p_below_line(own, reference, bound, 0.0)
        return stats.two_groups.p_below_line(reference, own, 1 / bound, 0.0) if bound else 0.0


class Gap(GroupMetric):
    """The group's rate minus the reference group's."""

    parity = 0.0

    def compare(self, own: Rate, reference: Rate) -> Estimate:
        interval = stats.two_groups.gap_interval(own, reference)
        return self.estimate(own.value - reference.value, interval)

    def p_past(self, bound: float, own: Rate, reference: Rate) -> float:
        if own.value - reference.value < bound:
            return stats.two_groups.p_below_line(own, reference, 1.0, bound)
        return stats.two_groups.p_below_line(reference, own, 1.0, -bound)


SELECTION_RATE = Share("selection_rate", "selection_rate")
IMPACT_RATIO = RateRatio("impact_ratio", "selection_rate", highest=math.inf, shown_as="number")
GAPS = tuple(
    Gap(f"{rate}_gap", rate, lowest=-1.0, shown_as="points")
    for rate in ("recall", "fpr", "precision")
)
# Those that compare a group with the reference.
DISPARITIES: tuple[GroupMetric, ...] = (IMPACT_RATIO, *GAPS)
METRICS: tuple[GroupMetric, ...] = (SELECTION_RATE, *DISPARITIES)
GROUP_METRICS = {metric.name: metric for metric in METRICS}
