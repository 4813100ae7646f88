"""Changes to the settings of a check."""

from typing import Any

from reportgen.changes.meanings import UNKNOWN_KEY, Meaning, either, meaning, message
from reportgen.spec.check_settings import Checks, Loosens
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.models import Spec, smallest_slice


def setting_change(check: str, setting: str, old: Any, new: Any) -> Meaning:
    if setting == "enabled":
        return either(not new, "enabled")
    if setting == "severity":
        return either(new == "warn", "severity")
    loosens = Checks.loosens(check, setting)
    if loosens is None:
        return UNKNOWN_KEY
    is_looser = new > old if loosens is Loosens.WHEN_RAISED else new < old
    return either(is_looser, "limit")


def slice_size_change(old: Spec, new: Spec) -> Meaning:
    before, after = smallest_slice(old), smallest_slice(new)
    if before == after:
        return meaning("other", "slice_size.same", new=after)
    return either(after > before, "slice_size", old=before, new=after)


def class_size_change(old: Spec, new: Spec) -> Meaning:
    """`low_support.min_cases` is the slices' limit too, unless they have their own."""
    before, after = old.checks.low_support.min_cases, new.checks.low_support.min_cases
    for_classes = setting_change("low_support", "min_cases", before, after)
    # A policy has no data of its own, and passes its limit on to specs that have slices.
    may_have_slices = slice_groupings(new) or new.fairness or not new.data.test.located
    slices_have_own_limit = old.checks.slice_gap.min_cases or new.checks.slice_gap.min_cases
    if slices_have_own_limit or not may_have_slices:
        return for_classes
    for_slices = slice_size_change(old, new)
    advice = message("slice_size.shared")
    return Meaning("loosened", (*for_classes.messages, *for_slices.messages, advice))
