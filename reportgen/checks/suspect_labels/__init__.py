"""A class that is probably none, or predictions that are probably not in the truth's coding."""

from collections.abc import Callable
from functools import partial

from reportgen.checks.check import Bearing, Check, Finding, Rank, fired, silent, skipped
from reportgen.checks.suspect_labels import odd_answers, odd_classes
from reportgen.result import CheckResult, Evaluation, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.answers import tested_columns
from reportgen.spec.renames import targets

_MOST_NAMED = 5
# These findings spoil a comparison, and leave the audited model's own figures sound.
_OF_COMPARISONS = ("challenger", "previous")


class Evidence(CheckEvidence):
    label: str | None = None
    labels: list[str] | None = None
    count: int | None = None
    share: float | None = None
    answers: list[str] | None = None
    answer: str | None = None
    meant: list[str] | str | None = None
    classes: list[str] | None = None
    name: str | None = None


def _vouched_for(audit: Measurements) -> set[str]:
    """The classes that the spec shows to be meant."""
    spec = audit.spec
    if spec.classes is not None:
        return set(audit.classes)
    names = {name for _, name in targets(spec.rename)}
    if audit.positive_class is not None:
        names.add(audit.positive_class)
    return names


def _slips(audit: Measurements, find: Callable[[dict[str, int]], list[str]]) -> Finding | None:
    """`find` takes the cases of each class."""
    columns = tested_columns(audit.spec)
    # A class that has a probability or a column of its own is meant.
    if columns.probabilities or isinstance(columns.truth, dict):
        return None
    cases = {label: of_class.cases for label, of_class in audit.overall.per_class.items()}
    vouched_for = _vouched_for(audit)
    slips = [label for label in find(cases) if label not in vouched_for]
    evidence = Evidence(labels=slips[:_MOST_NAMED], count=len(slips))
    return fired("slips", evidence) if slips else None


def _of_classes(audit: Measurements) -> Finding | None:
    confusion, vouched_for = audit.overall.confusion, _vouched_for(audit)
    if total := odd_classes.total_among(confusion):
        return fired("total", Evidence(label=total))
    for label in odd_classes.sentinels_among(confusion):
        if label not in vouched_for:
            share = sum(confusion[label].values()) / audit.overall.weight
            return fired("sentinel", Evidence(label=label, share=share))
    sets = [label for label in odd_classes.sets_among(confusion) if label not in vouched_for]
    if sets:
        return fired("label_sets", Evidence(label=sets[0], count=len(sets)))
    return _slips(audit, partial(odd_classes.slips_among, confusion))


def _of_answers(classes: list[str], evaluation: Evaluation) -> Finding | None:
    if scores := odd_answers.scores_among(classes, evaluation.confusion):
        return fired("scores", Evidence(labels=scores[:_MOST_NAMED]))
    if meant := odd_answers.other_coding(classes, evaluation.confusion):
        evidence = Evidence(answers=list(meant), meant=list(meant.values()), classes=classes)
        return fired("coding", evidence)
    if shift := odd_answers.shift_of(classes, evaluation.confusion):
        first = min(map(int, classes))
        return fired("off_by_one", Evidence(answer=str(first + shift), meant=str(first)))
    return None


def _of_label_sets(audit: Measurements) -> Finding | None:
    """Only a misspelt label can be told. The other findings take a confusion matrix."""
    labels = audit.overall.per_class.items()
    given = [label for label, of_label in labels if of_label.outcomes.tp + of_label.outcomes.fp]
    return _slips(audit, partial(odd_classes.misspelt_among, answered=given))


def measure(audit: Measurements) -> Finding:
    if audit.task.has_label_sets:
        return _of_label_sets(audit) or skipped("label_sets")
    if finding := _of_classes(audit) or _of_answers(audit.classes, audit.overall):
        return finding
    for name, challenger in audit.challengers.items():
        if _of_answers(audit.classes, challenger.evaluation):
            return fired("challenger", Evidence(name=name))
    if audit.previous and _of_answers(audit.classes, audit.previous.evaluation):
        return fired("previous")
    return silent("pass")


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    return Bearing.ATTENTION if outcome.finding in _OF_COMPARISONS else Bearing.DOUBT


CHECK = Check("suspect_labels", measure, Rank.DATA, _bearing)
