"""The keys with which a spec would decide as an option does. None is a change that none can say."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from reportgen.analyses.context import Context
from reportgen.scales import ScoreScale
from reportgen.spec.amendments import Change, with_key
from reportgen.spec.answers import free_text_of, hand_over_of, has_logged_answer, tested_columns
from reportgen.spec.free_text import FreeText
from reportgen.spec.models import Spec
from reportgen.spec.renames import class_named
from reportgen.spec.requirements import PREVIOUS
from reportgen.spec.rules import columns_for, has_score
from reportgen.spec.scores import scale_of
from reportgen.spec.thresholds import ThresholdByLabel, ThresholdByRisk

_ANSWERS = ("prediction", "score", "confidence", "probabilities", "top", "price")
# A challenger takes these from the spec, unless it has its own.
_INHERITED = ("threshold", "score_kind", "score_direction")
# These sources hold the answers of today's model.
_OF_TODAYS_MODEL = ("validation", "previous", "reference")


def _with_columns(spec: Spec, change: Change, columns: Mapping[str, Any]) -> Change:
    """Adds the columns: for the test data alone, if another source needs the spec's own."""
    kept = spec.data.by_role().keys() - change.get("data", {}).keys()
    is_shared = "previous" in kept or spec.data.test.columns.model_fields_set & columns.keys()
    at = ("data", "test", "columns") if is_shared else ("columns",)
    return with_key(change, at, dict(columns)) if columns else change


def with_challengers_cuts(spec: Spec, change: Change) -> Change:
    """The challengers keep the threshold that they have, though the spec's moves."""
    today = spec.model_dump(mode="json", exclude_unset=True)
    for name, challenger in spec.challengers.items():
        if spec.threshold is not None and challenger.threshold is None and has_score(challenger):
            change = with_key(change, ("challengers", name, "threshold"), today["threshold"])
    return change


def keeping_standards(spec: Spec, change: Change) -> Change:
    """A switch of models drops the challengers, unless a requirement is against one."""
    is_gated = any(rule.against in spec.challengers for rule in spec.requirements)
    if not is_gated or change.get("challengers", {}) is not None:
        return change
    today = spec.model_dump(mode="json", exclude_unset=True)
    today |= {"score_kind": spec.score_kind, "score_direction": spec.score_direction}
    kept = {key: value for key, value in change.items() if key != "challengers"}
    for name, other in spec.challengers.items():
        for key in _INHERITED if has_score(other) else ():
            if key in change and getattr(other, key) is None:
                kept = with_key(kept, ("challengers", name, key), today.get(key))
    return kept


def _by_score(spec: Spec, change: Change) -> Change | None:
    """The change, and the removal of logged answers, which would overrule a cut on the score."""
    tested = tested_columns(spec)
    if tested.score is None and tested.probabilities is None:
        return None
    logged = {key: None for key in ("prediction", "top") if getattr(tested, key) is not None}
    return _with_columns(spec, with_challengers_cuts(spec, change), logged)


def to_threshold(context: Context, threshold: object) -> Change | None:
    if not context.task.flags_or_passes:
        return None
    return _by_score(context.spec, {"threshold": "never" if threshold is None else threshold})


def to_expected_loss(context: Context, at_least: float | None) -> Change | None:
    assert context.spec.costs is not None
    column = context.spec.costs.from_columns["fn"]
    return to_threshold(context, {"times": column, "at_least": at_least})


def to_flag_all(context: Context, lowest_score: float) -> Change | None:
    scale = context.scale
    lowest = scale.ends[0] if scale.is_share else float(math.floor(lowest_score))
    return to_threshold(context, scale.for_user(lowest))


def to_thresholds_by_label(
    context: Context, cuts: Mapping[str, float | None], follows_threshold: bool
) -> Change | None:
    """The other labels keep today's decisions, which only a threshold that gives them can say."""
    spec, names = context.spec, context.classes.names
    today, spelling = spec.threshold, dict[str | None, str]()
    if isinstance(today, ThresholdByLabel):
        spelling = {class_named(spec.rename, label, names): label for label in today.by_label}
    by_label = {
        spelling.get(name, name): "never" if cut is None else cut for name, cut in cuts.items()
    }
    threshold: dict[str, object] = {"by_label": by_label}
    if len(cuts) < len(names):
        if not follows_threshold:
            return None
        if isinstance(today, float | str):
            threshold["default"] = today
    return _by_score(spec, {"threshold": threshold})


def _beyond(scale: ScoreScale, highest_score: float) -> float | None:
    """A number that no score reaches, if the scale has room for one."""
    end = scale.ends[1] if scale.is_share else math.floor(highest_score) + 1.0
    return scale.for_user(end) if end > highest_score else None


def to_hand_over(
    context: Context, ends: Sequence[float | None], highest_score: float
) -> Change | None:
    if len(ends) == 1:
        return None if ends[0] is None else {"hand_over": {"below": ends[0]}}
    band = [_beyond(context.scale, highest_score) if end is None else end for end in ends]
    return None if None in band else _by_score(context.spec, {"hand_over": {"between": band}})


def _own_threshold(spec: Spec, name: str, written: Any) -> Any:
    """Mappings merge, so it must speak for each value or label that today's rule lists."""
    own, today = spec.challengers[name].threshold, spec.threshold
    if isinstance(own, ThresholdByRisk) and isinstance(today, ThresholdByRisk):
        key, listed = "values", today.values if own.by == today.by else {}
    elif isinstance(own, ThresholdByLabel) and isinstance(today, ThresholdByLabel):
        key, listed = "by_label", today.by_label
    else:
        return written
    others = {} if own.default is None else dict.fromkeys(listed, own.default)
    return written | {key: others | written[key]}


def to_challenger(spec: Spec, name: str) -> Change:
    challenger, tested = spec.challengers[name], tested_columns(spec)
    written, scale = challenger.model_dump(mode="json"), scale_of(spec, challenger)
    change: Change = {} if spec.recalibrate is None else {"recalibrate": None}
    if challenger.threshold is not None:
        own = challenger.model_dump(mode="json", exclude_unset=True)["threshold"]
        change["threshold"] = _own_threshold(spec, name, own)
    if scale.kind != spec.score_kind:
        change["score_kind"] = scale.kind
    if scale.lower_is_positive != (spec.score_direction == "lower"):
        change["score_direction"] = "lower" if scale.lower_is_positive else "higher"
    if (rule := hand_over_of(spec, challenger)) and rule != spec.hand_over:
        logs_them = rule.predictions and has_logged_answer(challenger)
        change["hand_over"] = {"below": None, "between": None} if logs_them else None
    if has_logged_answer(challenger) and (read := free_text_of(spec, challenger)) != spec.answers:
        # Mappings merge, so it must undo each of today's keys that the challenger lacks.
        today = dict(spec.answers or FreeText.model_construct())
        change["answers"] = read and {key: value for key, value in read if value != today[key]}
    roles = set(spec.data.by_role())
    is_gate = any(rule.against == PREVIOUS for rule in spec.requirements)
    if is_gate and has_logged_answer(columns_for(spec, PREVIOUS)):
        roles.remove(PREVIOUS)
    if outdated := [role for role in _OF_TODAYS_MODEL if role in roles]:
        change["data"] = dict.fromkeys(outdated)
    columns = {k: written[k] for k in _ANSWERS if getattr(challenger, k) != getattr(tested, k)}
    return _with_columns(spec, change, columns) | {"challengers": None}
