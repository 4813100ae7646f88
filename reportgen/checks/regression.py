"""The model does clearly worse than in the previous period, at the same class mix."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from reportgen.checks.check import Bearing, Check, Finding, Step, always, fired, silent, skipped
from reportgen.metrics.registry import METRICS
from reportgen.result import CheckResult, Comparison, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.check_settings import Regression
from reportgen.stats.significance import holm, is_significant, normal_two_sided, z_for

# Even weak evidence against the model is enough not to blame the amounts.
_HINT = 0.2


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


def _errs_as_before(audit: Measurements, previous: Comparison) -> bool:
    """Whether costs come from a column, and no rate of error looks worse."""
    if not (audit.spec.costs and audit.spec.costs.from_columns):
        return False
    of_labels = () if audit.positive_class else ("micro_recall", "micro_precision")
    for name in ("recall", "value_recall", "fpr", *of_labels):
        change = previous.differences.get(name)
        is_worse = change and change.value and METRICS[name].gain(change.value) < 0
        if change and is_worse and is_significant(change.p_value or 0.0, _HINT):
            return False
    return True


class Fall(NamedTuple):
    metric: str
    before: float
    now: float
    p_value: float


def tolerance(settings: Regression, metric: str, before: float) -> float:
    if METRICS[metric].changes_relatively:
        return settings.max_relative_rise * abs(before)
    return settings.max_drop


def _falls(
    comparison: Comparison, p_values: Mapping[str, float], settings: Regression
) -> list[Fall]:
    """The changes for the worse that are both clear and material."""
    falls = []
    for name, p_value in p_values.items():
        if name not in METRICS or not is_significant(p_value, settings.alpha):
            continue
        before = comparison.at_mix.get(name) or 0.0
        change = comparison.differences[name].value or 0.0
        lost = METRICS[name].goodness(before) - METRICS[name].goodness(before + change)
        if lost >= tolerance(settings, name, before):
            falls.append(Fall(name, before, before + change, p_value))
    return falls


def _furthest(falls: Sequence[Fall]) -> Fall:
    """Of the shares, the one that fell furthest is the news."""
    shares = [fall for fall in falls if METRICS[fall.metric].shown_as == "percent"]
    return max(shares, key=lambda fall: abs(fall.now - fall.before), default=falls[0])


def fall_in(audit: Measurements, of_slice: Comparison) -> Fall | None:
    """How a slice got worse. Larger amounts are no fault of the model's."""
    falls = _falls(of_slice, of_slice.adjusted_p_values, audit.spec.checks.regression)
    if _errs_as_before(audit, of_slice):
        falls = [fall for fall in falls if METRICS[fall.metric].needs != "costs"]
    return _furthest(falls) if falls else None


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
    gap = METRICS[metric].gain_from(of_slice.at_mix.get(metric), own.value)
    gap -= METRICS[metric].gain_from(of_rest.at_mix.get(metric), rest.value)
    p_value = normal_two_sided(gap, variance)
    return gap < 0 and is_significant(p_value, alpha)


def _how_the_rest_did(audit: Measurements, rest: Comparison, metric: str) -> str:
    """It held only if its whole interval is within the tolerance."""
    settings, confidence = audit.spec.checks.regression, audit.spec.confidence
    gain = partial(METRICS[metric].gain_from, rest.at_mix.get(metric))
    change = rest.differences[metric]
    if change.is_clear(confidence):
        return "worse" if gain(change.value or 0.0) < 0 else "better"
    allowed = tolerance(settings, metric, rest.at_mix.get(metric) or 0.0)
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


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.regression
    previous = audit.previous
    if previous is None:
        return skipped("no_previous")
    p_values = {}
    for name in dict.fromkeys([previous.judged_on, *audit.headline]):
        difference = previous.differences.get(name)
        if difference and difference.value is not None and difference.p_value is not None:
            p_values[name] = difference.p_value
    if not p_values:
        return skipped("too_few_cases")

    adjusted = holm(list(p_values.values()))
    falls = _falls(previous, dict(zip(p_values, adjusted, strict=True)), settings)
    where = _where(audit, previous, settings)
    if not falls:
        # `severity` is about the whole, so that adding a slice cannot fail an audit.
        return replace(fired("slice_only", where), only_warns=True) if where else silent("pass")
    fall = _furthest(falls) if METRICS[falls[0].metric].shown_as == "percent" else falls[0]
    evidence = Evidence(metric=fall.metric, before=fall.before, now=fall.now, p_value=fall.p_value)
    if where and where.stands_out:
        return fired("in_slice", evidence | where)
    only_amounts = METRICS[fall.metric].needs == "costs" and _errs_as_before(audit, previous)
    return fired("amounts" if only_amounts else "found", evidence)


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    compared, evidence = audit.previous, Evidence.of(outcome)
    if compared and outcome.finding == "slice_only":
        compared = compared.slices.get(evidence.column or "", {}).get(evidence.value or "")
    change = compared.cost_change if compared else None
    details = {"amounts": "amounts", "in_slice": "in_slice", "slice_only": "in_slice"}
    detail = details.get(outcome.finding)
    topic = ("slice", evidence.column, evidence.value) if detail == "in_slice" else ("change",)
    return Step(detail, change.model if change else None, topic, depth=2)


CHECK = Check(
    "regression", measure, bearing=always(Bearing.ATTENTION), action=_action, section="comparisons"
)
