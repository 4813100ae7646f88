"""Among several models: their order, and the cheapest one that is not clearly worse."""

from typing import NamedTuple

from reportgen.checks.protected_threshold import protected_column_of
from reportgen.metrics.registry import METRICS
from reportgen.result import Comparison, Evaluation, Measurements

PRICE = "price_per_1000"
_FEWEST_CHALLENGERS = 2
# A loss that the interval must rule out: on the metric's scale, or as a share of a cost.
_MATERIAL_LOSS, _MATERIAL_SHARE = 0.02, 0.05


class Cheapest(NamedTuple):
    # None is the audited model.
    challenger: str | None
    price: float
    # How much worse it could be, where that is too much to ignore.
    could_lose: float | None


def has_several(audit: Measurements) -> bool:
    return len(audit.challengers) >= _FEWEST_CHALLENGERS


def price_of(evaluation: Evaluation) -> float | None:
    return evaluation.metrics[PRICE].value if PRICE in evaluation.metrics else None


def ranked_on(audit: Measurements) -> str:
    """A challenger that lacks the first headline metric is judged on another, which all have."""
    challengers = audit.challengers.values()
    for name in (challenger.judged_on for challenger in challengers):
        if all(name in challenger.differences for challenger in challengers):
            return name
    return "macro_f1"


def ranking(audit: Measurements) -> list[str | None]:
    """The best first. None is the audited model."""
    metric = METRICS[ranked_on(audit)]
    evaluations = {None: audit.overall} | {n: c.evaluation for n, c in audit.challengers.items()}

    def place(name: str | None) -> tuple[bool, float]:
        value = evaluations[name].metrics[metric.name].value
        return value is None, -metric.gain(value or 0.0)

    return sorted(evaluations, key=place)


def _material(audit: Measurements, metric: str) -> float:
    if METRICS[metric].changes_relatively:
        return _MATERIAL_SHARE * abs(audit.overall.metrics[metric].value or 0.0)
    return _MATERIAL_LOSS


def could_lose(audit: Measurements, challenger: Comparison) -> float | None:
    """How much worse than the audited model it could be, if that is material."""
    metric, change = METRICS[challenger.judged_on], challenger.differences[challenger.judged_on]
    assert change.low is not None and change.high is not None
    loss = max(-metric.gain(change.low), -metric.gain(change.high))
    return loss if loss > _material(audit, metric.name) else None


def is_unsettled(audit: Measurements, challenger: Comparison) -> bool:
    """Whether too few cases leave room for a material difference, either way."""
    change = challenger.differences[challenger.judged_on]
    if challenger.verdict != "unproven" or challenger.trades_automation:
        return False
    return max(abs(change.low or 0.0), abs(change.high or 0.0)) > _material(
        audit, challenger.judged_on
    )


def _may_replace_it(audit: Measurements, name: str, challenger: Comparison) -> bool:
    if (
        challenger.verdict == "worse"
        or challenger.newly_broken
        or protected_column_of(audit.spec, name)
    ):
        return False
    automation = challenger.differences.get("automation_rate")
    hands_over_more = automation is not None and (automation.high or 0.0) < 0
    # Without costs, nothing pays for the further cases that people must take on.
    if challenger.trades_automation or (hands_over_more and not audit.overall.cost):
        return False
    return challenger.differences[challenger.judged_on].low is not None


def cheapest(audit: Measurements) -> Cheapest | None:
    """None unless the audited model and some challenger have a price."""
    today = price_of(audit.overall)
    prices = {
        name: price_of(challenger.evaluation) for name, challenger in audit.challengers.items()
    }
    if today is None or all(price is None for price in prices.values()):
        return None
    choices = [Cheapest(None, today, None)]
    for name, challenger in audit.challengers.items():
        if (price := prices[name]) is not None and _may_replace_it(audit, name, challenger):
            choices.append(Cheapest(name, price, could_lose(audit, challenger)))
    return min(choices, key=lambda choice: choice.price)
