"""The test rows once more, as a spec with another `recalibrate` and cuts would answer them."""

from dataclasses import replace

import narwhals as nw

from reportgen.counting.cell_queries import CellQuery, decision_of
from reportgen.counting.reduction import ClassTabulator
from reportgen.prepare.dataset import Dataset
from reportgen.spec.models import Spec
from reportgen.tables.counts import Alternative
from reportgen.tables.requests import CountRequest

_TODAY = "decided_today"


def _answered(test: Dataset, spec: Spec, today: str) -> Dataset:
    assert test.answer_again is not None
    frame, answers = test.answer_again(spec, test.frame.with_columns(nw.col(today).alias(_TODAY)))
    # Every sum would otherwise repeat the new score's formula, which takes minutes to plan.
    frame = test.engine.keep(frame)
    every = test.population and _answered(test.population, spec, today)
    return replace(test, frame=frame, answers=[answers], population=every)


def count_under(test: Dataset, spec: Spec, request: CountRequest) -> Alternative:
    today = test.answers[0].decision
    assert today is not None
    data = _answered(test, spec, today)
    counts, groups = ClassTabulator(data).counts(data, request)
    keys = {"predicted": nw.col(_TODAY), "alternative": decision_of(data)}
    pairs = CellQuery(data, keys, costs=request.costs, with_swing=True, by_stratum=True).whole()
    return Alternative(counts, pairs, groups=groups)
