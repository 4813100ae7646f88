"""Changes to the sources and the columns."""

from typing import Any

from reportgen.changes.meanings import (
    REORDERED,
    UNEXPLAINED,
    Key,
    Meaning,
    either,
    list_change,
    meaning,
    message,
)

# Sources and columns without which the audit can do less.
_ENABLING_ROLES = {"train", "previous", "validation", "id", "time", "score", "probabilities"}
_ENABLING_ROLES |= {"confidence", "reference"}
_DECIDE_THE_TRUTH = {"labels", "join", "absent", "drawn", "mature_after_days", "complete_to"}


def role_change(role: str, old: Any, new: Any) -> Meaning:
    """For the source or the column that has this role."""
    if role in _ENABLING_ROLES and not (old and new):
        return either(not new, "role", ability=message(f"abilities.{role}"))
    if role == "cluster":
        return meaning("loosened", "cluster.other") if old and new else either(not new, "cluster")
    if role in ("weight", "count", "proxy") or (role == "truth" and old):
        return meaning("loosened", "recounted")
    return UNEXPLAINED


def _filter_change(old: list[Any] | None, new: list[Any] | None) -> Meaning:
    if old is None or new is None:
        return either(old is None, "rows")
    if set(old) == set(new):
        return REORDERED
    no_longer_kept = set(old) - set(new)
    return either(bool(no_longer_kept), "rows")


def source_change(key: Key, old: Any, new: Any) -> Meaning:
    """`key` starts below the source's role."""
    match key:
        case ("where", *_):
            return _filter_change(old, new)
        case ("columns", role, *_) | (_, "columns", role, *_):
            # A column that the source does not name is inherited, so it is there.
            return role_change(role, old is None or old, new is None or new)
        case ("matrix", *_) | ("sampled_by", *_):
            return meaning("loosened", "recounted")
        case ("outcomes",) if "pending" in (old, new):
            return either(new == "pending", "outcomes")
        case ("outcomes",) if "passed_only" not in (old, new):
            return either(new == "all", "outcomes_stated")
        case ("outcomes",):
            return either(new == "passed_only", "outcomes")
        case ("optional",):
            return either(new, "optional")
        case ("read_only_account",) | ("labels", "read_only_account"):
            return either(new, "read_only_account")
        case ("on_missing",):
            return either(new == "drop", "on_missing")
        case ("missing",) | ("labels", "missing"):
            if set(old) == set(new):
                return REORDERED
            return either(bool(set(new) - set(old)), "missing_values")
        case ("window",):
            return either(old is None, "rows")
        case ("window", "months"):
            return either(new < old, "rows")
        case (*_, "path") if old and new and set(new) < set(old):
            return list_change("paths", old, new)
        case (*_, "query") if old and new:
            return meaning("loosened", "query")
        case ("labels", *_) if key[-1] in _DECIDE_THE_TRUTH:
            return meaning("loosened", "labels")
    return UNEXPLAINED
