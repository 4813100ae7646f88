"""Changes to the keys that group cases, and to what a report may show of them."""

from collections.abc import Sequence
from typing import Any

from reportgen.changes.meanings import (
    REORDERED,
    UNEXPLAINED,
    Key,
    Meaning,
    SpecValue,
    either,
    list_change,
    meaning,
)
from reportgen.spec.groupings import grouping_of
from reportgen.spec.groups import WrittenGrouping, as_grouping, columns_of
from reportgen.spec.models import Spec

GROUP_KEYS = ("slices", "discover", "fairness", "privacy")


def _by_name(groupings: Sequence[WrittenGrouping]) -> dict[str, WrittenGrouping]:
    return {as_grouping(written).name: written for written in groupings}


def _references(written: WrittenGrouping) -> list[Any]:
    keys = ("reference", "unknown")
    return [getattr(entry, key, None) for entry in columns_of(written) for key in keys]


def _regrouped_requirements(old: Spec, new: Spec) -> list[WrittenGrouping]:
    """A bare name under `each` takes its bands from elsewhere, so it moves when they do."""
    return [
        rule.each
        for rule in new.requirements
        if rule.each is not None
        and any(earlier.each == rule.each for earlier in old.requirements)
        and grouping_of(old, rule) != grouping_of(new, rule)
    ]


def _groupings_change(
    group: str, old: Sequence[WrittenGrouping], new: Sequence[WrittenGrouping]
) -> Meaning:
    """Wider bands can hide a gap, and narrower ones can be too small to judge."""
    before, after = _by_name(old), _by_name(new)
    kept = [name for name in after if name in before]
    losses = {
        f"{group}.loosened": [before[name] for name in before if name not in after],
        "groups.rebanded": [
            after[name] for name in kept if as_grouping(before[name]) != as_grouping(after[name])
        ],
        "fairness.reference": [
            after[name] for name in kept if _references(before[name]) != _references(after[name])
        ],
    }
    messages = [
        sentence
        for key, lost in losses.items()
        if lost
        for sentence in meaning("loosened", key, names=list(map(SpecValue, lost))).messages
    ]
    if messages:
        return Meaning("loosened", tuple(messages))
    if added := [SpecValue(after[name]) for name in after if name not in before]:
        return meaning("tightened", f"{group}.tightened", names=added)
    return UNEXPLAINED if list(before) == list(after) else REORDERED


def _change(key: Key, old: Any, new: Any) -> Meaning:
    match key:
        case ("slices",):
            return _groupings_change("slices", old, new)
        case ("fairness",):
            groups: list[Sequence[WrittenGrouping]] = [
                section.groups if section else [] for section in (old, new)
            ]
            return _groupings_change("fairness", *groups)
        case ("fairness", "groups"):
            return _groupings_change("fairness", old, new)
        case ("fairness", "favourable"):
            return meaning("loosened", "fairness.favourable")
        case ("discover",):
            return either(new is None, "discover")
        case ("discover", "depth"):
            return either(new < old, "discover_depth")
        case ("discover", "columns") if "all" in (old, new):
            return either(old == "all", "discover_all")
        case ("discover", "columns"):
            return list_change("slices", old, new)
        case ("privacy",) | ("privacy", "min_cases"):
            # It guards people one way and hides failures the other, so both ways need a look.
            is_added = old is None and new.min_cases > 1
            merges_more = is_added or (isinstance(new, int) and new > old)
            return meaning("loosened", "privacy.more" if merges_more else "privacy.less")
    return UNEXPLAINED


def group_change(old: Spec, new: Spec, key: Key, before: Any, after: Any) -> Meaning:
    effect = _change(key, before, after)
    may_band = key[-1] in ("slices", "fairness", "groups") and effect.kind != "loosened"
    if may_band and (moved := _regrouped_requirements(old, new)):
        return meaning("loosened", "groups.rebanded", names=list(map(SpecValue, moved)))
    return effect
