"""What makes the `report.json` of another release a result of this one.

`upgraded` fills in what an earlier release did not store. `drop_unknown` takes out what a later
one added. A new field whose default is true of old results needs no migration.
"""

from collections.abc import Callable, Iterator, Set
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from reportgen.checks.shared.adjustments import leading_adjustment
from reportgen.checks.shared.targets import are_proven
from reportgen.decide.conclusion import conclude
from reportgen.decide.more_cases import with_cases_needed
from reportgen.decide.options import as_concluded, weighed
from reportgen.metrics.registry import METRICS
from reportgen.result import Result
from reportgen.result.options import CHALLENGER
from reportgen.spec.models import Spec
from reportgen.stored.consistency import inconsistencies
from reportgen.stored.earlier_options import options_of

_Result = TypeVar("_Result", bound=Result)

# The fields that map a metric's name to its figures.
_BY_METRIC = ("metrics", "differences", "at_mix", "majority_baseline", "p_values")
# Under these, the next keys are the user's names: a class may be called "metrics".
_NAME_LEVELS = {
    "confusion": 2,
    "slices": 2,
    "per_class": 1,
    "periods": 1,
    "challengers": 1,
    "options": 1,
    "fairness": 1,
    "groups": 1,
}
_WITH_METRICS = (
    "overall",
    "majority_baseline",
    "options",
    "thresholds",
    "production",
    "fairness",
    "slices",
    "periods",
    "previous",
    "challengers",
    "history",
)


def upgraded(document: Any, validate: Callable[[Any], _Result]) -> _Result:
    """The result that `validate` makes of a parsed `report.json`, which is left unchanged."""
    if isinstance(document, dict) and isinstance(document.get("spec"), dict):
        # Before `judge_by` existed, only the rules counted.
        document = document | {"spec": {"judge_by": "rules"} | document["spec"]}
    result = validate(document)
    has_proof = "proven" in result.conclusion.model_fields_set
    has_options = "options" in result.model_fields_set
    # Nothing can be drawn from a damaged result.
    if (has_proof and has_options) or any(inconsistencies(result)):
        return result
    if not has_proof:
        _add_proof(result)
    if not has_options:
        _add_options(result)
    if "conclusion" not in result.model_fields_set:
        result.conclusion, result.options = conclude(result, result.checks)
    return result


def _add_proof(result: Result) -> None:
    result.requirements = with_cases_needed(result)
    result.conclusion.proven = are_proven(result)


def _add_options(result: Result) -> None:
    result.options = options_of(result)
    if "conclusion" not in result.model_fields_set:
        return
    ways = {"threshold": leading_adjustment(result), "costlier_than_baseline": "no_model"}
    for action in result.conclusion.actions:
        if action.challenger is not None:
            action.option = CHALLENGER + action.challenger
        elif action.detail in (None, "by_label"):
            action.option = action.detail or ways.get(action.id)
        if action.id == result.conclusion.because:
            result.conclusion.option = action.option
    urged = {"urged": True, "why_not": None}
    asked = {one.option for one in result.conclusion.actions if one.detail != "cheaper"}
    result.options = {
        way: option.model_copy(update=urged) if way in asked else option
        for way, option in as_concluded(weighed(result, result.checks), result.conclusion).items()
    }


def _drop_unknown_metrics(
    record: Any, known: Set[str], fields: tuple[str, ...] | None = None
) -> Iterator[str]:
    """Remove the metrics that this release has no words or direction for, and yield their names."""
    if isinstance(record, list):
        for item in record:
            yield from _drop_unknown_metrics(item, known)
    if not isinstance(record, dict):
        return
    for field in fields or record:
        value = record.get(field)
        if field in _BY_METRIC and isinstance(value, dict):
            for name in value.keys() - known:
                del value[name]
                yield name
            continue
        children = [value]
        for _ in range(_NAME_LEVELS.get(field, 0)):
            children = [c for named in children if isinstance(named, dict) for c in named.values()]
        yield from _drop_unknown_metrics(children, known)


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
    """Remove values such as a new scenario. The spec is not run, so its defaults can stand in."""
    while isinstance(spec, dict):
        try:
            Spec.model_validate(spec, extra="allow")
            return
        except ValidationError as failure:
            if (key := _drop_refused_value(spec, failure.errors()[0])) is None:
                return
            yield key


def drop_unknown(document: dict[str, Any]) -> list[str]:
    """Take out of `document` what only a later release understands, and return its names."""
    spec = document.get("spec")
    of_spec = list(_drop_unknown_values(spec))
    own = spec.get("own_metrics") if isinstance(spec, dict) else None
    known = {*METRICS, *(own if isinstance(own, dict) else ())}
    left_out = sorted(set(_drop_unknown_metrics(document, known, _WITH_METRICS)))
    headline = document.get("headline")
    if isinstance(headline, list) and any(name in left_out for name in headline):
        document["headline"] = [name for name in headline if name not in left_out] or ["accuracy"]
    return [*left_out, *of_spec]
