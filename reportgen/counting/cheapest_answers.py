"""The test rows by the answer whose expected cost is lowest, under each of a few surcharges."""

from collections.abc import Sequence
from dataclasses import replace

import narwhals as nw

from reportgen.arrays import Floats
from reportgen.counting.cell_queries import CellQuery, decision_of
from reportgen.groupings import Grouping
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import balanced_sum
from reportgen.tables.counts import Bands


def count_cheapest(
    data: Dataset, prices: Floats, surcharges: dict[str, float], groupings: Sequence[Grouping]
) -> Bands:
    """`prices` is by truth and answer. Each key of `surcharges` becomes a key of the cells."""
    answers = data.answers[0]
    chances = {code: nw.col(key) for code, key in sorted(answers.probabilities.items())}
    expected = {
        f"expected{code}": balanced_sum([p * float(prices[t, code]) for t, p in chances.items()])
        for code in chances
    }
    frame, keys = data.frame.with_columns(**expected), {"predicted": decision_of(data)}
    for name, surcharge in surcharges.items():
        # A surcharge on every mistake ranks the answers as a rebate on the right one does.
        costs = {code: nw.col(f"expected{code}") - p * surcharge for code, p in chances.items()}
        least = nw.min_horizontal(*costs.values())
        cheapest = (nw.when(cost <= least).then(code) for code, cost in costs.items())
        keys[name] = nw.coalesce(*cheapest, keys["predicted"]).cast(nw.Int32)
    query = CellQuery(replace(data, frame=frame), keys)
    return Bands({}, query.whole(), {}, query.groups(groupings))
