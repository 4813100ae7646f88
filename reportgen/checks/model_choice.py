"""Among several models: their order, and the cheapest one that is not clearly worse."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from reportgen.checks.protected_threshold import protected_column_of
from reportgen.metrics.registry import METRICS

if TYPE_CHECKING:
    from reportgen.result import Comparison, Evaluation, Measurements

PRICE = "price_per_1000"
_FEWEST_RIVALS = 2
# A loss that the interval must rule out: on the metric's scale, or as a share of a cost.
_MATERIAL_LOSS, _MATERIAL_SHARE = 0.02, 0.05


class Cheapest(NamedTuple):
    # None is the audited model.
    challenger: str | None
    price: float
    # How much worse it could be, where that is too much to ignore.
    could_lose: float | None


def has_several(audit: Measurements) -> bool:
    return len(audit.challengers) >= _FEWEST_RIVALS


def price_of(evaluation: Evaluation) -> float | None:
    return evaluation.metrics[PRICE].value if PRICE in evaluation.metrics else None


def ranked_on(audit: Measurements) -> str:
    """A challenger that lacks the first headline metric is judged on another, which all have."""
    rivals = audit.challengers.values()
    for name in (rival.judged_on for rival in rivals):
        if all(name in rival.differences for rival in rivals):
            return name
    return "macro_f1"


def ranking(audit: Measurements) -> list[str | None]:
    """The best first. None is the audited model."""
    metric = METRICS[ranked_on(audit)]
    evaluations = {None: audit.overall} | {n: r.evaluation for n, r in audit.challengers.items()}

    def place(name: str | None) -> tuple[bool, float]:
        value = evaluations[name].metrics[metric.name].value
        return value is None, -metric.gain(value or 0.0)

    return sorted(evaluations, key=place)


def _material(audit: Measurements, metric: str) -> float:
    if METRICS[metric].changes_relatively:
        return _MATERIAL_SHARE * abs(audit.overall.metrics[metric].value or 0.0)
    return _MATERIAL_LOSS


def could_lose(audit: Measurements, rival: Comparison) -> float | None:
    """How much worse than the audited model it could be, if that is material."""
    metric, change = METRICS[rival.judged_on], rival.differences[rival.judged_on]
    assert change.low is not None and change.high is not None
    loss = max(-metric.gain(change.low), -metric.gain(change.high))
    return loss if loss > _material(audit, metric.name) else None


def is_unsettled(audit: Measurements, rival: Comparison) -> bool:
    """Whether too few cases leave room for a material difference, either way."""
    change = rival.differences[rival.judged_on]
    if rival.verdict != "unproven" or rival.trades_automation:
        return False
    return max(abs(change.low or 0.0), abs(change.high or 0.0)) > _material(audit, rival.judged_on)


def _may_replace_it(audit: Measurements, name: str, rival: Comparison) -> bool:
    if rival.verdict == "worse" or rival.newly_broken or protected_column_of(audit.spec, name):
        return False
    automation = rival.differences.get("automation_rate")
    hands_over_more = automation is not None and (automation.high or 0.0) < 0
    # Without costs, nothing pays for the further cases that people must take on.
    if rival.trades_automation or (hands_over_more and not audit.overall.cost):
        return False
    return rival.differences[rival.judged_on].low is not None


def cheapest(audit: Measurements) -> Cheapest | None:
    """None unless the audited model and some challenger have a price."""
    today = price_of(audit.overall)
    prices = {name: price_of(rival.evaluation) for name, rival in audit.challengers.items()}
    if today is None or all(price is None for price in prices.values()):
        return None
    choices = [Cheapest(None, today, None)]
    for name, rival in audit.challengers.items():
        if (price := prices[name]) is not None and _may_replace_it(audit, name, rival):
            choices.append(Cheapest(name, price, could_lose(audit, rival)))
    return min(choices, key=lambda choice: choice.price)
