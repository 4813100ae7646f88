"""Lists, objects and Spark ML vectors, and the paths into them, such as `choices.0.text`."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, Generic, Protocol, Self, TypeVar

import numpy as np

from reportgen import limits
from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import normalize
from reportgen.sources.base import Field
from reportgen.sources.columns import keyed_fields, matching, positions, twin_keys
from reportgen.sources.values.spellings import SHORT_DECIMALS

# The struct that Spark saves an ML vector as. Type 0 is sparse.
VECTOR_MEMBERS = ["type", "size", "indices", "values"]


class NumberText(str):
    """A number that its source stores as one, in the digits that it was written with."""


class JsonObject(list[tuple[str, Any]]):
    """An object's pairs as written, so that a repeated key shows."""


def is_nested(value: object) -> bool:
    return isinstance(value, list | tuple | dict | np.ndarray) or hasattr(value, "toArray")


def plain_number(value: Any) -> Any:
    """A single-precision 0.7 lies just under 0.7, and would miss that threshold."""
    if isinstance(value, np.float32):
        short = float(np.rint(float(value) * SHORT_DECIMALS)) / SHORT_DECIMALS
        return short if np.float32(short) == value else float(value)
    return value.item() if isinstance(value, np.number | np.bool_) else value


def are_vector_members(names: Iterable[Any]) -> bool:
    """JSON leaves out the members that a dense Spark ML vector has no value for."""
    return {"type", "values"} <= set(names) <= set(VECTOR_MEMBERS)


def _vector(members: Mapping[Any, Any]) -> Any:
    """Every value of a saved Spark ML vector, or None for another object."""
    if not are_vector_members(members):
        return None
    if str(members["type"]) == "1":
        return members["values"]
    try:
        given = dict(zip(map(int, members["indices"]), members["values"], strict=True))
        size = int(members["size"])
    except (KeyError, TypeError, ValueError):
        return None
    return [given.get(index, 0.0) for index in range(size)] if size <= limits.CLASSES else None


def opened(value: Any) -> Any:
    """A nested value as a dict or a list, and any other as it is."""
    if hasattr(value, "toArray"):
        value = value.toArray()
    if isinstance(value, JsonObject):
        value = dict(value)
    if isinstance(value, dict):
        vector = _vector(value)
        return value if vector is None else opened(vector)
    if isinstance(value, np.ndarray) and not value.ndim:
        return value[()]
    return list(value) if isinstance(value, tuple | np.ndarray) else value


def is_one_value(value: Any) -> bool:
    """Whether it is such as `[0.88]` or `[[0.88]]`."""
    inner = opened(value)
    if isinstance(inner, list):
        return len(inner) == 1 and is_one_value(inner[0])
    return not isinstance(inner, dict)


def json_text(value: Any) -> str:
    value = plain_number(opened(value))
    if isinstance(value, dict):
        members = (f"{json_text(str(name))}:{json_text(item)}" for name, item in value.items())
        return "{" + ",".join(members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(json_text, value)) + "]"
    if isinstance(value, NumberText | Decimal):
        return str(value)
    if isinstance(value, float) and math.isnan(value):
        return "null"
    return json.dumps(value, ensure_ascii=False, default=str)


def _splits(path: str) -> Iterator[tuple[str, str | None]]:
    """Each name that the path may start with, the longest first, and what would follow it."""
    yield path, None
    steps = path.split(".")
    for length in range(len(steps) - 1, 0, -1):
        yield ".".join(steps[:length]), ".".join(steps[length:])


@lru_cache(maxsize=4096)
def first_step(names: tuple[str, ...], path: str) -> tuple[list[int], str | None]:
    """The names that the path starts with, by position, and the rest of it."""
    for start, rest in _splits(path):
        if indexes := matching(names, start):
            return indexes, rest
    return [], None


def _split_first(path: str) -> tuple[str, str | None]:
    start, dot, rest = path.partition(".")
    return start, rest if dot else None


def is_position(step: str) -> bool:
    return step.isascii() and step.isdecimal() and len(step) < 10


def starting_columns(
    names: Sequence[str], fields: Sequence[Field], place: str
) -> tuple[dict[str, int], dict[str, str]]:
    """By key, as `positions` gives them: the column, and any path that goes on inside it."""
    known = set(map(normalize, names))
    starts, rests = [], {}
    for field in fields:
        splits = _splits(field.column)
        start, rest = next(
            (split for split in splits if normalize(split[0]) in known),
            (field.column, None),
        )
        starts.append(replace(field, column=start))
        if rest is not None:
            rests[field.key] = rest
    used = positions(names, starts, place)
    for key, rest in list(rests.items()):
        rests |= dict.fromkeys(twin_keys(key, used), rest)
    return used, rests


