"""The scale of each model's score, and the rules that keep thresholds on that scale."""

from collections.abc import Iterable

from reportgen.labels import normalize
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.spec.answers import ModelColumns, has_logged_answer, tested_columns
from reportgen.spec.models import Challenger, Spec
from reportgen.spec.sources import Columns
from reportgen.spec.thresholds import ThresholdByLabel, ThresholdByRisk, ThresholdOnLoss
from reportgen.spec.tree import KeyPath, Problems


def audited_scale(spec: Spec) -> ScoreScale:
    return ScoreScale(spec.score_kind, spec.score_direction == "lower")


def _scores_labels(spec: Spec, model: ModelColumns) -> bool:
    """Whether each of its `probabilities` is a score of its own, which `score_kind` describes."""
    return spec.task == "multilabel" and model.probabilities is not None


def scale_of(spec: Spec, model: ModelColumns) -> ScoreScale:
    own = model if isinstance(model, Challenger) else Challenger()
    kind = own.score_kind or spec.score_kind
    if model.score is not None:
        return ScoreScale(kind, (own.score_direction or spec.score_direction) == "lower")
    if _scores_labels(spec, model) or (model.confidence is not None and kind == "percent"):
        return ScoreScale(kind)
    return PROBABILITY


def percent_columns(spec: Spec) -> set[str]:
    """The test data's scores and confidences that run to 100, by their normalized names."""
    models: list[ModelColumns] = [tested_columns(spec), *spec.challengers.values()]
    percents = [model for model in models if scale_of(spec, model).kind == "percent"]
    names = [model.score or model.confidence or "" for model in percents]
    for model in percents:
        if _scores_labels(spec, model) and isinstance(model.probabilities, dict):
            names += model.probabilities.values()
    return set(map(normalize, names))


def first_outside(scale: ScoreScale, cuts: Iterable[object]) -> float | None:
    """The first number that a share cannot be. Any other kind of score has no ends."""
    if not scale.is_share:
        return None
    numbers = (cut for cut in cuts if isinstance(cut, float))
    return next((cut for cut in numbers if not 0 <= cut <= scale.certainty), None)


def _has_two_probabilities(model: ModelColumns) -> bool:
    """A pattern or a vector is judged again once its classes are known."""
    return isinstance(model.probabilities, dict) and len(model.probabilities) == 2


def _columns_by_role(spec: Spec) -> dict[str, Columns]:
    sources = spec.data.by_role()
    return {
        role: spec.columns.overridden(source.columns)
        for role, source in sources.items()
        if role != "train"
    }


def _confidence_columns(model: ModelColumns, at: KeyPath) -> Problems:
    if model.confidence is None:
        return
    if not has_logged_answer(model):
        yield (*at, "confidence"), "is that of the predicted class. Name its column as prediction."
    if model.score is not None or model.probabilities is not None:
        yield (*at, "confidence"), "adds nothing to a score or probabilities. Keep one of them."


def _scale_keys(keys: Spec | Challenger, model: ModelColumns, at: KeyPath) -> Problems:
    if model.score is not None:
        return
    if keys.score_direction == "lower":
        yield (
            (*at, "score_direction"),
            "describes a score column, and none is named. Name one as score, or remove this.",
        )
    if model.confidence is not None and keys.score_kind in ("logit", "rank"):
        yield (*at, "score_kind"), "a confidence is a probability or a percent. Set one of those."
    if isinstance(keys, Challenger) and model.confidence is None and keys.score_kind == "percent":
        yield (*at, "score_kind"), "describes a score or a confidence. Name one, or remove this."


def _units(scale: ScoreScale) -> tuple[bool, bool]:
    return scale.kind == "percent", scale.lower_is_positive


def score_keys(spec: Spec) -> Problems:
    by_role = _columns_by_role(spec)
    test = by_role.pop("test")
    yield from _confidence_columns(test, ("columns",))
    yield from _scale_keys(spec, test, ())
    for name, challenger in spec.challengers.items():
        yield from _confidence_columns(challenger, ("challengers", name))
        yield from _scale_keys(challenger, challenger, ("challengers", name))
    for role, columns in by_role.items():
        if columns != test:
            yield from _confidence_columns(columns, ("data", role, "columns"))


def inherited_thresholds(spec: Spec) -> Problems:
    if spec.threshold in (None, "never") or isinstance(spec.threshold, ThresholdOnLoss):
        return
    for name, challenger in spec.challengers.items():
        inherits = challenger.threshold is None and not has_logged_answer(challenger)
        has_score = challenger.score is not None or _has_two_probabilities(challenger)
        has_score |= _scores_labels(spec, challenger)
        if (
            inherits
            and has_score
            and _units(scale_of(spec, challenger)) != _units(audited_scale(spec))
        ):
            yield (
                ("challengers", name),
                "its score has other units or another direction than the spec's threshold. Give "
                "it a threshold of its own.",
            )


def threshold_range(spec: Spec) -> Problems:
    models: list[tuple[KeyPath, Spec | Challenger, ScoreScale]] = [((), spec, audited_scale(spec))]
    models += [
        (("challengers", name), challenger, scale_of(spec, challenger))
        for name, challenger in spec.challengers.items()
    ]
    for at, model, scale in models:
        given = model.threshold
        cuts = [given]
        if isinstance(given, ThresholdByRisk):
            cuts = [*given.values.values(), given.default]
        if isinstance(given, ThresholdByLabel):
            cuts = [*given.by_label.values(), given.default]
        if (cut := first_outside(scale, cuts)) is not None:
            kinds = "logit or rank" if scale.kind == "percent" else "percent, logit or rank"
            yield (
                (*at, "threshold"),
                f"{cut:g} is outside 0 to {scale.certainty:g}. If the score has another range, "
                f"set score_kind to {kinds}; to flag nothing, write never.",
            )
