"""The model against last period, against its challengers, and over time."""

from collections.abc import Iterator

from reportgen.report.blocks import Block, Medium
from reportgen.report.exhibits.challengers import against_challengers, challengers_in_brief
from reportgen.report.exhibits.over_time import over_time, over_time_in_brief
from reportgen.report.exhibits.pending import brief_outturns, outturns
from reportgen.report.exhibits.previous import against_previous, previous_in_brief, short_of_promise
from reportgen.report.words.wording import Wording


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    if previous := words.result.previous:
        yield from against_previous(words, previous, medium)
    yield from short_of_promise(words)
    yield from against_challengers(words)
    yield from over_time(words, medium)
    yield from outturns(words, medium)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    if previous := words.result.previous:
        yield from previous_in_brief(words, previous)
    yield from short_of_promise(words)
    yield from over_time_in_brief(words)
    yield from challengers_in_brief(words)
    yield from brief_outturns(words)
