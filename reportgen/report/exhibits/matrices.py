"""The confusion matrix by class: all its cells, or the commonest mistakes."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.i18n import Locale, clipped
from reportgen.report.blocks import Cell, Matrix, MatrixCell, MatrixRow, Row, Table
from reportgen.report.compose import count_cell, figure_head, heads, is_long, money_cell, share_cell
from reportgen.report.words.wording import Wording
from reportgen.result import Result

MOST_ANNOTATED = 20
MOST_IN_HEAT_MAP = 50
_MOST_ON_PAGE_ONE = 10
# Widths, in characters.
_ALL_COLUMN_NAMES = 80
_SHORTEST_COLUMN_NAME = 10
_ROW_IN_NORMAL_TYPE = 60
_ROW_IN_SMALL_TYPE = 110


def counts_by_class(result: Result) -> list[list[float]]:
    """One row for each class; a last column, if any answer was no class."""
    rows, strays = [], []
    for truth in result.classes:
        answers = dict(result.overall.confusion.get(truth, {}))
        rows.append([answers.pop(name, 0) for name in result.classes])
        strays.append(sum(answers.values()))
    if not any(strays):
        return rows
    return [[*row, stray] for row, stray in zip(rows, strays, strict=True)]


def _column_width(say: Locale, counts: Sequence[Sequence[float]]) -> int:
    return 1 + max(len(say.count(count)) for row in counts for count in row)


def _whole_percent(share: float) -> str:
    if share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{round(100 * share)}%"


def _matrix_cell(
    say: Locale, count: float, row_total: float, is_error: bool, as_share: bool
) -> MatrixCell:
    counted = count_cell(say, count)
    if not count:
        return MatrixCell("·", counted, 0.0, is_error)
    share = count / row_total
    text = _whole_percent(share) if as_share else counted.text
    return MatrixCell(text, counted, share, is_error)


def full_matrix(words: Wording) -> Matrix | None:
    """None where there are too many classes to write a number in each cell."""
    say, classes = words.say, words.result.classes
    if len(classes) > MOST_ANNOTATED:
        return None
    counts = counts_by_class(words.result)
    handed = words.result.overall.hand_over
    columns = len(counts[0]) + (handed is not None)
    row_width = _column_width(say, counts) * columns
    as_shares = row_width > _ROW_IN_SMALL_TYPE

    room = _ALL_COLUMN_NAMES // columns
    truths = [clipped(name, 22) for name in classes]
    if room < _SHORTEST_COLUMN_NAME and any(clipped(name, room) != name for name in classes):
        # Columns too narrow for their names get the rows' numbers.
        answers = [str(number) for number, _ in enumerate(classes, 1)]
        truths = [f"{number}. {truth}" for number, truth in enumerate(truths, 1)]
    else:
        answers = [clipped(name, max(room, _SHORTEST_COLUMN_NAME)) for name in classes]
    if len(counts[0]) > len(classes):
        answers.append(say("matrix.no_class"))
    if handed:
        answers.append(say("matrix.person"))

    rows = []
    for own_column, (truth, row) in enumerate(zip(truths, counts, strict=True)):
        to_person = handed.by_class.get(classes[own_column], 0) if handed else 0
        total = sum(row) + to_person
        cells = [
            _matrix_cell(say, count, total, column != own_column, as_shares)
            for column, count in enumerate(row)
        ]
        if handed:
            cell = _matrix_cell(say, to_person, total, True, as_shares)
            # It is neither right nor wrong, so it has no shade.
            cells.append(replace(cell, share_of_row=0.0))
        rows.append(MatrixRow(truth, cells))
    dense = row_width > _ROW_IN_NORMAL_TYPE
    return Matrix(say("matrix.really"), say("matrix.said"), answers, rows, as_shares, dense)


def is_on_page_one(words: Wording) -> bool:
    """Whether page one shows the full matrix."""
    result = words.result
    if result.positive_class is not None or len(result.classes) > _MOST_ON_PAGE_ONE:
        return False
    counts = counts_by_class(result)
    return _column_width(words.say, counts) * len(counts[0]) <= _ROW_IN_NORMAL_TYPE


def confused_pairs(words: Wording, most: int) -> Table:
    result, say = words.result, words.say
    priced = result.overall.cost is not None
    head = heads(say, "matrix.really", "matrix.said", figures=["table.amount", "matrix.share"])
    if result.task.is_ordered:
        head.insert(2, figure_head(say("matrix.distance")))
    if priced:
        head.append(figure_head(say("table.cost")))
    rows = []
    for pair in result.most_confused[:most]:
        cells = [
            Cell(clipped(pair.truth, 32), unclipped=pair.truth),
            Cell(clipped(pair.predicted, 32), unclipped=pair.predicted),
            count_cell(say, pair.count),
            share_cell(say, pair.share_of_class),
        ]
        if pair.distance is not None:
            cells.insert(2, count_cell(say, pair.distance))
        if priced:
            cells.append(money_cell(say, pair.cost))
        rows.append(Row(cells))
    return Table(head, rows, may_split=is_long(len(rows)))