def values_at(value: Any, path: str | None) -> list[Any]:
    """In a Python value: nothing if the path leads nowhere, and several if a key is repeated."""
    if path is None:
        return [value]
    inner = opened(value)
    if isinstance(inner, dict):
        pairs = value if isinstance(value, JsonObject) else list(inner.items())
        indexes, rest = first_step(tuple(str(name) for name, _ in pairs), path)
        return [leaf for index in indexes for leaf in values_at(pairs[index][1], rest)]
    step, rest = _split_first(path)
    if isinstance(inner, list) and is_position(step) and int(step) < len(inner):
        return values_at(inner[int(step)], rest)
    return []


def paths_in(value: Any, start: str) -> Iterator[str]:
    """The paths to a Python value's single values. A list is shown by its first item."""
    inner = opened(value)
    if isinstance(inner, dict):
        for name, member in inner.items():
            yield from paths_in(member, f"{start}.{name}")
    elif isinstance(inner, list) and inner:
        yield from paths_in(inner[0], f"{start}.0")
    else:
        yield start


def dead_end(place: str, field: Field, paths: Iterable[str]) -> InputError:
    known = list(paths)
    return InputError(
        f"{place}: no column or path {quote(field.column)}; found {listing(known)}."
        f"{did_you_mean(field.column, known)} Correct {field.spec_key}."
    )


def not_single(place: str, field: Field, paths: Iterator[str]) -> InputError:
    return InputError(
        f"{place}: the column {quote(field.column)} holds lists or objects. Point {field.spec_key} "
        f"at a single value, such as {quote(next(paths, field.column + '.<key>'))}."
    )


class TypedValue(Protocol):
    """An engine's expression, with its type."""

    @property
    def is_nested(self) -> bool: ...

    @property
    def is_list(self) -> bool: ...

    def members(self) -> dict[str, Self]:
        """Those of a struct, or else none."""

    def item(self, step: str) -> Self | None:
        """From a list by its position, or from a map by its key."""

    def as_json(self) -> Self: ...


Value = TypeVar("Value", bound=TypedValue)


def _followed(value: Value, path: str | None, place: str) -> Value | None:
    if path is None:
        return value
    if members := value.members():
        indexes, rest = first_step(tuple(members), path)
        step = path if rest is None else path.removesuffix(f".{rest}")
        if not indexes:
            return None
        # The engines confuse `Y` and `y` in a struct. In Parquet, DuckDB calls the second `y_1`.
        may_be_renamed = step not in members and f"{step}_1" in members
        if may_be_renamed or sum(normalize(name) == normalize(step) for name in members) > 1:
            raise InputError(
                f"{place}: a struct has several members that may be {quote(step)}, apart from "
                "letter case. Rename all but the one that is meant."
            )
        return _followed(list(members.values())[indexes[0]], rest, place)
    whole = value.item(path)
    if whole is not None and not whole.is_nested:
        return whole
    step, rest = _split_first(path)
    item = value.item(step)
    return None if item is None else _followed(item, rest, place)


def _typed_paths(value: TypedValue, start: str) -> Iterator[str]:
    if members := value.members():
        for name, member in members.items():
            yield from _typed_paths(member, f"{start}.{name}")
    elif (item := value.item("0")) is not None:
        yield from _typed_paths(item, f"{start}.0" if value.is_list else f"{start}.<key>")
    else:
        yield start


@dataclass(frozen=True)
class Start(Generic[Value]):
    """A typed column, and the path that goes on inside it."""

    name: str
    value: Value
    rest: str | None


def starts_in(
    schema: Sequence[tuple[str, Value]], fields: Sequence[Field], place: str
) -> dict[str, Start[Value]]:
    used, rests = starting_columns([name for name, _ in schema], fields, place)
    return {key: Start(*schema[index], rests.get(key)) for key, index in used.items()}


def typed_values(
    starts: Mapping[str, Start[Value]],
    fields: Sequence[Field],
    place: str,
    has_several: Callable[[Value], bool],
) -> dict[str, Value]:
    """Each field's single value. `has_several` tells whether any list has two items or more."""
    values = {}
    for key, field in keyed_fields(fields, starts):
        start = starts[key]
        value = _followed(start.value, start.rest, place)
        if value is not None:
            values[key] = _single(value, field, place, has_several)
        elif field.required:
            raise dead_end(place, field, _typed_paths(start.value, start.name))
    return values


def _single(value: Value, field: Field, place: str, has_several: Callable[[Value], bool]) -> Value:
    if not value.is_nested:
        return value
    if field.nested:
        return value.as_json()
    if field.kind == "number" and value.is_list:
        only = value.item("0")
        if only is not None and not only.is_nested and not has_several(value):
            return only
    raise not_single(place, field, _typed_paths(value, field.column))
