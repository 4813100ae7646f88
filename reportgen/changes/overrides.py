"""The rules that a spec inherits, and then loosens."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from reportgen.changes.keys import meanings_by_key
from reportgen.changes.requirements import key_of, requirement_changes
from reportgen.spec.inherit import with_vars
from reportgen.spec.load import broken_keys
from reportgen.spec.models import Override, Spec, home_of
from reportgen.spec.tree import Node, value_at

# The keys that count as a policy's rules, each with how many steps of a changed key's path the
# policy must have written. With 2, `checks.decay.alpha` is its rule if it writes `checks.decay`.
_RULES = {
    "checks": 2,
    "own_metrics": 2,
    "judge_by": 1,
    "confidence": 1,
    "max_flag_rate": 1,
    "hand_over.max_rate": 2,
    "review.every_days": 2,
    "review.sample": 2,
    "privacy": 1,
    "fairness": 1,
    "slices": 1,
    "discover": 1,
    "data.test.on_missing": 3,
    "data.previous.optional": 2,
    "challengers": 2,
}


def _policy(tree: Node, values: Mapping[str, str | None]) -> tuple[Spec, dict[str, Any]]:
    """With its own defaults for the variables. Keys that only the heir completes are left out."""
    defaults = tree.plain().get("vars") or {}
    given = {name: value for name, value in values.items() if value and not defaults.get(name)}
    content = with_vars(tree, given, [], required=False).plain() | {"version": 1}
    if isinstance(content.get("hand_over"), dict):
        # A policy may set only max_rate, and leave it to the heir to say which cases go.
        content["hand_over"] = {"predictions": [""]} | content["hand_over"]
    try:
        return Spec.model_validate(content), content
    except ValidationError as failure:
        broken = broken_keys(failure)
        sound = {key: value for key, value in content.items() if key not in broken}
        return Spec.model_validate(sound), sound


def _requirements(policy: Spec, spec: Spec) -> Iterator[Override]:
    """Only one with the same id can replace an inherited one, unless a variable sets its bound."""
    for position, old in enumerate(policy.requirements):
        new = spec.requirements[position : position + 1]
        if any(change.kind == "loosened" for change in requirement_changes([old], new)):
            written = [rule.model_dump(mode="json", exclude_defaults=True) for rule in (old, *new)]
            yield Override(key=key_of(old), old=written[0], new=written[1] if new else None)


def _other_rules(policy: Spec, written: dict[str, Any], spec: Spec) -> Iterator[Override]:
    before, after = (one.model_dump(mode="json") for one in (policy, spec))
    for path, effect in meanings_by_key(policy, spec).items():
        key = ".".join(path)
        lengths = [length for rule, length in _RULES.items() if f"{key}.".startswith(f"{rule}.")]
        is_its_rule = lengths and value_at(written, path[: lengths[0]]) is not None
        if effect.kind == "loosened" and is_its_rule:
            yield Override(key=key, old=value_at(before, path), new=value_at(after, path))


def overrides_of(spec: Spec) -> list[Override]:
    """Where several ancestors set a rule, the old value is that of the furthest."""
    overrides: dict[tuple[str, str], Override] = {}
    for tree in home_of(spec).ancestors:
        policy, written = _policy(tree, spec.vars)
        for one in (*_requirements(policy, spec), *_other_rules(policy, written, spec)):
            overrides.setdefault((one.key, repr(one.new)), one)
    return list(overrides.values())
