"""The cells of an .xlsx sheet that show an error such as #N/A. Calamine reads them as empty."""

import zipfile
from pathlib import Path
from xml.etree import ElementTree

_CHUNK = 1 << 22


def column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _member_of(archive: zipfile.ZipFile, sheet: str) -> str | None:
    """The name of the sheet's XML in the archive."""
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(archive.namelist()):
        return None
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for entry in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if entry.get("name") == sheet:
            ids = (value for name, value in entry.items() if name.endswith("}id"))
            target = targets.get(next(ids, None), "")
            member = "xl/" + target.removeprefix("/").removeprefix("xl/")
            return member if member in archive.namelist() else None
    return None


def _mentions_errors(archive: zipfile.ZipFile, member: str) -> bool:
    """Far quicker than parsing, which most sheets are spared."""
    tail = b""
    with archive.open(member) as stream:
        while chunk := stream.read(_CHUNK):
            text = tail + chunk
            if b't="e"' in text or b"t='e'" in text:
                return True
            tail = text[-4:]
    return False


def error_cells(path: Path, sheet: str) -> list[tuple[int, int]]:
    """Each one's row and column, from 0."""
    if not zipfile.is_zipfile(path):
        return []
    with zipfile.ZipFile(path) as archive:
        member = _member_of(archive, sheet)
        if member is None or not _mentions_errors(archive, member):
            return []
        cells, row = [], 0
        with archive.open(member) as stream:
            for _, element in ElementTree.iterparse(stream):
                if element.tag.rpartition("}")[2] != "row":
                    continue
                # A row or cell without an address follows the one before it.
                row, column = int(element.get("r", row + 1)), 0
                for cell in element:
                    letters = cell.get("r", "").rstrip("0123456789")
                    column = column_number(letters.encode()) or column + 1
                    if cell.get("t") == "e":
                        cells.append((row - 1, column - 1))
                element.clear()
    return cells
