"""The model in each slice of the data, and where it does clearly worse."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.checks.slice_gap import Ways, different_ways, is_as_seen, material_gaps
from reportgen.groupings import OTHER
from reportgen.i18n import clipped
from reportgen.report.blocks import (
    Block,
    Cell,
    Heading,
    Medium,
    Number,
    Paragraph,
    Row,
    RowLimit,
    Table,
)
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    count_cell,
    estimate_cells,
    estimate_heads,
    figure_head,
    introduction,
    is_long,
    money_cell,
    name_label,
    number_of,
    small_print,
    track_cell,
)
from reportgen.report.words.group_names import group_label, grouping_named, grouping_title
from reportgen.report.words.group_slots import measure_in_sentence, measure_name
from reportgen.report.words.rounding import decimals_of
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Evaluation, Result, SliceGap
from reportgen.spec.models import smallest_slice, smallest_stored

_LIMIT = RowLimit(paper=12, screen=100)
_MOST_GAPS_WORDED = 3


def slice_title(words: Wording, column: str) -> str:
    return grouping_title(grouping_named(words.result.spec, column))


def slice_name(words: Wording, column: str, value: str) -> str:
    return group_label(words.say, grouping_named(words.result.spec, column), value)


def slice_head(words: Wording, column: str) -> Cell:
    title = slice_title(words, column)
    return Cell(clipped(title, 24), unclipped=title)


def _metrics(result: Result) -> list[str]:
    wanted = dict.fromkeys([*result.headline[:2], "fpr"])
    return [metric for metric in wanted if metric in result.overall.metrics]


def _leading_gaps(gaps: Sequence[SliceGap], column: str, ways: Ways | None) -> dict[str, SliceGap]:
    """The first gap of each slice that has one. Where slices fail differently, its rate."""
    leading: dict[str, SliceGap] = {}
    for gap in gaps:
        if gap.column == column:
            leading.setdefault(gap.value, gap)
    if ways:
        leading |= {gap.value: gap for gap in (*ways.missing, *ways.alarming)}
    return leading


def _here_and_elsewhere(words: Wording, gap: SliceGap) -> tuple[str, str]:
    """Both with the digits that the slice's value has in the table of all slices."""
    in_slice = words.result.slices[gap.column][gap.value].metrics.get(gap.metric)
    if gap.of_class is not None or in_slice is None or in_slice.value is None:
        in_slice = Estimate(value=gap.here)
    decimals = decimals_of(words.say, gap.metric, in_slice, words.bounds(gap.metric, gap.of_class))
    here = words.say.value(gap.metric, gap.here, decimals)
    return here, words.say.value(gap.metric, gap.elsewhere, decimals)


def _gap_sentence(words: Wording, key: str, gap: SliceGap) -> str:
    here, elsewhere = _here_and_elsewhere(words, gap)
    name = slice_name(words, gap.column, gap.value)
    if key == "slices.gap" and is_as_seen(words.result, gap.metric):
        key = "slices.plain_gap"
    measure = measure_in_sentence(words.say, gap.metric, gap.of_class)
    return words.say(
        key, value=name, metric=gap.metric, measure=measure, here=here, elsewhere=elsewhere
    )


def _worded_gaps(gaps: Sequence[SliceGap], ways: Ways | None) -> list[tuple[str, SliceGap]]:
    """Each with its message."""
    if ways is None:
        return [("slices.gap", gap) for gap in gaps[:_MOST_GAPS_WORDED]]
    worded = [("slices.misses_more", ways.missing[0]), ("slices.alarms_more", ways.alarming[0])]
    if gaps[0] not in (ways.missing[0], ways.alarming[0]):
        worded.insert(0, ("slices.gap", gaps[0]))
    return worded


def _gap_table(words: Wording, column: str, gaps: Sequence[SliceGap]) -> Table:
    say = words.say
    has_costs = any(gap.excess_cost is not None for gap in gaps)
    has_mistakes = any(gap.excess_mistakes is not None for gap in gaps)
    head = [slice_head(words, column), Cell(say("table.metric"))]
    head += [figure_head(say("slices.here")), figure_head(say("slices.elsewhere"))]
    if has_mistakes:
        head.append(figure_head(say("slices.excess_mistakes")))
    if has_costs:
        head.append(figure_head(say("slices.excess_cost")))
    rows = []
    for gap in gaps:
        cells = [
            name_label(slice_name(words, column, gap.value), 36),
            Cell(measure_name(say, gap.metric, gap.of_class)),
        ]
        texts = _here_and_elsewhere(words, gap)
        for text, value in zip(texts, (gap.here, gap.elsewhere), strict=True):
            cells.append(Cell(text, "figure", number_of(say, gap.metric, Estimate(value=value))))
        # A slice can be worse by one metric, and still make no more mistakes or cost no more.
        mistakes, cost = gap.excess_mistakes or 0.0, gap.excess_cost or 0.0
        if has_mistakes:
            extra = Cell(say.count(round(mistakes)), "figure", Number(mistakes, "count"))
            cells.append(extra if mistakes > 0 else NO_FIGURE)
        if has_costs:
            cells.append(money_cell(say, cost) if cost > 0 else NO_FIGURE)
        rows.append(Row(cells))
    return Table(head, rows, may_split=is_long(len(rows)))


