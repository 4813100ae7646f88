"""Trying a change on a spec, as a spec that `extends` it would."""

from typing import Any, NamedTuple

from pydantic import ValidationError

from reportgen.spec.inherit import merged
from reportgen.spec.models import Spec
from reportgen.spec.rules import broken_rules
from reportgen.spec.tree import KeyPath, from_mapping

Change = dict[str, Any]
# The keys that other decisions may leave without a use, each with the value that removes it.
_LEFT_IDLE: dict[KeyPath, object] = {
    ("threshold",): None,
    ("max_flag_rate",): None,
    ("score_bands",): None,
    ("answers",): None,
    ("top_k",): None,
    ("hand_over", "predictions"): [],
}


class Amendment(NamedTuple):
    change: Change
    spec: Spec


def with_key(change: Change, path: KeyPath, value: object) -> Change:
    first, rest = str(path[0]), path[1:]
    return change | {first: with_key(change.get(first) or {}, rest, value) if rest else value}


def amend(spec: Spec, change: Change) -> Amendment | None:
    """The spec with the change, less any key that then has no use. None if it is still refused."""
    written = from_mapping(spec.model_dump(mode="json", exclude_unset=True))
    try:
        changed = Spec.model_validate(merged(written, from_mapping(change), ()).plain())
    except ValidationError:
        return None
    refused = [path for path, _ in broken_rules(changed, set())]
    completed = change
    for path in refused:
        if path in _LEFT_IDLE:
            completed = with_key(completed, path, _LEFT_IDLE[path])
    if completed != change:
        return amend(spec, completed)
    return None if refused else Amendment(change, changed)
