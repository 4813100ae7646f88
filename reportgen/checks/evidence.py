"""The questions about a model that the conclusion asks. "Clearly" means by the whole interval."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from reportgen.result import Estimate, Measurements, RequirementResult

# An edge over chance below this is of no use. On the scale of recall minus the false-alarm rate.
_USEFUL_EDGE = 0.2
# Small classes that no one named matter once they hold this share of the cases together.
_SMALL_CLASSES_MATTER = 0.2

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


def targets(audit: Measurements) -> dict[int, RequirementResult]:
    """The requirements that count, by position."""
    return {
        index: rule
        for index, rule in enumerate(audit.requirements)
        if rule.waiver is None or rule.waiver.until < audit.as_of
    }


def is_clearly_missed(rule: RequirementResult) -> bool:
    if rule.status != "fail":
        return False
    # A slice fails only by a test.
    return rule.each is not None or (rule.estimate.low is not None and not rule.bar_inside_interval)


def is_clearly_met(rule: RequirementResult) -> bool:
    return rule.status == "pass" and rule.estimate.low is not None and not rule.bar_inside_interval


def is_overall(audit: Measurements, rule: RequirementResult) -> bool:
    return not (rule.each or rule.each_class) and rule.of_class in (None, audit.positive_class)


def in_real_use(audit: Measurements, rule: RequirementResult) -> Estimate | None:
    """What the requirement measures, at `production_prevalence`."""
    if audit.production is None or not is_overall(audit, rule):
        return None
    return audit.production.metrics.get(rule.metric)


def is_clearly_missed_in_real_use(audit: Measurements, rule: RequirementResult) -> bool:
    estimate = in_real_use(audit, rule)
    if estimate is None or estimate.low is None or estimate.high is None:
        return False
    too_low = rule.min is not None and estimate.high < rule.min
    return too_low or (rule.max is not None and estimate.low > rule.max)


def kept_metrics(audit: Measurements) -> set[str]:
    """The metrics with a bar that the model keeps: in real use, where that is given."""
    kept = set()
    for rule in targets(audit).values():
        live = in_real_use(audit, rule)
        if live is not None and live.value is not None:
            is_kept = rule.holds(live.value)
        else:
            is_kept = rule.status != "fail" and rule.estimate.value is not None
        if is_kept:
            kept.add(rule.metric)
    if (capacity := audit.spec.max_flag_rate) is not None:
        rate = (audit.production or audit.overall).metrics["flag_rate"].value
        if rate is not None and rate <= capacity:
            kept.add("flag_rate")
    has_max_rate = audit.spec.hand_over is not None and audit.spec.hand_over.max_rate is not None
    if has_max_rate and not is_over_max_rate(audit, by_estimate=True):
        kept.add("automation_rate")
    return kept


def is_over_max_rate(audit: Measurements, by_estimate: bool = False) -> bool:
    """Whether more cases go to a person than `max_rate` allows: clearly, or by the estimate."""
    most = audit.spec.hand_over.max_rate if audit.spec.hand_over else None
    if most is None:
        return False
    automated = (audit.production or audit.overall).metrics["automation_rate"]
    highest = automated.value if by_estimate else automated.high
    return highest is not None and 1 - highest > most + 1e-12


def thin_class_that_matters(audit: Measurements, needed: int) -> str | None:
    """The smallest one that has fewer than `needed` cases."""
    cases = {name: audit.overall.decided_cases(name) for name in audit.overall.per_class}
    thin = [name for name in cases if audit.overall.effective_cases(name) < needed]
    rules = targets(audit).values()
    named = {audit.positive_class, *(rule.of_class for rule in rules)} - {None}
    if any(rule.each_class for rule in rules):
        named = set(cases)
    if named:
        thin = [name for name in thin if name in named]
    elif sum(cases[name] for name in thin) < _SMALL_CLASSES_MATTER * sum(cases.values()):
        thin = []
    return min(thin, key=cases.__getitem__, default=None)


def ids_are_clusters(audit: Measurements) -> bool:
    """Whether one column is named as both, so that an id stands for several cases."""
    columns = audit.spec.columns.overridden(audit.spec.data.test.columns)
    return columns.cluster is not None and columns.cluster == columns.id
