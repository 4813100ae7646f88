"""Which columns a source must give for sets of labels, under which keys."""

from dataclasses import dataclass

from reportgen.escapes import printable
from reportgen.prepare.layout import AUDITED, model_key, probability_key
from reportgen.sources.base import Field
from reportgen.spec.models import Challenger, Spec
from reportgen.spec.rules import columns_for, named_probabilities
from reportgen.spec.sources import Columns
from reportgen.spec.thresholds import Threshold
from reportgen.spec.tree import KeyPath

# One column of sets, or a column for each label as the spec writes it.
SetFields = Field | dict[str, Field]


@dataclass(frozen=True)
class SetModel:
    logged: SetFields | None
    scores: dict[str, Field]
    threshold: Threshold | None
    threshold_at: KeyPath


@dataclass(frozen=True)
class SetLayout:
    truth: SetFields
    models: list[SetModel]

    @property
    def true_fields(self) -> list[Field]:
        return _listed(self.truth)

    @property
    def model_fields(self) -> list[Field]:
        given = [fields for model in self.models for fields in (model.logged, model.scores)]
        return [field for fields in given if fields for field in _listed(fields)]


def _listed(fields: SetFields) -> list[Field]:
    return [fields] if isinstance(fields, Field) else list(fields.values())


def _set_fields(key: str, columns: str | dict[str, str], at: str) -> SetFields:
    if isinstance(columns, str):
        return Field(key, columns, "text", at, nested=True, holds_sets=True)
    return {
        label: Field(f"{key}_{index}", column, "text", at)
        for index, (label, column) in enumerate(columns.items())
    }


def _model(spec: Spec, role: str, key: str, given: Columns | Challenger, at: KeyPath) -> SetModel:
    named = printable(".".join(map(str, at)))
    # Thresholds are chosen from scores alone; an earlier period may have kept only its decisions.
    needs_scores = role != "previous" or given.prediction is None
    at_scores = f"{named}.probabilities"
    scores = {
        label: Field(probability_key(key, index), column, "number", at_scores, needs_scores)
        for index, (label, column) in enumerate(named_probabilities(given).items())
    }
    logged = None
    if given.prediction is not None and role != "validation":
        logged = _set_fields(f"{key}_text", given.prediction, f"{named}.prediction")
    if isinstance(given, Challenger) and given.threshold is not None:
        return SetModel(logged, scores, given.threshold, (*at, "threshold"))
    return SetModel(logged, scores, spec.threshold, ("threshold",))


def set_layout(spec: Spec, role: str) -> SetLayout:
    columns, late = columns_for(spec, role), spec.data.by_role()[role].labels
    truth = columns.overridden(late.columns).truth if late else columns.truth
    assert truth is not None
    models = [] if role == "train" else [_model(spec, role, AUDITED, columns, ("columns",))]
    if role == "test":
        for index, (name, challenger) in enumerate(spec.challengers.items(), start=1):
            models.append(_model(spec, role, model_key(index), challenger, ("challengers", name)))
    at = f"data.{role}.labels.columns.truth" if late else "columns.truth"
    return SetLayout(_set_fields("true_labels", truth, at), models)
