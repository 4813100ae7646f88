"""Two models' scores against each other, in steps few enough to leave the engine."""

import narwhals as nw
import numpy as np

from reportgen.counting.cell_queries import CellQuery
from reportgen.counting.score_tables import Scores
from reportgen.counting.sums import Term
from reportgen.prepare.expressions import probability_of, stepped
from reportgen.tables.cells import Cells
from reportgen.tables.counts import ScoreTable
from reportgen.tables.requests import ScoreEdges

# Each class or label takes a query.
MOST_JOINT_TABLES = 12
# The curves bend at the positive cases, so those get most of the steps.
_POSITIVE_STEPS, _NEGATIVE_STEPS = 40, 8


def _step(scores: Scores, table: ScoreTable, wanted: ScoreEdges | None) -> nw.Expr:
    """Numbered from the highest scores down. None crosses an edge of the ECE bins."""
    edges = set(scores.scale.calibration_edges if "risk" in table.positive else [])
    for side, steps in ((table.positive, _POSITIVE_STEPS), (table.negative, _NEGATIVE_STEPS)):
        running = side["weight"].cumsum()
        entries = running.searchsorted(running[-1] * np.arange(1, steps + 1) / steps * (1 - 1e-9))
        edges.update(table.lowest[entries].tolist())
    for scores_of in wanted.joint if wanted else ():
        edges.update(scores_of(table))
    return stepped(nw.col(scores.key), sorted(edges), range(len(edges), -1, -1)).cast(nw.Int32)


def joint_cells(
    ours: tuple[Scores, ScoreTable],
    theirs: tuple[Scores, ScoreTable],
    *,
    edges: ScoreEdges | None = None,
) -> Cells:
    """By `side` and by the steps `ours` and `theirs`, with the sum of each one's probabilities."""
    keys, risks = {"side": ours[0].is_positive.cast(nw.Int32)}, {}
    for name, (scores, table) in (("ours", ours), ("theirs", theirs)):
        keys[name] = _step(scores, table, edges)
        if "risk" in table.positive:
            risks[f"{name}_risk"] = Term(probability_of(nw.col(scores.key), scores.scale), 1.0)
    return CellQuery(ours[0].data, keys, risks).whole()
