"""The caller's own names for the answers' columns, in place of those of the arguments."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any

from reportgen.labels import normalize


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif value is not None:
        yield normalize(value)


def _shares_columns(merged: Mapping[str, Any], key: str, in_memory: set[str]) -> bool:
    """Whether a file is read under the same `columns.<key>`, and so has the argument's name."""

    def part(mapping: Any, name: str) -> Any:
        return mapping.get(name) if isinstance(mapping, dict) else None

    data = merged.get("data")
    sources = data if isinstance(data, dict) else {}
    unread = in_memory if key == "truth" else {*in_memory, "train"}
    files = [source for role, source in sources.items() if role not in unread]
    if key == "truth":
        files += [part(source, "labels") for source in sources.values()]
    return any(file and not part(part(file, "columns"), key) for file in files)


def own_names(
    given: Any, ours: list[str], key: str, merged: Mapping[str, Any], in_memory: set[str]
) -> list[str] | None:
    """A Series' name or a dataframe's columns, unless the other keys rely on `ours`."""
    is_frame = hasattr(given, "columns") and len(given.shape) == 2
    titles = getattr(given, "column_names", given.columns) if is_frame else None
    names = [getattr(given, "name", None)] if titles is None else list(titles)
    # A spec would take these signs for a variable or a pattern.
    usable = [
        name
        for name in names
        if isinstance(name, str) and name.strip() and "${" not in name and "*" not in name
    ]
    if len(set(map(normalize, usable))) != len(ours) or _shares_columns(merged, key, in_memory):
        return None
    # A section of the report is called `scores` too.
    for text in _texts([value for name, value in merged.items() if name != "report"]):
        named = [*ours, *usable] if "*" in text else ours
        if any(fnmatchcase(normalize(name), text.replace("[", "[[]")) for name in named):
            return None
    return usable
