"""YAML as a tree of text that remembers each value's file and line."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from reportgen import limits
from reportgen.errors import InputError, quote
from reportgen.escapes import printable
from reportgen.labels import canonical

KeyPath: TypeAlias = tuple[str | int, ...]
# What a rule finds: each key that breaks it, with the message.
Problems: TypeAlias = Iterator[tuple[KeyPath, str]]
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Node:
    value: "str | dict[str, Node] | list[Node] | None"
    file: str
    line: int | None

    @property
    def place(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def child(self, key: str | int) -> "Node | None":
        if isinstance(self.value, dict):
            return self.value.get(str(key))
        if isinstance(self.value, list) and isinstance(key, int) and key < len(self.value):
            return self.value[key]
        return None

    def nearest(self, path: KeyPath) -> "Node":
        child = self.child(path[0]) if path else None
        return self if child is None else child.nearest(path[1:])

    def describe(self, path: KeyPath, message: str) -> str:
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
        return ": ".join(filter(None, (self.nearest(path).place, printable(key[1:]), message)))


def read_tree(path: Path, problems: list[str]) -> Node:
    """Parse a spec file. Repeated keys are added to `problems`, to be reported with the rest."""
    try:
        with path.open("rb") as stream:
            content = stream.read(limits.SPEC_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{path}: cannot read the spec: {error.strerror}. Check the path."
        ) from None
    if len(content) > limits.SPEC_BYTES:
        raise InputError(f"{path}: a spec is limited to 1 MB. Is this the data file instead?")
    try:
        _check_depth(content, path)
        root = yaml.compose(content, _Loader)
    except yaml.MarkedYAMLError as error:
        # The scanner looks ahead, and may meet its own limit before ours.
        if "nesting depth" in (error.problem or "") and error.problem_mark:
            raise _too_deep(f"{path}, line {error.problem_mark.line + 1}") from None
        raise InputError(_syntax_message(path, error)) from None
    except yaml.YAMLError:
        raise InputError(
            f"{path}: the spec has bytes that are no UTF-8 text. Save it with the encoding UTF-8."
        ) from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(
            f"{path}, line 1: a spec is a mapping of keys that starts with 'version: 1'. "
            "'reportgen init' writes one."
        )
    return _Converter(str(path), problems).convert(root, 0)


def _syntax_message(path: Path, error: yaml.MarkedYAMLError) -> str:
    mark = error.problem_mark or error.context_mark
    context = error.context or ""
    if context and error.context_mark:
        context = f" ({context}, from line {error.context_mark.line + 1})"
    return (
        f"{path}, line {mark.line + 1 if mark else 1}: not valid YAML: {error.problem}{context}. "
        "Indent with spaces, not tabs; put a plain space (not a no-break one) after each colon; "
        "and quote text that has ': ', a leading * or %, or ${...} inside braces."
    )


def _check_depth(content: bytes, path: Path) -> None:
    # On events, before composing: the composer recurses once for each level.
    depth = 0
    for event in yaml.parse(content, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.SPEC_DEPTH and event.start_mark:
            raise _too_deep(f"{path}, line {event.start_mark.line + 1}")


def _too_deep(place: str) -> InputError:
    return InputError(
        f"{place}: nesting is limited to {limits.SPEC_DEPTH} levels. "
        "Look for an unclosed bracket or an alias that refers to itself."
    )


class _Converter:
    def __init__(self, file: str, problems: list[str]) -> None:
        self.file, self.problems, self.nodes, self.characters = file, problems, 0, 0

    def convert(self, node: yaml.Node, depth: int) -> Node:
        here = Node(None, self.file, node.start_mark.line + 1)
        self.nodes += 1
        self.characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        if depth > limits.SPEC_DEPTH:
            raise _too_deep(here.place)
        if self.nodes > limits.SPEC_NODES or self.characters > 10 * limits.SPEC_BYTES:
            raise InputError(
                f"{here.place}: the spec expands past the limit of {limits.SPEC_NODES:,} values "
                "or 10 MB. Look for aliases (*name) that repeat one another."
            )
        if isinstance(node, yaml.MappingNode):
            return replace(here, value=self._mapping(node, depth))
        if isinstance(node, yaml.SequenceNode):
            return replace(here, value=[self.convert(item, depth + 1) for item in node.value])
        return here if node.tag.endswith(":null") else replace(here, value=node.value)

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        own: dict[str, Node] = {}
        lines: dict[str, int] = {}
        for key_node, value_node in node.value:
            line = key_node.start_mark.line + 1
            key = self.convert(key_node, depth + 1)
            child = replace(self.convert(value_node, depth + 1), line=line)
            if key_node.tag.endswith(":merge"):
                for base in child.value if isinstance(child.value, list) else [child]:
                    if isinstance(base.value, dict):
                        merged = base.value | merged
                    else:
                        self.problems.append(f"{child.place}: << needs a mapping to merge.")
            elif not isinstance(key_node, yaml.ScalarNode):
                self.problems.append(f"{key.place}: a key must be text. Put it in quotes.")
            elif (same := canonical(key_node.value)) in lines:
                self.problems.append(
                    f"{key.place}: the key {quote(key_node.value)} is repeated "
                    f"(first on line {lines[same]}). Keep one."
                )
            else:
                lines[same] = line
                own[key_node.value] = child
        return merged | own


def from_mapping(value: Any, depth: int = 0) -> Node:
    """The tree of a spec that a program built."""
    if depth > limits.SPEC_DEPTH:
        raise _too_deep("spec")
    if isinstance(value, Mapping):
        return Node({str(k): from_mapping(v, depth + 1) for k, v in value.items()}, "spec", None)
    if isinstance(value, list | tuple):
        return Node([from_mapping(item, depth + 1) for item in value], "spec", None)
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return Node(None if value is None else text, "spec", None)


def value_at(content: Any, path: Iterable[str]) -> Any:
    """In nested mappings that are not validated yet. None where the path leads nowhere."""
    for key in path:
        content = content.get(key) if isinstance(content, dict) else None
    return content
