"""The count table of annotators' votes."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Ints, Mask
from reportgen.tables.cells import Cells

NO_VOTE = -1


@dataclass(frozen=True)
class VoteCounts:
    """Cells by each annotator's vote and `predicted`, ties included."""

    cells: Cells
    keys: list[str]
    # With clusters, how many cases share a case's cluster. Their buckets are then a further key.
    cluster_size: float | None = None

    @property
    def votes(self) -> Ints:
        """A row for each cell, and a column for each annotator."""
        return np.stack([self.cells.keys[key] for key in self.keys], axis=1)

    @property
    def cast(self) -> Ints:
        """How many votes a case of each cell has."""
        return np.asarray((self.votes != NO_VOTE).sum(axis=1))

    @property
    def cases(self) -> int:
        return round(self.cells.total("cases"))

    def take(self, wanted: Mask) -> "VoteCounts":
        return replace(self, cells=self.cells.take(wanted))
