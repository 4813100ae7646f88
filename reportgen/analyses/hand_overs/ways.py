"""The cuts and the bands that the cells by cut allow."""

import numpy as np

from reportgen.analyses.context import Context
from reportgen.arrays import Ints
from reportgen.stats.hand_overs import HandOverSweep
from reportgen.tables.cells import HANDED
from reportgen.tables.counts import CellsByCut, Counts, CutVariable

# Every pair of this many ends is tried at once.
MOST_ENDS = 1_000


def cut_variable_of(context: Context, test: Counts) -> CutVariable | None:
    """A band of the score where one score decides, unless the spec cuts the confidence."""
    assert context.spec.hand_over is not None
    if test.scores and context.task.flags_or_passes and context.spec.hand_over.below is None:
        return "score"
    return "top_probability" if test.top_probability else None


def cuts_of(context: Context, cells_by_cut: CellsByCut) -> HandOverSweep:
    """Way i decides the i surest steps."""
    cells, steps = cells_by_cut.cells, len(cells_by_cut.lowest)
    start = np.arange(steps + 1)
    return HandOverSweep(
        cells,
        steps,
        upper=context.answer(cells),
        lower=np.full_like(cells.truth, HANDED),
        start=start,
        stop=np.full_like(start, steps),
        task=context.task,
        prices=context.prices,
        beta=context.beta,
        risk_threshold=context.risk_threshold,
    )


def bands_of(
    context: Context, cells_by_cut: CellsByCut, starts: Ints, stops: Ints
) -> HandOverSweep:
    """Each pair of these ends that is in order, from the strictest."""
    start, stop = (ends.ravel() for ends in np.meshgrid(starts, stops, indexing="ij"))
    cells, in_order = cells_by_cut.cells, start <= stop
    return HandOverSweep(
        cells,
        len(cells_by_cut.lowest),
        upper=np.full_like(cells.truth, context.positive),
        lower=np.full_like(cells.truth, context.task.negative),
        start=start[in_order],
        stop=stop[in_order],
        task=context.task,
        prices=context.prices,
        beta=context.beta,
        risk_threshold=context.risk_threshold,
    )


def spread_ends(cells_by_cut: CellsByCut, most: int = MOST_ENDS) -> Ints:
    """Every end, or else some: evenly, and closer together near the top, where rare cases lie."""
    steps = len(cells_by_cut.lowest)
    if steps < most:
        return np.arange(steps + 1)
    spread = [np.linspace(0, steps, most // 2), np.geomspace(1, steps, most // 4)]
    return np.unique(np.concatenate(spread).round().astype(np.int64))
