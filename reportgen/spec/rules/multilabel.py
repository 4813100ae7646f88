"""What `task: multilabel` needs and refuses, and what only that task accepts."""

from collections.abc import Iterator

from reportgen.metrics.label_sets import describes_label_sets, is_mean_of_scores
from reportgen.spec.answers import ModelColumns, metric_uses, tested_columns
from reportgen.spec.models import Challenger, Spec
from reportgen.spec.thresholds import ThresholdByLabel
from reportgen.spec.tree import KeyPath, Problems

_REFUSED = "does not fit task: multilabel."
_ONE_LABEL = "Remove it, or audit one label in a spec of its own, with two classes."
_AS_PROBABILITIES = "Remove it, and give each label's probability under probabilities."
# Each with its reason, and its cure.
_KEYS = {
    "own_metrics": f"They are of one class against the rest. {_ONE_LABEL}",
    "positive_class": "Every label is its own positive class. Remove it; a requirement can name "
    "a label as class.",
    "hand_over": f"A case has no one confidence or answer to hand it over by. {_ONE_LABEL}",
    "top_k": "A case may have any number of labels. Remove it, and set threshold.",
    "max_flag_rate": "Each label has a flag rate of its own. Remove it, and require flag_rate "
    "with class or each_class.",
    "production_prevalence": f"It is the share of one positive class. {_ONE_LABEL}",
    "meanings": f"They name the outcomes of one positive class. {_ONE_LABEL}",
    "fairness": f"It compares groups on one favourable answer. {_ONE_LABEL} To compare groups, "
    "list them under slices.",
}
_COLUMNS = {
    "score": f"One number cannot rank several labels. {_AS_PROBABILITIES}",
    "confidence": f"It is that of one answer. {_AS_PROBABILITIES}",
    "top": "It ranks answers of which one is right. Name the given labels as prediction.",
}


def _models(spec: Spec) -> Iterator[tuple[KeyPath, ModelColumns]]:
    """As they are written, without what they inherit."""
    yield ("columns",), spec.columns
    for role, source in spec.data.by_role().items():
        yield ("data", role, "columns"), source.columns
        if source.labels is not None:
            yield ("data", role, "labels", "columns"), source.labels.columns
    for name, challenger in spec.challengers.items():
        yield ("challengers", name), challenger


def _deciders(spec: Spec) -> Iterator[tuple[KeyPath, Spec | Challenger]]:
    yield (), spec
    for name, challenger in spec.challengers.items():
        yield ("challengers", name), challenger


def _of_other_tasks(spec: Spec) -> Problems:
    cure = "needs task: multilabel. Set that, or"
    if spec.label_separator is not None:
        yield ("label_separator",), f"{cure} remove this."
    for at, model in _models(spec):
        for key in ("truth", "prediction"):
            if isinstance(getattr(model, key, None), dict):
                yield (*at, key), f"a column for each label {cure} name one column."
    for at, decider in _deciders(spec):
        if isinstance(decider.threshold, ThresholdByLabel):
            yield (*at, "threshold", "by_label"), f"{cure} give one number."
    for at, name, _ in metric_uses(spec):
        if spec.registry[name].needs == "label_sets":
            yield at, f"{name} {cure} use accuracy."


def _refused_keys(spec: Spec) -> Iterator[tuple[KeyPath, str]]:
    for key, cure in _KEYS.items():
        if getattr(spec, key) not in (None, {}):
            yield (key,), cure
    for at, model in _models(spec):
        for key, cure in _COLUMNS.items():
            if getattr(model, key, None):
                yield (*at, key), cure
    for at, decider in _deciders(spec):
        if decider.score_direction == "lower":
            yield (*at, "score_direction"), "A high score must speak for its label. Reverse them."
    for role, source in spec.data.by_role().items():
        if role == "previous" and source.outcomes == "passed_only":
            yield ("data", role, "outcomes"), f"It is about one positive class. {_ONE_LABEL}"
        if source.matrix is not None:
            cure = "Give a row for each case, or for each pair of sets."
            yield ("data", role, "matrix"), f"It has one class for each case. {cure}"
    if spec.costs and spec.costs.matrix is not None:
        cure = "Give fp and fn, which price each label."
        yield ("costs", "matrix"), f"It prices one class taken for another, not a set. {cure}"
    for outcome in ("tp", "tn"):
        if spec.costs and outcome in spec.costs.from_columns:
            yield ("costs", outcome), "Only fp and fn may be columns. Give a number."


