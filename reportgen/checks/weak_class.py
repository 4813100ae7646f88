"""One class does far worse than the overall figure suggests."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result
from reportgen.stats.significance import binomial_at_most, holm


def check(result: Result) -> Finding:
    overall = result.overall
    accuracy = overall.metrics["accuracy"].value or 0.0
    recalls = {
        name: recall
        for name, part in overall.per_class.items()
        if (recall := part.metrics["recall"].value) is not None
    }
    if len(recalls) < 2:
        return skipped("one_class")
    cases = [overall.per_class[name].cases for name in recalls]
    p_values = holm(
        [binomial_at_most(r * n, n, accuracy) for r, n in zip(recalls.values(), cases, strict=True)]
    )
    weak = [
        name
        for name, p_value in zip(recalls, p_values, strict=True)
        if accuracy - recalls[name] >= result.spec.checks.weak_class.max_gap
        and p_value < 1 - result.spec.confidence
    ]
    worst = min(weak or recalls, key=recalls.__getitem__)
    return fired_if(
        bool(weak), of_class=worst, recall=recalls[worst], accuracy=accuracy, weak=len(weak)
    )
