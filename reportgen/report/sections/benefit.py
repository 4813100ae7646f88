"""What a clinical review asks for: the calibration of the risks, and the decision curve."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Cell, Charts, Medium, Number, Row, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import (
    BLANK,
    estimate_cells,
    figure_head,
    introduction,
    label,
    share_cell,
)
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Result
from reportgen.spec.answers import wanted_metrics
from reportgen.spec.rules.validation import risk_threshold

_LISTED_RISKS = (0.05, 0.1, 0.2, 0.3, 0.5)
# What it means when the whole interval is under the ideal, and over it.
_READINGS = {
    "observed_expected": ("too_high", "too_low"),
    "calibration_slope": ("too_extreme", "too_timid"),
}


def shown_with_benefit(result: Result) -> list[str]:
    """The metrics that this section shows, in place of the table of metrics."""
    sections, wanted = result.spec.report.sections, wanted_metrics(result.spec)
    if not result.decision_curve or (sections is not None and "benefit" not in sections):
        return []
    of_risks = [
        name
        for name in result.overall.metrics
        if result.registry[name].needs in ("risk", "threshold")
    ]
    return [name for name in of_risks if name in wanted]


def _readings(words: Wording, metrics: list[str]) -> Iterator[str]:
    for metric in filter(_READINGS.__contains__, metrics):
        estimate, (under, over) = words.result.overall.metrics[metric], _READINGS[metric]
        if estimate.high is not None and estimate.high < 1:
            yield words.say(f"benefit.{under}")
        elif estimate.low is not None and estimate.low > 1:
            yield words.say(f"benefit.{over}")


def _metrics(words: Wording, metrics: list[str]) -> Table:
    say, rows = words.say, []
    for metric in metrics:
        estimate = words.result.overall.metrics[metric]
        reason = words.shown(metric, estimate)["reason"]
        note = say("metrics_section.undefined", reason=reason) if reason else None
        meaning = Cell(say.metric_words(metric, "means"), "prose", note=note)
        name = label(say.metric(metric), one_line=True)
        rows.append(Row([name, meaning, *estimate_cells(words, metric, estimate)]))
    head = [
        Cell(say("table.metric")),
        Cell(say("table.meaning")),
        figure_head(say("table.value")),
        Cell(say("table.interval")),
    ]
    return Table(head, rows)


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


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    if not result.decision_curve:
        return
    if metrics := shown_with_benefit(result):
        is_calibration = any(say.registry[metric].needs == "risk" for metric in metrics)
        if is_calibration:
            yield introduction(say("benefit.calibration"), *_readings(words, metrics))
        yield _metrics(words, metrics)
    guide = say.sentences(
        [say("benefit.read"), say("benefit.in_production") if result.production else None]
    )
    yield Charts([replace(chart, guide=guide) for chart in figures(words, ["decision_curve"])])
    yield _points(words, medium)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    return blocks(words, "paper")
