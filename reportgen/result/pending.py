"""What is expected while the outcomes are pending, and how such estimates turned out."""

from reportgen.metrics.estimates import Estimate
from reportgen.records import Record


class Expected(Record):
    """Sums of calibrated probabilities. They assume that a score still means what it meant."""

    calibrated_on: str
    """The role of the labelled source."""
    labelled: int
    """Its cases."""
    metrics: dict[str, Estimate]
    """The headline first. An interval allows for chance in both sources, and not for change."""
    cost: Estimate | None
    """The total."""
    without_model: dict[str, float] = {}
    """The total cost of `flag_all` and of `flag_none`."""


class Compared(Record):
    expected: Estimate
    actual: float

    @property
    def is_within_range(self) -> bool:
        low, high = self.expected.low, self.expected.high
        return low is not None and high is not None and low <= self.actual <= high


class Outturn(Record):
    """A pending edition's expected figures, against those of the same cases with their labels."""

    pending: str
    labelled: str
    """The two editions."""
    metrics: dict[str, Compared]
