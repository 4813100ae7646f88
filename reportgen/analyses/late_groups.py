"""Targets for each slice or group that the latest periods clearly miss, whatever the totals say."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from reportgen.analyses.context import Context
from reportgen.analyses.groups.slices import pooled
from reportgen.analyses.requirements import judge_counts
from reportgen.groupings import BY_PERIOD, LATEST_PERIODS
from reportgen.result import RequirementResult
from reportgen.result.validation import LateMiss
from reportgen.spec.requirements import Requirement
from reportgen.tables.counts import Counts, Groups, Reduction
from reportgen.tables.requests import CountRequest

CountPeriod = Callable[[CountRequest, str], tuple[Counts, Groups]]


def _judged(
    context: Context, rule: Requirement, run: Sequence[tuple[Counts, Groups]], as_of: date
) -> RequirementResult:
    grouping, parts = context.grouping_of(rule), defaultdict(list)
    assert grouping is not None
    for _, groups in run:
        for value, counts in groups[grouping].items():
            parts[value].append(counts)
    by_value = {value: pooled(counts) for value, counts in parts.items()}
    overall = pooled(whole for whole, _ in run)
    return judge_counts(context, rule, overall, {grouping: by_value}, as_of)


def _late_miss(
    context: Context,
    rule: Requirement,
    periods: Sequence[str],
    counts_of: Callable[[str], tuple[Counts, Groups]],
    as_of: date,
) -> LateMiss | None:
    """The longest run that misses clearly, of periods that each miss in the same group."""
    found = None
    for start in range(len(periods) - 1, -1, -1):
        alone = _judged(context, rule, [counts_of(periods[start])], as_of)
        run = _judged(context, rule, list(map(counts_of, periods[start:])), as_of)
        worst, value = run.parts[0], run.estimate.value
        own = next((one.estimate.value for one in alone.parts if one.name == worst.name), None)
        if own is not None and run.holds(own):
            break
        if worst.status == "fail" and value is not None and own is not None:
            found = LateMiss(
                since=periods[start], value=value, of_class=run.of_class, group=worst.name
            )
    return found


def late_group_misses(
    context: Context, counted: Reduction, request: CountRequest, count: CountPeriod, as_of: date
) -> dict[int, LateMiss]:
    """By position in `requirements`. A period is counted only once a run reaches it."""
    periods = sorted(counted.groups.get(BY_PERIOD, ()))[1:][-LATEST_PERIODS:]
    rules = {
        index: rule
        for index, rule in enumerate(context.spec.requirements)
        if rule.each is not None
        and not (context.registry[rule.metric].judges_scores or rule.waived_on(as_of))
        and not context.registry[rule.metric].is_total
    }
    groupings = list(dict.fromkeys(filter(None, map(context.grouping_of, rules.values()))))
    strict = replace(context, confidence=1 - (1 - context.confidence) / LATEST_PERIODS)

    @cache
    def counts_of(period: str) -> tuple[Counts, Groups]:
        return count(replace(request, groupings=groupings), period)

    return {
        index: miss
        for index, rule in rules.items()
        if (miss := _late_miss(strict, rule, periods, counts_of, as_of))
    }
