"""The points of the curves and the what-if: a few thresholds, with their counts and costs."""

import numpy as np

from reportgen.analyses.context import Context
from reportgen.arrays import Floats, Ints, Mask
from reportgen.result import Candidate, Thresholds, WhatIfPoint
from reportgen.stats.outcomes import FP, TP
from reportgen.stats.sweep import Sweep, shortest_threshold
from reportgen.tables.counts import Counts, Reduction, ScoreTable


def landmarks(sweep: Sweep, count: int) -> Ints:
    """Positions spread along recall, the false-alarm rate, and the crowded top of the ranking."""
    tp, fp = sweep.outcomes[TP], sweep.outcomes[FP]
    if len(tp) <= 3 * count:
        return np.arange(len(tp))
    flagged, steps = tp + fp, np.linspace(0, 1, count)
    picks = [np.searchsorted(tp, steps * tp[-1]), np.searchsorted(fp, steps[::2] * fp[-1])]
    picks.append(np.searchsorted(flagged, np.geomspace(flagged[1], flagged[-1], count // 2)))
    return np.unique(np.clip(np.concatenate([*picks, [0, len(tp) - 1]]), 0, len(tp) - 1))


def rounded(values: Floats) -> tuple[float, float, float, float]:
    a, b, c, d = (float(f"{value:.12g}") for value in values)
    return a, b, c, d


def _position(context: Context, sweep: Sweep, threshold: float | None) -> int:
    return 0 if threshold is None else sweep.position_of(context.scale.internal(threshold))


def _quoted_positions(
    context: Context, test: Counts, sweep: Sweep, thresholds: Thresholds | None
) -> set[int]:
    """Those whose cost the report gives anyway: both ends, today's, and the candidates'."""
    flagged = sweep.outcomes[TP] + sweep.outcomes[FP]
    today = test.cells.total("weight", test.cells.predicted == context.positive)
    candidates = [one for _, one in thresholds or () if type(one) is Candidate]
    return {
        0,
        len(flagged) - 1,
        int(np.abs(flagged - today).argmin()),
        *(_position(context, sweep, one.threshold) for one in candidates),
    }


def _labels(
    context: Context, sweep: Sweep, thresholds: Thresholds | None, quoted: set[int]
) -> dict[int, float | None]:
    """By position, in their order: the threshold to show, in the score's own units."""
    scale, named = context.scale, [context.spec.threshold]
    if thresholds:
        candidates = (thresholds.recommended, thresholds.in_production, thresholds.min_cost)
        named += [candidate.shortest for candidate in candidates if candidate]
    marked = [scale.internal(threshold) for threshold in named if isinstance(threshold, float)]
    exact: dict[int, float] = {}
    # A round threshold labels its point only where no entry straddles it.
    for threshold in [*(scale.steps(100) if scale.is_share else []), *marked]:
        position = sweep.position_of(threshold)
        if position and ((below := sweep.next_below(position)) is None or below < threshold):
            exact[position] = threshold

    def label(position: int) -> float | None:
        if (lowest := sweep.threshold(position)) is None:
            return None
        shortest = shortest_threshold(lowest, sweep.next_below(position))
        return scale.for_user(exact.get(position, shortest))

    return {at: label(at) for at in sorted({*landmarks(sweep, 80).tolist(), *exact, *quoted})}


def _may_be_priced(
    tables: list[tuple[ScoreTable, list[int]]], is_quoted: Mask, fewest: float
) -> Mask:
    """No two priced points differ by a few cases, since that would give their amounts away."""
    totals = [
        np.array([np.append(0.0, side[name].cumsum())[at] for name in ("weight", "weight_sq")])
        for table, at in tables
        for side in (table.positive, table.negative)
        if side.keys() & {"if_flagged", "if_passed"}
    ]

    def are_apart(first: int, second: int) -> bool:
        between = (sums[:, second] - sums[:, first] for sums in totals)
        return all(weight**2 >= (fewest - 1e-6) * squares for weight, squares in between)

    is_priced, quoted, last = is_quoted.copy(), np.flatnonzero(is_quoted), 0
    for index in range(len(is_quoted)):
        following = int(quoted[quoted.searchsorted(index)])
        if index == following or (are_apart(last, index) and are_apart(index, following)):
            is_priced[index], last = True, index
    return is_priced


def points_of(
    context: Context, counted: Reduction, table: ScoreTable, thresholds: Thresholds | None
) -> list[WhatIfPoint]:
    prices, beta = context.against_rest().outcome_prices, context.spec.beta
    sweep = Sweep(table, prices, beta)
    has_amounts = context.spec.costs and context.spec.costs.from_columns
    quoted = _quoted_positions(context, counted.test, sweep, thresholds) if has_amounts else set()
    labels = _labels(context, sweep, thresholds, quoted)
    points = [
        WhatIfPoint(
            threshold=label,
            outcomes=rounded(sweep.outcomes[:, position]),
            costs=rounded(sweep.costs[:, position]) if prices else None,
        )
        for position, label in labels.items()
    ]
    tables = [(table, list(labels))]
    if thresholds and thresholds.min_cost and thresholds.chosen_on != "test":
        # So that the what-if finds the cheapest threshold where the audit does.
        choice = Sweep(getattr(counted, thresholds.chosen_on).scores, prices, beta)
        positions = [_position(context, choice, label) for label in labels.values()]
        tables.append((choice.table, positions))
        for point, position in zip(points, positions, strict=True):
            point.choice_outcomes = rounded(choice.outcomes[:, position])
            point.choice_costs = rounded(choice.costs[:, position])
    if quoted:
        is_quoted = np.isin(list(labels), list(quoted))
        is_priced = _may_be_priced(tables, is_quoted, context.fewest_shown)
        for index in np.flatnonzero(~is_priced):
            points[index].costs = points[index].choice_costs = None
    return points
