"""From one column of vectors to a column of numbers for each class."""

import ast
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.labels import canonical, natural_order
from reportgen.prepare.labels.set_texts import NoSet, members_of
from reportgen.prepare.layout import Layout, Model, probability_key
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.probabilities import (
    ByClass,
    Owner,
    given_as_text,
    stray_label,
    with_columns,
)
from reportgen.prepare.selection.filters import LABEL_SPELLINGS
from reportgen.sources.base import VectorKeys, raw_key
from reportgen.sources.values.vectors import UNREADABLE, labels_beside
from reportgen.spec.models import Spec

_ORDERS_SEEN = 20
# Fewer vectors than this may all be sorted by chance.
_FEWEST_SORTED = 10
# A vector's first two numbers nearly tie when they differ by less than this.
_NEAR_TIE = 0.1
# By chance, the first number seldom wins this many different near ties and loses none.
_MANY_TIES = 3
# A class with this share of the cases may well be the likeliest in every row.
_DOMINANT = 0.75
_CLEAR_Z = 3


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

    def _orders_beside(self) -> list[list[str]]:
        """The commonest lists of names in the column beside the vectors."""
        rows, key = self.rows, self.keys.beside
        if not rows.has(key):
            return []
        # Where several models could mean that column, it goes with a pipeline's `scores`.
        readers = [f for f in rows.table.fields.values() if f.key.endswith(VectorKeys("").beside)]
        is_shared = sum(f.column == rows.table.fields[key].column for f in readers) > 1
        if is_shared and not self.field.column.lower().endswith("scores"):
            return []
        lists = rows.frame.filter(nw.col(key).str.contains(r"""^\s*\[\s*["']"""))
        counted = lists.group_by(key).agg(rows=nw.len()).sort("rows", key, descending=True)
        orders = []
        for record in rows.engine.records(counted.head(_ORDERS_SEEN)):
            with suppress(NoSet):
                orders.append(members_of(record[key], None))
        return [order for order in orders if {*order} == {*orders[0]}]

    def _goes_by_labels_beside(self) -> bool:
        """Whether every vector is sorted, beside a list that has the classes in its order."""
        orders = self._orders_beside()
        # One order of other names, such as LABEL_0 and LABEL_1, leaves it to `classes`.
        if not orders or (len(orders) == 1 and stray_label(self.spec, orders[0])):
            return False
        vectors = self.parser.split(self.rows.frame, self.keys).filter(self.form == "ordered")
        falls = nw.col(self.keys.falls).cast(nw.Int32).min()
        (seen,) = self.rows.engine.records(vectors.select(falls=falls, size=self.size.max()))
        return bool(seen["falls"] and seen["size"] == len(orders[0]))

    def spread(self) -> ByClass:
        rows, keys = self.rows, self.keys
        if self._goes_by_labels_beside():
            beside, scores = nw.col(keys.beside).fill_null("[]"), nw.col(keys.text)
            parts = nw.lit('{"labels":'), beside, nw.lit(',"scores":'), scores, nw.lit("}")
            is_given = scores.str.contains(r"\d")
            rows.add(**{keys.text: nw.when(is_given).then(nw.concat_str(parts)).otherwise(scores)})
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
        records = self.rows.engine.records(distinct.head(LABEL_SPELLINGS + 1))
        spellings: dict[str, list[str]] = {}
        for written in sorted(record[key] for record in records):
            spellings.setdefault(_label(written), []).append(written)
        if len(spellings) > limits.CLASSES or len(records) > LABEL_SPELLINGS:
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


def _looks_sorted(rows: Rows, model: Model, is_first: nw.Expr) -> bool:
    """That every vector falls is no proof, since a common class may always be the likeliest."""
    keys = VectorKeys(model.vector)
    is_sorted = (nw.col(keys.form) == "ordered") & nw.col(keys.falls)
    if rows.count < _FEWEST_SORTED or not rows.summary(all=is_sorted.cast(nw.Int32).min())["all"]:
        return False
    first, second = (nw.col(probability_key(model.name, index)) for index in range(2))
    is_close = first - second < _NEAR_TIE
    seen = rows.summary(
        ties=nw.when(is_close).then(first).otherwise(0.0).n_unique() - 1,
        share=is_first.cast(nw.Float64).mean(),
        spread=first.std(),
        if_first=nw.when(is_first).then(first).mean(),
        if_other=nw.when(~is_first).then(first).mean(),
    )
    # Unsorted, the second number would win some near ties. Here the first wins them all.
    if seen["ties"] >= _MANY_TIES:
        return True
    # A true probability of the first class would be clearly higher on that class's cases.
    share = seen["share"]
    if not 0 < share < _DOMINANT or not seen["spread"]:
        return False
    error = seen["spread"] / math.sqrt(rows.count * share * (1 - share))
    return bool(seen["if_first"] - seen["if_other"] < _CLEAR_Z * error)


def refuse_sorted_vectors(rows: Rows, models: Sequence[Model], is_first: nw.Expr) -> None:
    """Takes sound rows. `is_first` is where a case has the first of `classes`."""
    for model in models:
        if rows.has(model.vector) and _looks_sorted(rows, model, is_first):
            field = rows.table.fields[model.vector]
            raise InputError(
                f"{rows.table.name}: {field.spec_key}: every vector in the column "
                f"{quote(field.column)} is sorted, so its order seems to be that of size and not "
                f"that of classes. Keep each row's list of labels beside it, in the column "
                f"{quote(labels_beside(field.column))}, or write the vectors as {{class: p}}. If "
                "the order is right, give each class a column or a path, as in {a: v.0, b: v.1}."
            )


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
