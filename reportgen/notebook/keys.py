"""The spec keys that a caller gave, as a file in another folder."""

import glob
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from datetime import date
from numbers import Number
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from reportgen.sources.base import ArrayTable
from reportgen.spec.inherit import is_path_key
from reportgen.spec.sources import Origin
from reportgen.spec.tree import KeyPath, Node, from_mapping

# A source's other keys say where its file is and how it was saved.
_OF_THE_VALUES = {"missing", "decimal", "time_format", "columns"}
_OF_THE_FILE = Origin.model_fields.keys() - {"path", *_OF_THE_VALUES}


class Call(NamedTuple):
    """A call of `from_predictions`. It shares nothing with the caller's own objects."""

    keys: dict[str, Any]
    # The keys over those that they extend.
    merged: dict[str, Any]
    tables: dict[str, ArrayTable]
    # The working folder, which the keys' paths start from.
    start: Path


class _Bare(str):
    """A number or a date, in the very digits that the audit read."""


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        tag = self.DEFAULT_SCALAR_TAG
        if isinstance(text, _Bare):
            tag = self.resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
        # No other style keeps every kind of line break.
        return self.represent_scalar(tag, str(text), None if text.isprintable() else '"')


_Dumper.add_multi_representer(str, _Dumper.represent_text)
_Dumper.add_representer(str, _Dumper.represent_text)


def working_folder() -> Path:
    """One that was deleted must not cost the caller an audit."""
    try:
        return Path.cwd()
    except FileNotFoundError:
        return Path()


def _spelt(value: Any, text: str) -> str:
    return _Bare(text) if isinstance(value, Number | date) else text


def frozen(value: Any) -> Any:
    """A copy that the caller cannot change, with each value as `from_mapping` reads it."""
    if isinstance(value, Mapping):
        return {_spelt(key, str(key)): frozen(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [frozen(item) for item in value]
    return None if value is None else _spelt(value, str(from_mapping(value).value))


def _moved(path: str, start: Path, folder: Path, is_pattern: bool) -> str:
    """The way from `folder` to what `path` names from `start`."""
    if "://" in path:
        return path
    target = start / path
    if os.pardir in target.parts:
        target = target.parent.resolve() / target.name
    # On Windows, no way leads to another drive.
    with suppress(ValueError):
        target = Path(os.path.relpath(target, folder))
    own = Path(path).parts
    parts = (glob.escape(one) if is_pattern and one not in own else one for one in target.parts)
    return Path(*parts).as_posix()


def _paths(written: Any, tree: Node, at: KeyPath = ()) -> Iterator[tuple[KeyPath, Any, Any]]:
    """Each key that holds paths, as it is written and with its variables filled in."""
    if isinstance(written, dict):
        for key, value in written.items():
            yield from _paths(value, tree.child(key) or tree, (*at, key))
    elif written and is_path_key(at):
        yield at, written, tree.plain()


def _put(keys: dict[Any, Any], at: KeyPath, value: Any) -> None:
    for key in at[:-1]:
        inner = keys.get(key) or {}
        keys[key] = inner if isinstance(inner, dict) else {"path": inner}
        keys = keys[key]
    keys[at[-1]] = value


def relocated(call: Call, filled: Node, folder: Path) -> dict[str, Any]:
    """Its keys, with paths from `folder`. `filled` is `call.merged` with the variables' values."""
    keys, start, moved = call.keys, call.start, deepcopy(call.keys)
    if link := keys.get("extends"):
        moved["extends"] = _moved(link, start, folder, is_pattern=False)

    def one(at: KeyPath, written: str, value: str) -> str:
        is_pattern = at == ("history",) or (
            at[0] == "data" and glob.has_magic(value) and not (start / value).exists()
        )
        path = _moved(value, start, folder, is_pattern)
        # Where it can, a variable stays one.
        if path.endswith(f"/{value}") or path == value:
            return path.removesuffix(value) + written
        return path if written.startswith("${") else _moved(written, start, folder, is_pattern)

    own = [at for at, *_ in _paths(keys, filled)]
    for at, written, value in _paths(call.merged, filled):
        is_list = isinstance(written, list)
        pairs = list(zip(written, value, strict=True)) if is_list else [(written, value)]
        # `extends` moves an inherited path by itself, unless that starts with a variable.
        is_own = at in own or at[:-1] in own
        if is_own or any(text.startswith("${") for text, _ in pairs):
            paths = [one(at, *pair) for pair in pairs]
            _put(moved, at, paths if is_list else paths[0])
    return moved


def reading_from(
    keys: dict[str, Any], files: Mapping[str, str], inherited: Mapping[str, Any]
) -> dict[str, Any]:
    """With each role's file in place of the one that the keys, or `inherited` data, describe."""
    data = dict(keys.get("data") or {})
    for role, file in files.items():
        own, base = (
            source if isinstance(source := given.get(role), dict) else {}
            for given in (data, inherited)
        )
        rest = {key: own[key] for key in own if key != "path" and key not in _OF_THE_FILE}
        # Mappings merge, so whatever described the inherited file is set back.
        rest |= Origin().model_dump(include=_OF_THE_FILE & base.keys())
        data[role] = {"path": file, **rest} if rest else file
    data = {"test": data["test"]} | data
    first = {key: keys[key] for key in ("version", "extends", "name") if key in keys}
    return first | {"data": data} | {key: keys[key] for key in keys if key != "data"}


def as_file(keys: dict[str, Any]) -> str:
    return yaml.dump(
        keys, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=99
    )
