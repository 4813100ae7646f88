"""In words: how two specs differ, and how the sources of two audits do."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel

from reportgen.changes.meanings import Change, Kind, Message, SpecValue
from reportgen.escapes import printable
from reportgen.i18n import Locale, exact
from reportgen.outputs.markdown import escaped
from reportgen.result import Provenance
from reportgen.spec.stored import stored_path


def role_name(say: Locale, role: str) -> str:
    """A role of a later release goes by its key."""
    key = f"terms.{role}"
    return say("diff.sources.role", role=role, name=say(key)) if key in say else role


def hash_change(say: Locale, old: str | None, new: str | None) -> str:
    no_hash = say("changes.none")
    return say("diff.sources.hash", old=(old or no_hash)[:12], new=(new or no_hash)[:12])


def source_changes(say: Locale, old: Provenance, new: Provenance) -> Iterator[str]:
    old_sources = {(source.role, stored_path(source.path)): source for source in old.sources}
    new_sources = {(source.role, stored_path(source.path)): source for source in new.sources}
    for role, path in old_sources | new_sources:
        before = old_sources.get((role, path))
        after = new_sources.get((role, path))
        name = say("diff.sources.name", path=str(path), role=role_name(say, role))
        if before is None:
            yield say("diff.sources.added", source=name)
        elif after is None:
            yield say("diff.sources.removed", source=name)
        elif (before.sha256, before.rows) != (after.sha256, after.rows):
            details = []
            if before.sha256 != after.sha256:
                details.append(hash_change(say, before.sha256, after.sha256))
            if before.rows != after.rows:
                details.append(say("diff.sources.rows", old=before.rows, new=after.rows))
            separator = say("diff.sources.separator")
            yield say("diff.sources.changed", source=name, details=separator.join(details))


def code(text: str) -> str:
    return "`" + printable(text).replace("`", "'") + "`"


def _as_in_spec(say: Locale, value: Any) -> str:
    match value:
        case Message():
            return _worded(say, value)
        case BaseModel():
            return _as_in_spec(say, value.model_dump(exclude_defaults=True))
        case dict():
            entries = [
                f"{name}: {_as_in_spec(say, entry)}" for name, entry in value.items() if entry != {}
            ]
            return "{" + ", ".join(entries) + "}"
        case list():
            return "[" + ", ".join(_as_in_spec(say, item) for item in value) + "]"
        case bool():
            return str(value).lower()
        case float():
            return exact(value)
        case str():
            # Not `say.label`, which shortens: the change may lie in the part that it leaves out.
            return say.quoted(value)
        case None:
            return say("changes.none")
    return str(value)


def _slot_value(say: Locale, value: Any) -> Any:
    match value:
        case Message():
            return _worded(say, value)
        case SpecValue():
            return _as_in_spec(say, value.value)
        case list():
            return say("changes.separator").join(_slot_value(say, item) for item in value)
    return value


def _worded(say: Locale, message: Message) -> str:
    values = {name: _slot_value(say, value) for name, value in message.values.items()}
    return say(message.key, **values)


def change_text(say: Locale, change: Change) -> str:
    """Plain text, which holds the user's own."""
    return say.sentences(_worded(say, message) for message in change.messages)


def change_blocks(say: Locale, changes: list[Change], level: str = "###") -> list[str]:
    """Markdown: a heading and a list for each kind, the loosened first."""
    blocks = []
    for kind in get_args(Kind):
        items = [
            "- " + say("diff.change", key=code(change.key), text=escaped(change_text(say, change)))
            for change in changes
            if change.kind == kind
        ]
        if items:
            heading = say(f"diff.kinds.{kind}")
            blocks += [f"{level} {heading}", "\n".join(items)]
    return blocks
