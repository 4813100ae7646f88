"""Whether the model is judged by figures that a common class can carry, such as accuracy."""

from reportgen.checks.shared.targets import targets
from reportgen.result import Measurements

# A finding that asks for nothing. Pages show it as a note, and not as a warning.
JUDGED_OTHERWISE = "judged_otherwise"


def _follows_majority(audit: Measurements, metric: str) -> bool:
    return audit.registry[metric].averaged_by == "case"


def headline_leans_on_accuracy(audit: Measurements) -> bool:
    follows = [_follows_majority(audit, name) for name in audit.headline]
    return follows[0] or 2 * sum(follows) >= len(follows)


def is_judged_by_accuracy(audit: Measurements) -> bool:
    """By its headline or a target, or by a team that has made a gate of the remarks on it."""
    checks = audit.spec.checks
    return (
        headline_leans_on_accuracy(audit)
        or any(_follows_majority(audit, rule.metric) for rule in targets(audit).values())
        or "fail" in (checks.accuracy_trap.severity, checks.class_imbalance.severity)
    )
