"""A lender's two figures for a way to decide: the share approved, and their bad rate."""

from collections.abc import Mapping

from reportgen.i18n import Locale
from reportgen.metrics.estimates import complement
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Result

# Each is 1 less that metric.
RATES = {"approval_rate": "flag_rate", "bad_rate": "npv"}
# A bad rate moves by fractions of a point.
_FINE_DECIMALS = 3


def speaks_of_approvals(result: Result) -> bool:
    """Nobody knows how many of the cases handed over, or left out as declined, are approved."""
    is_credit = result.spec.scenario == "credit" and result.task.flags_or_passes
    return is_credit and not (result.overall.hand_over or result.knows_only_passed)


def rates_of(metrics: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return {rate: complement(metrics.get(metric, Estimate())) for rate, metric in RATES.items()}


def fine_percent(say: Locale, share: float) -> str:
    is_near_an_end = min(share, 1 - share) < 0.01
    return say.value("npv", share, None if is_near_an_end else _FINE_DECIMALS)


def rates_against(
    words: Wording, metrics: Mapping[str, Estimate], today: Mapping[str, Estimate]
) -> dict[str, str] | None:
    """Both rates, and today's as `<rate>_today`, in as many digits as tell them apart."""
    if not speaks_of_approvals(words.result):
        return None
    say, slots = words.say, {}
    for rate in RATES:
        new, old = rates_of(metrics)[rate].value, rates_of(today)[rate].value
        if new is None or old is None:
            return None
        is_close = abs(new - old) < 0.02 and fine_percent(say, new) != fine_percent(say, old)
        for name, share in ((rate, new), (f"{rate}_today", old)):
            slots[name] = fine_percent(say, share) if is_close else say.percent(share)
    return slots
