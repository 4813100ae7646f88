"""The total cost of a model's decisions, and of the decisions that need no model."""

import math

import numpy as np

from reportgen.counting.cells import HANDED, Cells
from reportgen.metrics.estimates import Estimate, defined
from reportgen.metrics.sample import Sample
from reportgen.result import Baselines, Cost
from reportgen.spec.costs import OUTCOMES
from reportgen.stats.costs import OutcomePrices
from reportgen.stats.outcomes import FN, FP, divide, outcome_of


def _unit_costs(cells: Cells, prices: OutcomePrices) -> dict[str, float | None]:
    """A price that comes from a column is its mean over the true class."""
    is_positive = cells.truth == prices.positive
    measured_on = {
        "tp": ("if_flagged", is_positive),
        "fp": ("if_flagged", ~is_positive),
        "fn": ("if_passed", is_positive),
        "tn": ("if_passed", ~is_positive),
    }
    units: dict[str, float | None] = {}
    for outcome, price in zip(OUTCOMES, prices.four.tolist(), strict=True):
        if math.isnan(price):
            measure, rows = measured_on[outcome]
            price = defined(float(divide(cells.total(measure, rows), cells.total("weight", rows))))
        units[outcome] = price
    return units


def _largest_share(cells: Cells, prices: OutcomePrices) -> float | None:
    outcome = outcome_of(cells.truth, cells.predicted, prices.positive)
    is_mistake = ((outcome == FP) | (outcome == FN)) & ~cells.is_handed
    of_mistakes = cells.total("cost", is_mistake)
    if not prices.from_columns or of_mistakes <= 0:
        return None
    return min(1.0, float(cells.sums["cost_max"][is_mistake].max()) / of_mistakes)


def cost_of(sample: Sample, per_case: Estimate) -> Cost:
    cells, prices, classes = sample.cells, sample.basis.prices, sample.basis.classes
    assert prices is not None
    weight, total = cells.total("weight"), cells.total("cost")
    by_outcome = unit = cheapest = largest_share = None
    if isinstance(prices, OutcomePrices):
        baselines = Baselines(
            flag_all=cells.total("if_flagged"), flag_none=cells.total("if_passed")
        )
        outcome = outcome_of(cells.truth, cells.predicted, prices.positive)
        by_outcome = {
            name: cells.total("cost", (outcome == index) & ~cells.is_handed)
            for index, name in enumerate(OUTCOMES)
        }
        unit, largest_share = _unit_costs(cells, prices), _largest_share(cells, prices)
    else:
        always = prices.of_constant_answers(cells.by_class("weight", len(classes)))
        cheapest = (classes.names[int(np.argmin(always))], float(always.min()))
        flag_all = None if classes.positive is None else float(always[classes.positive])
        baselines = Baselines(flag_all=flag_all)
    if sample.basis.hands_over:
        all_handed = prices.priced(cells.rekeyed(predicted=np.full_like(cells.truth, HANDED)))
        baselines.hand_over_all = all_handed.total("cost")
    return Cost(
        total=total,
        low=None if per_case.low is None else min(per_case.low * weight, total),
        high=None if per_case.high is None else max(per_case.high * weight, total),
        baselines=baselines,
        by_outcome=by_outcome,
        unit=unit,
        cheapest_answer=cheapest,
        largest_share=largest_share,
    )
