"""The marks in .xlsb and .xls, by the records of Microsoft's [MS-XLSB] and [MS-XLS]."""

from collections.abc import Callable, Iterator
from pathlib import Path
from struct import iter_unpack, unpack_from
from zipfile import ZipFile

from olefile import OleFileIO

from reportgen.sources.formats.workbooks.marks import Mark, Marks, percent_styles
from reportgen.sources.formats.workbooks.xlsx import linked_parts, part

Records = Iterator[tuple[int, bytes]]

_BRT_ROW, _BRT_FORMAT, _BRT_XF, _BRT_SHEET, _BRT_MERGED, _BRT_CELL_XFS = 0, 44, 47, 156, 176, 617
_BRT_CELLS, _BRT_SHORT_CELLS = range(1, 19), range(12, 19)
_BRT_BLANKS, _BRT_ERRORS = (1, 12), (3, 11, 14)

_BOF, _EOF, _FILEPASS, _SHEET, _FORMAT, _XF = 0x809, 0x0A, 0x2F, 0x85, 0x41E, 0xE0
_FORMULA, _BOOLERR, _MULRK, _MERGED, _SAVE_RECALC, _RECALC_ID = 0x06, 0x205, 0xBD, 0xE5, 0x5F, 0x1C1
# With Number, RK, LabelSst, Label and RString.
_VALUES = {_FORMULA, _BOOLERR, 0x203, 0x27E, 0xFD, 0x204, 0xD6}
_BIFF8 = b"\x00\x06"


def _varint(content: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    number = 0
    for index in range(4):
        number |= (content[at + index] & 0x7F) << 7 * index
        if content[at + index] < 0x80:
            break
    return number, at + index + 1


def _xlsb_records(archive: ZipFile, name: str) -> Records:
    member = part(archive, name)
    content, at = archive.read(member) if member else b"", 0
    while at < len(content):
        kind, at = _varint(content, at)
        size, at = _varint(content, at)
        yield kind, content[at : at + size]
        at += size


def _wide_text(data: bytes, at: int) -> tuple[str, int]:
    """The text, and where it ends. A length of -1 stands for none."""
    end = at + 4 + 2 * max(unpack_from("<i", data, at)[0], 0)
    return data[at + 4 : end].decode("utf-16-le", "replace"), end


def _xlsb_percent_styles(records: Records) -> set[int]:
    codes: dict[int, str] = {}
    styles: list[int] = []
    for kind, data in records:
        if kind == _BRT_FORMAT:
            codes[unpack_from("<H", data)[0]] = _wide_text(data, 2)[0]
        elif kind == _BRT_CELL_XFS:
            styles.clear()
        elif kind == _BRT_XF:
            styles += unpack_from("<H", data, 2)
    return percent_styles(styles, codes)


def _xlsb_sheet(records: Records, percents: set[int]) -> Marks:
    marks, row, column = Marks(), 0, -1
    for kind, data in records:
        if kind == _BRT_ROW:
            row, column = unpack_from("<I", data)[0], -1
        elif kind in _BRT_CELLS:
            # A short cell has no address, and follows the one before it.
            is_short = kind in _BRT_SHORT_CELLS
            column = column + 1 if is_short else unpack_from("<I", data)[0]
            style = unpack_from("<I", data, 0 if is_short else 4)[0] & 0xFFFFFF
            shown: Mark | None = "percent" if style in percents else None
            if kind not in _BRT_BLANKS:
                marks.add((row, column, row, column), "error" if kind in _BRT_ERRORS else shown)
        elif kind == _BRT_MERGED:
            top, bottom, left, right = unpack_from("<4I", data)
            marks.areas["merged"].append((top, left, bottom, right))
    return marks


def xlsb_marks(archive: ZipFile, wanted: Callable[[str], bool]) -> dict[str, Marks]:
    parts, sheets = linked_parts(archive, "workbook.bin"), {}
    percents = _xlsb_percent_styles(_xlsb_records(archive, "xl/styles.bin"))
    for kind, data in _xlsb_records(archive, "xl/workbook.bin"):
        if kind == _BRT_SHEET:
            link, end = _wide_text(data, 8)
            name, _ = _wide_text(data, end)
            if link in parts and wanted(name):
                sheets[name] = _xlsb_sheet(_xlsb_records(archive, parts[link]), percents)
    return sheets


def _xls_records(content: bytes, at: int) -> Records:
    """Of the part that begins there, without those of the charts inside it."""
    depth = 0
    while at + 4 <= len(content):
        kind, size = unpack_from("<2H", content, at)
        depth += (kind == _BOF) - (kind == _EOF)
        if not depth:
            return
        if depth == 1:
            yield kind, content[at + 4 : at + 4 + size]
        at += 4 + size


def _xls_formula(result: bytes, calculated: bool) -> Mark | None:
    # A result that is no number ends in two full bytes, and begins with its type.
    kind = result[0] if result.endswith(b"\xff\xff") else None
    is_error, is_empty = kind == 2, kind == 3
    if is_error or calculated:
        return "error" if is_error else None
    return "zero" if is_empty or not any(result) else "result"


def _xls_sheet(records: Records, by_excel: bool, percents: set[int]) -> Marks:
    marks, calculated = Marks(), True
    for kind, data in records:
        if kind in _VALUES:
            row, column, style = unpack_from("<3H", data)
            state = _xls_formula(data[6:14], calculated) if kind == _FORMULA else None
            state = "error" if kind == _BOOLERR and data[7] else state
            marks.add((row, column, row, column), state, "percent" if style in percents else None)
        elif kind == _MULRK:
            row, first = unpack_from("<2H", data)
            for column, (style, _) in enumerate(iter_unpack("<HI", data[4:-2]), first):
                marks.add((row, column, row, column), "percent" if style in percents else None)
        elif kind == _MERGED:
            for top, bottom, left, right in iter_unpack("<4H", data[2:]):
                marks.areas["merged"].append((top, left, bottom, right))
        elif kind == _SAVE_RECALC:
            calculated = by_excel or any(data)
    return marks


def xls_marks(path: Path) -> dict[str, Marks]:
    with OleFileIO(str(path)) as container:
        streams = [name for name in ("Workbook", "Book") if container.exists(name)]
        content = container.openstream(streams[0]).read() if streams else b""
    records = list(_xls_records(content, 0))
    kinds, is_biff8 = {kind for kind, _ in records}, content[4:6] == _BIFF8
    if _FILEPASS in kinds:
        return {}

    def text(data: bytes) -> str:
        """From Excel 97 on, a first byte says whether the characters are wide."""
        return data[is_biff8:].decode("utf-16-le" if is_biff8 and data[0] else "latin-1", "replace")

    codes = {unpack_from("<H", d)[0]: text(d[3 + is_biff8 :]) for k, d in records if k == _FORMAT}
    percents = percent_styles((unpack_from("<H", d, 2)[0] for k, d in records if k == _XF), codes)
    starts = {text(d[7:]): unpack_from("<I", d)[0] for k, d in records if k == _SHEET}
    return {
        name: _xls_sheet(_xls_records(content, start), _RECALC_ID in kinds, percents)
        for name, start in starts.items()
    }
