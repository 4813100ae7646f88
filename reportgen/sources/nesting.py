"""Lists, objects and Spark ML vectors, as Python holds them."""

import json
import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.sources.base import SHORT_DECIMALS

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
