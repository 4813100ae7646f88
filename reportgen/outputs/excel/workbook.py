"""The workbook: a first sheet with the conclusion and the contents, then a sheet for each table."""

import io
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from reportgen.outputs import office
from reportgen.outputs.excel.pen import Pen, currency_signs, height_of
from reportgen.outputs.excel.sheets import Sheet, by_name, sheet_name, sheets_of, text_of
from reportgen.outputs.excel.tables import in_plain_columns
from reportgen.outputs.rendering import Job
from reportgen.report import palette
from reportgen.report.blocks import Block, Cell, Gauges, Heading, Paragraph, Prose, Steps, Table
from reportgen.report.exhibits.commentary import on_the_sections
from reportgen.report.outline import outline_of
from reportgen.report.page_one.page import PageOne, page_one
from reportgen.report.page_one.sentences import Summary, summary_of
from reportgen.report.words.wording import Wording

# Excel's codes.
_PAPERS = {"A4": 9, "Letter": 1}
# Widths, in characters.
_COVER_WIDTHS = [36.0, 72.0]
_NARROWEST, _WIDEST, _WIDEST_HEAD, _WIDEST_FROZEN = 11, 66, 14, 45
_NOTES_WIDTH = 90
_INDENT = 2
# For bold type and wide letters.
_SLACK = 1.1
# More would not fit the tallest row that Excel allows.
_LONGEST_PASSAGE = 1_200
# Above it are the title and the way back to the contents.
_TABLE_ROW = 3


def _all_sheets(words: Wording, first: PageOne) -> Iterator[Sheet]:
    for block in first.acceptable:
        if isinstance(block, Gauges):
            yield from sheets_of(block.value_title, [block], words)
    if isinstance(heading := first.mistakes[0], Heading):
        yield from sheets_of(heading.text, first.mistakes, words, by_captions=True)
    yield from sheets_of(words.say("about.heading"), first.moved, words)
    for name, blocks in outline_of(words, "sheet").sections.items():
        yield from sheets_of(words.say(f"sections.{name}"), blocks, words)


def _add_page(pen: Pen, name: str, words: Wording) -> Any:
    page = pen.book.add_worksheet(name)
    page.hide_gridlines(2)
    page.set_paper(_PAPERS[words.result.spec.report.page])
    page.fit_to_pages(1, 0)
    notice = office.rows_notice(words)
    page.set_footer(f"&L{notice.replace('&', '&&')}&R&P / &N")
    # A label such as 007 is a text on purpose.
    page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return page


