"""From the numbers that a model wrote to its internal score."""

from collections.abc import Mapping, Sequence

import narwhals as nw

from reportgen.errors import InputError
from reportgen.prepare.expressions import how_many
from reportgen.prepare.layout import COUNT, WEIGHT, Model
from reportgen.prepare.rows import Rows
from reportgen.scales import ScoreScale
from reportgen.tasks import Classes, task_of

# The share of its range by which rounding may have pushed a probability outside it.
_OVERSHOOT = 1e-4 + 1e-12
# A double holds every decimal of this many steps between 0 and certainty.
_DECIMAL_STEPS = 1e15
# Two confidences that were rounded for display may fall this far short of summing to 1.
_ROUNDING = 0.02
_FEWEST_POSITIVES = 10


def _clipped(key: str, certainty: float) -> nw.Expr:
    """Values further out stay as they are, for the inspection to refuse."""
    share, slack = nw.col(key), certainty * _OVERSHOOT
    return (
        nw.when(share.is_between(-slack, 0.0))
        .then(nw.lit(0.0))
        .when(share.is_between(certainty, certainty + slack))
        .then(nw.lit(certainty))
        .otherwise(share)
    )


def _shares_to_clip(rows: Rows, model: Model) -> dict[str, float]:
    shares = {key: certainty for key, certainty in model.shares.items() if rows.has(key)}
    shares = {key: certainty for key, certainty in shares.items() if key not in rows.in_memory}
    by_class = [key for key in model.probabilities.values() if key in shares]
    if not (model.has_many_classes and by_class):
        return shares
    # Clipping hundreds of columns is slow to plan, so one look at them all comes first.
    span = rows.summary(
        lowest=nw.min_horizontal(*by_class).min(), highest=nw.max_horizontal(*by_class).max()
    )
    if (span["lowest"] or 0) < 0 or (span["highest"] or 0) > 1:
        return shares
    return {key: certainty for key, certainty in shares.items() if key not in by_class}


def rescaled(share: nw.Expr, certainty: float, to: float) -> nw.Expr:
    """As a decimal where the share is one, so that 0.57 reaches a threshold of 57."""
    steps = (share * (_DECIMAL_STEPS / certainty)).round()
    is_decimal = steps / (_DECIMAL_STEPS / certainty) == share
    return nw.when(is_decimal).then(steps / (_DECIMAL_STEPS / to)).otherwise(share * to / certainty)


def complement(share: nw.Expr, certainty: float) -> nw.Expr:
    """As a decimal where the share is one, so that 1 - 0.7 ties with 0.3."""
    steps_per_unit = _DECIMAL_STEPS / certainty
    steps = (share * steps_per_unit).round()
    is_decimal = steps / steps_per_unit == share
    as_decimal = (_DECIMAL_STEPS - steps) / steps_per_unit
    return nw.when(is_decimal).then(as_decimal).otherwise(certainty - share)


def internal_score(rows: Rows, model: Model, classes: Classes) -> nw.Expr | None:
    if rows.has(model.score):
        return model.scale.internal(nw.col(model.score))
    negative = task_of(classes).negative
    # The confidence of a logged hand-over is that of neither class.
    if not rows.has(model.confidence) or negative is None or model.logs_hand_overs:
        return None
    answer, confidence = nw.col(model.name), nw.col(model.confidence)
    return (
        nw.when(answer == classes.positive)
        .then(confidence)
        .when(answer == negative)
        .then(complement(confidence, model.scale.certainty))
    )


def add_scores(rows: Rows, models: Sequence[Model], classes: Classes) -> dict[str, str]:
    """Clip the probabilities, and give the key of each internal score, by the model's name."""
    shares = {key: top for model in models for key, top in _shares_to_clip(rows, model).items()}
    rows.add(**{key: _clipped(key, certainty) for key, certainty in shares.items()})
    keys, columns = {}, {}
    for model in models:
        if model.converted is not None:
            keys[model.name] = model.converted
        elif rows.has(model.score) and not model.scale.lower_is_positive:
            keys[model.name] = model.score
        elif (score := internal_score(rows, model, classes)) is not None:
            keys[model.name] = f"{model.name}_internal"
            columns[keys[model.name]] = score
    rows.add(**columns)
    return keys


def _has_many_positives(rows: Rows, classes: Classes) -> bool:
    positives = rows.summary(n=how_many(nw.col("truth") == classes.positive))["n"]
    is_sample = rows.has(WEIGHT) or rows.has(COUNT)
    return not is_sample and max(_FEWEST_POSITIVES, rows.count / 10) <= positives < rows.count


def refuse_probabilities_as_percents(
    rows: Rows, models: Sequence[Model], classes: Classes, largest: Mapping[str, float]
) -> None:
    """Percentages that stop just short of 1, though far more than 1% of the cases are positive."""
    for model in models:
        keys = list(model.probabilities.values()) if model.gives_sets else [model.score]
        highest = max((largest.get(key, 0) for key in keys), default=0)
        if model.scale != ScoreScale("percent") or not 0.5 < highest <= 1:
            continue
        if model.gives_sets or _has_many_positives(rows, classes):
            raise InputError(
                f"{rows.table.name}: the column {rows.column(keys[0])} runs from 0 to 1, and "
                "under score_kind: percent 0.95 is 0.95%. If these are probabilities, set "
                "score_kind to probability, and write the threshold from 0 to 1. If not, set rank."
            )


def refuse_unsound_confidences(rows: Rows, models: Sequence[Model], classes: Classes) -> None:
    """Those that would give a wrong score. Takes rows without a missing value."""
    if task_of(classes).negative is None:
        return
    for model in models:
        if rows.has(model.confidence) and not model.logs_hand_overs:
            _refuse_unsound_confidence(rows, model, classes)


def _refuse_unsound_confidence(rows: Rows, model: Model, classes: Classes) -> None:
    answer, at = nw.col(model.name), rows.table.fields[model.confidence].spec_key
    confidence = nw.col(model.confidence) / model.scale.certainty
    answered = rows.frame.select(answer=answer, confidence=confidence).group_by("answer")
    spans = rows.engine.records(
        answered.agg(lowest=nw.col("confidence").min(), highest=nw.col("confidence").max())
    )
    if any(span["answer"] >= len(classes) for span in spans):
        raise rows.refusal(
            answer >= len(classes),
            model.prediction,
            "is no class, so its confidence gives neither class a probability. Map it to a class "
            f"under rename, or remove {at}.",
        )
    # A threshold away from one half also leaves an answer unsure, but then the scores of the two
    # answers do not overlap.
    overlap = len(spans) == 2 and sum(span["lowest"] for span in spans) < 1 - _ROUNDING
    if overlap and any(span["highest"] <= 0.5 for span in spans):
        cure = "If it is one class's probability, name it as score."
        if model.scale.kind == "percent":
            cure += " If it runs from 0 to 1, set score_kind to probability."
        raise InputError(
            f"{rows.table.name}: {at}: the column {rows.column(model.confidence)} is never above "
            f"one half for one of the two answers, so it is not the predicted class's "
            f"probability. {cure}"
        )
