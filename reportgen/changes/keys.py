"""Finding the keys that differ, and what each of them means."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from reportgen.changes.data import role_change, source_change
from reportgen.changes.groups import GROUP_KEYS, group_change
from reportgen.changes.meanings import (
    UNEXPLAINED,
    UNKNOWN_KEY,
    Change,
    Key,
    Meaning,
    Message,
    either,
    list_change,
    meaning,
    message,
    moved,
    waiver_change,
)
from reportgen.changes.requirements import requirement_changes, standard_changes
from reportgen.spec.answers import ModelColumns
from reportgen.spec.check_settings import Checks, Loosens
from reportgen.spec.fields import Waiver
from reportgen.spec.free_text import OwnFreeText
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.models import Review, Spec, smallest_slice
from reportgen.spec.sources import Columns

# These have no direction, and can turn a failing audit into a passing one.
_REDEFINING = {
    "positive_class",
    "costs",
    "scenario",
    "rename",
    "beta",
    "production_prevalence",
    "task",
    "time_zone",
}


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


def _entries(value: Any, key: Key) -> dict[str, Any] | None:
    """What lies below a key, or None for a value that is compared whole."""
    if key == ("review",):
        return dict(value or Review())
    if isinstance(value, Columns) and key[0] == "data":
        # In a source, null says that the table lacks the column, and absent that it inherits it.
        own = value.model_dump(exclude_unset=True)
        return {name: False if column is None else column for name, column in own.items()}
    if isinstance(value, BaseModel | dict) and not isinstance(value, Waiver):
        return dict(value)
    return None


def _differences(old: Any, new: Any, key: Key) -> Iterator[tuple[Key, Any, Any]]:
    if isinstance(old, OwnFreeText) and isinstance(new, OwnFreeText):
        # Whole and as written, since null says none, and absent that it inherits.
        if old != new:
            yield key, old.written or None, new.written or None
        return
    before, after = _entries(old, key), _entries(new, key)
    if before is not None and after is not None:
        for name in before | after:
            yield from _differences(before.get(name), after.get(name), (*key, name))
    elif old != new:
        yield key, old, new


def _is_raised(old: float | None, new: float | None) -> bool:
    """For an upper limit, of which none is the highest."""
    return new is None or (old is not None and new > old)


def _meaning(key: Key, old: Any, new: Any) -> Meaning:
    match key:
        case ("checks", check, setting):
            return setting_change(check, setting, old, new)
        case ("data", role) | ("columns", role) | ("columns", "truth" as role, _):
            return role_change(role, old, new)
        case ("data", _, *rest):
            return source_change(tuple(rest), old, new)
        case ("costs",) if old is None:
            return meaning("tightened", "first_costs")
        case ("scenario" | "production_prevalence",) if old is None:
            return UNEXPLAINED
        case (name, *_) if name in _REDEFINING:
            return meaning("loosened", f"redefines.{name}")
        case ("answers" | "label_separator", *_):
            return meaning("loosened", "redefines.answers")
        case ("hand_over", "max_rate"):
            return either(_is_raised(old, new), "max_rate")
        case ("hand_over", "accuracy"):
            return either(new > old, "reviewer")
        case ("hand_over",) if new is None:
            return meaning("other", "hand_over_removed")
        case ("hand_over", *_):
            return meaning("loosened", "redefines.hand_over")
        case ("top_k",):
            return (
                meaning("loosened", "redefines.top_k")
                if None in (old, new)
                else either(new > old, "top_k")
            )
        case ("model_version",):
            return meaning("loosened", "model_version")
        case ("score_bands",) if old is None:
            return meaning("tightened", "score_bands.added")
        case ("score_bands", *_):
            return meaning("loosened", "score_bands.changed")
        case ("judge_by",):
            return either(old == "conclusion", "judge_by")
        case ("confidence",):
            return either(new < old, "confidence")
        case ("max_flag_rate",):
            return either(_is_raised(old, new), "max_flag_rate")
        case ("review", "every_days") if new is None:
            return meaning("loosened", "review_interval.never")
        case ("review", "every_days"):
            return either(_is_raised(old, new), "review_interval")
        case ("review", "sample"):
            return either((new or 0) < (old or 0), "review_sample")
        case ("review", "show"):
            return either((new or 0) > (old or 0), "review_rows")
        case ("review", "columns") if set(old) != set(new):
            return either(not set(new) <= set(old), "review_columns")
        case ("score_kind",) if "rank" in (old, new):
            return either(new == "rank", "calibration")
        case ("score_direction",):
            return meaning("loosened", "redefines.score_direction")
        case ("metrics",) | ("report", "sections") if None not in (old, new):
            return list_change(key[-1], old, new)
        case ("metrics",):
            return meaning("loosened", "metrics.replaced")
        case ("report", "sections"):
            return either(old is None, "all_sections")
        case ("threshold" | "recalibrate" | "challengers" | "wording" as name, *_):
            return meaning("other", f"notes.{name}")
    return UNEXPLAINED


def _is_known(spec: Spec, key: Key) -> bool:
    """A result from a later release may hold keys of its own."""
    value: Any = spec
    for name in key:
        if isinstance(value, BaseModel) and name in (value.model_extra or ()):
            return False
        value = dict(value).get(name) if isinstance(value, BaseModel | dict) else None
    return True


def _moved(key: Key, before: Any, after: Any) -> Message:
    if key[0] == "data" and "columns" in key:
        before = message("no_column") if before is False else before
        after = message("no_column") if after is False else after
    return moved(before, after)


def _has_vectors(spec: Spec) -> bool:
    models: list[ModelColumns] = [spec.columns, *spec.challengers.values()]
    models += [source.columns for source in spec.data.by_role().values()]
    given = [model.probabilities for model in models]
    return any(isinstance(name, str) and "*" not in name for name in given)


def _orders_data(spec: Spec) -> bool:
    """Whether `classes` names the positions of a vector, or of a matrix without a header."""
    sources = spec.data.by_role().values()
    return _has_vectors(spec) or any(source.matrix and not source.header for source in sources)


def _own_metric_change(old: Spec, new: Spec, name: str) -> Meaning:
    if name not in old.own_metrics:
        return meaning("tightened", "own_metrics.added")
    if name not in new.own_metrics:
        return meaning("loosened", "own_metrics.removed")
    if new.defines_like(old, name):
        return meaning("other", "own_metrics.reworded")
    return meaning("loosened", "redefines.own_metrics")


def _explained(old: Spec, new: Spec, key: Key, before: Any, after: Any) -> Meaning:
    """The old and new values and then their effect, unless the effect tells both."""
    match key:
        case _ if not (_is_known(old, key) and _is_known(new, key)):
            effect = UNKNOWN_KEY
        case ("own_metrics", _, "title" | "shown_as"):
            effect = meaning("other", "own_metrics.reworded")
        case ("own_metrics", name, *_):
            effect = _own_metric_change(old, new, name)
        case ("checks", _, "waive"):
            return waiver_change(before, after)
        case ("checks", _, "enabled"):
            return _meaning(key, before, after)
        case ("checks", "slice_gap", "min_cases"):
            effect = slice_size_change(old, new)
        case ("checks", "low_support", "min_cases"):
            effect = class_size_change(old, new)
        case (name, *_) if name in GROUP_KEYS:
            effect = group_change(old, new, key, before, after)
        case ("classes",) if new.task == "ordinal":
            effect = meaning("loosened", "redefines.order")
        case ("classes",) if _orders_data(new):
            effect = meaning("loosened", "redefines.classes")
        case _:
            effect = _meaning(key, before, after)
    return Meaning(effect.kind, (_moved(key, before, after), *effect.messages))


def meanings_by_key(old: Spec, new: Spec) -> dict[Key, Meaning]:
    """Of every key that differs, apart from the requirements."""
    meanings = dict(standard_changes(old, new))
    told = [("requirements",), *meanings]
    for key, before, after in _differences(old, new, ()):
        if not any(key[: len(path)] == path for path in told):
            meanings[key] = _explained(old, new, key, before, after)
    return meanings


def changes_between(old: Spec, new: Spec) -> list[Change]:
    changes = list(requirement_changes(old.requirements, new.requirements))
    for key, (kind, messages) in meanings_by_key(old, new).items():
        changes.append(Change(kind, ".".join(key), messages))
    return changes
