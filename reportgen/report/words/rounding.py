"""How many digits a number gets: those that its interval supports, and those that a bound needs."""

import math
from collections.abc import Sequence
from typing import TypedDict

from reportgen.i18n import NOTHING, Locale, decimals_for, exact
from reportgen.metrics.metric import Metric
from reportgen.metrics.own import OwnMetric
from reportgen.result import Difference, Estimate, RequirementResult
from reportgen.spec.requirements import PREVIOUS, Requirement

_MOST_SUPPORTED = 4
_MOST_DECIMALS = 14


class Shown(TypedDict):
    """An estimate as text. The keys are also slots of the messages that quote one."""

    value: str
    range: str
    # Why the value or the range is missing.
    reason: str
    low: str
    high: str


class ShownChange(TypedDict):
    value: str
    range: str


def _side(value: float, mark: float) -> int:
    if abs(value - mark) <= 1e-12 * max(1.0, abs(mark)):
        return 0
    return 1 if value > mark else -1


def _supported_decimals(metric: Metric, half_width: float) -> int:
    decimals = decimals_for(half_width, 1)
    if isinstance(metric, OwnMetric) and metric.shown_as == "number" and half_width >= 1:
        return 0 if half_width >= 10 else 1
    if metric.shown_as != "cost":
        return min(max(2, decimals), _MOST_SUPPORTED)
    if half_width >= 10 or (half_width < 1 and decimals == 0):
        return 0
    # Money has no single decimal.
    return min(max(2, decimals), _MOST_SUPPORTED + 1)


def decimals_of(
    say: Locale, name: str, estimate: Estimate | Difference, bounds: Sequence[float] = ()
) -> int:
    """Rounding never moves a value onto or across a bound, nor onto the end of its range."""
    metric, value = say.registry[name], estimate.value
    assert value is not None
    if estimate.low is None or estimate.high is None:
        half_width = abs(value) / 10
    else:
        half_width = (estimate.high - estimate.low) / 2
    ends: tuple[float, ...] = (0.0, 1.0) if metric.highest == 1 else (0.0,)
    if metric.shown_as == "points":
        # 0 is the middle of a gap's scale, so a gap may round to it.
        ends = ()
    for decimals in range(_supported_decimals(metric, half_width), _MOST_DECIMALS):
        if decimals == 1 and metric.shown_as == "cost":
            continue
        marks = (*bounds, *ends) if decimals <= _MOST_SUPPORTED else bounds
        rounded = round(value, decimals)
        if all(_side(rounded, mark) == _side(value, mark) for mark in marks):
            return decimals
    return _MOST_DECIMALS


def _outward(
    low: float, high: float, decimals: int, bounds: Sequence[float]
) -> tuple[float, float]:
    """To the nearest digit, unless that would hide a bound, or a doubt, that lies inside."""
    step = 10.0**-decimals
    rounded_low, rounded_high = round(low, decimals), round(high, decimals)
    if any(low < bound <= rounded_low for bound in bounds):
        rounded_low -= step
    if any(rounded_high <= bound < high for bound in bounds):
        rounded_high += step
    return rounded_low, rounded_high


def _decimals_of_end(end: float, outer: int, decimals: int, bounds: Sequence[float]) -> int:
    """An end that stops short of a bound is not rounded onto it. `outer` is -1 for the low end."""
    beyond = [bound for bound in bounds if _side(bound, end) == outer]
    while decimals < _MOST_DECIMALS and any(
        _side(b, round(end, decimals)) != outer for b in beyond
    ):
        decimals += 1
    return decimals


def _ends(
    low: float, high: float, decimals: int, bounds: Sequence[float], marks: Sequence[float]
) -> list[tuple[float, int]]:
    """An interval's two ends, each rounded and with its number of decimals."""
    places = [
        _decimals_of_end(end, outer, decimals, bounds) for end, outer in ((low, -1), (high, 1))
    ]
    return [(_outward(low, high, n, marks)[side], n) for side, n in enumerate(places)]


def _reason(say: Locale, estimate: Estimate) -> str:
    if not estimate.undefined:
        return ""
    key = f"undefined.{estimate.undefined}"
    return say(key if key in say else "later.undefined")


def shown(say: Locale, metric: str, estimate: Estimate, bounds: Sequence[float] = ()) -> Shown:
    reason = _reason(say, estimate)
    if estimate.value is None:
        undefined = say("terms.undefined")
        return Shown(value=undefined, range="", reason=reason, low=NOTHING, high=NOTHING)
    decimals = decimals_of(say, metric, estimate, bounds)
    value = say.value(metric, estimate.value, decimals)
    if estimate.low is None or estimate.high is None:
        return Shown(value=value, range="", reason=reason, low=NOTHING, high=NOTHING)

    marks = [*bounds, 1.0] if say.registry[metric].highest == 1 else bounds
    ends = _ends(estimate.low, estimate.high, decimals, bounds, marks)
    style = say.registry[metric].shown_as
    low, high = (say.points(*end) if style == "points" else say.value(metric, *end) for end in ends)
    # A dash between the ends would be hard to tell from a minus sign.
    if style in ("points", "cost") or estimate.low < 0:
        interval = say("terms.range", low=low, high=high)
    else:
        interval = f"{low.removesuffix('%')}–{high}"
    return Shown(value=value, range=interval, reason="", low=low, high=high)


