"""From the arguments of `from_predictions` to one table and its `columns`, by position."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.errors import InputError, listing, quote
from reportgen.labels import normalize
from reportgen.sources.base import ArrayTable

Array = NDArray[Any]
# From an argument, our names for its columns and its key under `columns`, to the caller's names.
Naming = Callable[[Any, list[str], str], list[str] | None]

_ARGUMENTS = {"truth": "y_true", "prediction": "y_pred", "score": "scores"}
_SCALARS = frozenset({str, int, float, bool, type(None)})
# How the pipeline names what the caller gave as an argument.
_OUR_NAMES = {
    r"(?m)^spec: ": "",
    r"columns: name the model's answer.*": "give the model's answers, as y_pred or scores.",
    "classes: needs positive_class, which is": "positive_class: two classes need it, and it is",
    r"data\['test'\]": "the predictions",
    r"columns\.probabilities": "scores",
    **{rf"columns\.{key}\b": argument for key, argument in _ARGUMENTS.items()},
}


def in_callers_words(message: str) -> str:
    for ours, theirs in _OUR_NAMES.items():
        message = re.sub(ours, theirs, message)
    return message


def _plain(value: Any) -> Any:
    """A copy that shares no container with the caller. A set is sorted, and pandas' NA is None."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple):
        return tuple(value if _SCALARS.issuperset(map(type, value)) else map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray):
        return value.copy()
    if type(value).__name__ == "NAType":
        return None
    return sorted(value, key=str) if isinstance(value, Set) else value


def _objects(values: Iterable[Any]) -> Array:
    return np.fromiter(map(_plain, values), dtype=object)


def _array(argument: str, given: Any) -> Array:
    """A copy, so that what the caller changes later is not what `write_spec` writes."""
    if isinstance(given, str | bytes | Mapping | Set) or not hasattr(given, "__len__"):
        raise InputError(
            f"{argument}: give a list, an array or a column, and not a {type(given).__name__}."
        )
    if hasattr(given, "notna") and given.ndim == 1:
        # Neither pandas' own marks for missing nor its extension types survive NumPy.
        is_plain = isinstance(given.dtype, np.dtype) and given.dtype.kind in "biuf"
        given = given if is_plain else given.astype(object).where(given.notna(), None)
    elif hasattr(given, "null_count") and hasattr(given, "to_list"):
        is_plain = given.dtype.is_numeric() and not given.null_count()
        given = given if is_plain else given.to_list()
    elif isinstance(given, np.ma.MaskedArray):
        given = given.tolist()
    # A list is never cast as a whole, which would turn 1 and None beside a text into texts.
    if isinstance(given, Sequence):
        return _objects(given)
    array = np.asarray(given)
    if array.dtype.kind in "biuf":
        return array.astype(np.float32 if array.dtype == np.float16 else array.dtype.type)
    if array.dtype == object and not _SCALARS.issuperset(map(type, array.flat)):
        return _objects(array.flat).reshape(array.shape)
    return array.astype("datetime64[D]" if array.dtype.kind == "M" else object).astype(object)


def _as_matrix(argument: str, array: Array) -> Array:
    """A column of lists becomes a matrix of numbers. Any other array stays as it is."""
    if array.ndim == 1 and len(array) and isinstance(array[0], list | tuple | np.ndarray):
        try:
            return np.array(array.tolist(), dtype=np.float64)
        except (TypeError, ValueError):
            raise InputError(f"{argument}: give every row the same count of numbers.") from None
    return array


def _by_class(
    argument: str, given: Any, array: Array, classes: list[str] | None
) -> dict[str, Array]:
    if classes is None:
        raise InputError(
            f"classes: {argument} has {array.shape[1]} columns. Name the class of each, as in "
            "classes=model.classes_."
        )
    if array.shape[1] != len(classes):
        raise InputError(
            f"{argument}: has {array.shape[1]} columns, but classes has {len(classes)} names."
        )
    titles = [str(title) for title in getattr(given, "columns", classes)]
    if titles != classes and set(titles) == set(classes):
        raise InputError(
            f"{argument}: its columns are {listing(titles)}, but classes is {listing(classes)}. "
            "Give both in one order."
        )
    return {name: np.ascontiguousarray(array[:, place]) for place, name in enumerate(classes)}


