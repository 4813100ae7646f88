"""Writing cells. A text is always written as a text, and a number with its format."""

import math
import re
from typing import Any

from reportgen.escapes import printable
from reportgen.i18n import Locale
from reportgen.outputs.office import status_colour, width_of
from reportgen.report import palette
from reportgen.report.blocks import Cell, Number

_SIZE = 11
_LINE_SPACING = 1.4
_LOST_TO_WRAPPING = 1.1
# In points.
_TALLEST_ROW = 409
_FEWEST_DECIMALS = {"count": 0, "share": 1, "money": 2, "plain": 3}
_MOST_DECIMALS = 8
_DECIMALS = re.compile(r"\d\.(\d+)")


def currency_signs(say: Locale) -> tuple[str, str]:
    """What stands before an amount, and after it. Both are empty where costs are only weights."""
    before, _, after = say.amount(1).partition("1")
    return before, after


def number_format(number: Number, text: str, signs: tuple[str, str] = ("", "")) -> str:
    """With the digits that the report's `text` shows, and enough that only zero looks like zero."""
    size = abs(number.value) * (100 if number.kind == "share" else 1)
    decimals = _FEWEST_DECIMALS[number.kind]
    if number.kind != "count" and (shown := _DECIMALS.search(text)):
        decimals = max(decimals, min(len(shown[1]), _MOST_DECIMALS))
    if 0 < size < 10**-decimals:
        decimals = 1 - math.floor(math.log10(size))
    fraction = "." + "0" * decimals if decimals else ""
    if decimals > _MOST_DECIMALS:
        digits = "0.0E+00"
    elif number.kind == "share":
        digits = f"0{fraction}%"
    else:
        digits = f"#,##0{fraction}"
    if number.kind != "money":
        return digits
    # In quotes, since a format would read the letters of a sign such as HK$ as parts of a date.
    before, after = (f'"{sign}"' if sign else "" for sign in signs)
    return before + digits + after


def height_of(text: str, width: float, size: float = _SIZE) -> float:
    """Of wrapped text, in points. Excel does not fit a row to merged cells."""
    lines = math.ceil(_LOST_TO_WRAPPING * width_of(text) * size / _SIZE / width)
    return min(_TALLEST_ROW, max(1, lines) * size * _LINE_SPACING + 2)


class Pen:
    """A look is a set of XlsxWriter's format properties."""

    def __init__(self, book: Any, accent: str, signs: tuple[str, str]) -> None:
        self.book, self.accent, self.signs = book, accent, signs
        self._formats: dict[tuple[tuple[str, object], ...], Any] = {}

    def _format(self, look: dict[str, Any]) -> Any:
        key = tuple(sorted(look.items()))
        if key not in self._formats:
            usual = {"font_color": palette.INK, "valign": "top"}
            self._formats[key] = self.book.add_format(usual | look)
        return self._formats[key]

    def text(self, page: Any, row: int, column: int, text: str, **look: Any) -> None:
        text = printable(text)
        if text.startswith(("=", "+", "-", "@")):
            # It stays a text when a reader edits the cell, too.
            look["quote_prefix"] = True
        style = self._format(look)
        if not text:
            page.write_blank(row, column, None, style)
        elif text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own XML, and not escape it.
            page.write_rich_string(row, column, text[0], text[1], text[2:], style)
        else:
            page.write_string(row, column, text, style)

    def passage(self, page: Any, row: int, widths: list[float], text: str, **look: Any) -> None:
        """A text that wraps across the first columns, whose widths are given."""
        look["text_wrap"] = True
        if len(widths) > 1:
            page.merge_range(row, 0, row, len(widths) - 1, "", self._format(look))
        self.text(page, row, 0, text, **look)
        page.set_row(row, height_of(text, sum(widths), look.get("font_size", _SIZE)))

    def link(self, page: Any, row: int, column: int, text: str, sheet: str) -> None:
        page.write_url(row, column, f"internal:'{sheet}'!A1", string=sheet)
        self.text(page, row, column, text, font_color=self.accent, underline=1)

    def cell(self, page: Any, row: int, column: int, cell: Cell, **look: Any) -> None:
        # It keeps a text away from the number before it.
        look["indent"] = 1
        if cell.muted:
            look["font_color"] = palette.MUTED
        if cell.status:
            look |= {"font_color": status_colour(cell.status), "bold": True}
        if cell.number is None:
            align = "right" if cell.role == "figure" else "left"
            self.text(page, row, column, cell.text, align=align, text_wrap=True, **look)
        elif math.isfinite(cell.number.value):
            look["num_format"] = number_format(cell.number, cell.text, self.signs)
            look["align"] = "right"
            page.write_number(row, column, cell.number.value, self._format(look))
        else:
            # A cell has no infinity.
            self.text(page, row, column, "", **look)
