"""Rules between keys. Each names the keys that it reads, and waits while one of them is broken."""

from collections.abc import Callable, Set

from reportgen.errors import IF_PENDING, did_you_mean, listing, quote
from reportgen.labels import match
from reportgen.spec.answers import (
    ModelColumns,
    hand_over_of,
    has_confidence,
    has_logged_answer,
    idle_free_text,
    metric_uses,
)
from reportgen.spec.groupings import clashing_slices, privacy_leaks
from reportgen.spec.models import Spec
from reportgen.spec.renames import class_named, name_of_empty, targets
from reportgen.spec.rules import task
from reportgen.spec.rules.against import against_problems
from reportgen.spec.rules.annotators import annotator_problems
from reportgen.spec.rules.matrix import MATRIX_COLUMNS, matrix_problems
from reportgen.spec.rules.multilabel import multilabel_problems
from reportgen.spec.rules.own import own_metric_problems
from reportgen.spec.rules.pending import pending_problems
from reportgen.spec.rules.people import fairness_metrics, review_problems
from reportgen.spec.rules.proxy import proxy_problems
from reportgen.spec.rules.sampling import sampling_problems
from reportgen.spec.rules.validation import validation_problems
from reportgen.spec.scores import inherited_thresholds, score_keys, threshold_range
from reportgen.spec.sources import Columns, FromColumn, LateLabels, Source
from reportgen.spec.tree import KeyPath, Problems


def columns_for(spec: Spec, role: str) -> Columns:
    if spec.data.by_role()[role].matrix is not None:
        return Columns.model_validate(MATRIX_COLUMNS)
    return spec.columns.overridden(spec.data.by_role()[role].columns)


def named_probabilities(model: ModelColumns) -> dict[str, str]:
    """Class to column. Those of a pattern or a vector are known only once the data is open."""
    return model.probabilities if isinstance(model.probabilities, dict) else {}


def has_score(columns: ModelColumns) -> bool:
    """Whether one number ranks the cases: a score, a confidence, or two probabilities."""
    if columns.confidence is not None or isinstance(columns.probabilities, str):
        return True
    return columns.score is not None or len(columns.probabilities or ()) == 2


def _has_no_labels(spec: Spec) -> bool:
    return spec.data.by_role().keys() <= {"test", "reference"}


def _answers(spec: Spec) -> Problems:
    columns = columns_for(spec, "test")
    if columns.truth is None and not (spec.is_pending and _has_no_labels(spec)):
        hint = "" if spec.is_pending else IF_PENDING
        yield ("columns", "truth"), f"is required. Name the column of the true class.{hint}"
    yield from _model(spec, columns, spec.threshold, ("columns",))
    if columns.score is not None and spec.positive_class is None:
        yield ("positive_class",), "a score needs it. Name the class that a high score stands for."
    if spec.score_kind != "probability" and columns.score is None and columns.confidence is None:
        yield ("score_kind",), "describes columns.score, which is not set. Set it, or remove this."
    if not has_score(columns):
        chooses_cut = spec.hand_over is not None and has_confidence(columns)
        needs_score: list[tuple[KeyPath, object]] = [
            (("threshold",), spec.threshold),
            (("max_flag_rate",), spec.max_flag_rate),
            # A hand-over is chosen there too, from the confidence.
            (("data", "validation"), None if chooses_cut else spec.data.validation),
        ]
        for path, value in needs_score:
            inherited = path == ("threshold",) and any(map(has_score, spec.challengers.values()))
            if value is not None and not inherited:
                yield path, "has no effect without a score. Set columns.score, or remove this."


def _model(spec: Spec, model: ModelColumns, threshold: object, at: KeyPath) -> Problems:
    is_logged, hand_over = has_logged_answer(model), hand_over_of(spec, model)
    has_cut = threshold is not None or (hand_over is not None and hand_over.between is not None)
    if not is_logged and model.score is None and model.probabilities is None:
        yield at, "name the model's answer: prediction, score or probabilities."
    if model.score is not None and not is_logged and not has_cut:
        cure = "Add the one that is in use, on the score's own scale, as in threshold: 0.5."
        yield (*at, "score"), f"a score without a prediction needs a threshold. {cure}"
    if isinstance(model.probabilities, dict) and len(model.probabilities) < 2:
        yield (*at, "probabilities"), "needs every class. For one column, use score."
    for name in named_probabilities(model):
        if spec.classes and class_named(spec.rename, name, spec.classes) is None:
            yield (*at, "probabilities", name), _no_class(name, spec.classes)


