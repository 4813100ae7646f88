"""The model has got worse over the editions, though perhaps in no single one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.checks.check import Bearing, Check, Finding, always, fired, silent, skipped
from reportgen.checks.regression import Regression, tolerance
from reportgen.metrics.registry import METRICS

if TYPE_CHECKING:
    from reportgen.result import Measurements
    from reportgen.result.validation import Trend


def has_decayed(trend: Trend, settings: Regression) -> bool:
    first, last = trend.values[0], trend.values[-1]
    lost = METRICS[trend.metric].gain(first - last)
    is_material = lost >= tolerance(settings, trend.metric, first)
    return is_material and stats.significance.is_significant(trend.p_value, settings.alpha)


def measure(audit: Measurements, settings: Regression) -> Finding:
    trends = audit.facts.trends
    if not trends:
        return skipped("no_history" if audit.spec.history is None else "no_like_editions")
    decayed = [trend for trend in trends if has_decayed(trend, settings)]
    if not decayed:
        return silent(editions=max(len(trend.editions) for trend in trends))
    # They come in the order in which an owner would know them.
    trend = decayed[0]
    return fired(
        metric=trend.metric,
        before=trend.values[0],
        now=trend.values[-1],
        since=trend.editions[0],
        editions=len(trend.editions),
        p_value=trend.p_value,
    )


CHECK: Check[Regression] = Check(
    "decay", measure, Regression, bearing=always(Bearing.ATTENTION), section="comparisons"
)
