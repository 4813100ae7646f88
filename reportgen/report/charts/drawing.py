"""Drawing with matplotlib. Text stays text, and the same chart gives the same SVG."""

import io
import math
import re
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import matplotlib.style
from babel import Locale
from babel.numbers import format_compact_decimal
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.i18n import Locale as Messages
from reportgen.i18n import conventions, numbers
from reportgen.report import fonts, palette
from reportgen.report.charts.chart import Chart, Series, Unit
from reportgen.report.charts.scale import Stretch

_SIZE = (3.45, 2.3)
_MOST_NAMES = 5
# The room that the marker of a vertical line takes, as shares of the two axes.
_MARKER_WIDTH, _MARKER_HEIGHT = 0.04, 0.07
_FONT_STACK = ", ".join(f"'{family}'" for family in fonts.FAMILIES) + ", system-ui, sans-serif"
# matplotlib's style belongs to the whole process.
_ONE_AT_A_TIME = threading.Lock()
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 7.5,
    "text.color": palette.INK,
    "axes.edgecolor": palette.MUTED,
    "axes.labelcolor": palette.MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": palette.MUTED,
    "ytick.color": palette.MUTED,
    "xtick.major.size": 2,
    "ytick.major.size": 0,
    "path.simplify_threshold": 0.2,
}


def _pens(accent: str) -> dict[str, dict[str, Any]]:
    mark = {"linestyle": "", "clip_on": False, "zorder": 4}
    # Open, and wider than the diamond, so that both show where they fall together.
    ring = {"marker": "o", "markersize": 9, "fillstyle": "none"}
    return {
        "main": {"color": accent, "linewidth": 1.6},
        "second": {"color": palette.ERROR, "linewidth": 1.4, "linestyle": (0, (4, 1.5))},
        "guide": {"color": palette.MUTED, "linewidth": 0.8, "linestyle": (0, (1, 2))},
        "faint": {"color": palette.tint(accent, 0.5), "linewidth": 0.8},
        "today": {"color": palette.INK, **ring, **mark},
        "advised": {"color": palette.ERROR, "marker": "D", "markersize": 4, **mark},
        "dots": {"color": accent, "linewidth": 1.2, "marker": "o", "markersize": 3},
        "steps": {"color": accent, "linewidth": 1.4, "drawstyle": "steps-post"},
        "second_steps": {
            "color": palette.ERROR,
            "linewidth": 1.2,
            "linestyle": (0, (3, 1)),
            "drawstyle": "steps-post",
        },
    }


def _tick_text(unit: Unit, language: str) -> Callable[[float], str]:
    locale = Locale.parse(conventions(language).locale)

    def text(value: float) -> str:
        if unit == "cost" and abs(value) >= 1000:
            compact = format_compact_decimal(value, locale=locale, fraction_digits=2)
            return compact.replace("-", numbers.MINUS)
        if unit == "percent":
            return numbers.with_signs_of(locale, f"{round(value * 100, 8):g}%")
        return numbers.with_signs_of(locale, f"{round(value, 12):z.8g}")

    return text


def _scale(values: Sequence[float], unit: Unit, from_zero: bool) -> list[float]:
    known = [value for value in values if not math.isnan(value)]
    low, high = min([*known, 0.0] if from_zero else known), max(known)
    high = high if high > low else low + max(1e-3, abs(low) / 10)
    ticks = MaxNLocator(
        5 if unit != "percent" or high < 0.9 else 4, steps=[1, 2, 2.5, 5, 10]
    ).tick_values(low, high)
    return [float(tick) for tick in ticks]


def _placed(values: Sequence[float], scale: Stretch | None) -> list[float]:
    return [scale.position(value) if scale else value for value in values]


def _on_scales(series: Series, chart: Chart) -> Series:
    return replace(
        series,
        x=_placed(series.x, chart.x_scale),
        y=_placed(series.y, chart.y_scale),
        low=_placed(series.low, chart.y_scale),
        high=_placed(series.high, chart.y_scale),
    )