def _no_class(name: str, classes: list[str]) -> str:
    return (
        f"{quote(name)} is no class; the classes are {listing(classes)}."
        f"{did_you_mean(name, classes)} Correct it, or add it to classes."
    )


def _challengers(spec: Spec) -> Problems:
    for name, challenger in spec.challengers.items():
        at = ("challengers", name)
        yield from _model(spec, challenger, spec.threshold_of(challenger), at)
        if challenger.threshold is not None and not has_score(challenger):
            yield (*at, "threshold"), "has no effect without a score. Remove it."
        if challenger.score is not None and spec.positive_class is None:
            yield (*at, "score"), "needs positive_class."


def _named_classes(spec: Spec) -> Problems:
    if spec.classes is None:
        return
    named: list[tuple[KeyPath, str | None]] = [(("positive_class",), spec.positive_class)]
    for keys, target in targets(spec.rename):
        # The name of an empty prediction need not be a class, and other answers may share it.
        if keys[:-1] == ("truth",) or target != name_of_empty(spec.rename):
            named.append((("rename", *keys), target))
    named += [(("requirements", i, "class"), r.of_class) for i, r in enumerate(spec.requirements)]
    for path, name in named:
        if name and not (match(name, spec.classes) or class_named(spec.rename, name, spec.classes)):
            yield path, _no_class(name, spec.classes)


def _free_text(spec: Spec) -> Problems:
    models: list[ModelColumns] = [columns_for(spec, role) for role in spec.data.by_role()]
    models += spec.challengers.values()
    if spec.answers is not None and not any(map(has_logged_answer, models)):
        yield ("answers",), "has no effect without columns.prediction. Set that, or remove this."


def _needs_positive_class(spec: Spec) -> Problems:
    if spec.positive_class is not None:
        return
    wanted = {
        "costs": spec.costs is not None and spec.costs.matrix is None,
        "meanings": bool(spec.meanings),
        "production_prevalence": spec.production_prevalence is not None,
        "classes": len(spec.classes or ()) == 2 and spec.task in (None, "binary"),
    }
    for key in (key for key, needs in wanted.items() if needs):
        yield (key,), "needs positive_class, which is never guessed. Name the class to look for."


def _lacking(spec: Spec, columns: Columns) -> dict[str, str]:
    """Each need of a metric that the spec does not meet, with the keys that would."""
    has_probability = has_confidence(columns)
    needs: dict[str, tuple[object, str]] = {
        "costs": (spec.costs, "costs"),
        "cost_column": (
            spec.costs and spec.costs.matrix is None,
            "costs with fp and fn, such as fn: {column: amount}",
        ),
        "score": (columns.score or has_probability, "columns.score or columns.probabilities"),
        "probability": (
            has_probability or (columns.score and spec.score_kind != "rank"),
            "probabilities, or a score whose score_kind is probability or logit",
        ),
        "positive": (spec.positive_class, "positive_class"),
        "hand_over": (spec.hand_over, "hand_over"),
        "price": (columns.price, "columns.price"),
        "order": (spec.task == "ordinal", "task: ordinal"),
        "top": (columns.top or columns.probabilities, "columns.top or columns.probabilities"),
        "confidence": (has_probability, "columns.confidence or columns.probabilities"),
    }
    return {need: keys for need, (is_met, keys) in needs.items() if not is_met}


def _metrics_exist(spec: Spec) -> Problems:
    columns = columns_for(spec, "test")
    lacking = _lacking(spec, columns)
    has_many = isinstance(columns.probabilities, str) or len(named_probabilities(columns)) > 2
    for at, name, per_class in metric_uses(spec):
        needs = spec.registry[name].needs
        if per_class and spec.registry[name].judges_scores and not has_many:
            yield at, f"{name} for one class needs columns.probabilities of three or more classes."
        elif needs in lacking and not (per_class and needs == "positive"):
            macro = f" Or use macro_{name}." if f"macro_{name}" in spec.registry else ""
            yield at, f"{name} needs {lacking[needs]}. Add that.{macro}"


def _requirement_ids(spec: Spec) -> Problems:
    seen = set()
    for index, rule in enumerate(spec.requirements):
        if rule.id is not None and rule.id in seen:
            yield ("requirements", index, "id"), f"{quote(rule.id)} is used twice. Rename one."
        seen.add(rule.id)


