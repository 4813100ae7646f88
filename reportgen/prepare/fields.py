"""Which columns the spec asks of each source."""

from dataclasses import replace

from reportgen.errors import IF_PENDING
from reportgen.escapes import printable
from reportgen.groupings import Split
from reportgen.labels import normalize
from reportgen.prepare.layout import (
    CLUSTER,
    COUNT,
    GRADE_TEXT,
    PROXY_TEXT,
    WEIGHT,
    Layout,
    Model,
    SetFields,
    fields_in,
    model_key,
    probability_key,
    review_key,
    searched_key,
    vote_key,
)
from reportgen.sources.base import Field, VectorKeys
from reportgen.sources.values.vectors import labels_beside
from reportgen.spec.answers import (
    ModelColumns,
    free_text_of,
    hand_over_of,
    has_confidence,
    top_columns,
)
from reportgen.spec.groups import as_grouping
from reportgen.spec.models import Challenger, Spec
from reportgen.spec.patterns import Pattern
from reportgen.spec.rules import columns_for, named_probabilities
from reportgen.spec.scores import percent_columns, scale_of
from reportgen.spec.sources import FromColumn, LateLabels
from reportgen.spec.thresholds import ThresholdByRisk, ThresholdOnLoss
from reportgen.tables.requests import ReadRequest


def is_decided(spec: Spec, role: str) -> bool:
    """Whether the audit needs the model's decisions on this source, and not only its scores.

    Validation data serves to choose a cut from scores. It needs decisions only for a cut on the
    confidence, or if it is a sample, whose strata cross with them.
    """
    if role != "validation" or spec.data.by_role()[role].sampled_by is not None:
        return role != "reference"
    rule = spec.hand_over
    return rule is not None and rule.between is None and has_confidence(columns_for(spec, role))


def _set_fields(key: str, columns: str | dict[str, str], at: str) -> SetFields:
    if isinstance(columns, str):
        return Field(key, columns, "text", at, nested=True, holds_sets=True)
    return {
        label: Field(f"{key}_{index}", column, "text", at)
        for index, (label, column) in enumerate(columns.items())
    }


def _pattern(spec: Spec, given: ModelColumns, at: str) -> Pattern | None:
    free_text = free_text_of(spec, given)
    if free_text is None or free_text.pattern is None:
        return None
    owner = f"{at}." if isinstance(given, Challenger) and given.answers.pattern else ""
    return Pattern(free_text.pattern, "case" in free_text.ignore, f"{owner}answers.pattern")


def _model(name: str, given: ModelColumns, at: str, spec: Spec, role: str) -> Model:
    labels = named_probabilities(given)
    is_list = isinstance(given.top, str)
    gives_sets, logged_sets = spec.task == "multilabel", None
    if gives_sets and given.prediction is not None and is_decided(spec, role):
        logged_sets = _set_fields(f"{name}_text", given.prediction, f"{at}.prediction")
    return Model(
        name,
        scale=scale_of(spec, given),
        threshold=spec.threshold_of(given) if isinstance(given, Challenger) else spec.threshold,
        probabilities={label: probability_key(name, index) for index, label in enumerate(labels)},
        hand_over=hand_over_of(spec, given),
        ranked=len(top_columns(spec, given)),
        ranks_in_list=is_list,
        predicts_from_list=is_list and given.prediction is None,
        gives_sets=gives_sets,
        logged_sets=logged_sets,
        free_text=free_text_of(spec, given),
        answers_key=f"{at}.answers" if isinstance(given, Challenger) else "answers",
        pattern=_pattern(spec, given, at),
    )


def _score_fields(model: Model, given: ModelColumns, at: str, required: bool) -> list[Field]:
    """Its probabilities, its score and its confidence."""
    at_probabilities = f"{at}.probabilities"
    keys, percent = model.probabilities, model.scale.kind == "percent"
    in_percent = percent and model.gives_sets
    fields = [
        Field(keys[label], column, "number", at_probabilities, required, percent=in_percent)
        for label, column in named_probabilities(given).items()
    ]
    if isinstance(given.probabilities, str) and "*" not in given.probabilities:
        vectors = given.probabilities
        fields.append(Field(model.vector, vectors, "text", at_probabilities, required, nested=True))
        key, labels = VectorKeys(model.vector).beside, labels_beside(vectors)
        fields.append(
            Field(key, labels, "text", at_probabilities, False, nested=True, incidental=True)
        )
    for key, column, spec_key in (
        (model.score, given.score, f"{at}.score"),
        (model.confidence, given.confidence, f"{at}.confidence"),
    ):
        if column is not None:
            fields.append(Field(key, column, "number", spec_key, required, percent=percent))
    return fields


