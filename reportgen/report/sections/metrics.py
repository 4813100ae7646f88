"""Every metric with its meaning, and the main ones at the class mix of real use."""

from collections.abc import Iterable, Iterator

from reportgen.i18n import NOTHING
from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, Table
from reportgen.report.compose import (
    BLANK,
    estimate_cells,
    explained_cells,
    figure_head,
    heads,
    introduction,
    is_long,
    label,
    number_of,
    small_print,
    value_heads,
)
from reportgen.report.page_one.gauges import metrics_on_page_one
from reportgen.report.words.evidence import shown_with_benefit
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Production, Result
from reportgen.spec.answers import wanted_metrics

_IN_PRODUCTION = ("recall", "precision", "mcc", "flag_rate", "cost_per_case")


def _adds_nothing(result: Result, metric: str) -> bool:
    """Whether it equals another metric under this spec, stands elsewhere, or was not asked for."""
    if result.registry[metric].on_request:
        return metric not in wanted_metrics(result.spec) or metric in shown_with_benefit(result)
    if result.overall.metrics[metric].undefined == "passed_only":
        return True
    if result.registry[metric].reads_beta:
        return result.spec.beta == 1
    if result.registry[metric].needs == "cost_column":
        return not (result.spec.costs and "fn" in result.spec.costs.from_columns)
    return result.registry[metric].average_of is not None


def _baseline_cell(words: Wording, metric: str) -> Cell:
    baseline = words.result.majority_baseline.get(metric)
    text = NOTHING if baseline is None else words.say.value(metric, baseline)
    return Cell(text, "figure", number_of(words.say, metric, Estimate(value=baseline)), muted=True)


def _row(words: Wording, metric: str) -> Row:
    cells = [*explained_cells(words, metric), _baseline_cell(words, metric)]
    return Row(cells, strong=metric in words.result.headline)


def _in_production(words: Wording, production: Production) -> Iterator[Block]:
    say, on_test = words.say, words.result.overall.metrics
    head = [
        Cell(say("table.metric")),
        figure_head(say("production.test")),
        BLANK,
        figure_head(say("production.real")),
        BLANK,
    ]
    rows = []
    for metric in _IN_PRODUCTION:
        if metric in on_test:
            tested = estimate_cells(words, metric, on_test[metric])
            real = estimate_cells(words, metric, production.metrics[metric])
            rows.append(Row([label(say.metric(metric)), *tested, *real]))
    yield Heading(say("production.title", prevalence=production.prevalence))
    yield introduction(say("production.intro"))
    yield Table(head, rows)


def _table(words: Wording, metrics: Iterable[str]) -> Iterator[Block]:
    result, say = words.result, words.say
    rows = [_row(words, metric) for metric in metrics]
    head = [*heads(say, "table.metric", "table.meaning"), *value_heads(say)]
    head.append(figure_head(say("table.baseline")))
    among_decided = say("metrics_section.among_decided") if result.overall.hand_over else None
    yield introduction(say("metrics_section.intro", name=result.majority_class), among_decided)
    yield Table(head, rows, may_split=is_long(len(rows)))


def _remarks(words: Wording) -> Iterator[Block]:
    if words.result.overall.binned:
        yield small_print(words.say("metrics_section.binned"))
    if words.result.production:
        yield from _in_production(words, words.result.production)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    others = [metric for metric in result.overall.metrics if not _adds_nothing(result, metric)]
    yield from _table(words, dict.fromkeys([*result.headline, *others]))
    yield from _remarks(words)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """The metrics that the spec asks for and no other page has, and all that it defines itself."""
    result = words.result
    required = {rule.metric for rule in result.requirements}
    elsewhere = {*metrics_on_page_one(words), *required, *shown_with_benefit(result)}
    asked = {*result.headline, *wanted_metrics(result.spec)} - elsewhere
    asked.update(result.spec.own_metrics)
    if metrics := [name for name in result.overall.metrics if name in asked]:
        yield from _table(words, metrics)
    yield from _remarks(words)
