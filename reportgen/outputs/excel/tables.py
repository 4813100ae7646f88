"""Each block as a table whose columns hold one thing: a text, a number or an interval's end."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.i18n import Locale
from reportgen.report.blocks import (
    Cell,
    Finding,
    FourCells,
    Gauges,
    Matrix,
    Number,
    NumberKind,
    Row,
    Table,
)
from reportgen.report.charts.chart import Chart, Series, Unit

_KINDS: dict[Unit, NumberKind] = {"percent": "share", "number": "plain", "cost": "money"}
_BACKGROUND = ("guide", "faint")
_BINNED = ("steps", "second_steps")


def of_gauges(block: Gauges, say: Locale) -> Table:
    titles = [say("table.metric"), block.value_title, block.range_title, block.target_title]
    rows = [
        Row(
            [
                gauge.label,
                replace(gauge.value, note=gauge.remark),
                Cell(gauge.range, "range"),
                Cell(gauge.target or ""),
                gauge.status or Cell(),
            ]
        )
        for gauge in block.rows
    ]
    return Table([*map(Cell, titles), Cell(say("table.status"))], rows)


def of_four_cells(block: FourCells, say: Locale) -> Table:
    """A row for each cell, which gives its count and its cost or share a column each."""
    detail = say("table.cost" if block.prominent else "matrix.share")
    keys = ("matrix.really", "matrix.said", "table.outcome", "table.amount")
    rows = [
        Row(
            [
                Cell(row.truth, "label"),
                Cell(answer),
                Cell(cell.noun, note=cell.meaning),
                cell.count,
                cell.detail or Cell(),
            ]
        )
        for row in block.rows
        for answer, cell in zip(block.answers, row.cells, strict=True)
    ]
    return Table([*(Cell(say(key)) for key in keys), Cell(detail)], rows)


def _with_whole_names(table: Table, classes: Sequence[str]) -> Table:
    """A matrix has the classes in their order on both sides, and then any further columns."""
    head = [table.head[0], *map(Cell, classes), *table.head[1 + len(classes) :]]
    rows = [
        Row([Cell(name, "label"), *row.cells[1:]])
        for name, row in zip(classes, table.rows, strict=True)
    ]
    return Table(head, rows)


def of_matrix(block: Matrix, classes: Sequence[str]) -> Table:
    return _with_whole_names(block.as_table(), classes)


def of_findings(findings: Sequence[Finding], say: Locale) -> Table:
    head = [Cell(say("table.status")), Cell(), Cell(), Cell(say("table.meaning"))]
    rows = [
        Row(
            [
                Cell(finding.status_name, status=finding.status),
                Cell(finding.title, "label"),
                Cell(finding.id, muted=True),
                Cell(say.sentences([finding.evidence, finding.why])),
                Cell(finding.cure, note=finding.waiver),
            ]
        )
        for finding in findings
    ]
    return Table([*head, Cell(findings[0].cure_title)], rows)


def _figure(value: float, unit: Unit, low: float | None = None, high: float | None = None) -> Cell:
    if math.isnan(value):
        return Cell()
    return Cell(role="figure", number=Number(value, _KINDS[unit], low, high))


def _points(chart: Chart, series: Series) -> Iterator[Row]:
    for index, y in enumerate(series.y):
        x = series.x[index]
        across = Cell(chart.names[int(x)]) if chart.names else _figure(x, chart.x_unit)
        is_bin = series.style in _BINNED
        bin_end = _figure(series.x[index + 1], chart.x_unit) if is_bin else Cell()
        interval = (series.low[index], series.high[index]) if series.low else ()
        yield Row([Cell(series.label or ""), across, bin_end, _figure(y, chart.y_unit, *interval)])


def _of_heat_map(chart: Chart, classes: Sequence[str]) -> Table:
    corner = Cell(f"{chart.y_label} ↓  {chart.x_label} →")
    head = [corner, *map(Cell, chart.names[: len(chart.grid[0])])]
    rows = [Row([Cell(), *(_figure(share, "percent") for share in row)]) for row in chart.grid]
    return _with_whole_names(Table(head, rows), classes)


def of_chart(chart: Chart, say: Locale, classes: Sequence[str]) -> Table:
    """Every point of its curves, where the page's table has a sample of them as text."""
    if chart.grid:
        return _of_heat_map(chart, classes)
    # Lines in the background come last, and without a name their points would say nothing.
    shown = [series for series in chart.series if series.style not in _BACKGROUND]
    shown += [series for series in chart.series if series.style in _BACKGROUND and series.label]
    start, end = chart.x_label, ""
    if any(series.style in _BINNED for series in shown):
        start, end = f"{chart.x_label} ≥", f"{chart.x_label} ≤"
    head = [Cell(), Cell(start), Cell(end), Cell(chart.y_label or say("screen.value"))]
    return Table(head, [row for series in shown for row in _points(chart, series)])


