"""The charts that a section names, as blocks."""

import math
from collections.abc import Iterable

from reportgen.i18n import Locale
from reportgen.report.blocks import Cell, Figure, Row, Table
from reportgen.report.charts.catalogue import charts_of
from reportgen.report.charts.chart import Chart, Series, Unit
from reportgen.report.words.wording import Wording

_MOST_POINTS_OF_CURVE = 12
_MOST_CELLS_OF_HEAT_MAP = 100


def _text(say: Locale, unit: Unit, value: float) -> str:
    if math.isnan(value):
        return say("terms.undefined")
    if unit == "percent":
        return say.percent(value)
    if unit == "cost":
        return say.amount(value)
    return say.exact(float(f"{value:.4g}"))


def _between(say: Locale, unit: Unit, low: float, high: float) -> str:
    return say("terms.range", low=_text(say, unit, low), high=_text(say, unit, high))


def _listed_points(series: Series) -> list[int]:
    """Every dot and every bin. Of a curve, an even sample with both ends."""
    count = len(series.y)
    if series.style not in ("main", "second"):
        return list(range(count))
    step = math.ceil(count / _MOST_POINTS_OF_CURVE)
    return sorted({*range(0, count, step), count - 1})


def _point_row(say: Locale, chart: Chart, series: Series, index: int) -> Row:
    if chart.names:
        across = chart.names[int(series.x[index])]
    elif series.style in ("steps", "second_steps"):
        across = _between(say, chart.x_unit, series.x[index], series.x[index + 1])
    else:
        across = _text(say, chart.x_unit, series.x[index])
    up = _text(say, chart.y_unit, series.y[index])
    if series.low:
        interval = _between(say, chart.y_unit, series.low[index], series.high[index])
        up = say("screen.with_range", value=up, range=interval)
    return Row([Cell(across, "label", aside=series.label), Cell(up, "figure")])


def _heat_map_values(say: Locale, chart: Chart) -> Table:
    cells = [
        (share, truth, answer)
        for truth, shares in zip(chart.names, chart.grid, strict=False)
        for answer, share in zip(chart.names, shares, strict=False)
        if share
    ]
    rows = [
        Row([Cell(f"{truth} → {answer}", "label"), Cell(say.percent(share), "figure")])
        for share, truth, answer in sorted(cells, reverse=True)[:_MOST_CELLS_OF_HEAT_MAP]
    ]
    head = [Cell(f"{chart.y_label} → {chart.x_label}"), Cell(say("charts.axis.share"), "figure")]
    return Table(head, rows, small=True)


def values_of(say: Locale, chart: Chart) -> Table:
    if chart.grid:
        return _heat_map_values(say, chart)
    rows = []
    for series in chart.series:
        if series.style not in ("guide", "faint"):
            rows += [_point_row(say, chart, series, index) for index in _listed_points(series)]
    head = [Cell(chart.x_label), Cell(chart.y_label or say("screen.value"), "figure")]
    return Table(head, rows, small=True)


def figures(words: Wording, names: Iterable[str]) -> list[Figure]:
    """Those of the named charts that this result has."""
    say, charts = words.say, charts_of(words)
    available = []
    for name in names:
        if chart := charts.get(name):
            axes = [
                say(f"charts.alt.{side}", label=label)
                for side, label in (("x", chart.x_label), ("y", chart.y_label))
                if label
            ]
            alt = f"{chart.title} · {say.sentences(axes)}"
            available.append(Figure(name, chart, chart.title, alt, values_of(say, chart)))
    return available
