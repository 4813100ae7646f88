"""A chart as a table: a column for each series, and a row for each telling or marked point."""

import math
from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reportgen.i18n import Locale
from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.charts.chart import Chart, Series, Unit
from reportgen.report.compose import NO_FIGURE, dotted

_MOST_POINTS_OF_CURVE = 12
_MOST_CELLS_OF_HEAT_MAP = 100
_CURVES = ("main", "second")
_BINS = ("steps", "second_steps")
_MARKS = ("today", "advised")

# An x, and how often its series has been there before: a curve can rise straight up.
_Place = tuple[float, int]


def _text(say: Locale, unit: Unit, value: float) -> str:
    if unit == "percent":
        return say.percent(value)
    if unit == "cost":
        return say.amount(value)
    rounded = float(f"{value:.4g}")
    # Scores crowd just under 1.
    return say.exact(float(f"{value:.10g}") if rounded == 1 else rounded)


def _between(say: Locale, unit: Unit, low: float, high: float) -> str:
    return say("terms.range", low=_text(say, unit, low), high=_text(say, unit, high))


def _places(series: Series) -> dict[_Place, int]:
    """Each point that is drawn, with its index."""
    places, seen = {}, Counter[float]()
    for index, (x, y) in enumerate(zip(series.x, series.y, strict=False)):
        if not math.isnan(y):
            places[x, seen[x]] = index
            seen[x] += 1
    return places


def _telling(chart: Chart, series: Series) -> list[_Place]:
    """Every dot and bin. Of a curve: its ends, its extremes, and where it bends most as drawn.

    A bend is the area of a point's triangle with its kept neighbours (Visvalingam and Whyatt 1993).
    """
    indices = _places(series)
    places = list(indices)
    if series.style not in _CURVES or len(places) <= _MOST_POINTS_OF_CURVE:
        return places
    xs = [chart.x_scale.position(x) if chart.x_scale else x for x, _ in places]
    ys = [series.y[index] for index in indices.values()]
    kept = sorted({0, len(ys) - 1, ys.index(min(ys)), ys.index(max(ys))})
    while len(kept) < _MOST_POINTS_OF_CURVE:
        area, sharpest = max(
            (abs((xs[i] - xs[a]) * (ys[b] - ys[a]) - (xs[b] - xs[a]) * (ys[i] - ys[a])), i)
            for a, b in pairwise(kept)
            for i in range(a + 1, b)
        )
        if not area:
            break
        insort(kept, sharpest)
    return [places[index] for index in kept]


def _across(say: Locale, chart: Chart, series: Series, x: float) -> str:
    if chart.names:
        return chart.names[int(x)]
    if series.style in _BINS:
        return _between(say, chart.x_unit, x, series.x[bisect_right(series.x[:-1], x)])
    return _text(say, chart.x_unit, x)


def _up(say: Locale, chart: Chart, series: Series, index: int | None) -> Cell:
    if index is None:
        return NO_FIGURE
    text = _text(say, chart.y_unit, series.y[index])
    if series.low:
        interval = _between(say, chart.y_unit, series.low[index], series.high[index])
        text = say("screen.with_range", value=text, range=interval)
    return Cell(text, "figure")


def _ruled_places(say: Locale, chart: Chart, series: Series) -> Iterator[tuple[_Place, str]]:
    """A vertical line marks its own x, the bin that it falls in, or the name that follows it."""
    for style, x, _ in chart.rules:
        name, *others = [label or "" for alike, _, label in chart.rules if alike == style]
        if chart.names:
            yield (math.ceil(x), 0), name
            continue
        if series.style in _BINS:
            x = series.x[max(0, bisect_right(series.x[:-1], x) - 1)]
        yield (x, 0), say("screen.one_of_todays") if others else name


def _series_values(say: Locale, chart: Chart) -> Table:
    drawn = [one for one in chart.series if one.style in (*_CURVES, *_BINS, "dots")]
    levels = [one for one in chart.series if one.style == "guide" and len(set(one.y)) == 1]
    if not drawn:
        return Table([Cell(chart.x_label)], [], small=True)
    first, columns = drawn[0], [(one, _places(one)) for one in drawn]

    def row(x: float, values: Sequence[Cell], marks: Sequence[str]) -> tuple[float, Row]:
        name = Cell(_across(say, chart, first, x), "label", aside=dotted(marks) or None)
        flat = [_up(say, chart, one, 0) for one in levels]
        return x, Row([name, *values, *flat], strong=bool(marks))

    listed: dict[_Place, list[str]] = {at: [] for one in drawn for at in _telling(chart, one)}
    for at, mark in dict.fromkeys(_ruled_places(say, chart, first)):
        listed.setdefault(at, []).append(mark)
    rows = [
        row(at[0], [_up(say, chart, one, indices.get(at)) for one, indices in columns], marks)
        for at, marks in sorted(listed.items())
    ]
    rows += [
        row(one.x[0], [_up(say, chart, one, 0)], [one.label or ""])
        for one in chart.series
        if one.style in _MARKS and _places(one)
    ]
    titles = [dotted(filter(None, [chart.y_label, one.label])) for one in drawn]
    titles += [one.label or "" for one in levels]
    head = [Cell(chart.x_label), *(Cell(one or say("screen.value"), "figure") for one in titles)]
    return Table(head, [one for _, one in sorted(rows, key=lambda pair: pair[0])], small=True)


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
    return _heat_map_values(say, chart) if chart.grid else _series_values(say, chart)
