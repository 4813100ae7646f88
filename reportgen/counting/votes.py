"""The cases by their annotators' votes and the model's answer."""

from dataclasses import replace

import narwhals as nw

from reportgen.counting.cell_queries import decision_of
from reportgen.counting.sums import count_cells
from reportgen.prepare.dataset import Dataset
from reportgen.tables.cells import CLUSTER_BUCKET
from reportgen.tables.votes import NO_VOTE, VoteCounts


def count_votes(test: Dataset) -> VoteCounts | None:
    if (voted := test.voted) is None:
        return None
    buckets = [CLUSTER_BUCKET] if voted.clusters else []
    frame = voted.frame.select(
        *test.amount_keys,
        *buckets,
        *(nw.col(key).fill_null(NO_VOTE) for key in voted.keys),
        predicted=decision_of(test),
    )
    keys = [*voted.keys, "predicted", *buckets]
    cells = count_cells(replace(test, rows=voted.rows), frame, keys, {})
    return VoteCounts(cells, voted.keys, voted.clusters.size if voted.clusters else None)
