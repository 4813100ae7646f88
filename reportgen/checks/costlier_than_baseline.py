"""Flagging everything, or nothing, would cost less than the model."""

from reportgen.checks.check import Check, Finding, fired, no_step, silent, skipped
from reportgen.result import Cost, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.result.options import CAPACITY, metrics_of


class Evidence(CheckEvidence):
    breaks: list[str] | None = None
    saving: float | None = None
    baseline: str | None = None
    cost: float | None = None
    baseline_cost: float | None = None
    in_production: bool | None = None
    capacity: float | None = None


def judged_cost(audit: Measurements) -> Cost | None:
    """In real use, where that is given."""
    return (audit.production and audit.production.cost) or audit.overall.cost


def is_clearly_dearer(audit: Measurements) -> bool:
    no_model = audit.options.get("no_model")
    return no_model is not None and no_model.clear_saving is not None and not no_model.worsens


def beyond_capacity(audit: Measurements) -> Evidence | None:
    """The way that gives the team every case, if it would cost less and they cannot take it."""
    spec, cost = audit.spec, judged_cost(audit)
    if cost is None:
        return None
    way, total, capacity = "flag_all", cost.baselines.flag_all, spec.max_flag_rate
    if spec.hand_over:
        way, total = "hand_over_all", cost.baselines.hand_over_all
        capacity = spec.hand_over.max_rate
    if total is None or total >= cost.total or capacity in (None, 1):
        return None
    return Evidence(baseline=way, cost=cost.total, baseline_cost=total, capacity=capacity)


def measure(audit: Measurements) -> Finding:
    cost, no_model = judged_cost(audit), audit.options.get("no_model")
    if cost is None or no_model is None or no_model.saving is None:
        return skipped("no_costs")
    evidence = Evidence(
        baseline=no_model.baseline,
        cost=cost.total,
        baseline_cost=no_model.in_use.cost,
        in_production=cost is not audit.overall.cost,
    )
    if not no_model.is_cheaper or CAPACITY in no_model.misses:
        if too_much := beyond_capacity(audit):
            return silent("beyond_capacity", evidence | too_much)
        return silent("pass", evidence)
    if no_model.worsens:
        breaks = metrics_of(audit.spec, no_model.worsens)
        return fired("disagree", Evidence(breaks=breaks) | evidence)
    return fired("found", Evidence(saving=no_model.saving.value) | evidence)


# Its action is weighed against the other options, in `decide/`.
CHECK = Check("costlier_than_baseline", measure, action=no_step, needs_all_outcomes=True)
