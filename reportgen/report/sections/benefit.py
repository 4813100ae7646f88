"""What a clinical review asks for: the calibration of the risks, and the decision curve."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Cell, Charts, Medium, Number, Row, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import (
    BLANK,
    estimate_cells,
    explained_cells,
    figure_head,
    heads,
    introduction,
    paragraph,
    share_cell,
    strong,
    value_heads,
)
from reportgen.report.page_one.gauges import metrics_on_page_one
from reportgen.report.words.evidence import shown_with_benefit, told_in
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate
from reportgen.spec.rules.validation import risk_threshold

_LISTED_RISKS = (0.05, 0.1, 0.2, 0.3, 0.5)
# What it means when the whole interval is under the ideal, and over it.
_READINGS = {
    "observed_expected": ("too_high", "too_low"),
    "calibration_slope": ("too_extreme", "too_timid"),
}
_IDEALS = {"observed_expected": 1, "calibration_slope": 1, "calibration_intercept": 0}


def _readings(words: Wording, metrics: list[str]) -> Iterator[str]:
    for metric in filter(_READINGS.__contains__, metrics):
        estimate, (under, over) = words.result.overall.metrics[metric], _READINGS[metric]
        if estimate.high is not None and estimate.high < 1:
            yield words.say(f"benefit.{under}")
        elif estimate.low is not None and estimate.low > 1:
            yield words.say(f"benefit.{over}")


def _metrics(words: Wording, metrics: list[str]) -> Table:
    head = [*heads(words.say, "table.metric", "table.meaning"), *value_heads(words.say)]
    return Table(head, [Row(explained_cells(words, metric)) for metric in metrics])


def _points(words: Wording, medium: Medium) -> Table:
    say, today = words.say, risk_threshold(words.result.spec)
    head = [
        Cell(say("benefit.risk")),
        figure_head(say("benefit.model")),
        BLANK,
        figure_head(say("benefit.all")),
    ]
    rows = []
    for point in words.result.decision_curve:
        if medium == "sheet" or point.threshold in (*_LISTED_RISKS, today):
            model = Estimate(value=point.model, low=point.low, high=point.high)
            everyone = Cell(say.fixed(point.flag_all, 3), "figure", Number(point.flag_all, "plain"))
            risk = replace(share_cell(say, point.threshold), role="label")
            cells = [risk, *estimate_cells(words, "net_benefit", model), everyone]
            rows.append(Row(cells, strong=point.threshold == today))
    return Table(head, rows)


def _curve(words: Wording) -> Charts:
    say = words.say
    guide = say.sentences(
        [say("benefit.read"), say("benefit.in_production") if words.result.production else None]
    )
    return Charts([replace(chart, guide=guide) for chart in figures(words, ["decision_curve"])])


def _calibration(words: Wording, metrics: list[str]) -> list[str]:
    """Whether the risks can be taken at face value, unless page one says that they cannot."""
    result, check = words.result, words.result.checks.get("miscalibration")
    # These figures are at the mix of the test data, and the check judges that of real use.
    if result.production or words.doubts_the_data or "miscalibration" in told_in(words):
        return []
    if readings := list(_readings(words, metrics)):
        return readings
    is_measured = all(
        name in metrics and result.overall.metrics[name].low is not None for name in _READINGS
    )
    is_sound = is_measured and check is not None and check.status == "pass"
    return [words.say("benefit.sound")] if is_sound else []


def _figure(words: Wording, metric: str) -> str:
    say, shown = words.say, words.shown(metric, words.result.overall.metrics[metric])
    ideal = _IDEALS.get(metric)
    key = "benefit.figure_and_ideal" if ideal is not None else "benefit.figure"
    key = key if shown["range"] else "benefit.bare_figure"
    return say(key, metric=metric, value=shown["value"], range=shown["range"], ideal=ideal)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    if not result.decision_curve:
        return
    if metrics := shown_with_benefit(result):
        is_calibration = any(say.registry[metric].needs == "risk" for metric in metrics)
        if is_calibration:
            yield introduction(say("benefit.calibration"), *_readings(words, metrics))
        yield _metrics(words, metrics)
    yield _curve(words)
    yield _points(words, medium)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    result, say, metrics = words.result, words.say, shown_with_benefit(words.result)
    if not result.decision_curve:
        return
    elsewhere = metrics_on_page_one(words)
    reading = say.sentences(_calibration(words, metrics))
    told = [_figure(words, metric) for metric in metrics if metric not in elsewhere]
    on_test = say("benefit.on_test") if told and result.production else None
    if reading or told:
        yield paragraph(strong(reading) if reading else None, say.sentences([*told, on_test]))
    yield _curve(words)
