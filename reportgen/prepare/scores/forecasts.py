"""What a model's probabilities give each class, the true one and the likeliest."""

import sys

import narwhals as nw

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.prepare.expressions import balanced_sum, sigmoid
from reportgen.prepare.layout import Model
from reportgen.prepare.rows import Rows
from reportgen.scales import ScoreScale
from reportgen.spec.models import Spec
from reportgen.spec.renames import class_named
from reportgen.tasks import Classes

_EPSILON = sys.float_info.epsilon


def probability_of_class(probabilities: dict[int, str], key_of_class: str) -> nw.Expr:
    """On each row, that of the class whose code is in the column `key_of_class`."""
    terms = probabilities.items()
    return balanced_sum(
        [nw.col(key) * (nw.col(key_of_class) == code).cast(nw.Float64) for code, key in terms]
    )


def probability_of_truth(
    score: str | None, scale: ScoreScale, probabilities: dict[int, str], positive: int | None
) -> nw.Expr | None:
    if probabilities:
        return probability_of_class(probabilities, "truth")
    if score is None or scale.kind == "rank":
        return None
    if_positive = nw.when(nw.col("truth") == positive)
    if scale.kind == "logit":
        return sigmoid(if_positive.then(nw.col(score)).otherwise(nw.col(score) * -1.0))
    probability = scale.probability(nw.col(score))
    return if_positive.then(probability).otherwise(1.0 - probability)


def inside_0_and_1(probability: nw.Expr) -> nw.Expr:
    return (
        nw.when(probability < _EPSILON)
        .then(nw.lit(_EPSILON))
        .when(probability > 1 - _EPSILON)
        .then(nw.lit(1 - _EPSILON))
        .otherwise(probability)
    )


def probability_keys(spec: Spec, rows: Rows, model: Model, classes: Classes) -> dict[int, str]:
    """By class code, in the order of the spec. Empty unless the source has them all."""
    keys: dict[int, str] = {}
    if not all(map(rows.has, model.probabilities.values())):
        return keys
    for label, key in model.probabilities.items():
        if (name := class_named(spec.rename, label, classes.names)) is None:
            raise InputError(
                f"{rows.table.fields[key].spec_key}: {quote(label)} is no class; the classes are "
                f"{listing(classes.names)}.{did_you_mean(label, classes.names)} Correct it."
            )
        if classes.names.index(name) in keys:
            raise InputError(
                f"{rows.table.fields[key].spec_key}: {quote(label)} is a second probability for "
                f"the class {quote(name)}. Check rename, or give their sum as one column."
            )
        keys[classes.names.index(name)] = key
    lacking = [name for code, name in enumerate(classes.names) if code not in keys]
    if keys and lacking:
        at = rows.table.fields[next(iter(keys.values()))].spec_key
        raise InputError(
            f"{rows.table.name}: {at} has no column for the class {listing(lacking)}; it names "
            f"{listing(model.probabilities)}.{did_you_mean(lacking[0], model.probabilities)} Give "
            "every class a column, under the name that the data uses."
        )
    return keys


def likeliest(keys: dict[int, str], top: nw.Expr) -> nw.Expr:
    """The class of the largest probability: the first listed, on a tie."""
    codes = (nw.when(nw.col(key) == top).then(nw.lit(code)) for code, key in keys.items())
    return nw.coalesce(*codes)
