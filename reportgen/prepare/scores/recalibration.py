"""`recalibrate`, in columns of its own: the model's numbers are inspected as it wrote them."""

from typing import NamedTuple

import narwhals as nw

from reportgen.prepare.expressions import probability_of, sigmoid
from reportgen.prepare.layout import AUDITED, Model
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.hand_over import top_scale
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.spec.models import Spec, refusal
from reportgen.spec.recalibration import Recalibrate
from reportgen.spec.rules.validation import ONE_RISK
from reportgen.tasks import Classes


class Numbers(NamedTuple):
    """The keys of a model's internal score, its probabilities by code, and its confidence."""

    score: str | None
    by_class: dict[int, str]
    confidence: str | None


def _on_the_line(score: nw.Expr, scale: ScoreScale, line: Recalibrate) -> nw.Expr:
    """An internal score. A certain one stays certain, and one out of range stays to be refused."""
    if not scale.is_share:
        return score * line.slope + line.intercept
    impossible, certain = scale.ends
    # Both engines may take the logarithm of rows that the condition leaves out.
    for_it, against = (gap.clip(1e-300, None) for gap in (score - impossible, certain - score))
    logit = (for_it.log() - against.log()) * line.slope + line.intercept
    moved = scale.internal(sigmoid(scale.for_user(logit)) * scale.certainty)
    return nw.when(score.is_between(impossible, certain, "none")).then(moved).otherwise(score)


def recalibrated(spec: Spec, rows: Rows, model: Model, classes: Classes, given: Numbers) -> Numbers:
    """Only the audited model's, in whichever source holds them."""
    line, positive = spec.recalibrate, classes.positive
    if line is None or model.name != AUDITED or positive is None:
        return given
    score, by_class, confidence = given
    if len(by_class) > 2 or (confidence and not score):
        raise refusal(spec, ("recalibrate",), ONE_RISK)
    if line.changes_nothing:
        return given
    if score is not None:
        moved, score = _on_the_line(nw.col(score), model.scale, line), f"{AUDITED}_recalibrated"
        rows.add(**{score: moved})
    if by_class:
        moved = _on_the_line(nw.col(by_class[positive]), PROBABILITY, line)
        by_class = {code: f"{key}_recalibrated" for code, key in by_class.items()}
        rows.add(**{by_class[positive]: moved})
        rows.add(**{by_class[1 - positive]: 1.0 - nw.col(by_class[positive])})
    if confidence and score:
        risk, confidence = probability_of(nw.col(score), model.scale), f"{confidence}_recalibrated"
        of_answer = nw.when(nw.col(model.name) == positive).then(risk).otherwise(1.0 - risk)
        rows.add(**{confidence: of_answer * top_scale(model.scale, True).certainty})
    return Numbers(score, by_class, confidence)
