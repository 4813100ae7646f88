"""Each slice against the previous period, for the section on comparisons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from reportgen.checks.regression import fall_in, is_moved_on_purpose
from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, RowLimit, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    figure_head,
    introduction,
    is_long,
    name_label,
    number_of,
    paragraph,
    range_cell,
)
from reportgen.report.sections.slices import slice_head, slice_name, slice_title
from reportgen.report.words.listing import first_few
from reportgen.report.words.rounding import decimals_of, shown_change
from reportgen.report.words.wording import Wording
from reportgen.result import Comparison, Difference, Estimate
from reportgen.stats.significance import is_significant

_LIMIT = RowLimit(paper=8, screen=100)
_ORDER = ("worse", "better", "unproven", "undefined")


class _Line(NamedTuple):
    value: str
    metric: str
    before: float | None
    change: Difference
    reading: str


def _line(words: Wording, value: str, compared: Comparison) -> _Line:
    """On the metric that moved, or else on the first of the headline."""
    result = words.result
    metric = compared.judged_on
    if fall := fall_in(result, compared):
        metric = fall.metric
    elif compared.verdict == "unproven" or metric not in result.registry:
        metric = result.headline[0]
    change = compared.differences.get(metric, Difference())
    p_value = compared.adjusted_p_values.get(metric)
    if change.value is None:
        reading = "undefined"
    elif fall or is_significant(p_value, 1 - result.spec.confidence):
        reading = result.registry[metric].reading(compared.at_mix.get(metric), change.value)
    else:
        reading = "unproven"
    return _Line(value, metric, compared.at_mix.get(metric), change, reading)


def _before_and_now(words: Wording, column: str, line: _Line) -> list[Cell]:
    if line.before is None or line.change.value is None:
        return [NO_FIGURE, NO_FIGURE]
    today = words.result.slices[column][line.value].metrics[line.metric]
    decimals = decimals_of(words.say, line.metric, today, words.bounds(line.metric))
    return [
        Cell(
            words.say.value(line.metric, value, decimals),
            "figure",
            number_of(words.say, line.metric, Estimate(value=value)),
        )
        for value in (line.before, line.before + line.change.value)
    ]


def _table(words: Wording, column: str, lines: Sequence[_Line]) -> Table:
    say = words.say
    head = [slice_head(words, column), Cell(say("table.metric"))]
    head += [figure_head(say(f"comparisons.{key}")) for key in ("before", "now", "difference")]
    head += [Cell(say("table.interval")), BLANK]
    rows = []
    for line in lines:
        is_worse, shown = line.reading == "worse", shown_change(say, line.metric, line.change)
        name = name_label(slice_name(words, column, line.value), 36)
        reading = (
            "terms.undefined" if line.reading == "undefined" else f"comparisons.{line.reading}"
        )
        cells = [
            replace(name, needs_attention=is_worse),
            Cell(say.metric(line.metric)),
            *_before_and_now(words, column, line),
            Cell(shown["value"], "figure", number_of(say, line.metric, line.change)),
            range_cell(shown["range"]),
            Cell(say(reading), one_line=True),
        ]
        rows.append(Row(cells, strong=is_worse))
    return Table(head, rows, may_split=is_long(len(rows)))


def _named(words: Wording, key: str, column: str, values: Sequence[str]) -> str | None:
    if not values:
        return None
    say = words.say
    names = [say.label(slice_name(words, column, value)) for value in values]
    return say(f"comparisons.slices.{key}", names=first_few(say, names))


def _unmatched(words: Wording, previous: Comparison, column: str) -> list[str | None]:
    new, gone = previous.new_slices.get(column, []), previous.gone_slices.get(column, [])
    left_out = len(words.result.slices[column]) - len(previous.slices[column]) - len(new)
    left_out += words.result.facts.hidden_slices.get(column, 0)
    return [
        _named(words, "new", column, new),
        _named(words, "gone", column, gone),
        words.say("comparisons.slices.left_out", n=left_out) if left_out else None,
    ]


def _findings(words: Wording, column: str, lines: Sequence[_Line]) -> list[str | None]:
    moved = [
        _named(words, reading, column, [line.value for line in lines if line.reading == reading])
        for reading in ("worse", "better")
    ]
    return moved if any(moved) else [words.say("comparisons.slices.none")]


def _of_grouping(
    words: Wording, previous: Comparison, column: str, medium: Medium
) -> Iterator[Block]:
    say = words.say
    compared: Mapping[str, Comparison] = previous.slices[column]
    lines = [_line(words, value, comparison) for value, comparison in compared.items()]
    lines.sort(key=lambda line: _ORDER.index(line.reading))
    unmatched = _unmatched(words, previous, column)
    yield Heading(say("comparisons.slices.title", column=slice_title(words, column)))
    if not lines:
        yield paragraph(*unmatched)
        return
    shown = _LIMIT.rows(len(lines), medium)
    cut = say("slices.worst", shown=shown, n=len(lines)) if shown < len(lines) else None
    is_first = column == next(name for name, by_value in previous.slices.items() if by_value)
    method = say("comparisons.slices.method") if is_first else None
    yield introduction(*_findings(words, column, lines), *unmatched, cut, method)
    yield _table(words, column, lines[:shown])


def slice_changes(words: Wording, previous: Comparison, medium: Medium) -> Iterator[Block]:
    # Each group would only show the owner's change again.
    is_across = is_moved_on_purpose(words.result, previous.judged_on)
    for column, compared in previous.slices.items():
        if is_across and not any(fall_in(words.result, one) for one in compared.values()):
            continue
        yield from _of_grouping(words, previous, column, medium)
