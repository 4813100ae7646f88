"""The layout of each kind of block in Word. No words are chosen here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from docx.document import Document
from docx.shared import Pt
from docx.text.paragraph import Paragraph as WordParagraph

from reportgen.escapes import printable
from reportgen.outputs.office import status_colour
from reportgen.outputs.word.markup import (
    append,
    border,
    element,
    styled,
    write,
    write_link,
    write_status,
)
from reportgen.outputs.word.pictures import add_picture
from reportgen.outputs.word.tables import Tables, keep_with_next
from reportgen.report import palette
from reportgen.report.blocks import (
    Block,
    Charts,
    Code,
    Figure,
    Finding,
    FourCells,
    Gauges,
    Heading,
    Matrix,
    Paragraph,
    Prose,
    SignOff,
    StatusLine,
    Steps,
    Table,
)

_PARAGRAPH_STYLES = {
    "headline": "Headline",
    "lead": "Lead",
    "normal": "Body Text",
    "small": "Small Print",
}
# What Word leaves free on both sides of a cell together, in points.
_AROUND_CHART = 11
# In points, and in steps of that.
_INDENT, _DEEPEST_INDENT = 18, 8


@dataclass(frozen=True)
class Layout:
    document: Document
    tables: Tables
    language: str
    # The titles of the sections that page one links to, by the names that are also their bookmarks.
    titles: Mapping[str, str]

    def line(self, style: str) -> WordParagraph:
        return styled(self.document.add_paragraph(), style)

    def add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self._add(block)

    def _add(self, block: Block) -> None:
        match block:
            case Heading():
                self.heading(block)
            case Paragraph():
                self._paragraph(block)
            case Prose():
                self._prose(block)
            case Code():
                self._prose(block.as_prose())
            case Steps():
                self._steps(block)
            case Table():
                self.tables.table(block)
            case FourCells():
                self.tables.four_cells(block)
            case Matrix():
                self.tables.matrix(block)
            case Gauges():
                self.tables.gauges(block)
            case StatusLine():
                self._status_line(block)
            case SignOff():
                self.tables.sign_off(block)
            case Charts():
                self._charts(block)
            case Finding():
                self._finding(block)
            case _:
                raise TypeError(f"Word has no layout for a {block.kind} block.")

    def heading(self, block: Heading) -> WordParagraph:
        # The report's title has a style of its own, so a section is Word's first level.
        line = self.line(f"Heading {block.level - 1}")
        write(line, block.text)
        return line

    def _paragraph(self, block: Paragraph) -> None:
        line = self.line(_PARAGRAPH_STYLES[block.size])
        if block.keep_with_next:
            line.paragraph_format.keep_with_next = True
        for span in block.spans:
            append(line, span.text, span.strong, palette.MUTED if block.muted else None)

    def _prose(self, block: Prose) -> None:
        """An item keeps the author's own number, so it is no list of Word's."""
        line = self.line("Body Text")
        steps = min(block.depth + block.is_quoted, _DEEPEST_INDENT)
        line.paragraph_format.left_indent = Pt(_INDENT * steps)
        if block.marker:
            line.paragraph_format.first_line_indent = Pt(-_INDENT)
            line.add_run(f"{block.marker}\t")
        for run in block.runs:
            written = line.add_run("\n".join(map(printable, run.text.expandtabs(4).split("\n"))))
            written.bold, written.italic = run.strong or None, run.emphasis or None
            if run.code:
                written.font.name = "Consolas"

    def _new_list(self) -> int:
        """The id of a numbering that starts again at 1."""
        numbering = self.document.part.numbering_part.element
        of_style = self.document.styles["List Number"].element.pPr.numPr.numId.val
        restarted = numbering.add_num(numbering.num_having_numId(of_style).abstractNumId.val)
        restarted.add_lvlOverride(ilvl=0).add_startOverride(1)
        return int(restarted.numId)

    def _steps(self, block: Steps) -> None:
        list_id = self._new_list()
        for step in block.items:
            line = self.line("List Number")
            numbered = element("numPr", element("ilvl", val=0), element("numId", val=list_id))
            line._p.get_or_add_pPr().append(numbered)
            write(line, step.text)
            if step.section is not None and step.section in self.titles:
                write(line, " ")
                write_link(line, self.titles[step.section], step.section)

    def _status_line(self, block: StatusLine) -> None:
        line = self.line("Body Text")
        write_status(line, block.status, block.label)
        append(line, block.text)

    def _finding(self, block: Finding) -> None:
        lines = [self.line("Finding") for _ in range(4 if block.waiver else 3)]
        for line in lines:
            edge = border("left", status_colour(block.status), 18, space=6)
            line._p.get_or_add_pPr().append(element("pBdr", edge))
            line.paragraph_format.left_indent = Pt(8)
            line.paragraph_format.keep_together = True
            line.paragraph_format.keep_with_next = line is not lines[-1]
        write_status(lines[0], block.status, block.status_name)
        append(lines[0], block.title, bold=True)
        append(lines[0], block.id, colour=palette.MUTED)
        write(lines[1], block.evidence)
        append(lines[1], block.why, colour=palette.MUTED)
        write(lines[2], block.cure_title, bold=True)
        append(lines[2], block.cure)
        if block.waiver:
            write(lines[3], block.waiver, bold=True)
        self.line("Table Gap")

    def _charts(self, block: Charts) -> None:
        across = 1 if any(figure.chart.grid for figure in block.figures) else 2
        for start in range(0, len(block.figures), across):
            self._chart_row(block.figures[start : start + across], across)

    def _chart_row(self, figures: Iterable[Figure], across: int) -> None:
        # matplotlib is slow to load, and many reports have no chart.
        from reportgen.report.charts.png import draw_png

        width = self.tables.room / across
        table = self.tables.start([width] * across, ruled=False)
        # Two rows keep the pictures level under captions of different lengths.
        captions = self.tables.add_row(table, "Caption")
        places = self.tables.add_row(table, "Table Text")
        for caption, place, figure in zip(captions, places, figures, strict=False):
            write(caption.paragraphs[0], figure.title)
            if figure.guide:
                write(styled(caption.add_paragraph(), "Table Note"), figure.guide)
            png = draw_png(figure.chart, self.tables.accent, self.language)
            add_picture(place.paragraphs[0], png, width - _AROUND_CHART, figure.alt)
        keep_with_next(table.rows[:1])
