"""Answering the class whose expected cost is lowest, in place of the likeliest.

A surcharge on every mistake blends the cost matrix with plain accuracy: at 0 only the matrix
counts, and the higher it is, the nearer the answer comes to the likeliest class.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from reportgen.analyses import plan
from reportgen.analyses.context import Context
from reportgen.analyses.options.cuts import Advised, Advising, decided_by
from reportgen.analyses.options.today import Today
from reportgen.analyses.production import production_factors
from reportgen.arrays import Floats
from reportgen.groupings import Grouping
from reportgen.result.options import BY_COST, Option
from reportgen.stats.costs import MatrixPrices
from reportgen.tables.counts import Bands, Counts

_MOST_CLASSES = 12
Count = Callable[[Floats, dict[str, float], Sequence[Grouping]], Bands]


def _surcharges(prices: Floats) -> dict[str, float]:
    """0, and the round amounts from a hundredth of the widest gap in price to twice that gap."""
    gap = float(np.ptp(prices))
    power = math.floor(math.log10(gap))
    steps = (float(f"{step}e{ten}") for ten in range(power - 2, power + 2) for step in (1, 2, 5))
    amounts = [0.0, *(one for one in steps if gap / 100 <= one <= 2 * gap)]
    return {f"answer{index}": amount for index, amount in enumerate(amounts)}


def _cheapest(today: Today, bands: Bands, surcharges: dict[str, float]) -> Option:
    """Of those that worsen no target, or else of them all."""
    context, cells, prices = today.context, bands.cells, today.context.prices
    assert prices is not None
    if today.in_production and (factors := production_factors(context, cells)) is not None:
        cells = cells.reweighted(factors)

    def cost(key: str) -> float:
        return prices.priced(cells.rekeyed(predicted=cells.keys[key])).total("cost")

    def judged(key: str) -> Option:
        decided = decided_by(context, bands, lambda one: one.keys[key])
        option = today.option(decided, None, "cost_per_case")
        return option.model_copy(update={"surcharge": surcharges[key]})

    options = map(judged, sorted(surcharges, key=cost))
    first = next(options)
    return next((one for one in options if not one.worsens), first) if first.worsens else first


def with_answers_by_cost(
    advising: Advising, context: Context, test: Counts, count: Count
) -> Advising:
    size, matrix = len(context.classes), context.prices
    if not isinstance(matrix, MatrixPrices) or context.hands_over:
        return advising
    if not test.class_scores or size > _MOST_CLASSES:
        return advising
    prices = matrix.price(*np.divmod(np.arange(size * size), size)).reshape(size, size)
    if not np.ptp(prices):
        return advising
    surcharges = _surcharges(prices)
    bands = count(prices, surcharges, plan.judged_groupings(context.spec))

    def advise(today: Today) -> Advised:
        advised, option = advising.advise(today), _cheapest(today, bands, surcharges)
        if option.confusion == today.overall.confusion:
            return advised
        return replace(advised, options={**advised.options, BY_COST: option})

    return advising._replace(advise=advise)
