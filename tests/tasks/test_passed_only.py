"""A scorecard whose declined applicants never got an outcome."""

import pytest

from tests.report.support import text_of

# Its Gini is 0.43.
BOOKED = {
    "t": [1, 0] * 4,
    "s": [0.01, 0.01, 0.03, 0.03, 0.06, 0.06, 0.12, 0.12],
    "n": [10, 990, 30, 970, 60, 940, 120, 880],
}
KEYS = {
    "positive_class": 1,
    "threshold": 0.2,
    "scenario": "credit",
    "data": {"test": {"outcomes": "passed_only"}},
}
GINI = {"metric": "gini", "min": 0.2}


@pytest.mark.parametrize(
    ("target", "kind", "verdict"),
    [
        (GINI, "keep", "warn"),
        (GINI | {"min": 0.6}, "falls_short", "fail"),
        ({"metric": "npv", "min": 0.9}, "keep", "warn"),
    ],
)
def test_targets_that_the_approved_settle_give_a_conclusion(audit, target, kind, verdict):
    result = audit(BOOKED, requirements=[target], **KEYS)
    assert (result.conclusion.kind, result.verdict) == (kind, verdict)
    page = text_of(result)
    assert ": among the applicants that were approved," in page
    assert "The cut-off itself is not judged" in page and "To judge the cut-off" in page


@pytest.mark.parametrize(
    "targets",
    [
        [],
        [GINI, {"metric": "recall", "min": 0.5}],
        [GINI, {"metric": "cost_per_case", "max": 1}],
    ],
)
def test_no_target_or_one_on_the_declined_cannot_tell(audit, targets):
    result = audit(BOOKED, requirements=targets, costs={"fp": 1, "fn": 5}, **KEYS)
    assert (result.conclusion.kind, result.conclusion.detail) == ("cannot_tell", "passed_only")
    assert result.verdict == "inconclusive"


def test_too_few_bad_loans_are_not_worded_as_a_recall(audit):
    few = BOOKED | {"n": [1, 99, 1, 97, 2, 94, 4, 88]}
    result = audit(few, requirements=[GINI], **KEYS)
    assert result.conclusion.because == "low_support"
    assert "include only 8 bad applicants" in text_of(result)
