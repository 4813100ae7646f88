"""Which targets count, and which the model meets. "Clearly" means by the whole interval."""

import math

from reportgen.result import Estimate, Measurements, Option, RequirementResult
from reportgen.result.judgements import straddles
from reportgen.result.options import CAPACITY, Target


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
    """Whether its bounds are on the metric's own value for the whole."""
    is_level = not (rule.each or rule.each_class or rule.against)
    return is_level and rule.of_class in (None, audit.positive_class)


def in_real_use(
    audit: Measurements, rule: RequirementResult, option: Option | None = None
) -> Estimate | None:
    """What the requirement measures at `production_prevalence`: today, or under the option."""
    live = option.in_production if option else audit.production
    return live.metrics.get(rule.metric) if live and is_overall(audit, rule) else None


def is_clearly_missed_in_real_use(audit: Measurements, rule: RequirementResult) -> bool:
    estimate = in_real_use(audit, rule)
    if estimate is None or estimate.low is None or estimate.high is None:
        return False
    too_low = rule.min is not None and estimate.high < rule.min
    return too_low or (rule.max is not None and estimate.low > rule.max)


def is_over_capacity(audit: Measurements) -> bool:
    """Whether it clearly flags more than `max_flag_rate`."""
    most, metrics = audit.spec.max_flag_rate, (audit.production or audit.overall).metrics
    return most is not None and (metrics["flag_rate"].low or 0) > most


def is_met_as_measured(
    audit: Measurements, rule: RequirementResult, option: Option | None = None
) -> bool:
    """By its estimates, in real use too, whatever their intervals say."""
    live = in_real_use(audit, rule, option)
    return rule.status == "pass" and (not live or live.value is None or rule.holds(live.value))


def is_open(audit: Measurements, rule: RequirementResult) -> bool:
    """Whether chance could turn it, so that more cases would tell."""
    if is_clearly_missed(rule) or is_clearly_missed_in_real_use(audit, rule):
        return False
    is_borderline = rule.bar_inside_interval or rule.status == "warn"
    return is_borderline or straddles(rule, in_real_use(audit, rule))


def is_proven(audit: Measurements, rule: RequirementResult) -> bool:
    """A metric that never has an interval is taken at its value."""
    lacks_interval = rule.estimate.low is None and rule.estimate.undefined is not None
    return is_met_as_measured(audit, rule) and not is_open(audit, rule) and not lacks_interval


def are_proven(audit: Measurements) -> bool:
    """Waiving every target proves nothing."""
    rules = list(targets(audit).values()) or audit.requirements
    return bool(rules) and all(is_proven(audit, rule) for rule in rules)


def least_proven(audit: Measurements) -> int | None:
    """The position of the unproven target that would take the most cases to settle."""
    judged = {index: rule for index, rule in targets(audit).items() if rule.status != "pending"}
    rules = {index: rule for index, rule in judged.items() if not is_proven(audit, rule)}
    return max(rules, key=lambda index: rules[index].more_cases_needed or math.inf, default=None)


def cured_by(audit: Measurements, option: Option) -> list[Target]:
    """A miss within chance is not cured by a pass within chance."""
    return [
        one
        for one in option.meets
        if one == CAPACITY
        or one not in option.narrowly
        or not is_open(audit, audit.requirements[one])
    ]
