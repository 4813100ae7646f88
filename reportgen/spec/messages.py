"""pydantic's errors in our own words, chosen by error type and never by its English text."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from reportgen.errors import closest, did_you_mean, listing, quote
from reportgen.spec.models import Spec
from reportgen.spec.tree import KeyPath

_EXPECTED = {
    "float": "a number, such as 0.5",
    "finite": "a finite number",
    "int": "a whole number",
    "bool": "true or false",
    "date": "a date, such as 2026-11-30",
    "string": "text",
    "list": "a list, such as [a, b]",
    "dict": "a mapping of keys to values",
    "model": "a mapping of keys to values",
}
_SHAPES = {dict: "a mapping", list: "a list", type(None): "nothing"}
_BOUNDS = {
    "greater_than": ("above", "gt"),
    "greater_than_equal": ("at least", "ge"),
    "less_than": ("below", "lt"),
    "less_than_equal": ("at most", "le"),
}
_PATTERNS = {
    "currency": "a three-letter code, such as USD",
    "accent": 'a hex colour code in quotes, such as "#0b5394"',
    "about": "names and values, such as {Model: fraud-gbm 4.2}",
}


def key_path(error: ErrorDetails) -> KeyPath:
    """Without the tags that pydantic adds. An unknown key is the user's, whatever it looks like."""
    location = error["loc"]
    if error["type"] == "extra_forbidden":
        return (*_without_tags(location[:-1]), location[-1])
    return _without_tags(location)


def _without_tags(location: KeyPath) -> KeyPath:
    return tuple(part for part in location if not re.fullmatch(r"<\w+>|\[key\]", str(part)))


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)


def _keys_beside(path: KeyPath) -> list[str]:
    models: list[type[BaseModel]] = [Spec]
    is_entry = False
    for part in path[:-1]:
        field = None if is_entry else models[0].model_fields.get(str(part))
        # Under these comes a name that the user chose, not a key.
        is_entry = field is not None and part in ("challengers", "own_metrics")
        if field is not None:
            models = list(models_in(field.annotation)) or models
    # A key with several forms, such as `threshold`, may have the keys of any of them.
    keys = [field.alias or name for model in models for name, field in model.model_fields.items()]
    return list(dict.fromkeys(keys))


def meant_key(error: ErrorDetails) -> str | None:
    if error["type"] != "extra_forbidden":
        return None
    path = key_path(error)
    return closest(str(path[-1]), _keys_beside(path))


def explain(error: ErrorDetails) -> str:
    kind, context, path = error["type"], error.get("ctx", {}), key_path(error)
    given = error["input"]
    found = _SHAPES.get(type(given)) or quote(given)
    if kind == "extra_forbidden":
        if meant := meant_key(error):
            return f"unknown key. Did you mean {quote(meant)}?"
        return f"unknown key. The keys here are {listing(_keys_beside(path), 40)}."
    if kind == "missing":
        return "is required. Add " + ("'version: 1'." if path == ("version",) else "it.")
    if isinstance(given, str) and (unset := re.search(r"\$\{(\w+)\}", given)):
        return f"needs a value for {unset[0]}. Pass --var {unset[1]}=VALUE."
    if kind == "value_error":
        return str(context["error"])
    if kind == "literal_error":
        if path == ("version",):
            return f"this release reads version 1, not {found}. Correct it, or upgrade reportgen."
        options = re.findall(r"'([^']*)'", context["expected"])
        return (
            f"expected one of {listing(options)}, found {found}.{did_you_mean(str(given), options)}"
        )
    if kind in _BOUNDS:
        words, bound = _BOUNDS[kind]
        return f"must be {words} {float(context[bound]):g}, found {found}."
    if kind.endswith("too_short") and given == "":
        return "is empty. Fill it in, or remove it."
    if kind.endswith("too_short"):
        return f"needs at least {context['min_length']}, found {len(given)}."
    if kind == "too_long":
        return f"is limited to {context['max_length']:,} entries, found {len(given):,}."
    expected = _PATTERNS.get(str(path[-1])) or _EXPECTED.get(kind.split("_")[0], "another value")
    return f"expected {expected}, found {found}."
