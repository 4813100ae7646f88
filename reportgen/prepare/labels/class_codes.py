"""From the texts of the truth and of each answer to columns of class codes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace

import narwhals as nw

from reportgen.errors import IF_PENDING, InputError, listing, quote
from reportgen.labels import canonical, names_a_total, natural_order
from reportgen.prepare.labels import free_text
from reportgen.prepare.labels.answer_columns import ReadAnswers, answer_columns, label_texts
from reportgen.prepare.labels.classes import (
    LabelTexts,
    Spelt,
    decide_classes,
    encode,
    spell,
)
from reportgen.prepare.labels.presumed import presumed_classes
from reportgen.prepare.labels.votes import add_majority, majorities
from reportgen.prepare.layout import PROXY_TEXT, Layout, Model
from reportgen.prepare.lookups import Lookup
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.hand_over import refuse_classes_as_hand_overs
from reportgen.prepare.selection import filters
from reportgen.spec.models import Spec, refusal
from reportgen.spec.renames import Side, flat, renames_for
from reportgen.tables.requests import ReadRequest
from reportgen.tasks import Classes


def _accidental_merge(
    spec: Spec, side: Side, labels: Set[str], other_labels: Set[str]
) -> tuple[str, str] | None:
    """A label, and the one that it is merged into.

    A deliberate merge leaves no class empty, or merges labels that both columns use. An accident
    moves the codes along, so that one is left empty and two meet in a code of this column alone.
    """
    renames, for_both = renames_for(spec.rename, side), flat(spec.rename)
    becomes = {label: renames.get(label, label) for label in sorted(labels)}
    emptied = (labels & set(for_both.values())) - set(becomes.values())
    if not emptied:
        return None
    for label, target in becomes.items():
        meets_another = target != label and becomes.get(target) == target
        if meets_another and for_both.get(label) == target and target not in other_labels:
            return label, target
    return None


def refuse_overlapping_codes(
    spec: Spec, truth: Iterable[str], predictions: Iterable[Iterable[str]]
) -> None:
    """`predictions` holds each model's raw labels."""
    true = set(map(canonical, truth)) - {""}
    for raws in predictions:
        predicted = set(map(canonical, raws)) - {""}
        if merge := _accidental_merge(spec, "truth", true, predicted):
            changed, meant, key = "true labels", "predictions", "rename.prediction"
        elif merge := _accidental_merge(spec, "prediction", predicted, true):
            changed, meant, key = "predictions", "true labels", "rename.truth"
        else:
            continue
        label, target = merge
        raise refusal(
            spec,
            ("rename",),
            f"also applies to the {changed}, where it would merge {quote(label)} into "
            f"{quote(target)}. If it is meant for the {meant} alone, put its entries under {key}. "
            "To merge those classes, write them under both rename.truth and rename.prediction.",
        )


def _refuse_row_of_totals(
    rows: Rows, model: Model, spelt: Spelt, read: Mapping[str, str | None]
) -> None:
    """One row whose label names a total, unless the model's answer shows it to be a case."""
    for raw in [raw for raw, label in spelt["truth"].items() if names_a_total(label)]:
        is_it = nw.col("truth_text") == nw.lit(raw)
        found = rows.engine.records(rows.frame.filter(is_it).head(2))
        answers = [read.get(row.get(model.prediction) or "") for row in found]
        if len(answers) != 1:
            continue
        if answers[0] is None or spelt["prediction"].get(answers[0]) not in spelt["truth"].values():
            raise rows.refusal(
                is_it,
                "truth_text",
                "looks like a row of totals. Delete the row. If it is a class, list every class "
                "under classes.",
            )


def _refuse_outvoted_label(
    rows: Rows, written: LabelTexts, spelt: Spelt, classes: Classes, named: Iterable[str]
) -> None:
    """A label that never wins the vote, and that nothing else names, is a slip or an abstention."""
    winners = {classes.names[code] for code in majorities(rows)}
    known = {*winners, *spelt["prediction"].values(), *named}
    for raw, label in spelt["truth"].items():
        if winners and label not in known:
            raise written.refuse_truth(
                raw,
                "is no class: it is no case's majority, and the model never gives it. Correct it, "
                "or map it under rename. If it means no vote, list it under the source's missing. "
                "If it is a class, list every class under classes.",
            )


def _third_class(
    rows: Rows, written: LabelTexts, spelt: Spelt, classes: Classes, keys: list[str]
) -> InputError:
    """At the line of the rarest, since a score and a threshold decide between two."""
    counts = sum((Counter(filters.values_of(rows, key)) for key in keys), Counter[str]())
    raw = min(spelt["truth"], key=counts.__getitem__)
    return written.refuse_truth(
        raw,
        f"is one of {len(classes):,} classes, {listing(classes.names)}, but a score and a "
        "threshold decide between two. Delete a row of notes or totals, correct a slip, merge "
        "classes under rename, or name the model's decision as prediction.",
    )


