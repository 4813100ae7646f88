"""An id appears on more than one test row."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    if (count := result.facts.repeated_ids) is None:
        return skipped("no_id")
    share = count / result.rows.used
    return fired_if(share > result.spec.checks.duplicate_ids.max_share, count=count, share=share)
