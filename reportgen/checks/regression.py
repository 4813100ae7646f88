"""The model does clearly worse than in the previous period, or than a change promised."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from reportgen.checks.check import Bearing, Check, Finding, Step, always, fired, silent, skipped
from reportgen.metrics.metric import Metric
from reportgen.result import CheckResult, Comparison, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.result.validation import MODEL
from reportgen.spec.check_settings import Regression
from reportgen.stats.significance import holm, is_significant, normal_two_sided, z_for

# Even weak evidence against the model is enough not to blame the amounts.
_HINT = 0.2
# The slices speak for the whole only if they hold this share of its cases, then and now.
_NEARLY_ALL = 0.9


class Evidence(CheckEvidence):
    metric: str | None = None
    before: float | None = None
    now: float | None = None
    p_value: float | None = None
    column: str | None = None
    value: str | None = None
    slice_metric: str | None = None
    slice_before: float | None = None
    slice_now: float | None = None
    slice_p_value: float | None = None
    other_slices: int | None = None
    stands_out: bool | None = None
    rest: str | None = None
    rest_before: float | None = None
    rest_now: float | None = None
    share_before: float | None = None
    share_now: float | None = None


def _errs_as_before(audit: Measurements, previous: Comparison) -> bool:
    """Whether costs come from a column, and no rate of error looks worse."""
    if not audit.has_amounts:
        return False
    of_labels = () if audit.positive_class else ("micro_recall", "micro_precision")
    for name in ("recall", "value_recall", "fpr", *of_labels):
        change = previous.differences.get(name)
        is_worse = change and change.value and audit.registry[name].gain(change.value) < 0
        if change and is_worse and is_significant(change.p_value or 0.0, _HINT):
            return False
    return True


class Fall(NamedTuple):
    metric: str
    before: float
    now: float
    p_value: float


def tolerance(settings: Regression, metric: Metric, before: float) -> float:
    if metric.changes_relatively:
        return settings.max_relative_rise * abs(before)
    return settings.max_drop


def is_moved_on_purpose(audit: Measurements, metric: str) -> bool:
    """Whether `previous` was decided the old way, and the owner's change moves that metric.

    A new model that no edition had measured is not excused: to be worse was not its purpose.
    """
    change = audit.facts.rule_change
    if change is None or change.previous_anew:
        return False
    if MODEL in change.keys:
        return change.challenger is not None
    return metric in audit.registry and not audit.registry[metric].judges_scores


def _falls(
    audit: Measurements, comparison: Comparison, p_values: Mapping[str, float]
) -> list[Fall]:
    """The changes for the worse that are both clear and material."""
    settings = audit.spec.checks.regression
    falls = []
    for name, p_value in p_values.items():
        if name not in audit.registry or not is_significant(p_value, settings.alpha):
            continue
        if is_moved_on_purpose(audit, name):
            continue
        before = comparison.at_mix.get(name) or 0.0
        change = comparison.differences[name].value or 0.0
        metric = audit.registry[name]
        lost = metric.goodness(before) - metric.goodness(before + change)
        if lost >= tolerance(settings, metric, before):
            falls.append(Fall(name, before, before + change, p_value))
    return falls


def _furthest(audit: Measurements, falls: Sequence[Fall]) -> Fall:
    """Of the shares, the one that fell furthest is the news."""
    shares = [fall for fall in falls if audit.registry[fall.metric].shown_as == "percent"]
    return max(shares, key=lambda fall: abs(fall.now - fall.before), default=falls[0])


def fall_in(audit: Measurements, of_slice: Comparison) -> Fall | None:
    """How a slice got worse. Larger amounts are no fault of the model's."""
    falls = _falls(audit, of_slice, of_slice.adjusted_p_values)
    if _errs_as_before(audit, of_slice):
        falls = [fall for fall in falls if audit.registry[fall.metric].needs != "costs"]
    return _furthest(audit, falls) if falls else None


