"""From the labels in the data to classes. Nothing is guessed: what is ambiguous is refused."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from reportgen import limits
from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import as_yaml, canonical, match, natural_order, normalize
from reportgen.prepare.labels.free_text import respelt
from reportgen.prepare.layout import AUDITED, Model
from reportgen.spec.free_text import UNREAD
from reportgen.spec.models import Spec, refusal
from reportgen.spec.renames import SIDES, Side, class_named, renames_for
from reportgen.spec.rules import columns_for
from reportgen.tasks import Classes, task_of


@dataclass(frozen=True)
class LabelTexts:
    """What one source's label columns hold."""

    source: str
    truth: list[str]
    # By the key of each column: its answers, as `read_answers` gives them, and whose they are.
    predictions: dict[str, list[str]]
    models: Mapping[str, Model]
    # The error for a raw true label, at its line.
    refuse_truth: Callable[[str, str], InputError]


# The label of each raw true text, and of each answer as it was read.
Spelt = Mapping[Side, Mapping[str, str]]


def _by_normalized(
    names: Iterable[str], key: Callable[[str], str] = normalize
) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        groups.setdefault(key(name), []).append(name)
    return groups


def read_answers(
    spec: Spec, model: Model, raws: Iterable[str], truth: Iterable[str], known: Sequence[str]
) -> dict[str, str]:
    """Each raw text as this model's `answers.ignore` reads it. Another's may read it otherwise."""
    renames, true = renames_for(spec.rename, "prediction"), filter(None, map(canonical, truth))
    return respelt(model.free_text, raws, [renames, spec.classes or (), true, known])


def _before_renaming(spec: Spec, written: LabelTexts) -> Spelt:
    true = {raw: label for raw in written.truth if (label := canonical(raw))}
    names_empty = "" in renames_for(spec.rename, "prediction")
    answers = (answer for answers in written.predictions.values() for answer in answers)
    return {"truth": true, "prediction": {one: one for one in answers if one or names_empty}}


def spell(spec: Spec, written: LabelTexts, known: Sequence[str]) -> Spelt:
    """Each raw text's label, after `rename` and the rule on letter case.

    An empty text has none, unless it is a prediction and `rename` gives it one. `known` are the
    classes that the spec names or the test data has.
    """
    labels = _before_renaming(spec, written)
    renames = {side: renames_for(spec.rename, side) for side in SIDES}
    renamed_keys = {side: _by_normalized(renames[side]) for side in SIDES}
    in_data = _by_normalized(label for side in SIDES for label in labels[side].values())
    named = _by_normalized(known)
    not_renamed = _by_normalized(
        label for side in SIDES for label in labels[side].values() if label not in renames[side]
    )

    def settle(label: str, side: Side) -> str:
        normalized = normalize(label)
        if label in renames[side]:
            label = renames[side][label]
            return (match(label, spec.classes) or label) if spec.classes else label
        if len(renamed_keys[side].get(normalized, ())) == 1 and len(in_data[normalized]) == 1:
            return settle(renamed_keys[side][normalized][0], side)
        candidates = named.get(normalized, [])
        alone = spec.classes is not None or len(not_renamed[normalized]) == 1
        return candidates[0] if len(candidates) == 1 and alone else label

    settled = {
        side: {raw: settle(label, side) for raw, label in labels[side].items()} for side in SIDES
    }
    _refuse_near_twins(written, settled, set(known))
    return settled


def _ignore_key(written: LabelTexts, spelt: Spelt, odd: set[str]) -> str | None:
    """That of the first model which gives one of these labels, if any answers in free text."""
    if any(model.free_text for model in written.models.values()):
        for key, answers in written.predictions.items():
            if odd.intersection(_labels_of(answers, spelt["prediction"])):
                return f"{written.models[key].answers_key}.ignore"
    return None


def _refuse_near_twins(written: LabelTexts, spelt: Spelt, distinct: set[str]) -> None:
    true = set(spelt["truth"].values())
    alike = _by_normalized(
        [*sorted(distinct), *spelt["truth"].values(), *spelt["prediction"].values()],
        lambda label: normalize(label).rstrip(".。"),
    )
    plain: set[str] = set()
    for key, answers in written.predictions.items():
        if written.models[key].free_text is None:
            plain.update(_labels_of(answers, spelt["prediction"]))
    for group in alike.values():
        if len(group) == 1 or distinct.issuperset(group):
            continue
        # Free text spells its wrong answers in many ways, and each is wrong all the same.
        is_wrong = distinct.isdisjoint(group) and true.isdisjoint(group)
        if is_wrong and len(plain.intersection(group)) < 2:
            continue
        group.sort(key=lambda label: (label not in distinct, label != normalize(label), len(label)))
        renames = ", ".join(f"{as_yaml(label)}: {as_yaml(group[0])}" for label in group[1:])
        cure = _ignore_key(written, spelt, set(group) - true - distinct)
        for_free_text = f" For answers in free text, set {cure}." if cure else ""
        raise InputError(
            f"{written.source}: the labels {listing(group)} differ only by case, width or a "
            f"period. If they are one class, add 'rename: {{{renames}}}'. If not, list each "
            f"under classes.{for_free_text}"
        )


