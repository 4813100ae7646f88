"""A change, and the meanings that several keys share."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from reportgen.spec.fields import Waiver

Kind = Literal["loosened", "tightened", "other"]
Key = tuple[str, ...]


@dataclass(frozen=True)
class SpecValue:
    """A value to be shown as a spec would have it."""

    value: Any


@dataclass(frozen=True)
class Message:
    key: str
    """In the language files, such as `changes.set`."""
    values: dict[str, Any]
    """Each is a plain value, a `SpecValue`, another `Message`, or a list of those."""


class Meaning(NamedTuple):
    kind: Kind
    messages: tuple[Message, ...] = ()


class Change(NamedTuple):
    kind: Kind
    key: str
    messages: tuple[Message, ...]
    """One for each sentence."""


def message(name: str, /, **values: Any) -> Message:
    return Message(f"changes.{name}", values)


def meaning(kind: Kind, name: str, /, **values: Any) -> Meaning:
    return Meaning(kind, (message(name, **values),))


def either(is_looser: bool, group: str, /, **values: Any) -> Meaning:
    """For a group of two messages, `loosened` and `tightened`."""
    kind: Kind = "loosened" if is_looser else "tightened"
    return meaning(kind, f"{group}.{kind}", **values)


def moved(old: Any, new: Any) -> Message:
    if old is None:
        return message("set", new=SpecValue(new))
    if new is None:
        return message("removed", old=SpecValue(old))
    return message("changed", old=SpecValue(old), new=SpecValue(new))


UNEXPLAINED = Meaning("other")
REORDERED = meaning("other", "reordered")
UNKNOWN_KEY = meaning("loosened", "unknown_key")


def list_change(group: str, old: list[str], new: list[str]) -> Meaning:
    removed = [SpecValue(name) for name in old if name not in new]
    if removed:
        return meaning("loosened", f"{group}.loosened", names=removed)
    added = [SpecValue(name) for name in new if name not in old]
    if added:
        return meaning("tightened", f"{group}.tightened", names=added)
    return REORDERED


def waiver_change(old: Waiver | None, new: Waiver | None) -> Meaning:
    if old is None:
        assert new is not None
        return meaning("loosened", "waiver.new", until=new.until, reason=SpecValue(new.reason))
    if new is None:
        return meaning("tightened", "waiver.removed", until=old.until)

    new_reason = message("waiver.reason", old=SpecValue(old.reason), new=SpecValue(new.reason))
    if new.until == old.until:
        return Meaning("other", (new_reason,))
    new_date = either(new.until > old.until, "waiver", old=old.until, new=new.until)
    if new.reason == old.reason:
        return new_date
    return Meaning(new_date.kind, (*new_date.messages, new_reason))
