"""The model does clearly worse in one slice than in the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from reportgen.checks.check import Bearing, Check, Finding, Step, always, fired, silent, skipped
from reportgen.labels import normalize
from reportgen.result import CheckResult, Measurements, SliceGap
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.models import Spec
from reportgen.spec.thresholds import ThresholdByRisk
from reportgen.stats.significance import is_significant


class Evidence(CheckEvidence):
    judged: int | None = None
    slices: int | None = None
    misses_more: str | None = None
    recall: float | None = None
    recall_elsewhere: float | None = None
    alarms_more: str | None = None
    fpr: float | None = None
    fpr_elsewhere: float | None = None
    column: str | None = None
    value: str | None = None
    metric: str | None = None
    of_class: str | None = None
    here: float | None = None
    elsewhere: float | None = None
    p_value: float | None = None
    excess_cost: float | None = None
    excess_mistakes: float | None = None


def is_as_seen(audit: Measurements, metric: str) -> bool:
    """Whether a gap has the plain figure of the rest, and not one at the slice's class mix."""
    is_exact_test = metric == "recall" or (metric == "fpr" and not audit.task.has_label_sets)
    return is_exact_test or audit.registry[metric].ignores_class_mix(audit.task)


def material_gaps(audit: Measurements) -> list[SliceGap]:
    """By excess cost, else by excess mistakes. Within a slice, recall, plain rates, the widest."""
    settings = audit.spec.checks.slice_gap

    def matters(gap: SliceGap) -> bool:
        width = abs(gap.here - gap.elsewhere)
        if audit.registry[gap.metric].needs == "costs":
            return width >= (settings.max_ratio - 1) * abs(gap.elsewhere)
        return width >= settings.max_gap or (
            gap.metric == "fpr" and gap.here >= settings.max_ratio * gap.elsewhere
        )

    gaps = [
        gap
        for gap in audit.facts.slice_gaps
        if is_significant(gap.p_value, settings.alpha) and matters(gap)
    ]
    return sorted(
        gaps,
        key=lambda gap: (
            -(gap.excess_cost or 0),
            -(gap.excess_mistakes or 0),
            gap.metric != "recall",
            not is_as_seen(audit, gap.metric),
            -abs(gap.here - gap.elsewhere),
        ),
    )


class Ways(NamedTuple):
    """The slices of one column that only miss more, and those that only raise more false alarms."""

    missing: list[SliceGap]
    alarming: list[SliceGap]


def different_ways(gaps: Sequence[SliceGap], column: str) -> Ways | None:
    """None unless the column has slices of both kinds."""
    gaps = [gap for gap in gaps if gap.of_class is None]
    recall, fpr = (
        {gap.value: gap for gap in gaps if gap.column == column and gap.metric == metric}
        for metric in ("recall", "fpr")
    )
    missing = [gap for value, gap in recall.items() if value not in fpr]
    alarming = [gap for value, gap in fpr.items() if value not in recall]
    return Ways(missing, alarming) if missing and alarming else None


def _evidence(gap: SliceGap) -> Evidence:
    evidence = Evidence(
        column=gap.column,
        value=gap.value,
        metric=gap.metric,
        here=gap.here,
        elsewhere=gap.elsewhere,
        p_value=gap.p_value,
        excess_cost=gap.excess_cost,
        excess_mistakes=gap.excess_mistakes,
    )
    return evidence if gap.of_class is None else evidence | Evidence(of_class=gap.of_class)


def _finding(gaps: Sequence[SliceGap]) -> Finding:
    leading = gaps[0]
    slices = len({(gap.column, gap.value) for gap in gaps})
    if ways := different_ways(gaps, leading.column):
        missing, alarming = ways.missing[0], ways.alarming[0]
        rate_gap = {missing.value: missing, alarming.value: alarming}.get(leading.value)
        if rate_gap is not None and leading.of_class is None:
            evidence = Evidence(
                slices=slices,
                misses_more=missing.value,
                recall=missing.here,
                recall_elsewhere=missing.elsewhere,
                alarms_more=alarming.value,
                fpr=alarming.here,
                fpr_elsewhere=alarming.elsewhere,
            )
            return fired("differently", evidence | _evidence(rate_gap))
    return fired("found", Evidence(slices=slices) | _evidence(leading))


def measure(audit: Measurements) -> Finding:
    if not audit.slices:
        return skipped("no_slices")
    columns = [column for column in audit.slices if column not in audit.facts.score_bands]
    if not columns:
        return skipped("score_bands")
    judged = sum(
        len(audit.slices[column]) - len(audit.facts.too_small[column]) for column in columns
    )
    if not judged:
        return skipped("too_few_cases")
    gaps = material_gaps(audit)
    return _finding(gaps) if gaps else silent("pass", Evidence(judged=judged))


def _has_own_threshold(spec: Spec, column: str) -> bool:
    """Only then is one suggested, and never for a group of people: that may be unlawful."""
    protected = spec.fairness.columns if spec.fairness else []
    is_by_column = isinstance(spec.threshold, ThresholdByRisk) and spec.threshold.by == column
    return is_by_column and normalize(column) not in map(normalize, protected)


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    if outcome.finding == "differently":
        return Step("differently")
    gap = Evidence.of(outcome)
    is_rate_of_error = gap.metric in ("recall", "fpr") and gap.of_class is None
    by_threshold = is_rate_of_error and _has_own_threshold(audit.spec, gap.column or "")
    topic = "slice", gap.column, gap.value
    return Step("own_threshold" if by_threshold else None, gap.excess_cost, topic)


CHECK = Check(
    "slice_gap",
    measure,
    bearing=always(Bearing.ATTENTION),
    action=_action,
    section="slices",
    needs_all_outcomes=True,
)
