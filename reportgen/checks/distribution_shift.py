"""The class mix of the training and test data differs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.checks.check import Check, Finding, fired_if, skipped
from reportgen.checks.settings import MaxRatio, MaxShare, Tested

if TYPE_CHECKING:
    from reportgen.result import Measurements

# A rare class that doubles matters, though it moves the whole mix very little.
_RARE = 0.001


class DistributionShift(Tested):
    max_distance: MaxShare = 0.05
    max_ratio: MaxRatio = 2


def measure(audit: Measurements, settings: DistributionShift) -> Finding:
    mix, positive = audit.facts.class_mix, audit.positive_class
    if mix is None:
        return skipped("no_train")
    gaps = {name: abs(mix.train[name] - mix.test[name]) for name in mix.test}
    shown = max(gaps, key=gaps.__getitem__)
    material = sum(gaps.values()) / 2 >= settings.max_distance
    if positive is not None:
        low, high = sorted((mix.train[positive], mix.test[positive]))
        doubled = high >= max(settings.max_ratio * low, _RARE)
        material |= doubled
        # Of two shares, each moves as far as the other.
        if doubled or len(gaps) == 2:
            shown = positive
    return fired_if(
        material and stats.significance.is_significant(mix.p_value, settings.alpha),
        of_class=shown,
        train=mix.train[shown],
        test=mix.test[shown],
        p_value=mix.p_value,
    )


CHECK = Check("distribution_shift", measure, DistributionShift)
