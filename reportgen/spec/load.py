"""From a path, a mapping or a model to a checked spec, with every error at once."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reportgen.errors import InputError
from reportgen.escapes import storable
from reportgen.spec import messages
from reportgen.spec.inherit import extended, with_vars
from reportgen.spec.models import Home, Spec, home_of
from reportgen.spec.rules import broken_rules
from reportgen.spec.rules.own import taken_names
from reportgen.spec.tree import KeyPath, Node, from_mapping, read_tree

SpecLike = str | os.PathLike[str] | Mapping[str, Any] | Spec
_MOST_ERRORS = 100


def load_spec(
    source: SpecLike,
    variables: Mapping[str, str] | None = None,
    *,
    roles: Iterable[str] = (),
    to_run: bool = True,
    needs_vars: bool = True,
) -> Spec:
    """Load a spec. One that is not `to_run` may be a policy, with no data or columns of its own.

    `roles` are sources that a program hands over, which the spec therefore need not name.
    """
    problems: list[str] = []
    folder, stem = Path(), "report"
    chain: tuple[Path, ...] = ()
    ancestors: list[Node] = []
    if isinstance(source, Spec):
        folder, ancestors = home_of(source).folder, list(home_of(source).ancestors)
        tree = from_mapping(source.model_dump(mode="json", exclude_unset=True))
    elif isinstance(source, Mapping):
        tree = from_mapping(source)
    else:
        path = Path(source)
        folder, stem, tree = path.parent, path.stem, read_tree(path, problems)
        chain = (path.resolve(),)
    written = extended(tree, folder, problems, chain, ancestors)
    tree = with_vars(written, variables or {}, problems, required=to_run and needs_vars)
    spec = _validated(tree, problems, roles, to_run)
    if spec is None or problems:
        unique = list(dict.fromkeys(problems))
        more = [f"and {len(unique) - _MOST_ERRORS:,} more."] if len(unique) > _MOST_ERRORS else []
        raise InputError("\n".join(unique[:_MOST_ERRORS] + more))
    if spec.name is None and to_run:
        spec = spec.model_copy(update={"name": storable(stem)})
    as_written = json.dumps(written.plain(), sort_keys=True, separators=(",", ":"))
    passed = tuple(value for _, value in sorted((variables or {}).items()))
    digest = hashlib.sha256(as_written.encode()).hexdigest()
    file = folder.resolve() / path.name if chain else None
    spec._home = Home(folder, tree, digest, passed, tuple(ancestors), file)
    return spec


def declared_vars(path: Path) -> dict[str, str | None]:
    """Each variable's default, after `extends`. What is wrong with them is left to `load_spec`."""
    block = extended(read_tree(path, []), path.parent, [], (path.resolve(),)).plain().get("vars")
    return block if isinstance(block, dict) else {}


def broken_keys(failure: ValidationError) -> set[object]:
    """The top-level keys without which the rest is a spec."""
    broken: set[object] = {error["loc"][0] for error in failure.errors()}
    return broken | {"metrics", "requirements"} if "own_metrics" in broken else broken


def _validated(tree: Node, problems: list[str], roles: Iterable[str], to_run: bool) -> Spec | None:
    content = tree.plain()
    if roles and isinstance(data := content.get("data") or {}, dict):
        content["data"] = {role: {} for role in roles} | data
    found: list[tuple[KeyPath, str]] = []
    broken: set[object] = set()
    try:
        spec = Spec.model_validate(content)
    except ValidationError as failure:
        for error in failure.errors()[: 2 * _MOST_ERRORS]:
            path = messages.key_path(error)
            found.append((path, messages.explain(error)))
            if len(path) == 1:
                broken.add(messages.meant_key(error))
        broken |= broken_keys(failure)
        # The rest of the spec still meets the rules between keys, so that all errors come at once.
        sound = {key: value for key, value in content.items() if key not in broken}
        spec = Spec.model_validate(sound | {"version": 1})
    found += taken_names(spec)
    if to_run:
        found += broken_rules(spec, broken)
    found.sort(key=lambda problem: tree.nearest(problem[0]).line or 0)
    problems += [tree.describe(path, message) for path, message in found]
    return None if found else spec
