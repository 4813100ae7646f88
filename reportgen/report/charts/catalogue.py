"""What each chart shows. A chart's title states its finding."""

from collections.abc import Iterator, Sequence
from statistics import median

from reportgen.i18n import clipped
from reportgen.report.charts.answers import confidence_chart, hand_over_chart
from reportgen.report.charts.benefit import decision_chart
from reportgen.report.charts.chart import Chart, Series, Style
from reportgen.report.charts.over_time import charts_over_time
from reportgen.report.charts.scale import Stretch, log_scale
from reportgen.report.exhibits.matrices import MOST_ANNOTATED, MOST_IN_HEAT_MAP, counts_by_class
from reportgen.report.words.wording import Wording
from reportgen.result import Outcomes, WhatIfPoint
from reportgen.spec.thresholds import ThresholdByRisk
from reportgen.stats.significance import is_significant

# Below this share of positives, a linear axis leaves the curves against its edge.
_RARE = 0.05


def _rates(outcomes: Sequence[float]) -> dict[str, float]:
    tp, fp, fn, tn = outcomes
    return {
        "recall": tp / (tp + fn),
        "fpr": fp / (fp + tn),
        "precision": tp / (tp + fp) if tp + fp else float("nan"),
        "flag_rate": (tp + fp) / (tp + fp + fn + tn),
    }


def _diagonal(top: float, scale: Stretch | None, label: str) -> Series:
    """The line y = x, which is a curve where only one axis is stretched."""
    steps = [top * (step / 30) ** 4 for step in range(31)] if scale else [0, top]
    return Series("guide", steps, steps, label)


def _curves(words: Wording) -> Iterator[tuple[str, Chart]]:
    result, say, metrics = words.result, words.say, words.result.overall.metrics
    points = [_rates(point.outcomes) for point in result.figures.points]
    marks: list[tuple[Style, str, dict[str, float]]] = []
    advised = words.threshold
    decisions: dict[Style, Outcomes | None] = {
        # With a hand-over, today's decisions are no point of a curve over all the cases.
        "today": None
        if result.overall.hand_over or result.knows_only_passed
        else result.overall.outcomes,
        "advised": advised.outcomes if advised else None,
    }
    for style, outcomes in decisions.items():
        if outcomes:
            marks.append(
                (
                    style,
                    words.threshold_name if style == "advised" else say("terms.today"),
                    _rates([count for _, count in outcomes]),
                )
            )
    prevalence = points[-1]["precision"]
    scale = log_scale(prevalence) if prevalence < _RARE else None

    def chart(title: str, x: str, y: str, guide: Series) -> Chart:
        series = [guide, Series("main", [p[x] for p in points], [p[y] for p in points])]
        series += [Series(style, [rates[x]], [rates[y]], label) for style, label, rates in marks]
        x_scale = None if x == "recall" else scale
        return Chart(
            title, say(f"charts.axis.{x}"), say(f"charts.axis.{y}"), series, x_scale=x_scale
        )

    def titled(key: str, metric: str) -> str:
        value = metrics[metric].value
        if value is None:
            return say("charts.no_value", metric=metric)
        return say(key, value=value, prevalence=prevalence)

    chance = _diagonal(1, scale, say("charts.chance"))
    if not result.figures.class_curves:
        yield "roc", chart(titled("charts.roc", "roc_auc"), "fpr", "recall", chance)
        title = titled("charts.precision_recall", "average_precision")
        yield (
            "precision_recall",
            chart(
                title,
                "recall",
                "precision",
                Series("guide", [0, 1], [prevalence] * 2, say("charts.chance")),
            ),
        )
    top = min(
        (p for p in points if p["flag_rate"]),
        key=lambda p: abs(p["flag_rate"] - min(max(0.1, prevalence), 0.5)),
    )
    yield (
        "gains",
        chart(
            say("charts.gains", flagged=top["flag_rate"], caught=top["recall"]),
            "flag_rate",
            "recall",
            chance,
        ),
    )


def _threshold_rules(words: Wording) -> list[tuple[Style, float, str | None]]:
    result, rules = words.result, list[tuple[Style, float, str | None]]()
    today = result.spec.threshold
    cuts = (
        [*today.values.values(), today.default] if isinstance(today, ThresholdByRisk) else [today]
    )
    for cut in sorted({cut for cut in cuts if isinstance(cut, float)})[:6]:
        rules.append(("today", cut, None if rules else words.say("terms.today")))
    for cut in (result.spec.hand_over and result.spec.hand_over.between) or ():
        rules.append(("today", cut, None if rules else words.say("terms.today")))
    if words.threshold and (advised := words.threshold.cuts[0]) is not None:
        rules.append(("advised", advised, words.threshold_name))
    return rules


