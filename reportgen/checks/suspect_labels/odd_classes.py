"""True labels that are probably no class: totals, sentinels, sets of labels and slips."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from difflib import SequenceMatcher

from reportgen.labels import names_a_total, normalize
from reportgen.prepare.labels.set_texts import joined_labels

Confusion = Mapping[str, Mapping[str, float]]

# Fewer cases than this can add up by chance.
_FEWEST_IN_TOTALS = 10
_NUMBER_SENTINELS = ("-1", "-9", "-99", "-100", "-999", "-9999", "-99999", "255", "999", "9999")
_TEXT_SENTINELS = ("?", "nan", "null", "#n/a", "<na>", "\\n", "<pad>", "[pad]")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_QUOTED_LIST = re.compile(r"""[\[({]\s*(['"]).+\1\s*,?\s+\1.+\1\s*[\])}]|\[".+",".+"\]""")
_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_MOST_CASES_OF_A_SLIP = 2
_SHARE_OF_TWO_CLASSES = 0.95
# A misspelt class is this many times as common as the slip, and the word is this like it.
_COMMONER, _LIKENESS = 10, 0.85
_SHORTEST_WORD = 4


def is_integer(label: str) -> bool:
    return _INTEGER.fullmatch(label) is not None


def column_sums(rows: Iterable[Mapping[str, float]]) -> dict[str, float]:
    """The cases that got each answer."""
    sums: dict[str, float] = defaultdict(float)
    for row in rows:
        for answer, count in row.items():
            sums[answer] += count
    return dict(sums)


def _agree(totals: Mapping[str, float], sums: Mapping[str, float]) -> bool:
    if sum(totals.values()) < _FEWEST_IN_TOTALS:
        return False
    return all(math.isclose(totals.get(key, 0), sums.get(key, 0)) for key in {*totals, *sums})


def _adds_up(confusion: Confusion, label: str) -> bool:
    """Whether the label's row is the sum of the other rows, or its column of the other columns."""
    others = {truth: row for truth, row in confusion.items() if truth != label}
    if len(others) < 2:
        return False
    column = {truth: row.get(label, 0) for truth, row in others.items()}
    rest_of_rows = {truth: sum(row.values()) - column[truth] for truth, row in others.items()}
    row_adds_up = _agree(confusion.get(label, {}), column_sums(others.values()))
    return row_adds_up or _agree(column, rest_of_rows)


def total_among(confusion: Confusion) -> str | None:
    for label in [*confusion, *column_sums(confusion.values())]:
        if names_a_total(label) and _adds_up(confusion, label):
            return label
    return None


def _stands_apart(number: int, others: Collection[str]) -> bool:
    """Whether the number is no part of the scale that the other classes are on."""
    codes = sorted(int(label) for label in others if is_integer(label))
    if not codes:
        return number < 0
    counts_up = codes[0] in (0, 1) and codes == list(range(codes[0], codes[0] + len(codes)))
    if number == -1:
        # -1, 0 and 1 are a common scale.
        return counts_up and len(codes) > 2
    if number < 0:
        return codes[0] >= 0 and -number not in codes
    return counts_up and 2 * max(codes) < number


def sentinels_among(confusion: Confusion) -> list[str]:
    """Values that commonly stand for "no label", and that the model never answers."""
    answers = column_sums(confusion.values())
    unanswered = [label for label in confusion if label not in answers]
    sentinels = []
    for label in unanswered:
        if label not in _NUMBER_SENTINELS and normalize(label) not in _TEXT_SENTINELS:
            continue
        others = [other for other in confusion if other != label]
        if len(others) < 2:
            continue
        if label in _NUMBER_SENTINELS:
            is_sentinel = _stands_apart(int(label), others)
        else:
            # "nan" is also a language, and "?" a class among punctuation marks.
            among_words = all(any(map(str.isalnum, other)) for other in others)
            skips_others = any(normalize(other) not in _TEXT_SENTINELS for other in unanswered)
            is_sentinel = among_words and not skips_others
        if is_sentinel:
            sentinels.append(label)
    return sentinels


def _members(label: str) -> list[str]:
    if _DECIMAL_COMMA.fullmatch(label):
        return [label]
    return [member.strip(" '\"") for member in re.split("[|,;，、]", label.strip("[]{}"))]


def sets_among(confusion: Confusion) -> list[str]:
    """Labels that list several others."""
    if lists := [label for label in confusion if _QUOTED_LIST.fullmatch(label)]:
        return lists
    members = {label: _members(label) for label in confusion}
    singles = {member for own in members.values() if len(own) == 1 for member in own}
    sets = [label for label, own in members.items() if len(own) > 1 and singles.issuperset(own)]
    # One combination that the model answers too is a class such as "both".
    if len(sets) == 1 and sets[0] in column_sums(confusion.values()):
        sets = []
    joined = joined_labels(confusion)
    return sets or (joined[1] if joined else [])


def _misspells(slip: str, label: str) -> bool:
    """By a letter or a swap, inside one word. `type B` and `class_12` are names of their own."""
    ours, theirs = (re.findall(r"[^\W\d_]+|\d+", normalize(text)) for text in (slip, label))
    differing = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    if len(ours) != len(theirs) or len(differing) != 1:
        return False
    wrong, right = differing[0]
    if len(right) < _SHORTEST_WORD or wrong[0] != right[0] or not right.isalpha():
        return False
    return sorted(wrong) == sorted(right) or SequenceMatcher(a=wrong, b=right).ratio() >= _LIKENESS


def misspelt_among(cases: Mapping[str, int], answered: Collection[str]) -> list[str]:
    """Nothing if one rare label misspells no other, which shows that this data has such labels."""
    rare = [label for label, count in cases.items() if 0 < count <= _MOST_CASES_OF_A_SLIP]
    for slip in rare:
        meant = (label for label, count in cases.items() if count >= _COMMONER * cases[slip])
        if slip in answered or not any(_misspells(slip, label) for label in meant):
            return []
    return rare


def slips_among(confusion: Confusion, cases: Mapping[str, int]) -> list[str]:
    """Labels of a case or two, beside two classes that hold nearly all, or that misspell one."""
    ranked = sorted(filter(cases.get, cases), key=lambda label: -cases[label])
    two, rest = ranked[:2], ranked[2:]
    holds_all = sum(cases[label] for label in two) > _SHARE_OF_TWO_CLASSES * sum(cases.values())
    if holds_all and all(cases[label] <= _MOST_CASES_OF_A_SLIP for label in rest):
        # A class that the model also gives to ordinary cases is one that it knows.
        answered = column_sums(confusion.get(label, {}) for label in two)
        return [label for label in rest if label not in answered]
    return misspelt_among(cases, column_sums(confusion.values()))
