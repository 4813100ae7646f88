"""Finding where a condition stops holding. `scipy.optimize` would be slow to import."""

from collections.abc import Callable


def bracket(
    holds: Callable[[float], bool], low: float, high: float, halvings: int
) -> tuple[float, float]:
    """`low` and `high`, closed in on the point below which the condition holds."""
    for _ in range(halvings):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low, high
