"""The charts of how sure a model is of its answers, and of what handing some over would do."""

from reportgen.metrics.estimates import Estimate
from reportgen.report.charts.chart import Chart, Series, Style
from reportgen.report.words.wording import Wording


def confidence_chart(words: Wording) -> Chart | None:
    say, dots, facts = words.say, words.result.figures.confidence_reliability, words.result.facts
    if not dots or facts.confidence is None:
        return None
    promised, right, low, high = zip(*dots, strict=True)
    check = words.result.checks["miscalibration"]
    is_off = check.finding == "confidence" and check.status != "pass"
    return Chart(
        say(
            "charts.confidence_off" if is_off else "charts.confidence",
            **facts.confidence.model_dump(),
        ),
        say("charts.axis.confidence"),
        say("charts.axis.right"),
        [
            Series("guide", [0, 1], [0, 1], say("charts.kept_promise")),
            Series("dots", promised, right, None, low, high),
        ],
    )


def hand_over_chart(words: Wording) -> Chart | None:
    say, curve = words.say, words.result.figures.hand_over
    if curve is None:
        return None
    shares, values = zip(*curve.points, strict=True)
    series = [Series("main", shares, values)]
    for bound in words.bounds(curve.metric)[:1]:
        ends = [shares[0], shares[-1]]
        series.append(Series("guide", ends, [bound, bound], say("charts.required")))
    marks: list[tuple[Style, str, dict[str, Estimate]]] = [
        ("today", say("terms.today"), words.result.overall.metrics)
    ]
    if words.hand_over:
        marks.append(("advised", words.advised, words.hand_over.metrics))
    for style, name, metrics in marks:
        share, value = metrics["automation_rate"].value, metrics[curve.metric].value
        if share is not None and value is not None:
            series.append(Series(style, [share], [value], name))
    half = min(range(len(shares) - 1), key=lambda index: abs(shares[index] - shares[-1] / 2))
    title = say(
        "hand_over.chart",
        metric=curve.metric,
        low=shares[half],
        fewest=say.value(curve.metric, values[half]),
        high=shares[-1],
        most=say.value(curve.metric, values[-1]),
    )
    unit = say.registry[curve.metric].shown_as
    return Chart(
        title,
        say("charts.axis.automated"),
        say.metric(curve.metric),
        series,
        y_unit="percent" if unit == "points" else unit,
        from_zero=unit == "cost",
    )
