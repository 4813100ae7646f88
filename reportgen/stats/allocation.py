"""Sharing labels out among strata, and the rates that are expected there."""

import numpy as np

from reportgen.arrays import Floats
from reportgen.stats.bisection import bracket

_HALVINGS = 60
_NEWTON_STEPS = 50
# The precision of each coefficient's normal prior. A few labels then move the rates only a little.
_RIDGE = 0.5
_NEAREST = 1e-6


def logit(rates: Floats) -> Floats:
    """The log odds, which stay finite at 0 and 1."""
    inside = np.clip(rates, _NEAREST, 1 - _NEAREST)
    return np.log(inside / (1 - inside))


def expit(logits: Floats) -> Floats:
    """The inverse of `logit`."""
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def calibrated(rates: Floats, features: Floats, hits: Floats, labelled: Floats) -> Floats:
    """The rates after a logistic fit that starts from them (Platt 1999), with a row a group."""
    offset, slopes = logit(rates), np.zeros(features.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = expit(offset + features @ slopes)
        gradient = features.T @ (hits - labelled * fitted) - _RIDGE * slopes
        curvature = (features.T * (labelled * fitted * (1 - fitted))) @ features
        step = np.linalg.solve(curvature + _RIDGE * np.eye(len(slopes)), gradient)
        # A whole step overshoots where the rates start far off.
        slopes += step / max(1.0, float(np.abs(features @ step).max()))
    return expit(offset + features @ slopes)


def neyman(cases: Floats, deviations: Floats, floor: float) -> Floats:
    """Each stratum's share of the labels (Neyman 1934), with `floor` of them spread evenly."""
    spread, even = cases * deviations, cases / cases.sum()
    shares = (1 - floor) * spread / spread.sum() + floor * even if spread.any() else even
    return np.asarray(shares)


def apportioned(total: int, shares: Floats, fewest: Floats, most: Floats) -> Floats:
    """Whole numbers that sum to `total`, as near to the shares as their bounds allow."""

    def is_short(scale: float) -> bool:
        return bool(np.clip(scale * shares, fewest, most).sum() < total)

    _, scale = bracket(is_short, 0.0, float((most / shares).max()), _HALVINGS)
    exact = np.clip(scale * shares, fewest, most)
    whole = np.floor(exact)
    whole[np.argsort(whole - exact, kind="stable")[: total - int(whole.sum())]] += 1
    return whole


def stratified_variance(cases: Floats, variances: Floats, labels: Floats) -> float:
    """Of a total, drawn without replacement (Cochran 1977, theorem 5.3)."""
    return float((cases * (cases - labels) * variances / labels).sum())
