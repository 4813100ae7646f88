"""The confusion matrix, in the largest form that fits."""

from collections.abc import Iterator

from reportgen.report.blocks import Block, Cell, Charts, Heading, Medium, Row, RowLimit, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import count_cell, heads, introduction, paragraph, weighted_note
from reportgen.report.exhibits import four_cells, matrices
from reportgen.report.exhibits.shown_mistakes import shown_mistakes
from reportgen.report.page_one.sentences import no_errors
from reportgen.report.words.wording import Wording

_PAIRS_BESIDE_MATRIX = RowLimit(paper=8, screen=8)
_PAIRS_WITHOUT_MATRIX = RowLimit(paper=20, screen=20)


def _of_flags(words: Wording) -> Iterator[Block]:
    if outcomes := four_cells.four_cells(words, technical=True):
        yield outcomes
    if four_cells.has_strays(words.result):
        yield paragraph(words.say("matrix.strays"))


def _every_cell(words: Wording) -> Table:
    """As a list, since most cells of a large matrix are empty."""
    say = words.say
    head = heads(say, "matrix.really", "matrix.said", figures=["table.amount"])
    rows = [
        Row([Cell(truth), Cell(answer), count_cell(say, count)])
        for truth, answers in words.result.overall.confusion.items()
        for answer, count in answers.items()
        if count
    ]
    return Table(head, rows)


def _matrix(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    matrix = matrices.full_matrix(words)
    if matrices.is_on_page_one(words):
        yield introduction(say("matrix.on_page_one"))
    elif matrix:
        yield introduction(say("matrix.shares" if matrix.as_shares else "matrix.reading"))
        yield matrix
    elif heat_map := figures(words, ["heat_map"]):
        yield Charts(heat_map)
    elif medium != "sheet":
        yield paragraph(say("matrix.too_large", n=len(result.classes)))
    if medium == "sheet" and not matrix:
        yield _every_cell(words)


def _mistakes(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say, matrix = words.result, words.say, matrices.full_matrix(words)
    if result.most_confused:
        limit = _PAIRS_BESIDE_MATRIX if matrix else _PAIRS_WITHOUT_MATRIX
        yield Heading(say("matrix.furthest" if result.task.is_ordered else "matrix.pairs"))
        yield matrices.confused_pairs(words, limit.rows(len(result.most_confused), medium))
    else:
        yield paragraph(no_errors(words))


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    if result.task.flags_or_passes:
        yield from _of_flags(words)
    else:
        yield from _matrix(words, medium)
        yield from _mistakes(words, medium)
    yield from weighted_note(words)
    yield from shown_mistakes(words)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """Only where page one could not hold it."""
    result = words.result
    if not (result.task.flags_or_passes or matrices.is_on_page_one(words)):
        shown = list(_matrix(words, "paper"))
        # A heat map takes a page, which a sound model does not need.
        is_sound = result.conclusion.kind in ("keep", "no_target")
        if shown[-1].kind == "matrix" or (shown[-1].kind == "charts" and not is_sound):
            yield from shown
        elif result.most_confused:
            order = "matrix.furthest" if result.task.is_ordered else "matrix.pairs"
            yield introduction(words.say(order))
            yield matrices.confused_pairs(words, _PAIRS_BESIDE_MATRIX.paper)
        yield from weighted_note(words)
    elif result.task.flags_or_passes and four_cells.has_strays(result):
        yield paragraph(words.say("matrix.strays"))
    yield from shown_mistakes(words)
