"""The model does clearly worse than in the previous period, at the same class mix."""

from reportgen.catalog import METRICS
from reportgen.checks.finding import Finding, fired, silent, skipped
from reportgen.result import Result
from reportgen.stats.significance import holm

# These are small numbers, so a rise is judged against their size.
_RELATIVE = ("cost_per_case", "log_loss", "brier", "fpr")


def check(result: Result) -> Finding:
    previous, settings = result.previous, result.spec.checks.regression
    if previous is None:
        return skipped("no_previous")
    watched = [
        (name, found.value, found.p_value)
        for name in dict.fromkeys([previous.judged_on, *result.headline])
        if (found := previous.differences.get(name))
        and found.value is not None
        and found.p_value is not None
    ]
    if not watched:
        return skipped("too_few_cases")
    for (name, change, _), p_value in zip(watched, holm([p for _, _, p in watched]), strict=True):
        now = result.overall.metrics[name].value or 0.0
        material = (
            settings.max_relative_rise * abs(now - change)
            if name in _RELATIVE
            else settings.max_drop
        )
        if -METRICS[name].gain(change) >= material and p_value < settings.alpha:
            return fired(metric=name, now=now, before=now - change, p_value=p_value)
    return silent()
