"""What the sheets are called. Excel allows few characters, and no two names alike."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from reportgen.escapes import printable
from reportgen.outputs.excel.sheets import Sheet

# In units of UTF-16, which is how Excel counts.
_LONGEST_NAME = 31
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\s]+")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _shortened(text: str, room: int) -> str:
    """After a whole word where that keeps enough, since a part of a number is another number."""
    if _length(text) <= room:
        return text
    fitting = text[:room]
    while _length(fitting) > room:
        fitting = fitting[:-1]
    whole_words, _, _ = fitting.rpartition(" ")
    kept = whole_words if len(whole_words) > room / 2 else fitting[:-1]
    return kept.rstrip(" ,;·") + "…"


def sheet_name(title: str, room: int = _LONGEST_NAME) -> str:
    """A name that Excel accepts."""
    return _shortened(_NOT_IN_A_NAME.sub(" ", printable(title)).strip(), room)


def _told_apart(sheet: Sheet, sheets: Sequence[Sheet]) -> Sheet:
    """Where tables share a title, each adds the first column that only it has."""
    namesakes = [other for other in sheets if other.title == sheet.title and other is not sheet]
    if not namesakes:
        return sheet
    theirs = {cell.text for other in namesakes for cell in other.table.head}
    own = [cell.text for cell in sheet.table.head if cell.text and cell.text not in theirs]
    return replace(sheet, title=f"{sheet.title} · {own[0]}") if own else sheet


def by_name(sheets: Sequence[Sheet]) -> dict[str, Sheet]:
    """Each name starts with the sheet's number. One that comes again ends in (2), (3) and so on."""
    named = {}
    uses: Counter[str] = Counter()
    for number, sheet in enumerate((_told_apart(one, sheets) for one in sheets), 1):
        start = f"{number} "
        room = _LONGEST_NAME - len(start)
        topic = sheet.topic or sheet.title
        name = sheet_name(topic, room)
        uses[name] += 1
        if uses[name] > 1:
            end = f" ({uses[name]})"
            name = sheet_name(topic, room - len(end)) + end
        named[start + name] = sheet
    return named