def _tick_labels(
    values: Sequence[float], unit: Unit, scale: Stretch | None, from_zero: bool, language: str
) -> dict[float, str]:
    """By position, in rising order."""
    ticks = scale.ticks(max(values)) if scale else _scale(values, unit, from_zero)
    text = _tick_text(unit, language)
    return dict(zip(_placed(ticks, scale), map(text, ticks), strict=True))


def _axis_title(label: str, scale: Stretch | None, language: str) -> str:
    return Messages(language)("charts.stretched", label=label) if scale else label


def _line(axes: Axes, series: Series, pen: dict[str, Any]) -> Any:
    if series.low:
        axes.vlines(series.x, series.low, series.high, color=pen["color"], linewidth=0.7)
    y = [*series.y, series.y[-1]] if "drawstyle" in pen else series.y
    pen = pen | {"clip_on": False}
    return axes.plot(series.x, y, **pen)[0]


def _frame(axes: Axes, x_labels: dict[float, str], y_labels: dict[float, str]) -> None:
    """Axes, ticks and grid as plain lines and text: matplotlib's own ticks take half the time."""
    axes.set_axis_off()
    along_x, along_y = axes.get_xaxis_transform(), axes.get_yaxis_transform()
    pen: dict[str, Any] = {"color": palette.MUTED, "linewidth": 0.6, "clip_on": False}
    axes.plot([0, 0, 1], [1, 0, 0], transform=axes.transAxes, zorder=1, **pen)
    axes.vlines(list(x_labels), -0.018, 0, transform=along_x, **pen)
    axes.hlines(list(y_labels)[1:], *axes.get_xlim(), color=palette.RULE, linewidth=0.5, zorder=0)
    for x, text in x_labels.items():
        axes.text(x, -0.047, text, transform=along_x, ha="center", va="top", color=palette.MUTED)
    for y, text in y_labels.items():
        axes.text(-0.017, y, text, transform=along_y, ha="right", va="center", color=palette.MUTED)


