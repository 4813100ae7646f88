"""Everywhere else in a spec 50% is 0.5. As a cut on a percent score it is 50, and on a logit 0.

These take the spec as it was written, before any of it is validated.
"""

import math
from collections.abc import Mapping
from typing import Any

from reportgen.labels import normalize
from reportgen.spec.fields import keyword
from reportgen.spec.tree import value_at


def _in_units(cut: Any, kind: Any) -> Any:
    """One cut, or a list of them."""
    if isinstance(cut, list | tuple):
        return [_in_units(one, kind) for one in cut]
    if not (isinstance(cut, str) and cut.strip().endswith("%")):
        return cut
    number = cut.strip().removesuffix("%").strip()
    if keyword(kind) != "logit":
        return number if keyword(kind) == "percent" else cut
    try:
        return math.log(float(number) / (100 - float(number)))
    except (ValueError, ZeroDivisionError):
        # No logit has that probability, so it is refused.
        return math.inf


def _with_cuts(section: Any, kind: Any, *keys: str) -> Any:
    if not isinstance(section, dict):
        return section
    return section | {key: _in_units(section[key], kind) for key in keys if key in section}


def _with_threshold(model: dict[str, Any], kind: Any) -> dict[str, Any]:
    rule = model.get("threshold")
    if not isinstance(rule, dict):
        return model if rule is None else model | {"threshold": _in_units(rule, kind)}
    if isinstance(values := rule.get("values"), dict):
        rule = rule | {"values": _with_cuts(values, kind, *values)}
    return model | {"threshold": _with_cuts(rule, kind, "default")}


def _with_edges(grouping: Any, kinds: Mapping[str, Any]) -> Any:
    """`kinds` maps the normalized name of each column of scores to its `score_kind`."""
    if isinstance(grouping, list | tuple):
        return [_with_edges(one, kinds) for one in grouping]
    if not isinstance(grouping, dict):
        return grouping
    return _with_cuts(
        grouping, kinds.get(normalize(str(grouping.get("column")))), "edges", "reference"
    )


def _with_grouping(section: Any, key: str, kinds: Mapping[str, Any]) -> Any:
    if not isinstance(section, dict) or key not in section:
        return section
    return section | {key: _with_edges(section[key], kinds)}


def _mapping_at(given: Any, *keys: str) -> dict[str, Any]:
    found = value_at(given, keys)
    return found if isinstance(found, dict) else {}


def with_percent_thresholds(spec: dict[str, Any]) -> dict[str, Any]:
    kind, challengers = spec.get("score_kind"), dict(_mapping_at(spec, "challengers"))
    columns = _mapping_at(spec, "columns") | _mapping_at(spec, "data", "test", "columns")
    kinds = {}
    for name, challenger in challengers.items():
        if isinstance(challenger, dict) and (
            column := challenger.get("score") or challenger.get("confidence")
        ):
            kinds[normalize(str(column))] = own_kind = challenger.get("score_kind") or kind
            challengers[name] = _with_threshold(challenger, own_kind)
    if column := columns.get("score") or columns.get("confidence"):
        kinds[normalize(str(column))] = kind
    # Without a confidence, `below` cuts the probabilities, whatever the score beside them.
    handed = ["between"] if columns.get("score") else ["between", "below"]
    rules = spec.get("requirements")
    parts = {
        "challengers": challengers,
        "hand_over": _with_cuts(spec.get("hand_over"), kind, *handed),
        "score_bands": _with_cuts(spec.get("score_bands"), kind, "edges"),
        "slices": _with_edges(spec.get("slices"), kinds),
        "fairness": _with_grouping(spec.get("fairness"), "groups", kinds),
        "requirements": isinstance(rules, list | tuple)
        and [_with_grouping(rule, "each", kinds) for rule in rules],
    }
    return _with_threshold(spec, kind) | {key: part for key, part in parts.items() if part}
