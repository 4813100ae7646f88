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


def kept_metrics(audit: Measurements) -> set[str]:
    """The metrics with a bound that the model keeps: in real use, where that is given."""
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
