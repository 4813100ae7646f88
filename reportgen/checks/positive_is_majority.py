"""The positive class is the clear majority."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    if result.positive_class is None:
        return skipped("no_positive_class")
    share = result.overall.per_class[result.positive_class].support / result.overall.weight
    return fired_if(share > result.spec.checks.positive_is_majority.max_share, share=share)
