"""The groups under `fairness`, in `reportgen diff` of two results."""

from collections.abc import Iterator
from typing import NamedTuple

from reportgen.checks.fairness_gap import Disparity, disparities
from reportgen.diff.noise import Measured, p_value_between
from reportgen.i18n import Locale
from reportgen.outputs.markdown import escaped, table
from reportgen.report.words.fairness import GroupWords
from reportgen.result import Result
from reportgen.stats.significance import holm, is_significant

_MOST_ROWS = 20


class Move(NamedTuple):
    # As it is in the new result.
    disparity: Disparity
    # A key of the messages `diff.readings`.
    reading: str


def _is_comparable(old: Result, new: Result, grouping: str) -> bool:
    before, after = old.fairness[grouping], new.fairness[grouping]
    same = ("reference", "favourable", "of_class")
    return all(getattr(before, field) == getattr(after, field) for field in same)


def _measured(result: Result, disparity: Disparity) -> Measured:
    group = result.fairness[disparity.grouping].groups[disparity.group]
    return Measured(group.metrics[disparity.metric.name], result.spec.confidence)


def _p_value(old: Result, new: Result, before: Disparity, after: Disparity) -> float:
    p_value = p_value_between(_measured(old, before), _measured(new, after))
    return 1.0 if p_value is None else p_value


def _from_parity(disparity: Disparity) -> float:
    return abs(disparity.value - (disparity.metric.parity or 0.0))


def fairness_moves(old: Result, new: Result) -> list[Move]:
    """Of the groups that both results judge. Clear changes come first."""
    earlier = {one.key: one for one in disparities(old.fairness)}
    pairs = [(earlier[one.key], one) for one in disparities(new.fairness) if one.key in earlier]
    adjusted = holm([_p_value(old, new, before, after) for before, after in pairs])
    moves = []
    for (before, after), p_value in zip(pairs, adjusted, strict=True):
        if not _is_comparable(old, new, after.grouping):
            reading = "not_comparable"
        elif before.value == after.value:
            reading = "unchanged"
        elif not is_significant(p_value, 1 - new.spec.confidence):
            reading = "noise"
        else:
            reading = "wider" if _from_parity(after) > _from_parity(before) else "narrower"
        moves.append(Move(after, reading))
    return sorted(moves, key=lambda move: (move.reading != "wider", move.reading != "narrower"))


def fairness_sentences(say: Locale, new: Result, moves: list[Move]) -> Iterator[str]:
    for reading in ("wider", "narrower"):
        names = dict.fromkeys(move.disparity.grouping for move in moves if move.reading == reading)
        if names:
            titles = [GroupWords.today(say, new, name).title for name in names]
            yield escaped(say(f"diff.results.{reading}", names=titles))


def _value(words: GroupWords, disparity: Disparity) -> str:
    shown = words.shown(disparity.metric.name, disparity.group)
    return words.say("screen.with_range", value=shown["value"], range=shown["range"])


def fairness_blocks(say: Locale, old: Result, new: Result, moves: list[Move]) -> Iterator[str]:
    if not moves:
        return
    rows = []
    for one, reading in moves[:_MOST_ROWS]:
        before, after = (GroupWords.today(say, result, one.grouping) for result in (old, new))
        subject = [after.where(one.group), say.metric(one.metric.name)]
        values = [_value(before, one), _value(after, one)]
        rows.append([*subject, *values, say(f"diff.readings.{reading}")])
    head = ["diff.table.group", "table.metric", "diff.table.old", "diff.table.new"]
    yield "### " + say("sections.fairness")
    yield table([say(key) for key in (*head, "diff.table.reading")], rows)
    # A group that only one result judges has no row either.
    judged = {one.key for result in (old, new) for one in disparities(result.fairness)}
    if len(judged) > len(rows):
        yield say("slices.worst", shown=len(rows), n=len(judged))
