"""Text, links and fields, and the bits of Word's XML that python-docx has no words for."""

import re
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import RGBColor
from docx.table import _Cell
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from reportgen.escapes import printable
from reportgen.outputs.office import status_colour
from reportgen.report import fonts

_MARKS = {"pass": "✓", "fail": "✗", "warn": "!", "inconclusive": "?"}
# Chinese sentences follow each other without a space.
_ENDS_WITH_OWN_SPACE = re.compile("[。：]$")


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """The tag and the attributes are in Word's main namespace."""
    made = OxmlElement(f"w:{tag}")
    for name, value in attributes.items():
        made.set(qn(f"w:{name}"), str(value))
    made.extend(children)
    return made


def rgb(colour: str) -> RGBColor:
    return RGBColor.from_string(colour.removeprefix("#"))


def shade(place: _Cell, colour: str) -> None:
    place._tc.get_or_add_tcPr().append(element("shd", val="clear", color="auto", fill=rgb(colour)))


def border(side: str, colour: str, eighths_of_point: int, space: int = 0) -> Any:
    return element(side, val="single", sz=eighths_of_point, space=space, color=rgb(colour))


def styled(paragraph: Paragraph, style: str) -> Paragraph:
    """By the style's id: python-docx would search all styles for each cell of each table."""
    paragraph._p.style = style.replace(" ", "")
    return paragraph


def write(paragraph: Paragraph, text: str, bold: bool = False, colour: str | None = None) -> Run:
    run = paragraph.add_run(printable(text))
    if bold:
        run.bold = True
    if colour:
        run.font.color.rgb = rgb(colour)
    if fonts.EAST_ASIAN.search(text):
        # Quotation marks then come from the East Asian font too.
        run._r.get_or_add_rPr().get_or_add_rFonts().set(qn("w:hint"), "eastAsia")
    return run


def append(paragraph: Paragraph, text: str, bold: bool = False, colour: str | None = None) -> None:
    """After what the paragraph already says, as one word follows another."""
    before = paragraph.text
    if before and not _ENDS_WITH_OWN_SPACE.search(before):
        text = f" {text}"
    write(paragraph, text, bold, colour)


def write_status(paragraph: Paragraph, status: str, text: str) -> None:
    marked = f"{_MARKS.get(status, '–')}\N{NO-BREAK SPACE}{text}"
    write(paragraph, marked, bold=True, colour=status_colour(status))


def write_link(paragraph: Paragraph, text: str, bookmark: str) -> None:
    run = write(paragraph, text)
    run._r.style = "Hyperlink"
    paragraph._p.append(element("hyperlink", run._r, anchor=bookmark))


def write_field(paragraph: Paragraph, instruction: str) -> None:
    """Word fills it in when it lays out the pages."""
    code = element("instrText")
    code.text = instruction
    paragraph.add_run()._r.append(element("fldChar", fldCharType="begin"))
    paragraph.add_run()._r.append(code)
    paragraph.add_run()._r.append(element("fldChar", fldCharType="separate"))
    paragraph.add_run("1")
    paragraph.add_run()._r.append(element("fldChar", fldCharType="end"))


def add_bookmark(paragraph: Paragraph, name: str, number: int) -> None:
    paragraph.runs[0]._r.addprevious(element("bookmarkStart", id=number, name=name))
    paragraph._p.append(element("bookmarkEnd", id=number))
