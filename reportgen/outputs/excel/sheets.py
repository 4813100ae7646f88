"""Which sheets there are, what each holds, and what it is called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from reportgen.escapes import printable
from reportgen.outputs.excel import tables
from reportgen.report.blocks import (
    Block,
    Charts,
    Code,
    Finding,
    FourCells,
    Gauges,
    Heading,
    Matrix,
    Paragraph,
    Table,
)
from reportgen.report.words.wording import Wording

# In units of UTF-16, which is how Excel counts.
_LONGEST_NAME = 31
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\s]+")


@dataclass(frozen=True)
class Sheet:
    section: str
    title: str
    table: Table
    # The sentences that stand around the table in the report.
    notes: list[str] = field(default_factory=list)
    # Names the sheet in place of a title that is a whole sentence, as a chart's is.
    topic: str | None = None


def text_of(paragraph: Paragraph) -> str:
    return " ".join(span.text for span in paragraph.spans)


def _is_caption(paragraph: Paragraph) -> bool:
    return paragraph.keep_with_next and all(span.strong for span in paragraph.spans)


def _sheets_of_block(block: Block, section: str, title: str, words: Wording) -> Iterator[Sheet]:
    say, classes = words.say, words.result.classes
    match block:
        case Table():
            yield Sheet(section, title, block)
        case Gauges():
            notes = [block.more] if block.more else []
            yield Sheet(section, title, tables.of_gauges(block, say), notes)
        case FourCells():
            yield Sheet(section, title, tables.of_four_cells(block, say))
        case Matrix():
            yield Sheet(section, title, tables.of_matrix(block, classes))
        case Charts():
            for figure in block.figures:
                chart = figure.chart
                table = tables.of_chart(chart, say, classes)
                notes = [figure.guide] if figure.guide else []
                topic = section if chart.grid else chart.y_label or chart.x_label
                yield Sheet(section, figure.title, table, notes, topic)


def sheets_of(
    section: str, blocks: Sequence[Block], words: Wording, by_captions: bool = False
) -> list[Sheet]:
    """A sentence goes with the table that it introduces, or else the last under its heading.

    Page one has no heading over each table, so there a bold caption gives the title.
    """
    sheets: list[Sheet] = []
    title, last = section, None
    waiting: list[str] = []
    findings = [block for block in blocks if isinstance(block, Finding)]
    for block in blocks:
        if isinstance(block, Heading):
            title, last, waiting = block.text, None, []
        elif isinstance(block, Paragraph) and by_captions and _is_caption(block):
            title, last = text_of(block), None
        elif isinstance(block, Paragraph):
            notes = waiting if last is None or block.keep_with_next else last.notes
            notes.append(text_of(block))
        elif isinstance(block, Code):
            waiting += block.text.split("\n")
        elif findings and block is findings[0]:
            sheets.append(Sheet(section, title, tables.of_findings(findings, words.say)))
        for sheet in _sheets_of_block(block, section, title, words):
            sheet.notes[:0] = waiting
            sheets.append(sheet)
            waiting = []
            if last is None or not isinstance(block, Charts):
                last = sheet
    return [sheet for sheet in sheets if sheet.table.rows or sheet.table.totals]


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _shortened(text: str, room: int) -> str:
    """After a whole word where that keeps enough, since a part of a number is another number."""
    if _length(text) <= room:
        return text
    fitting = text[:room]
    while _length(fitting) > room:
        fitting = fitting[:-1]
    whole_words, _, _ = fitting.rpartition(" ")
    kept = whole_words if len(whole_words) > room / 2 else fitting[:-1]
    return kept.rstrip(" ,;·") + "…"


def sheet_name(title: str, room: int = _LONGEST_NAME) -> str:
    """A name that Excel accepts."""
    return _shortened(_NOT_IN_A_NAME.sub(" ", printable(title)).strip(), room)


def _told_apart(sheet: Sheet, sheets: Sequence[Sheet]) -> Sheet:
    """Where tables share a title, each adds the first column that only it has."""
    namesakes = [other for other in sheets if other.title == sheet.title and other is not sheet]
    if not namesakes:
        return sheet
    theirs = {cell.text for other in namesakes for cell in other.table.head}
    own = [cell.text for cell in sheet.table.head if cell.text and cell.text not in theirs]
    return replace(sheet, title=f"{sheet.title} · {own[0]}") if own else sheet


def by_name(sheets: Sequence[Sheet]) -> dict[str, Sheet]:
    """Each name starts with the sheet's number. One that comes again ends in (2), (3) and so on."""
    named = {}
    uses: Counter[str] = Counter()
    for number, sheet in enumerate((_told_apart(one, sheets) for one in sheets), 1):
        start = f"{number} "
        room = _LONGEST_NAME - len(start)
        topic = sheet.topic or sheet.title
        name = sheet_name(topic, room)
        uses[name] += 1
        if uses[name] > 1:
            end = f" ({uses[name]})"
            name = sheet_name(topic, room - len(end)) + end
        named[start + name] = sheet
    return named
