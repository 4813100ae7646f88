"""While the outcomes are pending: what the model decided in each slice and period."""

from collections.abc import Iterator, Mapping

from reportgen.report.blocks import Block, Heading, Medium, Row, RowLimit, Table
from reportgen.report.compose import (
    BLANK,
    count_cell,
    estimate_cells,
    estimate_heads,
    figure_head,
    is_long,
    name_label,
    small_print,
)
from reportgen.report.exhibits.slice_tables import slice_name, slice_title
from reportgen.report.words.wording import Wording, is_small
from reportgen.result import Estimate, Evaluation
from reportgen.spec.models import smallest_slice

_ROWS = RowLimit(paper=24, screen=200)
_MOST_IN_BRIEF = 8


def _rates(
    words: Wording, title: str, groups: Mapping[str, Evaluation], hidden: int, most: int | None
) -> Iterator[Block]:
    say, result = words.say, words.result
    metrics = [name for name in result.headline if name != "psi"]
    large = [(name, one) for name, one in groups.items() if not is_small(result, one)]
    rows = []
    for name, group in large[:most]:
        cells = [name_label(name), count_cell(say, group.cases)]
        for metric in metrics:
            cells += estimate_cells(words, metric, group.metrics.get(metric, Estimate()))
        rows.append(Row(cells))
    yield Heading(title)
    if rows:
        head = [BLANK, figure_head(say("table.cases")), *estimate_heads(say, metrics)]
        yield Table(head, rows, may_split=is_long(len(rows)))
    if len(rows) < len(large):
        yield small_print(say("slices.worst", shown=len(rows), n=len(large)))
    if small := len(groups) - len(large) + hidden:
        yield small_print(say("pending.small", n=small, cases=smallest_slice(result.spec)))


def _tables(words: Wording, most: int | None) -> Iterator[Block]:
    say, result = words.say, words.result
    if not result.spec.is_pending:
        return
    for column, groups in result.slices.items():
        title = say("slices.unranked_title", column=slice_title(words, column))
        named = {slice_name(words, column, name): one for name, one in groups.items()}
        yield from _rates(words, title, named, result.facts.hidden_slices.get(column, 0), most)
    if result.periods:
        named = {say.edition(name): one for name, one in reversed(result.periods.items())}
        yield from _rates(words, say("pending.periods"), named, result.facts.hidden_periods, most)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    return _tables(words, _ROWS.most(medium))


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """No check compares these rates, so a line could not say that they are alike."""
    if any(rule.each in words.result.slices for rule in words.result.requirements):
        return blocks(words, "paper")
    return _tables(words, _MOST_IN_BRIEF)
