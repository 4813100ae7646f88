"""The marks in .xlsx and .xlsm."""

import io
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from reportgen.sources.formats.workbooks.marks import Mark, Marks, percent_styles

_STYLES = "xl/styles.xml"
_CELL = re.compile(rb'<(?:\w+:)?c(?: [^>]*?\br="([A-Z]+)(\d+)"[^>]*|(?:\s[^>]*)?)(?<!/)>')
_FORMULA = rb"<(?:/(?:\w+:)?f>|(?:\w+:)?f\s[^>]*/>)"
_WITHOUT_RESULT = rb"(?!<(?:\w+:)?v>[^<])"
_DURATION_FORMAT = re.compile(
    rb'(?<=numFmtId=")46(?=")|(?<=formatCode=")[^"]*\[[hms]+\][^"]*', re.I
)


def part(archive: ZipFile, name: str) -> str | None:
    """The member of that name, in any letter case."""
    return next(
        (n for n in archive.namelist() if n.replace("\\", "/").lower() == name.lower()), None
    )


def _xml(archive: ZipFile, name: str) -> Element:
    member = part(archive, name)
    return ElementTree.fromstring(archive.read(member)) if member else Element("absent")


def linked_parts(archive: ZipFile, workbook: str) -> dict[str, str]:
    """The members that the workbook links to, by the link's id."""
    targets = {
        link.get("Id", ""): link.get("Target", "").removeprefix("/").removeprefix("xl/")
        for link in _xml(archive, f"xl/_rels/{workbook}.rels")
    }
    return {key: name for key, target in targets.items() if (name := part(archive, f"xl/{target}"))}


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Cut between rows, unless a row is longer than a chunk."""
    tail = b""
    while chunk := stream.read(1 << 22):
        text, _, tail = (tail + chunk).rpartition(b"row>" if b"row>" in chunk else b">")
        yield text + b">"


def _unmarked(stream: IO[bytes], calculated: bool) -> Marks | None:
    """The size of a sheet that has nothing to mark, found far more quickly than by parsing."""
    marks, suspect = Marks(), re.compile(_FORMULA + (_WITHOUT_RESULT if calculated else b""))
    for text in _chunks(stream):
        cells = _CELL.findall(text)
        letters = {letter for letter, _ in cells}
        if b"" in letters or b't="e"' in text or b"t='e'" in text or suspect.search(text):
            return None
        marks.rows = max([marks.rows, *map(int, {row for _, row in cells})])
        marks.columns = max([marks.columns, *map(_column_number, letters)])
        marks.values += len(cells)
    return marks


def _state(cell: Element, namespace: str, calculated: bool) -> Mark | None:
    kind, result = cell.get("t"), cell.findtext(f"{namespace}v")
    if cell.find(f"{namespace}f") is None or kind == "inlineStr":
        return "error" if kind == "e" else None
    if result is None or (not result and kind != "str"):
        return "no_result"
    if kind == "e":
        return "error"
    return None if calculated else "zero" if result == "0" else "result"


def _parsed(stream: IO[bytes], calculated: bool, percents: set[int]) -> Marks:
    marks, row = Marks(), -1
    for _, element in ElementTree.iterparse(stream):
        if not element.tag.endswith("}row"):
            continue
        # A row or cell without an address follows the one before it.
        row, column = int(element.get("r", row + 2)) - 1, -1
        namespace = element.tag.removesuffix("row")
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789").upper()
            column = _column_number(letters.encode()) - 1 if letters else column + 1
            if len(cell):
                shown: Mark | None = "percent" if int(cell.get("s") or 0) in percents else None
                marks.add((row, column, row, column), _state(cell, namespace, calculated), shown)
        element.clear()
    return marks


def _is_calculated(archive: ZipFile, book: Element) -> bool:
    """A library asks for a calculation on opening. Only a program lists the order of its own."""
    asks = any(
        setting.get("fullCalcOnLoad") in ("1", "true") or setting.get("calcOnSave") == "0"
        for setting in book.iterfind("{*}calcPr")
    )
    return not asks or part(archive, "xl/calcChain.xml") is not None


def _percent_styles(styles: Element) -> set[int]:
    codes = {
        int(entry.get("numFmtId", 0)): entry.get("formatCode", "")
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return percent_styles(used, codes)


def xlsx_marks(archive: ZipFile, wanted: Callable[[str], bool], percents: bool) -> dict[str, Marks]:
    book, parts = _xml(archive, "xl/workbook.xml"), linked_parts(archive, "workbook.xml")
    calculated = _is_calculated(archive, book)
    styles = _percent_styles(_xml(archive, _STYLES)) if percents else set()
    sheets = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        name = sheet.get("name", "")
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        if link in parts and wanted(name):
            with archive.open(parts[link]) as quick, archive.open(parts[link]) as whole:
                marks = None if styles else _unmarked(quick, calculated)
                sheets[name] = marks or _parsed(whole, calculated, styles)
    return sheets


def without_durations(path: Path) -> io.BytesIO:
    """A copy in which a cell that is formatted as a duration is a plain number."""
    copy = io.BytesIO()
    with ZipFile(path) as old, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            with old.open(name) as source, new.open(name, "w") as target:
                if name.lower() == _STYLES:
                    target.write(_DURATION_FORMAT.sub(b"0", source.read()))
                else:
                    shutil.copyfileobj(source, target)
    copy.seek(0)
    return copy
