"""Whether the newest cases' labels have arrived. The method is our own: see docs/data.md."""

import math
from datetime import date

import numpy as np

from reportgen.arrays import Floats
from reportgen.result.facts import LabelLag
from reportgen.stats.significance import is_significant, normal_tail
from reportgen.tables.counts import ListedByDay

_STRETCHES = 24
# Strict, since a finding withholds the conclusion.
_ALPHA = 0.001
_SIGNAL_ALPHA = 0.025
# Shares of the usual rate: a fall that matters, and one that the model need not contradict.
_FALL, _COLLAPSE = 0.75, 0.2
_LEAST_MISSING = 0.05
# The split lies halfway down a slope with a long top, which is this many times as long.
_SLOPE = 2.5


def _fall(cases: Floats, listed: Floats, at: int) -> float:
    """By how many standard errors the listed share is lower from the stretch `at` on."""
    before, after = cases[:at].sum(), cases[at:].sum()
    share = listed.sum() / cases.sum()
    gap = listed[:at].sum() / before - listed[at:].sum() / after
    return float(gap / math.sqrt(share * (1 - share) * (1 / before + 1 / after)))


def _is_unusual(cases: Floats, listed: Floats, at: int) -> bool:
    """Beyond chance, the earlier ups and downs, and every earlier stretch of its length."""
    shares, usual = listed[:at] / cases[:at], listed[:at].sum() / cases[:at].sum()
    newest = listed[at:].sum() / cases[at:].sum()
    # The median leaves out a past burst.
    typical = min(usual, float(np.median(shares)))
    missing = (typical - newest) * cases[at:].sum()
    if newest > _FALL * typical or missing < _LEAST_MISSING * (listed.sum() + missing):
        return False
    window = np.ones(min(len(cases) - at, at))
    earlier = np.convolve(listed[:at], window, "valid") / np.convolve(cases[:at], window, "valid")
    steps = np.diff(shares) ** 2 / (1 / cases[: at - 1] + 1 / cases[1:at])
    share = listed.sum() / cases.sum()
    dispersion = max(1.0, float(steps.mean()) / (share * (1 - share)))
    p_value = len(cases) * normal_tail(_fall(cases, listed, at) / math.sqrt(dispersion))
    return bool(newest < earlier.min()) and is_significant(p_value, _ALPHA)


def _model_saw_no_fall(days: ListedByDay, at: int, usual: float, newest: float) -> bool:
    """A real fall moves a mean by its size, times the gap between listed and other cases."""
    before, after, listed = days.cases[:at].sum(), days.cases[at:].sum(), days.listed[:at].sum()
    contradicts = newest <= _COLLAPSE * usual
    for total, of_listed, squares in days.signals:
        mean = total.sum() / days.cases.sum()
        variance = squares.sum() / days.cases.sum() - mean**2
        if variance <= 0 or listed == before:
            continue
        error = math.sqrt(variance * (1 / before + 1 / after))
        own = of_listed[:at].sum()
        gap = own / listed - (total[:at].sum() - own) / (before - listed)
        expected = abs(gap) * (usual - newest)
        moved = np.sign(gap) * (total[:at].sum() / before - total[at:].sum() / after)
        if moved < expected / 2:
            contradicts |= is_significant(normal_tail((expected - moved) / error), _SIGNAL_ALPHA)
        elif is_significant(normal_tail(moved / error), _SIGNAL_ALPHA):
            return False
    return contradicts


def label_lag(days: ListedByDay | None) -> LabelLag | None:
    if days is None or not 0 < days.listed.sum() < days.cases.sum():
        return None
    # Whole days, in stretches of about equally many cases.
    stretch = (np.cumsum(days.cases) - days.cases) * _STRETCHES // days.cases.sum()
    starts = np.unique(stretch, return_index=True)[1]
    cases, listed = np.add.reduceat(days.cases, starts), np.add.reduceat(days.listed, starts)
    splits = range(max(2, len(starts) // 4), len(starts))
    at = max(splits, key=lambda at: _fall(cases, listed, at), default=None)
    if at is None or not _is_unusual(cases, listed, at):
        return None
    usual, newest = (float(listed[part].sum() / cases[part].sum()) for part in np.s_[:at, at:])
    if not _model_saw_no_fall(days, starts[at], usual, newest):
        return None
    since = days.days[starts[at]]
    left_out = math.ceil(_SLOPE * (days.days[-1] - since + 1))
    mature_to = max(days.days[-1] - left_out, days.days[starts[splits[0]] - 1])
    return LabelLag(
        since=date.fromordinal(since),
        newest=newest,
        earlier=usual,
        mature_to=date.fromordinal(mature_to),
    )