def _findings(
    words: Wording, column: str, gaps: Sequence[SliceGap], ways: Ways | None, shown: int
) -> Paragraph:
    result, say = words.result, words.say
    slices, too_small = result.slices[column], result.facts.too_small[column]
    sentences = []
    if column in result.facts.score_bands:
        sentences.append(say("slices.score_bands"))
    elif gaps:
        sentences.append(say("slices.differently" if ways else "slices.gaps", n=len(gaps)))
        sentences += [_gap_sentence(words, key, gap) for key, gap in _worded_gaps(gaps, ways)]
    elif len(too_small) < len(slices):
        sentences.append(say("slices.no_gap"))
    hidden = result.facts.hidden_slices.get(column, 0)
    if small := len(too_small) + hidden:
        sentences.append(say("slices.small", n=small, cases=smallest_slice(result.spec)))
    if hidden and result.has_amounts and len(too_small) < len(slices):
        sentences.append(say("slices.money_rounded"))
    if result.spec.merges_groups and OTHER in slices:
        sentences.append(say("slices.merged", cases=smallest_stored(result.spec)))
    if shown < (large := len(slices) - len(too_small)):
        sentences.append(say("slices.worst", shown=shown, n=large))
    return introduction(*sentences)


def _metric_cells(words: Wording, metrics: Sequence[str], in_slice: Evaluation) -> list[Cell]:
    leading, *following = metrics
    cells = estimate_cells(words, leading, in_slice.metrics[leading])
    cells.append(track_cell(words.say, leading, in_slice.metrics[leading]))
    for metric in following:
        cells += estimate_cells(words, metric, in_slice.metrics[metric])
    return cells


def _table(words: Wording, column: str, flagged: Sequence[str], shown: int) -> Table:
    result, say = words.result, words.say
    slices, too_small = result.slices[column], set(result.facts.too_small[column])
    large = [value for value in slices if value not in too_small]
    flagged_first = list(dict.fromkeys([*flagged, *large]))
    kept = set(flagged_first[:shown])

    metrics = _metrics(result)
    metric_heads = [*estimate_heads(say, metrics[:1]), BLANK, *estimate_heads(say, metrics[1:])]
    sizes = ["table.all_cases"] * result.is_sampled + ["table.cases"]
    head = [slice_head(words, column), *(figure_head(say(key)) for key in sizes)]
    head += metric_heads
    if result.overall.cost:
        head.append(figure_head(say("table.cost")))

    rows = []
    for value, in_slice in slices.items():
        if value not in kept:
            continue
        name = name_label(slice_name(words, column, value), 36)
        cells = [replace(name, needs_attention=value in flagged)]
        cells += [
            count_cell(say, n) for n in [in_slice.size] * result.is_sampled + [in_slice.cases]
        ]
        cells += _metric_cells(words, metrics, in_slice)
        if in_slice.cost:
            cells.append(money_cell(say, in_slice.cost.total))
        rows.append(Row(cells, strong=value in flagged))
    return Table(head, rows, may_split=is_long(len(rows)))


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    all_gaps = material_gaps(words.result)
    for column, slices in words.result.slices.items():
        ways = different_ways(all_gaps, column)
        leading = _leading_gaps(all_gaps, column, ways)
        gaps = list(leading.values())
        large = len(slices) - len(words.result.facts.too_small[column])
        shown = _LIMIT.rows(large, medium)
        has_no_worst = not large or ways is not None or column in words.result.facts.score_bands
        has_no_worst |= words.registry[words.result.headline[0]].is_total
        title = "slices.unranked_title" if has_no_worst else "slices.title"
        yield Heading(
            words.say(title, column=slice_title(words, column), metric=words.result.headline[0])
        )
        findings = _findings(words, column, gaps, ways, shown)
        yield replace(findings, keep_with_next=large > 0)
        if gaps:
            listed = gaps[:shown]
            listed += [gap for _, gap in _worded_gaps(gaps, ways) if gap not in listed]
            yield _gap_table(words, column, listed)
            yield small_print(words.say("slices.how_to_read"))
        if large:
            yield _table(words, column, list(leading), shown)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    return blocks(words, "paper")