def _spread(cells: Sequence[Cell], count: int) -> list[Cell]:
    """One cell for each column, since merged cells cannot be sorted."""
    spread: list[Cell] = []
    for cell in cells:
        before = spread[-1].number if spread else None
        has_own_columns = before is not None and None not in (before.low, before.high)
        if cell.role in ("bar", "track") or (cell.role == "range" and has_own_columns):
            spread += [Cell()] * cell.columns
        else:
            spread += [replace(cell, columns=1), *[Cell()] * (cell.columns - 1)]
    return spread + [Cell()] * (count - len(spread))


def _whole(cell: Cell) -> Cell:
    if cell.number:
        return cell
    text = cell.unclipped or cell.text
    return replace(cell, text=f"{text} {cell.aside}" if cell.aside else text)


def _end(cell: Cell, side: str) -> Cell:
    value = getattr(cell.number, side, None)
    if cell.number is None or value is None:
        return Cell()
    # The text only tells how many digits to show.
    return Cell(cell.text, "figure", Number(value, cell.number.kind), muted=True)


def _remark(cell: Cell) -> Cell:
    # A mark in a figure's text would be lost when its number is written.
    is_marked = cell.needs_attention or (cell.number is not None and cell.text.startswith("!"))
    parts = ["!" if is_marked else None, cell.aside if cell.number else None, cell.note]
    return Cell(" ".join(filter(None, parts)), muted=True)


def _columns_of(
    head: Cell, cells: Sequence[Cell], range_title: str, notes_title: str
) -> Iterator[list[Cell]]:
    """The column and those that it brings along, each with its head first."""
    yield [_whole(head), *map(_whole, cells)]
    title = " · ".join(filter(None, [head.unclipped or head.text, range_title]))
    yield [Cell(f"{title} ≥", "figure"), *(_end(cell, "low") for cell in cells)]
    yield [Cell(f"{title} ≤", "figure"), *(_end(cell, "high") for cell in cells)]
    yield [Cell(notes_title), *map(_remark, cells)]


def in_plain_columns(table: Table, range_title: str, notes_title: str) -> Table:
    """Without merged cells, pictures, clipped names or empty columns. It must have rows."""
    rows = [*table.rows, *table.totals]
    lines = [table.head, *(row.cells for row in rows)]
    count = max(sum(cell.columns for cell in cells) for cells in lines)
    columns = [
        column
        for head, *cells in zip(*(_spread(cells, count) for cells in lines), strict=True)
        for column in _columns_of(head, cells, range_title, table.notes_title or notes_title)
        if any(cell.text or cell.number for cell in column[1:])
    ]
    head, *body = zip(*columns, strict=True)
    plain = [Row(cells, row.strong) for cells, row in zip(body, rows, strict=True)]
    ordinary = len(table.rows)
    return Table(
        head if any(cell.text for cell in head) else (), plain[:ordinary], plain[ordinary:]
    )
