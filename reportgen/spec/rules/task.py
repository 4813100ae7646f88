"""Which keys fit the task, the hand-over and a threshold on the loss."""

from reportgen.errors import quote
from reportgen.labels import canonical, match
from reportgen.spec.answers import (
    ModelColumns,
    hand_over_of,
    has_confidence,
    has_logged_answer,
    tested_columns,
    top_k_of,
)
from reportgen.spec.models import Spec
from reportgen.spec.scores import audited_scale, first_outside, scale_of
from reportgen.spec.sources import Columns
from reportgen.spec.thresholds import ThresholdOnLoss
from reportgen.spec.tree import KeyPath, Problems


def _models(spec: Spec) -> dict[KeyPath, ModelColumns]:
    challengers: dict[KeyPath, ModelColumns] = {
        ("challengers", name): challenger for name, challenger in spec.challengers.items()
    }
    return {("columns",): tested_columns(spec), **challengers}


def task_problems(spec: Spec) -> Problems:
    if spec.task == "ordinal" and spec.classes is None:
        yield ("task",), "ordinal needs the order of the classes. List them under classes."
    if spec.task == "binary" and spec.classes and len(spec.classes) != 2:
        yield ("task",), f"binary needs two classes, and classes has {len(spec.classes):,}."
    if spec.task in ("multiclass", "ordinal"):
        for at, model in _models(spec).items():
            if model.score is not None and not has_logged_answer(model):
                yield (
                    (*at, "score"),
                    f"a score decides only between two classes, which does not fit task: "
                    f"{spec.task}. Name the model's answer as prediction, or remove task.",
                )
        if spec.threshold is not None and spec.positive_class is None:
            yield ("threshold",), f"does not fit task: {spec.task}. Remove one of the two."


def top_problems(spec: Spec) -> Problems:
    wanted, tested = top_k_of(spec), tested_columns(spec)
    if spec.top_k is not None and tested.top is None and tested.probabilities is None:
        yield ("top_k",), "needs ranked answers. Set columns.top or columns.probabilities."
    for at, model in _models(spec).items():
        if wanted and isinstance(model.top, list) and len(model.top) < wanted:
            yield (
                (*at, "top"),
                f"names {len(model.top)} columns, and top_k is {wanted}. Name more, or lower it.",
            )


def _outside_scale(spec: Spec, key: str, cuts: list[float]) -> Problems:
    tested = tested_columns(spec)
    # Without a confidence, `below` cuts the probabilities, whatever the score beside them.
    scale = scale_of(spec, Columns() if key == "below" and not tested.confidence else tested)
    if (cut := first_outside(scale, cuts)) is not None:
        yield (
            ("hand_over", key),
            f"{cut:g} is outside 0 to {scale.certainty:g}. Write it in the units of the "
            "model's own numbers, which score_kind names.",
        )


def _band_problems(spec: Spec, band: list[float]) -> Problems:
    at, tested = ("hand_over", "between"), tested_columns(spec)
    if tested.score is None and not has_confidence(tested):
        yield at, "is a band of scores. Set columns.score, or remove this."
    elif spec.positive_class is None or spec.task in ("multiclass", "ordinal"):
        yield at, "needs two classes and positive_class. With more classes, use below."
    if spec.threshold is not None:
        yield ("threshold",), "has no effect, since hand_over.between ends where flagging begins."
    yield from _outside_scale(spec, "between", band)
    for name, challenger in spec.challengers.items():
        rule = hand_over_of(spec, challenger)
        if rule and rule.between and scale_of(spec, challenger) != scale_of(spec, tested):
            yield (
                ("challengers", name),
                "its score is on another scale than hand_over.between. Give it a threshold.",
            )


def hand_over_problems(spec: Spec) -> Problems:
    rule, tested = spec.hand_over, tested_columns(spec)
    if rule is None:
        return
    is_logged = spec.data.test.matrix or any(map(has_logged_answer, _models(spec).values()))
    if rule.predictions and not is_logged:
        yield ("hand_over", "predictions"), "are logged answers. Set columns.prediction."
    for label in rule.predictions:
        if match(canonical(label), [*(spec.classes or ()), *filter(None, [spec.positive_class])]):
            yield ("hand_over", "predictions"), is_a_class(label)
    if rule.below is not None and not has_confidence(tested):
        yield (
            ("hand_over", "below"),
            "needs columns.confidence or columns.probabilities. For a score, use between.",
        )
    elif rule.below is not None:
        yield from _outside_scale(spec, "below", [rule.below])
    if rule.between is not None:
        yield from _band_problems(spec, rule.between)
    if rule.cost is not None and spec.costs is None:
        yield ("hand_over", "cost"), "needs costs, to weigh a review against a mistake. Add them."
    if rule.accuracy < 1 and spec.costs is None:
        yield (
            ("hand_over", "accuracy"),
            "needs costs, to put a price on a person's mistakes. Add them, or remove this.",
        )
    if rule.cost is None and spec.costs is not None:
        yield ("hand_over",), "with costs, it needs cost. Say what one review costs."
    if spec.max_flag_rate is not None:
        yield ("max_flag_rate",), "does not go with hand_over. Use hand_over.max_rate."


def is_a_class(label: str) -> str:
    return (
        f"{quote(label)} is also a class, so that answer could be a decision or a hand-over. "
        "Remove it here, or give the class another name under rename.truth."
    )


def loss_threshold_problems(spec: Spec) -> Problems:
    if isinstance(spec.threshold, ThresholdOnLoss) and audited_scale(spec).kind == "rank":
        yield ("threshold", "times"), "needs a probability, and score_kind is rank. Use a number."
    for name, challenger in spec.challengers.items():
        rule = spec.threshold_of(challenger)
        is_rank = scale_of(spec, challenger).kind == "rank"
        if isinstance(rule, ThresholdOnLoss) and is_rank and not has_logged_answer(challenger):
            yield ("challengers", name), "a rank gives no expected loss. Give it a threshold."