def _passages(blocks: Sequence[Block], accent: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each text with its look."""
    for block in blocks:
        match block:
            case Heading():
                yield "", {}
                yield block.text, {"bold": True, "font_size": 13, "font_color": accent}
            case Paragraph(size="headline"):
                yield text_of(block), {"bold": True, "font_size": 13}
            case Paragraph():
                yield text_of(block), {}
            case Prose():
                for line in block.text.split("\n"):
                    parts = textwrap.wrap(line, _LONGEST_PASSAGE, break_on_hyphens=False)
                    yield from ((part, {"indent": block.depth}) for part in parts)
            case Steps():
                for number, step in enumerate(block.items, 1):
                    yield f"{number}. {step.text}", {}


def _write_cover(
    pen: Pen, words: Wording, first: PageOne, summary: Summary, sheets: Mapping[str, Sheet]
) -> None:
    contents = words.say("sections.contents")
    page, rows = _add_page(pen, sheet_name(contents), words), count()
    for column, width in enumerate(_COVER_WIDTHS):
        page.set_column(column, column, width)

    def write(text: str, **look: Any) -> None:
        pen.passage(page, next(rows), _COVER_WIDTHS, text, **look)

    ink, paper = office.stamp_colours(words.result)
    write(words.title, bold=True, font_size=18)
    write(summary.dateline, font_color=palette.MUTED)
    write(summary.conclusion, bold=True, font_size=14, font_color=ink, bg_color=paper)
    if notice := office.rows_notice(words):
        write(notice, bold=True)
    for name, text in summary.about:
        write(f"{name} {text}", font_color=palette.MUTED)
    blocks = [*first.acceptable, *first.certainty, *first.actions, *first.moved]
    blocks += [*on_the_sections(words), Heading(contents)]
    for text, look in _passages(blocks, pen.accent):
        write(text, **look)
    section = None
    for row, (name, sheet) in zip(rows, sheets.items(), strict=False):
        if sheet.section != section:
            section = sheet.section
            pen.text(page, row, 0, section, bold=True, text_wrap=True)
        number, *_ = name.split()
        pen.link(page, row, 1, f"{number} {sheet.title}", name)


def _width_needed(cell: Cell, signs: tuple[str, str]) -> int:
    if cell.number:
        sign = "".join(signs) if cell.number.kind == "money" else ""
        return office.width_of(f"{sign}{cell.number.value:,.4f}")
    return office.width_of(cell.text)


def _widths(table: Table, signs: tuple[str, str]) -> list[float]:
    widths: list[float] = []
    columns = zip(*(row.cells for row in (*table.rows, *table.totals)), strict=True)
    for index, cells in enumerate(columns):
        title = office.width_of(table.head[index].text) if table.head else 0
        widest = max(_width_needed(cell, signs) for cell in cells)
        needed = max(_NARROWEST, min(title + 1, _WIDEST_HEAD), widest)
        widths.append(_SLACK * min(needed, _WIDEST) + _INDENT)
    return widths


def _row_height(cells: Sequence[Cell], widths: Sequence[float]) -> float:
    """Not every program fits a row to its wrapped text when it opens the file."""
    texts = ["" if cell.number else cell.text for cell in cells]
    return max(height_of(text, width) for text, width in zip(texts, widths, strict=True))


def _write_head(pen: Pen, page: Any, table: Table, widths: Sequence[float]) -> None:
    look = {"bold": True, "font_color": "#ffffff", "bg_color": pen.accent, "valign": "vcenter"}
    for column, cell in enumerate(table.head):
        has_numbers = any(row.cells[column].number for row in table.rows)
        align = "right" if has_numbers else "left"
        pen.text(page, _TABLE_ROW, column, cell.text, align=align, indent=1, text_wrap=True, **look)
    page.set_row(_TABLE_ROW, _row_height(table.head, widths))
    page.repeat_rows(_TABLE_ROW)
    page.freeze_panes(_TABLE_ROW + 1, 1 if widths[0] <= _WIDEST_FROZEN else 0)


def _write_notes(
    pen: Pen, page: Any, start: int, notes: Sequence[str], widths: list[float]
) -> None:
    spanned: list[float] = []
    for width in [*widths, *[_NARROWEST] * _NOTES_WIDTH]:
        if sum(spanned) >= _NOTES_WIDTH:
            break
        spanned.append(width)
    for row, note in enumerate(notes, start):
        pen.passage(page, row, spanned, note, font_color=palette.MUTED)


def _write_sheet(pen: Pen, words: Wording, name: str, sheet: Sheet) -> None:
    say, page = words.say, _add_page(pen, name, words)
    range_title = say("table.interval")
    table = in_plain_columns(sheet.table, range_title, say("table.note"))
    widths = _widths(table, pen.signs)
    page.set_landscape()
    for column, width in enumerate(widths):
        page.set_column(column, column, width)
    pen.text(page, 0, 0, sheet.title, bold=True, font_size=14)
    pen.link(page, 1, 0, say("sections.contents"), sheet_name(say("sections.contents")))
    if table.head:
        _write_head(pen, page, table, widths)
    start = _TABLE_ROW + bool(table.head)
    rows = [*table.rows, *table.totals]
    for index, row in enumerate(rows):
        look: dict[str, Any] = {"bottom": 1, "bottom_color": palette.RULE, "bold": row.strong}
        if index >= len(table.rows):
            look["bg_color"] = palette.tint(pen.accent, 0.07)
        page.set_row(start + index, _row_height(row.cells, widths))
        for column, cell in enumerate(row.cells):
            pen.cell(page, start + index, column, cell, **look)
    _write_notes(pen, page, start + len(rows) + 1, sheet.notes, widths)


def render_xlsx(job: Job) -> bytes:
    words, result = job.words, job.result
    summary = summary_of(words)
    first = page_one(words, summary)
    sheets = by_name(list(_all_sheets(words, first)))
    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        title = office.title_property(words)
        book.set_properties(
            {"title": title, "author": "reportgen", "created": office.moment_of(result)}
        )
        pen = Pen(book, palette.readable(result.spec.report.accent), currency_signs(words.say))
        _write_cover(pen, words, first, summary, sheets)
        for name, sheet in sheets.items():
            _write_sheet(pen, words, name, sheet)
    return office.repeatable(saved.getvalue())
