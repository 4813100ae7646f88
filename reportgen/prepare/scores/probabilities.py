"""Probabilities that the spec gives as text, resolved to one column for each class.

The resolved spec lives only while its source is loaded. The result keeps the spec as written.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from reportgen.errors import InputError, listing, quote
from reportgen.labels import canonical, match
from reportgen.prepare.fields import layout_of
from reportgen.sources.base import Engine, SourceRequest
from reportgen.spec.models import Spec, home_of, refusal
from reportgen.spec.renames import as_true_label, class_named
from reportgen.spec.rules import broken_rules, columns_for
from reportgen.spec.tree import KeyPath
from reportgen.tables.requests import ReadRequest

# A challenger's name, or None for the audited model.
Owner = str | None
ByClass = dict[str, str]


def given_as_text(spec: Spec, role: str) -> dict[Owner, str]:
    """The patterns, and the names of the columns of vectors."""
    given: dict[Owner, object] = {}
    if role != "train":
        given[None] = columns_for(spec, role).probabilities
    if role == "test":
        given |= {name: challenger.probabilities for name, challenger in spec.challengers.items()}
    return {owner: text for owner, text in given.items() if isinstance(text, str)}


def key_path(spec: Spec, role: str, owner: Owner) -> KeyPath:
    if owner is not None:
        return "challengers", owner, "probabilities"
    if spec.data.by_role()[role].columns.probabilities is not None:
        return "data", role, "columns", "probabilities"
    return "columns", "probabilities"


def with_columns(spec: Spec, role: str, resolved: Mapping[Owner, ByClass | None]) -> Spec:
    """Also applies the rules that had to wait for the number of classes."""
    if not resolved:
        return spec
    source, challengers = spec.data.by_role()[role], dict(spec.challengers)
    for owner, by_class in resolved.items():
        change = {"probabilities": by_class}
        if owner is None:
            source = source.model_copy(update={"columns": source.columns.model_copy(update=change)})
        else:
            challengers[owner] = challengers[owner].model_copy(update=change)
    data = spec.data.model_copy(update={role: source})
    spec = spec.model_copy(update={"data": data, "challengers": challengers})
    if problems := [str(refusal(spec, *problem)) for problem in broken_rules(spec, set())]:
        raise InputError("\n".join(problems))
    return spec


def with_named_classes(reading: ReadRequest, spec: Spec) -> ReadRequest:
    """The data's labels take the spelling of the classes that have probabilities."""
    by_class = columns_for(spec, "test").probabilities
    if spec.classes is not None or not isinstance(by_class, dict):
        return reading
    names = [as_true_label(spec.rename, label) for label in by_class]
    unnamed = [name for name in names if match(name, reading.named_classes) is None]
    return replace(reading, named_classes=[*reading.named_classes, *unnamed])


def stray_label(spec: Spec, labels: Iterable[str]) -> str | None:
    """The first label that is none of the spec's `classes`."""
    for label in labels:
        if spec.classes and class_named(spec.rename, label, spec.classes) is None:
            return label
    return None


def _matching(pattern: str, names: Iterable[str]) -> dict[str, str]:
    """Column to class: by the exact pattern, else regardless of letter case."""
    before, _, after = pattern.partition("*")
    expression = f"{re.escape(before)}(.*\\S.*){re.escape(after)}"
    exact, alike = {}, {}
    for name in names:
        if matched := re.fullmatch(expression, name.strip(), re.IGNORECASE):
            alike[name] = canonical(matched[1])
            if re.fullmatch(expression, name.strip()):
                exact[name] = alike[name]
    return exact if len(exact) > 1 else alike


def _columns_by_class(
    spec: Spec, role: str, owner: Owner, matched: dict[str, str], header: list[str]
) -> ByClass:
    at, pattern = key_path(spec, role, owner), quote(given_as_text(spec, role)[owner])
    by_class = {label: column for column, label in matched.items()}
    cure = "Correct the pattern, or map each class to its column, as in {cat: p_cat, dog: p_dog}."
    if len(matched) < 2:
        matches = f"only {listing(matched)}" if matched else "no column"
        raise refusal(
            spec,
            at,
            f"{pattern} matches {matches} of data.{role}, and every class needs one; found "
            f"{listing(header, 40)}. {cure} For one column, use score.",
        )
    if len(by_class) < len(matched):
        twice = [column for column, label in matched.items() if by_class[label] != column]
        raise refusal(spec, at, f"the class of {listing(twice)} has another column too. {cure}")
    if stray := stray_label(spec, by_class):
        raise refusal(
            spec,
            at,
            f"{pattern} matches the column {quote(by_class[stray])}, but {quote(stray)} is not "
            f"under classes. Add it there, or map it under rename. If it is no class: {cure}",
        )
    return by_class


def with_patterns_resolved(
    spec: Spec, reading: ReadRequest, engine: Engine, role: str, given: Any
) -> Spec:
    patterns = {owner: text for owner, text in given_as_text(spec, role).items() if "*" in text}
    source = spec.data.by_role()[role]
    if not patterns or (given is None and not source.located):
        return spec
    fields = layout_of(spec, reading, role).fields
    header = engine.columns(SourceRequest(role, source, fields, home_of(spec).folder, given, True))
    # tidymodels writes .pred_class beside .pred_cat. Only a score can be a probability as well.
    others = [field for field in fields if not field.spec_key.endswith((".score", "probabilities"))]
    taken = {match(field.column, header) for field in others}
    free = [name for name in header if name not in taken]
    matches = {owner: _matching(pattern, free) for owner, pattern in patterns.items()}
    may_lack = role == "previous" and columns_for(spec, role).prediction is not None
    resolved: dict[Owner, ByClass | None] = {}
    for owner, pattern in patterns.items():
        # p_* leaves p_new_cat to a model whose pattern is p_new_*.
        closer = [other for other, text in patterns.items() if len(text) > len(pattern)]
        claimed = {column for other in closer for column in matches[other]}
        matched = {name: label for name, label in matches[owner].items() if name not in claimed}
        if may_lack and not matched:
            resolved[owner] = None
        else:
            resolved[owner] = _columns_by_class(spec, role, owner, matched, header)
    return with_columns(spec, role, resolved)
