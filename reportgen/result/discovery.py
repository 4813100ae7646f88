"""What `discover` searched, and the groups that it found."""

from typing import Literal

from pydantic import Field

from reportgen.metrics.estimates import Estimate
from reportgen.records import Amount, Record

Failing = Literal["error_rate", "fnr", "fpr"]
# A group with this `shortfall` is news, whatever its other mistakes make up for.
_STARK = 1 / 3


class HeldOut(Record):
    """The test on the half that was not searched, without the groups that were found before."""

    cases: Amount
    rate: float
    rest: float
    p_value: float
    """Two-sided, times the number of rules that were tested."""


class PlainRates(Record):
    """The share of all cases that are answered wrongly, each side at its own class mix."""

    rate: float
    rest: float
    commoner: str
    """The true class whose share in the group is furthest above its share in the rest."""


class DiscoveredGroup(Record):
    """Measured on all cases, apart from `held_out`."""

    rule: dict[str, str]
    """Column to value or band."""
    banded: list[str]
    """The columns for which the rule gives a band."""
    cases: Amount
    failing: Failing
    """What `rate` and `rest` measure: all mistakes, missed positives, or false alarms."""
    of_class: str | None = None
    """With three or more classes: the one that is missed, or wrongly given."""
    rate: Estimate
    rest: Estimate
    """All other cases, at this group's class mix."""
    excess_mistakes: Estimate
    """Its mistakes of every kind, less those that it would have at the rest's rates of error."""
    excess_cost: Estimate | None
    held_out: HeldOut
    plain: PlainRates | None = None

    @property
    def excess(self) -> float:
        """What groups are ranked by."""
        return (self.excess_cost or self.excess_mistakes).value or 0.0

    @property
    def shortfall(self) -> float:
        """How far its share of right answers lies under the rest's. 1 where it has none."""
        rate, rest = self.rate.value or 0.0, self.rest.value or 0.0
        return (rate - rest) / (1 - rest) if rate > rest else 0.0

    @property
    def is_stark(self) -> bool:
        return self.shortfall >= _STARK

    @property
    def is_weak(self) -> bool:
        """Otherwise it only trades one kind of mistake for another."""
        return self.excess > 0 or self.is_stark


class Search(Record):
    columns: list[str]
    """Those that were searched."""
    skipped: dict[str, str]
    """The others, each with the reason."""
    tested: int
    """How many rules were tested on the held-out half."""
    min_cases: int
    """No smaller group is reported."""
    trade_offs: list[DiscoveredGroup] = Field(default_factory=list)
    """Groups with clearly more mistakes of one kind, and at the same class mix no excess."""
