"""Which labels a multi-label audit has, and how each source spells them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reportgen import limits
from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import natural_order
from reportgen.prepare.labels.classes import LabelTexts, Spelt, read_answers, spell
from reportgen.prepare.labels.set_texts import (
    SEPARATORS,
    NoSet,
    is_list,
    members_of,
    unnamed_separator,
)
from reportgen.prepare.layout import Layout, Model
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Field
from reportgen.spec.free_text import UNREAD
from reportgen.spec.models import Spec
from reportgen.spec.renames import as_true_label, class_named

# The labels in each distinct text of a column of sets, as they are written or,
# for a model's, as its `answers` reads them.
Members = dict[str, list[str]]


@dataclass(frozen=True)
class Vocabulary:
    names: list[str]
    spelt: Spelt
    # By the key of each column of sets.
    members: Mapping[str, Members]
    # The rows that give each label which is one only because a model gave it.
    invented: Mapping[str, int]


def _members(spec: Spec, rows: Rows, field: Field, model: Model | None) -> Members:
    too_many = InputError(
        f"{rows.table.name}: the column {quote(field.column)} has more than the limit of "
        f"{limits.LABEL_SETS:,} different sets. Check {field.spec_key}, or give each label a "
        "column."
    )
    members = {}
    for raw in rows.distinct(field.key, limits.LABEL_SETS, too_many):
        if raw == UNREAD and model and model.pattern:
            continue
        try:
            members[raw] = members_of(raw, spec.label_separator)
        except NoSet as error:
            raise rows.text_refusal(field.key, raw, str(error)) from None
    return members


def _refuse_misread_sets(spec: Spec, rows: Rows, key: str, members: Members) -> None:
    """Unless the spec lists the labels, these would pass for odd ones."""
    for raw, labels in members.items():
        if len(labels) > 2 and {*labels} <= {"0", "1"}:
            raise rows.text_refusal(
                key,
                raw,
                "looks like a 0 or a 1 for each label. List the labels that the case has, or "
                "give each label a column, as in {toxic: y1, insult: y2}.",
            )
        is_plain = spec.label_separator is None and labels == [raw.strip()]
        if is_plain and (mark := next((mark for mark in SEPARATORS if mark in raw), None)):
            raise _several_labels(rows, key, raw, mark)


def _several_labels(rows: Rows, key: str, raw: str, mark: str) -> InputError:
    return rows.text_refusal(
        key,
        raw,
        f"looks like several labels. Set label_separator to {quote(mark)}. If it is one label, "
        "list every label under classes.",
    )


def _refuse_unparted_sets(rows: Rows, members: Mapping[str, Members]) -> None:
    """Of the columns in which no case was found to have two labels."""
    unparted = {
        key: of_column
        for key, of_column in members.items()
        if not any(len(labels) > 1 or is_list(raw) for raw, labels in of_column.items())
    }
    places = {
        labels[0]: (key, raw)
        for key, of_column in reversed(unparted.items())
        for raw, labels in of_column.items()
        if labels
    }
    if mark := unnamed_separator(places):
        key, raw = places[max(places, key=lambda label: label.count(mark))]
        raise _several_labels(rows, key, raw, mark)


def _with_columns(spec: Spec, layout: Layout) -> list[str]:
    """The labels of the first mapping that gives each label a column."""
    audited = layout.models[0]
    for fields in (layout.true_set, audited.logged_sets, audited.probabilities):
        if fields and isinstance(fields, dict):
            return list(dict.fromkeys(as_true_label(spec.rename, label) for label in fields))
    return []


def _in_the_data(rows: Rows, spelt: Spelt) -> list[str]:
    true, given = set(spelt["truth"].values()), set(spelt["prediction"].values())
    if true and given and true.isdisjoint(given):
        raise InputError(
            f"{rows.table.name}: no predicted label is a true label. The model says "
            f"{listing(sorted(given), 8)}; the true labels are {listing(sorted(true), 8)}. Map "
            "them under rename.prediction."
        )
    return sorted(true | given, key=natural_order)


def vocabulary_of(
    spec: Spec, rows: Rows, layout: Layout, named: Sequence[str], known: list[str] | None
) -> Vocabulary:
    """`known` is None for the test data, which settles the labels."""
    models = {m.logged_sets.key: m for m in layout.models if isinstance(m.logged_sets, Field)}
    columns = [layout.true_set, *(model.logged_sets for model in layout.models)]
    fields = [one for one in columns if isinstance(one, Field)]
    members = {one.key: _members(spec, rows, one, models.get(one.key)) for one in fields}
    names = known or spec.classes or _with_columns(spec, layout)
    if not names:
        for key, of_column in members.items():
            _refuse_misread_sets(spec, rows, key, of_column)
        _refuse_unparted_sets(rows, members)
    written = {
        key: sorted({label for labels in of_column.values() for label in labels})
        for key, of_column in members.items()
    }
    true = written.pop(layout.true_sets[0], [])
    for key, model in models.items():
        read = read_answers(spec, model, written[key], true, [*names, *named])
        members[key] = {raw: [read[one] for one in its] for raw, its in members[key].items()}
        written[key] = list(dict.fromkeys(read.values()))
    texts = LabelTexts(
        rows.table.name, true, written, models, lambda raw, why: InputError(f"{raw} {why}")
    )
    spelt = spell(spec, texts, [*names, *named])
    invented: Counter[str] = Counter()
    if not names:
        vouched = {*spelt["truth"].values(), *named}
        for key in written if set(spelt["prediction"].values()) - vouched else ():
            given: Counter[str] = Counter()
            for raw, count in rows.distinct(key, limits.LABEL_SETS, InputError()).items():
                labels = {spelt["prediction"][label] for label in members[key].get(raw, ())}
                given.update(dict.fromkeys(labels - vouched, count))
            invented |= given
    names = list(names or _in_the_data(rows, spelt))
    if not 2 <= len(names) <= limits.LABELS:
        raise InputError(
            f"{rows.table.name}: has {len(names):,} labels, and task: multilabel takes 2 to "
            f"{limits.LABELS:,}. Check columns.truth and label_separator, or list the labels "
            "under classes."
        )
    return Vocabulary(names, spelt, members, invented)


def no_label(label: str, names: Sequence[str]) -> str:
    return (
        f"{quote(label)} is no label; the labels are {listing(names)}.{did_you_mean(label, names)}"
    )


def keys_by_label(spec: Spec, fields: Mapping[str, Field], names: Sequence[str]) -> list[str]:
    """The key of each label's column, in the order of the labels."""
    keys: dict[str, str] = {}
    at = next(iter(fields.values())).spec_key
    for label, field in fields.items():
        name = class_named(spec.rename, label, names)
        if name is None:
            raise InputError(
                f"{at}: {no_label(label, names)} Correct it, or list it under classes."
            )
        if name in keys:
            raise InputError(
                f"{at}: {quote(label)} is a second column for the label {quote(name)}. Check "
                "rename, or join the two columns first."
            )
        keys[name] = field.key
    if lacking := [name for name in names if name not in keys]:
        raise InputError(f"{at}: has no column for {listing(lacking)}. Give every label one.")
    return [keys[name] for name in names]
