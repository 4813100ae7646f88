"""Where a table's header is: by the spec's columns, or by its looks where there is no spec yet.

Text files and sheets, on either engine, offer their first rows as candidates.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from reportgen import limits
from reportgen.errors import InputError
from reportgen.labels import normalize
from reportgen.sources.base import Field
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.text import (
    CsvError,
    csv_rows,
    empty_file,
    open_text,
    without_padding,
)
from reportgen.sources.values.spellings import FRACTION, is_number
from reportgen.spec.sources import Origin

SEPARATORS = ",;\t|"
_WEKA_PLAIN_TEXT = re.compile(r"\s*inst#\s+actual\s+predicted\s+error\b")


class HeaderMatch(NamedTuple):
    """Whether a row names all the required fields, and how many it names. The greater is better."""

    complete: bool
    fields: int


@dataclass(frozen=True)
class Header:
    names: list[str]
    # The lines, or a sheet's rows, above the first case.
    lines: int
    separator: str = ","

    def match(self, fields: Sequence[Field]) -> HeaderMatch:
        names = set(map(normalize, self.names))
        lacking = [field for field in fields if normalize(field.column) not in names]
        return HeaderMatch(not any(field.required for field in lacking), len(fields) - len(lacking))


def head_lines(file: DataFile, origin: Origin, key: str) -> list[str]:
    with open_text(file, origin.encoding, key) as stream:
        lines = iter(lambda: stream.readline(limits.LINE_BYTES), "")
        head = list(
            itertools.islice(lines, origin.skip, origin.skip + limits.LINES_ABOVE_HEADER + 1)
        )
        # A header's quoted names may hold any number of line breaks.
        is_open, room = sum(line.count('"') for line in head) % 2 == 1, limits.LINE_BYTES
        while is_open and room > 0 and (line := next(lines, "")):
            head.append(line)
            is_open ^= line.count('"') % 2 == 1
            room -= len(line)
    if not any(line.strip() for line in head):
        raise empty_file(file.place, key)
    return head


def lines_as_headers(
    head: Sequence[str], separators: str | None, skip: int = 0
) -> Iterator[Header]:
    """Each of the first lines, under each of the separators, or else of the usual ones."""
    for index in range(min(len(head), limits.LINES_ABOVE_HEADER + 1)):
        for separator in separators or SEPARATORS:
            reader = csv_rows(itertools.islice(head, index, None), separator)
            with suppress(CsvError):
                names = without_padding(next(reader), separator)
                yield Header(names, skip + index + reader.line_num, separator)


def find_header(candidates: Iterable[Header], fields: Sequence[Field]) -> Header:
    """The first row that holds the spec's columns, or else the one that comes closest."""
    seen: list[Header] = []
    for _, same_line in itertools.groupby(candidates, lambda header: header.lines):
        readings = list(same_line)
        if complete := [header for header in readings if header.match(fields).complete]:
            return max(complete, key=lambda header: len(header.names))
        seen += readings

    def closeness(header: Header) -> tuple[int, bool, int]:
        return header.match(fields).fields, len(header.names) > 1, -header.lines

    return max(seen, key=closeness, default=Header([], 1))


def search_limit_hint(rows: int, key: str) -> str:
    """For a header that was not found in a table of at least this many rows."""
    if rows <= limits.LINES_ABOVE_HEADER:
        return ""
    return (
        f" At most {limits.LINES_ABOVE_HEADER} lines may stand above the header; "
        f"{key}.skip passes over more."
    )


def telling_columns(header: Sequence[str], used: Iterable[int]) -> list[int]:
    """The columns to compare with the header, to find a row that repeats it.

    It takes two, since a column called `spam` may hold the label `spam`.
    """
    indexes = sorted(set(used))
    if len(indexes) < 2:
        indexes = [index for index, name in enumerate(header) if name.strip()]
    return indexes if len(indexes) > 1 else []


def numbered(width: int) -> list[str]:
    """The names of the columns of a file without a header."""
    return [str(number) for number in range(1, width + 1)]


def numbered_header(head: Sequence[str], origin: Origin) -> Header:
    """For a text file without a header, from its first lines."""

    def widths(separator: str) -> list[int]:
        counts = []
        with suppress(CsvError):
            for row in csv_rows(head, separator):
                if "".join(row).strip():
                    counts.append(len(without_padding(row, separator)))
        return counts or [1]

    def evenness(separator: str) -> tuple[bool, int]:
        counts = widths(separator)
        return counts[0] > 1, counts.count(counts[0])

    # A comma comes last, since it may be a decimal mark or part of a vector.
    candidates = origin.separator or ("\t;|" if origin.decimal == "," else "\t;|,")
    separator = max(candidates, key=evenness)
    if not origin.separator and origin.decimal != "," and widths(separator)[0] == 1:
        separator = ","
    return Header(numbered(widths(separator)[0]), origin.skip, separator)


def guess_header(rows: Sequence[Header]) -> Header:
    """Titles fill fewer cells than the table. The first cell may be an index without a name."""
    filled = [sum(bool(cell.strip()) for cell in row.names[1:]) for row in rows]
    usual = Counter(filter(None, filled)).most_common(1)
    wide = (row for row, n in zip(rows, filled, strict=True) if not usual or n >= usual[0][0])
    return next(wide, Header([], 1))


def _evenness(rows: Sequence[Header]) -> tuple[int, int]:
    """How many rows have the commonest width above one, and that width."""
    widths = Counter(len(row.names) for row in rows if len(row.names) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _split_at_spaces(head: Sequence[str]) -> Iterator[Header]:
    reader = csv_rows(map(str.strip, head), " ")
    with suppress(CsvError):
        yield from (Header(row, reader.line_num, " ") for row in reader if row)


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


def guess_text_header(file: DataFile, origin: Origin, key: str) -> Header:
    """With the separator. Where the first line is a case, the columns are numbered."""
    head = head_lines(file, origin, key)
    if any(map(_WEKA_PLAIN_TEXT.match, head)) and "\t" not in "".join(head):
        raise InputError(
            f"{file.path}: this is Weka's plain-text output, where a right answer leaves the error "
            "column out. Have Weka output its predictions as CSV."
        )
    tables: dict[str, list[Header]] = {}
    for row in lines_as_headers(head, origin.separator):
        tables.setdefault(row.separator, []).append(row)
    rows, spaced = max(tables.values(), key=_evenness, default=[]), list(_split_at_spaces(head))
    # A space is a separator only if it splits more rows evenly than any usual mark.
    if _evenness(spaced)[0] > _evenness(rows)[0]:
        rows = spaced
        if len(rows[0].names) + 1 == _evenness(rows)[1]:
            raise InputError(
                f"{file.path}: the first line has one field fewer than the rows. If R wrote the "
                "file, write it again with row.names = FALSE."
            )
    header = guess_header(rows)
    names, below = header.names, [row.names for row in rows[1:]]
    if rows[:1] == [header] and not _names_are_positions(names) and _is_a_case(names, below):
        return Header(numbered(len(names)), 0, header.separator)
    return header
