"""Everywhere else in a spec 50% is 0.5. As the threshold of a percent score it is 50."""

from typing import Any

from reportgen.spec.fields import keyword

_CUTS_OF_THE_SCORE = {"hand_over": ("below", "between"), "score_bands": ("edges",)}


def _without_signs(threshold: Any) -> Any:
    if isinstance(threshold, str):
        return threshold.strip().removesuffix("%")
    if not isinstance(threshold, dict):
        return threshold
    cuts = dict(threshold)
    if "default" in cuts:
        cuts["default"] = _without_signs(cuts["default"])
    if isinstance(cuts.get("values"), dict):
        cuts["values"] = {tier: _without_signs(cut) for tier, cut in cuts["values"].items()}
    return cuts


def _in_own_units(model: dict[str, Any], kind: Any) -> dict[str, Any]:
    if keyword(kind) != "percent" or "threshold" not in model:
        return model
    return model | {"threshold": _without_signs(model["threshold"])}


def _challenger(rival: Any, inherited_kind: Any) -> Any:
    if not isinstance(rival, dict) or not (rival.get("score") or rival.get("confidence")):
        return rival
    return _in_own_units(rival, rival.get("score_kind") or inherited_kind)


def _with_own_cuts(section: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    """Each of the keys may hold one cut, or a list of them."""
    cuts = dict(section)
    for key in section.keys() & keys:
        given = section[key]
        is_list = isinstance(given, list)
        cuts[key] = list(map(_without_signs, given)) if is_list else _without_signs(given)
    return cuts


def with_percent_thresholds(spec: dict[str, Any]) -> dict[str, Any]:
    """Takes the spec as it was written, before any of it is validated."""
    kind, challengers = spec.get("score_kind"), spec.get("challengers")
    if isinstance(challengers, dict):
        rivals = {name: _challenger(rival, kind) for name, rival in challengers.items()}
        spec = spec | {"challengers": rivals}
    for name, keys in _CUTS_OF_THE_SCORE.items():
        if keyword(kind) == "percent" and isinstance(spec.get(name), dict):
            spec = spec | {name: _with_own_cuts(spec[name], keys)}
    return _in_own_units(spec, kind)
