"""The summary that ends a run."""

from collections.abc import Iterable
from pathlib import Path

from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from reportgen.escapes import printable
from reportgen.report.blocks import Block, FourCells, Matrix, Paragraph, StatusLine, Steps, Table
from reportgen.report.short_forms import for_terminal
from reportgen.report.words.wording import Wording
from reportgen.result import Result

_COLOURS = {"pass": "green", "warn": "yellow", "inconclusive": "yellow", "fail": "red"}


def _grid(table: Table) -> Grid:
    lines = [row.cells for row in table.rows]
    if table.head:
        lines.insert(0, table.head)
    grid = Grid(box=None, show_header=False, pad_edge=False)
    grid.add_column(justify="left")
    for _ in lines[0][1:]:
        grid.add_column(justify="right")
    for cells in lines:
        grid.add_row(*(Text(printable(cell.text)) for cell in cells))
    return grid


def _print(console: Console, block: Block) -> None:
    match block:
        case StatusLine():
            style = f"bold {_COLOURS.get(block.status, '')}"
            line = Text.assemble((block.label, style), "  ", printable(block.text))
            console.print(line, soft_wrap=True)
        case Paragraph():
            text = " ".join(span.text for span in block.spans)
            console.print(printable(text) + "\n", soft_wrap=True)
        case Steps():
            console.print()
            for number, step in enumerate(block.items, 1):
                console.print(f"{number}. {printable(step.text)}", soft_wrap=True)
        case Table():
            console.print(_grid(block), "")
        case FourCells() | Matrix():
            _print(console, block.as_table())
        case _:
            raise TypeError(f"The terminal has no layout for a {block.kind} block.")


def print_summary(result: Result, paths: Iterable[Path]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    for block in for_terminal(Wording(result)):
        _print(console, block)
    console.print()
    for path in paths:
        console.print(printable(str(path)), soft_wrap=True)
