"""A multi-label table, with columns of sets or a column for each label, and its spec."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from reportgen import limits
from reportgen.labels import canonical
from reportgen.prepare.labels.set_texts import (
    SEPARATORS,
    NoSet,
    is_list,
    joined_labels,
    members_of,
    yes_or_no,
)
from reportgen.propose import names
from reportgen.propose.names import hint
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.selection import Selection
from reportgen.propose.spec_lines import (
    case_lines,
    column_line,
    data_lines,
    head_lines,
    joined,
    mapping_lines,
    slice_lines,
    yaml_value,
)
from reportgen.propose.trial import auc

_LEAST_AUC = 0.6
_TRUTH_WORDS = f"{names.TRUTH} {names.TARGET} tags topics categories genres"
_ANSWER_WORDS = f"{names.PREDICTION} {names.ANSWER} guessed"
_NAME_PART = re.compile(r"[^\W\d_]+|\d+")


@dataclass(frozen=True)
class Labelled:
    """One column of sets, or a column for each label."""

    columns: Column | Mapping[str, Column]
    # What is left of the columns' names without the labels.
    name: str
    # By label, on each sampled row: 0 or 1, or a probability. NaN where it is missing.
    values: Mapping[str, Sequence[float]]
    separator: str | None = None
    are_scores: bool = False

    @property
    def used(self) -> list[Column]:
        return [self.columns] if isinstance(self.columns, Column) else [*self.columns.values()]


@dataclass(frozen=True)
class SetReading:
    truth: Labelled
    prediction: Labelled | None
    probabilities: Labelled | None
    # Of the scores, else of the decisions, over the labels.
    mean_auc: float

    @property
    def truths(self) -> list[Column]:
        return self.truth.used

    @property
    def used(self) -> list[Column]:
        parts = filter(None, (self.truth, self.prediction, self.probabilities))
        return [column for labelled in parts for column in labelled.used]


def _as_sets(column: Column, separator: str | None) -> Labelled | None:
    try:
        members = {text: members_of(text, separator) for text in set(column.sample)}
    except NoSet:
        return None
    labels = sorted({label for own in members.values() for label in own})
    uses = sum(len(members[text]) for text in column.sample)
    # Prose and vectors of numbers fall into parts too, but those seldom come again.
    if not 2 <= len(labels) <= min(limits.LABELS, uses / 2):
        return None
    if any(len(own) != len(set(own)) for own in members.values()):
        return None
    values = {label: [1.0 * (label in members[text]) for text in column.sample] for label in labels}
    return Labelled(column, column.name, values, separator)


def _columns_of_sets(profile: TableProfile) -> Iterator[Labelled]:
    # Once the user names one side, the other needs no telling name.
    has_flag = profile.roles.truth or profile.roles.prediction
    for column in profile.columns:
        is_likely = hint(column.name, f"{_TRUTH_WORDS} {_ANSWER_WORDS} t p")
        if column.fractional or not (is_likely or has_flag):
            continue
        plain = {text for text in column.sample if text and not is_list(text)}
        marks = (mark for mark in SEPARATORS if any(mark in text for text in plain))
        separator = next(marks, None) or (joined_labels(plain) or [None])[0]
        if sets := _as_sets(column, separator):
            yield sets


def _values(column: Column) -> tuple[list[float], bool] | None:
    """Its sample as 0 and 1 or as probabilities, and whether it is the latter. Else None."""
    flags = {text: yes_or_no(text) for text in set(column.sample) if text}
    if flags and None not in flags.values():
        return [1.0 * bool(flags[text]) if text else math.nan for text in column.sample], False
    if column.fractional and not any(number < 0 or number > 1 for number in column.numbers):
        return column.numbers, True
    return None


def _affixes(name: str) -> Iterator[tuple[str, str, str]]:
    """Each way to read a name as a label with something before or after it, or with neither."""
    yield "", name, ""
    parts = list(_NAME_PART.finditer(name))
    for before, after in pairwise(parts):
        yield name[: after.start()], name[after.start() :], ""
        yield "", name[: before.end()], name[before.end() :]


def _families(profile: TableProfile) -> Iterator[Labelled]:
    """Columns of one kind whose names differ only by the label."""
    values = {column: read for column in profile.columns if (read := _values(column))}
    families: dict[tuple[str, str, bool], dict[str, Column]] = defaultdict(dict)
    for column, (_, are_scores) in values.items():
        for before, label, after in _affixes(column.name):
            families[before, after, are_scores][canonical(label)] = column
    for (before, after, are_scores), columns in families.items():
        if len(columns) > 1:
            by_label = {label: values[column][0] for label, column in columns.items()}
            yield Labelled(columns, before + after, by_label, are_scores=are_scores)


def _only(labelled: Labelled, labels: Sequence[str]) -> Labelled:
    if isinstance(labelled.columns, Column):
        return labelled
    columns = {label: labelled.columns[label] for label in labels}
    values = {label: labelled.values[label] for label in labels}
    return Labelled(columns, labelled.name, values, are_scores=labelled.are_scores)


def _shared_labels(truth: Labelled, answer: Labelled) -> list[str]:
    shared = [label for label in truth.values if label in answer.values]
    for sets, other in ((truth, answer), (answer, truth)):
        # Every label in a set needs its column.
        is_lacking = len(shared) < len(sets.values) and not isinstance(other.columns, Column)
        if isinstance(sets.columns, Column) and is_lacking:
            return []
    return shared


def _mean_auc(truth: Labelled, answer: Labelled, labels: Sequence[str]) -> float:
    aucs = [auc([own == 1 for own in truth.values[one]], answer.values[one]) for one in labels]
    return fmean([value for value in aucs if not math.isnan(value)] or [0.0])


def _is_answer(labelled: Labelled) -> bool:
    return labelled.are_scores or bool(hint(labelled.name, f"{_ANSWER_WORDS} p"))


def _reading(truth: Labelled, answers: Sequence[Labelled]) -> SetReading | None:
    fitting = [(answer, _shared_labels(truth, answer)) for answer in answers]
    labels = max((shared for _, shared in fitting), key=len, default=[])
    # With at most one label on each row, these are classes.
    if not any(sum(row) > 1 for row in zip(*(truth.values[one] for one in labels), strict=True)):
        return None
    by_kind: dict[bool, tuple[Labelled, float]] = {}
    for answer, shared in fitting:
        if shared == labels and (mean_auc := _mean_auc(truth, answer, labels)) >= _LEAST_AUC:
            by_kind.setdefault(answer.are_scores, (_only(answer, labels), mean_auc))
    if not by_kind:
        return None
    prediction, scores = (by_kind[kind][0] if kind in by_kind else None for kind in (False, True))
    return SetReading(_only(truth, labels), prediction, scores, by_kind[scores is not None][1])


def label_sets_in(profile: TableProfile) -> SetReading | None:
    """The reading with the most labels, among those in which the answers follow the truth."""
    candidates = [*_columns_of_sets(profile), *_families(profile)]
    roles = profile.roles
    if roles.score is not None:
        return None
    truths = [one for one in candidates if not _is_answer(one) and one.name != roles.prediction]
    answers = [one for one in candidates if _is_answer(one) and one.name != roles.truth]
    if roles.truth is not None:
        truths = [one for one in candidates if one.columns is profile.column(roles.truth)]
        others = [one for one in candidates if isinstance(one.columns, Column)]
        others = [one for one in others if one.name != roles.truth]
        answers = answers or (others if len(others) == 1 else [])
    if roles.prediction is not None:
        answers = [one for one in candidates if one.columns is profile.column(roles.prediction)]
    truths.sort(key=lambda truth: -hint(truth.name, _TRUTH_WORDS))
    readings = filter(None, (_reading(truth, answers) for truth in truths))
    return max(readings, key=lambda reading: len(reading.truth.values), default=None)


def sets_trial_remark(profile: TableProfile, sets: SetReading) -> str:
    tried, labels = len(profile.columns[0].sample), len(sets.truth.values)
    figure = "AUC" if sets.probabilities else "balanced accuracy"
    return (
        f"A case can have several of {labels:,} labels. Tried on {tried:,} rows: mean {figure} "
        f"{sets.mean_auc:.2f}."
    )


def _labelled_lines(key: str, labelled: Labelled, comment: str) -> list[str]:
    if isinstance(labelled.columns, Column):
        return [column_line(key, labelled.columns, comment)]
    by_label = {label: column.name for label, column in labelled.columns.items()}
    return [f"  {key}:  # {comment}", *mapping_lines(by_label, "    ")]


def sets_spec_text(selection: Selection, sets: SetReading, folder: Path) -> str:
    profile, columns = selection.profile, ["columns:"]
    settings = ["task: multilabel  # CONFIRM: a case can have any number of labels"]
    separators: list[str] = []
    needed: list[Column] = []
    for key, labelled, comment in (
        ("truth", sets.truth, "CONFIRM: the true labels"),
        ("prediction", sets.prediction, "CONFIRM: the labels that the model gave"),
        ("probabilities", sets.probabilities, "CONFIRM: each label's probability"),
    ):
        if labelled is None:
            continue
        columns += _labelled_lines(key, labelled, comment)
        separators += [labelled.separator] if labelled.separator else []
        # In a column of sets, an empty cell is a case with no label.
        needed += [] if isinstance(labelled.columns, Column) else labelled.used
    truths = [column for column in sets.truths if column in needed]
    scores = sets.probabilities.used if sets.probabilities else []
    data = data_lines(selection, folder, truths, needed, scores)
    if separators:
        settings.append(f"label_separator: {yaml_value(separators[0])}")
    if sets.prediction is None:
        settings.append("threshold: 0.5  # CONFIRM: the one in use; by_label gives one for each")
    free = [column for column in profile.columns if column not in sets.used]
    columns += case_lines(selection, free)
    aims = [
        "# What must the model reach?",
        "# requirements:",
        "#   - {metric: macro_f1, min: 0.70}",
        "#   - {metric: recall, each_class: true, min: 0.60}",
    ]
    head = head_lines(profile, [sets_trial_remark(profile, sets)])
    return joined([head, data, columns, settings, slice_lines(profile, free), aims])