def _stands_out(
    audit: Measurements, of_slice: Comparison, of_rest: Comparison, metric: str, alpha: float
) -> bool:
    """Whether the slice clearly fell further than the rest. A large one may only be surer."""
    own, rest = of_slice.differences[metric], of_rest.differences[metric]
    if own.value is None or own.low is None or own.high is None:
        return False
    if rest.value is None or rest.low is None or rest.high is None:
        return False
    z = z_for(audit.spec.confidence)
    variance = ((own.high - own.low) ** 2 + (rest.high - rest.low) ** 2) / (2 * z) ** 2
    gap = audit.registry[metric].gain_from(of_slice.at_mix.get(metric), own.value)
    gap -= audit.registry[metric].gain_from(of_rest.at_mix.get(metric), rest.value)
    p_value = normal_two_sided(gap, variance)
    return gap < 0 and is_significant(p_value, alpha)


def _how_the_rest_did(audit: Measurements, rest: Comparison, metric: str) -> str:
    """It held only if its whole interval is within the tolerance."""
    settings, confidence = audit.spec.checks.regression, audit.spec.confidence
    gain = partial(audit.registry[metric].gain_from, rest.at_mix.get(metric))
    change = rest.differences[metric]
    if change.is_clear(confidence):
        return "worse" if gain(change.value or 0.0) < 0 else "better"
    allowed = tolerance(settings, audit.registry[metric], rest.at_mix.get(metric) or 0.0)
    ends = (change.low, change.high)
    return "held" if all(end is not None and -gain(end) < allowed for end in ends) else "unclear"


def _where(audit: Measurements, previous: Comparison, settings: Regression) -> Evidence | None:
    """The evidence on the slice that fell most clearly."""
    falls = {
        (column, value): fall
        for column, by_value in previous.slices.items()
        for value, of_slice in by_value.items()
        if (fall := fall_in(audit, of_slice))
    }
    if not falls:
        return None
    column, value = min(falls, key=lambda at: falls[at].p_value)
    of_slice, fall = previous.slices[column][value], falls[column, value]
    evidence = Evidence(
        column=column,
        value=value,
        slice_metric=fall.metric,
        slice_before=fall.before,
        slice_now=fall.now,
        slice_p_value=fall.p_value,
        other_slices=sum(name == column for name, _ in falls) - 1,
        stands_out=False,
    )
    rest, metric = of_slice.rest, fall.metric
    change = rest.differences.get(metric) if rest else None
    if rest is None or change is None or change.value is None:
        return evidence
    before = rest.at_mix.get(metric) or 0.0
    # It was picked as the worst of many.
    alpha = settings.alpha / sum(map(len, previous.slices.values()))
    return evidence | Evidence(
        stands_out=_stands_out(audit, of_slice, rest, metric, alpha),
        rest=_how_the_rest_did(audit, rest, metric),
        rest_before=before,
        rest_now=before + change.value,
    )


def _by_mix(audit: Measurements, previous: Comparison, column: str, fall: Fall) -> Evidence | None:
    """The harder slice that grew, where most of the fall is gone at today's mix of the slices."""
    gain, shares, levels, within = audit.registry[fall.metric].gain, {}, {}, 0.0
    for value, of_slice in previous.slices[column].items():
        change, level = of_slice.differences.get(fall.metric), of_slice.at_mix.get(fall.metric)
        today = audit.slices.get(column, {}).get(value)
        if today and change and change.value is not None and level is not None:
            now = today.weight / audit.overall.weight
            shares[value] = of_slice.evaluation.weight / previous.evaluation.weight, now
            levels[value], within = level, within + now * change.value
    if not shares or min(map(sum, zip(*shares.values(), strict=True))) < _NEARLY_ALL:
        return None
    lost = gain(fall.before - fall.now)
    by_mix = {
        value: (now - before) * gain(fall.before - levels[value])
        for value, (before, now) in shares.items()
    }
    allowed = tolerance(audit.spec.checks.regression, audit.registry[fall.metric], fall.before)
    if -gain(within) >= min(lost / 2, allowed) or sum(by_mix.values()) <= lost / 2:
        return None
    grown = [value for value, (before, now) in shares.items() if now > before and by_mix[value] > 0]
    if not grown:
        return None
    value = max(grown, key=lambda value: by_mix[value])
    before, now = shares[value]
    return Evidence(column=column, value=value, share_before=before, share_now=now)


