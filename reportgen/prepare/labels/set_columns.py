"""A set of labels on each row, as expressions that both engines can run."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import narwhals as nw

from reportgen.batches import batches
from reportgen.prepare.expressions import balanced_sum
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.tasks import LABELS_IN_WORD


def has_bit(word: Any, bit: Any) -> Any:
    """Of expressions or of arrays. `bit` is a power of two."""
    return word % (bit * 2) >= bit


@dataclass(frozen=True)
class SetColumn:
    # For each label, whether the row has it.
    has: Sequence[nw.Expr]
    # The same as whole numbers, with a bit for each label.
    words: Sequence[nw.Expr]

    @classmethod
    def of_flags(cls, has: Sequence[nw.Expr]) -> "SetColumn":
        bits = [flag.cast(nw.Int64) * (1 << code % LABELS_IN_WORD) for code, flag in enumerate(has)]
        return cls(has, [balanced_sum(word) for word in batches(bits, LABELS_IN_WORD)])

    @classmethod
    def of_words(cls, keys: Sequence[str], labels: int) -> "SetColumn":
        words = [nw.col(key) for key in keys]
        places = (divmod(code, LABELS_IN_WORD) for code in range(labels))
        return cls([has_bit(words[word], 1 << place) for word, place in places], words)


@dataclass(frozen=True)
class SetAnswers:
    """One model's columns."""

    given: SetColumn
    # The key of each label's score, or none.
    scores: Sequence[str]
    # Where logged sets and thresholds both exist: the sets that the thresholds give.
    by_score: SetColumn | None = None
    scale: ScoreScale = PROBABILITY


@dataclass(frozen=True)
class LabelColumns:
    truth: SetColumn
    # The audited model, then the challengers. Training rows have none.
    models: Sequence[SetAnswers]


def reaches(score: str, threshold: float | None) -> nw.Expr:
    """A threshold of None flags nothing."""
    return nw.col(score) >= (sys.float_info.max if threshold is None else threshold)
