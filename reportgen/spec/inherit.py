"""`extends` and `vars`: from the files as written to one tree."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from reportgen import limits
from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.spec.fields import MONTH
from reportgen.spec.tree import KeyPath, Node, read_tree

_VARIABLE = re.compile(r"\$\{([^{}]*)\}")
_MONTH_STEP = re.compile(r"(?P<name>.+?) ?(?P<by>[+-]\d{1,3})")
_PATH_KEY = re.compile(
    r"history|report\.(logo|templates)|commentary\.\w+|data\.\w+(\.labels)?(\.path|\.drawn)?"
)
_BLOCK_KEY = re.compile(r"requirements|vars|review|checks(\.\w+)?")
_GROUPINGS_KEY = re.compile(r"slices|fairness\.groups")
_SOURCE_KEY = re.compile(r"data\.\w+(\.labels)?")


def _dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def is_path_key(path: KeyPath) -> bool:
    return _PATH_KEY.fullmatch(_dotted(path)) is not None


def extended(
    tree: Node,
    folder: Path,
    problems: list[str],
    chain: tuple[Path, ...] = (),
    ancestors: list[Node] | None = None,
) -> Node:
    """The tree merged over everything that it extends. `ancestors` gains each of those."""
    assert isinstance(tree.value, dict)
    own = replace(tree, value={key: node for key, node in tree.value.items() if key != "extends"})
    link = tree.value.get("extends")
    if link is None or link.value is None:
        return own
    if not isinstance(link.value, str):
        raise InputError(f"{link.place}: extends: give the path of one spec.")
    path = folder / link.value
    # Path.is_file would raise on a name that is too long for the system.
    if not os.path.isfile(path):  # noqa: PTH113
        raise InputError(
            f"{link.place}: extends: no file {quote(link.value)}. Paths are relative to the spec."
        )
    if path.resolve() in chain:
        cycle = " -> ".join(file.name for file in (*chain, path))
        raise InputError(f"{link.place}: extends: a cycle, {cycle}. Remove one extends.")
    if len(chain) > limits.EXTENDS_DEPTH:
        raise InputError(f"{link.place}: extends: limited to {limits.EXTENDS_DEPTH} levels.")
    longer = (*chain, path.resolve())
    base = extended(read_tree(path, problems), path.parent, problems, longer, ancestors)
    if ancestors is not None:
        ancestors.append(base)
    return merged(_rebased(base, Path(link.value).parent, ()), own, ())


def _rebased(node: Node, folder: Path, path: KeyPath) -> Node:
    """Inherited paths stay relative to the file that wrote them."""
    if isinstance(node.value, dict):
        children = {key: _rebased(child, folder, (*path, key)) for key, child in node.value.items()}
        return replace(node, value=children)
    if isinstance(node.value, list):
        return replace(node, value=[_rebased(item, folder, path) for item in node.value])
    if node.value and is_path_key(path) and not re.match(r"\$\{|\w+://", node.value):
        return replace(node, value=Path(os.path.normpath(folder / node.value)).as_posix())
    return node


def merged(base: Node, own: Node, path: KeyPath) -> Node:
    # Commenting out a block's lines must not silently cancel the policy's.
    if own.value is None and _BLOCK_KEY.fullmatch(_dotted(path)):
        return base
    # A lone requirement that lacks its dash must not be lost without a word.
    if path == ("requirements",) and base.child("metric") and isinstance(own.value, list):
        base = replace(base, value=[base])
    if _GROUPINGS_KEY.fullmatch(_dotted(path)) and _names_another_column(base, own):
        return own
    if path[-1:] == ("threshold",) and _is_another_rule(base, own):
        return own
    if path[:1] == ("own_metrics",) and _defines_anew(own, path):
        return own
    if path == ("requirements",) and isinstance(base.value, list) and isinstance(own.value, list):
        return replace(own, value=_added_up(base.value, own.value))
    if _SOURCE_KEY.fullmatch(_dotted(path)):
        base, own = _source_as_mapping(base), _source_as_mapping(own)
    if not (isinstance(base.value, dict) and isinstance(own.value, dict)):
        return own
    children = dict(base.value)
    for key, child in own.value.items():
        children[key] = merged(children[key], child, (*path, key)) if key in children else child
    return replace(own, value=children)


def _names_another_column(base: Node, own: Node) -> bool:
    """One grouping may stand for a list of one. Its bands do not pass to another column."""
    inherited, named = base.child("column"), own.child("column")
    return inherited is not None and named is not None and inherited.value != named.value


def _defines_anew(own: Node, path: KeyPath) -> bool:
    """Another formula or cut takes nothing from the inherited one, not even its direction."""
    return len(path) == 3 or (len(path) == 2 and bool(own.child("formula") or own.child("metric")))


def _is_another_rule(base: Node, own: Node) -> bool:
    """A threshold of another form, or by another column, takes nothing from the inherited one."""
    for key in ("by", "times"):
        inherited, named = base.child(key), own.child(key)
        if named and (inherited is None or inherited.value != named.value):
            return True
    return False


def _source_as_mapping(node: Node) -> Node:
    """`test: a.csv` means `test: {path: a.csv}`, so it keeps the policy's `where` and `window`."""
    return replace(node, value={"path": node}) if isinstance(node.value, str | list) else node


