"""The tables from which the expected figures are summed."""

from dataclasses import dataclass

from reportgen.tables.cells import Cells

# Among the sums: the highest internal score in the cell.
SCORE = "score_max"


@dataclass(frozen=True)
class ScoreTransfer:
    """Cells by score, to carry a labelled source's rates over to cases without an outcome.

    Both tables have an entry for each class that has a score.
    """

    # The labelled source.
    role: str
    # Its cases, by `truth` too.
    labelled: dict[int, Cells]
    # The test cases, by `predicted` too. Where costs differ by row, each price is a measure.
    pending: dict[int, Cells]
