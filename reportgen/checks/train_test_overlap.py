"""Test rows were also in the training data."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    if (count := result.facts.ids_in_train) is None:
        return skipped("no_id" if "train" in result.data else "no_train")
    share = count / result.rows.used
    return fired_if(
        share > result.spec.checks.train_test_overlap.max_share, count=count, share=share
    )
