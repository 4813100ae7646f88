"""How well the scores rank the cases, and whether they mean what they say."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Charts, Medium
from reportgen.report.charts.figures import figures
from reportgen.report.compose import introduction
from reportgen.report.words.wording import Wording

_CHARTS = ("confidence", "roc", "precision_recall", "histogram", "gains", "reliability")


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    say, charts = words.say, figures(words, _CHARTS)
    if not charts:
        return
    only_confidence = [chart.name for chart in charts] == ["confidence"]
    yield introduction(say("scores.confidence_intro" if only_confidence else "scores.intro"))
    yield Charts([replace(chart, guide=say(f"scores.read.{chart.name}")) for chart in charts])


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    if is_evidence:
        yield from blocks(words, "paper")
