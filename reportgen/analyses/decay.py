"""Slow change over the editions, which no two neighbouring ones would show."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats
from reportgen.metrics.registry import METRICS
from reportgen.result import Estimate, Measurements, Verdict
from reportgen.result.validation import Trend
from reportgen.stats.significance import normal_tail, z_for

# The chance of a false alarm is kept over this many editions in a row, and a trend spans as many.
YEAR = 12
# A change in the class mix is no fault of the model's, so only metrics that ignore it are watched.
_OF_TWO_CLASSES = ("recall", "fpr", "roc_auc")
_OF_MORE_CLASSES = ("balanced_accuracy", "roc_auc")


class PastAudit(NamedTuple):
    """What a trend needs of one edition, so that a long history is not kept in memory whole."""

    as_of: date
    verdict: Verdict
    metrics: dict[str, Estimate]
    confidence: float
    spec_sha256: str
    threshold: object
    # What makes it the same model on the same kind of rows.
    setting: object
    days: tuple[date, date] | None
    files: frozenset[str | None]
    cases: int


class _Point(NamedTuple):
    edition: str
    audit: PastAudit
    value: float
    error: float


def _watched(audit: Measurements) -> list[str]:
    names: tuple[str, ...] = _OF_TWO_CLASSES if audit.task.flags_or_passes else _OF_MORE_CLASSES
    if not audit.task.flags_or_passes and audit.positive_class is not None:
        names = ("recall", *names)
    return [name for name in names if name in audit.overall.metrics]


def _shared(first: PastAudit, second: PastAudit) -> float:
    """The correlation of two editions' figures: the share of their days that both cover."""
    if first.days is None or second.days is None:
        return float(first.files == second.files and None not in first.files and bool(first.files))
    spans = [(last - start).days + 1 for start, last in (first.days, second.days)]
    both = (min(first.days[1], second.days[1]) - max(first.days[0], second.days[0])).days + 1
    return float(max(both, 0) / np.sqrt(spans[0] * spans[1]))


def _points(audits: Mapping[str, PastAudit], metric: str) -> list[_Point]:
    points = []
    for edition, audit in audits.items():
        estimate = audit.metrics.get(metric)
        if (
            estimate
            and estimate.value is not None
            and estimate.low is not None
            and estimate.high is not None
        ):
            error = (estimate.high - estimate.low) / (2 * z_for(audit.confidence))
            points.append(_Point(edition, audit, estimate.value, error))
    return points


def _contrasts(points: Sequence[_Point]) -> Iterator[Floats]:
    """Factors on the latest values, whose sum is a slope, or the last one against those before."""
    cases = np.array([point.audit.cases for point in points], dtype=np.float64)
    for span in dict.fromkeys([min(len(points), YEAR), len(points)]):
        time, weight = np.arange(span), cases[-span:]
        yield weight * (time - weight @ time / weight.sum())
    earlier = cases[-YEAR:-1]
    yield np.append(-earlier / earlier.sum(), 1.0)


def _p_of_worsening(metric: str, points: Sequence[_Point], factors: Floats) -> float:
    errors = factors * [point.error for point in points]
    correlations = np.array([[_shared(a.audit, b.audit) for b in points] for a in points])
    np.fill_diagonal(correlations, 1.0)
    variance = float(errors @ correlations @ errors)
    # Editions of the very same days share all their chance, and so show no change over time.
    if variance <= 0.01 * float(errors @ errors):
        return 1.0
    loss = -METRICS[metric].gain(float(factors @ [point.value for point in points]))
    return normal_tail(loss / variance**0.5)


def trends_of(audit: Measurements, audits: Mapping[str, PastAudit]) -> list[Trend]:
    return trends_in(audits, _watched(audit))


def trends_in(audits: Mapping[str, PastAudit], watched: Sequence[str]) -> list[Trend]:
    """`audits` end with the current edition."""
    current = list(audits)[-1]
    setting = audits[current].setting
    alike = takewhile(lambda edition: audits[edition].setting == setting, list(audits)[::-1])
    run = {edition: audits[edition] for edition in reversed(list(alike))}
    trends = []
    for metric in watched:
        points = _points(run, metric)
        if len(points) < 2 or points[-1].edition != current:
            continue
        tests = [
            (_p_of_worsening(metric, points[-len(factors) :], factors), len(factors))
            for factors in _contrasts(points)
        ]
        p_value, span = min(tests)
        trends.append(
            Trend(
                metric=metric,
                editions=[point.edition for point in points[-span:]],
                values=[point.value for point in points[-span:]],
                p_value=min(1.0, p_value * len(tests) * len(watched) * YEAR),
            )
        )
    return trends
