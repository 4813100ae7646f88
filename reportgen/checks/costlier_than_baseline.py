"""Flagging everything, or nothing, would cost less than the model."""

from reportgen.checks.check import Check, Finding, fired, no_step, silent, skipped
from reportgen.result import Cost, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.result.options import metrics_of


class Evidence(CheckEvidence):
    breaks: list[str] | None = None
    saving: float | None = None
    baseline: str | None = None
    cost: float | None = None
    baseline_cost: float | None = None
    in_production: bool | None = None


def judged_cost(audit: Measurements) -> Cost | None:
    """In real use, where that is given."""
    return (audit.production and audit.production.cost) or audit.overall.cost


def is_clearly_dearer(audit: Measurements) -> bool:
    no_model = audit.options.get("no_model")
    return no_model is not None and no_model.clear_saving is not None and not no_model.worsens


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
    if not no_model.is_cheaper:
        return silent("pass", evidence)
    if no_model.worsens:
        breaks = metrics_of(audit.spec, no_model.worsens)
        return fired("disagree", Evidence(breaks=breaks) | evidence)
    return fired("found", Evidence(saving=no_model.saving.value) | evidence)


# Its action is weighed against the other options, in `decide/`.
CHECK = Check("costlier_than_baseline", measure, action=no_step, needs_all_outcomes=True)
