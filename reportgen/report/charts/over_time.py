"""A metric over the periods or the editions. Its title never contradicts the checks."""

from collections.abc import Mapping, Sequence

from reportgen.checks import decay, regression
from reportgen.i18n import clipped
from reportgen.report.charts.chart import Chart, Series, Style
from reportgen.report.words.group_slots import measure_name
from reportgen.report.words.validation import decay_slots
from reportgen.report.words.wording import Wording
from reportgen.result import Edition, Estimate


def _ends(estimate: Estimate) -> tuple[float, float]:
    value, low, high = estimate.value or 0.0, estimate.low, estimate.high
    return value if low is None else low, value if high is None else high


def _title(
    words: Wording,
    metric: str,
    start: Estimate,
    end: Estimate,
    editions: Sequence[Edition],
    of_class: str | None,
) -> str:
    say, checks = words.say, words.result.checks
    decayed = decay.Evidence.of(check := checks.get("decay"))
    is_judged = bool(editions) != decay.fell_within(words.result, check)
    if is_judged and check and (decayed.metric, decayed.of_class) == (metric, of_class):
        slots = {**check.evidence, **decay_slots(say, decayed)}
        if say.can_say(key := f"charts.decay.{check.finding}", slots):
            return say(key, **slots)
    first, last = (words.shown(metric, one)["value"] for one in (start, end))
    is_clear = _ends(end)[0] > _ends(start)[1] or _ends(end)[1] < _ends(start)[0]
    before, now = start.value or 0.0, end.value or 0.0
    is_worse = is_clear and say.registry[metric].reading(before, now - before) == "worse"
    overall = decayed.metric if decayed.of_class is None else None
    has_fallen = metric in (overall, regression.Evidence.of(checks.get("regression")).metric)
    if any(one.threshold_changed for one in editions) and not say.registry[metric].judges_scores:
        moved = "across_change"
    elif has_fallen and not is_worse:
        moved = "worse_lately" if editions else "went"
    elif editions and is_worse and not has_fallen and not (check and check.counts):
        moved = "went"
    elif first == last:
        moved = "same"
    else:
        moved = ("rose" if now > before else "fell") if is_clear else "level"
    return say(f"charts.{moved}", metric=metric, first=first, last=last)


def _chart(
    words: Wording,
    metric: str,
    steps: Mapping[str, Estimate | None],
    editions: Sequence[Edition] = (),
    of_class: str | None = None,
) -> Chart | None:
    say = words.say
    known = {i: e for i, e in enumerate(steps.values()) if e and e.value is not None}
    if len(known) < 2:
        return None
    values = [e.value or 0.0 for e in known.values()]
    low, high = map(list, zip(*map(_ends, known.values()), strict=True))
    series = [Series("dots", list(known), values, None, low, high)]
    for bound in words.bounds(metric, of_class)[:1]:
        series.append(Series("guide", [0, len(steps) - 1], [bound, bound], say("charts.required")))
    changes = [i for i, one in enumerate(editions) if one.spec_changed or one.threshold_changed]
    rules: list[tuple[Style, float, str | None]] = [
        ("today", i - 0.5, say("charts.changed") if i == changes[0] else None) for i in changes
    ]
    unit = say.registry[metric].shown_as
    return Chart(
        _title(words, metric, known[min(known)], known[max(known)], editions, of_class),
        "",
        measure_name(say, metric, of_class),
        series,
        y_unit="percent" if unit == "points" else unit,
        rules=rules,
        names=[clipped(name, 12) for name in steps],
        from_zero=False,
    )


def charts_over_time(words: Wording) -> dict[str, Chart | None]:
    result, charts = words.result, {}
    editions = result.history.editions if result.history else []

    def over_editions(metric: str) -> Chart | None:
        return _chart(words, metric, {e.edition: e.metrics.get(metric) for e in editions}, editions)

    def over_periods(metric: str) -> Chart | None:
        periods = {name: part.metrics.get(metric) for name, part in result.periods.items()}
        return _chart(words, metric, periods)

    second = "cost_per_case" if result.overall.cost else result.headline[-1]
    shown = dict.fromkeys([result.headline[0], second])
    for index, metric in enumerate(shown):
        charts[f"periods{index}"] = over_periods(metric)
        charts[f"history{index}"] = over_editions(metric)
    found = decay.Evidence.of(result.checks.get("decay"))
    if (decayed := found.metric) is not None and (name := found.of_class) is not None:
        # The history keeps no class's figures.
        if decay.fell_within(result, result.checks["decay"]):
            parts = {period: one.per_class.get(name) for period, one in result.periods.items()}
            steps = {at: one.metrics.get(decayed) if one else None for at, one in parts.items()}
            charts["periods_decay"] = _chart(words, decayed, steps, of_class=name)
    elif decayed is not None and decayed not in shown:
        if decay.fell_within(result, result.checks["decay"]):
            charts["periods_decay"] = over_periods(decayed)
        else:
            charts["decay"] = over_editions(decayed)
    return charts
