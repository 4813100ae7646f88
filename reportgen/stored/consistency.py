"""What must hold between the fields of a result, for anything to be said from it."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from reportgen.errors import quote
from reportgen.metrics.fairness import DISPARITIES, GROUP_METRICS
from reportgen.metrics.label_sets import describes_label_sets
from reportgen.metrics.registry import METRICS
from reportgen.result.document import Result
from reportgen.result.evaluation import Comparison, Evaluation
from reportgen.result.fairness import Treatment
from reportgen.result.judgements import UNNAMED
from reportgen.result.options import ADJUSTMENTS, CAPACITY, Option, challenger_of
from reportgen.result.thresholds import Advice, Candidate
from reportgen.tasks import OUTCOMES

# A place in the document, and what is wrong there.
Problems = Iterator[tuple[str, str]]
# What sections quote, whatever the headline. Every release measured these.
# A new metric does not join these.
_OF_THE_MATRIX = (
    "accuracy",
    "balanced_accuracy",
    "mcc",
    *(
        f"{average}_{name}"
        for average in ("macro", "micro", "weighted")
        for name in ("precision", "recall", "f1")
    ),
)
_OF_LABEL_SETS = (
    "subset_accuracy",
    "hamming_loss",
    *(name for name in _OF_THE_MATRIX if describes_label_sets(METRICS[name])),
)
_OF_A_CLASS = (
    "precision",
    "recall",
    "specificity",
    "npv",
    "fpr",
    "fnr",
    "f1",
    "fbeta",
    "flag_rate",
)
_OF_A_SCORE = ("roc_auc", "average_precision")
# Other sections than the checklist quote these.
_QUOTED_CHECKS = ("threshold_suboptimal", "costlier_than_baseline", "slice_gap", "miscalibration")


def _lacking(where: str, present: Collection[str], needed: Iterable[str | None]) -> Problems:
    for name in needed:
        if name is not None and name not in present:
            yield where, f"{quote(name)} is missing"


def _evaluation(result: Result, where: str, evaluation: Evaluation) -> Problems:
    has_sets = result.spec.task == "multilabel"
    is_counted = evaluation.confusion or evaluation.hand_over or has_sets or result.spec.is_pending
    if evaluation.weight <= 0 or evaluation.cases <= 0 or not is_counted:
        yield where, "it has no cases"
    if result.spec.is_pending:
        return
    if evaluation.hand_over:
        yield from _lacking(f"{where}.metrics", evaluation.metrics, ["automation_rate"])
    of_positive = () if result.positive_class is None else _OF_A_CLASS
    of_whole = _OF_LABEL_SETS if has_sets else _OF_THE_MATRIX
    yield from _lacking(f"{where}.metrics", evaluation.metrics, (*of_whole, *of_positive))
    yield from _lacking(f"{where}.per_class", evaluation.per_class, [result.positive_class])
    yield from _lacking("classes", result.classes, [*evaluation.confusion, *evaluation.per_class])
    for name, one in evaluation.per_class.items():
        yield from _lacking(f"{where}.per_class.{name}.metrics", one.metrics, _OF_A_CLASS)
    if (evaluation.outcomes is None) != (result.positive_class is None):
        yield f"{where}.outcomes", "it does not agree with positive_class"
    is_priced = "cost_per_case" in evaluation.metrics and not result.knows_only_passed
    if (evaluation.cost is not None) != is_priced:
        yield f"{where}.cost", "it does not agree with cost_per_case"
    if (cost := evaluation.cost) is not None:
        if not cost.without_model():
            yield f"{where}.cost.baselines", "it is empty"
        if cost.cheapest_answer is None:
            yield from _lacking(f"{where}.cost.by_outcome", cost.by_outcome or (), OUTCOMES)
            yield from _lacking(f"{where}.cost.unit", cost.unit or (), OUTCOMES)


def _comparison(result: Result, where: str, comparison: Comparison) -> Problems:
    yield from _evaluation(result, f"{where}.evaluation", comparison.evaluation)
    judged_on = comparison.judged_on if comparison.judged_on in result.registry else None
    yield from _lacking(f"{where}.differences", comparison.differences, [judged_on])
    for metrics in (result.overall.metrics, comparison.evaluation.metrics):
        yield from _lacking(f"{where}.evaluation.metrics", metrics, comparison.differences)
    if live := comparison.in_production:
        yield from _lacking(f"{where}.in_production.differences", live.differences, [judged_on])
        for metrics in (live.metrics, (result.production or result.overall).metrics):
            yield from _lacking(f"{where}.in_production.metrics", metrics, live.differences)
    if comparison.at_flag_rate:
        yield from _comparison(result, f"{where}.at_flag_rate", comparison.at_flag_rate)


def _advice(where: str, advice: Advice | None, candidates: Iterable[Candidate | None]) -> Problems:
    objective = advice.objective if advice and advice.objective in METRICS else None
    if advice:
        yield from _lacking(f"{where}.advice.differences", advice.differences, [objective])
    for candidate in filter(None, candidates):
        yield from _lacking(f"{where}: metrics", candidate.metrics, [*_OF_A_CLASS, objective])


def _option(result: Result, way: str, option: Option) -> Problems:
    where, positions = f"options.{way}", [*range(len(result.requirements)), CAPACITY]
    yield from _lacking("challengers", result.challengers, [challenger_of(way)])
    yield from _treatments(result, f"{where}.fairness", option.fairness)
    if way in ADJUSTMENTS and option.objective in result.registry:
        for measured in (option.differences, option.in_use.metrics):
            yield from _lacking(where, measured, [option.objective])
    has_others = not all(one in positions for one in (*option.meets, *option.misses))
    if has_others or len(option.judged) not in (0, len(result.requirements)):
        yield where, "it names a requirement that is missing"


def _figures(result: Result) -> Problems:
    figures = result.figures
    if figures.points:
        yield from _lacking("overall.metrics", result.overall.metrics, _OF_A_SCORE)
        for side in ("positive", "negative"):
            if len(figures.histogram.get(side, ())) != len(figures.histogram_edges) - 1:
                yield "figures.histogram", "it does not agree with its edges"
    if figures.reliability and not result.facts.calibration:
        yield "facts.calibration", "it is empty"
    yield from _lacking("classes", result.classes, figures.class_curves)
    for name in figures.class_curves:
        measured = result.overall.per_class[name].metrics
        yield from _lacking(f"overall.per_class.{name}.metrics", measured, _OF_A_SCORE)


def _treatments(result: Result, where: str, treatments: Mapping[str, Treatment]) -> Problems:
    if treatments:
        yield from _lacking(where, treatments, result.fairness)
    needed = [name for metric in DISPARITIES for name in (metric.name, metric.rate)]
    for grouping, treatment in treatments.items():
        at = f"{where}.{grouping}.groups"
        yield from _lacking("classes", result.classes, [treatment.favourable, treatment.of_class])
        yield from _lacking(at, treatment.groups, [treatment.reference])
        for name, group in treatment.groups.items():
            yield from _lacking(f"{at}.{name}.metrics", group.metrics, needed)


def _named_groups(result: Result, grouping: object, groups: Iterable[object]) -> Problems:
    treatment = result.fairness.get(str(grouping))
    if treatment is None:
        yield "fairness", f"{quote(str(grouping))} is missing"
    else:
        yield from _lacking(f"fairness.{grouping}.groups", treatment.groups, map(str, groups))


def _fairness(result: Result) -> Problems:
    yield from _treatments(result, "fairness", result.fairness)
    for name, challenger in result.challengers.items():
        yield from _treatments(result, f"challengers.{name}.fairness", challenger.fairness)
    for where, source in (("thresholds", result.thresholds), ("production", result.production)):
        if source and source.advice:
            yield from _treatments(result, f"{where}.advice.fairness", source.advice.fairness)
    for rule in result.requirements:
        if rule.metric in GROUP_METRICS:
            yield from _named_groups(
                result, rule.each, [part.name for part in rule.parts if part.name != UNNAMED]
            )
    for check in result.checks.values():
        if str(check.evidence.get("metric")) in GROUP_METRICS:
            grouping, group = check.evidence.get("grouping"), check.evidence.get("group")
            yield from _named_groups(result, grouping, [group])


def inconsistencies(result: Result) -> Problems:
    overall, is_labelled = result.overall, not result.spec.is_pending
    for field in ("classes", *["headline"] * is_labelled, "checks"):
        if not getattr(result, field):
            yield field, "it is empty"
    majority = result.majority_class if is_labelled else None
    yield from _lacking("classes", result.classes, [result.positive_class, majority])
    by_class = overall.per_class.keys() if is_labelled else result.answer_shares.keys()
    yield from _lacking("overall.per_class", by_class, result.classes)
    yield from _evaluation(result, "overall", overall)
    yield from _lacking("overall.metrics", overall.metrics, result.headline)
    if is_labelled:
        yield from _lacking("majority_baseline", result.majority_baseline, overall.metrics)
    yield from _lacking("checks", result.checks, _QUOTED_CHECKS)
    yield from _lacking("data", result.data, ["test"])
    yield from _lacking("facts.too_small", result.facts.too_small, result.slices)
    yield from _figures(result)
    yield from _fairness(result)

    groups = {f"periods.{name}": evaluation for name, evaluation in result.periods.items()}
    for column, by_value in result.slices.items():
        groups |= {f"slices.{column}.{value}": one for value, one in by_value.items()}
    for where, evaluation in groups.items():
        yield from _evaluation(result, where, evaluation)
        if is_labelled:
            yield from _lacking(f"{where}.metrics", evaluation.metrics, result.headline)
    if result.previous:
        yield from _comparison(result, "previous", result.previous)
        yield from _lacking("slices", result.slices, result.previous.slices)
        for column, compared in result.previous.slices.items():
            yield from _lacking(f"slices.{column}", result.slices.get(column, ()), compared)
    for name, challenger in result.challengers.items():
        yield from _comparison(result, f"challengers.{name}", challenger)
    for way, option in result.options.items():
        yield from _option(result, way, option)
    if thresholds := result.thresholds:
        candidates = [value for _, value in thresholds if isinstance(value, Candidate)]
        yield from _advice("thresholds", thresholds.advice, candidates)
        yield from _advice("thresholds.by_label", None, thresholds.by_label.values())
        yield from _lacking("classes", result.classes, thresholds.by_label)
    if production := result.production:
        yield from _advice("production", production.advice, [production.recommended])
        yield from _lacking("production.metrics", production.metrics, _OF_A_CLASS)
    for index, rule in enumerate(result.requirements):
        if rule.min is None and rule.max is None:
            yield f"requirements.{index}", "it has no bar"
        if (rule.each or rule.each_class) and not rule.parts and rule.status != "pending":
            yield f"requirements.{index}.parts", "it is empty"
    for subject in (result.conclusion, *result.conclusion.actions):
        if subject.requirement not in (None, *range(len(result.requirements))):
            yield "conclusion", "it names a requirement that is missing"
        yield from _lacking("challengers", result.challengers, [subject.challenger])
        yield from _lacking("options", result.options, [subject.option])
        yield from _lacking("classes", result.classes, [subject.of_class])
