"""The options of a result that was stored without them, from its advice and its challengers.

Such a result names each target only by its metric, so none that has classes or slices is promised.
"""

from collections.abc import Collection, Mapping

from reportgen.analyses.baselines import to_beat
from reportgen.analyses.options.today import saving_of
from reportgen.checks.costlier_than_baseline import judged_cost
from reportgen.checks.shared.targets import in_real_use, targets
from reportgen.result import Advice, Candidate, Estimate, Option, Result
from reportgen.result.options import CAPACITY, CHALLENGER, Decisions, Target

_WORKLOADS = {"flag_rate", "automation_rate"}


def _targets(result: Result, metrics: Collection[str]) -> list[Target]:
    named: list[Target] = [i for i, rule in targets(result).items() if rule.metric in metrics]
    required = {rule.metric for rule in targets(result).values()}
    return [*named, CAPACITY] if _WORKLOADS.intersection(metrics) - required else named


def _option(decisions: Decisions, **known: object) -> Option:
    unknown: dict[str, object] = {"change": None, "confusion": {}, "requirements": []}
    return Option.model_validate({**dict(decisions), **unknown, **known})


def _of_advice(result: Result, advice: Advice, decisions: Decisions, **known: object) -> Option:
    rules = result.requirements
    meets = [
        one
        for one in _targets(result, advice.meets_on_test)
        if one == CAPACITY or (rules[one].status != "pass" and not rules[one].parts)
    ]
    return _option(
        decisions,
        objective=advice.objective,
        differences=advice.differences,
        saving=advice.saving,
        more_alerts=advice.more_alerts,
        meets=meets,
        # It was chosen with no safety margin.
        narrowly=[one for one in meets if one != CAPACITY],
        misses=_targets(result, advice.breaks_on_test),
        worsens=_targets(result, advice.newly_broken),
        fairness=advice.fairness,
        **known,
    )


def _decisions(candidate: Candidate) -> Decisions:
    return Decisions.model_validate(dict(candidate))


def _of_cuts(result: Result) -> Mapping[str, Option]:
    thresholds, source = result.thresholds, result.production or result.thresholds
    if thresholds is None or source is None:
        return {}
    options = {}
    on_test = thresholds.in_production if result.production else thresholds.recommended
    if source.advice and source.recommended and on_test and on_test.threshold is not None:
        live = _decisions(source.recommended) if result.production else None
        options["threshold"] = _of_advice(
            result, source.advice, _decisions(on_test), in_production=live, cuts=[on_test.shortest]
        )
    if rule := source.expected_loss:
        options["expected_loss"] = _of_advice(
            result, rule.advice, _decisions(rule), cuts=[rule.shortest]
        )
    if band := thresholds.hand_over:
        decisions = Decisions(cost=band.cost, outcomes=None, metrics=band.metrics)
        options["hand_over"] = _of_advice(result, band.advice, decisions, cuts=band.shortest)
    if thresholds.by_label and (advice := thresholds.advice):
        metrics = {
            name: Estimate(value=today.value + change.value)
            for name, change in advice.differences.items()
            if (today := result.overall.metrics[name]).value is not None
            and change.value is not None
        }
        cost, saving = result.overall.cost, advice.saving
        total = cost.total - (saving.value or 0.0) if cost and saving else None
        decisions = Decisions(cost=total, outcomes=None, metrics=metrics)
        options["by_label"] = _of_advice(result, advice, decisions)
    return options


def _of_challengers(result: Result) -> Mapping[str, Option]:
    options = {}
    for name, other in result.challengers.items():
        whole, broken = other.evaluation, _targets(result, other.newly_broken)
        gap = other.differences.get("cost_per_case") if whole.cost else None
        options[CHALLENGER + name] = _option(
            Decisions(
                cost=whole.cost and whole.cost.total, outcomes=whole.outcomes, metrics=whole.metrics
            ),
            confusion=whole.confusion,
            objective=other.judged_on,
            differences=other.differences,
            # It was measured only on the test data.
            saving=None if result.production or not gap else saving_of(gap, whole.weight),
            misses=broken,
            worsens=broken,
            fairness=other.fairness,
        )
    return options


def _is_kept(result: Result, target: Target) -> bool:
    spec, metrics = result.spec, (result.production or result.overall).metrics
    if target == CAPACITY and spec.hand_over:
        return 1 - (metrics["automation_rate"].value or 0.0) <= (spec.hand_over.max_rate or 0.0)
    if target == CAPACITY:
        return (metrics["flag_rate"].value or 0.0) <= (spec.max_flag_rate or 0.0)
    rule = result.requirements[target]
    if (live := in_real_use(result, rule)) and live.value is not None:
        return rule.holds(live.value)
    return rule.status != "fail" and rule.estimate.value is not None


def _without_model(result: Result) -> Mapping[str, Option]:
    if (cost := judged_cost(result)) is None:
        return {}
    options = []
    for name, total in sorted(cost.without_model().items(), key=lambda way: way[1]):
        missed = _targets(result, result.baseline_breaks.get(name, ()))
        options.append(
            _option(
                Decisions(cost=total, outcomes=None, metrics={}),
                baseline=name,
                saving=cost.saved_at(total),
                misses=missed,
                worsens=[target for target in missed if _is_kept(result, target)],
            )
        )
    return {"no_model": no_model} if (no_model := to_beat(options)) else {}


def options_of(result: Result) -> dict[str, Option]:
    return {**_of_cuts(result), **_of_challengers(result), **_without_model(result)}
