"""A group clearly gets the favourable decision less often than the reference, or other mistakes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from reportgen.checks.check import Bearing, Check, Finding, Step, always, fired, silent, skipped
from reportgen.checks.shared.targets import targets
from reportgen.metrics.fairness import (
    DISPARITIES,
    GROUP_METRICS,
    IMPACT_RATIO,
    SELECTION_RATE,
    GroupMetric,
)
from reportgen.result import CheckResult, Measurements, Treatment
from reportgen.result.judgements import CheckEvidence, missed_bound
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

    @property
    def effect_size(self) -> float:
        """Cohen's h between its two rates, by which gaps in different metrics compare."""
        return 2 * abs(math.asin(math.sqrt(self.rate)) - math.asin(math.sqrt(self.reference_rate)))


def _worst_first(found: Iterable[Disparity]) -> list[Disparity]:
    """Within a metric the widest leads, and the metrics follow the effect size of their widest."""
    by_metric: dict[str, list[Disparity]] = {}
    for one in sorted(found, key=lambda one: -one.width):
        by_metric.setdefault(one.metric.name, []).append(one)
    ranked = sorted(by_metric.values(), key=lambda same: -round(same[0].effect_size, 9))
    return [one for same in ranked for one in same]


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
    """Those that are material and that chance cannot explain, the worst first."""
    settings = spec.checks.fairness_gap

    def is_clear(disparity: Disparity) -> bool:
        p_values = treatments[disparity.grouping].groups[disparity.group].p_values
        p_value = p_values.get(disparity.metric.name)
        return is_significant(p_value, settings.alpha)

    return _worst_first(
        one for one in disparities(treatments) if is_clear(one) and _is_material(one, settings)
    )


def failed_requirements(audit: Measurements) -> list[int]:
    """The positions of the failed targets on fairness, the worst gap first."""
    known = {one.key: one for one in disparities(audit.fairness)}
    gaps = {}
    for index, rule in targets(audit).items():
        missed, value = missed_bound(rule), rule.estimate.value
        if rule.metric not in GROUP_METRICS or rule.status != "fail" or not missed or value is None:
            continue
        key, bound = (rule.each or "", rule.parts[0].name, rule.metric), missed[1]
        if GROUP_METRICS[rule.metric].parity is None:
            # It has no reference group, so it is set against its bound.
            gaps[index] = Disparity(*key[:2], SELECTION_RATE, value - bound, value, bound)
        elif key in known:
            gaps[index] = known[key]
    ranked = _worst_first(gaps.values())
    return sorted(gaps, key=lambda index: ranked.index(gaps[index]))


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
