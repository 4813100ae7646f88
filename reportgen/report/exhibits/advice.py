"""Today's cut against the advised one, for a threshold and for a hand-over alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reportgen.report.blocks import Cell, Paragraph, Row, Table
from reportgen.report.compose import (
    BLANK,
    estimate_cells,
    estimate_heads,
    figure_head,
    introduction,
    label,
    money_cell,
)
from reportgen.report.exhibits.credit import rate_cells, rate_heads
from reportgen.report.words.money import cost_under
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Option

# What a threshold trades against each other.
TRADED_METRICS = ("recall", "precision", "flag_rate")


class AdvisedRule(NamedTuple):
    name: str
    rule: Cell
    option: Option
    strong: bool


def reasons_for(words: Wording, reasons: Sequence[str]) -> Paragraph:
    """The reasons for the advice as the introduction of its table, with that table's class mix."""
    live = words.result.production
    at_mix = words.say("production.advice", prevalence=live.prevalence) if live else None
    return introduction(*reasons, at_mix)


def today_and_advised(
    words: Wording,
    title: str,
    todays_rule: Cell,
    advised: Sequence[AdvisedRule],
    metrics: Sequence[str],
) -> Table:
    say, today = words.say, words.result.production or words.result.overall
    has_rates = words.result.spec.hand_over is None

    def cells(
        name: str, rule: Cell, measured: Mapping[str, Estimate], cost: float | None
    ) -> list[Cell]:
        row = [label(name, one_line=True), rule]
        row += rate_cells(words, measured) if has_rates else []
        for metric in metrics:
            row += estimate_cells(words, metric, measured[metric])
        return [*row, money_cell(say, cost)] if today.cost else row

    head = [BLANK, Cell(title), *(rate_heads(words) if has_rates else [])]
    head += estimate_heads(say, metrics)
    head += [figure_head(say("table.cost"))] if today.cost else []
    todays_cost = today.cost.total if today.cost else None
    rows = [Row(cells(say("terms.today"), todays_rule, today.metrics, todays_cost))]
    for name, rule, option, strong in advised:
        row = cells(name, rule, option.in_use.metrics, cost_under(words, option))
        rows.append(Row(row, strong=strong))
    return Table(head, rows)
