"""What a report is made of. A section is worded once, into blocks; a format only lays them out.

Text in a block is final and plain: a format escapes it, and chooses no words of its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Literal

from reportgen.result import Status
from reportgen.tasks import Outcome

if TYPE_CHECKING:
    from reportgen.report.charts.chart import Chart
    from reportgen.report.what_if_data import WhatIfData

Medium = Literal["paper", "screen", "sheet"]
NumberKind = Literal["count", "share", "money", "plain"]
# label: names its row. figure: a number. range: the interval of the figure before it.
# prose: a sentence, which needs room. digest: a hash. bar and track: pictures of a number.
CellRole = Literal["text", "label", "figure", "range", "prose", "digest", "bar", "track"]


@dataclass(frozen=True)
class RowLimit:
    """The most rows that a reader is given. A sheet has room for all."""

    paper: int
    screen: int

    def most(self, medium: Medium) -> int | None:
        """The end of a slice of the rows."""
        return {"paper": self.paper, "screen": self.screen, "sheet": None}[medium]

    def rows(self, available: int, medium: Medium) -> int:
        """How many of them are shown."""
        return min(self.most(medium) or available, available)


@dataclass(frozen=True)
class Number:
    """The unrounded number behind a text, with its interval if it has one."""

    value: float
    kind: NumberKind
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Span:
    text: str
    strong: bool = False


@dataclass(frozen=True)
class Heading:
    kind: ClassVar[str] = "heading"
    text: str
    # 2 is the rank of a section's title.
    level: Literal[2, 3] = 3


@dataclass(frozen=True)
class Paragraph:
    """Spans follow each other as words do."""

    kind: ClassVar[str] = "paragraph"
    spans: Sequence[Span]
    size: Literal["headline", "lead", "normal", "small"] = "normal"
    muted: bool = False
    keep_with_next: bool = False


@dataclass(frozen=True)
class Run:
    text: str
    strong: bool = False
    emphasis: bool = False
    code: bool = False


@dataclass(frozen=True)
class Prose:
    """A paragraph by the author. Its runs follow each other with no space, and keep line breaks."""

    kind: ClassVar[str] = "prose"
    runs: Sequence[Run]
    # How many lists it stands in, and its bullet or number where it opens an item.
    depth: int = 0
    marker: str | None = None
    is_quoted: bool = False

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.marker, "".join(run.text for run in self.runs)]))


@dataclass(frozen=True)
class Code:
    """Lines to copy as they are."""

    kind: ClassVar[str] = "code"
    text: str

    def as_prose(self) -> Prose:
        return Prose([Run(self.text, code=True)])


@dataclass(frozen=True)
class Step:
    text: str
    # The section that holds its evidence.
    section: str | None = None


@dataclass(frozen=True)
class Steps:
    """A numbered list."""

    kind: ClassVar[str] = "steps"
    items: Sequence[Step]


@dataclass(frozen=True)
class Bar:
    # Of the longest bar in its table.
    share: float
    strong: bool = False
    is_gain: bool = False


@dataclass(frozen=True)
class Cell:
    text: str = ""
    role: CellRole = "text"
    number: Number | None = None
    # Where `text` is a name that may have been shortened: the name.
    unclipped: str | None = None
    # A quiet word beside the text, and a line under it.
    aside: str | None = None
    note: str | None = None
    # The status that `text` names.
    status: Status | None = None
    needs_attention: bool = False
    muted: bool = False
    one_line: bool = False
    columns: int = 1
    bar: Bar | None = None
    # A value and its interval, to draw on a scale from 0 to 1.
    track: Number | None = None


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    strong: bool = False


@dataclass(frozen=True)
class Table:
    kind: ClassVar[str] = "table"
    head: Sequence[Cell]
    rows: Sequence[Row]
    totals: Sequence[Row] = ()
    small: bool = False
    ruled: bool = True
    # Whether a page may end inside it.
    may_split: bool = False
    # For a format that has no line under a cell, and gives the notes a column.
    notes_title: str | None = None


@dataclass(frozen=True)
class OutcomeCell:
    outcome: Outcome
    count: Cell
    # What the count is of.
    noun: str
    # Its cost, or its share of the row.
    detail: Cell | None
    meaning: str | None
    share_of_row: float
    is_error: bool


@dataclass(frozen=True)
class OutcomeRow:
    truth: str
    cells: Sequence[OutcomeCell]


@dataclass(frozen=True)
class FourCells:
    """The positive class against the rest."""

    kind: ClassVar[str] = "four_cells"
    answers: Sequence[str]
    rows: Sequence[OutcomeRow]
    prominent: bool

    def as_table(self) -> Table:
        """The counts alone, for a format without room inside a cell."""
        rows = []
        for row in self.rows:
            counts = [replace(c.count, text=f"{c.count.text} {c.noun}".strip()) for c in row.cells]
            rows.append(Row([Cell(row.truth, "label"), *counts]))
        return Table([Cell(), *map(Cell, self.answers)], rows)


@dataclass(frozen=True)
class MatrixCell:
    # The count, or where counts would not fit, the share.
    text: str
    count: Cell
    share_of_row: float
    is_error: bool


@dataclass(frozen=True)
class MatrixRow:
    truth: str
    cells: Sequence[MatrixCell]


@dataclass(frozen=True)
class Matrix:
    """Every class against every answer."""

    kind: ClassVar[str] = "matrix"
    truth_title: str
    answer_title: str
    answers: Sequence[str]
    rows: Sequence[MatrixRow]
    as_shares: bool
    dense: bool

    def as_table(self) -> Table:
        """The counts alone, for a format without shading."""
        corner = Cell(f"{self.truth_title} ↓  {self.answer_title} →")
        rows = [
            Row([Cell(row.truth, "label"), *(cell.count for cell in row.cells)])
            for row in self.rows
        ]
        return Table([corner, *map(Cell, self.answers)], rows)


@dataclass(frozen=True)
class Figure:
    name: str
    chart: Chart
    title: str
    alt: str
    # The numbers behind it, and how to read it.
    values: Table
    guide: str | None = None


@dataclass(frozen=True)
class Charts:
    kind: ClassVar[str] = "charts"
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Finding:
    """A check that fired."""

    kind: ClassVar[str] = "finding"
    id: str
    status: Status
    status_name: str
    title: str
    evidence: str
    why: str
    cure_title: str
    cure: str
    waiver: str | None


@dataclass(frozen=True)
class StatusLine:
    kind: ClassVar[str] = "status_line"
    status: Status
    label: str
    text: str


@dataclass(frozen=True)
class Marks:
    """Places along a scale, from 0 at its start to 1 at its end."""

    value: float
    low: float
    high: float
    targets: Sequence[float]


@dataclass(frozen=True)
class Gauge:
    """A number with its range, against its target."""

    label: Cell
    value: Cell
    # Or why there is none.
    range: str
    marks: Marks | None
    target: str | None
    status: Cell | None
    remark: str | None


@dataclass(frozen=True)
class Gauges:
    kind: ClassVar[str] = "gauges"
    rows: Sequence[Gauge]
    value_title: str
    range_title: str
    target_title: str
    # Where there was no room for every requirement.
    more: str | None

    def as_table(self) -> Table:
        """For a format without pictures."""
        head = [Cell(), Cell(self.value_title), Cell(self.range_title), Cell(self.target_title)]
        rows = []
        for row in self.rows:
            name = " ".join(filter(None, [row.label.text, row.label.aside]))
            name = " · ".join(filter(None, [name, row.label.note]))
            status = row.status.text if row.status else None
            target = " · ".join(filter(None, [row.target, status]))
            likely = " · ".join(filter(None, [row.range, row.remark]))
            rows.append(Row([Cell(name, "label"), row.value, Cell(likely, "range"), Cell(target)]))
        return Table(head, rows)


@dataclass(frozen=True)
class SignOff:
    """Lines to fill in by hand."""

    kind: ClassVar[str] = "sign_off"
    fields: Sequence[str]


@dataclass(frozen=True)
class WhatIf:
    """A form to try other thresholds and costs. A format without scripts leaves it out."""

    kind: ClassVar[str] = "what_if"
    title: str
    intro: str
    threshold_label: str
    price_labels: dict[Outcome, str]
    advice_label: str
    outcomes: FourCells
    # By the name that the script knows each by.
    result_labels: dict[str, str]
    data: WhatIfData


Block = (
    Heading
    | Paragraph
    | Prose
    | Code
    | Steps
    | Table
    | FourCells
    | Matrix
    | Charts
    | Finding
    | StatusLine
    | Gauges
    | SignOff
    | WhatIf
)
