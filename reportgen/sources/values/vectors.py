"""The ways in which one value holds the probabilities of all classes.

The patterns mean the same to DuckDB and to Java. None repeats a group for each class, which would
overflow Java's stack on a long vector.
"""

import re
from dataclasses import dataclass
from typing import Literal

# The form of a text that fits no shape. A missing value has none.
UNREADABLE = "unreadable"
# What may be left of a shape's values once every entry is taken out.
BETWEEN_ENTRIES = r"^[\s,]*$"

_CALL = r"(?:[A-Za-z][\w.]*\()?"
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|nan|NaN|null|None"
_VALUE = rf"""{_CALL}["']?({_NUMBER})["']?\)?"""
_LISTED = rf"{_VALUE}(?:[\s,;|]+|$)"
_QUOTED = r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'"""
_LABEL = rf"{_CALL}({_QUOTED}|[\w.+-]+)\)?"
_PAIR = rf"{_LABEL}\s*:\s*{_VALUE}"
_INSIDE = r"([^\[\]{}]*)"


def _key(name: str) -> str:
    return rf"""["']{name}["']\s*:\s*"""


# What the two members of an entry such as {label, score} may be called.
LABEL_MEMBER = "(?i:label|class|class_?name|name|category)"
SCORE_MEMBER = "(?i:score|prob|proba|probability|confidence)"
_NAMED, _SCORED = _key(LABEL_MEMBER) + _LABEL, _key(SCORE_MEMBER) + _VALUE
_TUPLE = rf"[\[(]\s*{_CALL}({_QUOTED})\)?\s*,\s*{_VALUE}\s*[\])]"


def labels_beside(column: str) -> str:
    """Where a zero-shot pipeline lists the labels that go with this column's numbers."""
    return re.sub(
        r"(?i)(scores|probs|probabilities|confidences)$|[^._]*$", "labels", column, count=1
    )


@dataclass(frozen=True)
class Shape:
    # In the order of the classes; by position, with the zeros left out; or by name.
    form: Literal["ordered", "sparse", "named"]
    # Matches the whole text. Its groups hold the values, the labels and a sparse vector's size.
    whole: str
    entry: str = _LISTED
    # A pattern that finds each value or label, and its group that holds it.
    value: tuple[str, int] = (_LISTED, 1)
    label: tuple[str, int] | None = None
    values_group: int = 1
    labels_group: int = 1
    size_group: int | None = None


def _sparse(whole: str) -> Shape:
    return Shape("sparse", whole, label=(r"(\d+)", 1), size_group=1, labels_group=2, values_group=3)


SHAPES = (
    # JSON, a tuple, an SQL array, and what NumPy, torch and TensorFlow print.
    Shape(
        "ordered",
        rf"^\s*{_CALL}\s*[\[({{]+{_INSIDE}[\])}}]+(?:,\s*\w+=[^\[\]]*)?\)?\s*$",
    ),
    # Spark ML's vectors, as they are stored and as they are printed.
    Shape(
        "ordered", rf"^\s*\{{\s*{_key('type')}1\s*,[^\[\]]*{_key('values')}\[{_INSIDE}\]\s*\}}\s*$"
    ),
    _sparse(
        rf"^\s*\{{\s*{_key('type')}0\s*,\s*{_key('size')}(\d{{1,9}})\s*,\s*{_key('indices')}"
        rf"\[{_INSIDE}\]\s*,\s*{_key('values')}\[{_INSIDE}\]\s*\}}\s*$"
    ),
    _sparse(rf"^\s*\((\d{{1,9}}),\s*\[{_INSIDE}\],\s*\[{_INSIDE}\]\)\s*$"),
    # [{label, score}, ...], which BigQuery's console puts under the column's name.
    Shape(
        "named",
        r"""(?s)^\s*(?:\{\s*"\w+"\s*:\s*)?\[[\s\[]*(\{.*\})[\s\]]*\]\s*\}?\s*$""",
        entry=rf"\{{\s*(?:{_NAMED}\s*,\s*{_SCORED}|{_SCORED}\s*,\s*{_NAMED})\s*\}}",
        value=(_SCORED, 1),
        label=(_NAMED, 1),
    ),
    # [(label, score), ...]
    Shape("named", r"(?s)^\s*\[(.*)\]\s*$", entry=_TUPLE, value=(_TUPLE, 2), label=(_TUPLE, 1)),
    # {labels: [...], scores: [...]}
    Shape(
        "named",
        rf"(?s)^\s*\{{.*{_key('labels')}\[(.*)\]\s*,\s*{_key('scores')}\[{_INSIDE}\]\s*\}}\s*$",
        label=(f"({_QUOTED})", 1),
        values_group=2,
    ),
    # {class: p}
    Shape("named", r"(?s)^\s*\[?\{(.*)\}\]?\s*$", entry=_PAIR, value=(_PAIR, 2), label=(_PAIR, 1)),
    # Numbers without brackets.
    Shape("ordered", r"^([-+.\deE\s,;|]+)$"),
)