def _against_threshold(words: Wording) -> Iterator[tuple[str, Chart]]:
    result, say, rules = words.result, words.say, _threshold_rules(words)
    points: list[WhatIfPoint] = [
        point for point in result.figures.points if point.threshold is not None
    ]
    cuts, rates = (
        [point.threshold or 0.0 for point in points],
        [_rates(point.outcomes) for point in points],
    )
    logit = result.figures.logit_histogram
    on_scale = all(0 <= cut <= 1 for cut in [*cuts, *(cut for _, cut, _ in rules)])
    scale = Stretch(logit.floor, logit.headroom) if logit and on_scale else None
    # Where the two meet, leaving aside the top of the ranking, where both can be 0.
    even = min(
        range(len(cuts)),
        key=lambda i: (not rates[i]["recall"], abs(rates[i]["recall"] - rates[i]["precision"])),
    )
    series = [
        Series("main", cuts, [rate["recall"] for rate in rates], say.metric("recall")),
        Series("second", cuts, [rate["precision"] for rate in rates], say.metric("precision")),
    ]
    yield (
        "trade_off",
        Chart(
            say("charts.trade_off", cut=cuts[even]),
            say("charts.axis.threshold"),
            "",
            series,
            "number",
            rules=rules,
            x_scale=scale,
        ),
    )
    if result.overall.cost and (priced := [point for point in points if point.costs]):
        cuts = [point.threshold or 0.0 for point in priced]
        totals = [sum(point.costs or ()) for point in priced]
        series = [
            Series("main", cuts, totals),
            Series(
                "guide",
                [cuts[0], cuts[-1]],
                [result.overall.cost.total] * 2,
                say("charts.cost_today"),
            ),
        ]
        # It names no threshold: the cheapest is chosen elsewhere, often on other data.
        title = say("charts.cost", low=min(totals), high=max(totals))
        yield (
            "cost",
            Chart(
                title,
                say("charts.axis.threshold"),
                say("charts.axis.cost"),
                series,
                "number",
                "cost",
                rules,
                x_scale=scale,
            ),
        )
    edges, heights = result.figures.histogram_edges, result.figures.histogram
    if logit and scale:
        lower_edges, positive, negative = map(list, zip(*logit.bins, strict=True))
        edges, heights = [*lower_edges, 1.0], {"positive": positive, "negative": negative}
    shares = {side: [count / sum(counts) for count in counts] for side, counts in heights.items()}
    series = [
        Series("steps", edges, shares["positive"], clipped(result.positive_class or "", 18)),
        Series("second_steps", edges, shares["negative"], say("charts.other_cases")),
    ]
    overlap = sum(map(min, shares["positive"], shares["negative"]))
    yield (
        "histogram",
        Chart(
            say("charts.histogram", overlap=overlap),
            say("charts.axis.score"),
            say("charts.axis.share"),
            series,
            "number",
            rules=rules,
            x_scale=scale,
        ),
    )


def _reliability(words: Wording) -> Chart:
    result, say = words.result, words.say
    promised, observed, low, high = zip(*result.figures.reliability, strict=True)
    top = min(1.0, 1.1 * max(*promised, *high))
    is_crowded = 0 < median(promised) < top / 5
    scale = log_scale(median(promised) / 3) if is_crowded else None
    series = [
        _diagonal(top, None, say("charts.kept_promise")),
        Series("dots", promised, observed, None, low, high),
    ]
    found = next(
        (c for c in result.facts.calibration if c.of_class == result.positive_class),
        result.facts.calibration[0],
    )
    check = result.checks["miscalibration"]
    if not is_significant(found.p_value, result.spec.checks.miscalibration.alpha):
        is_silent = check.status in ("pass", "skipped")
        key = "charts.reliability" if is_silent else "charts.gap_elsewhere"
    elif check.status == "skipped":
        key = "charts.real_gap"
    elif check.status != "pass":
        key = "charts.miscalibrated"
    else:
        key = "charts.small_gap"
    title = say(key, promised=round(found.promised), observed=found.observed)
    if result.figures.reliability_in_use:
        title = say("charts.in_real_use", title=title)
    x_label, y_label = say("charts.axis.promised"), say("charts.axis.observed")
    return Chart(title, x_label, y_label, series, x_scale=scale, y_scale=scale)


def _class_curves(words: Wording) -> Iterator[tuple[str, Chart]]:
    curves, say = words.result.figures.class_curves, words.say
    for key, metric, x, y in (
        ("roc", "roc_auc", 0, 1),
        ("precision_recall", "average_precision", 1, 2),
    ):
        values = {name: words.result.overall.per_class[name].metrics[metric] for name in curves}
        weakest = min(values, key=lambda name: values[name].value or 0.0)
        series = [
            Series(
                "second" if name == weakest else "faint",
                [p[x] for p in curves[name]],
                [p[y] for p in curves[name]],
                clipped(name, 18) if name == weakest else None,
            )
            for name in sorted(curves, key=weakest.__eq__)
        ]
        title = say(
            "charts.weakest_class",
            name=weakest,
            metric=metric,
            value=words.shown(metric, values[weakest])["value"],
        )
        axes = ("fpr", "recall", "precision")
        yield (
            key,
            Chart(title, say(f"charts.axis.{axes[x]}"), say(f"charts.axis.{axes[y]}"), series),
        )


def charts_of(words: Wording) -> dict[str, Chart]:
    result, say, charts = words.result, words.say, dict[str, Chart | None]()
    positive = result.overall.per_class.get(result.positive_class or "")
    has_both_sides = positive is not None and 0 < positive.cases < result.overall.cases
    if result.figures.points and has_both_sides:
        charts |= dict(_against_threshold(words)) | dict(_curves(words))
        charts["reliability"] = _reliability(words) if result.figures.reliability else None
    charts |= {"confidence": confidence_chart(words), "hand_over": hand_over_chart(words)}
    if result.figures.class_curves:
        charts |= dict(_class_curves(words))
    if MOST_ANNOTATED < len(result.classes) <= MOST_IN_HEAT_MAP and result.overall.confusion:
        grid = [[count / (sum(row) or 1) for count in row] for row in counts_by_class(result)]
        names = [*(clipped(name, 16) for name in result.classes), say("matrix.no_class")]
        title = say("charts.heat_map", accuracy=result.overall.metrics["accuracy"].value)
        charts["heat_map"] = Chart(
            title, say("matrix.said"), say("matrix.really"), names=names, grid=grid
        )
    charts |= charts_over_time(words)
    charts["decision_curve"] = decision_chart(words)
    return {name: chart for name, chart in charts.items() if chart is not None}
