"""How good a proxy is, by people's labels."""

from reportgen.metrics.estimates import Estimate
from reportgen.records import Record


class Proxy(Record):
    cases: int
    """Those that have a proxy. `by_proxy` is of these, and the agreement stands for these."""
    agreement: Estimate
    """The share of cases on which it gives the true label."""
    by_class: dict[str, Estimate]
    """The same within each true class."""
    metric: str
    """The leading metric of the decisions, for which `labels_saved` is worked out."""
    labels_saved: int
    """How many more labels would give as narrow an interval without it. 0 unless that is clear."""
    misleads_on: str | None = None
    """The first target's or headline metric that it alone puts outside the corrected interval."""
