"""Fairness targets that the latest periods clearly miss, whatever the totals say."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.requirements import judge_rule
from reportgen.groupings import BY_PERIOD
from reportgen.metrics.registry import METRICS
from reportgen.result.validation import LateMiss
from reportgen.tables.counts import Counts, Groups, Reduction
from reportgen.tables.requests import CountRequest

# The runs of latest periods that are tried. A longer one shows in the totals.
_RUNS = (1, 2, 3)

CountPeriods = Callable[[CountRequest, Sequence[str]], tuple[Counts, Groups]]


def late_gaps(
    context: Context, counted: Reduction, count: CountPeriods, as_of: date
) -> dict[int, LateMiss]:
    """By position in `requirements`: the run that misses by most."""
    periods = sorted(counted.groups.get(BY_PERIOD, ()))
    rules = {
        index: rule
        for index, rule in enumerate(context.spec.requirements)
        if METRICS[rule.metric].compares_groups and not rule.waived_on(as_of)
    }
    groupings = list(dict.fromkeys(filter(None, map(context.grouping_of, rules.values()))))
    strict = replace(context, confidence=1 - (1 - context.confidence) / len(_RUNS))
    found: dict[int, LateMiss] = {}
    for run in (periods[-length:] for length in _RUNS if rules and length < len(periods)):
        whole, groups = count(CountRequest("test", groupings=groupings), run)
        overall = evaluate(strict, whole, only=[])
        for index, rule in rules.items():
            judged = judge_rule(strict, rule, overall, {}, groups, as_of)
            value, bar = judged.estimate.value, rule.max if rule.min is None else rule.min
            if judged.status != "fail" or judged.bar_inside_interval or value is None:
                continue
            assert bar is not None
            if index not in found or abs(value - bar) > abs(found[index].value - bar):
                found[index] = LateMiss(since=run[0], value=value)
    return found
