"""The tables of an audit without outcomes, and the record of its expected figures."""

from collections.abc import Iterator

from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, RowLimit, Table
from reportgen.report.compose import (
    BLANK,
    estimate_cells,
    figure_head,
    introduction,
    is_long,
    label,
    name_label,
    paragraph,
    small_print,
    value_cell,
)
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate

_ROWS = RowLimit(paper=24, screen=200)
_MOST_ANSWERS = 5


def commonest_answers(words: Wording) -> Table:
    say, shares = words.say, words.result.answer_shares
    names = sorted(shares, key=lambda name: -(shares[name].value or 0.0))[:_MOST_ANSWERS]
    head = [Cell(say("pending.commonest")), figure_head(say("pending.share")), BLANK]
    rows = [
        Row([name_label(name), *estimate_cells(words, "flag_rate", shares[name], name)])
        for name in names
    ]
    return Table(head, rows)


def outturns(words: Wording, medium: Medium) -> Iterator[Block]:
    say, record = words.say, words.result.facts.outturns
    rows = []
    for outturn in reversed(record):
        for metric, figure in outturn.metrics.items():
            cells = [name_label(say.edition(outturn.labelled)), label(say.metric(metric))]
            cells += estimate_cells(words, metric, figure.expected)
            cells.append(value_cell(words, metric, Estimate(value=figure.actual)))
            cells.append(Cell(say("pending.held" if figure.is_within_range else "pending.missed")))
            rows.append(Row(cells, strong=not figure.is_within_range))
    if not rows:
        return
    head = [BLANK, Cell(say("table.metric")), figure_head(say("pending.expected")), BLANK]
    head += [figure_head(say("pending.actual")), BLANK]
    shown = rows[: _ROWS.most(medium)]
    yield Heading(say("pending.outturns"))
    yield introduction(say("pending.outturns_intro"))
    yield Table(head, shown, may_split=is_long(len(shown)))
    if len(shown) < len(rows):
        yield small_print(say("slices.worst", shown=len(shown), n=len(rows)))


def brief_outturns(words: Wording) -> Iterator[Block]:
    """The table if an estimate missed, and else a line."""
    record = words.result.facts.outturns
    held = [figure.is_within_range for one in record for figure in one.metrics.values()]
    if not all(held):
        yield from outturns(words, "paper")
    elif held:
        yield paragraph(words.say("pending.all_held", n=len(held)))
