"""From a source's columns to the true and the given set of labels on each row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import narwhals as nw

from reportgen.errors import InputError, listing
from reportgen.labels import canonical
from reportgen.prepare.labels.free_text import extract_labels
from reportgen.prepare.labels.set_columns import LabelColumns, SetAnswers, SetColumn, reaches
from reportgen.prepare.labels.set_texts import NoSet, is_list, members_of, yes_or_no
from reportgen.prepare.labels.vocabulary import Vocabulary, keys_by_label, no_label, vocabulary_of
from reportgen.prepare.layout import AUDITED, Layout, Model, SetFields
from reportgen.prepare.lookups import Lookup
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.flags import flags_of
from reportgen.sources.base import Field
from reportgen.sources.values.spellings import NO_NUMBER
from reportgen.spec.free_text import UNREAD
from reportgen.spec.models import Spec, refusal
from reportgen.spec.renames import Side, class_named
from reportgen.spec.thresholds import ThresholdByLabel
from reportgen.spec.tree import KeyPath
from reportgen.tables.cells import word_keys
from reportgen.tables.counts import Ledger
from reportgen.tasks import LABELS_IN_WORD, Classes

_MOST_SPELLINGS = 100
_NEITHER = (
    "is neither 0 nor 1, nor true or false. Correct it; if the column holds scores, name it under "
    "probabilities."
)


@dataclass(frozen=True)
class ReadSets:
    labels: Classes
    columns: LabelColumns
    # For each field, where its value is missing.
    missing: dict[str, nw.Expr]
    invented: Mapping[str, int]


def _is_among(key: str, raws: Sequence[str]) -> nw.Expr:
    text = nw.col(key).fill_null("")
    # An engine takes no empty list. The text is never null, so `text != text` is always false.
    return text.is_in(list(raws)) if raws else text != text


@dataclass
class _Reader:
    spec: Spec
    rows: Rows
    role: str
    ledger: Ledger
    vocabulary: Vocabulary
    missing: dict[str, nw.Expr] = field(default_factory=dict)

    def sets(self, fields: SetFields, side: Side) -> SetColumn:
        if isinstance(fields, Field):
            return self._of_texts(fields.key, side)
        keys = keys_by_label(self.spec, fields, self.vocabulary.names)
        self.rows.count_texts(keys, _MOST_SPELLINGS)
        return SetColumn.of_flags([self._flag(key) for key in keys])

    def truth(self, fields: SetFields) -> SetColumn:
        """A case that a label file does not list has the set under `absent`."""
        truth, late = self.sets(fields, "truth"), self.spec.data.by_role()[self.role].labels
        at = ("data", self.role, "labels", "absent")
        try:
            written = members_of((late and late.absent) or "", self.spec.label_separator)
        except NoSet as error:
            raise refusal(self.spec, at, str(error)) from None
        if not (absent := {self._named(label, at) for label in written}):
            return truth
        unlisted = nw.col("listed").is_null()
        flags = zip(self.vocabulary.names, truth.has, strict=True)
        return SetColumn.of_flags([has | unlisted if one in absent else has for one, has in flags])

    def answers(self, model: Model, truth: SetColumn) -> SetAnswers:
        rows, scores = self.rows, []
        if model.probabilities and all(map(rows.has, model.probabilities.values())):
            fields = {label: rows.table.fields[key] for label, key in model.probabilities.items()}
            scores = keys_by_label(self.spec, fields, self.vocabulary.names)
        if self.role == "validation":
            # Its decisions are never judged.
            return SetAnswers(truth, scores, scale=model.scale)
        flags = self._flags(model, scores) if scores else []
        by_score = SetColumn.of_flags(flags) if flags else None
        if model.logged_sets is not None:
            logged = self.sets(model.logged_sets, "prediction")
            if model.pattern and rows.has(model.prediction):
                # As the empty set, an unread answer would be right wherever a case has no label.
                self.missing[model.prediction] = _is_among(model.prediction, [UNREAD, ""])
            return SetAnswers(logged, scores, by_score, model.scale)
        assert by_score is not None
        return SetAnswers(by_score, scores, scale=model.scale)

    def _flag(self, key: str) -> nw.Expr:
        rows = self.rows
        too_many = InputError(f"{rows.table.name}: the column {rows.column(key)} {_NEITHER}")
        raws = rows.distinct(key, _MOST_SPELLINGS, too_many)
        blank = [raw for raw in raws if canonical(raw).lower() in NO_NUMBER]
        for raw in raws:
            if raw not in blank and yes_or_no(raw) is None:
                raise rows.text_refusal(key, raw, _NEITHER)
        if blank:
            self.missing[key] = _is_among(key, blank)
        return _is_among(key, [raw for raw in raws if yes_or_no(raw)])

    def _codes(self, key: str, side: Side) -> dict[str, set[int]]:
        names, spelt = self.vocabulary.names, self.vocabulary.spelt[side]
        code_of = {name: code for code, name in enumerate(names)}
        codes = {}
        for raw, written in self.vocabulary.members[key].items():
            labels = [spelt[label] for label in written]
            unknown = [label for label in labels if label not in code_of]
            # Training rows only give the share of each audited label.
            if unknown and self.role != "train":
                cure = "Correct it, map it under rename, or list every label under classes."
                if self.spec.label_separator is None and not is_list(raw):
                    cure += " If it is several labels, set label_separator."
                complaint = f"has an unknown label: {no_label(unknown[0], names)} {cure}"
                raise self.rows.text_refusal(key, raw, complaint)
            codes[raw] = {code_of[label] for label in labels if label in code_of}
        return codes

    def _of_texts(self, key: str, side: Side) -> SetColumn:
        codes, labels = self._codes(key, side), len(self.vocabulary.names)
        # A column that writes the empty set as [] means something else by no value at all.
        if any(is_list(raw) and not its for raw, its in self.vocabulary.members[key].items()):
            self.missing[key] = _is_among(key, [raw for raw in codes if not canonical(raw)])
        bits = {raw: sum(1 << code for code in its) for raw, its in codes.items()}
        keys = word_keys(f"{key}_bits", labels)
        words = {
            alias: [(one >> at * LABELS_IN_WORD) % (1 << LABELS_IN_WORD) for one in bits.values()]
            for at, alias in enumerate(keys)
        }
        first = dict(zip(bits, words.pop(keys[0]), strict=True))
        lookup = Lookup(self.rows.engine, key, keys[0], first, nw.Int64, further=words)
        self.rows.look_up_all([lookup])
        return SetColumn.of_words(keys, labels)

    def _named(self, label: str, at: KeyPath) -> str:
        names = self.vocabulary.names
        if name := class_named(self.spec.rename, label, names):
            return name
        raise refusal(self.spec, at, f"{no_label(label, names)} Correct it, or set classes.")

    def _flags(self, model: Model, scores: Sequence[str]) -> list[nw.Expr]:
        if isinstance(model.threshold, ThresholdByLabel):
            return list(map(reaches, scores, self._cuts(model.threshold)))
        lookups: list[Lookup] = []
        flags = flags_of(self.rows, model, scores, self.ledger, lookups)
        self.rows.look_up_all(lookups)
        return flags

    def _cuts(self, rule: ThresholdByLabel) -> list[float | None]:
        owners = (name for name, one in self.spec.challengers.items() if one.threshold is rule)
        at = (*next((("challengers", name) for name in owners), ()), "threshold")
        cuts: dict[str, object] = dict.fromkeys(self.vocabulary.names, rule.default)
        for label, cut in rule.by_label.items():
            cuts[self._named(label, (*at, "by_label", label))] = cut
        if lacking := [name for name, cut in cuts.items() if cut is None]:
            message = f"has no threshold for {listing(lacking)}. Add one, or set default."
            raise refusal(self.spec, (*at, "by_label"), message)
        return [cut if isinstance(cut, float) else None for cut in cuts.values()]


def read_sets(
    spec: Spec,
    rows: Rows,
    layout: Layout,
    role: str,
    named: Sequence[str],
    known: Classes | None,
    ledger: Ledger,
) -> ReadSets:
    """`known` is None for the test data, which settles the labels."""
    assert layout.true_set is not None
    extract_labels(spec, rows, [model for model in layout.models if rows.has(model.prediction)])
    vocabulary = vocabulary_of(spec, rows, layout, named, known.names if known else None)
    reader = _Reader(spec, rows, role, ledger, vocabulary)
    truth = reader.truth(layout.true_set)
    sets = LabelColumns(truth, [reader.answers(model, truth) for model in layout.models])
    # A case has no one class, so the ledger counts dropped rows under none, and none is needed.
    rows.add(**dict.fromkeys(("truth", AUDITED), nw.lit(None, nw.Int32)))
    missing = {"truth_text": ~nw.col("truth").is_null(), **reader.missing}
    if late := spec.data.by_role()[role].labels:
        is_listed = ~nw.col("listed").is_null()
        missing["truth_text"] = ~is_listed if late.absent is None else nw.col("id").is_null()
        missing |= {key: missing[key] & is_listed for key in layout.true_sets if key in missing}
    missing |= {key: nw.col(key).is_null() for key in layout.costs.values()}
    labels = Classes(vocabulary.names, None, task=spec.task)
    return ReadSets(labels, sets, missing, vocabulary.invented)
