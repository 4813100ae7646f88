"""Change over the editions: a step, or a drift that no two neighbouring ones would show."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from reportgen.analyses.key_classes import targeted
from reportgen.arrays import Floats
from reportgen.metrics.metric import Metric
from reportgen.metrics.registry import METRICS
from reportgen.result import Estimate, Evaluation, Measurements, Verdict
from reportgen.result.validation import Trend
from reportgen.stats.significance import normal_tail, z_for

# The chance of a false alarm is kept over this many editions in a row, and a trend spans as many.
YEAR = 12
# A change in the class mix is no fault of the model's, so only metrics that ignore it are watched.
_OF_TWO_CLASSES = ("recall", "fpr", "roc_auc")
_OF_MORE_CLASSES = ("balanced_accuracy", "roc_auc")
# A step has a place to choose, so it must fit by this much more of chi-squared (Akaike 1974).
_PRICE_OF_A_STEP = 2.0
_RECOVERY_ALPHA = 0.01
_LATER_LESS_EARLIER = np.array([-1.0, 1.0])


class PastAudit(NamedTuple):
    """What a trend needs of one edition, so that a long history is not kept in memory whole."""

    as_of: date
    verdict: Verdict
    metrics: dict[str, Estimate]
    confidence: float
    spec_sha256: str
    # How its scores become decisions, and the columns that log those.
    rule: object
    answers: object
    # What makes it the same model on the same kind of rows.
    setting: object
    days: tuple[date, date] | None
    files: frozenset[str | None]
    cases: int
    recalls: Mapping[str, Estimate | None] = {}

    def decides_like(self, other: "PastAudit") -> bool:
        return (self.setting, self.rule, self.answers) == (other.setting, other.rule, other.answers)


class Point(NamedTuple):
    edition: str
    cases: int
    value: float
    error: float
    # None for a period, which shares no days with another.
    audit: PastAudit | None = None


def point_of(
    edition: str, cases: int, estimate: Estimate | None, confidence: float
) -> Point | None:
    if estimate is None or estimate.value is None or estimate.low is None or estimate.high is None:
        return None
    error = (estimate.high - estimate.low) / (2 * z_for(confidence))
    return Point(edition, cases, estimate.value, error)


class Watched(NamedTuple):
    metric: Metric
    of_class: str | None = None

    def within(self, evaluation: Evaluation) -> Estimate | None:
        return evaluation.estimate(self.metric.name, self.of_class)


def watched_in(audit: Measurements) -> list[Watched]:
    names: tuple[str, ...] = _OF_TWO_CLASSES if audit.task.flags_or_passes else _OF_MORE_CLASSES
    if not audit.task.flags_or_passes and audit.positive_class is not None:
        names = ("recall", *names)
    # People take on what the model stops deciding, and its other figures then hide the decay.
    overall = [Watched(audit.registry[name]) for name in (*names, "automation_rate")]
    named = (rule.of_class for rule in audit.requirements)
    of_classes = [
        Watched(METRICS["recall"], one) for one in targeted(audit.task, audit.positive_class, named)
    ]
    return [one for one in (*of_classes, *overall) if one.within(audit.overall)]


def shared_days(first: PastAudit, second: PastAudit) -> float:
    """The correlation of two editions' figures: the share of their days that both cover."""
    if first.days is None or second.days is None:
        return float(first.files == second.files and None not in first.files and bool(first.files))
    spans = [(last - start).days + 1 for start, last in (first.days, second.days)]
    both = (min(first.days[1], second.days[1]) - max(first.days[0], second.days[0])).days + 1
    return float(max(both, 0) / np.sqrt(spans[0] * spans[1]))


def _points(audits: Mapping[str, PastAudit], watched: Watched) -> list[Point]:
    points, (metric, of_class) = [], watched
    for edition, audit in audits.items():
        estimate = (
            audit.metrics.get(metric.name) if of_class is None else audit.recalls.get(of_class)
        )
        if point := point_of(edition, audit.cases, estimate, audit.confidence):
            points.append(point._replace(audit=audit))
    return points


def _contrasts(points: Sequence[Point]) -> Iterator[Floats]:
    """Factors on the latest values, whose sum is a slope, or the last one against those before."""
    cases = np.array([point.cases for point in points], dtype=np.float64)
    for span in dict.fromkeys([min(len(points), YEAR), len(points)]):
        time, weight = np.arange(span), cases[-span:]
        yield weight * (time - weight @ time / weight.sum())
    earlier = cases[-YEAR:-1]
    yield np.append(-earlier / earlier.sum(), 1.0)