def _answers(model: ModelColumns, threshold: object, at: KeyPath) -> Problems:
    if model.prediction is None and model.probabilities is None:
        yield at, "name the model's answer: prediction or probabilities."
    elif model.prediction is None and threshold is None:
        yield (*at, "probabilities"), "need a threshold to give labels. Add threshold: 0.5."


def _sources(spec: Spec) -> Problems:
    test = tested_columns(spec)
    reads_sets = any(isinstance(one.prediction, str) for one in spec.challengers.values())
    for role, source in spec.data.by_role().items():
        columns = spec.columns.overridden(source.columns)
        at: KeyPath = ("columns",) if role == "test" else ("data", role, "columns")
        # What is wrong with inherited columns is said once, of the test data.
        is_own = role == "test" or columns != test
        truth = columns.overridden(source.labels.columns).truth if source.labels else columns.truth
        if is_own and truth is None:
            yield (*at, "truth"), "is required. Name the column of the sets, or one for each label."
        if is_own and role in ("test", "previous"):
            yield from _answers(columns, spec.threshold, at)
        if role == "validation" and None in (columns.probabilities, test.probabilities):
            yield ("data", role), "has no effect without probabilities. Name them, or remove this."
        has_sets = isinstance(truth, str) or isinstance(columns.prediction, str)
        reads_sets |= has_sets
        if has_sets and (source.missing or (source.labels and source.labels.missing)):
            yield (
                ("data", role, "missing"),
                "would turn those values into empty sets. Leave such rows out under where.",
            )
    if spec.label_separator is not None and not reads_sets:
        yield ("label_separator",), "has no effect where each label has a column. Remove it."
    if spec.answers and not any(isinstance(one.prediction, str) for _, one in _models(spec)):
        yield ("answers",), "has no effect unless prediction is one column of sets. Remove it."


def _columns(spec: Spec) -> Problems:
    for at, model in _models(spec):
        for key in ("truth", "prediction", "probabilities"):
            given = getattr(model, key, None)
            if isinstance(given, dict) and len(given) < 2:
                yield (*at, key), "needs two labels or more. For one, remove task."


def _thresholds(spec: Spec) -> Problems:
    challengers = spec.challengers
    for name, challenger in challengers.items():
        threshold = spec.threshold_of(challenger)
        yield from _answers(challenger, threshold, ("challengers", name))
    for at, decider in _deciders(spec):
        models = [decider] if isinstance(decider, Challenger) else [m for _, m in _models(spec)]
        for key in ("threshold", "score_kind"):
            is_set = getattr(decider, key) not in (None, "probability")
            if is_set and not any(model.probabilities for model in models):
                yield (*at, key), "has no effect without probabilities. Remove it."


def _metrics(spec: Spec) -> Problems:
    tested = tested_columns(spec)
    for at, name, of_labels in metric_uses(spec):
        if name in spec.own_metrics:
            continue
        metric = spec.registry[name]
        if not of_labels and not describes_label_sets(metric):
            cure = "Use macro_f1, micro_f1, subset_accuracy or hamming_loss."
            if metric.has_class_values:
                cure = "Require it with class or each_class."
            if f"macro_{name}" in spec.registry:
                cure += f" Or use macro_{name} or micro_{name}."
            yield at, f"{name} has no value for whole sets of labels. {cure}"
        elif is_mean_of_scores(metric) and tested.probabilities is None:
            yield at, f"{name} needs columns.probabilities. Add that."
        elif metric.needs == "probability" and spec.score_kind == "rank":
            yield at, f"{name} needs probabilities, and score_kind is rank. Remove one of the two."
        elif metric.needs == "price" and tested.price is None:
            yield at, f"{name} needs columns.price. Add that."
        elif metric.judges_costs and spec.costs is None:
            yield at, f"{name} needs costs. Add that."


def multilabel_problems(spec: Spec) -> Problems:
    if spec.task != "multilabel":
        yield from _of_other_tasks(spec)
        return
    refused = [(at, f"{_REFUSED} {cure}") for at, cure in _refused_keys(spec)]
    yield from refused
    yield from _columns(spec)
    # These would ask for what a refused key stands in for.
    if not refused:
        yield from _sources(spec)
        yield from _thresholds(spec)
        yield from _metrics(spec)
