"""The tables of slices: their figures, their gaps, and those with too few labels."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.i18n import clipped
from reportgen.report.blocks import Cell, Number, Row, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    count_cell,
    estimate_cells,
    figure_cell,
    figure_head,
    is_long,
    money_cell,
    name_label,
    track_cell,
    value_cell,
)
from reportgen.report.words.group_names import group_label, grouping_named, grouping_title
from reportgen.report.words.group_slots import measure_name
from reportgen.report.words.quoted import follows_class_mix, here_and_elsewhere
from reportgen.report.words.thin_slices import WeakSlice
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Evaluation, RequirementResult, Result, SliceGap

# A metric, and the class that it is of where that is not the positive one.
Measure = tuple[str, str | None]


def slice_title(words: Wording, column: str) -> str:
    return grouping_title(grouping_named(words.result.spec, column))


def slice_name(words: Wording, column: str, value: str) -> str:
    return group_label(words.say, grouping_named(words.result.spec, column), value)


def slice_head(words: Wording, column: str) -> Cell:
    title = slice_title(words, column)
    return Cell(clipped(title, 24), unclipped=title)


def _with_grouping(words: Wording, column: str, value: str) -> Cell:
    title, name = clipped(slice_title(words, column), 24), slice_name(words, column, value)
    return name_label(words.say("slices.of_column", column=title, name=name), 60)


def measures_of(result: Result, rules: Sequence[RequirementResult]) -> list[Measure]:
    """What those requirements ask of each slice."""
    return [
        (rule.metric, None if rule.of_class == result.positive_class else rule.of_class)
        for rule in rules
        if rule.metric in result.overall.metrics
    ]


def _are_priced(gaps: Sequence[SliceGap]) -> bool:
    return any(gap.excess_cost is not None for gap in gaps)


def about_extra(words: Wording, gaps: Sequence[SliceGap]) -> str:
    """What the last column of their table means."""
    return words.say("slices.extra_cost" if _are_priced(gaps) else "slices.extra")


def gap_table(words: Wording, gaps: Sequence[SliceGap]) -> Table:
    """The rest has a column as it was seen, and one at each slice's class mix."""
    say, columns = words.say, {gap.column for gap in gaps}
    has_costs = _are_priced(gaps)
    # The count nets cheap mistakes against dear ones, so it would seem to be what the cost buys.
    has_mistakes = not has_costs and any(gap.excess_mistakes is not None for gap in gaps)
    mixes = sorted({follows_class_mix(words.result, gap.metric) for gap in gaps})
    titles = ["here", *("elsewhere_at_mix" if at_mix else "elsewhere" for at_mix in mixes)]
    titles += ["excess_mistakes"] * has_mistakes + ["excess_cost"] * has_costs
    head = [slice_head(words, *columns) if len(columns) == 1 else Cell(say("discovery.group"))]
    head += [Cell(say("table.metric")), *(figure_head(say(f"slices.{key}")) for key in titles)]
    rows = []
    for gap in gaps:
        name = name_label(slice_name(words, gap.column, gap.value), 36)
        texts = here_and_elsewhere(words, gap)
        here, rest = (
            figure_cell(say, gap.metric, value, text)
            for text, value in zip(texts, (gap.here, gap.elsewhere), strict=True)
        )
        at_mix = follows_class_mix(words.result, gap.metric)
        cells = [
            name if len(columns) == 1 else _with_grouping(words, gap.column, gap.value),
            Cell(measure_name(say, gap.metric, gap.of_class)),
            here,
            *(rest if one == at_mix else NO_FIGURE for one in mixes),
        ]
        # A slice can be worse by one metric, and still make no more mistakes or cost no more.
        mistakes, cost = gap.excess_mistakes or 0.0, gap.excess_cost or 0.0
        if has_mistakes:
            extra = Cell(say.count(round(mistakes)), "figure", Number(mistakes, "count"))
            cells.append(extra if mistakes > 0 else NO_FIGURE)
        if has_costs:
            # To the digits that page one gives it.
            extra = Cell(say("slices.about", cost=cost), "figure", Number(cost, "money"))
            cells.append(extra if cost > 0 else NO_FIGURE)
        rows.append(Row(cells))
    return Table(head, rows, may_split=is_long(len(rows)))


def _measure_cells(words: Wording, measures: Sequence[Measure], in_slice: Evaluation) -> list[Cell]:
    cells: list[Cell] = []
    for metric, of_class in measures:
        estimate = in_slice.estimate(metric, of_class) or Estimate()
        track = [] if cells else [track_cell(words.say, metric, estimate)]
        cells += [*estimate_cells(words, metric, estimate, of_class), *track]
    return cells


def _size_heads(words: Wording) -> list[Cell]:
    labelled = ["table.all_cases", "table.cases"] if words.result.is_sampled else ["table.cases"]
    return [figure_head(words.say(key)) for key in labelled]


def _size_cells(words: Wording, in_slice: Evaluation) -> list[Cell]:
    sizes = [in_slice.size] * words.result.is_sampled + [in_slice.cases]
    return [count_cell(words.say, size) for size in sizes]


def slices_table(
    words: Wording, column: str, measures: Sequence[Measure], flagged: Sequence[str], shown: int
) -> Table:
    result, say = words.result, words.say
    slices, too_small = result.slices[column], set(result.facts.too_small[column])
    large = [value for value in slices if value not in too_small]
    flagged_first = list(dict.fromkeys([*flagged, *large]))
    kept = set(flagged_first[:shown])

    head = [slice_head(words, column), *_size_heads(words)]
    for index, measure in enumerate(measures):
        head += [figure_head(measure_name(say, *measure)), *[BLANK] * (1 if index else 2)]
    if result.overall.cost:
        head.append(figure_head(say("table.cost")))

    rows = []
    for value, in_slice in slices.items():
        if value not in kept:
            continue
        name = name_label(slice_name(words, column, value), 36)
        cells = [replace(name, needs_attention=value in flagged), *_size_cells(words, in_slice)]
        cells += _measure_cells(words, measures, in_slice)
        if in_slice.cost:
            cells.append(money_cell(say, in_slice.cost.total))
        rows.append(Row(cells, strong=value in flagged))
    return Table(head, rows, may_split=is_long(len(rows)))


def thin_table(words: Wording, weak: Sequence[WeakSlice]) -> Table:
    result, say, rows = words.result, words.say, []
    for column, value, metric, _ in weak:
        in_slice = result.slices[column][value]
        cells = [_with_grouping(words, column, value), *_size_cells(words, in_slice)]
        cells += [
            Cell(say.metric(metric)),
            *estimate_cells(words, metric, in_slice.metrics[metric]),
        ]
        rows.append(Row([*cells, value_cell(words, metric, result.overall.metrics[metric])]))
    head = [Cell(say("discovery.group")), *_size_heads(words), Cell(say("table.metric"))]
    head += [figure_head(say("slices.here")), BLANK, figure_head(say("slices.whole"))]
    return Table(head, rows, may_split=is_long(len(rows)))
