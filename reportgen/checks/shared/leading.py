"""Which of several missed targets is the news."""

from reportgen.checks import fairness_gap, unknown_prediction
from reportgen.checks.checklist import Outcomes
from reportgen.checks.shared.targets import targets
from reportgen.result import Measurements, RequirementResult


def news_first(audit: Measurements, checks: Outcomes) -> dict[int, RequirementResult]:
    """The targets in the spec's order, with two exceptions.

    Those that refusals explain come first, and failed ones on fairness swap places, worst first.
    """
    rules = targets(audit)
    unfair = fairness_gap.failed_requirements(audit)
    swapped = dict(zip(sorted(unfair), unfair, strict=True))
    explained = unknown_prediction.explained(audit, checks)
    order = sorted((swapped.get(i, i) for i in rules), key=lambda i: i not in explained)
    return {index: rules[index] for index in order}
