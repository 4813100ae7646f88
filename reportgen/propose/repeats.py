"""Rows that are of one case: a column that names it, and the folds in which it comes again."""

import re
from dataclasses import dataclass

from reportgen.errors import quote
from reportgen.labels import natural_order
from reportgen.propose import names
from reportgen.propose.names import hint
from reportgen.propose.profiles import Column, TableProfile

_FOLD = re.compile(r"(fold|rep|repeat|resample|bootstrap)[ _]?\d", re.IGNORECASE)
_REPEAT = re.compile(r"rep(?:eat)?[ _]?(\d+)", re.IGNORECASE)
# An id with fewer values is likelier a category's code.
_FEWEST_IDS = 20


@dataclass(frozen=True)
class Repeated:
    column: Column
    ids: int
    # Each id keeps its truth, so that its rows may be one case. Else they are a cluster of cases.
    is_one_case: bool

    @property
    def is_row_index(self) -> bool:
        return self.is_one_case and names.is_row_index(self.column.name)


def folds_in(free: list[Column]) -> list[Column]:
    """The columns that number the folds or the repeats."""
    return [
        column
        for column in free
        if not column.fractional and len(set(column.sample)) > 1
        if names.is_fold(column.name) or all(map(_FOLD.match, column.sample))
    ]


def unique_id(profile: TableProfile, free: list[Column]) -> Column | None:
    ids = (c for c in free if hint(c.name, names.ID) and c.unique)
    return next((c for c in ids if profile.distinct(c) == profile.rows), None)


def repeated_in(profile: TableProfile, free: list[Column], truth: list[Column]) -> Repeated | None:
    found, folds = [], folds_in(free)
    for column in free:
        is_index = names.is_row_index(column.name)
        if column.fractional or column in folds or not (is_index or names.is_case_id(column.name)):
            continue
        if not _FEWEST_IDS <= (ids := profile.distinct(column)) < profile.rows:
            continue
        is_one_case = profile.distinct(column, *truth) == ids
        # Weka's inst# starts again in each fold, where the same number is another case.
        if is_one_case or not is_index:
            found.append(Repeated(column, ids, is_one_case))
    return max(found, key=lambda one: (one.is_row_index, one.is_one_case, one.ids), default=None)


def has_equal_parts(profile: TableProfile, column: Column, truth: list[Column]) -> bool:
    """Whether each of its values has as many rows of each class, as copies of one table have."""
    sizes = set(column.counts.values())
    return len(column.counts) > 1 and len(sizes) == 1 and profile.is_even(column, truth)


def first_repeat(
    profile: TableProfile, free: list[Column], truth: list[Column]
) -> tuple[Column, list[str]] | None:
    """The values that mark one pass over the cases, for a table that does not name them."""
    for column in folds_in(free):
        values = sorted(column.counts, key=natural_order)
        if hint(column.name, names.REPEAT) and has_equal_parts(profile, column, truth):
            return column, values[:1]
        repeats = {value: found[1] for value in values if (found := _REPEAT.search(value))}
        if len(repeats) == len(values) and len(set(repeats.values())) > 1:
            return column, [value for value in values if repeats[value] == repeats[values[0]]]
    return None


def repeats_remark(profile: TableProfile, repeated: Repeated) -> str:
    return (
        f"The {profile.rows:,} rows have {repeated.ids:,} values of {quote(repeated.column.name)}. "
        "Rows that share one count together in the intervals, and each by itself in the totals."
    )