def _features(features: Any, argument: str = "features") -> dict[str, Array]:
    if features is None:
        return {}
    names = getattr(features, "column_names", getattr(features, "columns", features))
    if names is features and not isinstance(features, Mapping):
        raise InputError(f"{argument}: give a dataframe, or a mapping from a name to its column.")
    arrays = {str(name): _array(f"{argument}[{quote(name)}]", features[name]) for name in names}
    if len(arrays) < len(names) or any(array.ndim != 1 for array in arrays.values()):
        raise InputError(f"{argument}: give each column its own name, and one value for each case.")
    return arrays


def frames_in(data: Any) -> dict[str, ArrayTable]:
    """By role, the sources under the key `data` that are dataframes."""
    sources = data if isinstance(data, Mapping) else {}
    frames = {role: one for role, one in sources.items() if hasattr(one, "shape")}
    if "test" in frames:
        raise InputError("data: the arrays are the test data. Give further columns as features.")
    return {role: ArrayTable(_features(one, f"data[{role!r}]")) for role, one in frames.items()}


def _is_same(one: Array, other: Array) -> bool:
    if one.dtype == other.dtype:
        # Arrays inside a column cannot be compared.
        with suppress(ValueError):
            return np.array_equal(one, other, equal_nan=one.dtype != object)
    return False


def _are_free(named: Mapping[str, Array], taken: Iterable[str], others: dict[str, Array]) -> bool:
    """A feature may have the name if it is that very column, as with `features=frame`."""
    rest = [name for name in others if name not in named or not _is_same(named[name], others[name])]
    return set(map(normalize, named)).isdisjoint(map(normalize, (*taken, *rest)))


def class_names(classes: Any) -> list[str] | None:
    return None if classes is None else [str(name) for name in _array("classes", classes)]


def _parts(
    key: str, given: Any, classes: list[str] | None, has_label_sets: bool
) -> tuple[dict[str, Array], list[str] | None]:
    """An argument's columns under our names, and their classes if it has one for each."""
    argument = _ARGUMENTS[key]
    array = _array(argument, given)
    array = _as_matrix(argument, array) if key == "score" else array
    if array.ndim == 1 or (array.shape[1:] == (1,) and not has_label_sets):
        return {argument: np.ascontiguousarray(array.reshape(-1))}, None
    if array.ndim == 2 and (key == "score" or has_label_sets):
        parts = _by_class(argument, given, array, classes)
        return {f"{argument}_{name}": part for name, part in parts.items()}, list(parts)
    raise InputError(f"{argument}: has the shape {array.shape}. Give one label a case.")


def table_of(
    answers: Mapping[str, Any],
    classes: list[str] | None,
    features: Any,
    has_label_sets: bool,
    naming: Naming,
) -> tuple[ArrayTable, dict[str, Any]]:
    """`answers` are by their keys under `columns`, which is returned beside the table."""
    arguments = {
        key: _parts(key, given, classes, has_label_sets)
        for key, given in answers.items()
        if given is not None or key == "truth"
    }
    others = _features(features)
    rows = len(next(iter(arguments["truth"][0].values())))
    if not rows:
        raise InputError("y_true: is empty.")
    by_argument = {_ARGUMENTS[key]: parts for key, (parts, _) in arguments.items()}
    for argument, arrays in (by_argument | {"features": others}).items():
        for array in arrays.values():
            if len(array) != rows:
                raise InputError(f"{argument}: has {len(array):,} rows, but y_true has {rows:,}.")
    ours = {name for parts in by_argument.values() for name in parts}
    own, columns = dict[str, Array](), dict[str, Any]()
    for key, (parts, labels) in arguments.items():
        is_matrix = key == "score" and labels is not None
        role = "probabilities" if is_matrix else key
        names = naming(answers[key], list(parts), role)
        named = dict(zip(names or (), parts.values(), strict=False))
        if named and _are_free(named, [*own, *ours - parts.keys()], others):
            parts = named
        elif shared := [n for n in parts if n in others and not _is_same(parts[n], others[n])]:
            raise InputError(
                f"features: {listing(shared)} is an argument's name. Rename that column."
            )
        own |= parts
        columns[role] = (
            next(iter(parts)) if labels is None else dict(zip(labels, parts, strict=True))
        )
    return ArrayTable(own | others), columns
