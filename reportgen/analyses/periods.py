"""What the periods of one audit show that its totals hide: a fall, or a lapse that is over."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import hypot

import numpy as np

from reportgen.analyses.decay import Point, Watched, point_of, trend_in, watched_in
from reportgen.analyses.options.margins import capacity_rules
from reportgen.metrics.metric import Metric
from reportgen.metrics.registry import METRICS
from reportgen.result import Estimate, Evaluation, Measurements, RequirementResult
from reportgen.result.validation import Lapse, LateMiss, Trend
from reportgen.spec.models import smallest_slice
from reportgen.spec.requirements import Requirement
from reportgen.stats.significance import is_significant, normal_tail, z_for

_FEWEST_CASES = 30
# A share with a larger standard error rests on too few cases for a normal test.
_LARGEST_ERROR = 0.1
# "Now" is the latest periods that hold this share of the cases, so a month of a year or more.
_STRETCH = 1 / 16
# From this many periods on, their own scatter can be measured.
_MANY = 13
# The median distance between two draws of a standard normal.
_MEDIAN_JUMP = 0.954
_SEVERAL = 3
# In standard errors. The periods since a lapse were picked for looking good.
_CLEARLY_APART = 3.0

_Within = Callable[[Watched, Evaluation], Estimate | None]


def _judged(audit: Measurements) -> dict[str, Evaluation]:
    fewest = max(_FEWEST_CASES, smallest_slice(audit.spec))
    return {name: one for name, one in sorted(audit.periods.items()) if one.cases >= fewest}


def _points(
    audit: Measurements, metric: str, estimates: Mapping[str, Estimate | None]
) -> list[Point]:
    if audit.registry[metric].is_total:
        return []
    points = [
        point
        for name, one in estimates.items()
        if (point := point_of(name, audit.periods[name].cases, one, audit.spec.confidence))
    ]
    if audit.registry[metric].shown_as == "percent":
        points = [point for point in points if point.error <= _LARGEST_ERROR]
    if len(points) < _MANY:
        return points
    # Days and weeks differ by more than chance, with no change in the model.
    scatter = float(np.median(np.abs(np.diff([one.value for one in points])))) / _MEDIAN_JUMP
    return [point._replace(error=max(point.error, scatter)) for point in points]


def _recent_points(
    audit: Measurements, figure: Watched, within: _Within = Watched.within
) -> list[Point]:
    """Empty unless they reach today. The last period may have only just begun."""
    periods = _judged(audit)
    estimates = {name: within(figure, one) for name, one in periods.items()}
    points = _points(audit, figure.metric.name, estimates)
    return points if points and points[-1].edition in list(periods)[-2:] else []


def _level(points: Sequence[Point]) -> tuple[float, float]:
    """Their mean by cases, and its standard error."""
    shares = np.array([one.cases for one in points]) / sum(one.cases for one in points)
    error = np.linalg.norm(shares * [one.error for one in points])
    return float(shares @ [one.value for one in points]), float(error)


def _stretch(points: Sequence[Point], cases: float) -> Sequence[Point]:
    """The first that hold so many cases."""
    return points[: int(np.searchsorted(np.cumsum([one.cases for one in points]), cases)) + 1]


def _with_levels(metric: Metric, trend: Trend, points: Sequence[Point]) -> Trend:
    """Adds the levels before and now, each over several periods, since one may be partial.

    The p-value rises to that of their gap, so that a fall that is over does not count.
    """
    enough = _STRETCH * sum(point.cases for point in points)
    points = points[-len(trend.editions) :]
    at = trend.step_at or len(points) // 2
    before, error_before = _level(points[:at] if trend.step_at else _stretch(points[:at], enough))
    now, error_now = _level(_stretch(points[at:][::-1], enough))
    error = float(np.hypot(error_before, error_now))
    still_worse = normal_tail(metric.gain(before - now) / error) if error else 1.0
    p_value = max(trend.p_value, still_worse)
    return trend.model_copy(update={"levels": (before, now), "p_value": p_value})


def _collapse_of_a_class(audit: Measurements, watched: Sequence[Watched]) -> Trend | None:
    """Of the classes that no target names, the one that falls furthest, if an average hides it."""
    found = {}
    others = (
        []
        if audit.task.flags_or_passes
        else [Watched(METRICS["recall"], one) for one in audit.classes]
    )
    for figure in (one for one in others if one not in watched):
        if len(points := _recent_points(audit, figure)) > 1:
            trend = _with_levels(figure.metric, trend_in(figure, points, len(others)), points)
            before, now = trend.levels or (0.0, 0.0)
            if is_significant(trend.p_value, audit.spec.checks.decay.alpha):
                found[before - now] = trend
    furthest = max(found, default=0.0)
    return found[furthest] if found and furthest >= audit.spec.checks.weak_class.max_gap else None


def trends_over_periods(audit: Measurements, late: Mapping[int, LateMiss]) -> list[Trend]:
    trends = []
    # A target that the latest periods miss leads, though the class mix could move its metric.
    missed = [
        Watched(audit.registry[audit.requirements[index].metric], miss.of_class)
        for index, miss in late.items()
        if audit.registry[audit.requirements[index].metric].ideal is None
    ]
    watched = list(dict.fromkeys([*missed, *watched_in(audit)]))
    for figure in watched:
        if len(points := _recent_points(audit, figure)) > 1:
            trend = trend_in(figure, points, len(watched), figure in missed)
            trends.append(_with_levels(figure.metric, trend, points))
    collapse = _collapse_of_a_class(audit, watched)
    return [*trends[: len(missed)], *filter(None, [collapse]), *trends[len(missed) :]]


def _lapse(audit: Measurements, rule: RequirementResult) -> Lapse | None:
    """The periods that made the totals miss a target, if it has clearly been met since."""
    estimates = {name: one.metrics.get(rule.metric) for name, one in _judged(audit).items()}
    points, confidence = _points(audit, rule.metric, estimates), audit.spec.confidence
    if not points or rule.estimate.value is None:
        return None
    # Positive where the miss is a value that is too low.
    side = 1 if rule.min is not None and rule.estimate.value < rule.min else -1
    z = side * z_for(1 - (1 - confidence) / len(points))
    bound = (rule.min if side > 0 else rule.max) or 0.0
    missed = [i for i, one in enumerate(points) if side * (one.value + z * one.error - bound) < 0]
    since = points[missed[-1] + 1 :] if missed else []
    if len(since) < (2 if audit.spec.period == "quarter" else _SEVERAL):
        return None
    value, error = _level(since)
    ends = [value + sign * z_for(confidence) * error for sign in (-1, 1)]
    if not all(map(rule.holds, [*ends, _level(since[-_SEVERAL:])[0]])):
        return None
    if abs(value - rule.estimate.value) < _CLEARLY_APART * error:
        return None
    was_met = missed[0] > 0 and rule.holds(_level(points[: missed[0]])[0])
    first, last = points[missed[0] if was_met else 0], points[missed[-1]]
    return Lapse(first=first.edition, last=last.edition, periods_since=len(since))


def _shows_in_periods(audit: Measurements, rule: RequirementResult) -> bool:
    """A period is at its own class mix, so it says nothing of a target judged at another."""
    return not (audit.production and audit.registry[rule.metric].needs in ("probability", "risk"))


def lapses_of(audit: Measurements, overall: Mapping[int, RequirementResult]) -> dict[int, Lapse]:
    return {
        index: lapse
        for index, rule in overall.items()
        if rule.status == "fail"
        if _shows_in_periods(audit, rule)
        if (lapse := _lapse(audit, rule))
    }


def _late_miss(
    audit: Measurements,
    rule: Requirement | RequirementResult,
    classes: Sequence[str | None],
    within: _Within = Watched.within,
) -> LateMiss | None:
    """The run of latest periods that misses most clearly, allowing for every run that is tried."""
    runs = []
    low, high = -np.inf if rule.min is None else rule.min, np.inf if rule.max is None else rule.max
    for of_class in classes:
        points = _recent_points(audit, Watched(audit.registry[rule.metric], of_class), within)
        runs += [(of_class, points[start:]) for start in range(1, len(points))]
    found, clearest = None, z_for(1 - (1 - audit.spec.confidence) / max(len(runs), 1))
    for of_class, run in runs:
        value, error = _level(run)
        if not error or any(low <= one <= high for one in (value, run[0].value, run[-1].value)):
            continue
        z = min(abs(value - bound) for bound in (rule.min, rule.max) if bound is not None) / error
        if z > clearest:
            found, clearest = LateMiss(since=run[0].edition, value=value, of_class=of_class), z
    return found


def late_misses_of(audit: Measurements) -> dict[int, LateMiss]:
    """By position, the targets that the totals meet and the latest periods clearly miss."""

    def classes_of(rule: RequirementResult) -> Sequence[str | None]:
        return [part.name for part in rule.parts] if rule.each_class else [rule.of_class]

    return {
        index: miss
        for index, rule in enumerate(audit.requirements)
        if rule.status in ("pass", "warn") and rule.each is None and rule.against is None
        if _shows_in_periods(audit, rule)
        if (miss := _late_miss(audit, rule, classes_of(rule)))
    }


def _flag_rate_at(prevalence: float, _: Watched, period: Evaluation) -> Estimate | None:
    value, margins = 0.0, []
    for name, share in (("recall", prevalence), ("fpr", 1 - prevalence)):
        rate = period.metrics[name]
        if rate.value is None or rate.low is None or rate.high is None:
            return None
        value += share * rate.value
        margins.append(share * (rate.high - rate.low) / 2)
    return Estimate(value=value, low=value - hypot(*margins), high=value + hypot(*margins))


def late_overload_of(audit: Measurements) -> LateMiss | None:
    """The latest periods, if they give the team more cases than it can review."""
    for rule in capacity_rules(audit.spec):
        if audit.production is None:
            return _late_miss(audit, rule, [None])
        if audit.spec.hand_over is None:
            at_mix = partial(_flag_rate_at, audit.production.prevalence)
            return _late_miss(audit, rule, [None], at_mix)
    return None
