"""Accuracy is no better than always answering the majority class."""

from reportgen.checks.finding import Finding, fired_if, silent, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    overall = result.overall
    if sum(part.cases > 0 for part in overall.per_class.values()) < 2:
        return skipped("one_class")
    accuracy = overall.metrics["accuracy"].value or 0.0
    baseline = result.majority_baseline["accuracy"] or 0.0
    evidence = {"accuracy": accuracy, "baseline": baseline, "majority": result.majority_class}
    # A model that is tuned to its costs rightly gives up accuracy.
    if overall.cost and all(
        overall.cost.total < cost for cost in overall.cost.without_model().values()
    ):
        return silent(**evidence)
    return fired_if(
        accuracy <= baseline + result.spec.checks.accuracy_trap.min_gain + 1e-12, **evidence
    )
