"""What changed in how cases are decided since the last edition, and whether it kept its promise."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from reportgen.analyses.options.changes import to_challenger
from reportgen.metrics.metric import Metric
from reportgen.result import Estimate, Measurements, Option
from reportgen.result.options import challenger_of, metrics_of
from reportgen.result.validation import MODEL, ChangedFigure, Kept, RuleChange
from reportgen.spec.amendments import Change
from reportgen.spec.answers import ModelColumns, has_logged_answer, tested_columns
from reportgen.spec.inherit import merged
from reportgen.spec.models import Spec
from reportgen.spec.rules import columns_for
from reportgen.spec.tree import from_mapping
from reportgen.stats.significance import normal_two_sided, z_for

# The spec's keys that turn a model's scores into decisions, with their parts that do so.
# Page one names each by the message `rule_change.keys.<key>`.
DECISION_KEYS: dict[str, Any] = {
    "threshold": True,
    "hand_over": {"predictions", "below", "between"},
    "recalibrate": True,
}
_ANSWERS = ("prediction", "top", "score", "probabilities", "confidence")
# Both kinds of mistake, with one positive class, several labels or several classes.
_TELLING = ("recall", "fpr", "micro_recall", "micro_precision", "automation_rate", "accuracy")


def _written(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    parts = {key: _written(part) for key, part in value.items()}
    return {key: part for key, part in parts.items() if part not in (None, [], {})}


def rule_of(spec: Spec) -> dict[str, Any]:
    rule: dict[str, Any] = _written(spec.model_dump(mode="json", include=DECISION_KEYS))
    return rule


def _answers(columns: ModelColumns) -> list[object]:
    return [getattr(columns, key) for key in _ANSWERS]


def _switched_to(before: Spec, now: Spec) -> str | None:
    """The earlier challenger whose columns are now the model's, or whose name is its version."""
    tested = _answers(tested_columns(now))
    for name, challenger in before.challengers.items():
        has_its_columns = _answers(challenger) == tested != _answers(tested_columns(before))
        if has_its_columns or now.model_version == name != before.model_version:
            return name
    return None


def _change_of(spec: Spec, way: str, option: Option) -> Change | None:
    """A result that was stored without options has only their cuts."""
    cuts = option.cuts
    if option.change is not None:
        return option.change
    if (name := challenger_of(way)) is not None:
        return to_challenger(spec, name)
    if not cuts or None in cuts:
        return None
    if way == "hand_over":
        return {way: {"below": cuts[0]} if len(cuts) == 1 else {"between": cuts}}
    if way == "expected_loss" and spec.costs:
        return {"threshold": {"times": spec.costs.from_columns.get("fn"), "at_least": cuts[0]}}
    return {"threshold": cuts[0]} if way == "threshold" else None


def _rule_after(spec: Spec, change: Change) -> dict[str, Any] | None:
    """As a spec that `extends` it with that change would have it."""
    of_rule = {key: change[key] for key in DECISION_KEYS if key in change}
    tree = merged(from_mapping({"version": 1, **rule_of(spec)}), from_mapping(of_rule), ())
    try:
        return rule_of(Spec.model_validate(tree.plain()))
    except ValidationError:
        return None


def _adopted(earlier: Measurements, now: Spec, challenger: str | None) -> str | None:
    """The option of that model whose change gives today's rule."""
    for way, option in sorted(earlier.options.items(), key=lambda entry: not entry[1].urged):
        change = challenger_of(way) == challenger and _change_of(earlier.spec, way, option)
        if change and _rule_after(earlier.spec, change) == rule_of(now):
            return way
    return None


def _kept(metric: Metric, promised: float, now: Estimate) -> Kept | None:
    if now.value is None or now.low is None or now.high is None:
        return None
    if now.low - 1e-9 <= promised <= now.high + 1e-9:
        return "as_promised"
    return "better" if metric.goodness(now.value) > metric.goodness(promised) else "short"


