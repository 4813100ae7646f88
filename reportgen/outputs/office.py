"""What the Word and the Excel file share: colours, widths, properties and a repeatable archive."""

import io
import zipfile
from datetime import UTC, datetime, time

from reportgen.escapes import printable
from reportgen.report import fonts, palette
from reportgen.report.words.wording import Wording
from reportgen.result import Result

# The colours of `templates/report.css` and `templates/summary.css`.
_STATUS_COLOURS = {
    "pass": "#17603a",
    "fail": "#a82317",
    "warn": "#8a5200",
    "inconclusive": "#8a5200",
}
# By the conclusion's kind: the text's colour, and the colour behind it.
_STAMP_COLOURS = {
    "keep": ("#17603a", "#e9f4ed"),
    "needs_attention": ("#7a4800", "#fdf3dd"),
    "falls_short": ("#a82317", "#fdeceb"),
    "do_not_rely": ("#ffffff", "#a82317"),
}
_NEUTRAL_STAMP = ("#414a57", "#e8eaee")
# In characters.
_LONGEST_PROPERTY = 255


def status_colour(status: str) -> str:
    return _STATUS_COLOURS.get(status, palette.MUTED)


def stamp_colours(result: Result) -> tuple[str, str]:
    return _STAMP_COLOURS.get(result.conclusion.kind, _NEUTRAL_STAMP)


def width_of(text: str) -> int:
    """In Latin characters. An East Asian one takes the room of two."""
    return len(text) + len(fonts.EAST_ASIAN.findall(text))


def title_property(words: Wording) -> str:
    return printable(words.title)[:_LONGEST_PROPERTY]


def rows_notice(words: Wording) -> str:
    """Empty unless the report holds single cases."""
    return words.say("shown.holds_rows") if words.result.shown_mistakes else ""


def moment_of(result: Result) -> datetime:
    return datetime.combine(result.as_of, time(), UTC)


def repeatable(archive: bytes) -> bytes:
    """The same archive without the clock's time or the name of the operating system."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            target.writestr(entry, source.read(name), zipfile.ZIP_DEFLATED)
    return saved.getvalue()
