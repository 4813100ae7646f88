"""An option under a requirement that is `against` another model."""

from dataclasses import replace

from reportgen.analyses.context import Context, Standard
from reportgen.metrics.differences import with_margins
from reportgen.metrics.estimates import margins_of
from reportgen.result import Difference, Estimate
from reportgen.spec.requirements import Requirement
from reportgen.stats.significance import z_for


def as_level(context: Context, rule: Requirement) -> Requirement | None:
    """With bounds on the metric itself, for a search. None where it cannot guide one."""
    if rule.against is None:
        return rule
    standard = context.standard_of(rule)
    if standard is None or standard.follows_cut or (level := standard.level.value) is None:
        return None
    # A paired interval is far narrower than the metric's own, so today's stands in for it.
    margins = margins_of(standard.difference) if rule.evidence == "interval" else None
    down, up = margins or (0.0, 0.0)
    bounds = {
        "min": None if rule.min is None else level + rule.min + down,
        "max": None if rule.max is None else level + rule.max - up,
    }
    return rule.model_copy(update={**bounds, "evidence": "estimate"})


def difference_of(
    context: Context, name: str, standard: Standard, own: Estimate, from_today: Difference | None
) -> Estimate:
    """The option less the other model, at the confidence of `context`.

    No table pairs these two. The margin is the lesser of two that err on the wide side: that of
    separate cases, and those of the two steps by way of today's model, added up.
    """
    if own.value is None or standard.level.value is None:
        return Estimate(undefined="not_of_both")
    value = own.value - standard.level.value
    as_judged = replace(context, confidence=context.spec.confidence)
    apart = with_margins({name: own}, {name: standard.level}, {}, as_judged)[name]
    candidates = list(filter(None, [margins_of(apart)]))
    if (first := margins_of(standard.difference)) and (second := margins_of(from_today or own)):
        candidates.append((first[0] + second[0], first[1] + second[1]))
    if not candidates:
        return Estimate(value=value)
    scale = z_for(context.confidence) / z_for(context.spec.confidence)
    down, up = (scale * min(side) for side in zip(*candidates, strict=True))
    return Estimate(value=value, low=value - down, high=value + up, method="by_way_of_today")
