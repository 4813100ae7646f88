"""The model over the periods of this audit, and over its editions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reportgen.checks import decay
from reportgen.report.blocks import Block, Cell, Charts, Heading, Medium, Row, RowLimit, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    dotted,
    estimate_cells,
    estimate_heads,
    figure_cell,
    figure_head,
    is_long,
    label,
    name_label,
    paragraph,
    range_cell,
    small_print,
)
from reportgen.report.words.group_slots import measure_name
from reportgen.report.words.validation import where_missed_lately
from reportgen.report.words.wording import Wording
from reportgen.result import Edition, Estimate, History
from reportgen.spec.models import smallest_stored
from reportgen.stored.small_groups import WITHHELD

_STEPS = RowLimit(paper=12, screen=12)
_MOST_SKIPPED = 20
_PERIOD_CHARTS = ("periods_decay", "periods0", "periods1")
_HISTORY_CHARTS = ("decay", "history0", "history1")


def _over_time(
    words: Wording, title: str, steps: Sequence[tuple[Cell, Mapping[str, Estimate]]]
) -> Table:
    wanted = dict.fromkeys([*words.result.headline[:3], "cost_per_case"])
    metrics = [metric for metric in wanted if metric in words.result.overall.metrics]
    rows = []
    for name, estimates in steps:
        if WITHHELD in estimates.values():
            too_small = range_cell(words.say("slices.too_small"), columns=2 * len(metrics))
            rows.append(Row([name, too_small]))
            continue
        cells = [name]
        for metric in metrics:
            if metric in estimates:
                cells += estimate_cells(words, metric, estimates[metric])
            else:
                cells += [NO_FIGURE, BLANK]
        rows.append(Row(cells))
    head = [Cell(title), *estimate_heads(words.say, metrics)]
    return Table(head, rows, may_split=is_long(len(rows)))


def _periods(words: Wording, medium: Medium) -> Iterator[Block]:
    say, periods = words.say, words.result.periods
    yield Heading(say("comparisons.periods"))
    if charts := figures(words, _PERIOD_CHARTS):
        yield Charts(charts)
    shown = _STEPS.rows(len(periods), medium)
    if shown < len(periods):
        notice = small_print(say("comparisons.latest", shown=shown, n=len(periods)))
        yield replace(notice, keep_with_next=True)
    in_periods = sum(period.cases for period in periods.values())
    fewest = smallest_stored(words.result.spec)
    if words.result.spec.merges_groups and in_periods < words.result.overall.cases:
        notice = small_print(say("comparisons.periods_merged", cases=fewest))
        yield replace(notice, keep_with_next=True)
    elif hidden := words.result.facts.hidden_periods:
        left_out = say("comparisons.periods_hidden", n=hidden, cases=fewest)
        rounded = say("slices.money_rounded") if words.result.has_amounts else None
        yield replace(small_print(left_out, rounded), keep_with_next=True)
    steps = [(name_label(name, 24), period.metrics) for name, period in periods.items()]
    yield _over_time(words, say("table.period"), steps[-shown:])


def _edition_label(words: Wording, edition: Edition) -> Cell:
    name = name_label(edition.edition, 24)
    if edition.threshold_changed:
        return replace(name, note=words.say("comparisons.threshold_changed"))
    if edition.spec_changed:
        return replace(name, note=words.say("comparisons.spec_changed"))
    return name


def _history(words: Wording, history: History, medium: Medium) -> Iterator[Block]:
    say, editions = words.say, history.editions
    has_earlier = len(editions) > 1
    if not (has_earlier or history.skipped or history.of_other_models):
        return
    yield Heading(say("comparisons.history"))
    if charts := figures(words, _HISTORY_CHARTS):
        yield Charts(charts)
    if has_earlier:
        shown = _STEPS.rows(len(editions), medium)
        steps = [(_edition_label(words, edition), edition.metrics) for edition in editions[-shown:]]
        yield _over_time(words, say("table.edition"), steps)
    if history.skipped:
        yield small_print(say("comparisons.skipped"), dotted(history.skipped[:_MOST_SKIPPED]))
    if history.of_other_models:
        yield small_print(say("comparisons.other_models", n=history.of_other_models))


def _decay_table(words: Wording) -> Iterator[Block]:
    """The finding's figures can be means over several periods, which no period's row holds."""
    say, check = words.say, words.result.checks.get("decay")
    found = decay.Evidence.of(check)
    if found.metric is None or found.metric not in words.registry or found.since is None:
        return
    measure = measure_name(say, found.metric, found.of_class)
    where = where_missed_lately(say, words.result, found.requirement)
    name = say("comparisons.measure_where", measure=measure, where=where) if where else measure
    head, cells = [Cell(say("table.metric"))], [label(name)]
    now = "comparisons.since" if found.before is None else "comparisons.now"
    for key, value in (("comparisons.at_first", found.before), (now, found.now)):
        if value is not None:
            head.append(figure_head(say(key, since=say.edition(found.since))))
            cells.append(figure_cell(say, found.metric, value, say.value(found.metric, value)))
    yield Table(head, [Row(cells)])


def over_time(words: Wording, medium: Medium) -> Iterator[Block]:
    if words.result.periods:
        yield from _periods(words, medium)
    if words.result.history:
        yield from _history(words, words.result.history, medium)
    yield from _decay_table(words)


def over_time_in_brief(words: Wording) -> Iterator[Block]:
    """A chart where it got worse or lately misses a target, and else a line."""
    result, say, check = words.result, words.say, words.result.checks.get("decay")
    history, found = result.history, decay.Evidence.of(check)
    editions = len(history.editions) if history else 0
    is_over_periods = any(trend.is_over_periods for trend in result.facts.trends)
    if found.before is not None:
        names = _PERIOD_CHARTS if is_over_periods else _HISTORY_CHARTS
        charts = figures(words, names)
        measure = measure_name(say, found.metric or "", found.of_class)
        own = [one for one in charts if one.chart.y_label == measure]
        yield from [Charts(own[:1])] if own else _decay_table(words)
    elif found.metric is not None:
        yield from _decay_table(words)
    elif result.facts.lapses and (charts := figures(words, _PERIOD_CHARTS + _HISTORY_CHARTS)):
        yield Charts(charts[:1])
    elif check and check.finding == "pass":
        key = "steady_periods" if is_over_periods else "steady_editions"
        yield paragraph(say(f"comparisons.{key}", n=found.editions))
    elif result.periods or editions > 1:
        yield paragraph(say("comparisons.no_trend", n=len(result.periods) or editions))
    if history and history.skipped:
        yield small_print(say("comparisons.skipped"), dotted(history.skipped[:_MOST_SKIPPED]))