def _threshold_fields(model: Model, given: ModelColumns) -> list[Field]:
    """The column that its threshold depends on, if it may have a score to cut."""
    has_number = given.score is not None or given.confidence is not None
    may_have_two_classes = len(model.probabilities) == 2 or isinstance(given.probabilities, str)
    if not (has_number or may_have_two_classes or (model.gives_sets and model.probabilities)):
        return []
    if isinstance(model.threshold, ThresholdByRisk):
        return [Field(model.tier, model.threshold.by, "text", "threshold.by")]
    if isinstance(model.threshold, ThresholdOnLoss):
        return [Field(model.stake, model.threshold.times, "number", "threshold.times")]
    return []


def _model_fields(model: Model, given: ModelColumns, at: str, spec: Spec, role: str) -> list[Field]:
    top, hand_over = top_columns(spec, given), model.hand_over
    is_test, decides = role == "test", is_decided(spec, role)
    prediction = given.prediction or next(iter(top), None)
    # An earlier period may have kept only its decisions, unless a number settles who decides.
    is_cut = hand_over is not None and (hand_over.below is not None or bool(hand_over.between))
    needs_scores = role != "previous" or prediction is None or is_cut
    fields = fields_in(model.logged_sets) + _score_fields(model, given, at, needs_scores)
    # A confidence gives a score only together with its prediction.
    is_read = (decides or given.confidence is not None) and not model.gives_sets
    if is_read and isinstance(prediction, str):
        at_answer = f"{at}.prediction" if given.prediction else f"{at}.top"
        fields.append(
            Field(model.prediction, prediction, "text", at_answer, nested=model.predicts_from_list)
        )
    if role in ("test", "previous"):
        for key, column in zip(model.top.values(), top, strict=True):
            fields.append(
                Field(key, column, "text", f"{at}.top", is_test, nested=model.ranks_in_list)
            )
        if given.price is not None:
            fields.append(Field(model.price, given.price, "number", f"{at}.price", is_test))
    if is_test or (decides and prediction is None):
        fields += _threshold_fields(model, given)
    return fields


def _given_models(spec: Spec, role: str) -> dict[str, ModelColumns]:
    """By spec key, the audited model first."""
    if role == "train":
        return {}
    models: dict[str, ModelColumns] = {"columns": columns_for(spec, role)}
    if role == "test":
        models |= {
            f"challengers.{name}": challenger for name, challenger in spec.challengers.items()
        }
    return models


def _time_field(spec: Spec, column: str, at: str) -> Field:
    return Field("time", column, "moment" if spec.time_zone else "day", at)


def _truth(spec: Spec, role: str) -> SetFields | None:
    columns, late, at = columns_for(spec, role), spec.data.by_role()[role].labels, "columns.truth"
    if late is not None:
        columns, at = columns.overridden(late.columns), f"data.{role}.labels.{at}"
    if isinstance(columns.truth, list):
        is_unread = role == "reference" or (role == "test" and spec.is_pending)
        votes = enumerate([] if is_unread else columns.truth)
        return {f"vote{i}": Field(vote_key(i), column, "text", at) for i, column in votes}
    if spec.task == "multilabel" and columns.truth is not None:
        return _set_fields("true_labels", columns.truth, at)
    # A reference's labels serve only to say what to expect of pending cases.
    if not isinstance(columns.truth, str) or role == ("test" if spec.is_pending else "reference"):
        return None
    required = role != "reference" or spec.data.by_role()[role].columns.truth is not None
    hint = IF_PENDING if role == "test" else ""
    return Field("truth_text", columns.truth, "text", at, required, if_lacking=hint)


def _label_fields(spec: Spec, role: str, labels: LateLabels, truth: list[Field]) -> list[Field]:
    own, at = columns_for(spec, role).overridden(labels.columns), f"data.{role}.labels"
    fields = []
    if labels.join == "id":
        assert own.id is not None
        fields.append(Field("id", own.id, "id", f"{at}.columns.id"))
    fields += truth
    if isinstance(labels.complete_to, FromColumn):
        fields.append(_time_field(spec, labels.complete_to.column, f"{at}.complete_to"))
    return fields


