"""Which groupings a spec asks for, and the rules between them."""

from collections import defaultdict
from collections.abc import Iterator

from reportgen.errors import quote
from reportgen.groupings import Grouping, Split
from reportgen.spec.groups import as_grouping
from reportgen.spec.models import Spec
from reportgen.spec.requirements import Requirement
from reportgen.spec.tree import Problems


def fairness_groupings(spec: Spec) -> list[Grouping]:
    return [as_grouping(written) for written in spec.fairness.groups] if spec.fairness else []


def grouping_of(spec: Spec, rule: Requirement) -> Grouping | None:
    """What its `each` means. Bare names take the bands of the grouping that is called so."""
    if rule.each is None:
        return None
    own = as_grouping(rule.each)
    if any(split.has_bands for split in own.splits):
        return own
    listed = fairness_groupings(spec)
    if not spec.registry[rule.metric].compares_groups:
        listed = [*map(as_grouping, spec.slices), *listed]
    return next((grouping for grouping in listed if grouping.name == own.name), own)


def _judged_slices(spec: Spec) -> Iterator[tuple[int, Grouping]]:
    for index, rule in enumerate(spec.requirements):
        grouping = grouping_of(spec, rule)
        if grouping and not spec.registry[rule.metric].compares_groups:
            yield index, grouping


def slice_groupings(spec: Spec) -> list[Grouping]:
    """Those under `slices`, and those that a requirement judges with `each`."""
    judged = [grouping for _, grouping in _judged_slices(spec)]
    return list(dict.fromkeys([*map(as_grouping, spec.slices), *judged]))


def clashing_slices(spec: Spec) -> Problems:
    """A result names its slices after their columns, so each name has one set of bands."""
    by_name = {grouping.name: grouping for grouping in map(as_grouping, spec.slices)}
    for index, grouping in _judged_slices(spec):
        if by_name.setdefault(grouping.name, grouping) != grouping:
            yield (
                ("requirements", index, "each"),
                f"{quote(grouping.name)} is grouped in another way above. Give its bands once, "
                "under slices, and only its name here.",
            )


def privacy_leaks(spec: Spec) -> Problems:
    """Groupings that would show a few cases, however the small groups are merged."""
    if not spec.merges_groups:
        return
    ways: dict[str, set[Split]] = defaultdict(set)
    for grouping in (*slice_groupings(spec), *fairness_groupings(spec)):
        for split in grouping.splits:
            ways[split.column].add(split)
    for column, splits in ways.items():
        if len(splits) > 1:
            yield (
                ("privacy",),
                f"{quote(column)} is grouped in more than one way, and the difference between two "
                "such groups can be a single case. Give it the same edges or quantiles everywhere.",
            )
