"""The approval rate and the bad rate in tables of ways to decide. Outside credit, nothing."""

from collections.abc import Mapping

from reportgen.report.blocks import Cell, Number, Row
from reportgen.report.compose import BLANK, NO_FIGURE, change_cells, figure_head, label
from reportgen.report.words.challengers import todays_metrics
from reportgen.report.words.credit import RATES, fine_percent, rates_of, speaks_of_approvals
from reportgen.report.words.wording import Wording
from reportgen.result import Comparison, Estimate


def rate_titles(words: Wording) -> dict[str, str]:
    rates = RATES if speaks_of_approvals(words.result) else {}
    return {rate: words.say(f"credit.{rate}") for rate in rates}


def rate_heads(words: Wording) -> list[Cell]:
    return [figure_head(title) for title in rate_titles(words).values()]


def rate_cell(words: Wording, rate: Estimate) -> Cell:
    if rate.value is None:
        return NO_FIGURE
    number = Number(rate.value, "share", rate.low, rate.high)
    return Cell(fine_percent(words.say, rate.value), "figure", number)


def rate_cells(words: Wording, metrics: Mapping[str, Estimate]) -> list[Cell]:
    return [rate_cell(words, rates_of(metrics)[rate]) for rate in rate_titles(words)]


def rate_rows(words: Wording, challenger: Comparison) -> list[Row]:
    """Today's, the challenger's and their difference. Neither rate is better or worse alone."""
    rows = []
    sides = rates_of(todays_metrics(words, challenger)), rates_of(challenger.in_use.metrics)
    for rate, title in rate_titles(words).items():
        metric = RATES[rate]
        if (own := challenger.in_use.differences.get(metric)) is None:
            continue
        value, low, high = (None if x is None else -x for x in (own.value, own.high, own.low))
        change = change_cells(words.say, metric, Estimate(value=value, low=low, high=high))
        pair = [rate_cell(words, side[rate]) for side in sides]
        rows.append(Row([label(title), *pair, *change, BLANK]))
    return rows
