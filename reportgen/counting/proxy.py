"""A proxy, counted once in the truth's place and once in the model's."""

from dataclasses import replace

import narwhals as nw

from reportgen.counting.cell_queries import CellQuery
from reportgen.counting.reduction import Tabulator
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.groups.clusters import with_buckets
from reportgen.prepare.layout import MANY_CLASSES, PROXY
from reportgen.spec.models import Spec
from reportgen.tables.cells import STRATUM
from reportgen.tables.counts import Counts
from reportgen.tables.proxy import ProxyCounts
from reportgen.tables.requests import CountRequest


def count_proxy(
    spec: Spec, test: Dataset, tabulator: Tabulator, request: CountRequest
) -> ProxyCounts | None:
    every, decision = test.population, test.answers[0].decision if test.answers else None
    if every is None or decision is None or PROXY not in every.frame.columns:
        return None
    proxy = nw.col(PROXY)
    frame, clusters = every.frame.filter(~proxy.is_null()).with_columns(truth=proxy), None
    # The probability of the true class, and its rank, were worked out for people's labels.
    assert every.answer_again is not None
    # Each batch of classes would otherwise plan all those columns again.
    is_wide = len(test.answers[0].probabilities) > MANY_CLASSES
    frame, answers = every.answer_again(spec, test.engine.keep(frame) if is_wide else frame)
    frame = test.engine.keep(frame) if is_wide else frame
    if test.clusters:
        frame, clusters = with_buckets(test.engine, frame, test.count is not None)
    # A case's own costs may be known only once it has a label.
    judged = replace(every, frame=frame, answers=[answers], clusters=clusters, costs={})
    as_truth, _ = tabulator.counts(judged, replace(request, groupings=(), costs=None))
    both = replace(test, frame=test.frame.filter(~proxy.is_null()))
    keys = {"predicted": nw.col(decision), STRATUM: nw.col(STRATUM)}
    return ProxyCounts(
        as_truth,
        judged.cluster_size,
        Counts(CellQuery(both, {"predicted": proxy}).whole()),
        CellQuery(test, keys).whole().merged("truth", *keys),
    )
