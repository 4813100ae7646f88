"""Opening a stored `report.json`, from this release, an earlier one or a later one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from reportgen.errors import InputError
from reportgen.metrics.registry import METRICS
from reportgen.result.document import Result, as_judged
from reportgen.spec.models import Spec
from reportgen.stored.consistency import inconsistencies

# The fields that map a metric's name to its figures.
_BY_METRIC = ("metrics", "differences", "at_mix", "majority_baseline", "p_values")
# Under these, the next keys are the user's names: a class may be called "metrics".
_NAME_LEVELS = {
    "confusion": 2,
    "slices": 2,
    "per_class": 1,
    "periods": 1,
    "challengers": 1,
    "fairness": 1,
    "groups": 1,
}
_WITH_METRICS = (
    "overall",
    "majority_baseline",
    "thresholds",
    "production",
    "fairness",
    "slices",
    "periods",
    "previous",
    "challengers",
    "history",
)


def _drop_unknown_metrics(record: Any, fields: tuple[str, ...] | None = None) -> Iterator[str]:
    """Nothing can be said of them, not even which way is better. Yields their names."""
    if isinstance(record, list):
        for item in record:
            yield from _drop_unknown_metrics(item)
    if not isinstance(record, dict):
        return
    for field in fields or record:
        value = record.get(field)
        if field in _BY_METRIC and isinstance(value, dict):
            for name in value.keys() - METRICS.keys():
                del value[name]
                yield name
            continue
        children = [value]
        for _ in range(_NAME_LEVELS.get(field, 0)):
            children = [c for named in children if isinstance(named, dict) for c in named.values()]
        yield from _drop_unknown_metrics(children)


def _drop_refused_value(spec: dict[str, Any], error: ErrorDetails) -> str | None:
    """Remove the value that the error is about, or the whole item of a list that holds it."""
    holder: Any = None
    value: Any = spec
    keys: list[str | int] = []
    for key in error["loc"]:
        in_list = isinstance(value, list) and isinstance(key, int) and key < len(value)
        if in_list or (isinstance(value, dict) and key in value):
            holder, value = value, value[key]
            keys.append(key)
        if in_list:
            break
    if not keys or keys == ["version"]:
        return None
    del holder[keys[-1]]
    return ".".join(map(str, ["spec", *keys]))


def _drop_unknown_values(spec: Any) -> Iterator[str]:
    """Such as a new scenario. The spec is only a record here, so its defaults can stand in."""
    while isinstance(spec, dict):
        try:
            Spec.model_validate(spec, extra="allow")
            return
        except ValidationError as failure:
            if (key := _drop_refused_value(spec, failure.errors()[0])) is None:
                return
            yield key


def _adapted(document: dict[str, Any]) -> list[str]:
    """Take out what only a later release understands, and say what that was."""
    left_out = sorted(set(_drop_unknown_metrics(document, _WITH_METRICS)))
    headline = document.get("headline")
    if isinstance(headline, list) and any(name in left_out for name in headline):
        document["headline"] = [name for name in headline if name not in left_out] or ["accuracy"]
    return [*left_out, *_drop_unknown_values(document.get("spec"))]


def _refusal(path: Path, where: str, fault: str) -> InputError:
    return InputError(
        f"{path}: not a report.json that this release can read ({where}: {fault}). "
        "It may be damaged, or from a later release."
    )


def read_result(path: Path) -> Result:
    try:
        document = from_json(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}. Check the path.") from None
    except ValueError as error:
        raise _refusal(path, "the file", f"Invalid JSON: {error}") from None
    left_out = _adapted(document) if isinstance(document, dict) else []
    try:
        if isinstance(document, dict) and isinstance(document.get("spec"), dict):
            # Keys of a later release are kept, so that `diff` can name them.
            document["spec"] = Spec.model_validate(as_judged(document["spec"]), extra="allow")
        result = Result.model_validate(document)
    except ValidationError as failure:
        first = failure.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise _refusal(path, where, first["msg"]) from None
    if problem := next(inconsistencies(result), None):
        raise _refusal(path, *problem)
    result._left_out = left_out
    return result
