"""A group clearly gets the favourable decision less often than the reference, or other mistakes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from reportgen.checks.check import Bearing, Check, Finding, Step, always, fired, silent, skipped
from reportgen.checks.shared.targets import targets
from reportgen.metrics.fairness import DISPARITIES, GROUP_METRICS, IMPACT_RATIO, GroupMetric
from reportgen.result import CheckResult, Measurements, Treatment
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.check_settings import FairnessGap
from reportgen.spec.models import Spec
from reportgen.stats.significance import is_significant


class Evidence(CheckEvidence):
    compared: int | None = None
    min_ratio: float | None = None
    grouping: str | None = None
    group: str | None = None
    reference: str | None = None
    metric: str | None = None
    value: float | None = None
    rate: float | None = None
    reference_rate: float | None = None
    groups: int | None = None


class Disparity(NamedTuple):
    """One metric of one group, with the rates behind it."""

    grouping: str
    group: str
    metric: GroupMetric
    value: float
    rate: float
    reference_rate: float

    @property
    def key(self) -> tuple[str, str, str]:
        """The same under other decisions."""
        return self.grouping, self.group, self.metric.name

    @property
    def width(self) -> float:
        """Of a ratio, how far it lies under 1. Of a gap, its size either way."""
        return 1 - self.value if self.metric is IMPACT_RATIO else abs(self.value)


def disparities(treatments: Mapping[str, Treatment]) -> list[Disparity]:
    """Impact ratios, then each kind of gap. Within a metric, the widest first."""

    def of_metric(metric: GroupMetric) -> Iterator[Disparity]:
        for grouping, treatment in treatments.items():
            for name, group in treatment.compared().items():
                assert treatment.reference is not None
                value, rate = group.metrics[metric.name].value, group.metrics[metric.rate].value
                there = treatment.groups[treatment.reference].metrics[metric.rate].value
                if value is not None and rate is not None and there is not None:
                    yield Disparity(grouping, name, metric, value, rate, there)

    return [
        disparity
        for metric in DISPARITIES
        for disparity in sorted(of_metric(metric), key=lambda one: -one.width)
    ]


def _is_material(disparity: Disparity, settings: FairnessGap) -> bool:
    if disparity.metric is IMPACT_RATIO:
        return disparity.value < settings.min_ratio
    lower, higher = sorted([disparity.rate, disparity.reference_rate])
    is_multiple = disparity.metric.rate == "fpr" and higher >= settings.max_ratio * lower
    return is_multiple or disparity.width >= settings.max_gap


def clear_disparities(spec: Spec, treatments: Mapping[str, Treatment]) -> list[Disparity]:
    """Those that are material and that chance cannot explain, in the order of `disparities`."""
    settings = spec.checks.fairness_gap

    def is_clear(disparity: Disparity) -> bool:
        p_values = treatments[disparity.grouping].groups[disparity.group].p_values
        p_value = p_values.get(disparity.metric.name)
        return is_significant(p_value, settings.alpha)

    return [one for one in disparities(treatments) if is_clear(one) and _is_material(one, settings)]


def measure(audit: Measurements) -> Finding:
    if not audit.fairness:
        return skipped("no_fairness")
    compared = sum(len(treatment.compared()) for treatment in audit.fairness.values())
    if not compared:
        return skipped("too_few_cases")
    clear = clear_disparities(audit.spec, audit.fairness)
    if not clear:
        evidence = Evidence(compared=compared, min_ratio=audit.spec.checks.fairness_gap.min_ratio)
        return silent("pass", evidence)
    leading = clear[0]
    evidence = Evidence(
        grouping=leading.grouping,
        group=leading.group,
        reference=audit.fairness[leading.grouping].reference,
        metric=leading.metric.name,
        value=leading.value,
        rate=leading.rate,
        reference_rate=leading.reference_rate,
        groups=len({(one.grouping, one.group) for one in clear}),
    )
    return fired("found", evidence)


def _action(audit: Measurements, outcome: CheckResult) -> Step | None:
    """A failed requirement on the same groups already asks for it."""
    grouping = Evidence.of(outcome).grouping
    for rule in targets(audit).values():
        is_about_them = rule.metric in GROUP_METRICS and rule.each == grouping
        if is_about_them and rule.status == "fail":
            return None
    return Step()


CHECK = Check(
    "fairness_gap", measure, bearing=always(Bearing.ATTENTION), action=_action, section="fairness"
)
