"""The score ranks the positive class lower. It is never flipped silently."""

from reportgen.checks.finding import Finding, fired, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    if "roc_auc" not in result.overall.metrics:
        return skipped("no_score")
    auc = result.overall.metrics["roc_auc"]
    if auc.high is None:
        return skipped("too_few_cases")
    inverted = auc.high < 0.5
    # Swapped probability columns can hide behind a sound average.
    for name, part in result.overall.per_class.items() if not inverted else ():
        own = part.metrics.get("roc_auc")
        if own and own.high is not None and own.high < 0.5:
            return fired("of_class", of_class=name, auc=own.value)
    return fired_if(inverted, auc=auc.value)
