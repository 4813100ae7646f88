"""The tables of each group's rates under `fairness`."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.checks.fairness_gap import Disparity
from reportgen.i18n import clipped
from reportgen.metrics.fairness import DISPARITIES, GAPS, IMPACT_RATIO, SELECTION_RATE, GroupMetric
from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    count_cell,
    estimate_heads,
    figure_head,
    is_long,
    name_label,
    number_of,
    range_cell,
    share_cells,
    track_cell,
)
from reportgen.report.words.fairness import GroupWords

# A share handed over is rounded as this one is.
_SHARE = "automation_rate"


def group_cells(
    words: GroupWords, metric: str, group: str, clear: Sequence[Disparity]
) -> list[Cell]:
    """A value and its range."""
    estimate = words.treatment.groups[group].metrics[metric]
    if estimate.undefined == "is_reference":
        return [Cell(words.say("fairness.is_reference"), "figure", muted=True), BLANK]
    if estimate.value is None:
        return [replace(NO_FIGURE, muted=True), BLANK]
    shown = words.shown(metric, group)
    is_clear = any((one.group, one.metric.name) == (group, metric) for one in clear)
    text = f"! {shown['value']}" if is_clear else shown["value"]
    return [
        Cell(text, "figure", number_of(words.say, metric, estimate)),
        range_cell(shown["range"]),
    ]


def _has_any(clear: Sequence[Disparity], group: str, metrics: Sequence[GroupMetric]) -> bool:
    return any(one.group == group and one.metric in metrics for one in clear)


def _title_cell(words: GroupWords) -> Cell:
    return Cell(clipped(words.title, 24), unclipped=words.title)


def _handed_heads(words: GroupWords) -> list[Cell]:
    has_any = any(group.handed_over for group in words.treatment.groups.values())
    return [figure_head(words.say("fairness.handed_over")), BLANK] if has_any else []


def _handed_cells(words: GroupWords, group: str) -> list[Cell]:
    share = words.treatment.groups[group].handed_over
    return [] if share is None else share_cells(words.say, _SHARE, share)


def selection_table(words: GroupWords, groups: Sequence[str], clear: Sequence[Disparity]) -> Table:
    say, rate, ratio = words.say, SELECTION_RATE.name, IMPACT_RATIO.name
    head = [_title_cell(words), figure_head(say("table.all_cases"))]
    head += [*estimate_heads(say, [rate]), BLANK, *estimate_heads(say, [ratio])]
    head += _handed_heads(words)
    rows = []
    for name in groups:
        group = words.treatment.groups[name]
        cells = [name_label(words.label(name), 36), count_cell(say, group.cases)]
        cells += [
            *group_cells(words, rate, name, clear),
            track_cell(words.say, rate, group.metrics[rate]),
        ]
        cells += [*group_cells(words, ratio, name, clear), *_handed_cells(words, name)]
        rows.append(Row(cells, strong=_has_any(clear, name, [IMPACT_RATIO])))
    return Table(head, rows, may_split=is_long(len(rows)))


def error_table(words: GroupWords, groups: Sequence[str], clear: Sequence[Disparity]) -> Table:
    say = words.say
    head = [_title_cell(words)]
    for gap in GAPS:
        head += [figure_head(say.metric(gap.rate)), figure_head(say("fairness.gap")), BLANK]
    rows = []
    for name in groups:
        cells = [name_label(words.label(name), 24)]
        for gap in GAPS:
            rate, *_ = group_cells(words, gap.rate, name, clear)
            cells += [rate, *group_cells(words, gap.name, name, clear)]
        rows.append(Row(cells, strong=_has_any(clear, name, GAPS)))
    return Table(head, rows, small=True, may_split=is_long(len(rows)))


def _rate_and_gap(
    words: GroupWords, gap: GroupMetric, group: str, clear: Sequence[Disparity]
) -> Cell:
    """The gap stands under the rate where it is clear, or where a target is about it."""
    rate, is_clear = group_cells(words, gap.rate, group, clear)[0], _has_any(clear, group, [gap])
    rules = [(rule.metric, rule.each) for rule in words.result.requirements]
    is_measured = words.treatment.groups[group].metrics[gap.name].low is not None
    if not (is_measured and (is_clear or (gap.name, words.name) in rules)):
        return rate
    text = f"! {rate.text}" if is_clear else rate.text
    return replace(rate, text=text, note=words.shown(gap.name, group)["value"])


def rates_table(words: GroupWords, groups: Sequence[str], clear: Sequence[Disparity]) -> Table:
    """All of a group's rates in one row."""
    say, rate, ratio = words.say, SELECTION_RATE.name, IMPACT_RATIO.name
    gaps = () if words.result.spec.is_pending else GAPS
    head = [_title_cell(words), figure_head(say("table.all_cases")), figure_head(say.metric(rate))]
    head += [*estimate_heads(say, [ratio]), *_handed_heads(words)]
    head += [figure_head(say.metric(gap.rate)) for gap in gaps]
    rows = []
    for name in groups:
        cases = words.treatment.groups[name].cases
        cells = [name_label(words.label(name), 24), count_cell(say, cases)]
        cells += [group_cells(words, rate, name, clear)[0], *group_cells(words, ratio, name, clear)]
        cells += _handed_cells(words, name)
        cells += [_rate_and_gap(words, gap, name, clear) for gap in gaps]
        rows.append(Row(cells, strong=_has_any(clear, name, DISPARITIES)))
    return Table(head, rows, small=True, may_split=is_long(len(rows)))