def _rules(axes: Axes, chart: Chart, pens: dict[str, dict[str, Any]]) -> Iterator[tuple[Any, Any]]:
    """Each ends in its marker, and lower down where another's marker is in the way."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    taken: list[tuple[float, int]] = []
    for style, value, label in chart.rules:
        (x,) = _placed([value], chart.x_scale)
        near = [level for other, level in taken if abs(x - other) < _MARKER_WIDTH * (right - left)]
        level = max(near, default=-1) + 1
        taken.append((x, level))
        pen: dict[str, Any] = pens[style] | {"linewidth": 0.7, "markevery": [1], "markersize": 4.5}
        pen["linestyle"] = (0, (4, 2)) if style == "advised" else "-"
        height = top - level * _MARKER_HEIGHT * (top - bottom)
        yield axes.plot([x, x], [bottom, height], **pen)[0], label


def _lines(figure: Figure, chart: Chart, accent: str, language: str) -> None:
    axes, pens = figure.add_axes((0.15, 0.17, 0.81, 0.7)), _pens(accent)
    legend = [
        (_line(axes, _on_scales(series, chart), pens[series.style]), series.label)
        for series in chart.series
    ]
    ys = [y for series in chart.series for y in (*series.y, *series.low, *series.high)]
    y_labels = _tick_labels(ys, chart.y_unit, chart.y_scale, chart.from_zero, language)
    y_ends = min(y_labels), max(y_labels)
    if chart.names:
        # Counted back from the latest, which always gets its name.
        latest = len(chart.names) - 1
        at = range(latest, -1, -(latest // _MOST_NAMES + 1))
        x_labels = {float(index): chart.names[index] for index in at}
        axes.set_xlim(-0.5, len(chart.names) - 0.5)
    else:
        xs = [*(x for series in chart.series for x in series.x), *(x for _, x, _ in chart.rules)]
        from_zero = chart.x_unit == "percent"
        x_labels = _tick_labels(xs, chart.x_unit, chart.x_scale, from_zero, language)
        axes.set_xlim(min(x_labels), max(x_labels))
    axes.set_ylim(*y_ends)
    legend += _rules(axes, chart, pens)
    _frame(axes, x_labels, y_labels)
    # Placed by hand: automatic layout would measure every tick, and double the time.
    x_title = _axis_title(chart.x_label, chart.x_scale, language)
    y_title = _axis_title(chart.y_label, chart.y_scale, language)
    figure.text(0.555, 0.02, x_title, ha="center", va="bottom", color=palette.MUTED)
    figure.text(0.005, 0.52, y_title, ha="left", va="center", rotation=90, color=palette.MUTED)
    if named := [(line, label) for line, label in legend if label]:
        lines, labels = zip(*named, strict=True)
        figure.legend(
            lines,
            labels,
            loc="upper right",
            ncols=4,
            frameon=False,
            borderaxespad=0,
            columnspacing=1,
            handlelength=1.6,
            handletextpad=0.4,
        )


def _heat_map(figure: Figure, chart: Chart, accent: str) -> None:
    longest = max(len(name) + len(fonts.EAST_ASIAN.findall(name)) for name in chart.names)
    margin = 0.05 + 0.0085 * longest
    axes = figure.add_axes((margin, margin, 0.98 - margin, 0.98 - margin))
    cells = [
        (x, y, share) for y, row in enumerate(chart.grid) for x, share in enumerate(row) if share
    ]
    rows, columns = len(chart.grid), len(chart.grid[0])
    # The square root keeps a small error visible beside a full diagonal.
    colours = [
        palette.tint(accent if x == y else palette.ERROR, 0.08 + 0.92 * share**0.5)
        for x, y, share in cells
    ]
    squares = [
        [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
        for x, y, _ in cells
    ]
    axes.add_collection(PolyCollection(squares, facecolors=colours, linewidths=0))
    axes.set_xticks(range(columns), chart.names[:columns], rotation=90, fontsize=6.5)
    axes.set_yticks(range(rows), chart.names[:rows], fontsize=6.5)
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    figure.text(0.5 + margin / 2, 0.005, chart.x_label, ha="center", va="bottom", fontsize=9)
    figure.text(
        0.005, 0.5 + margin / 2, chart.y_label, ha="left", va="center", rotation=90, fontsize=9
    )


@contextmanager
def drawn(chart: Chart, accent: str, language: str, style: dict[str, Any]) -> Iterator[Figure]:
    """The figure, to be saved inside this block, where our style and `style` apply."""
    style = _STYLE | style
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", style]), warnings.catch_warnings():
        # For an SVG matplotlib only measures text, in its own wide font. The page's fonts draw it.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((6.9, 6.9) if chart.grid else _SIZE)
        figure.patch.set_visible(False)
        if chart.grid:
            _heat_map(figure, chart, accent)
        else:
            _lines(figure, chart, accent, language)
        yield figure


def draw_svg(name: str, chart: Chart, accent: str, language: str) -> str:
    saved = io.StringIO()
    with drawn(chart, accent, language, {"svg.hashsalt": name}) as figure:
        FigureCanvasSVG(figure).print_svg(  # type: ignore[no-untyped-call]
            saved, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    svg = saved.getvalue()
    without_prologue = svg[svg.index("<svg") :]
    tidied = re.sub(r"<[^>]+>", _tidied_tag, without_prologue)
    return re.sub(r">\n\s*<", "><", tidied)


def _tidied_tag(match: re.Match[str]) -> str:
    # Numbered ids would repeat among the charts of one page.
    tag = re.sub(r'^<g id="\w+(\.\w+)?_\d+"', "<g", match[0])
    tag = re.sub(r"font-family: [^;\"]*", f"font-family: {_FONT_STACK}", tag)
    if tag.startswith(("<path", "<use")):
        # Two decimals are finer than any printer.
        tag = re.sub(r"(\.\d\d)\d+", r"\1", tag)
    return re.sub(r"\s+", " ", tag)
