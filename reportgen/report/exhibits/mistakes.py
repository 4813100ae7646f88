"""With several classes: which mistakes matter most, in a sentence and in a table."""

import math
from collections import defaultdict
from typing import NamedTuple

from reportgen.checks.weak_class import FEWEST_CASES
from reportgen.i18n import clipped
from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.compose import (
    BLANK,
    count_cell,
    figure_head,
    heads,
    is_long,
    label,
    money_cell,
    name_label,
    share_cell,
)
from reportgen.report.words.wording import Wording
from reportgen.result import Result

_NEARLY_ALL = 0.9
# Fewer mistakes than this can share an answer by chance.
_FEWEST_FOR_A_PATTERN = 5
_TELLING_MISTAKES, _ONE_WAY = 30, 0.8
_NAME_WIDTH = 30


class _Mistaken(NamedTuple):
    """A true class, and the weight of each wrong answer that its cases get."""

    name: str
    answers: dict[str, float]

    @property
    def mistakes(self) -> float:
        return sum(self.answers.values())

    @property
    def taken_for(self) -> str:
        return max(self.answers, key=self.answers.__getitem__)


def _mistaken_classes(result: Result) -> list[_Mistaken]:
    """The most mistakes first."""
    classes = []
    for truth, row in result.overall.confusion.items():
        wrong = {answer: float(weight) for answer, weight in row.items() if answer != truth}
        if any(wrong.values()):
            classes.append(_Mistaken(truth, wrong))
    return sorted(classes, key=lambda one: -one.mistakes)


def _is_tiny(result: Result, name: str) -> bool:
    return result.overall.per_class[name].cases < FEWEST_CASES


def _landing_in_one_class(words: Wording, classes: list[_Mistaken], total: float) -> str | None:
    landed: dict[str, float] = defaultdict(float)
    for one in classes:
        for answer, weight in one.answers.items():
            landed[answer] += weight
    answer = max(landed, key=landed.__getitem__)
    sources = [one for one in classes if answer in one.answers]
    # From a single class, it is one confusion, and better told as that.
    if landed[answer] < _NEARLY_ALL * total or len(sources) < 2 or total < _FEWEST_FOR_A_PATTERN:
        return None
    sizeable = [one for one in sources if not _is_tiny(words.result, one.name)]
    if not sizeable:
        return None
    source = max(sizeable, key=lambda one: one.answers[answer])
    return words.say(
        "mistakes.all_land" if len(landed) == 1 else "mistakes.most_land",
        total=total,
        landed=landed[answer],
        predicted=answer,
        truth=source.name,
        share_of_class=source.answers[answer] / words.result.overall.per_class[source.name].support,
    )


def _dearest(words: Wording) -> str | None:
    pair = words.result.facts.dearest_confusion
    if pair is None or _is_tiny(words.result, pair.truth):
        return None
    return words.say("mistakes.dearest", **pair.model_dump())


def _most_mistaken(words: Wording, classes: list[_Mistaken], total: float) -> str:
    sizeable = [one for one in classes if not _is_tiny(words.result, one.name)]
    if not sizeable:
        return words.say("mistakes.only_tiny", total=total, cases=FEWEST_CASES)
    worst = sizeable[0]
    return words.say(
        "mistakes.one_answer" if len(worst.answers) == 1 else "mistakes.several_answers",
        truth=worst.name,
        predicted=worst.taken_for,
        mistakes=worst.mistakes,
        support=words.result.overall.per_class[worst.name].support,
        share=worst.mistakes / total,
    )


def _leaning(words: Wording, step: dict[str, int], total: float) -> str | None:
    """Where nearly all its mistakes go one way along the scale."""
    towards = dict.fromkeys((words.result.classes[0], words.result.classes[-1]), 0.0)
    first, last = towards
    for truth, row in words.result.overall.confusion.items():
        for answer in row.keys() & step.keys() - {truth}:
            towards[last if step[answer] > step[truth] else first] += row[answer]
    end = max(towards, key=towards.__getitem__)
    if total < _TELLING_MISTAKES or towards[end] < _ONE_WAY * total:
        return None
    return words.say("mistakes.leaning", share=towards[end] / total, name=end)


def _furthest(words: Wording, total: float) -> str | None:
    result, say = words.result, words.say
    step = {name: index for index, name in enumerate(result.classes)}
    worst = result.most_confused[0]
    # With two classes every mistake is one step off, which is no comfort.
    if not result.task.is_ordered or len(step) < 3 or worst.predicted not in step:
        return None
    near = sum(
        weight
        for truth, row in result.overall.confusion.items()
        for answer, weight in row.items()
        if answer in step and abs(step[answer] - step[truth]) == 1
    )
    if math.isclose(near, total):
        return say.sentences([say("mistakes.all_near", total=total), _leaning(words, step, total)])
    sentences = [say("mistakes.furthest", **worst.model_dump())]
    if near:
        sentences.append(say("mistakes.near", share=near / total, total=total))
    return say.sentences([*sentences, _leaning(words, step, total)])


def main_mistake(words: Wording) -> str:
    classes = _mistaken_classes(words.result)
    if not classes:
        return words.say("summary.no_errors")
    total = sum(one.mistakes for one in classes)
    return (
        (None if words.result.overall.cost else _furthest(words, total))
        or _landing_in_one_class(words, classes, total)
        or _dearest(words)
        or _most_mistaken(words, classes, total)
    )


def _taken_for_cell(words: Wording, one: _Mistaken) -> Cell:
    share = one.answers[one.taken_for] / one.mistakes
    return Cell(words.say("mistakes.answer", name=clipped(one.taken_for, _NAME_WIDTH), share=share))


def taken_for(words: Wording) -> dict[str, Cell]:
    """For each class that has mistakes, its commonest wrong answer."""
    return {one.name: _taken_for_cell(words, one) for one in _mistaken_classes(words.result)}


def fix_first(words: Wording, most: int) -> Table:
    """The `most` classes whose mistakes cost most, or else are most. One row sums up the rest."""
    say, costs = words.say, words.result.facts.mistake_costs
    classes = _mistaken_classes(words.result)
    classes.sort(key=lambda one: -costs.get(one.name, 0.0))
    total = sum(one.mistakes for one in classes)

    def figures(group: list[_Mistaken]) -> list[Cell]:
        mistakes = sum(one.mistakes for one in group)
        cells = [count_cell(say, mistakes), share_cell(say, mistakes / total)]
        if costs:
            cells.append(money_cell(say, sum(costs.get(one.name, 0.0) for one in group)))
        return cells

    head = heads(say, "table.class", figures=["mistakes.count", "mistakes.share"])
    if costs:
        head.append(figure_head(say("table.cost")))
    head.append(Cell(say("mistakes.taken_for")))
    rows = [
        Row([name_label(one.name, _NAME_WIDTH), *figures([one]), _taken_for_cell(words, one)])
        for one in classes[:most]
    ]
    totals = []
    if others := classes[most:]:
        totals.append(Row([label(say("mistakes.others", n=len(others))), *figures(others), BLANK]))
    return Table(head, rows, totals=totals, may_split=is_long(len(rows)))