def _row_by_row(source: Source, labels: LateLabels, at: KeyPath) -> Problems:
    if any(origin.query or origin.table for origin in (source, labels)):
        yield (*at, "join"), "a query or a table has no order of rows. Join on columns.id."
    if labels.absent is not None:
        yield (
            (*at, "absent"),
            "has no effect with join: position. Remove one of the two.",
        )
    if labels.columns.id is not None:
        yield (*at, "columns", "id"), "has no effect with join: position. Remove one of the two."


def _times_and_ids(spec: Spec) -> Problems:
    test = columns_for(spec, "test")
    if spec.period is not None and test.time is None:
        yield ("period",), "needs columns.time. Name the column of the date."
    if spec.review and spec.review.sample and test.id is None:
        yield ("review", "sample"), "needs columns.id, so that a reviewer can find each case."
    for role, source in spec.data.by_role().items():
        columns, labels = columns_for(spec, role), source.labels
        if source.window is not None and columns.time is None:
            yield ("data", role, "window"), "needs columns.time. Name the column of the date."
        if labels is None:
            continue
        at = ("data", role, "labels")
        if not labels.located:
            yield at, "say where the labels are: path, query or table."
        if labels.join == "position":
            yield from _row_by_row(source, labels, at)
            if role == "train" and columns.id is None:
                yield at, "without ids, training rows need only their truth. Make this data.train."
        elif columns.overridden(labels.columns).id is None or columns.id is None:
            yield at, "labels are joined on columns.id. Name that column, or set join to position."
        if columns.time is None and labels.mature_after_days:
            yield (*at, "mature_after_days"), "needs columns.time. Name the column of the date."
        if isinstance(labels.complete_to, FromColumn) and labels.columns.time is not None:
            yield (*at, "columns", "time"), "has no effect here. complete_to names the date column."


_RULES: list[tuple[Callable[[Spec], Problems], str]] = [
    (
        _answers,
        "data columns threshold positive_class classes rename challengers score_kind hand_over",
    ),
    (_challengers, "challengers threshold positive_class rename hand_over"),
    (threshold_range, "threshold score_kind"),
    (score_keys, "data columns challengers score_kind score_direction"),
    (inherited_thresholds, "challengers threshold score_kind score_direction"),
    (_named_classes, "classes rename"),
    (_free_text, "data columns challengers"),
    (idle_free_text, "challengers"),
    (_needs_positive_class, "positive_class task"),
    (_metrics_exist, "data columns costs positive_class task hand_over"),
    (task.task_problems, "task data columns classes challengers positive_class"),
    (task.top_problems, "top_k data columns challengers"),
    (task.hand_over_problems, "data columns challengers costs positive_class score_kind"),
    (task.loss_threshold_problems, "threshold challengers score_kind"),
    (validation_problems, "data columns positive_class threshold score_kind task"),
    (fairness_metrics, "fairness metrics requirements"),
    (own_metric_problems, "data columns positive_class"),
    (_requirement_ids, "requirements"),
    (against_problems, "data challengers requirements"),
    (clashing_slices, "slices fairness requirements"),
    (privacy_leaks, "privacy slices fairness requirements"),
    (_times_and_ids, "data columns"),
    (proxy_problems, "data columns"),
    (sampling_problems, "data columns task"),
    (review_problems, "data columns report"),
]


# With task: multilabel, `multilabel_problems` replaces these rules.
_OF_ONE_LABEL = (_answers, _challengers, score_keys, _needs_positive_class, _metrics_exist)
# `multilabel_problems` waits while one of these keys is broken.
_OF_LABEL_SETS = {"task", "data", "columns", "challengers", "threshold", "costs"}


def broken_rules(spec: Spec, broken_keys: Set[object]) -> Problems:
    if broken_keys.isdisjoint({"task", "data", "columns"}):
        yield from (misfits := list(annotator_problems(spec)))
        if misfits:
            return
    if "data" not in broken_keys and (excluded := list(pending_problems(spec))):
        yield from excluded
        return
    # The other rules would advise keys that do not fit the task.
    if broken_keys.isdisjoint(_OF_LABEL_SETS) and (misfits := list(multilabel_problems(spec))):
        yield from misfits
        return
    # The other rules would advise naming columns that a matrix cannot have.
    for_matrices = (
        list(matrix_problems(spec)) if broken_keys.isdisjoint({"data", "classes"}) else []
    )
    yield from for_matrices
    refused = {path for path, _ in for_matrices}
    for rule, keys in _RULES:
        if spec.task == "multilabel" and rule in _OF_ONE_LABEL:
            continue
        if broken_keys.isdisjoint(keys.split()):
            yield from (problem for problem in rule(spec) if problem[0] not in refused)
