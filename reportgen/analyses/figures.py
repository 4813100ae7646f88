"""Thinning score tables to what charts need, at a size that rows do not change."""

import numpy as np
from numpy.typing import ArrayLike

from reportgen.analyses.context import Context
from reportgen.analyses.points import landmarks, points_of, rounded
from reportgen.analyses.production import scores_in_use
from reportgen.metrics.registry import METRICS
from reportgen.result import Figures, Thresholds
from reportgen.result.figures import LogitHistogram
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.stats import calibration
from reportgen.stats.intervals import wilson
from reportgen.stats.sweep import Sweep
from reportgen.tables.counts import Counts, Reduction, ScoreTable

_MOST_CLASS_CURVES = 50
_HISTOGRAM_BINS = 25
# Scores crowd when half of all cases lie below this.
_CROWDED_MEDIAN = 0.05
_LOGIT_HEADROOM = 0.1


def _reliability(table: ScoreTable, context: Context) -> list[tuple[float, float, float, float]]:
    cases = float(
        table.positive["weight"].sum() ** 2 / max(table.positive["weight_sq"].sum(), 1e-300)
    )
    dots = int(np.clip(cases // 20, 3, 10))
    groups = calibration.equal_promise([table], dots, context.weighs_by_truth)
    return _dots(groups, context.confidence)


def _dots(groups: calibration.Groups, confidence: float) -> list[tuple[float, float, float, float]]:
    hits, misses = groups.observed / groups.unit, (groups.weight - groups.observed) / groups.unit
    low, high = wilson(hits, np.maximum(misses, 0), confidence)
    columns = np.array(
        [groups.promised / groups.weight, groups.observed / groups.weight, low, high]
    )
    return [rounded(column) for column in columns.T[::-1]]


def _confidence_reliability(
    test: Counts, context: Context
) -> list[tuple[float, float, float, float]]:
    if test.top_probability is None or test.top_scale is None:
        return []
    bins = calibration.equal_width([test.top_probability], test.top_scale, context.weighs_by_truth)
    return _dots(bins, context.confidence)


def _class_curve(table: ScoreTable) -> list[tuple[float, float, float]]:
    sweep = Sweep(table, None, 1.0)
    columns = [METRICS[name].at_thresholds(sweep) for name in ("fpr", "recall", "precision")]
    # Position 0 flags nothing, and so has no precision.
    points = np.round(np.array(columns)[:, landmarks(sweep, 16)[1:]], 4)
    return [(fpr, recall, precision) for fpr, recall, precision in points.T.tolist()]


def _class_curves(context: Context, test: Counts) -> dict[str, list[tuple[float, float, float]]]:
    if len(test.class_scores) > _MOST_CLASS_CURVES:
        return {}
    return {
        context.classes.names[code]: _class_curve(table)
        for code, table in sorted(test.class_scores.items())
        if table.positive["weight"].any() and table.negative["weight"].any()
    }


def _heights(table: ScoreTable, inner_edges: ArrayLike) -> dict[str, list[float]]:
    """Each side's weight between the rising edges. A score on an edge belongs above it."""
    starts = table.lowest[::-1].searchsorted(inner_edges)
    return {
        name: [float(part.sum()) for part in np.split(side["weight"][::-1], starts)]
        for name, side in (("positive", table.positive), ("negative", table.negative))
    }


def _histogram(table: ScoreTable, scale: ScoreScale) -> tuple[list[float], dict[str, list[float]]]:
    low, high = scale.ends if scale.is_share else (table.lowest[-1], table.highest[0])
    edges = np.linspace(low, high if high > low else low + max(1.0, abs(low)), _HISTOGRAM_BINS + 1)
    # A score of exactly 0.28 belongs above the edge that linspace puts a last bit higher.
    inner_edges = np.round(edges[1:-1], 15) if scale.is_share or high == 1 else edges[1:-1]
    heights = _heights(table, inner_edges)
    if scale.lower_is_positive:
        heights = {side: counts[::-1] for side, counts in heights.items()}
    return sorted(scale.for_user(edges).tolist()), heights


def _logit_histogram(table: ScoreTable) -> LogitHistogram | None:
    weight = table.positive["weight"] + table.negative["weight"]
    rising_scores, running_weight = table.lowest[::-1], weight[::-1].cumsum()
    shares = running_weight / running_weight[-1]
    lower_quartile, median = rising_scores[shares.searchsorted([0.25, 0.5])]
    if median >= _CROWDED_MEDIAN:
        return None
    # Rounded scores leave nothing to see between 0 and their first step.
    first_step = table.lowest[table.lowest > 0].min(initial=1.0)
    finest = np.clip(max(lower_quartile / 3, first_step), 1e-5, 1e-2)
    floor = 10.0 ** np.floor(np.log10(finest))
    top = 1 + _LOGIT_HEADROOM
    odds = np.geomspace(floor / top, (1 + floor) / _LOGIT_HEADROOM, _HISTOGRAM_BINS + 1)[1:-1]
    inner_edges = [float(f"{edge:.2g}") for edge in (odds * top - floor) / (1 + odds)]
    positive, negative = _heights(table, inner_edges).values()
    return LogitHistogram(
        floor=float(floor),
        headroom=_LOGIT_HEADROOM,
        bins=list(zip([0.0, *inner_edges], positive, negative, strict=True)),
    )


def figures_of(context: Context, counted: Reduction, thresholds: Thresholds | None) -> Figures:
    table = counted.test.scores
    class_curves = _class_curves(context, counted.test)
    of_answers = _confidence_reliability(counted.test, context)
    if table is None:
        return Figures(class_curves=class_curves, confidence_reliability=of_answers)
    edges, histogram = _histogram(table, context.scale)
    in_use = scores_in_use(context, counted.test).scores or table
    return Figures(
        points=points_of(context, counted, table, thresholds),
        reliability=_reliability(in_use, context) if "risk" in table.positive else [],
        reliability_in_use=in_use is not table,
        confidence_reliability=of_answers,
        histogram_edges=edges,
        histogram=histogram,
        logit_histogram=_logit_histogram(table) if context.scale == PROBABILITY else None,
        class_curves=class_curves,
    )
