"""The threshold slider and the cost boxes, with the precomputed points behind them."""

import math
from collections.abc import Sequence

from reportgen.i18n import Locale
from reportgen.report.blocks import WhatIf
from reportgen.report.exhibits.credit import rate_titles
from reportgen.report.exhibits.four_cells import has_strays, judged_four_cells
from reportgen.report.what_if_data import Stop, WhatIfData, WhatIfPrice
from reportgen.report.words.advice import loss_rule, todays_rule, todays_threshold
from reportgen.report.words.wording import Wording
from reportgen.result import Outcomes, Result
from reportgen.tasks import OUTCOMES, Outcome

# Those that templates/what_if.js has a formula for.
_METRICS = ("recall", "precision", "fpr", "flag_rate", "f1")
_METRICS_OF_WHOLE_MATRIX = ("mcc",)
_EDITABLE_PRICES: tuple[Outcome, ...] = ("fp", "fn")


def _mix_factors(result: Result, counts: Sequence[float]) -> list[float]:
    """For each outcome, the factor that brings these cases to the class mix of real use."""
    tp, fp, fn, tn = counts
    share = (tp + fn) / (tp + fp + fn + tn)
    if result.production is None or not 0 < share < 1:
        return [1.0] * len(OUTCOMES)
    positive = result.production.prevalence / share
    other = (1 - result.production.prevalence) / (1 - share)
    return [positive, other, positive, other]


def _at_mix(result: Result, amounts: Sequence[float], counts: Sequence[float]) -> list[float]:
    factors = _mix_factors(result, counts)
    weighted = [amount * factor for amount, factor in zip(amounts, factors, strict=True)]
    # Whole numbers and twelve digits keep the page small.
    return [int(value) if value.is_integer() else float(f"{value:.12g}") for value in weighted]


def _priced(
    result: Result, counts: Sequence[float] | None, costs: Sequence[float] | None
) -> list[float] | None:
    if counts is None or costs is None or result.spec.costs is None:
        return None
    amounts = [
        cost if outcome in result.spec.costs.from_columns else count
        for outcome, count, cost in zip(OUTCOMES, counts, costs, strict=True)
    ]
    return _at_mix(result, amounts, counts)


def _threshold_stops(words: Wording) -> list[Stop]:
    """From the threshold that flags the most cases to the one that flags none."""
    result = words.result
    priced = [point for point in result.figures.points if point.costs]
    return [
        Stop(
            words.say.formats["cut"](point.threshold),
            _at_mix(result, point.outcomes, point.outcomes),
            _priced(result, point.outcomes, point.costs),
            _priced(result, point.choice_outcomes, point.choice_costs),
        )
        for point in reversed(priced or result.figures.points)
    ]


def _counts(outcomes: Outcomes) -> list[float]:
    return [count for _, count in outcomes]


def _position(result: Result, stops: Sequence[Stop], outcomes: Outcomes) -> int | None:
    """The stop that decides the test data in this way."""
    wanted = _at_mix(result, _counts(outcomes), _counts(outcomes))
    for index, stop in enumerate(stops):
        if all(map(math.isclose, stop.counts, wanted)):
            return index
    return None


def _todays_stop(words: Wording, today: Outcomes) -> Stop:
    result, label = words.result, todays_rule(words)
    cost, counts = result.overall.cost, _counts(today)
    costs = [cost.by_outcome[name] for name in OUTCOMES] if cost and cost.by_outcome else None
    return Stop(label, _at_mix(result, counts, counts), _priced(result, counts, costs))


def _flagged(stop: Stop) -> float:
    tp, fp, _, _ = stop.counts
    return tp + fp


def _loss_stop(words: Wording) -> Stop | None:
    result, rule = words.result, words.loss_rule
    if rule is None or rule.outcomes is None or rule.by_outcome is None:
        return None
    counts, costs = _counts(rule.outcomes), [rule.by_outcome[name] for name in OUTCOMES]
    label = loss_rule(words, rule.cuts[0])
    return Stop(label, _at_mix(result, counts, counts), _priced(result, counts, costs))


