"""Readings of the label columns: which is the truth, and which the model's decision."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from reportgen.labels import natural_order, normalize
from reportgen.propose import names
from reportgen.propose.names import Evidence, hint
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.trial import Trial, best_matches, try_decisions

# Weka writes an unknown class as `1:?`.
_NO_LABEL = re.compile(r"#?n/a|na|nan|null|-|(\d+:)?\?")
# Labels that any feature may have.
_COMMON_LABEL = re.compile(r"[+-]?\d+|yes|no|true|false|[yntf]|low|medium|high|是|否")
# What a Hugging Face model without class names answers.
_NUMBERED_LABEL = re.compile(r"LABEL_(\d+)")
_MOST_CODES = 100
# Many features are coded in up to this many numbers. More seldom match the model's by chance.
_FEW_LEVELS = 5


def likeness(label: str) -> str:
    return normalize(label).rstrip(".。")


def real_labels(column: Column) -> list[str]:
    """Without a rare N/A beside two or more others. Those are likelier gaps than a class."""
    rare = column.counts.total() / 20
    labels = [label for label in column.counts if label]
    real = [t for t in labels if not _NO_LABEL.fullmatch(normalize(t)) or column.counts[t] > rare]
    return real if len(real) > 1 else labels


def numbered_labels(labels: list[str]) -> dict[str, str]:
    """LABEL_1 to 1, if all are of that kind."""
    matches = [_NUMBERED_LABEL.fullmatch(label) for label in labels]
    return {match[0]: match[1] for match in matches if match} if all(matches) else {}


@dataclass
class Pairing:
    truth: Column | None
    prediction: Column | None
    evidence: Evidence = Evidence.NONE
    # The prediction's own codes, to classes.
    codes: dict[str, str] = field(default_factory=dict)
    count: Column | None = None

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each spelling of a label to the first, where an audit would ask which is meant."""
        columns = [self.truth] if self.codes else [self.truth, self.prediction]
        labels = [label for c in columns if c for label, _ in c.counts.most_common() if label]
        first: dict[str, str] = {}
        spelt = {label: first.setdefault(likeness(label), label) for label in labels}
        return {label: name for label, name in spelt.items() if label != name}

    @cached_property
    def classes(self) -> Counter[str]:
        """The cases of each class. Without a truth, the decisions stand in for it."""
        column = self.truth or self.prediction
        classes: Counter[str] = Counter()
        if column is None:
            return classes
        cases = column.counts
        if self.count is not None:
            cases = Counter()
            for label, count in zip(column.sample, self.count.sample, strict=True):
                cases[label] += int(count)
        for label in sorted(real_labels(column), key=natural_order):
            classes[self.spellings.get(label, label)] += cases[label]
        return classes

    @property
    def rarest(self) -> str:
        # On a tie the later name wins: 1 over 0, yes over no.
        return min(reversed(self.classes), key=self.classes.__getitem__)

    @cached_property
    def true_labels(self) -> list[str]:
        """The sampled rows' classes, with empty text for a row that has none."""
        column = self.truth or self.prediction
        spelt = (self.spellings.get(label, label) for label in (column.sample if column else ()))
        return [label if label in self.classes else "" for label in spelt]

    @cached_property
    def decisions(self) -> list[str]:
        renames = self.codes or self.spellings
        return [renames.get(t, t) for t in (self.prediction.sample if self.prediction else ())]

    def trial(self) -> Trial:
        cases = list(map(int, self.count.sample)) if self.count else [1] * len(self.decisions)
        return try_decisions(self.true_labels, self.decisions, cases)


