"""The marks in .ods."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from reportgen.sources.formats.workbooks.marks import Mark, Marks

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_TYPE, _VALUE, _FORMULA = f"{_OFFICE}value-type", f"{_OFFICE}value", f"{_TABLE}formula"
_RESULTS = {f"{_OFFICE}{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-")}
# Programs other than LibreOffice show an error by its text alone.
_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE)!)|Err:\d+")


def _state(cell: Element, calculated: bool) -> Mark | None:
    if "error" in (cell.get(_CALC_TYPE), cell.get(_TYPE)):
        return "error"
    if cell.get(_FORMULA) is None:
        return None
    text = cell.findtext(_PARAGRAPH)
    if _RESULTS.isdisjoint(cell.keys()) and (text is None or (not text and not calculated)):
        return "no_result"
    if _ERROR.fullmatch(text or ""):
        return "error"
    return None if calculated else "zero" if float(cell.get(_VALUE, 1)) == 0 else "result"


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _add_row(marks: Marks, row: Element, top: int, bottom: int, calculated: bool) -> None:
    right = -1
    for cell in row:
        left, right = right + 1, right + _count(cell, "columns-repeated")
        if cell.get(_TYPE) or cell.get(_FORMULA) or not _RESULTS.isdisjoint(cell.keys()):
            shown: Mark | None = "percent" if cell.get(_TYPE) == "percentage" else None
            marks.add((top, left, bottom, right), _state(cell, calculated), shown)
            if (height := _count(cell, "rows-spanned")) > 1:
                marks.areas["merged"].append((top, left, top + height - 1, left))


def ods_marks(archive: ZipFile) -> dict[str, Marks]:
    # Each of the spreadsheet programs that write the format has this word in its name.
    calculated = "meta.xml" in archive.namelist() and b"Office" in archive.read("meta.xml")
    sheets, marks, bottom = {}, Marks(), -1
    with archive.open("content.xml") as stream:
        for _, element in ElementTree.iterparse(stream):
            if element.tag == f"{_TABLE}table-row":
                top, bottom = bottom + 1, bottom + _count(element, "rows-repeated")
                _add_row(marks, element, top, bottom, calculated)
                element.clear()
            elif element.tag == f"{_TABLE}table":
                sheets[element.get(f"{_TABLE}name", "")] = marks
                marks, bottom = Marks(), -1
    return sheets
