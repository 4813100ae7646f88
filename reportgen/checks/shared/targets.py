"""Which targets count, and which the model meets. "Clearly" means by the whole interval."""

from reportgen.result import Estimate, Measurements, RequirementResult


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
