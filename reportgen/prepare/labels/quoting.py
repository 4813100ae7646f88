"""Which of a model's answers a report may quote. One case's own text may tell who that is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from unicodedata import east_asian_width

import narwhals as nw

from reportgen.prepare.layout import CLUSTER, COUNT
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Frame
from reportgen.spec.free_text import UNREAD
from reportgen.spec.models import Spec, smallest_stored
from reportgen.spec.renames import renames_for
from reportgen.tasks import Classes

_WORD = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?|[^\W\d][\w'’/-]{0,23}[.!?。]?|\W{1,3}")
# Chinese and Japanese put no space between words.
_MOST_WIDE_CHARACTERS = 4


def is_harmless(spec: Spec, answer: str) -> bool:
    """Whether it may be quoted however rare: a name in the spec or, without `privacy`, one word."""
    if answer == UNREAD or answer in renames_for(spec.rename, "prediction").values():
        return True
    wide = sum(east_asian_width(character) == "W" for character in answer)
    return (
        not spec.merges_groups and bool(_WORD.fullmatch(answer)) and wide <= _MOST_WIDE_CHARACTERS
    )


def sizes_by(spec: Spec, rows: Rows, frame: Frame, key: str) -> Frame:
    """The `size` of each value of `key`: its cases or, under `privacy`, its people."""
    if spec.merges_groups and rows.is_clustered:
        return frame.group_by(key).agg(size=nw.col(CLUSTER).n_unique())
    return frame.group_by(key).agg(size=nw.col(COUNT).sum() if rows.has(COUNT) else nw.len())


def quotable_strays(spec: Spec, rows: Rows, classes: Classes, keys: Iterable[str]) -> set[str]:
    """`keys` are the columns of the models' answers, as codes."""
    quotable = {answer for answer in classes.strays if is_harmless(spec, answer)}
    if len(quotable) == len(classes.strays):
        return quotable
    labels = classes.labels
    for key in keys:
        sizes = sizes_by(spec, rows, rows.frame.filter(nw.col(key) >= len(classes)), key)
        common = sizes.filter(nw.col("size") >= smallest_stored(spec))
        quotable.update(labels[record[key]] for record in rows.engine.records(common))
    return quotable


def rare_labels(spec: Spec, rows_by_label: Mapping[str, int], fewest: int) -> list[str]:
    rare = (label for label, rows in rows_by_label.items() if rows < fewest)
    return sorted(label for label in rare if not is_harmless(spec, label))


def number_rare_labels(rare: Sequence[str], of_sources: Iterable[Classes]) -> None:
    """Each still counts as a label, so they cannot share a name."""
    numbered = {label: f"(rare answer {number})" for number, label in enumerate(rare, 1)}
    for classes in of_sources:
        classes.names[:] = [numbered.get(name, name) for name in classes.names]
