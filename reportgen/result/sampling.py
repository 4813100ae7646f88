"""An audit in which only a sample of the cases has a label."""

from reportgen.metrics.estimates import Estimate
from reportgen.records import Record
from reportgen.result.proxy import Proxy


class SampledStratum(Record):
    name: str
    """Its group, the model's answer and the proxy's label, crossed with +."""
    cases: int
    labelled: int


class Sampling(Record):
    cases: int
    labelled: int
    strata: list[SampledStratum]
    by_proxy: dict[str, Estimate] = {}
    """The metrics, were the proxy taken for the truth."""
    proxy: Proxy | None = None
