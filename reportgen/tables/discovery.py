"""What `discover` asks for and gets back in its search for weak spots, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from reportgen.arrays import Floats, Ints
from reportgen.groupings import band_name
from reportgen.tables.cells import Cells
from reportgen.tables.requests import RowCosts

Unsearched = Literal[
    "id",
    "free_text",
    "dates",
    "nested",
    "mixed",
    "many_values",
    "one_value",
    "ambiguous",
    "not_in_every_file",
    "truth",
    "prediction",
    "score",
    "mistakes",
]

# A search table has one axis for each column, then one for the side, and then these sums.
# The side is the true class where there are two. With more it is 0, or else one of these three.
# `ALARMS` has the cases of `OTHERS` again, and as wrong only those that are given the key class.
OTHERS, KEY, ALARMS = range(3)
CASES, WEIGHT, WEIGHT_SQ, WRONG, EXPECTED = SUMS = range(5)
# With sets of labels: the columns that a copy of either set would settle, and what each stands for.
SET_FORMS: dict[str, Unsearched] = {
    "true_set": "truth",
    "given_set": "prediction",
    "given_size": "prediction",
}


@dataclass(frozen=True)
class Axis:
    """A column as codes: its bands in rising order, its values, and last all that is neither."""

    column: str
    key: str
    edges: tuple[float, ...] = ()
    # The edges that the first look uses. The others only sharpen a rule that it finds.
    rough_edges: tuple[float, ...] = ()
    values: tuple[str, ...] = ()

    def bands(self, rough: bool = False) -> int:
        return len(self.rough_edges if rough else self.edges) + 1 if self.edges else 0

    def size(self, rough: bool = False) -> int:
        return self.bands(rough) + len(self.values) + 1

    @property
    def rough_starts(self) -> list[int]:
        """For each rough code, the first code that it stands for."""
        bands = [0, *(self.edges.index(edge) + 1 for edge in self.rough_edges)]
        return [*bands[: self.bands(rough=True)], *range(self.bands(), self.size())]


class Condition(NamedTuple):
    """The codes from `start` to just before `stop`: one value, or adjacent bands."""

    axis: Axis
    start: int
    stop: int

    @property
    def is_band(self) -> bool:
        return self.start < self.axis.bands()

    @property
    def name(self) -> str:
        if not self.is_band:
            return self.axis.values[self.start - self.axis.bands()]
        ends = [None, *self.axis.edges, None]
        return band_name(ends[self.start], ends[self.stop])


Rule = tuple[Condition, ...]
Crossing = tuple[Axis, ...]


class ColumnProfile(NamedTuple):
    """How one column's codes go with what the audit already knows. Arrays have an entry a code."""

    codes: Ints
    cases: Floats
    # For the truth, the prediction and being wrong: the cases outside the code's commonest kind.
    exceptions: dict[Unsearched, Floats]
    # For each form of the score, and any `SET_FORMS`: its lowest and highest value.
    ranges: dict[str, tuple[Floats, Floats]]


class Counter(Protocol):
    """The test rows in two halves, of which one is searched and the other held out."""

    axes: list[Axis]
    unsearched: dict[str, Unsearched]

    def profiles(self) -> dict[Axis, ColumnProfile]:
        """Each axis's profile, over both halves."""

    def rough_tables(
        self, crossings: Sequence[Crossing], inside: Rule, outside: Sequence[Rule]
    ) -> dict[Crossing, Floats]:
        """The searched half's rows that fit `inside` and none of `outside`, by rough codes."""

    def fine_table(self, crossing: Crossing, outside: Sequence[Rule]) -> Floats:
        """The searched half's rows that fit none of `outside`, by every code."""

    def cells(self, rules: Sequence[Rule], costs: RowCosts | None) -> Cells:
        """Both halves, with the further keys `held_out` and `rules` (a bit for each rule)."""
