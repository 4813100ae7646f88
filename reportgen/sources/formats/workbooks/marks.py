"""The marked cells of one sheet, in any format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

# Top, left, bottom and right, from 0 and inclusive.
Area = tuple[int, int, int, int]
# `zero` and `result` tell formulas apart, in a workbook that no spreadsheet program has saved.
Mark = Literal["error", "percent", "merged", "no_result", "zero", "result"]

_BUILT_IN_FORMATS = {9: "0%", 10: "0.00%"}
_LITERAL_TEXT = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


@dataclass
class Marks:
    rows: int = 0
    columns: int = 0
    # The values that the file stores. A run of equal cells may be stored once.
    values: int = 0
    areas: defaultdict[Mark, list[Area]] = field(default_factory=lambda: defaultdict(list))

    def add(self, area: Area, *marks: Mark | None) -> None:
        """A cell that holds something, or a run of them."""
        self.rows, self.columns = max(self.rows, area[2] + 1), max(self.columns, area[3] + 1)
        self.values += 1
        for mark in filter(None, marks):
            self.areas[mark].append(area)

    def uncalculated(self) -> list[Area]:
        """Libraries store 0 for a result, unless their caller supplied the column's results."""
        supplied = {left for _, left, _, _ in self.areas["result"]}
        return self.areas["no_result"] + [a for a in self.areas["zero"] if a[1] not in supplied]


def percent_styles(format_of_style: Iterable[int], codes: Mapping[int, str]) -> set[int]:
    """The styles that show 0.95 as 95%. A quoted or escaped sign does not scale the number."""
    codes = {**_BUILT_IN_FORMATS, **codes}
    scaling = {number for number, code in codes.items() if "%" in _LITERAL_TEXT.sub("", code)}
    return {style for style, number in enumerate(format_of_style) if number in scaling}
