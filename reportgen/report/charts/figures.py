"""The charts that a section names, as blocks."""

from collections.abc import Iterable

from reportgen.report.blocks import Figure
from reportgen.report.charts.catalogue import charts_of
from reportgen.report.charts.values import values_of
from reportgen.report.words.wording import Wording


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
