"""The blocks that become Word tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt
from docx.table import Table as WordTable
from docx.table import _Cell, _Row
from docx.text.paragraph import Paragraph

from reportgen.outputs.office import status_colour, width_of
from reportgen.outputs.word import pictures
from reportgen.outputs.word.markup import (
    append,
    border,
    element,
    shade,
    styled,
    write,
    write_status,
)
from reportgen.outputs.word.styles import CELL_PADDING, TABLE
from reportgen.report import fonts, palette
from reportgen.report.blocks import (
    Cell,
    FourCells,
    Gauge,
    Gauges,
    Marks,
    Matrix,
    MatrixCell,
    OutcomeCell,
    Row,
    SignOff,
    Table,
)

# The width of a digit, as a share of the type's size, in a wide substitute for the font.
_CHARACTER = 0.66
# In characters.
_PICTURES = {"track": (10, 14), "bar": (16, 45)}
_LONGEST_UNBROKEN = 24
_LONGEST_LINE = 70
_STATUS_MARK = 3
# From the largest type to the smallest.
_TYPE_SIZES = {"Table Text": 9.0, "Table Small": 8.0, "Table Dense": 6.5}
_GAUGE_SHARES = (0.36, 0.25, 0.2, 0.19)
_MOST_ROWS_IN_NORMAL_TYPE = 5
_TRUTH_SHARE = 0.18


def _placed(cells: Sequence[Cell]) -> Iterator[tuple[int, Cell]]:
    """Each cell with the column in which it starts."""
    column = 0
    for cell in cells:
        yield column, cell
        column += cell.columns


def _needs(cell: Cell, is_head: bool) -> tuple[float, float]:
    """The characters that it cannot do without, and those that it could use."""
    if cell.role in _PICTURES and not is_head:
        return _PICTURES[cell.role]
    if cell.role == "digest":
        return len(cell.text), len(cell.text)
    line = " ".join(filter(None, [cell.text, cell.aside]))
    whole = width_of(line) + (_STATUS_MARK if cell.status or cell.needs_attention else 0)
    least: float
    if not is_head and (cell.one_line or cell.status or cell.role == "figure"):
        # A percent sign is about half as wide again as a digit.
        least = whole + 0.5 + line.count("%") / 2
    else:
        # East Asian text can break anywhere, but reads badly in a very narrow column.
        words = fonts.EAST_ASIAN.sub(" ", f"{line} {cell.note or ''}").split()
        least = max([min(whole, 8), *(len(word) + 1 for word in words)])
    wanted = max(least, whole, width_of(cell.note or ""))
    return min(least, _LONGEST_UNBROKEN), min(wanted, _LONGEST_LINE)


def _column_needs(table: Table, size: float) -> tuple[list[float], list[float]]:
    lines = [table.head, *(row.cells for row in (*table.rows, *table.totals))]
    count = max(sum(cell.columns for cell in cells) for cells in lines)
    least, wanted = [0.0] * count, [0.0] * count
    for index, cells in enumerate(lines):
        for column, cell in _placed(cells):
            if cell.columns == 1:
                low, high = _needs(cell, is_head=index == 0)
                least[column], wanted[column] = max(least[column], low), max(wanted[column], high)

    def in_points(widths: list[float]) -> list[float]:
        return [width * size * _CHARACTER + 2 * CELL_PADDING for width in widths]

    return in_points(least), in_points(wanted)


def _fits(table: Table, size: float, room: float) -> bool:
    least, _ = _column_needs(table, size)
    return sum(least) <= room


def _column_widths(table: Table, size: float, room: float) -> list[float]:
    """In points. They fill the room, and what is spare goes to the columns that would wrap.

    Word's own fitting breaks numbers and squeezes sentences.
    """
    least, wanted = _column_needs(table, size)
    if sum(wanted) <= room:
        return [width * room / sum(wanted) for width in wanted]
    if sum(least) >= room:
        return [width * room / sum(least) for width in least]
    share = (room - sum(least)) / (sum(wanted) - sum(least))
    return [low + share * (high - low) for low, high in zip(least, wanted, strict=True)]


def _inner_width(place: _Cell) -> float:
    assert place.width is not None
    return max(1.0, place.width.pt - 2 * CELL_PADDING)


def _note(place: _Cell, text: str) -> None:
    note = styled(place.add_paragraph(), "Table Note")
    note.alignment = place.paragraphs[0].alignment
    write(note, text)


def _write_words(place: _Cell, line: Paragraph, cell: Cell, bold: bool = False) -> None:
    if cell.status:
        write_status(line, cell.status, cell.text)
    elif cell.text:
        is_quiet = cell.muted or cell.role in ("range", "digest")
        write(line, cell.text, bold, palette.MUTED if is_quiet else None)
    if cell.needs_attention:
        write(line, "\N{NO-BREAK SPACE}!", bold=True, colour=status_colour("warn"))
    if cell.aside:
        append(line, cell.aside, colour=palette.MUTED)
    if cell.note:
        _note(place, cell.note)


def keep_with_next(rows: Sequence[_Row]) -> None:
    for row in rows:
        for place in row.cells:
            for line in place.paragraphs:
                line.paragraph_format.keep_with_next = True


@dataclass(frozen=True)
class Tables:
    document: Document
    accent: str
    # Between the margins, in points.
    room: float

    def start(self, widths: Sequence[float], ruled: bool = True) -> WordTable:
        """A table without rows. The gap after it keeps Word from joining it to the next."""
        table: WordTable = self.document.add_table(0, len(widths), TABLE if ruled else None)
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
        styled(self.document.add_paragraph(), "Table Gap")
        return table

    def add_row(self, table: WordTable, style: str, is_head: bool = False) -> Sequence[_Cell]:
        row = table.add_row()  # type: ignore[no-untyped-call]
        properties = row._tr.get_or_add_trPr()
        properties.append(element("cantSplit"))
        if is_head:
            properties.append(element("tblHeader"))
        places: Sequence[_Cell] = row.cells
        for place in places:
            styled(place.paragraphs[0], style)
        return places

    def _add_cells(
        self, table: WordTable, cells: Sequence[Cell], style: str, is_head: bool = False
    ) -> list[tuple[_Cell, Cell]]:
        """A new row's places, merged and aligned for these cells."""
        places, pairs = self.add_row(table, style, is_head), []
        for column, cell in _placed(cells):
            place = places[column]
            if cell.columns > 1:
                place = place.merge(places[column + cell.columns - 1])
            if cell.role == "figure":
                place.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
            pairs.append((place, cell))
        return pairs

    def _add_head(self, table: WordTable, cells: Sequence[Cell], style: str) -> None:
        for place, cell in self._add_cells(table, cells, style, is_head=True):
            place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            write(place.paragraphs[0], cell.text, bold=True, colour=palette.MUTED)
        if cells:
            keep_with_next(table.rows[-1:])

    def _draw_scale(self, place: _Cell, marks: Marks, alt: str) -> None:
        width = _inner_width(place)
        png = pictures.scale_png(marks, width, self.accent)
        pictures.add_picture(place.paragraphs[0], png, width, alt)

    def _add_body_row(self, table: WordTable, row: Row, style: str, is_total: bool) -> None:
        # A drawing repeats its row's numbers.
        alt = " ".join(c.text for c in row.cells if c.role in ("label", "figure", "range"))
        for place, cell in self._add_cells(table, row.cells, style):
            line, track = place.paragraphs[0], cell.track
            if is_total:
                shade(place, palette.tint(self.accent, 0.07))
            if cell.bar:
                width = _inner_width(place)
                png = pictures.bar_png(cell.bar, width, self.accent)
                pictures.add_picture(line, png, width, alt)
            elif track and track.low is not None and track.high is not None:
                self._draw_scale(place, Marks(track.value, track.low, track.high, ()), alt)
            else:
                _write_words(place, line, cell, row.strong)

    def _type_for(self, block: Table) -> str:
        """The largest that breaks no number."""
        allowed = list(_TYPE_SIZES)[1 if block.small else 0 :]
        fitting = (name for name in allowed if _fits(block, _TYPE_SIZES[name], self.room))
        return next(fitting, allowed[-1])

    def table(self, block: Table) -> None:
        if not (block.head or block.rows or block.totals):
            return
        style = self._type_for(block)
        table = self.start(_column_widths(block, _TYPE_SIZES[style], self.room), block.ruled)
        if block.head:
            self._add_head(table, block.head, style)
        else:
            # Its first row must not be ruled, or read aloud, as a head.
            for look in table._tbl.tblPr.xpath("w:tblLook"):
                look.getparent().replace(look, element("tblLook", val="0000", firstRow=0))
        for row in block.rows:
            self._add_body_row(table, row, style, is_total=False)
        for row in block.totals:
            self._add_body_row(table, row, style, is_total=True)
        if not block.may_split:
            keep_with_next(table.rows[:-1])

    def _add_gauge(self, table: WordTable, gauge: Gauge) -> None:
        label, value, scale, target = self.add_row(table, "Table Text")
        _write_words(label, label.paragraphs[0], gauge.label)
        write(value.paragraphs[0], gauge.value.text, True, self.accent).font.size = Pt(12)
        if gauge.marks:
            append(value.paragraphs[0], gauge.range, colour=palette.MUTED)
            self._draw_scale(scale, gauge.marks, f"{gauge.value.text} {gauge.range}")
        else:
            write(scale.paragraphs[0], gauge.range, colour=palette.MUTED)
        if gauge.remark:
            _note(value, gauge.remark)
        if gauge.target:
            write(target.paragraphs[0], gauge.target)
        if gauge.status:
            _write_words(target, styled(target.add_paragraph(), "Table Text"), gauge.status)
        for place in (label, value, scale, target):
            place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER

    def gauges(self, block: Gauges) -> None:
        table = self.start([share * self.room for share in _GAUGE_SHARES])
        target_title = block.target_title if any(row.target for row in block.rows) else ""
        titles = ("", block.value_title, block.range_title, target_title)
        self._add_head(table, [Cell(title) for title in titles], "Table Text")
        for gauge in block.rows:
            self._add_gauge(table, gauge)
        if block.more:
            write(styled(self.document.add_paragraph(), "Small Print"), block.more)

    def _shade_by_share(self, place: _Cell, cell: OutcomeCell | MatrixCell) -> None:
        if cell.share_of_row:
            colour = palette.ERROR if cell.is_error else self.accent
            shade(place, palette.tint(colour, 0.05 + 0.33 * cell.share_of_row**0.6))

    def _write_outcome(self, place: _Cell, cell: OutcomeCell, prominent: bool) -> None:
        self._shade_by_share(place, cell)
        line = place.paragraphs[0]
        count = write(line, cell.count.text, bold=True)
        if prominent:
            count.font.size = Pt(14)
        append(line, cell.noun)
        if cell.detail:
            append(line, f"· {cell.detail.text}", bold=prominent)
        if cell.meaning:
            _note(place, cell.meaning)

    def four_cells(self, block: FourCells) -> None:
        each = self.room * (1 - _TRUTH_SHARE) / len(block.answers)
        table = self.start([self.room * _TRUTH_SHARE, *[each] * len(block.answers)])
        self._add_head(table, [Cell(), *map(Cell, block.answers)], "Table Text")
        for row in block.rows:
            truth, *places = self.add_row(table, "Table Text")
            write(truth.paragraphs[0], row.truth, bold=True)
            for place, cell in zip(places, row.cells, strict=True):
                self._write_outcome(place, cell, block.prominent)
            for place in (truth, *places):
                place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
        keep_with_next(table.rows[:-1])

    def matrix(self, block: Matrix) -> None:
        head = [Cell(block.truth_title), *(Cell(answer, "figure") for answer in block.answers)]
        rows = [
            Row([Cell(row.truth, "label"), *(Cell(cell.text, "figure") for cell in row.cells)])
            for row in block.rows
        ]
        plain = Table(head, rows, small=block.dense or len(rows) > _MOST_ROWS_IN_NORMAL_TYPE)
        style = self._type_for(plain)
        first, *others = _column_widths(plain, _TYPE_SIZES[style], self.room)
        table = self.start([first, *[sum(others) / len(others)] * len(others)])
        self._add_head(table, [Cell(), Cell(block.answer_title, columns=len(others))], style)
        table.cell(0, 1).paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.CENTER
        self._add_head(table, head, style)
        for row, shown in zip(block.rows, rows, strict=True):
            (truth, _), *pairs = self._add_cells(table, shown.cells, style)
            write(truth.paragraphs[0], row.truth, bold=True)
            for (place, text), cell in zip(pairs, row.cells, strict=True):
                self._shade_by_share(place, cell)
                text = replace(text, muted=not cell.share_of_row)
                _write_words(place, place.paragraphs[0], text, bold=not cell.is_error)
        keep_with_next(table.rows[:-1])

    def sign_off(self, block: SignOff) -> None:
        table = self.start([self.room / len(block.fields)] * len(block.fields), ruled=False)
        # The upper row is there to be typed or written in.
        for place in self.add_row(table, "Table Text"):
            line = place.paragraphs[0]
            line._p.get_or_add_pPr().append(element("pBdr", border("bottom", palette.INK, 4)))
            line.paragraph_format.space_before = Pt(24)
        for place, field in zip(self.add_row(table, "Table Note"), block.fields, strict=True):
            write(place.paragraphs[0], field)
        keep_with_next(table.rows[:-1])