def _case_fields(spec: Spec, reading: ReadRequest, role: str) -> list[Field]:
    """What describes a case, whichever model judges it."""
    source, columns = spec.data.by_role()[role], columns_for(spec, role)
    is_test, late = role == "test", source.labels
    fields = []
    if columns.weight is not None:
        required = role not in ("train", "reference") or source.columns.weight is not None
        fields.append(Field(WEIGHT, columns.weight, "number", "columns.weight", required))
    if columns.proxy is not None and (source.sampled_by is not None or reading.without_truth):
        fields.append(Field(PROXY_TEXT, columns.proxy, "text", "columns.proxy", late is None))
    if columns.count is not None:
        required = role not in ("train", "reference") or source.columns.count is not None
        fields.append(Field(COUNT, columns.count, "number", "columns.count", required))
    if columns.id is not None and ((late and late.join == "id") or role in ("test", "train")):
        fields.append(Field("id", columns.id, "id", "columns.id", is_test or late is not None))
    elif columns.id is not None and role == "previous" and reading.ids_repeat:
        fields.append(Field("id", columns.id, "id", "columns.id", required=False, incidental=True))
    if columns.cluster is not None and role not in ("validation", "reference"):
        fields.append(Field(CLUSTER, columns.cluster, "id", "columns.cluster", role != "train"))
    if spec.score_bands and spec.score_bands.column and role != "train":
        column, required = spec.score_bands.column, role in ("test", "reference")
        fields.append(Field(GRADE_TEXT, column, "text", "score_bands.column", required))
    dated = is_test or source.window or (late and late.mature_after_days)
    if columns.time is not None and dated:
        fields.append(_time_field(spec, columns.time, "columns.time"))
    elif columns.time is not None and role == "previous" and reading.queues:
        fields.append(replace(_time_field(spec, columns.time, "columns.time"), required=False))
    return fields


def _grouped_fields(
    spec: Spec, reading: ReadRequest, role: str
) -> tuple[dict[Split, str], list[Field]]:
    """A column is read once as text, and once as numbers if it is cut into bands."""
    wanted = {"test": list(reading.groupings), "previous": reading.compared}.get(role, [])
    source = spec.data.by_role()[role]
    if source.matrix is not None:
        return {}, []
    sampled = as_grouping(source.sampled_by or [])
    # With a label file, either table may hold the column.
    required = role == "test" and source.labels is None
    percents = percent_columns(spec)
    keys: dict[Split, str] = {}
    fields: dict[tuple[str, bool], Field] = {}
    for grouping in [sampled, *wanted]:
        for split in grouping.splits:
            field = Field(
                f"slice{len(fields)}",
                split.column,
                "number" if split.has_bands else "text",
                f"data.{role}.sampled_by" if grouping is sampled else reading.groupings[grouping],
                required or grouping is sampled,
                percent=split.has_bands and normalize(split.column) in percents,
                incidental=role != "test" and grouping is not sampled,
            )
            keys[split] = fields.setdefault((split.column, split.has_bands), field).key
    return keys, list(fields.values())


def _searched_fields(spec: Spec, reading: ReadRequest) -> list[Field]:
    """As text, which any column can be read as. Only one that the spec lists must be there."""
    listed = spec.discover is not None and spec.discover.columns != "all"
    return [
        Field(
            searched_key(index),
            column,
            "text",
            "discover.columns",
            required=listed,
            nested=True,
            incidental=not listed,
        )
        for index, column in enumerate(reading.searched)
    ]


def _review_fields(spec: Spec, role: str) -> list[Field]:
    if role != "test" or spec.review is None:
        return []
    required = spec.data.test.labels is None
    return [
        Field(review_key(index), column, "text", "review.columns", required, nested=True)
        for index, column in enumerate(spec.review.columns)
    ]


def layout_of(spec: Spec, reading: ReadRequest, role: str) -> Layout:
    source = spec.data.by_role()[role]
    truth = None if reading.without_truth else _truth(spec, role)
    fields = [] if source.labels else fields_in(truth)
    fields += _case_fields(spec, reading, role)
    where = {column: f"where{index}" for index, column in enumerate(source.where)}
    where_fields = [
        Field(key, column, "text", f"data.{role}.where", required=source.labels is None)
        for column, key in where.items()
    ]
    fields += where_fields

    grouped, slice_fields = _grouped_fields(spec, reading, role)
    fields += slice_fields
    if role == "test":
        fields += _searched_fields(spec, reading)

    models = []
    for index, (at, given) in enumerate(_given_models(spec, role).items()):
        model = _model(model_key(index), given, printable(at), spec, role)
        models.append(model)
        fields += _model_fields(model, given, printable(at), spec, role)

    costs = {}
    if role not in ("train", "reference"):
        for outcome, column in reading.cost_columns.items():
            costs[outcome] = f"cost_{outcome}"
            fields.append(Field(costs[outcome], column, "number", f"costs.{outcome}"))

    review = _review_fields(spec, role)
    fields += review
    label_fields = []
    if source.labels is not None:
        label_fields = _label_fields(spec, role, source.labels, fields_in(truth))
        label_fields += where_fields + slice_fields + review
        label_fields += [field for field in fields if field.key == PROXY_TEXT]
    notes, true_set = [one.key for one in review], truth if spec.task == "multilabel" else None
    voters = truth if isinstance(truth, dict) and true_set is None else {}
    votes = {code: one.key for code, one in voters.items()}
    return Layout(fields, label_fields, models, where, grouped, costs, notes, true_set, votes)
