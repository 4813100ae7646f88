"""A column that names several models, whose rows must not be pooled."""

import re

from reportgen.labels import natural_order, normalize
from reportgen.propose import names
from reportgen.propose.names import hint
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.repeats import Repeated, folds_in, has_equal_parts, unique_id
from reportgen.propose.scorings import FEW_ROWS

_ALGORITHM = re.compile(
    r"xgb|l(ight)?gbm|catboost|boost(ing|ed)|adaboost|random.?forest|rand_forest|decision.?tree"
    r"|logistic.?reg|log.?reg|naive.?bayes|classif\.|rpart|glm|classifier"
    r"|(?<![a-z])(rf|svm|svc|knn|gbm|mlp|lda)(?![a-z])"
)
# These also name who wrote a text that is judged, so they tell only on the same cases.
_NETWORK = re.compile(r"gpt|claude|llama|gemini|mistral|qwen|bert|resnet")
_BASELINE = "featureless dummy baseline null majority"
_MOST_MODELS = 200
# A model may have failed on a few cases.
_NEARLY_ALL = 0.8


def _mostly(pattern: re.Pattern[str], column: Column) -> bool:
    return 2 * sum(bool(pattern.search(normalize(v))) for v in column.counts) >= len(column.counts)


def _few_valued(free: list[Column]) -> list[Column]:
    few = [c for c in free if len(set(c.sample)) <= _MOST_MODELS]
    return [column for column in few if len(column.counts.keys() - {""}) > 1]


def _meets_every_case(profile: TableProfile, column: Column, repeated: Repeated | None) -> bool:
    if repeated is None or not repeated.is_one_case:
        return False
    least = _NEARLY_ALL * repeated.ids
    if min(column.counts.values()) < least:
        return False
    return profile.distinct(repeated.column, column) >= least * len(column.counts)


def _parts_one_case(
    profile: TableProfile, column: Column, repeated: Repeated | None, folds: list[Column]
) -> bool:
    """One row of one fold under several values, as where a race dropped some settings early."""
    if repeated is None or not repeated.is_row_index:
        return False
    case = [repeated.column, *folds]
    return profile.distinct(*case, column) > profile.distinct(*case)


def models_in(
    profile: TableProfile, free: list[Column], truth: list[Column], repeated: Repeated | None
) -> Column | None:
    """A name is not enough, since cars have models too. Models answer the same cases."""
    folds, own_id = folds_in(free), unique_id(profile, free)
    has_own_cases = own_id is not None and not names.is_row_index(own_id.name)
    # caret and tidymodels give each tuned setting a column, under any name.
    is_resampled = bool(folds) and repeated is not None and repeated.is_row_index
    few = [column for column in _few_valued(free) if column not in folds]
    for column in sorted(few, key=lambda column: -hint(column.name, names.MODEL)):
        is_named, is_algorithm = hint(column.name, names.MODEL), _mostly(_ALGORITHM, column)
        if is_named and (is_algorithm or names.is_model_version(column.name)):
            return column
        is_likely = is_named or is_algorithm or _mostly(_NETWORK, column)
        if (is_likely or is_resampled) and _meets_every_case(profile, column, repeated):
            return column
        if is_likely and _parts_one_case(profile, column, repeated, folds):
            return column
        if is_likely and not has_own_cases and has_equal_parts(profile, column, truth):
            return column
    return None


def possible_models(
    profile: TableProfile, free: list[Column], truth: list[Column], repeated: Repeated | None
) -> list[Column]:
    """Columns with the name or the shape of one that names models, but not both."""
    folds = folds_in(free)
    return [
        column
        for column in _few_valued(free)
        if column not in folds
        if hint(column.name, "model learner algorithm classifier llm 模型")
        or _meets_every_case(profile, column, repeated)
        or (min(column.counts.values()) >= FEW_ROWS and has_equal_parts(profile, column, truth))
    ]


def audited_model(column: Column) -> str:
    """The latest version, or else the first. The best on these rows would flatter itself."""
    values = [value for value in dict.fromkeys([*column.sample, *column.counts]) if value]
    if names.is_model_version(column.name):
        return max(values, key=natural_order)
    return min(values, key=lambda value: bool(hint(value, _BASELINE)))