def shown_change(
    say: Locale, metric: str, change: Difference | Estimate, bounds: Sequence[float] = ()
) -> ShownChange:
    """Percentages change by points."""
    if change.value is None:
        return ShownChange(value=NOTHING, range="")
    decimals = decimals_of(say, metric, change, bounds)

    def signed(value: float, decimals: int) -> str:
        rounded = round(value, decimals)
        text = say.value(metric, rounded, decimals).removesuffix("%")
        return f"+{text}" if rounded > 0 else text

    value = signed(change.value, decimals)
    if say.registry[metric].shown_as == "percent":
        value = say("terms.percentage_points", amount=value)
    if change.low is None or change.high is None:
        return ShownChange(value=value, range="")
    marks = [0.0, *bounds]
    low, high = (signed(*end) for end in _ends(change.low, change.high, decimals, marks, marks))
    return ShownChange(value=value, range=say("terms.range", low=low, high=high))


def shown_bound(say: Locale, metric: str, bound: float) -> str:
    """A requirement's bound, never rounded."""
    if say.registry[metric].shown_as == "percent":
        return say.formats["exact_pct"](bound)
    _, _, written_decimals = exact(bound).partition(".")
    fewest = 0 if bound == int(bound) else 2
    return say.value(metric, bound, max(fewest, len(written_decimals)))


def bounds_of(rule: Requirement | RequirementResult) -> list[float]:
    return [bound for bound in (rule.min, rule.max) if bound is not None]


def shown_gap(say: Locale, metric: str, gap: float, decimals: int | None = None) -> str:
    """The size of a difference, as in "3 points". Without `decimals` it is not rounded."""
    size, style = abs(gap), say.registry[metric].shown_as
    if style == "percent":
        points = round(size * 100, 12 if decimals is None else max(0, decimals - 2))
        return say("against.points", amount=say.exact(points), n=points)
    text = shown_bound(say, metric, size) if decimals is None else say.value(metric, size, decimals)
    return (
        say("terms.points", amount=text, n=size) if style == "cost" and not say.currency else text
    )


def other_model(say: Locale, rule: Requirement | RequirementResult) -> str:
    return say("against.previous") if rule.against == PREVIOUS else say.label(rule.against or "")


def shown_for(say: Locale, rule: RequirementResult, estimate: Estimate) -> Shown:
    """What a requirement measures. A difference has its sign."""
    text = shown(say, rule.metric, estimate, bounds_of(rule))
    if rule.against is not None and estimate.value is not None:
        change = shown_change(say, rule.metric, estimate, bounds_of(rule))
        text["value"], text["range"] = change["value"], change["range"]
    return text


def _bounds_on_gap(say: Locale, rule: Requirement | RequirementResult) -> str:
    """As in "at most 1 point lower"."""
    ends = []
    for end, bound in (("min", rule.min), ("max", rule.max)):
        if bound is not None:
            side = "above" if bound > 0 else "below" if bound < 0 else "level"
            ends.append(say(f"against.{end}_{side}", gap=shown_gap(say, rule.metric, bound)))
    return say("against.both", min=ends[0], max=ends[1]) if ends[1:] else ends[0]


def shown_bounds(say: Locale, rule: Requirement | RequirementResult) -> str:
    """As in "at least 75%"."""
    if rule.against is not None:
        return _bounds_on_gap(say, rule)
    ends = {}
    for end, bound in (("min", rule.min), ("max", rule.max)):
        if bound is not None:
            ends[end] = shown_bound(say, rule.metric, bound)
    return say("requirement." + "_".join(ends), **ends)


def _first_digit(amount: float) -> float:
    """Toward 0, as 37 gives 30."""
    if not amount:
        return 0.0
    step = 10.0 ** math.floor(math.log10(abs(amount)))
    return math.trunc(amount / step) * step


def rough(low: float, high: float) -> tuple[float, float]:
    """The ends of a range of money, outward, to two digits of its width."""
    if high <= low:
        return low, high
    step = 10.0 ** (math.floor(math.log10(high - low)) - 1)
    if high - low >= 5:
        step = max(step, 1.0)
    # An end that is rounded to 0 would say that there may be no cost, or no saving.
    rough_low = math.floor(low / step) * step or _first_digit(low)
    rough_high = math.ceil(high / step) * step or _first_digit(high)
    return rough_low, rough_high


def supported(amount: float, width: float) -> float:
    """Money, to the digits that a range of that width supports, and to two at least."""
    if not amount or width <= 0:
        return amount
    by_range = math.floor(math.log10(width / 4))
    # A sum that is small beside the range is often exact, as 105 times $5 is.
    fewest_digits = 3 if abs(amount) < width / 10 else 2
    by_size = math.floor(math.log10(abs(amount))) + 1 - fewest_digits
    return round(amount, -min(by_range, by_size))


def apart(first: float, second: float) -> tuple[float, float]:
    """Two amounts to two digits, or to as many more as it takes to tell them apart."""
    for digits in range(2, 15):
        rounded = float(f"{first:.{digits}g}"), float(f"{second:.{digits}g}")
        if rounded[0] != rounded[1]:
            break
    return rounded
