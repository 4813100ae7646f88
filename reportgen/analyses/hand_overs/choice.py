"""The cheapest hand-over, or else the one that automates most, that keeps the requirements."""

from dataclasses import replace

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.options.margins import capacity_rules
from reportgen.analyses.search import Found, Mix, Search
from reportgen.analyses.thresholds.choice import Cut
from reportgen.arrays import Ints
from reportgen.metrics.clustered import widening_of
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result.options import NEARLY_ALL
from reportgen.spec.requirements import Requirement
from reportgen.stats.hand_overs import HandOverSweep
from reportgen.stats.optimism import Resampler, contenders
from reportgen.tables.cells import HANDED
from reportgen.tables.counts import CellsByCut, Counts
from reportgen.tables.requests import CutVariable

# Every pair of this many ends is tried at once.
_MOST_ENDS = 1_000
_MOST_REFINEMENTS = 4
# Hand-overs differ widely, so the margins at one rule out others only in part, until time runs out.
_CAUTIONS = (0.8,) * 270 + (1.0,) * 30


def cut_variable_of(context: Context, test: Counts) -> CutVariable | None:
    """A band of the score where one score decides, unless the spec cuts the confidence."""
    assert context.spec.hand_over is not None
    if test.scores and context.task.flags_or_passes and context.spec.hand_over.below is None:
        return "score"
    return "top_probability" if test.top_probability else None


def _sweep(
    context: Context, cells_by_cut: CellsByCut, upper: Ints, lower: int | None, ends: Ints
) -> HandOverSweep:
    cells = cells_by_cut.cells
    return HandOverSweep(
        cells,
        len(cells_by_cut.lowest),
        upper=upper,
        lower=np.full_like(cells.truth, lower),
        start=ends[0],
        stop=ends[1],
        task=context.task,
        prices=context.prices,
        beta=context.beta,
        risk_threshold=context.risk_threshold,
    )


def cuts_of(context: Context, cells_by_cut: CellsByCut) -> HandOverSweep:
    """Way i decides the i steps with the highest top probability."""
    start = np.arange(len(cells_by_cut.lowest) + 1)
    ends = np.array([start, np.full_like(start, start[-1])])
    return _sweep(context, cells_by_cut, context.answer(cells_by_cut.cells), HANDED, ends)


def bands_of(
    context: Context, cells_by_cut: CellsByCut, starts: Ints, stops: Ints
) -> HandOverSweep:
    """Each pair of these ends that is in order, from the strictest."""
    start, stop = (ends.ravel() for ends in np.meshgrid(starts, stops, indexing="ij"))
    in_order = start <= stop
    ends = np.array([start[in_order], stop[in_order]])
    flagged = np.full_like(cells_by_cut.cells.truth, context.positive)
    return _sweep(context, cells_by_cut, flagged, context.task.negative, ends)


def spread_ends(cells_by_cut: CellsByCut, most: int = _MOST_ENDS) -> Ints:
    """Every end, or else some: evenly, and closer together near the top, where rare cases lie."""
    steps = len(cells_by_cut.lowest)
    if steps < most:
        return np.arange(steps + 1)
    spread = [np.linspace(0, steps, most // 2), np.geomspace(1, steps, most // 4)]
    return np.unique(np.concatenate(spread).round().astype(np.int64))


def _best(search: Search, rules: list[Requirement], sweep: HandOverSweep) -> Found | None:
    if search.context.prices:
        goals = [-sweep.cost_per_case, sweep.automation]
    else:
        goals = [sweep.automation, METRICS["accuracy"].at_thresholds(sweep)]
    needs_model = sweep.automation >= 1 - NEARLY_ALL
    mix = Mix(sweep, rules + capacity_rules(search.context.spec), sweep.cells_at)
    return search.best([mix], goals, np.ones_like(needs_model), needs_model)


def _ends(sweep: HandOverSweep, found: Found) -> list[int]:
    return [int(sweep.start[found.way]), int(sweep.stop[found.way])]


def _refined(
    search: Search, rules: list[Requirement], cells_by_cut: CellsByCut, best: list[int]
) -> list[int]:
    """The best band of a grid, improved by each end alone and by both."""

    def among(starts: Ints, stops: Ints) -> list[int] | None:
        sweep = bands_of(search.context, cells_by_cut, starts, stops)
        found = _best(search, rules, sweep)
        return None if found is None else _ends(sweep, found)

    every = np.arange(len(cells_by_cut.lowest) + 1)
    for _ in range(_MOST_REFINEMENTS):
        before = best
        best = among(every, np.array(best[1:])) or best
        best = among(np.array(best[:1]), every) or best
        best = among(*(every[np.abs(every - end) <= _MOST_ENDS // 4] for end in best)) or best
        if best == before:
            break
    return best


def _cut(cells_by_cut: CellsByCut, end: int, on: CutVariable) -> Cut:
    """The value that the first `end` steps reach."""
    lowest = float(cells_by_cut.lowest[end - 1]) if end else None
    next_below = float(cells_by_cut.highest[end]) if end < len(cells_by_cut.highest) else None
    return Cut(lowest, next_below, on)


def choose_hand_over(
    context: Context,
    rules: list[Requirement],
    test: Counts,
    cells_by_cut: CellsByCut,
    on: CutVariable,
    is_on_test: bool,
) -> list[Cut] | None:
    """Where the model's own answers end and, for a band, where the hand-over does."""
    is_band, grid = on == "score", spread_ends(cells_by_cut)
    search = Search(context, ModelCounts(context, test), _CAUTIONS, cuts=2 if is_band else 1)
    sweep = (
        bands_of(context, cells_by_cut, grid, grid) if is_band else cuts_of(context, cells_by_cut)
    )
    if (found := _best(search, rules, sweep)) is None:
        return None
    ends = _ends(sweep, found) if is_band else _ends(sweep, found)[:1]
    if is_band and len(grid) <= len(cells_by_cut.lowest):
        ends = _refined(search, rules, cells_by_cut, ends)
    cuts = [_cut(cells_by_cut, end, on) for end in ends]
    # No luck in the truth can flatter the share that is automated.
    if not (is_on_test and context.prices):
        return cuts
    resampler = Resampler(widening_of(METRICS["cost_per_case"], search.today).factor)
    optimism = sweep.optimism(contenders(-sweep.cost_per_case, found.among, found.way), resampler)
    return [replace(cut, optimism=optimism) for cut in cuts]
