"""Readings of the label columns: which is the truth, and which the model's decision."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import canonical, match, natural_order, normalize
from reportgen.propose import names
from reportgen.propose.names import Evidence, hint
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.trial import Trial, best_matches, try_decisions

# Weka writes an unknown class as `1:?`.
_UNKNOWN = re.compile(r"(\d+:)?\?")
_WEKA_NUMBERED = re.compile(r"\d+:(.+)")
_QUOTED = re.compile(r"'(.+)'")
_NO_LABEL = re.compile(rf"#?n/a|na|nan|null|-|{_UNKNOWN.pattern}")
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


def _unquoted(label: str) -> str:
    quoted = _QUOTED.fullmatch(label)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else label


def _without_weka_marks(labels: list[str], is_weka: bool) -> dict[str, str]:
    """Weka writes one class as `2:'not spam'` in the truth, and `2:not spam` in the answer."""
    plain = [_unquoted(label) for label in labels]
    found = [numbered[1] for name in plain if (numbered := _WEKA_NUMBERED.fullmatch(name))]
    # In another file, `1:1` may be a ratio or a score.
    if len(found) == len(plain) and (is_weka or all(re.match(r"'|[^\W\d]", n) for n in found)):
        plain = [_unquoted(name) for name in found]
    are_apart = len(set(plain)) == len(labels)
    return dict(zip(labels, plain if are_apart else labels, strict=True))


def class_names(column: Column) -> dict[str, str]:
    """Each of the column's labels to its class."""
    is_weka = any(field.column == "inst#" for field in column.rows.table.fields.values())
    known = [label for label in column.counts if label and not _UNKNOWN.fullmatch(label)]
    return {label: label for label in column.counts} | _without_weka_marks(known, is_weka)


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
    # As --positive gave it.
    sought: str | None = None

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each spelling of a label to the first, where an audit would ask which is meant."""
        columns = [self.truth] if self.codes else [self.truth, self.prediction]
        first: dict[str, str] = {}
        spelt = {}
        for column in filter(None, columns):
            plain = class_names(column)
            for label, _ in column.counts.most_common():
                spelt[label] = first.setdefault(likeness(plain[label]), plain[label])
        return {label: name for label, name in spelt.items() if label and label != name}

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

    @property
    def given_positive(self) -> str | None:
        if self.sought is None:
            return None
        label = canonical(self.sought)
        return match(self.spellings.get(label, label), self.classes)

    @property
    def positive(self) -> str:
        return self.given_positive or self.rarest

    def check_positive(self) -> None:
        if self.truth is not None and self.sought is not None and self.given_positive is None:
            raise InputError(
                f"--positive: no class {quote(self.sought)} in {quote(self.truth.name)}; there are "
                f"{listing(self.classes)}.{did_you_mean(self.sought, self.classes)}"
            )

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
        self.labels: dict[Column, set[str]] = {}
        for column in profile.columns:
            is_number = column.fractional or column.name == profile.roles.score
            if not is_number and not column.vectors and (real := real_labels(column)):
                plain = class_names(column)
                self.labels[column] = {likeness(plain[label]) for label in real}
        self.given_truth = self._given("truth", profile.roles.truth, least=2)
        self.given_prediction = self._given("prediction", profile.roles.prediction, least=1)
        self.predictions = self._named_predictions()
        self.outputs = [c for c in profile.columns if c.numeric and hint(c.name, names.SCORE)]
        self.outputs += [*self.predictions, *filter(None, [profile.column(profile.roles.score)])]

    def _given(self, flag: str, name: str | None, least: int) -> Column | None:
        column = self.profile.column(name)
        if column is None or len(self.labels.get(column, ())) >= least:
            return column
        why = "holds too many values for classes. Name another column"
        if column.fractional or column.vectors:
            why = "holds fractions, not classes. Name the model's numbers with --score"
        elif column.counts:
            rows = " on the test rows" if self.profile.where else ""
            why = f"holds only {listing(filter(None, column.counts))}{rows}. Name another column"
        raise InputError(f"--{flag}: {quote(column.name)} {why}.")

    def pairing(
        self, truth: Column | None, prediction: Column | None, codes: dict[str, str] | None = None
    ) -> Pairing:
        evidence = self.evidence(truth) if truth else Evidence.NONE
        count = self._count(truth, prediction) if truth and prediction else None
        return Pairing(truth, prediction, evidence, codes or {}, count, self.profile.roles.positive)

    def _has(self, *wanted: str) -> bool:
        return all(map(self.profile.column, wanted))

    def _named_predictions(self) -> list[Column]:
        if self.given_prediction is not None:
            return [self.given_prediction]
        free = [column for column in self.labels if column is not self.given_truth]
        vocabulary = f"{names.PREDICTION} {names.ANSWER}"
        named = [
            column
            for column in free
            if hint(column.name, vocabulary)
            and column.name not in self.profile.where
            and not hint(column.name, f"{names.TRUTH} {names.ID} {names.TIME} version")
            and not (column.numeric and hint(column.name, names.SCORE))
        ]
        if not any(hint(column.name, names.PREDICTION) for column in named):
            named += [c for c in free if c not in named and self._is_top_label(c)]
            # mlr's name for the decision.
            named += [c for c in free if c.name == "response" and self._has("truth")]

        def likelihood(column: Column) -> tuple[int, bool, int]:
            shared = names.shared_words(column.name, self.profile.roles.score)
            return shared, self._is_top_label(column), hint(column.name, vocabulary)

        return sorted(named, key=likelihood)[::-1]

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
            return len(self.profile.columns) == 2 and len(partners) == 1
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
        numbers = [names.phrase(c.name) for c in self.profile.columns if c.fractional]
        labels = [names.phrase(label) for label in self.labels[column]]
        return all(any(label in name for name in numbers) for label in labels)

    def evidence(self, column: Column) -> Evidence:
        if column is self.given_truth:
            return Evidence.GIVEN
        if column in self.predictions or len(self.labels[column]) < 2:
            return Evidence.NONE
        # OpenML's name for the truth. Elsewhere it says whether the model was right.
        if column.name == "correct" and self._has("repeat", "fold", "row_id"):
            return Evidence.TRUTH_NAME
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

    def _with_predictions(self, truth: Column) -> list[Pairing]:
        as_written, recoded = [], []
        for prediction in self.predictions:
            pairing, is_given = self.pairing(truth, prediction), prediction is self.given_prediction
            is_sure = hint(prediction.name, names.PREDICTION) or self._is_top_label(prediction)
            may_recode = (is_sure or is_given) and not pairing.count
            if may_recode and (codes := self._other_coding(truth, prediction)):
                recoded.append(self.pairing(truth, prediction, codes))
            elif self.overlap(truth, prediction):
                as_written.append(pairing)
            elif is_given and truth is self.given_truth:
                raise InputError(
                    f"--prediction: {quote(prediction.name)} holds {listing(prediction.counts, 5)}"
                    f", and the classes are {listing(truth.counts, 5)}. Name another column, or "
                    "write the spec by hand, with rename or answers."
                )
        if as_written or recoded or self.given_prediction:
            return as_written + recoded
        answers = self.unnamed_answers(truth)
        return [self.pairing(truth, answers[0])] if len(answers) == 1 else []

    def pairings(self) -> Iterator[Pairing]:
        """The likeliest first. Those with a decision come before those without."""
        candidates = [self.given_truth] if self.given_truth else self.labels
        evidence = {column: self.evidence(column) for column in candidates}
        truths = sorted(
            (column for column in candidates if evidence[column]),
            key=lambda c: (-evidence[c], -hint(c.name, f"{names.TRUTH} {names.TARGET}")),
        )
        unpaired = []
        for truth in truths:
            paired = self._with_predictions(truth)
            yield from paired
            if not paired and self.given_prediction is None:
                unpaired.append(self.pairing(truth, None))
        yield from unpaired
