"""Which values of a column under `fairness` mean that a case's group is not known."""

from reportgen.groupings import BLANK, Grouping
from reportgen.labels import normalize
from reportgen.spec.groups import FairnessColumn, columns_of
from reportgen.spec.models import Spec

_UNKNOWN = {"null", "nan", "<na>", "#n/a", "\\n", "(null)", "undefined", "?", "-", "--", "."}
_UNKNOWN |= {"unknown", "unk", "missing", "not known", "not stated", "not provided", "unspecified"}
_UNKNOWN |= {"not specified", "not available", "undisclosed", "prefer not to say"}
_UNKNOWN |= {"未知", "不详", "不明", "缺失", "未填", "未填写", "未说明", "保密"}
# These are also North America, "does not apply", and no religion or disability.
_AMBIGUOUS = {"na", "n/a", "n.a.", "none", "无"}


def _is_unknown(spec: Spec, column: str, value: str) -> bool | None:
    """None where only the spec's author can tell. A column's entries all speak for it."""
    assert spec.fairness is not None
    entries = [
        entry
        for written in spec.fairness.groups
        for entry in columns_of(written)
        if isinstance(entry, FairnessColumn) and entry.column == column
    ]
    normalized = normalize(value)
    if value == BLANK:
        return True
    if any(
        entry.reference is not None and normalize(entry.reference) == normalized
        for entry in entries
    ):
        return False
    if stated := [entry.unknown for entry in entries if entry.unknown is not None]:
        return any(normalize(name) == normalized for names in stated for name in names)
    return None if normalized in _AMBIGUOUS else normalized in _UNKNOWN


def is_unknown(spec: Spec, grouping: Grouping, group: str) -> bool:
    parts = zip(grouping.columns, grouping.parts_of(group), strict=False)
    return any(_is_unknown(spec, *part) for part in parts)


def ambiguous_part(spec: Spec, grouping: Grouping, group: str) -> tuple[str, str] | None:
    """A column and its value, which may or may not be a real group."""
    parts = zip(grouping.columns, grouping.parts_of(group), strict=False)
    return next((part for part in parts if _is_unknown(spec, *part) is None), None)
