"""Predictions that are probably scores, or classes in another coding."""

import re
from collections.abc import Mapping, Sequence

from reportgen.checks.suspect_labels.odd_classes import Confusion, column_sums, is_integer

_FRACTION = re.compile(r"[+-]?(\d*[.,]\d+([eE][+-]?\d+)?|\d+[eE]-\d+)")
_TWO_CLASS_CODINGS = ({"0", "1"}, {"-1", "1"}, {"1", "2"})
# A few odd numbers among the answers are mistakes, which `unknown_prediction` reports.
_FEWEST_SCORES = 3
_LEAST_SHARE_OF_SCORES = 0.1
_FEWEST_POINTS = 5


def scores_among(classes: Sequence[str], confusion: Confusion) -> list[str]:
    """The answers that look like scores, the commonest first."""
    if any(map(_FRACTION.fullmatch, classes)):
        return []
    answers, known = column_sums(confusion.values()), set(classes)
    strays = sorted(answers.keys() - known, key=lambda answer: (-answers[answer], answer))

    def share_of(labels: Sequence[str]) -> float:
        return sum(answers[label] for label in labels) / sum(answers.values())

    fractions = list(filter(_FRACTION.fullmatch, strays))
    if len(fractions) >= _FEWEST_SCORES and share_of(fractions) >= _LEAST_SHARE_OF_SCORES:
        return fractions
    if fractions and share_of(fractions) > 0.5:
        return fractions
    points = list(filter(is_integer, strays))
    if known in _TWO_CLASS_CODINGS and len(points) >= _FEWEST_POINTS and share_of(points) > 0.5:
        return points
    return []


def _mean_recall(confusion: Confusion, meant: Mapping[str, str]) -> float:
    """If each answer stood for the class that `meant` gives it."""
    recalls = []
    for truth, row in confusion.items():
        right = sum(count for answer, count in row.items() if meant.get(answer) == truth)
        recalls.append(right / sum(row.values()) if right else 0.0)
    return sum(recalls) / len(recalls)


def _codes_answered(confusion: Confusion) -> set[str]:
    return set(filter(is_integer, column_sums(confusion.values())))


def other_coding(classes: Sequence[str], confusion: Confusion) -> dict[str, str]:
    """With two classes, each answer and the class that it fits best, if the codings differ."""
    answers, known = _codes_answered(confusion), set(classes)
    if known == answers or known not in _TWO_CLASS_CODINGS or answers not in _TWO_CLASS_CODINGS:
        return {}
    low, high = sorted(answers, key=int)
    first, second = sorted(classes, key=int)
    readings = [{low: first, high: second}, {low: second, high: first}]
    return max(readings, key=lambda meant: _mean_recall(confusion, meant))


def shift_of(classes: Sequence[str], confusion: Confusion) -> int:
    """1 or -1 where the answers are that much above the classes, and fit far better without it."""
    answers, known = _codes_answered(confusion), set(classes)
    if not all(map(is_integer, classes)) or answers <= known:
        return 0
    as_given = _mean_recall(confusion, {answer: answer for answer in answers})
    for shift in (1, -1):
        meant = {answer: str(int(answer) - shift) for answer in answers}
        if known.issuperset(meant.values()) and _mean_recall(confusion, meant) > 2 * as_given:
            return shift
    return 0
