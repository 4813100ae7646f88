"""Formulas in NumPy and SciPy.

A module loads when it is first named, as in `stats.intervals.wilson`. The spec imports every metric
and check, so those use that form, and checking a spec does not wait for either.

A docstring names its method's source, or calls the method our own. Cells, tallies and score tables
hold weighted sums, `confidence` is a two-sided level such as 0.95, and NaN means undefined.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reportgen.stats import (
        calibration,
        clusters,
        comparisons,
        costs,
        curves,
        intervals,
        matrix,
        moments,
        operating_points,
        outcomes,
        risks,
        sample_size,
        significance,
        sweep,
        two_groups,
    )

__all__ = [
    "calibration",
    "clusters",
    "comparisons",
    "costs",
    "curves",
    "intervals",
    "matrix",
    "moments",
    "operating_points",
    "outcomes",
    "risks",
    "sample_size",
    "significance",
    "sweep",
    "two_groups",
]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
