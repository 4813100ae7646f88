"""`review/review.csv`: a sample of mistakes, with room for a reviewer's verdicts."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from reportgen.i18n import Locale
from reportgen.result import Result
from reportgen.stored.written import RECORD, digest, is_untouched, read_record, record_of

_FOLDER = "review"
_NAMES = ("id", "truth", "prediction")
_NUMBERS = ("score", "confidence", "cost")
_BLANKS = ("true_label", "reviewer", "note")
# A spreadsheet would run the first as a formula, and turn the second into another number or a date.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_MANGLED = re.compile(r"0\d+|\d{12,}|\d+(\.\d+)?[eE][+-]?\d+|\d{1,4}[-/]\d{1,2}")
_NEGATIVE_NUMBER = re.compile(r"-(0|[1-9][0-9]{0,10})(\.[0-9]+)?")


def csv_file(head: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([head, *rows])
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig")


def as_text(value: str | None) -> str:
    """After an apostrophe, where a spreadsheet would otherwise run it or change it."""
    text = value or ""
    return f"'{text}" if _FORMULA.match(text) or _MANGLED.fullmatch(text) else text


def as_given(value: str) -> str:
    """A column of the user's may hold amounts, which a reviewer wants to sort and add."""
    return value if _NEGATIVE_NUMBER.fullmatch(value) else as_text(value)


def _titles(say: Locale, columns: Sequence[str], own_titles: Sequence[str]) -> list[str]:
    """The sheet's own columns keep their names, since a script may read them back."""
    taken = {title.casefold() for title in own_titles}
    titles = []
    for title in columns:
        while title.casefold() in taken:
            title = say("review.from_data", name=title)
        taken.add(title.casefold())
        titles.append(as_text(title))
    return titles


def _sheet(result: Result, rows: list[dict[str, Any]]) -> bytes:
    say = Locale(result.spec.language)
    numbers = [name for name in _NUMBERS if rows and name in rows[0]]
    own = {name: say(f"review.{name}") for name in (*_NAMES, *_NUMBERS, "picked_as", *_BLANKS)}
    columns = result.spec.review.columns if result.spec.review else []
    head = [
        *(own[name] for name in (*_NAMES, *numbers, "picked_as")),
        *_titles(say, columns, list(own.values())),
        *(own[name] for name in _BLANKS),
    ]
    lines = (
        [
            *(as_text(row[name]) for name in _NAMES),
            *(row[name] for name in numbers),
            say(f"review.reasons.{row['picked_as']}"),
            *map(as_given, row["texts"]),
            *[""] * len(_BLANKS),
        ]
        for row in rows
    )
    return csv_file(head, lines)


def files_for(result: Result, rows: list[dict[str, Any]], out: Path) -> dict[str, bytes]:
    """The sample, under the first name free of a reviewer's work, and its folder's record."""
    content, folder = _sheet(result, rows), out / _FOLDER
    writings = read_record(folder / RECORD)
    names = chain(["review.csv"], (f"review-{number}.csv" for number in count(2)))
    for name in names:
        writing = {name: digest(content)}
        if not (folder / name).exists() or is_untouched(folder / name, [*writings, writing]):
            break
    earlier = [one for one in writings if one != writing]
    return {f"{_FOLDER}/{RECORD}": record_of([*earlier, writing]), f"{_FOLDER}/{name}": content}
