"""Among several models: their order, and the cheapest one that is not clearly worse."""

from typing import NamedTuple

from reportgen.analyses.comparisons import ranks_models
from reportgen.checks.protected_threshold import protected_column_of
from reportgen.checks.shared.targets import (
    is_clearly_missed,
    is_clearly_missed_in_real_use,
    is_over_capacity,
)
from reportgen.result import Comparison, Estimate, Evaluation, Measurements
from reportgen.result.options import CAPACITY, CHALLENGER, Option, Target

PRICE = "price_per_1000"
_FEWEST_CHALLENGERS = 2
# A loss that the interval must rule out: on the metric's scale, or as a share of a cost.
_MATERIAL_LOSS, _MATERIAL_SHARE = 0.02, 0.05
# Flagging more, or less, is enough to better these and their averages.
_ONE_SIDED = ("recall", "precision", "fpr", "fnr", "specificity", "npv", "flag_rate")
_MOST_PROMISING = ("better", "trade_off", "unproven", "worse")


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


def measure_of_quality(audit: Measurements) -> str:
    """The first headline metric that both kinds of mistake move, and that every model has."""
    of_scores = ["roc_auc"] * audit.knows_only_passed
    for name in (*audit.headline, *of_scores, "balanced_accuracy"):
        metric = audit.registry[name]
        if name in _ONE_SIDED or metric.average_of in _ONE_SIDED or metric.only_error:
            continue
        if ranks_models(metric) and all(name in c.differences for c in audit.challengers.values()):
            return name
    return "macro_f1"


def ranked_on(audit: Measurements) -> str:
    is_priced = all(one.judged_on == "cost_per_case" for one in audit.challengers.values())
    return "cost_per_case" if is_priced else measure_of_quality(audit)


def in_use(audit: Measurements) -> dict[str | None, dict[str, Estimate]]:
    """Each model's metrics, at the mix at which they were compared. None is the audited model."""
    is_live = all(one.in_production for one in audit.challengers.values())
    today = (is_live and audit.production) or audit.overall
    return {None: today.metrics} | {n: c.in_use.metrics for n, c in audit.challengers.items()}


def ranking(audit: Measurements) -> list[str | None]:
    """The best first. None is the audited model."""
    metric, metrics = audit.registry[ranked_on(audit)], in_use(audit)

    def place(name: str | None) -> tuple[bool, float]:
        value = metrics[name][metric.name].value
        return value is None, -metric.gain(value or 0.0)

    return sorted(metrics, key=place)


def as_offered(audit: Measurements, name: str) -> Comparison:
    """The comparison behind its option, which may be at another threshold."""
    own = audit.challengers[name]
    return own.at_flag_rate if own.at_flag_rate and audit.options[CHALLENGER + name].cuts else own


def targets_cured(audit: Measurements, option: Option) -> list[Target]:
    """Those that today's model clearly misses, and it meets with a safety margin."""

    def is_cured(target: Target) -> bool:
        if target == CAPACITY:
            return is_over_capacity(audit)
        rule = audit.requirements[target]
        is_clear = is_clearly_missed(rule) or is_clearly_missed_in_real_use(audit, rule)
        return is_clear and target not in option.narrowly

    return list(filter(is_cured, option.meets))


def pays_after_fees(audit: Measurements, option: Option) -> bool | None:
    """Whether it clearly and materially lowers mistakes and fees together. None without fees."""
    saving, today = option.net_saving, (audit.production or audit.overall).cost
    if not (option.more_fees and saving and today):
        return None
    return (saving.low or 0.0) > 0 and (saving.value or 0.0) >= _MATERIAL_SHARE * abs(today.total)


def most_promising(audit: Measurements) -> str:
    """The challenger of which page one speaks."""

    def place(name: str) -> tuple[bool, bool, int]:
        option, verdict = audit.options[CHALLENGER + name], as_offered(audit, name).verdict
        cures = bool(targets_cured(audit, option)) and not option.worsens
        return not option.urged, not cures, _MOST_PROMISING.index(verdict)

    return min((name for name in ranking(audit) if name is not None), key=place)


def matched_on(audit: Measurements, challenger: Comparison) -> str:
    """The metric on which a cheaper model must be about as good."""
    judged = (name for name in audit.headline if name in challenger.adjusted_p_values)
    return next(judged, challenger.judged_on)


def _material(audit: Measurements, metric: str) -> float:
    if audit.registry[metric].changes_relatively:
        return _MATERIAL_SHARE * abs(in_use(audit)[None][metric].value or 0.0)
    return _MATERIAL_LOSS


def could_lose(audit: Measurements, challenger: Comparison) -> float | None:
    """How much worse than the audited model it could be, if that is material."""
    metric = audit.registry[matched_on(audit, challenger)]
    change = challenger.in_use.differences[metric.name]
    assert change.low is not None and change.high is not None
    loss = max(-metric.gain(change.low), -metric.gain(change.high))
    return loss if loss > _material(audit, metric.name) else None


def is_unsettled(audit: Measurements, challenger: Comparison) -> bool:
    """Whether too few cases leave room for a material difference, either way."""
    metric = matched_on(audit, challenger)
    change = challenger.in_use.differences[metric]
    furthest = max(abs(change.low or 0.0), abs(change.high or 0.0))
    return challenger.verdict == "unproven" and furthest > _material(audit, metric)


def is_ruled_out(challenger: Comparison) -> bool:
    """Whether it is clearly worse in something, or does worse on a target."""
    return challenger.verdict in ("worse", "trade_off") or bool(challenger.newly_broken)


def _may_replace_it(audit: Measurements, name: str, challenger: Comparison) -> bool:
    option = audit.options[CHALLENGER + name]
    if option.more_fees and option.net_saving and (option.net_saving.value or 0.0) < 0:
        return False
    if option.harms or is_ruled_out(challenger) or protected_column_of(audit.spec, name):
        return False
    automation = challenger.differences.get("automation_rate")
    hands_over_more = automation is not None and (automation.high or 0.0) < 0
    # Without costs, nothing pays for the further cases that people must take on.
    if hands_over_more and not audit.overall.cost:
        return False
    return challenger.in_use.differences[matched_on(audit, challenger)].low is not None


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