def add_class_codes(
    spec: Spec,
    reading: ReadRequest,
    rows: Rows,
    labels: Rows | None,
    layout: Layout,
    role: str,
    classes: Classes | None,
    elsewhere: Sequence[str] = (),
) -> Classes:
    """Without `classes`, these rows settle them. `elsewhere` are the other sources' true texts."""
    # `early` is the test data's rows that are too recent for a label.
    has_truth = role != "early" and bool(layout.votes or (labels or rows).has("truth_text"))
    # The key of each true label's code, and that of its text.
    true_keys = (layout.votes or {"truth": "truth_text"}) if has_truth else {}

    def texts(key: str, owner: Rows) -> list[str]:
        return label_texts(rows, key, filters.too_many_classes(owner, key))

    def refuse_truth(raw: str, complaint: str) -> InputError:
        if labels is not None:
            return InputError(f"{labels.table.name}: the label {quote(raw)} {complaint}")
        key = next(key for key, raws in true_texts.items() if raw in raws)
        return rows.text_refusal(key, raw, complaint)

    logged = [model for model in layout.models if rows.has(model.prediction)]
    free_text.extract_labels(spec, rows, [m for m in logged if not m.predicts_from_list])
    columns = [column for model in logged for column in answer_columns(rows, model)]
    rows.count_texts([one.text for one in columns if one.place is None], filters.LABEL_SPELLINGS)
    true_texts = {key: texts(key, labels or rows) for key in true_keys.values()}
    if classes is None and not has_truth:
        stand_ins = texts(PROXY_TEXT, rows) if rows.has(PROXY_TEXT) else list(elsewhere)
        true_texts = {"truth_text": stand_ins}
    truth = list(dict.fromkeys(raw for raws in true_texts.values() for raw in raws))
    known = [*(classes.names if classes else ()), *reading.named_classes]
    answers = {one.code: ReadAnswers.of(spec, rows, one, truth, known) for one in columns}
    late = spec.data.by_role()[role].labels if labels else None
    written = LabelTexts(
        # People type the labels of a drawn sheet, so that is where the slips are.
        (labels if labels and late and late.drawn else rows).table.name,
        truth,
        {code: one.labels for code, one in answers.items()},
        {one.code: one.model for one in columns},
        refuse_truth,
    )
    if has_truth and not any(map(canonical, written.truth)):
        raise InputError(
            f"{rows.table.name}: every true label is missing. Check columns.truth, and whether the "
            f"labels have arrived.{IF_PENDING if role == 'test' else ''}"
        )
    spelt = spell(spec, written, known)
    if classes is None:
        is_audited = not reading.without_truth
        if is_audited:
            refuse_overlapping_codes(spec, truth, [one.given for one in answers.values()])
        if has_truth:
            audited, is_open = layout.models[0], spec.classes is None and labels is None
            if is_open and not any(map(names_a_total, audited.probabilities)):
                read = answers[audited.name].read if audited in logged else {}
                _refuse_row_of_totals(rows, audited, spelt, read)
            classes = decide_classes(spec, written, spelt, spelt["truth"].values())
            if is_open and len(classes) > 2 and rows.has(audited.score) and audited not in logged:
                raise _third_class(rows, written, spelt, classes, list(true_texts))
        else:
            classes = presumed_classes(spec, written, spelt, is_audited)
            written, spelt = replace(written, truth=[]), {**spelt, "truth": {}}
        if is_audited:
            refuse_classes_as_hand_overs(spec, classes)
    elif role == "train":
        extra = sorted(set(spelt["truth"].values()) - set(classes.names), key=natural_order)
        classes = Classes(classes.names + extra, classes.positive, task=classes.task)
    codes = encode(written, spelt, classes)
    lookups = [Lookup(rows.engine, text, code, codes["truth"]) for code, text in true_keys.items()]
    if not has_truth:
        # Counting goes by the truth, so every row gets the same one.
        rows.add(truth=nw.lit(0, nw.Int32))
    lookups += [one.lookup(rows, codes["prediction"]) for one in answers.values()]
    rows.look_up_all(lookups)
    if has_truth and layout.votes:
        add_majority(rows, list(layout.votes), len(classes))
        if role == "test" and spec.classes is None:
            named = [*reading.named_classes, *layout.models[0].probabilities]
            _refuse_outvoted_label(rows, written, spelt, classes, named)
    return classes
