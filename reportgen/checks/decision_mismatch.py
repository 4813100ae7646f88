"""The logged decision disagrees with the score and the threshold."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    count = result.facts.mismatched_decisions
    if count is None:
        return skipped("no_threshold" if result.spec.threshold is None else "no_logged_decision")
    share = count / result.overall.cases
    return fired_if(
        share > result.spec.checks.decision_mismatch.max_share, count=count, share=share
    )