def _added_up(inherited: list[Node], own: list[Node]) -> list[Node]:
    def id_of(requirement: Node) -> object:
        given = requirement.child("id")
        return given.value if given and isinstance(given.value, str) else object()

    requirements = list(inherited)
    position = {id_of(requirement): index for index, requirement in enumerate(inherited)}
    for requirement in own:
        if (index := position.pop(id_of(requirement), None)) is None:
            requirements.append(requirement)
        else:
            requirements[index] = requirement
    return requirements


def _stepped(node: Node, use: str, value: object, by: int, problems: list[str]) -> str:
    """The month so many after the variable's. One without a value stays as it is written."""
    if not isinstance(value, str):
        return use
    if not (month := MONTH.fullmatch(value)):
        problems.append(
            f"{node.place}: {use} counts months, and {quote(value)} is no month. Give the variable "
            "as 2026-11, or declare another one for this."
        )
        return use
    year, index = divmod(int(month[1]) * 12 + int(month[2]) - 1 + by, 12)
    return f"{year:04d}-{index + 1:02d}"


def with_vars(tree: Node, given: Mapping[str, str], problems: list[str], required: bool) -> Node:
    """The tree with each `${name}` replaced, and its `vars` holding the values used."""
    assert isinstance(tree.value, dict)
    block = tree.value.get("vars", replace(tree, value=None))
    declared = dict(block.value) if isinstance(block.value, dict) else {}
    for name, value in given.items():
        if name in declared:
            declared[name] = replace(declared[name], value=value)
        elif required:
            problems.append(
                f"{block.place}: --var {name}: the spec declares no such variable; it has "
                f"{listing(declared)}.{did_you_mean(name, declared)} Declare it under vars."
            )
    for name, node in declared.items():
        if node.value is None and required:
            problems.append(f"{node.place}: vars.{name}: has no value. Pass --var {name}=VALUE.")
    budget = 10 * limits.SPEC_BYTES

    def substitute(node: Node) -> Node:
        def value_of(use: re.Match[str]) -> str:
            nonlocal budget
            step = _MONTH_STEP.fullmatch(use[1])
            if use[1] not in declared and step and step["name"] in declared:
                return _stepped(
                    node, use[0], declared[step["name"]].value, int(step["by"]), problems
                )
            if use[1] not in declared:
                problems.append(
                    f"{node.place}: unknown variable {quote(use[0])}."
                    f"{did_you_mean(use[1], declared)} Declare it under vars."
                )
                return use[0]
            value = declared[use[1]].value
            text = value if isinstance(value, str) else use[0]
            if (budget := budget - len(text)) < 0:
                raise InputError(
                    f"{node.place}: variables expand the spec past the limit of 10 MB."
                )
            return text

        if isinstance(node.value, dict):
            return replace(node, value={k: substitute(child) for k, child in node.value.items()})
        if isinstance(node.value, list):
            return replace(node, value=[substitute(item) for item in node.value])
        return replace(node, value=node.value and _VARIABLE.sub(value_of, node.value))

    children = {key: substitute(child) for key, child in tree.value.items() if key != "vars"}
    if "vars" in tree.value:
        children["vars"] = replace(block, value=declared) if declared else block
    return replace(tree, value=children)
