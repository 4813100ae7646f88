"""The headline numbers as users' templates get them, each with its bar, baseline and past."""

from dataclasses import dataclass

from reportgen.checks.shared.targets import is_overall
from reportgen.metrics.registry import METRICS
from reportgen.report.words.rounding import decimals_of
from reportgen.report.words.wording import Wording
from reportgen.result import RequirementResult, Result, Status

_MOST = 4


@dataclass(frozen=True)
class HeadlineNumber:
    """One of `summary.tiles` in the templates' context."""

    metric: str
    # In plain words, how to read its scale, and the metric's usual name.
    label: str
    scale: str
    name: str
    value: str
    range: str
    reason: str
    low: str
    high: str
    defined: bool
    bar: str | None
    status: Status | None
    baseline: str
    change: str | None


def _overall_rules(result: Result) -> list[RequirementResult]:
    return [
        rule
        for rule in result.requirements
        if rule.metric in result.overall.metrics and is_overall(result, rule)
    ]


def _worst_rule(result: Result, metric: str) -> RequirementResult | None:
    rules = [rule for rule in _overall_rules(result) if rule.metric == metric]
    failed = [rule for rule in rules if rule.status == "fail"]
    unpassed = [rule for rule in rules if rule.status != "pass"]
    return next(iter(failed or unpassed or rules), None)


def change_since_previous(words: Wording, metric: str) -> str | None:
    """A clear change. The old figure is quoted as it was, or marked as being at today's mix."""
    result, say, previous = words.result, words.say, words.result.previous
    if previous is None or metric not in previous.differences:
        return None
    change = previous.differences[metric]
    if change.value is None or change.p_value is None:
        return None
    if not change.is_clear(result.spec.confidence):
        return None
    decimals = decimals_of(metric, result.overall.metrics[metric])
    at_mix = say.value(metric, previous.at_mix.get(metric) or 0.0, decimals)
    as_it_was = say.value(metric, previous.evaluation.metrics[metric].value or 0.0, decimals)
    if previous.left_out:
        before = say("summary.shared_classes")
    elif at_mix == as_it_was:
        before = as_it_was
    else:
        before = say("summary.at_mix", value=at_mix)
    is_better = METRICS[metric].reading(previous.at_mix.get(metric), change.value) == "better"
    return say("summary.better" if is_better else "summary.worse", before=before)


def _headline_number(words: Wording, metric: str) -> HeadlineNumber:
    result, say = words.result, words.say
    estimate, rule = result.overall.metrics[metric], _worst_rule(result, metric)
    baseline = result.majority_baseline.get(metric)
    label, _, scale = say(f"metrics.{metric}.plain").partition(" | ")
    return HeadlineNumber(
        metric=metric,
        label=label,
        scale=scale,
        name=say.metric(metric),
        **words.shown(metric, estimate),
        defined=estimate.value is not None,
        bar=say("summary.required", bar=words.bound(rule)) if rule else None,
        status=rule.status if rule else None,
        baseline=say("terms.undefined") if baseline is None else say.value(metric, baseline),
        change=change_since_previous(words, metric),
    )


def headline_numbers(words: Wording) -> list[HeadlineNumber]:
    """The headline metrics. The last gives way to a requirement that did not pass."""
    headline = words.result.headline
    unpassed = [rule.metric for rule in _overall_rules(words.result) if rule.status != "pass"]
    room = _MOST if set(unpassed) <= set(headline) else _MOST - 1
    metrics = list(dict.fromkeys([*headline[:room], *unpassed]))
    return [_headline_number(words, metric) for metric in metrics[:_MOST]]
