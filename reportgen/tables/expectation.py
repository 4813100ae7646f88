"""The tables from which the expected figures are summed."""

from dataclasses import dataclass

from reportgen.tables.cells import Cells

# Among the sums: the highest internal score in the cell.
SCORE = "score_max"


@dataclass(frozen=True)
class ScoreTransfer:
    """For each class that has a score, cells by that score."""

    role: str
    # Of that source, by `truth` too.
    labelled: dict[int, Cells]
    # By `predicted` too. Where costs differ by row, each outcome's price is a measure.
    pending: dict[int, Cells]
