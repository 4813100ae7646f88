"""Columns that only say again what the audit knows. A rule on one would explain nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.arrays import Floats
from reportgen.tables.cells import Cells
from reportgen.tables.discovery import Axis, ColumnProfile, Unsearched

# A copy leaves at most this share of what knowing nothing would leave.
_MOST_LEFT = 0.02
# Rounding lets neighbouring ranges overlap a little, and a few of them more.
_MOST_OVERLAP = 0.25
_LEAST_APART = 0.9
# A case that is alone in its band seems to give everything away, so few may be.
_MOST_ALONE = 0.01


def _exceptions_overall(whole: Cells) -> dict[Unsearched, float]:
    kinds: dict[Unsearched, NDArray[Any]] = {
        "truth": np.bincount(whole.truth, whole.sums["cases"]),
        "prediction": np.bincount(whole.predicted, whole.sums["cases"]),
        "mistakes": np.bincount(whole.truth != whole.predicted, whole.sums["cases"]),
    }
    return {kind: float(cases.sum() - cases.max()) for kind, cases in kinds.items()}


def _gives_away(axis: Axis, profile: ColumnProfile, kind: Unsearched, overall: float) -> bool:
    exceptions = profile.exceptions[kind]
    left = float(exceptions.sum())
    # The number that parts two kinds usually lies inside a band.
    in_one_band = float(exceptions[profile.codes < axis.bands()].max(initial=0.0))
    return left < overall / 2 and left - in_one_band <= _MOST_LEFT * overall


def _are_apart(lowest: Floats, highest: Floats) -> bool:
    """Whether each code has a range of the score to itself."""
    order = np.lexsort([highest, lowest])
    lowest, highest = lowest[order], highest[order]
    width = highest - lowest
    overlap = np.maximum.accumulate(highest)[:-1] - lowest[1:]
    is_apart = overlap <= _MOST_OVERLAP * np.minimum(width[:-1], width[1:])
    is_apart &= highest[1:] > lowest[:-1]
    return len(is_apart) > 0 and bool(is_apart.mean() >= _LEAST_APART)


def what_it_restates(axis: Axis, profile: ColumnProfile, whole: Cells) -> Unsearched | None:
    in_bands = profile.cases[profile.codes < axis.bands()]
    if np.count_nonzero(in_bands == 1) > _MOST_ALONE * profile.cases.sum():
        return None
    restated = [
        kind
        for kind, overall in _exceptions_overall(whole).items()
        if _gives_away(axis, profile, kind, overall)
    ]
    if restated and not axis.edges:
        return restated[0]
    # A copy of the score may be blank here and there.
    coded = profile.codes < (axis.bands() or axis.size() - 1)
    if any(_are_apart(lowest[coded], highest[coded]) for lowest, highest in profile.score_ranges):
        return "score"
    return restated[0] if restated else None
