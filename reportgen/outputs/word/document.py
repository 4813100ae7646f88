"""The document: its pages, page one's head, and the sections in order."""

import io
from collections.abc import Mapping

import docx
from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph

from reportgen.i18n import clipped
from reportgen.outputs import office
from reportgen.outputs.rendering import Job
from reportgen.outputs.word.layout import Layout
from reportgen.outputs.word.markup import (
    add_bookmark,
    append,
    element,
    shade,
    styled,
    write,
    write_field,
    write_link,
)
from reportgen.outputs.word.pictures import add_logo
from reportgen.outputs.word.styles import define_styles
from reportgen.outputs.word.tables import Tables
from reportgen.report import palette
from reportgen.report.blocks import Heading
from reportgen.report.outline import outline_of
from reportgen.report.page_one.page import PageOne, page_one
from reportgen.report.page_one.sentences import Summary, summary_of
from reportgen.report.words.wording import Wording
from reportgen.result import Result

# In millimetres.
_PAGE_SIZES = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
_MARGIN = 17
_STAMP_SHARE = 0.27
# In characters.
_TITLE_IN_HEADER = 90
_ABOUT = "about"


def _set_page(document: Document, size: str) -> float:
    """Returns the room between the margins, in points."""
    width, height = _PAGE_SIZES[size]
    page = document.sections[0]
    page.page_width, page.page_height = Mm(width), Mm(height)
    page.left_margin = page.right_margin = page.bottom_margin = Mm(_MARGIN)
    page.top_margin = Mm(_MARGIN + 1)
    page.header_distance = page.footer_distance = Mm(9)
    return float(Mm(width - 2 * _MARGIN).pt)


def _set_properties(document: Document, words: Wording) -> None:
    properties = document.core_properties
    properties.title = office.title_property(words)
    properties.author = properties.last_modified_by = "reportgen"
    properties.comments = ""
    properties.language = words.say.conventions.tag
    properties.created = properties.modified = office.moment_of(words.result)
    # The template brings a preview of an empty page.
    relations = document.part.package.rels
    for key, relation in list(relations.items()):
        if relation.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            del relations[key]


def _write_left(line: Paragraph, text: str, room: float) -> None:
    """What is written next stands at the right margin."""
    line.paragraph_format.tab_stops.add_tab_stop(Pt(room), WD_TAB_ALIGNMENT.RIGHT)
    write(line, text)
    line.add_run().add_tab()


def _add_header_and_footer(document: Document, words: Wording, stamp: str, room: float) -> None:
    page = document.sections[0]
    # Page one says both in large type.
    page.different_first_page_header_footer = True
    header = page.header.paragraphs[0]
    _write_left(header, clipped(words.title, _TITLE_IN_HEADER), room)
    write(header, stamp, bold=True)
    notice = office.rows_notice(words)
    for footer in (page.first_page_footer, page.footer):
        line = footer.paragraphs[0]
        _write_left(line, notice, room)
        write_field(line, "PAGE")
        write(line, " / ")
        write_field(line, "NUMPAGES")


def _add_masthead(layout: Layout, result: Result, first: PageOne, summary: Summary) -> None:
    if result.figures.logo:
        add_logo(layout.line("Normal"), result.figures.logo, first.logo_alt)
    tables = layout.tables
    table = tables.start([tables.room * (1 - _STAMP_SHARE), tables.room * _STAMP_SHARE], False)
    # The title lines up with the text below it.
    flush = element("tblCellMar", element("left", w=0, type="dxa"))
    table._tbl.tblPr.xpath("w:tblLook")[0].addprevious(flush)
    names, stamp = tables.add_row(table, "Title")
    write(names.paragraphs[0], first.title)
    write(styled(names.add_paragraph(), "Subtitle"), summary.dateline)
    ink, paper = office.stamp_colours(result)
    shade(stamp, paper)
    stamp.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
    line = styled(stamp.paragraphs[0], "Conclusion")
    line.alignment = WD_ALIGN_PARAGRAPH.CENTER
    write(line, summary.conclusion, colour=ink)


def _add_about(layout: Layout, first: PageOne, summary: Summary) -> None:
    if not (summary.about or first.pointer):
        return
    line = layout.line("Small Print")
    for name, text in summary.about:
        append(line, name, bold=True, colour=palette.MUTED)
        # A label is not left alone at the end of a line.
        write(line, f"\N{NO-BREAK SPACE}{text}\N{EN SPACE}", colour=palette.MUTED)
    if first.pointer:
        write_link(line, first.pointer, _ABOUT)


def _add_contents(layout: Layout, title: str, titles: Mapping[str, str]) -> None:
    """Links without page numbers, which only Word could know."""
    layout.heading(Heading(title, level=2))
    line = layout.line("Body Text")
    for index, (name, text) in enumerate(titles.items()):
        if index:
            write(line, "  ·  ", colour=palette.MUTED)
        write_link(line, text, name)


def render_docx(job: Job) -> bytes:
    words, result = job.words, job.result
    summary, (sections, annex, has_contents) = summary_of(words), outline_of(words, "paper")
    first = page_one(words, summary)
    accent, language = palette.readable(result.spec.report.accent), result.spec.language

    document = docx.Document()
    define_styles(document, accent, language)
    room = _set_page(document, result.spec.report.page)
    _set_properties(document, words)
    _add_header_and_footer(document, words, summary.conclusion, room)
    titles = {name: words.say(f"sections.{name}") for name in sections}
    linked = {name: title for name, title in titles.items() if name not in annex}
    layout = Layout(document, Tables(document, accent, room), language, linked)

    _add_masthead(layout, result, first, summary)
    _add_about(layout, first, summary)
    layout.add([*first.acceptable, *first.mistakes, *first.certainty, *first.actions])
    on_page_one = len(document.paragraphs)
    if first.moved:
        layout.add(first.moved)
        add_bookmark(document.paragraphs[on_page_one], _ABOUT, 0)
    if has_contents:
        _add_contents(layout, words.say("sections.contents"), titles)
    for number, (name, blocks) in enumerate(sections.items(), 1):
        if [name] == annex[:1]:
            layout.heading(Heading(words.say("sections.annex"), level=2))
        title = Heading(titles[name], level=3 if name in annex else 2)
        add_bookmark(layout.heading(title), name, number)
        layout.add(blocks)
    if later := document.paragraphs[on_page_one:]:
        later[0].paragraph_format.page_break_before = True

    saved = io.BytesIO()
    document.save(saved)
    return office.repeatable(saved.getvalue())