def _p_value(promised: Estimate, now: Estimate, confidences: tuple[float, float]) -> float | None:
    variance = 0.0
    for one, confidence in zip((promised, now), confidences, strict=True):
        if one.low is None or one.high is None:
            return None
        variance += ((one.high - one.low) / (2 * z_for(confidence))) ** 2
    return normal_two_sided((now.value or 0.0) - (promised.value or 0.0), variance)


def _wanted(
    audit: Measurements, earlier: Measurements, keys: list[str], option: Option | None
) -> Iterator[str]:
    """What the change was for comes first."""
    if "recalibrate" in keys:
        yield "observed_expected"
    if option:
        yield from metrics_of(earlier.spec, option.meets)
    yield from (rule.metric for rule in audit.requirements if not rule.parts and not rule.of_class)
    telling = [name for name in _TELLING if name in audit.overall.metrics]
    yield from [*telling[:1], "cost_per_case", *telling[1:2]]


def _figures(
    audit: Measurements, earlier: Measurements, keys: list[str], option: Option | None
) -> Iterator[ChangedFigure]:
    spec, then = audit.spec, earlier.spec
    in_real_use = spec.production_prevalence == then.production_prevalence
    before, now = (
        (one.production if in_real_use and one.production else one.overall).metrics
        for one in (earlier, audit)
    )
    promises: Mapping[str, Estimate] = {}
    if option and (option.in_production or not (in_real_use and earlier.production)):
        promises = (option.in_use if in_real_use else option).metrics
    for name in dict.fromkeys(_wanted(audit, earlier, keys, option)):
        old, new, promised = (one.get(name, Estimate()) for one in (before, now, promises))
        if audit.registry[name].is_total or not spec.defines_like(then, name):
            continue
        if old.value is None or new.value is None:
            continue
        if audit.registry[name].judges_costs and spec.costs != then.costs:
            continue
        if audit.registry[name].judges_scores and not {MODEL, "recalibrate"}.intersection(keys):
            continue
        yield ChangedFigure(
            metric=name,
            before=old,
            now=new,
            promised=promised.value,
            kept=None
            if promised.value is None
            else _kept(audit.registry[name], promised.value, new),
            p_value=_p_value(promised, new, (then.confidence, spec.confidence)),
        )


def _decides_previous_anew(before: Spec, now: Spec, keys: list[str]) -> bool:
    """Whether the previous period's answers are made today's way, and not as they were."""
    columns = columns_for(now, "previous")
    if MODEL in keys:
        return (
            _answers(columns) == _answers(tested_columns(now)) != _answers(tested_columns(before))
        )
    is_cut = now.hand_over is not None and now.hand_over.below is not None
    return not has_logged_answer(columns) or (keys == ["hand_over"] and is_cut)


def changed_keys(before: Spec, now: Spec) -> list[str]:
    old, new = rule_of(before), rule_of(now)
    is_another = before.model_version != now.model_version or _switched_to(before, now) is not None
    keys = [key for key in DECISION_KEYS if old.get(key) != new.get(key)]
    return [MODEL, *keys] if is_another else keys


def rule_change(audit: Measurements, earlier: Measurements, same_cases: bool) -> RuleChange | None:
    before, now = earlier.spec, audit.spec
    keys = changed_keys(before, now)
    if not keys or (earlier.positive_class, before.task) != (audit.positive_class, now.task):
        return None
    challenger = _switched_to(before, now)
    way = None if MODEL in keys and challenger is None else _adopted(earlier, now, challenger)
    option = earlier.options.get(way or "")
    old, new = before.threshold, now.threshold
    return RuleChange(
        since=earlier.edition,
        keys=keys,
        thresholds=(old, new) if isinstance(old, float) and isinstance(new, float) else None,
        challenger=challenger,
        option=way,
        advised=option is not None and option.urged,
        same_cases=same_cases,
        previous_anew=audit.previous is not None and _decides_previous_anew(before, now, keys),
        figures=list(_figures(audit, earlier, keys, option)),
    )
