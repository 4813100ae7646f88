"""Samples for coverage.py: metrics at an operating point, and differences between two models'."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.stats import norm
from simulated import binormal, cells_of_rows, context, score_table

from reportgen.analyses.context import Context
from reportgen.arrays import Floats, Ints, Mask
from reportgen.counting.period_scores import period_scores
from reportgen.counting.score_entries import Sides
from reportgen.metrics import differences
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.operating_points import OperatingPoint
from reportgen.metrics.score_correlation import correlations
from reportgen.result import Difference, Estimate
from reportgen.tables.counts import Counts, ScoreTable

Trial = tuple[dict[str, Estimate | Difference], dict[str, float]]

# Rows, prevalence, and the distance between the classes' scores.
_GRID = [
    (n, p, d)
    for n, p, d in product((200, 1_000, 5_000), (0.02, 0.1, 0.5), (1.0, 2.5))
    if n * p >= 10
]
_DAYS = 5


def _context(rows: int) -> Context:
    points = {
        "recall_at_fpr_1": ("recall", {"fpr": 0.01}),
        "recall_at_fpr_10": ("recall", {"fpr": 0.1}),
        "recall_at_precision": ("recall", {"precision": 0.7}),
        "precision_at_recall": ("precision", {"recall": 0.8}),
        "fpr_at_recall": ("fpr", {"recall": 0.8}),
        "recall_at_flag_rate": ("recall", {"flag_rate": 0.1}),
        "precision_in_top": ("precision", {"top": rows // 10}),
        "precision_in_daily_top": ("precision", {"top": rows // 10 // _DAYS, "per": "day"}),
    }
    own = {name: {"metric": metric, "at": at} for name, (metric, at) in points.items()}
    return context(
        own_metrics=own, columns={"truth": "t", "score": "s", "time": "d"}, threshold=0.5
    )


def _true(prevalence: float, distance: float) -> dict[str, float]:
    cuts = np.linspace(9, -6, 150_001)
    recall, fpr = norm.sf(cuts - distance), norm.sf(cuts)
    flagged = prevalence * recall + (1 - prevalence) * fpr
    precision = prevalence * recall / flagged
    in_top = float(np.interp(0.1, flagged, precision))
    return {
        "recall_at_fpr_1": float(np.interp(0.01, fpr, recall)),
        "recall_at_fpr_10": float(np.interp(0.1, fpr, recall)),
        "recall_at_precision": float(recall[precision >= 0.7].max(initial=0)),
        "precision_at_recall": float(np.interp(0.8, recall, precision)),
        "fpr_at_recall": float(np.interp(0.8, recall, fpr)),
        "recall_at_flag_rate": float(np.interp(0.1, flagged, recall)),
        "precision_in_top": in_top,
        "precision_in_daily_top": in_top,
    }


def _measured(basis: Context, truth: Mask, score: Floats) -> tuple[dict[str, Estimate], ScoreTable]:
    day = np.arange(len(score)) % _DAYS
    sides = Sides(*({"score": score[side], "day": day[side]} for side in (truth, ~truth)))
    table = replace(
        score_table(truth, score), by_period={"day": period_scores(sides, "day", None)[0]}
    )
    model = ModelCounts(basis, Counts(cells_of_rows({"truth": truth, "predicted": truth}), table))
    found = {name: basis.registry[name].measure(model) for name in basis.spec.own_metrics}
    return {name: one for name, one in found.items() if one}, table


def _steps(basis: Context, table: ScoreTable, truth: Mask, score: Floats) -> Ints:
    """As counting/joint_scores.py makes them."""
    edges = [np.quantile(score[side], np.arange(n) / n) for side, n in ((truth, 40), (~truth, 8))]
    points = (one for one in basis.registry.values() if isinstance(one, OperatingPoint))
    edges += [np.array(one.telling_scores(table)) for one in points if one.per is None]
    rising = np.unique(np.concatenate(edges))
    return np.asarray(len(rising) - rising.searchsorted(score, "right"))


def operating_points(rng: np.random.Generator) -> Iterator[tuple[str, Iterator[Trial]]]:
    def trials(rows: int, prevalence: float, distance: float) -> Iterator[Trial]:
        basis, true = _context(rows), _true(prevalence, distance)
        while True:
            yield dict(_measured(basis, *binormal(rng, rows, prevalence, distance))[0]), true

    for rows, prevalence, distance in _GRID:
        yield (
            f"{rows} rows, {prevalence:.0%} positive, distance {distance}",
            trials(rows, prevalence, distance),
        )


def paired_points(rng: np.random.Generator) -> Iterator[tuple[str, Iterator[Trial]]]:
    def trials(rows: int, prevalence: float, alike: float) -> Iterator[Trial]:
        basis, before, after = _context(rows), _true(prevalence, 1.8), _true(prevalence, 2.0)
        true = {name: after[name] - before[name] for name in after}
        while True:
            truth, noise = binormal(rng, rows, prevalence, 0.0)
            other = alike * noise + np.sqrt(1 - alike**2) * rng.normal(size=rows)
            keys: dict[str, Ints | Mask] = {"truth": truth, "side": truth}
            found = []
            for model, score in (("ours", noise + 1.8 * truth), ("theirs", other + 2.0 * truth)):
                estimates, table = _measured(basis, truth, score)
                found.append(estimates)
                keys[model] = _steps(basis, table, truth, score)
            old, new = found
            margins = {
                name: differences._combined_margin(new[name], old[name], correlation)
                for name, correlation in correlations([cells_of_rows(keys)], False, basis).items()
                if name in new
            }
            yield dict(differences.with_margins(new, old, margins, basis)), true

    for rows, prevalence, alike in product((1_000, 5_000), (0.1, 0.5), (0.5, 0.95)):
        yield (
            f"{rows} rows, {prevalence:.0%} positive, correlation {alike}",
            trials(rows, prevalence, alike),
        )
