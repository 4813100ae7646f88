"""How one set of decisions treats the groups under `fairness`."""

from reportgen.metrics.estimates import Estimate
from reportgen.records import Record


class GroupTreatment(Record):
    cases: int
    too_small: bool
    """It is not judged, and no page shows its figures."""
    metrics: dict[str, Estimate]
    """The fairness metrics, and the group's own rates that the gaps are made from."""
    p_values: dict[str, float] = {}
    """That the impact ratio is not under `min_ratio`, and that a gap is 0. Adjusted (Holm)."""
    handed_over: Estimate | None = None
    """The share of its cases that go to a person. Null where no group has any, or in a result
    that did not measure it."""


class Treatment(Record):
    """The groups of one grouping."""

    reference: str | None
    """Null where no group can serve."""
    reference_is_named: bool
    """The spec named it. Otherwise the selection rates chose it."""
    favourable: str
    of_class: str
    """The class that the error gaps are about: the positive one, or else the favourable one."""
    groups: dict[str, GroupTreatment]
    hidden: int = 0
    """How many more groups there are, too small even to be stored."""

    def compared(self) -> dict[str, GroupTreatment]:
        """The groups that are judged against the reference."""
        if self.reference is None or self.groups[self.reference].too_small:
            return {}
        return {
            name: group
            for name, group in self.groups.items()
            if name != self.reference and not group.too_small
        }
