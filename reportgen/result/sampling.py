"""An audit in which only a sample of the cases has a label."""

from reportgen.metrics.estimates import Estimate
from reportgen.records import Record
from reportgen.result.proxy import Proxy


class SampledStratum(Record):
    name: str
    """Its group, the model's answer and the proxy's label, crossed with +."""
    cases: int
    labelled: int
    group: str | None = None
    answers: list[str | None] = []
    """Null is a hand-over. There are several where those without a label were merged into it."""
    proxies: list[str | None] = []


class Handful(Record):
    """A few labelled cases of one class, and how many cases they stand for."""

    of_class: str
    labelled: int
    cases: float


class Sampling(Record):
    cases: int
    labelled: int
    strata: list[SampledStratum]
    hidden_strata: int = 0
    """How many more there are, too small to be stored."""
    mistakes_rest_on: Handful | None = None
    by_proxy: dict[str, Estimate] = {}
    """The metrics, were the proxy taken for the truth."""
    proxy: Proxy | None = None
