"""Each slice against the previous period, for the section on comparisons."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reportgen.checks.regression import Evidence, fall_in, is_moved_on_purpose
from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, RowLimit, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    change_cells,
    figure_cell,
    figure_head,
    introduction,
    is_long,
    label,
    name_label,
    paragraph,
)
from reportgen.report.exhibits.slice_tables import slice_head, slice_name, slice_title
from reportgen.report.words.listing import first_few
from reportgen.report.words.quoted import follows_class_mix, rounded_like
from reportgen.report.words.wording import Wording
from reportgen.result import Comparison, Difference, Estimate
from reportgen.stats.significance import is_significant

_LIMIT = RowLimit(paper=8, screen=100)
_ORDER = ("worse", "better", "unproven", "undefined")


class _Line(NamedTuple):
    value: str
    metric: str
    compared: Comparison
    reading: str


def _metric_of_mix(words: Wording) -> str | None:
    """The metric whose fall a change in the slices' shares explains."""
    found = Evidence.of(words.result.checks.get("regression"))
    return found.metric if found.share_now is not None else None


def _line(words: Wording, value: str, compared: Comparison) -> _Line:
    """On the metric that moved, or else on the first of the headline."""
    result = words.result
    metric = compared.judged_on
    if fall := fall_in(result, compared):
        metric = fall.metric
    elif compared.verdict == "unproven" or metric not in result.registry:
        metric = result.headline[0]
    if not fall and (named := _metric_of_mix(words)):
        metric = named
    change = compared.differences.get(metric, Difference())
    p_value = compared.adjusted_p_values.get(metric)
    if change.value is None:
        reading = "undefined"
    elif fall or is_significant(p_value, 1 - result.spec.confidence):
        reading = result.registry[metric].reading(compared.at_mix.get(metric), change.value)
    else:
        reading = "unproven"
    return _Line(value, metric, compared, reading)


def period_titles(words: Wording, metrics: Iterable[str]) -> list[str]:
    is_at_mix = any(follows_class_mix(words.result, metric) for metric in metrics)
    before = "comparisons.before_at_mix" if is_at_mix else "comparisons.before"
    return [words.say(before), words.say("comparisons.now")]


def before_and_now(
    words: Wording, metric: str, like: Estimate | None, compared: Comparison
) -> list[Cell]:
    before, change = compared.at_mix.get(metric), compared.differences.get(metric, Difference())
    now = None if before is None or change.value is None else before + change.value
    return [
        NO_FIGURE
        if value is None
        else figure_cell(words.say, metric, value, rounded_like(words, metric, like, value))
        for value in (before, now)
    ]


def _row(words: Wording, name: Cell, line: _Line, like: Estimate | None) -> Row:
    say, change = words.say, line.compared.differences.get(line.metric, Difference())
    is_worse = line.reading == "worse"
    reading = "terms.undefined" if line.reading == "undefined" else f"comparisons.{line.reading}"
    cells = [
        replace(name, needs_attention=is_worse),
        Cell(say.metric(line.metric)),
        *before_and_now(words, line.metric, like, line.compared),
        *change_cells(say, line.metric, change),
        Cell(say(reading), one_line=True) if line.reading else BLANK,
    ]
    return Row(cells, strong=is_worse)


def _beside(words: Wording, previous: Comparison, found: Evidence) -> list[_Line]:
    """The rest and the whole, where the finding quotes them. It gives their reading itself."""
    named, lines = previous.slices[found.column or ""].get(found.value or ""), []
    if named and named.rest and found.slice_metric and found.rest and not found.other_slices:
        lines.append(_Line(words.say("slices.elsewhere"), found.slice_metric, named.rest, ""))
    if found.metric:
        lines.append(_Line(words.say("slices.whole"), found.metric, previous, ""))
    return lines


def _table(
    words: Wording, previous: Comparison, column: str, lines: Sequence[_Line], shown: int
) -> Table:
    result, say, rows = words.result, words.say, []
    found = Evidence.of(result.checks.get("regression"))
    found = found if found.column == column else Evidence()
    for line in [one for i, one in enumerate(lines) if i < shown or one.value == found.value]:
        name = name_label(slice_name(words, column, line.value), 36)
        if line.value == found.value and found.share_now is not None:
            shares = {"before": found.share_before, "now": found.share_now}
            name = replace(name, note=say("comparisons.share_of_cases", **shares))
        like = result.slices[column][line.value].metrics.get(line.metric)
        rows.append(_row(words, name, line, like))
    beside = _beside(words, previous, found) if found.column else []
    rows += [
        _row(words, label(one.value), one, result.overall.metrics.get(one.metric)) for one in beside
    ]
    titles = period_titles(words, [line.metric for line in (*lines, *beside)])
    head = [slice_head(words, column), Cell(say("table.metric"))]
    head += map(figure_head, [*titles, say("comparisons.difference")])
    head += [Cell(say("table.interval")), BLANK]
    return Table(head, rows, may_split=is_long(len(rows)))


def _lines(words: Wording, previous: Comparison, column: str) -> list[_Line]:
    lines = [_line(words, value, one) for value, one in previous.slices[column].items()]
    return sorted(lines, key=lambda line: _ORDER.index(line.reading))


def changes_in_brief(words: Wording, previous: Comparison, column: str) -> Table:
    """The slices that clearly moved."""
    lines = _lines(words, previous, column)
    moved = sum(line.reading in ("worse", "better") for line in lines)
    return _table(words, previous, column, lines, _LIMIT.rows(moved, "paper"))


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
    lines = _lines(words, previous, column)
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
    yield _table(words, previous, column, lines, shown)


def slice_changes(words: Wording, previous: Comparison, medium: Medium) -> Iterator[Block]:
    # Each group would only show the owner's change again.
    is_across = is_moved_on_purpose(words.result, previous.judged_on)
    for column, compared in previous.slices.items():
        if is_across and not any(fall_in(words.result, one) for one in compared.values()):
            continue
        yield from _of_grouping(words, previous, column, medium)
