"""The other models that requirements are `against`, measured before any advice is sought."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from reportgen.analyses.challengers import as_decided
from reportgen.analyses.comparisons import with_previous
from reportgen.analyses.context import Context, Standard
from reportgen.analyses.contrast import reweighted
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.options.today import OtherScores, Today
from reportgen.analyses.production import in_production, production_factors
from reportgen.result import Difference, Estimate
from reportgen.spec.answers import hand_over_of, has_logged_answer
from reportgen.spec.hand_over import HandOver
from reportgen.spec.requirements import PREVIOUS
from reportgen.spec.rules import columns_for
from reportgen.tables.counts import Reduction

_UNKNOWN = Estimate(undefined="not_of_both")


def _is_by_cut(rule: HandOver | None) -> bool:
    return rule is not None and not rule.predictions


def _estimate(change: Difference | None, sign: int) -> Estimate:
    if change is None or change.value is None:
        return _UNKNOWN
    # Adding 0 leaves no negative zero.
    value = sign * change.value + 0.0
    if change.low is None or change.high is None:
        return Estimate(value=value)
    low, high = sorted((sign * change.low + 0.0, sign * change.high + 0.0))
    return Estimate(value=value, low=low, high=high, method=change.method)


def _of_challenger(
    today: Today, counted: Reduction, name: str, metrics: Collection[str]
) -> dict[str, Standard]:
    spec, other = today.context.spec, counted.challengers[name]
    scores = OtherScores(counted.test, other.auc_variance, other.joint_scores)
    decided = as_decided(today.context, spec, name, other, scores)
    whole = evaluate(decided.context, other.counts, score_scale=decided.scale, only=metrics)
    live = today.at_mix_of_use(decided, whole, metrics)
    changes = today.differences(decided, live)
    follows = _is_by_cut(hand_over_of(spec, spec.challengers[name]))
    return {
        metric: Standard(
            live.metrics.get(metric, _UNKNOWN),
            _estimate(changes.get(metric), -1),
            follows,
            other.counts,
        )
        for metric in metrics
    }


def _of_previous(today: Today, counted: Reduction, metrics: Collection[str]) -> dict[str, Standard]:
    context, now, remixed = today.context, counted.test, counted.remixed.get(PREVIOUS)
    if counted.previous is None:
        return {}
    if (factors := production_factors(context, now.cells)) is not None:
        now, remixed = reweighted(context, now, factors, counted.remixed.get("test")), None
    found = with_previous(context, today.in_use, now, counted.previous, remixed, every_class=False)
    spec = context.spec
    follows = _is_by_cut(spec.hand_over) or not has_logged_answer(columns_for(spec, PREVIOUS))
    return {
        metric: Standard(
            Estimate(value=found.at_mix.get(metric)),
            _estimate(found.differences.get(metric), 1),
            follows,
        )
        for metric in metrics
    }


def with_standards(context: Context, counted: Reduction, as_of: date) -> Context:
    """At the mix of real use, where the spec gives one, as challengers are compared."""
    wanted: dict[str, list[str]] = {}
    for rule in context.spec.requirements:
        if rule.against is not None:
            wanted.setdefault(rule.against, []).append(rule.metric)
    if not wanted:
        return context
    overall = evaluate(context, counted.test, score_scale=context.scale, every_class=False)
    today = Today(context, overall, [], in_production(context, counted), as_of)
    standards = {
        name: _of_previous(today, counted, metrics)
        if name == PREVIOUS
        else _of_challenger(today, counted, name, metrics)
        for name, metrics in wanted.items()
    }
    return replace(context, standards=standards)