def _labels_of(raws: Iterable[str], labels: Mapping[str, str]) -> list[str]:
    return sorted({labels[raw] for raw in raws if raw in labels}, key=natural_order)


def _class_names(spec: Spec, true: list[str]) -> list[str]:
    """Those that the spec lists, or else those with a probability and then the other true ones."""
    if spec.classes is not None:
        return list(spec.classes)
    renames = renames_for(spec.rename, "prediction")
    with_probability = [
        class_named(spec.rename, label, true) or renames.get(label, label)
        for label in columns_for(spec, "test").probabilities or ()
    ]
    return list(dict.fromkeys(with_probability + true))


def _with_positive(
    spec: Spec, wanted: str, names: list[str], predicted: set[str], source: str
) -> tuple[list[str], str]:
    """The classes, which are then at least two, and the one that `wanted` stands for."""
    positive = class_named(spec.rename, wanted, names)
    if positive is None and len(names) == 1 and spec.classes is None:
        # A month without one positive case, in which the model still flagged some.
        positive = class_named(spec.rename, wanted, predicted)
        if positive:
            names = [*names, positive]
    if positive is None:
        raise refusal(
            spec,
            ("positive_class",),
            f"{quote(wanted)} is no class in {source}; found {listing(names)}."
            f"{did_you_mean(wanted, names)} Correct it, or map the data's label to it under "
            "rename. If the data merely has no such case, list both under classes.",
        )
    if len(names) == 1:
        others = sorted(predicted - {positive})
        names = [*names, others[0] if len(others) == 1 else f"not {positive}"]
    if spec.classes is None and _flags_or_passes(spec, names):
        names = sorted(names, key=lambda name: name != positive)
    return names, positive


def _flags_or_passes(spec: Spec, names: list[str]) -> bool:
    return task_of(Classes(names, None, task=spec.task)).flags_or_passes


def decide_classes(spec: Spec, written: LabelTexts, spelt: Spelt, labels: Iterable[str]) -> Classes:
    """`labels` are the true ones, or those that are presumed."""
    true = sorted(set(labels), key=natural_order)
    names = _class_names(spec, true)
    positive = None
    if spec.positive_class is not None:
        answers = [raw for raw in written.predictions.get(AUDITED, ()) if canonical(raw)]
        predicted = set(_labels_of(answers, spelt["prediction"])) - {UNREAD}
        names, positive = _with_positive(
            spec, spec.positive_class, names, predicted, written.source
        )
    elif len(names) == 2 and _flags_or_passes(spec, names):
        raise refusal(
            spec,
            ("positive_class",),
            f"two classes need it, and it is never guessed. Add positive_class with the one that "
            f"the model looks for: {quote(names[0])} or {quote(names[1])}. If neither is "
            "special, set task to multiclass.",
        )
    if len(names) > limits.CLASSES:
        column = columns_for(spec, "test").truth
        raise InputError(
            f"{written.source}: the column {quote(column)} has {len(names):,} classes; the "
            f"limit is {limits.CLASSES:,}. Is it an id or a score? Check columns.truth."
        )
    if spec.task == "binary" and len(names) != 2:
        raise refusal(
            spec,
            ("task",),
            f"binary needs two classes, and {written.source} has {listing(names)}. Remove task, "
            "or merge classes under rename.",
        )
    return Classes(names, None if positive is None else names.index(positive), task=spec.task)


def encode(written: LabelTexts, spelt: Spelt, classes: Classes) -> dict[Side, dict[str, int]]:
    """Raw text to code. A predicted label that is no class joins `classes.strays`."""
    names, labels = set(classes.names), spelt["truth"]
    for raw in written.truth:
        if raw in labels and labels[raw] not in names:
            raise written.refuse_truth(
                raw,
                f"is no class; the classes are {listing(classes.names)}. Correct it, map it under "
                "rename, or list every class under classes. Delete a row of notes or totals.",
            )
    for key, texts in written.predictions.items():
        answers = _labels_of(texts, spelt["prediction"])
        if answers and names.isdisjoint(answers):
            raise InputError(
                f"{written.source}: no predicted label is a class. The model says "
                f"{listing(answers, 8)}; the classes are {listing(classes.names, 8)}. Map them "
                "under rename.prediction. If these are scores, name the column as columns.score; "
                f"if they are free text, set {written.models[key].answers_key}.pattern."
            )
        seen = set(classes.labels)
        classes.strays.extend(answer for answer in answers if answer not in seen)
    code = {label: index for index, label in enumerate(classes.labels)}
    return {side: {raw: code[label] for raw, label in spelt[side].items()} for side in SIDES}
