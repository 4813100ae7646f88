"""How many more cases would settle a target that chance could still turn."""

import math
from collections.abc import Iterator, Sequence

from reportgen import stats
from reportgen.checks.shared.targets import in_real_use, is_open
from reportgen.result import Estimate, Measurements, RequirementResult
from reportgen.result.judgements import missed_bound
from reportgen.spec.requirements import PREVIOUS

CHANCE_OF_PROOF = 0.8
# A metric with no range is put on a scale of so many margins each way, where a share is normal.
_MARGINS = 100


def _bounds_inside(rule: RequirementResult, estimate: Estimate) -> Iterator[tuple[float, float]]:
    """Each bound that its interval has yet to clear, with the end that must pass it."""
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return
    missed = missed_bound(rule.model_copy(update={"estimate": estimate}))
    for bound in [missed[1]] if missed else [rule.min, rule.max]:
        end = low if bound is not None and value >= bound else high
        if bound is not None and low < bound < high and end != value:
            yield bound, end


def _needed(
    audit: Measurements, rule: RequirementResult, estimates: Sequence[Estimate]
) -> int | None:
    """Every metric is read as a share, in as many cases as its interval implies."""
    metric, claims = audit.registry[rule.metric], []
    for estimate in estimates:
        value = estimate.value or 0.0
        for bound, end in _bounds_inside(rule, estimate):
            worst, best = (metric.lowest, metric.highest)[:: 1 if end < value else -1]
            is_share = math.isfinite(best - worst) and 0 < (end - worst) / (best - worst) < 1
            if rule.against or not is_share:
                worst, best = (value + sign * _MARGINS * (end - value) for sign in (1, -1))
            shares = ((one - worst) / (best - worst) for one in (value, end, bound))
            claims.append(stats.sample_size.Claim(*shares))
    cases, confidence = audit.overall.cases, audit.spec.confidence
    return stats.sample_size.more_cases(claims, cases, confidence, CHANCE_OF_PROOF)


def _more_cases(audit: Measurements, rule: RequirementResult) -> int | None:
    """To prove what the estimates say: that one of them misses, or else that all meet it."""
    tested = [part.estimate for part in rule.parts if part.status != "skipped"] or [rule.estimate]
    if not is_open(audit, rule) or any(one.value is None for one in tested):
        return None
    if rule.against == PREVIOUS:
        # Further cases leave the earlier period as uncertain as it is.
        return None
    live = [one for one in [in_real_use(audit, rule)] if one and one.value is not None]
    if missed := [one for one in (*tested, *live) if not rule.holds(one.value or 0.0)]:
        # A slice misses only by a test that allows for all the others.
        return None if rule.each else _needed(audit, rule, missed[:1]) or None
    # Both rest on the same cases, so the one that takes longer settles the other.
    needs = [_needed(audit, rule, estimates) for estimates in (tested, live)]
    return None if None in needs else max(filter(None, needs), default=None)


def with_cases_needed(audit: Measurements) -> list[RequirementResult]:
    """From the figures as they are stored, so that it says nothing of a hidden group."""
    return [
        rule.model_copy(update={"more_cases_needed": _more_cases(audit, rule)})
        for rule in audit.requirements
    ]
