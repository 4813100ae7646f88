"""Which groups are too small to be shown, and which others would give them away."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from reportgen.groupings import OTHER, Grouping, Split

# A group as its columns and their values, so that the order of a crossing does not matter.
_Group = frozenset[tuple[str, str]]
_Columns = frozenset[str]
# Groups whose sum a reader knows: all of them, or the parts of a coarser group.
_Total = set[_Group]


class Size(NamedTuple):
    """A group's size. A small one lists its people, so that a merger counts each of them once."""

    counted: float = 0.0
    people: frozenset[str] = frozenset()

    @classmethod
    def of(cls, parts: Iterable["Size"]) -> "Size":
        counts, people = zip(cls(), *parts, strict=True)
        return cls(sum(counts), frozenset().union(*people))

    @property
    def total(self) -> float:
        return self.counted + len(self.people)


def _within(group: _Group, columns: _Columns) -> _Group:
    return frozenset(part for part in group if part[0] in columns)


def _covered(
    sizes: Mapping[_Group, Size], totals: list[_Total], hidden: _Total, fewest: int
) -> _Total:
    """`hidden`, and as many more as keep a hidden group from being found by subtraction.

    No total less its shown parts may leave one group, or too few cases.
    """
    totals_of: dict[_Group, list[_Total]] = defaultdict(list)
    for total in totals:
        for group in total:
            totals_of[group].append(total)
    # The only part of a total is known whether it is hidden or not, so it covers nothing.
    known = {group for total in totals if len(total) == 1 for group in total}
    covering = hidden - known

    def is_exposed(total: _Total) -> bool:
        unknown = total & covering
        return len(unknown) == 1 or 0 < Size.of(sizes[group] for group in unknown).total < fewest

    def price(group: _Group) -> tuple[int, float, list[tuple[str, str]]]:
        newly_exposed = sum(total.isdisjoint(covering) for total in totals_of[group])
        return newly_exposed, sizes[group].total, sorted(group)

    waiting = list(totals)
    while waiting:
        total = waiting.pop()
        while is_exposed(total) and (shown := total - covering - known):
            cover = min(shown, key=price)
            covering.add(cover)
            waiting += totals_of[cover]
    return hidden | covering


def _hidden(
    sizes: Mapping[_Group, Size], columns: _Columns, others: Collection[_Columns], fewest: int
) -> _Total:
    hidden = {group for group in sizes if sizes[group].total < fewest}
    totals = [set(sizes)]
    margins = {columns & other for other in others} - {columns, frozenset()}
    for margin in sorted(margins, key=sorted):
        parts: dict[_Group, _Total] = defaultdict(set)
        for group in sizes:
            parts[_within(group, margin)].add(group)
        sums = {coarse: Size.of(sizes[group] for group in parts[coarse]) for coarse in parts}
        merged = _hidden(sums, margin, others, fewest)
        of_merged = {group for coarse in merged for group in parts[coarse]}
        hidden |= of_merged
        totals += [
            of_merged,
            *(parts[coarse] for coarse in sorted(parts.keys() - merged, key=sorted)),
        ]
    if hidden and len(columns) == 1:
        # A value that the data itself calls so becomes part of the merged group anyway.
        hidden |= {group for group in sizes if OTHER in dict(group).values()}
    return _covered(sizes, totals, hidden, fewest)


def groups_to_merge(
    grouping: Grouping, by_name: Mapping[str, Size], beside: Collection[Grouping], fewest: int
) -> frozenset[str]:
    """The small groups, and the next smallest until no subtraction gives a small one away.

    A reader knows the whole, and the groups of the groupings `beside` this one.
    """
    if not grouping.splits:
        grouping, beside = Grouping((Split("period"),)), []
    groups = {
        name: frozenset(zip(grouping.columns, grouping.parts_of(name), strict=True))
        for name in by_name
    }
    sizes = {group: by_name[name] for name, group in groups.items()}
    others = {frozenset(other.columns) for other in beside}
    hidden = _hidden(sizes, frozenset(grouping.columns), others, fewest)
    return frozenset(name for name, group in groups.items() if group in hidden)
