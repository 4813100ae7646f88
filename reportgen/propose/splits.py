"""A column that parts training rows from test rows."""

from dataclasses import dataclass

from reportgen.errors import listing, quote
from reportgen.propose import names
from reportgen.propose.names import hint
from reportgen.propose.profiles import Column, TableProfile

_PARTS = {
    "train": "train training trn 训练",
    "validation": "validation valid validate val dev calibration 验证",
    "test": "test testing tst holdout held eval evaluation oot 测试",
}
_FLAG_WORDS = "is in for set data row sample split out"
_YES, _NO = {"1", "true", "yes", "y"}, {"0", "false", "no", "n"}
_MOST_PARTS = 6


@dataclass(frozen=True)
class Split:
    column: str
    # The column's values, by the role of their rows under `data`.
    parts: dict[str, list[str]]

    @property
    def remark(self) -> str:
        return (
            f"{quote(self.column)} parts the test rows from the rest. Only the rows with "
            f"{listing(self.parts['test'])} are audited."
        )


def _part(text: str) -> str | None:
    return next((part for part, words in _PARTS.items() if hint(text, words)), None)


def _names_a_part(text: str) -> bool:
    """True of `is_train` and `2_Testing`, but not of `test drive`."""
    known = " ".join([*_PARTS.values(), _FLAG_WORDS])
    return bool(_part(text)) and all(w.isdecimal() or hint(w, known) for w in names.words(text))


def _by_values(column: Column) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    is_named = hint(column.name, names.SPLIT)
    for value in column.counts:
        if (part := _part(value)) and (is_named or _names_a_part(value)):
            parts.setdefault(part, []).append(value)
    # `dev` and `test` are also kinds of server, and `train` a way to travel.
    return parts if len(parts) > 1 and ("train" in parts or is_named) else {}


def _is_a_flag(name: str) -> bool:
    """A bare `test` may as well be a laboratory's result, and `train` a way to travel."""
    return bool(hint(name, f"{_FLAG_WORDS} holdout oot"))


def _by_flag(column: Column) -> dict[str, list[str]]:
    yes, no = ([v for v in column.counts if v.lower() in side] for side in (_YES, _NO))
    if not (yes and no and _names_a_part(column.name)) or not _is_a_flag(column.name):
        return {}
    is_train = _part(column.name) == "train"
    return {"train": yes, "test": no} if is_train else {"train": no, "test": yes}


def _few_valued(columns: list[Column]) -> list[Column]:
    return [c for c in columns if len(set(c.sample)) <= _MOST_PARTS]


def _is_labelled(profile: TableProfile, split: Column, values: list[str]) -> bool:
    """A competition's test rows have no truth."""
    rows = [row for row, value in enumerate(split.sample) if value in values]
    truths = [profile.column(profile.roles.truth)] if profile.roles.truth else profile.columns
    named = [c for c in truths if c and (profile.is_named(c) or names.truth_evidence(c.name, []))]
    return any(c.sample[row] for c in named for row in rows) if named else bool(values)


def split_in(profile: TableProfile) -> Split | None:
    answer = f"{names.TRUTH} {names.TARGET} {names.PREDICTION}"
    free = [c for c in profile.columns if not profile.is_named(c) and not hint(c.name, answer)]
    for column in _few_valued(free):
        if parts := _by_values(column) or _by_flag(column):
            if "validation" in parts and not _is_labelled(profile, column, parts.get("test", [])):
                parts["test"] = parts.pop("validation")
            return Split(column.name, parts)
    return None


def possible_splits(free: list[Column]) -> list[Column]:
    """Those of which the name or a value hints at training rows, and nothing settles it."""
    possible = []
    for column in _few_valued(free):
        is_named = hint(column.name, names.SPLIT) or _names_a_part(column.name)
        has_train = any(_part(value) == "train" for value in column.counts)
        if (is_named and len(column.counts) > 1) or (has_train and len(column.counts) <= 2):
            possible.append(column)
    return possible
