"""Flagging everything, or nothing, would cost less than the model."""

from reportgen.checks.finding import Finding, fired, silent, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    live = result.production.cost if result.production else None
    cost = live or result.overall.cost
    if cost is None:
        return skipped("no_costs")
    baselines = cost.without_model()
    cheaper = [
        name for name, total in baselines.items() if total < cost.total - 1e-12 * abs(cost.total)
    ]
    allowed = [name for name in cheaper if not result.baseline_breaks[name]]
    name = min(allowed or baselines, key=baselines.__getitem__)
    evidence = {
        "baseline": name,
        "cost": cost.total,
        "baseline_cost": baselines[name],
        "in_production": live is not None,
    }
    if not cheaper:
        return silent(**evidence)
    if allowed:
        return fired(saving=cost.total - baselines[name], **evidence)
    return fired("disagree", breaks=result.baseline_breaks[name], **evidence)
