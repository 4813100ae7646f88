"""The advice's safety margin, from statsmodels and SciPy."""

from scipy.stats import norm
from statsmodels.stats.proportion import proportion_confint


def risk_under(bar, hits, cases):
    """That a share is under the bar on fresh cases. It is 20% where its 80% bound is the bar."""
    if not cases or hits < bar * cases:
        return 1.0
    share, low = hits / cases, proportion_confint(max(hits - 0.5, 0), cases, 0.4, "wilson")[0]
    return norm.sf(norm.ppf(0.8) * (share - bar) / (share - low))


def has_margin(bar, hits, cases):
    return risk_under(bar, hits, cases) <= 0.2
