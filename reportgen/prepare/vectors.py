"""From one column of vectors to a column of numbers for each class."""

import ast
import json
from contextlib import suppress
from dataclasses import replace

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.labels import canonical, natural_order
from reportgen.prepare.layout import Layout, Model, probability_key
from reportgen.prepare.probabilities import ByClass, Owner, given_as_text, stray_label, with_columns
from reportgen.prepare.rows import Rows
from reportgen.sources.base import raw_key
from reportgen.sources.vectors import UNREADABLE, VectorKeys
from reportgen.spec.models import Spec

_MOST_SPELLINGS = 4 * limits.CLASSES


def _label(written: str) -> str:
    """Without the quotes and escapes of JSON or of Python."""
    if written.startswith('"'):
        with suppress(ValueError):
            return canonical(json.loads(written))
    if written.startswith(('"', "'")):
        with suppress(ValueError, SyntaxError):
            return canonical(ast.literal_eval(written))
    return canonical(written)


class _Vectors:
    """One model's column of vectors."""

    def __init__(self, spec: Spec, rows: Rows, model: Model) -> None:
        self.spec, self.rows, self.model = spec, rows, model
        self.keys, self.parser = VectorKeys(model.vector), rows.engine.vectors
        self.field = rows.table.fields[model.vector]
        self.form, self.size = nw.col(self.keys.form), nw.col(self.keys.size)

    def _refusal(self, offends: nw.Expr, complaint: str) -> InputError:
        return self.rows.refusal(offends, self.keys.text, complaint)

    def _aliases(self, count: int) -> list[str]:
        return [probability_key(self.model.name, index) for index in range(count)]

    def spread(self) -> ByClass:
        rows, keys = self.rows, self.keys
        # Kept, since an engine would copy the whole parser into each filter on its columns.
        rows.apply(lambda frame: rows.engine.keep(self.parser.split(frame, keys)))
        kinds = rows.engine.records(rows.frame.select(keys.form, keys.size).unique())
        forms = {kind[keys.form] for kind in kinds} - {None}
        sizes = {kind[keys.size] for kind in kinds} - {None}
        if not forms:
            raise InputError(
                f"{rows.table.name}: the column {quote(self.field.column)} is empty. Check "
                f"{self.field.spec_key}."
            )
        if UNREADABLE in forms:
            raise self._refusal(
                self.form == UNREADABLE,
                "is no list of probabilities, {class: p} object or list of {label, score} that "
                f"has each class once. Correct it, or check {self.field.spec_key}.",
            )
        if "named" in forms and len(forms) > 1:
            raise self._refusal(
                self.form != "named",
                "does not name its classes, as other rows do. Write every row in one way.",
            )
        labels = self._by_label(sizes) if "named" in forms else self._by_position(sizes)
        self._add_fields(len(labels))
        return dict.fromkeys(labels, self.field.column)

    def _by_position(self, sizes: set[int]) -> list[str]:
        classes, at = self.spec.classes, self.field.spec_key
        if sizes == {1}:
            complaint = f"is one number, and {at} needs one for every class. Name it as score."
            raise self._refusal(self.size == 1, complaint)
        if classes is None:
            raise self._refusal(
                ~self.form.is_null(),
                "does not say which class each number is for. List classes in the order of the "
                "vector, which in scikit-learn is that of classes_.",
            )
        if wrong := sizes - {len(classes)}:
            _, row = self.rows.first(self.size.is_in(sorted(wrong)))
            size = row[self.keys.size]
            raise self._refusal(
                self.size == size,
                f"has a length of {size:,}, but classes lists {len(classes):,}. Correct the row, "
                "or list every class under classes, in the order of the vector.",
            )
        aliases = self._aliases(len(classes))
        self.rows.apply(lambda frame: self.parser.by_position(frame, self.keys, aliases))
        return classes

    def _spellings(self) -> dict[str, list[str]]:
        """Each label, with the ways in which it is written."""
        key = self.keys.labels
        distinct = self.rows.frame.select(key).explode(key).drop_nulls().unique()
        records = self.rows.engine.records(distinct.head(_MOST_SPELLINGS + 1))
        spellings: dict[str, list[str]] = {}
        for written in sorted(record[key] for record in records):
            spellings.setdefault(_label(written), []).append(written)
        if len(spellings) > limits.CLASSES or len(records) > _MOST_SPELLINGS:
            raise InputError(
                f"{self.rows.table.name}: the column {quote(self.field.column)} names more than "
                f"the limit of {limits.CLASSES:,} classes. Check {self.field.spec_key}."
            )
        return {label: spellings[label] for label in sorted(spellings, key=natural_order)}

    def _by_label(self, sizes: set[int]) -> list[str]:
        spellings = self._spellings()
        labels = list(spellings)
        if (stray := stray_label(self.spec, labels)) is not None:
            raise InputError(
                f"{self.rows.table.name}: the column {quote(self.field.column)} has a probability "
                f"for {quote(stray)}, which is not under classes. Add it there, or map it under "
                "rename."
            )
        cure = (
            "Write the probability of every class (in a Hugging Face pipeline, top_k=None), or "
            f"remove {self.field.spec_key} and name the prediction."
        )
        if len(labels) < 2:
            raise self._refusal(~self.form.is_null(), f"names fewer than two classes. {cure}")
        if sizes != {len(labels)}:
            offends = self.size != len(labels)
            _, row = self.rows.first(offends)
            named = set(map(_label, row[self.keys.labels]))
            lacking = [label for label in labels if label not in named]
            if not lacking:
                raise self._refusal(offends, "names a class twice. Correct it.")
            raise self._refusal(offends, f"lacks {listing(lacking)}, which other rows have. {cure}")
        by_alias = dict(zip(self._aliases(len(labels)), spellings.values(), strict=True))
        self.rows.apply(lambda frame: self.parser.by_label(frame, self.keys, by_alias))
        return labels

    def _add_fields(self, count: int) -> None:
        """A bad probability is then refused like any other, with its whole vector as written."""
        rows, keys = self.rows, self.keys
        aliases = self._aliases(count)
        rows.frame = rows.engine.keep(rows.frame.drop(keys.text, keys.labels, keys.values))
        for alias in aliases:
            rows.table.fields[alias] = replace(self.field, key=alias, kind="number", nested=False)
        traced = rows.table.traced
        written = {raw_key(alias): nw.col(raw_key(keys.text)) for alias in aliases}
        rows.table.traced = lambda: traced().with_columns(**written)


def with_vectors_spread(spec: Spec, rows: Rows, layout: Layout, role: str) -> Spec:
    """Add the columns to `rows`, and give the spec that names them."""
    owners: list[Owner] = [None, *spec.challengers]
    vectors = given_as_text(spec, role)
    resolved: dict[Owner, ByClass | None] = {}
    for owner, model in zip(owners, layout.models, strict=False):
        if owner not in vectors:
            continue
        resolved[owner] = None
        if rows.has(model.vector):
            resolved[owner] = _Vectors(spec, rows, model).spread()
    return with_columns(spec, role, resolved)