def _p_of_worsening(metric: Metric, points: Sequence[Point], factors: Floats) -> float:
    errors = factors * [point.error for point in points]
    audits = [point.audit for point in points if point.audit]
    shared = [[shared_days(a, b) for b in audits] for a in audits]
    correlations = np.array(shared) if audits else np.eye(len(points))
    np.fill_diagonal(correlations, 1.0)
    variance = float(errors @ correlations @ errors)
    # Editions of the very same days share all their chance, and so show no change over time.
    if variance <= 0.01 * float(errors @ errors):
        return 1.0
    loss = -metric.gain(float(factors @ [point.value for point in points]))
    return normal_tail(loss / variance**0.5)


def _misfit(points: Sequence[Point], shape: Floats) -> tuple[float, float]:
    """Chi-squared of the best fit of a level plus that shape, and the shape's factor in it."""
    cases = np.array([point.cases for point in points], dtype=np.float64)
    values = np.array([point.value for point in points])
    x, y = (one - cases @ one / cases.sum() for one in (shape, values))
    factor = float(cases @ (x * y) / (cases @ x**2))
    variance_of_a_case = float(np.mean(cases * [point.error**2 for point in points]))
    return float(cases @ (y - factor * x) ** 2) / (variance_of_a_case or 1.0), factor


def _step_at(metric: Metric, points: Sequence[Point]) -> int | None:
    """The first edition after a step for the worse, where that fits better than a slope."""
    time, gain = np.arange(len(points), dtype=np.float64), metric.gain
    fits = {at: _misfit(points, np.where(time >= at, 1.0, 0.0)) for at in range(1, len(points))}
    at = min(fits, key=lambda at: fits[at][0])
    if gain(fits[at][1]) >= 0 or gain(points[-1].value - points[at - 1].value) >= 0:
        return None
    is_better = fits[at][0] + _PRICE_OF_A_STEP < _misfit(points, time)[0]
    return at if is_better or len(points) == 2 else None


def _is_recovering(metric: Metric, points: Sequence[Point]) -> bool:
    return any(
        _p_of_worsening(metric, [points[-1], earlier], _LATER_LESS_EARLIER) < _RECOVERY_ALPHA
        for earlier in points[1:-1][-2:]
    )


def _run_of(audits: Mapping[str, PastAudit], metric: Metric) -> dict[str, PastAudit]:
    """The latest editions that measure the same thing. No threshold moves a metric of scores."""
    latest, run = list(audits.values())[-1], []
    for edition, audit in reversed(list(audits.items())):
        scores_alike = metric.judges_scores and audit.setting == latest.setting
        if not (scores_alike or audit.decides_like(latest)):
            break
        run.append((edition, audit))
    return dict(reversed(run))


def trends_of(audit: Measurements, audits: Mapping[str, PastAudit]) -> list[Trend]:
    return trends_in(audits, watched_in(audit))


def trends_in(audits: Mapping[str, PastAudit], watched: Sequence[Watched]) -> list[Trend]:
    """`audits` end with the current edition."""
    runs = {one: _points(_run_of(audits, one.metric), one) for one in watched}
    return [
        trend_in(one, points, len(watched))
        for one, points in runs.items()
        if len(points) > 1 and points[-1].edition == list(audits)[-1]
    ]


def trend_in(
    watched: Watched, points: Sequence[Point], metrics_watched: int, still_missed: bool = False
) -> Trend:
    """While a target is still missed, a better last period is no recovery."""
    metric = watched.metric
    tests = [
        (_p_of_worsening(metric, points[-len(factors) :], factors), len(factors))
        for factors in _contrasts(points)
    ]
    p_value, span = min(tests)
    points = points[-span:]
    if recovering := not still_missed and _is_recovering(metric, points):
        # The slope is then old news, unless the latest is still clearly worse than the first.
        ends = [points[0], points[-1]]
        p_value = max(p_value, _p_of_worsening(metric, ends, _LATER_LESS_EARLIER))
    return Trend(
        metric=metric.name,
        of_class=watched.of_class,
        editions=[point.edition for point in points],
        values=[point.value for point in points],
        p_value=min(1.0, p_value * len(tests) * metrics_watched * YEAR),
        step_at=None if recovering else _step_at(metric, points),
        recovering=recovering,
    )
