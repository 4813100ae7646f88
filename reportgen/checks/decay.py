"""The model has got worse over the editions or the periods: in one step, or by a drift."""

from reportgen.checks.check import Bearing, Check, Finding, Step, always, fired, silent, skipped
from reportgen.checks.regression import tolerance
from reportgen.metrics.metric import Metric
from reportgen.result import CheckResult, Measurements, Result
from reportgen.result.judgements import CheckEvidence
from reportgen.result.validation import LateMiss, Trend
from reportgen.spec.check_settings import Regression
from reportgen.stats.significance import is_significant

# Days and weeks rise and fall with the calendar, so a fall must be this many times the tolerance.
_IN_SHORT_PERIODS = 2.5


class Evidence(CheckEvidence):
    metric: str | None = None
    of_class: str | None = None
    before: float | None = None
    now: float | None = None
    since: str | None = None
    # The first edition after a step.
    at: str | None = None
    editions: int | None = None
    p_value: float | None = None
    # The target for each group that the latest periods miss.
    requirement: int | None = None


def has_decayed(metric: Metric, trend: Trend, settings: Regression, times: float = 1.0) -> bool:
    first, last = trend.levels or (trend.values[0], trend.values[-1])
    lost = metric.gain(first - last)
    is_material = lost >= times * tolerance(settings, metric, first)
    return is_material and is_significant(trend.p_value, settings.alpha)


def measure(audit: Measurements) -> Finding:
    for index, miss in audit.facts.late_misses.items():
        if miss.group is not None:
            metric = audit.requirements[index].metric
            evidence = Evidence(metric=metric, now=miss.value, since=miss.since, requirement=index)
            if miss.of_class is not None:
                evidence |= Evidence(of_class=miss.of_class)
            return fired(
                "unfair" if audit.registry[metric].compares_groups else "in_slice", evidence
            )
    trends = audit.facts.trends
    if not trends:
        if audit.spec.history is None:
            return skipped("few_periods" if audit.spec.period else "no_history")
        return skipped("no_like_editions")
    is_short = trends[0].is_over_periods and audit.spec.period in ("day", "week")
    times = _IN_SHORT_PERIODS if is_short else 1.0
    settings = audit.spec.checks.decay
    decayed = [
        one for one in trends if has_decayed(audit.registry[one.metric], one, settings, times)
    ]
    if not decayed:
        return silent("pass", Evidence(editions=max(len(trend.editions) for trend in trends)))
    # They come in the order in which an owner would know them.
    trend = decayed[0]
    start = (trend.step_at or 1) - 1
    before, now = trend.levels or (trend.values[start], trend.values[-1])
    evidence = Evidence(
        metric=trend.metric,
        before=before,
        now=now,
        since=trend.editions[start],
        editions=len(trend.editions) - start,
        p_value=trend.p_value,
    )
    if trend.of_class is not None:
        evidence |= Evidence(of_class=trend.of_class)
    if trend.step_at is None:
        return fired("recovering" if trend.recovering else "found", evidence)
    at = trend.editions[trend.step_at]
    return fired("fall" if at == trend.editions[-1] else "earlier_fall", evidence | Evidence(at=at))


def fell_within(audit: Measurements, outcome: CheckResult | None) -> bool:
    """Whether it got worse during the audited time, so that the totals flatter today's model."""
    is_over_periods = any(trend.is_over_periods for trend in audit.facts.trends)
    return is_over_periods and outcome is not None and outcome.counts


def missed_since_fall(result: Result) -> dict[int, LateMiss]:
    """The targets that only the totals still meet."""
    outcome = result.checks.get("decay")
    return result.facts.late_misses if outcome and outcome.counts else {}


def has_fallen(result: Result) -> bool:
    """Whether, in either way, the totals are no guide to today's model."""
    return fell_within(result, result.checks.get("decay")) or bool(missed_since_fall(result))


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    """On page one a drift outranks `regression`, whose fall it explains. A step yields to it."""
    if outcome.finding == "found":
        return Step(topic=("change",), depth=4)
    return Step(outcome.finding, topic=("change",), depth=2)


CHECK = Check(
    "decay", measure, bearing=always(Bearing.ATTENTION), action=_action, section="comparisons"
)
