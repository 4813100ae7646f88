"""What the spec says about each model's answers: their columns, and which are handed over."""

from collections.abc import Iterator
from typing import NamedTuple

from reportgen.spec.free_text import FreeText
from reportgen.spec.hand_over import HandOver
from reportgen.spec.models import Challenger, Spec
from reportgen.spec.sources import Columns
from reportgen.spec.tree import KeyPath, Problems
from reportgen.tasks.scenarios import SCENARIOS

ModelColumns = Columns | Challenger
_USUAL_TOP = 3


class MetricUse(NamedTuple):
    at: KeyPath
    name: str
    # It is asked of single classes, and not of the whole.
    per_class: bool


def tested_columns(spec: Spec) -> Columns:
    """Those that the spec names for the test data. A matrix has none."""
    return spec.columns.overridden(spec.data.test.columns)


def metric_uses(spec: Spec) -> Iterator[MetricUse]:
    """Each place where the spec names a metric."""
    uses = [
        MetricUse(("metrics", index), name, per_class=False)
        for index, name in enumerate(spec.metrics or ())
    ]
    for index, rule in enumerate(spec.requirements):
        per_class = rule.each_class or rule.of_class is not None
        uses.append(MetricUse(("requirements", index, "metric"), rule.metric, per_class))
    yield from (use for use in uses if use.name not in spec.own_metrics)
    # What such a metric lacks is said once, where it is defined.
    for name in spec.own_metrics:
        of_classes = {use.per_class for use in uses if use.name == name}
        yield MetricUse(("own_metrics", name), name, per_class=of_classes == {True})


def named_metrics(spec: Spec) -> set[str]:
    return {use.name for use in metric_uses(spec)}


def wanted_metrics(spec: Spec) -> set[str]:
    """Those that the spec names, or that its scenario shows."""
    of_scenario = SCENARIOS[spec.scenario].also_shown if spec.scenario else ()
    return {*named_metrics(spec), *of_scenario}


def top_k_of(spec: Spec) -> int | None:
    """None unless the spec asks about more than the first answer."""
    top = tested_columns(spec).top
    if spec.top_k is not None:
        return spec.top_k
    if isinstance(top, list):
        return len(top)
    return _USUAL_TOP if top or "top_k_accuracy" in named_metrics(spec) else None


def top_columns(spec: Spec, model: ModelColumns) -> list[str]:
    """For each answer, best first. One column of lists holds them all."""
    wanted = top_k_of(spec) or 1
    if isinstance(model.top, str):
        return [model.top] * wanted
    return (model.top or [])[:wanted]


def has_logged_answer(model: ModelColumns) -> bool:
    return model.prediction is not None or model.top is not None


def has_confidence(model: ModelColumns) -> bool:
    return model.confidence is not None or model.probabilities is not None


def free_text_of(spec: Spec, model: ModelColumns) -> FreeText | None:
    """None where its answers are plain labels."""
    return model.answers.over(spec.answers) if isinstance(model, Challenger) else spec.answers


def idle_free_text(spec: Spec) -> Problems:
    for name, challenger in spec.challengers.items():
        at = ("challengers", name, "answers")
        if challenger.answers.over(None) is None:
            continue
        if isinstance(challenger.prediction, dict):
            yield at, "has no effect unless prediction is one column of sets. Remove it."
        elif not has_logged_answer(challenger):
            yield at, "has no effect without its prediction. Name that column, or remove this."


def hand_over_of(spec: Spec, model: ModelColumns) -> HandOver | None:
    """A challenger shares the cut or the band only where it has the number that they cut."""
    rule = spec.hand_over
    if rule is None or not isinstance(model, Challenger):
        return rule
    has_own_rule = model.threshold is not None
    has_number = has_confidence(model) or (rule.between is not None and model.score is not None)
    if has_number and not (has_own_rule and rule.between):
        return rule
    return rule.model_copy(update={"below": None, "between": None})
