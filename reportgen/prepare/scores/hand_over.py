"""Which rows go to a person."""

from collections.abc import Iterable

import narwhals as nw

from reportgen.labels import canonical, match, normalize
from reportgen.prepare.labels.free_text import respelt
from reportgen.prepare.layout import Model
from reportgen.scales import ScoreScale
from reportgen.spec.models import Spec, refusal
from reportgen.spec.renames import renames_for
from reportgen.spec.rules import columns_for
from reportgen.spec.rules.task import is_a_class
from reportgen.spec.scores import scale_of
from reportgen.tables.cells import HANDED
from reportgen.tasks import Classes


def handed_texts(spec: Spec, model: Model, raws: Iterable[str]) -> set[str]:
    """The logged answers that mean a hand-over: as written, or once renamed."""
    if spec.hand_over is None or not spec.hand_over.predictions:
        return set()
    listed = [canonical(label) for label in spec.hand_over.predictions]
    normalized, renames = set(map(normalize, listed)), renames_for(spec.rename, "prediction")
    handed = set()
    for raw, label in respelt(model.free_text, raws, [listed, renames]).items():
        renamed = renames.get(match(label, renames) or label, label)
        if normalize(label) in normalized or normalize(renamed) in normalized:
            handed.add(raw)
    return handed


def refuse_classes_as_hand_overs(spec: Spec, classes: Classes) -> None:
    for label in spec.hand_over.predictions if spec.hand_over else ():
        if match(canonical(label), classes.names):
            raise refusal(spec, ("hand_over", "predictions"), is_a_class(label))


def handed_band(model: Model) -> tuple[float, float] | None:
    """The internal scores at which handing over begins, and at which flagging does."""
    if model.hand_over is None or model.hand_over.between is None:
        return None
    low, high = sorted(map(model.scale.internal, model.hand_over.between))
    return low, high


def top_scale(model_scale: ScoreScale, has_confidence_column: bool) -> ScoreScale:
    is_percent = has_confidence_column and model_scale.kind == "percent"
    return ScoreScale("percent" if is_percent else "probability")


def final_decision(
    spec: Spec, model: Model, score: str | None, top_probability: str | None, scale: ScoreScale
) -> nw.Expr | None:
    """The model's own answer, unless a number hands the row over. `scale` is of that number."""
    band, below = handed_band(model), model.hand_over.below if model.hand_over else None
    if band and score is not None:
        is_handed = (nw.col(score) >= band[0]) & (nw.col(score) < band[1])
    elif below is not None and top_probability is not None:
        tested = columns_for(spec, "test")
        written_in = top_scale(scale_of(spec, tested), tested.confidence is not None)
        if written_in != scale:
            below = round(below * scale.certainty / written_in.certainty, 12)
        is_handed = nw.col(top_probability) < below
    else:
        return None
    return nw.when(is_handed).then(nw.lit(HANDED)).otherwise(nw.col(model.name))
