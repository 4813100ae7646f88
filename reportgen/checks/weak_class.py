"""One class does far worse than the overall figure suggests."""

from reportgen.checks.check import Bearing, Check, Finding, Step, fired, silent, skipped
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.result.options import BY_COST
from reportgen.spec.check_settings import WeakClass
from reportgen.stats.significance import binomial_at_most, holm, is_significant

# A smaller class is never singled out. `low_support` reports it.
FEWEST_CASES = 10


class Evidence(CheckEvidence):
    of_class: str | None = None
    recall: float | None = None
    accuracy: float | None = None
    weak: int | None = None
    mistakes: float | None = None
    cases: int | None = None


def _is_settled_by_spec(audit: Measurements, settings: WeakClass) -> bool:
    """With two classes the gap restates a trade-off, which the spec may judge in its own terms."""
    spec = audit.spec
    has_aim = bool(spec.costs or spec.scenario or spec.requirements)
    return audit.task.flags_or_passes and has_aim and not settings.model_fields_set


def _harm(audit: Measurements, name: str) -> tuple[float, float]:
    return audit.facts.mistake_costs.get(name, 0.0), audit.overall.per_class[name].outcomes.fn


def _none_is_weak(audit: Measurements, recalls: dict[str, float], accuracy: float) -> Finding:
    enough = max(audit.spec.checks.low_support.min_cases, FEWEST_CASES)
    large = [name for name in recalls if audit.overall.per_class[name].cases >= enough]
    if len(large) < 2:
        return silent("small_classes", Evidence(accuracy=accuracy, weak=0))
    weakest = min(large, key=recalls.__getitem__)
    evidence = Evidence(of_class=weakest, recall=recalls[weakest], accuracy=accuracy, weak=0)
    if recalls[weakest] > min(recalls.values()):
        return silent("among_large", Evidence(cases=enough) | evidence)
    return silent("pass", evidence)


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.weak_class
    classes = audit.overall.per_class
    # With one label for each case, this is accuracy.
    accuracy = audit.overall.metrics["micro_recall"].value or 0.0
    recalls = {
        name: recall
        for name, one in classes.items()
        if (recall := one.metrics["recall"].value) is not None
    }
    if len(recalls) < 2:
        return skipped("one_class")
    effects = audit.facts.clusters.design_effects if audit.facts.clusters else {}
    cases = {name: audit.overall.decided_cases(name) for name in recalls}
    effective = {
        name: audit.overall.effective_cases(name) / effects.get(name, 1.0) for name in recalls
    }
    alone = [
        binomial_at_most(recall * effective[name], effective[name], accuracy)
        for name, recall in recalls.items()
    ]
    weak = [
        name
        for name, p_value in zip(recalls, holm(alone), strict=True)
        if accuracy - recalls[name] >= settings.max_gap
        and cases[name] >= FEWEST_CASES
        and is_significant(p_value, 1 - audit.spec.confidence)
    ]
    if not weak:
        return _none_is_weak(audit, recalls, accuracy)
    worst = max(weak, key=lambda name: _harm(audit, name))
    evidence = Evidence(of_class=worst, recall=recalls[worst], accuracy=accuracy)
    if _is_settled_by_spec(audit, settings):
        return silent("trade_off", evidence)
    return fired("found", Evidence(weak=len(weak), mistakes=classes[worst].outcomes.fn) | evidence)


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """With two classes, a weak one only restates where the threshold is."""
    return Bearing.NONE if audit.task.flags_or_passes else Bearing.ATTENTION


def _cause(audit: Measurements, name: str) -> str | None:
    """What more training would not mend."""
    answers, now = audit.overall.confusion.get(name, {}), audit.overall.per_class[name]
    refused = sum(weight for answer, weight in answers.items() if answer not in audit.classes)
    if refused > now.outcomes.fn / 2:
        return "refusals"
    before = audit.previous.evaluation.per_class.get(name) if audit.previous else None
    least_before = (before.metrics["recall"].low or 0.0) if before else 0.0
    return "fell" if least_before > (now.metrics["recall"].high or 1.0) else None


def _is_helped_by_costs(audit: Measurements, name: str) -> bool:
    """Whether the urged rule gets more of that class right, with no training."""
    option = audit.options.get(BY_COST)
    if option is None or not option.urged:
        return False
    then, today = (one.confusion.get(name, {}).get(name, 0) for one in (option, audit.overall))
    return then > today


def _action(audit: Measurements, outcome: CheckResult) -> Step | None:
    if audit.task.flags_or_passes and outcome.status != "fail":
        return None
    name = Evidence.of(outcome).of_class
    cause = _cause(audit, name) if name else None
    if name and not cause and _is_helped_by_costs(audit, name):
        return None
    return Step(cause, topic=("class", name))


CHECK = Check(
    "weak_class",
    measure,
    bearing=_bearing,
    action=_action,
    section="classes",
    needs_all_outcomes=True,
)
