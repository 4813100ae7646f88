"""From the arguments of `from_predictions` to one table and its `columns`, by position."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.errors import InputError, listing, quote
from reportgen.sources.base import ArrayTable

Array = NDArray[Any]

_ARGUMENTS = {"truth": "y_true", "prediction": "y_pred", "score": "scores"}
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
    if type(value).__name__ == "NAType":
        return None
    return sorted(value, key=str) if isinstance(value, Set) else value


def _objects(values: Iterable[Any]) -> Array:
    return np.fromiter(map(_plain, values), dtype=object)


def _array(argument: str, given: Any) -> Array:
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
    array = _objects(given) if isinstance(given, Sequence) else np.asarray(given)
    if array.dtype.kind in "biuf":
        return array.astype(np.float32) if array.dtype == np.float16 else array
    return array.astype("datetime64[D]" if array.dtype.kind == "M" else object).astype(object)


def _as_matrix(argument: str, array: Array) -> Array:
    """A list of lists."""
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


def _features(features: Any) -> dict[str, Array]:
    if features is None:
        return {}
    names = getattr(features, "column_names", getattr(features, "columns", features))
    if names is features and not isinstance(features, Mapping):
        raise InputError("features: give a dataframe, or a mapping from a name to its column.")
    arrays = {str(name): _array(f"features[{quote(name)}]", features[name]) for name in names}
    if len(arrays) < len(names) or any(array.ndim != 1 for array in arrays.values()):
        raise InputError("features: give each column its own name, and one value for each case.")
    return arrays


def class_names(classes: Any) -> list[str] | None:
    return None if classes is None else [str(name) for name in _array("classes", classes)]


def table_of(
    answers: Mapping[str, Any], classes: list[str] | None, features: Any, has_label_sets: bool
) -> tuple[ArrayTable, dict[str, Any]]:
    """`answers` are by their keys under `columns`, which is returned beside the table."""
    own, columns = dict[str, Array](), dict[str, Any]()
    for key, given in answers.items():
        if given is None and key != "truth":
            continue
        argument = _ARGUMENTS[key]
        array = _array(argument, given)
        array = _as_matrix(argument, array) if key == "score" else array
        if array.ndim == 1 or (array.shape[1:] == (1,) and not has_label_sets):
            own[argument], columns[key] = np.ascontiguousarray(array.reshape(-1)), argument
        elif array.ndim == 2 and (key == "score" or has_label_sets):
            parts = _by_class(argument, given, array, classes)
            own |= {f"{argument}_{name}": part for name, part in parts.items()}
            names = {name: f"{argument}_{name}" for name in parts}
            columns["probabilities" if key == "score" else key] = names
        else:
            raise InputError(f"{argument}: has the shape {array.shape}. Give one label a case.")
    others = _features(features)
    if shared := own.keys() & others.keys():
        raise InputError(f"features: {listing(shared)} is an argument's name. Rename that column.")
    rows = len(next(iter(own.values())))
    if not rows:
        raise InputError("y_true: is empty.")
    for name, array in (own | others).items():
        if len(array) != rows:
            argument = "features" if name in others else re.sub(r"(scores|y_pred)_.*", r"\1", name)
            raise InputError(f"{argument}: has {len(array):,} rows, but y_true has {rows:,}.")
    return ArrayTable(own | others), columns
