"""Putting another source's scores on the test data's scale, so that one threshold suits both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import narwhals as nw

from reportgen.errors import InputError
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import sigmoid
from reportgen.prepare.layout import Model
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores import forecasts
from reportgen.prepare.scores.internal import complement, internal_score, rescaled
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.sources.base import Engine, Frame
from reportgen.spec.models import Spec

# Two sources' mean probabilities are alike within this factor, and on two scales beyond the second.
_ALIKE, _FAR_APART = 3, 10
# Under this, it is no chance that none of a source's numbers leaves 0 to 1.
_NO_CHANCE = 1e-3
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class _Numbers:
    count: int
    low: float
    high: float
    mean: float
    # Their mean probability, if they are logits.
    mean_of_logits: float
    # The share of them that lie from 0 to 1.
    inside: float

    def look_like_probabilities(self, other: "_Numbers") -> bool:
        """Whether all lie from 0 to 1, which on the `other`'s scale would hardly be chance."""
        return 0 <= self.low < self.high <= 1 and other.inside**self.count < _NO_CHANCE


def _numbers(engine: Engine, frame: Frame, column: nw.Expr) -> _Numbers:
    number = nw.col("number")
    known = frame.select(number=column).filter(number.abs() < float("inf"))
    (seen,) = engine.records(
        known.select(
            count=nw.len(),
            low=number.min(),
            high=number.max(),
            mean=number.clip(-100.0, 100.0).mean(),
            mean_of_logits=sigmoid(number).mean(),
            inside=number.is_between(0, 1).cast(nw.Float64).mean(),
        )
    )
    return _Numbers(**{name: value or 0 for name, value in seen.items()})


def _within(factor: float, one: float, other: float) -> bool:
    return one <= factor * other and other <= factor * one


def _in_units(probability: nw.Expr, kind: str) -> nw.Expr:
    if kind == "logit":
        inside = forecasts.inside_0_and_1(probability)
        return (inside / (1.0 - inside)).log()
    return rescaled(probability, 1.0, 100.0) if kind == "percent" else probability


def _refusal(rows: Rows, role: str, found: str) -> InputError:
    return InputError(
        f"{rows.table.name}: {found}, so the two seem to be on different scales, and no threshold "
        f"would suit both. Write both on the scale that score_kind names, or remove data.{role}."
    )


def _match_units(
    test: Dataset, rows: Rows, keys: Sequence[str], tested: nw.Expr, kind: str, role: str
) -> None:
    """Convert columns whose numbers are plainly in other units than the test data's.

    Several columns share their units, so each row's largest number stands for them.
    """
    columns = {key: nw.col(key) for key in keys}
    number = nw.max_horizontal(*keys) if len(keys) > 1 else nw.col(*keys)
    # Most probabilities above 1 are percentages. A stray one is left to the inspection.
    if kind == "probability" and (rows.summary(top=number.max())["top"] or 0) <= 1:
        return
    own, theirs = (
        _numbers(rows.engine, rows.frame, number),
        _numbers(test.engine, test.frame, tested),
    )
    if kind == "probability":
        if own.low >= 0 and own.high <= 100 and _within(_ALIKE, own.mean / 100, theirs.mean):
            rows.add(**{key: rescaled(one, 100.0, 1.0) for key, one in columns.items()})
        return
    risk = {"percent": theirs.mean / 100, "logit": theirs.mean_of_logits}.get(kind)
    if own.look_like_probabilities(theirs) and risk is not None and _within(_ALIKE, own.mean, risk):
        # What is no number stays so.
        for key, one in columns.items():
            columns[key] = nw.when(one.abs() <= 1).then(_in_units(one, kind)).otherwise(one)
        rows.add(**columns)
    elif own.look_like_probabilities(theirs) or theirs.look_like_probabilities(own):
        overlap = min(own.inside, theirs.inside) >= _NEARLY_ALL
        if not overlap or (kind == "percent" and not _within(_FAR_APART, own.mean, theirs.mean)):
            subject = "each row's highest score" if keys[1:] else f"the column {rows.column(*keys)}"
            raise _refusal(
                rows,
                role,
                f"{subject} runs from {own.low:g} to {own.high:g}, and the test data's "
                f"from {theirs.low:g} to {theirs.high:g}",
            )


def _converted(probability: nw.Expr, scale: ScoreScale) -> nw.Expr:
    """The internal score at the positive class's probability."""
    if scale.is_share and scale.lower_is_positive:
        return scale.internal(_in_units(complement(probability, 1.0), scale.kind))
    return _in_units(probability, scale.kind)


def on_scale_of(
    test: Dataset, spec: Spec, rows: Rows, models: list[Model], role: str
) -> list[Model]:
    """The source's model, with its score in the units and the direction of the test data's."""
    if not models:
        return models
    (model,), classes = models, test.classes
    if test.label_columns is not None:
        keys, theirs = list(model.probabilities.values()), test.label_columns.models[0].scores
        if keys and theirs and all(map(rows.has, keys)):
            _match_units(test, rows, keys, nw.max_horizontal(*theirs), model.scale.kind, role)
        return models
    tested = test.answers[0]
    kind = tested.scale.kind
    if rows.has(model.confidence) and tested.confidence is not None:
        _match_units(test, rows, [model.confidence], nw.col(model.confidence), kind, role)
        return models
    if classes.positive is None:
        return models
    score = tested.given_score or tested.probabilities.get(classes.positive)
    if score is not None and rows.has(model.score):
        _match_units(test, rows, [model.score], tested.scale.for_user(nw.col(score)), kind, role)
        return models
    if score is None or tested.scale == PROBABILITY:
        return models
    if by_class := forecasts.probability_keys(spec, rows, model, classes):
        probability = nw.col(by_class[classes.positive])
    elif model.scale != tested.scale and (own := internal_score(rows, model, classes)) is not None:
        probability = rescaled(own, model.scale.certainty, 1.0)
    else:
        return models
    if tested.scale.kind == "rank":
        raise _refusal(rows, role, "it gives probabilities, and the test data a rank")
    key = f"{model.name}_converted"
    rows.add(**{key: probability.clip(0.0, 1.0)})
    rows.add(**{key: nw.when(~probability.is_null()).then(_converted(nw.col(key), tested.scale))})
    return [replace(model, scale=tested.scale, converted=key)]