def _against_previous(audit: Measurements) -> Finding:
    settings = audit.spec.checks.regression
    previous = audit.previous
    if previous is None:
        return skipped("no_previous")
    p_values = {}
    names = list(dict.fromkeys([previous.judged_on, *audit.headline]))
    if across := any(is_moved_on_purpose(audit, name) for name in names):
        # The ranking still shows a fall beside the change.
        names = [name for name in (*names, "roc_auc") if not is_moved_on_purpose(audit, name)]
    for name in names:
        difference = previous.differences.get(name)
        if difference and difference.value is not None and difference.p_value is not None:
            p_values[name] = difference.p_value
    if not p_values:
        return skipped("across_change" if across else "too_few_cases")

    adjusted = holm(list(p_values.values()))
    falls = _falls(audit, previous, dict(zip(p_values, adjusted, strict=True)))
    where = _where(audit, previous, settings)
    if not falls:
        # `severity` is about the whole, so that adding a slice cannot fail an audit.
        if where:
            return replace(fired("slice_only", where), only_warns=True)
        return silent("across_change" if across else "pass")
    fall = (
        _furthest(audit, falls)
        if audit.registry[falls[0].metric].shown_as == "percent"
        else falls[0]
    )
    evidence = Evidence(metric=fall.metric, before=fall.before, now=fall.now, p_value=fall.p_value)
    if where and where.stands_out:
        return fired("in_slice", evidence | where)
    only_amounts = audit.registry[fall.metric].needs == "costs" and _errs_as_before(audit, previous)
    if only_amounts:
        return fired("amounts", evidence)
    for column in previous.slices:
        is_a_cause = where is None and column not in audit.facts.score_bands
        if is_a_cause and (mix := _by_mix(audit, previous, column, fall)):
            return fired("slice_mix", evidence | mix)
    change = audit.facts.rule_change
    if change and change.previous_anew:
        return fired("decided_anew", evidence)
    return fired("beside_change" if across else "found", evidence)


def _short_of_promise(audit: Measurements) -> Finding | None:
    """The promise is the last edition's cases, decided today's way and at their own class mix."""
    change, settings = audit.facts.rule_change, audit.spec.checks.regression
    if change is None or change.same_cases:
        return None
    tested = [
        one for one in change.figures if audit.registry[one.metric].ignores_class_mix(audit.task)
    ]
    for one in tested:
        before, now = one.promised, one.now.value
        if one.kept != "short" or before is None or now is None:
            continue
        is_material = abs(now - before) >= tolerance(settings, audit.registry[one.metric], before)
        if is_material and is_significant(one.p_value, settings.alpha / len(tested)):
            evidence = Evidence(metric=one.metric, before=before, now=now, p_value=one.p_value)
            return fired("short", evidence)
    return None


def measure(audit: Measurements) -> Finding:
    finding, change = _against_previous(audit), audit.facts.rule_change
    is_settled = finding.outcome == "fired" and not finding.only_warns
    if is_settled or (change and change.previous_anew):
        return finding
    return _short_of_promise(audit) or finding


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    compared, evidence = audit.previous, Evidence.of(outcome)
    if compared and outcome.finding == "slice_only":
        compared = compared.slices.get(evidence.column or "", {}).get(evidence.value or "")
    is_comparable = not is_moved_on_purpose(audit, "cost_per_case")
    change = compared.cost_change if compared and is_comparable else None
    worth = change.model if change else None
    if outcome.finding in ("in_slice", "slice_only"):
        return Step("in_slice", worth, ("slice", evidence.column, evidence.value), depth=2)
    if outcome.finding == "slice_mix":
        return Step("slice_mix", topic=("slice", evidence.column, evidence.value), depth=2)
    return Step(None if outcome.finding == "found" else outcome.finding, worth, ("change",), 3)


CHECK = Check(
    "regression", measure, bearing=always(Bearing.ATTENTION), action=_action, section="comparisons"
)
