"""What is counted of a proxy: a cheap label, such as a judge model's, beside people's."""

from dataclasses import dataclass

from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts


@dataclass(frozen=True)
class ProxyCounts:
    # The model on every case that has a proxy, with that as the truth.
    as_truth: Counts
    cluster_size: float
    # The labelled cases that have a proxy, with that as the answer.
    as_answer: Counts
    # The labelled cases by truth, the model's answer and `STRATUM`.
    by_stratum: Cells
