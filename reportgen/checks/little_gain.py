"""The model does little that could not be had without it."""

from reportgen.checks.check import Bearing, Check, Finding, Step, fired, fired_if, silent, skipped
from reportgen.checks.costlier_than_baseline import judged_cost
from reportgen.result import CheckResult, Cost, Measurements, Option
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    baseline: str | None = None
    cost: float | None = None
    baseline_cost: float | None = None
    share: float | None = None
    in_production: bool | None = None
    decided: float | None = None


def saves_little(audit: Measurements, cost: float, without_model: float) -> bool:
    return without_model - cost < audit.spec.checks.little_gain.min_saving * abs(without_model)


def _saving(audit: Measurements, cost: Cost) -> Finding:
    ways = cost.without_model()
    allowed = [name for name in ways if not audit.baseline_breaks.get(name)]
    if not allowed:
        return skipped("needs_a_model")
    baseline = min(allowed, key=ways.__getitem__)
    if (total := ways[baseline]) < cost.total:
        return skipped("dearer")
    evidence = Evidence(
        baseline=baseline,
        cost=cost.total,
        baseline_cost=total,
        share=(total - cost.total) / abs(total) if total else None,
        in_production=cost is not audit.overall.cost,
    )
    return fired_if(saves_little(audit, cost.total, total), evidence)


def measure(audit: Measurements) -> Finding:
    if cost := judged_cost(audit):
        return _saving(audit, cost)
    if audit.spec.hand_over is None:
        return skipped("no_costs")
    has_target = any(rule.metric == "automation_rate" for rule in audit.requirements)
    if has_target or audit.spec.hand_over.max_rate is not None:
        return skipped("automation_target")
    decided = (audit.production or audit.overall).metrics["automation_rate"].value or 0.0
    if decided < audit.spec.checks.little_gain.min_decided:
        return fired("decides_few", Evidence(decided=decided))
    return silent("decides_enough", Evidence(decided=decided))


def _cures(audit: Measurements, outcome: CheckResult) -> list[Option]:
    """The urged options with which it would not fire."""
    found, least = Evidence.of(outcome), audit.spec.checks.little_gain.min_decided

    def cures(option: Option) -> bool:
        if found.cost is None or found.baseline_cost is None:
            decided = option.in_use.metrics.get("automation_rate")
            return decided is not None and (decided.value or 0.0) >= least
        saving = (option.saving and option.saving.value) or 0.0
        return not saves_little(audit, found.cost - saving, found.baseline_cost)

    return [option for option in audit.options.values() if option.urged and cures(option)]


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """A clear saving that cures it is the better news, and needs attention itself."""
    is_outdone = any(option.clear_saving for option in _cures(audit, outcome))
    return Bearing.NONE if is_outdone else Bearing.ATTENTION


def _action(audit: Measurements, outcome: CheckResult) -> Step | None:
    if _cures(audit, outcome):
        return None
    return Step("decides_few" if outcome.finding == "decides_few" else None)


CHECK = Check("little_gain", measure, bearing=_bearing, action=_action, needs_all_outcomes=True)
