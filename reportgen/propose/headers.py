"""How a text table or a sheet is laid out, when no spec names its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from reportgen.errors import InputError
from reportgen.sources.csv_rows import CsvError, csv_rows
from reportgen.sources.duckdb.delimited import candidate_headers, head_lines
from reportgen.sources.files import DataFile
from reportgen.sources.headers import numbered
from reportgen.spec.sources import Origin

KEY = "data.test"
FRACTION = re.compile(r"[+-]?(\d*[.,]\d+([eE][+-]?\d+)?|\d+[eE]-\d+|[\d.,]+ ?%)")
WHOLE = re.compile(r"[+-]?\d+")
_WEKA_PLAIN_TEXT = re.compile(r"\s*inst#\s+actual\s+predicted\s+error\b")


@dataclass(frozen=True)
class TextShape:
    names: list[str]
    separator: str
    has_header: bool


def is_number(text: str) -> bool:
    return bool(FRACTION.fullmatch(text) or WHOLE.fullmatch(text))


def header_among(rows: Sequence[Sequence[str]]) -> list[str]:
    """Titles fill fewer cells than the table. The first cell may be an index without a name."""
    filled = [sum(bool(cell.strip()) for cell in row[1:]) for row in rows]
    usual = Counter(filter(None, filled)).most_common(1)
    wide = (row for row, n in zip(rows, filled, strict=True) if not usual or n >= usual[0][0])
    return list(next(wide, ()))


def _evenness(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """How many rows have the commonest width above one, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _split_at_spaces(head: Sequence[str]) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(CsvError):
        rows.extend(csv_rows(filter(None, map(str.strip, head)), " "))
    return rows


def _is_a_case(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether the first row holds values like those below it, where a header holds names."""
    columns = list(zip(*(row for row in below if len(row) == len(first)), strict=True))
    if not columns:
        return False
    alike = 0
    for cell, values in zip(first, columns, strict=True):
        if any(map(FRACTION.fullmatch, values)):
            if not is_number(cell):
                return False
            alike += 1
        elif cell in values or is_number(cell):
            alike += 1
        elif len(set(values)) < len(values) or all(map(is_number, values)):
            return False
    return alike >= 2


def _names_are_positions(first: Sequence[str]) -> bool:
    """pandas calls nameless columns 0, 1 and 2. Two such cells may well be labels."""
    return len(first) > 2 and list(first) == [str(number) for number in range(len(first))]


def text_shape(file: DataFile, origin: Origin) -> TextShape:
    head = head_lines(file, origin, KEY)
    if any(map(_WEKA_PLAIN_TEXT.match, head)) and "\t" not in "".join(head):
        raise InputError(
            f"{file.path}: this is Weka's plain-text output, where a right answer leaves the error "
            "column out. Have Weka output its predictions as CSV."
        )
    tables: dict[str, list[list[str]]] = {}
    for row in candidate_headers(head, origin):
        tables.setdefault(row.separator, []).append(row.names)
    separator = max(tables, key=lambda mark: _evenness(tables[mark]), default=",")
    rows = tables.get(separator, [])
    spaced = _split_at_spaces(head)
    # A space is a separator only if it splits more rows evenly than any usual mark.
    if _evenness(spaced)[0] > _evenness(rows)[0]:
        separator, rows = " ", spaced
        if len(rows[0]) + 1 == _evenness(rows)[1]:
            raise InputError(
                f"{file.path}: the first line has one field fewer than the rows. If R wrote the "
                "file, write it again with row.names = FALSE."
            )
    header = header_among(rows)
    is_at_top = rows[:1] == [header]
    if is_at_top and not _names_are_positions(header) and _is_a_case(header, rows[1:]):
        return TextShape(numbered(len(header)), separator, has_header=False)
    return TextShape(header, separator, has_header=True)