def _data(words: Wording, today: Outcomes, metrics: Sequence[str]) -> WhatIfData:
    result, say, stops = words.result, words.say, _threshold_stops(words)

    def placed(stop: Stop, like: Outcomes | None) -> Stop:
        """A threshold's own stop takes the label. Another rule stands among those like it."""
        if like is None or (index := _position(result, stops, like)) is None:
            stops.insert(sum(_flagged(other) > _flagged(stop) for other in stops), stop)
            return stop
        stops[index] = stops[index]._replace(label=stop.label)
        return stops[index]

    def index_of(stop: Stop | None) -> int | None:
        places = (
            index for index, other in enumerate(stops) if stop and other.counts is stop.counts
        )
        return next(places, None)

    advised, plain = None, words.threshold
    if plain and plain.outcomes and _position(result, stops, plain.outcomes) is not None:
        advised = placed(Stop(say.formats["cut"](plain.cuts[0]), (), None), plain.outcomes)
    todays_stop = _todays_stop(words, today)
    start = placed(todays_stop, None if todays_threshold(result) is None else today)
    if by_loss := _loss_stop(words):
        placed(by_loss, None)
    return WhatIfData(
        stops=stops,
        today=index_of(start) or 0,
        advice=index_of(by_loss if words.by_loss else advised),
        today_is_threshold=start is not todays_stop,
        by_loss=index_of(by_loss),
        prices=_prices(result),
        metrics=metrics,
        currency=say.currency,
        language=result.spec.language,
        words={
            "undefined": say("terms.undefined"),
            "needs_number": say("what_if.needs_number"),
            "no_change": say("what_if.no_change"),
        },
    )


def _cost_labels(result: Result, say: Locale, data: WhatIfData) -> dict[str, str]:
    labels = {"cost": say("table.total_cost"), "difference": say("what_if.difference")}
    if result.thresholds and result.figures.points:
        has_choice_data = any(stop.priced_for_choice for stop in data.stops)
        source = result.thresholds.chosen_on if has_choice_data else "test"
        labels["cheapest"] = say("what_if.cheapest", source=source)
    return labels


def _prices(result: Result) -> dict[Outcome, WhatIfPrice] | None:
    cost, costs = result.overall.cost, result.spec.costs
    if not (cost and cost.unit and costs):
        return None
    prices = {}
    for outcome in OUTCOMES:
        scaled = outcome in costs.from_columns
        prices[outcome] = WhatIfPrice(1 if scaled else cost.unit[outcome], scaled)
    return prices


def what_if(words: Wording) -> WhatIf | None:
    result, say = words.result, words.say
    today, outcomes = result.overall.outcomes, judged_four_cells(words)
    if today is None or outcomes is None or result.spec.hand_over:
        return None
    if not (result.figures.points or _prices(result)):
        return None
    metrics = list(_METRICS)
    if result.task.flags_or_passes:
        metrics += _METRICS_OF_WHOLE_MATRIX
    titles = rate_titles(words) | {metric: say.metric(metric) for metric in metrics}
    data = _data(words, today, list(titles))
    intro = [say("what_if.intro")]
    if result.task.flags_or_passes and has_strays(result):
        intro.append(say("matrix.strays_in_what_if"))
    if result.production:
        intro.append(say("what_if.in_production", prevalence=result.production.prevalence))
    price_labels: dict[Outcome, str] = {}
    result_labels: dict[str, str] = {}
    if prices := data.prices:
        result_labels |= _cost_labels(result, say, data)
        for outcome in _EDITABLE_PRICES:
            key = f"{outcome}_scaled" if prices[outcome].scaled else outcome
            price_labels[outcome] = say(f"what_if.{key}")
    result_labels |= titles
    return WhatIf(
        title=say("what_if.title"),
        intro=say.sentences(intro),
        threshold_label=say("table.threshold"),
        price_labels=price_labels,
        advice_label=words.advised,
        outcomes=outcomes,
        result_labels=result_labels,
        data=data,
    )