class LabelColumns:
    """The columns that could hold classes, and the roles that they may have."""

    def __init__(self, profile: TableProfile) -> None:
        self.profile = profile
        self.labels = {
            column: set(map(likeness, real_labels(column)))
            for column in profile.columns
            if not column.fractional and not column.vectors and real_labels(column)
        }
        self.predictions = self._named_predictions()
        self.outputs = [c for c in profile.columns if c.numeric and hint(c.name, names.SCORE)]
        self.outputs += self.predictions

    def _named_predictions(self) -> list[Column]:
        vocabulary = f"{names.PREDICTION} {names.ANSWER}"
        named = [
            column
            for column in self.labels
            if hint(column.name, vocabulary)
            and not hint(column.name, f"{names.TRUTH} {names.ID} {names.TIME} version")
            and not (column.numeric and hint(column.name, names.SCORE))
        ]
        if not any(hint(column.name, names.PREDICTION) for column in named):
            named += [c for c in self.labels if c not in named and self._is_top_label(c)]
        return sorted(named, key=lambda c: (self._is_top_label(c), hint(c.name, vocabulary)))[::-1]

    def _is_top_label(self, column: Column) -> bool:
        """Hugging Face pipelines and PyCaret 2 call the decision `label`, beside its `score`."""
        name = normalize(column.name)
        if name.rpartition(".")[2] != "label":
            return False
        score_name = name.removesuffix("label") + "score"
        for score in self.profile.columns:
            if normalize(score.name) == score_name and score.fractional:
                least = 1 / max(len(self.labels[column]), 2)
                return not any(number < least or number > 1 for number in score.numbers)
        return False

    def overlap(self, one: Column, other: Column) -> float:
        ours, theirs = self.labels[one], self.labels[other]
        return 0 if one is other else len(ours & theirs) / len(ours | theirs)

    def _partners(self, column: Column) -> list[Column]:
        return [other for other in self.labels if self.overlap(column, other) >= 0.5]

    def _is_only_fit(self, column: Column) -> bool:
        if names.is_earlier(column.name) or hint(column.name, names.ID):
            return False
        partners = self._partners(column)
        if column.numeric:
            partners = [c for c in partners if self.labels[c] <= self.labels[column]]
        alternatives = [other for other in partners if other not in self.predictions]
        if not self.profile.shape.has_header:
            return len(self.labels[column]) < len(column.sample) / 2 and len(alternatives) <= 1
        if self._has_common_labels(column):
            return len(self.profile.columns) == 2 and len(alternatives) == 1
        if self._has_a_column_per_label(column) or len(alternatives) < len(partners):
            return not alternatives or (not self.predictions and len(alternatives) == 1)
        # Two nameless columns that agree may be features, if the model's answer is elsewhere.
        return len(alternatives) == 1 and not self.outputs

    def _has_common_labels(self, column: Column) -> bool:
        labels = self.labels[column]
        if len(labels) > _FEW_LEVELS:
            return column.numeric and not self.outputs
        return all(map(_COMMON_LABEL.fullmatch, labels))

    def _has_a_column_per_label(self, column: Column) -> bool:
        numbers = [
            f" {' '.join(names.words(c.name))} " for c in self.profile.columns if c.fractional
        ]
        labels = [f" {' '.join(names.words(label))} " for label in self.labels[column]]
        return all(any(label in name for name in numbers) for label in labels)

    def evidence(self, column: Column) -> Evidence:
        if column in self.predictions or len(self.labels[column]) < 2:
            return Evidence.NONE
        by_name = names.truth_evidence(column.name, [output.name for output in self.outputs])
        return by_name or (Evidence.ONLY_FIT if self._is_only_fit(column) else Evidence.NONE)

    def _count(self, truth: Column, prediction: Column) -> Column | None:
        """The column of cases, if the table is a matrix: one row for each pair of labels."""
        if len(set(zip(truth.sample, prediction.sample, strict=True))) < self.profile.rows:
            return None
        for column in self.profile.columns:
            is_count = hint(column.name, names.COUNT) and all(map(str.isdecimal, column.sample))
            if is_count and column not in (truth, prediction):
                return column
        return None

    def _other_coding(self, truth: Column, prediction: Column) -> dict[str, str]:
        """The classes that the model's codes stand for, where it has codes of its own."""
        codes = real_labels(prediction)
        if self.labels[prediction] <= self.labels[truth] or len(codes) > _MOST_CODES:
            return {}
        numbered = numbered_labels(codes)
        if numbered and set(numbered.values()) <= self.labels[truth]:
            return numbered
        # A shared word means the same on both sides. A shared number may not: -1/1 against 0/1.
        if self.overlap(truth, prediction) and not prediction.numeric:
            return {}
        says = {code: [float(text == code) for text in prediction.sample] for code in codes}
        return best_matches(Pairing(truth, None).true_labels, says) or {}

    def _could_match_a_feature(self, truth: Column) -> bool:
        """Any 0/1 feature overlaps with 0/1 labels. Beside other numbers, only a name will do."""
        if not self._has_common_labels(truth) or not self.profile.shape.has_header:
            return False
        same_labels = [truth, *self._partners(truth)]
        others = [c for c in self.profile.columns if c.numeric and c not in same_labels]
        return not all(hint(c.name, f"{names.ID} {names.COUNT} {names.WEIGHT}") for c in others)

    def unnamed_answers(self, truth: Column) -> list[Column]:
        """Columns that hold the truth's labels, under names that do not tell, such as a model's."""
        if self._could_match_a_feature(truth):
            return []
        partners = [c for c in self._partners(truth) if self.evidence(c) <= Evidence.ONLY_FIT]
        return [column for column in partners if not names.is_earlier(column.name)]

    def _with_predictions(self, truth: Column, evidence: Evidence) -> list[Pairing]:
        as_written, recoded = [], []
        for prediction in self.predictions:
            count = self._count(truth, prediction)
            is_sure = hint(prediction.name, names.PREDICTION) or self._is_top_label(prediction)
            if is_sure and not count and (codes := self._other_coding(truth, prediction)):
                recoded.append(Pairing(truth, prediction, evidence, codes))
            elif self.overlap(truth, prediction):
                as_written.append(Pairing(truth, prediction, evidence, count=count))
        if as_written or recoded:
            return as_written + recoded
        answers = self.unnamed_answers(truth)
        if len(answers) != 1:
            return []
        return [Pairing(truth, answers[0], evidence, count=self._count(truth, answers[0]))]

    def pairings(self) -> Iterator[Pairing]:
        """The likeliest first. Those with a decision come before those without."""
        evidence = {column: self.evidence(column) for column in self.labels}
        truths = sorted(
            (column for column in self.labels if evidence[column]),
            key=lambda c: (-evidence[c], -hint(c.name, f"{names.TRUTH} {names.TARGET}")),
        )
        unpaired = []
        for truth in truths:
            paired = self._with_predictions(truth, evidence[truth])
            yield from paired
            if not paired:
                unpaired.append(Pairing(truth, None, evidence[truth]))
        yield from unpaired
