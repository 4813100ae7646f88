"""How well the scores rank the cases, and whether they mean what they say."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Charts, Figure, Medium
from reportgen.report.charts.figures import figures
from reportgen.report.compose import introduction, paragraph
from reportgen.report.exhibits.findings import finding_block
from reportgen.report.words.evidence import asked_for, told_in
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.wording import Wording
from reportgen.result.recalibration import RECALIBRATION

_CHARTS = ("confidence", "roc", "precision_recall", "histogram", "gains", "reliability")


def _guided(words: Wording, charts: list[Figure]) -> Charts:
    return Charts([replace(one, guide=words.say(f"scores.read.{one.name}")) for one in charts])


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    say, charts = words.say, figures(words, _CHARTS)
    if not charts:
        return
    only_confidence = [chart.name for chart in charts] == ["confidence"]
    yield introduction(say("scores.confidence_intro" if only_confidence else "scores.intro"))
    yield _guided(words, charts)


def _chart_of(words: Wording, check: str) -> str:
    if check == "score_inverted":
        return "roc"
    return "confidence" if words.result.checks[check].finding == "confidence" else "reliability"


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """Each finding on the scores that page one acts on, with its chart."""
    told = [name for name, section in told_in(words).items() if section == "scores"]
    recalibrates = RECALIBRATION in asked_for(words)
    for name in told:
        finding = worded_finding(words, name)
        if recalibrates and name == "miscalibration":
            yield paragraph(finding["evidence"])
        else:
            yield replace(finding_block(words, finding), why="")
    shown = dict.fromkeys([*told, *(["miscalibration"] if recalibrates else [])])
    if charts := figures(words, [_chart_of(words, name) for name in shown]):
        yield _guided(words, charts)
