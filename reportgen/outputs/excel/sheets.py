"""Which sheets there are, and what each holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reportgen.outputs.excel import tables
from reportgen.report.blocks import (
    Block,
    Charts,
    Finding,
    FourCells,
    Gauges,
    Heading,
    Matrix,
    Paragraph,
    Table,
)
from reportgen.report.words.wording import Wording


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
        elif findings and block is findings[0]:
            sheets.append(Sheet(section, title, tables.of_findings(findings, words.say)))
        for sheet in _sheets_of_block(block, section, title, words):
            sheet.notes[:0] = waiting
            sheets.append(sheet)
            waiting = []
            if last is None or not isinstance(block, Charts):
                last = sheet
    return [sheet for sheet in sheets if sheet.table.rows or sheet.table.totals]
