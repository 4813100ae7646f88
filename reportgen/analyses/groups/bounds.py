"""Slices against the bound of an `each` requirement: one at a time, and all together."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reportgen.analyses.context import Context
from reportgen.analyses.groups.slices import pooled
from reportgen.analyses.population import measured_on
from reportgen.metrics import clustered
from reportgen.metrics.model_counts import ModelCounts
from reportgen.result import Estimate, Judged
from reportgen.spec.requirements import Requirement
from reportgen.stats.significance import (
    binomial_at_most,
    heavy_tailed,
    is_significant,
    normal_tail,
    z_for,
)
from reportgen.tables.counts import Counts


class Bound(NamedTuple):
    """A requirement's `min` or its `max`."""

    value: float
    is_minimum: bool

    def margin_of(self, estimate: Estimate) -> float | None:
        """How far the interval reaches from the estimate toward the passing side."""
        end = estimate.high if self.is_minimum else estimate.low
        return None if end is None or estimate.value is None else abs(end - estimate.value)

    def missed_by(self, value: float) -> float:
        return self.value - value if self.is_minimum else value - self.value


class _Trials(NamedTuple):
    """The cases on the good side of a proportion, out of all, and their rate at the bound."""

    good: float
    cases: float
    rate: float
    degrees: float

    def p_value(self, confidence: float) -> float:
        exact = binomial_at_most(self.good, self.cases, self.rate)
        return heavy_tailed(exact, self.degrees, confidence)


def subject_of(context: Context, rule: Requirement) -> int | None:
    """The class whose cases the rule is about."""
    return context.positive if rule.of_class is None else context.class_of(rule)


def nearest_bound(rule: Requirement, value: float) -> Bound:
    """The one that the value misses, or else comes closest to missing."""
    ends = ((rule.min, True), (rule.max, False))
    bounds = (Bound(end, is_minimum) for end, is_minimum in ends if end is not None)
    return max(bounds, key=lambda bound: bound.missed_by(value))


def missed_bound(rule: Requirement, value: float | None) -> Bound | None:
    return None if value is None or rule.holds(value) else nearest_bound(rule, value)


def _trials(context: Context, rule: Requirement, counts: Counts, bound: Bound) -> _Trials | None:
    """None where the metric is no proportion."""
    if context.task.has_label_sets:
        return None
    model = measured_on(context, context.registry[rule.metric], ModelCounts(context, counts))
    proportion = clustered.proportion(
        context.registry[rule.metric], model, subject_of(context, rule)
    )
    if proportion is None:
        return None
    hits, misses, miss_weight, degrees, _ = proportion.with_unseen(hits=bound.is_minimum)
    rate = bound.value * miss_weight / (1 - bound.value + bound.value * miss_weight)
    if bound.is_minimum:
        return _Trials(hits, hits + misses, rate, degrees)
    return _Trials(misses, hits + misses, 1 - rate, degrees)


def _p_from_margin(context: Context, missed_by: float, margin: float | None) -> float:
    """Read off an interval, and doubled since that is only approximate."""
    if not margin or missed_by <= 0:
        return 1.0
    return 2 * normal_tail(z_for(context.confidence) * missed_by / margin)


def p_past_bound(context: Context, rule: Requirement, counts: Counts, estimate: Estimate) -> float:
    """The chance of so bad a value in a slice that is really at the bound."""
    bound = missed_bound(rule, estimate.value)
    if bound is None or estimate.value is None:
        return 1.0
    if trials := _trials(context, rule, counts, bound):
        return trials.p_value(context.confidence)
    return _p_from_margin(context, bound.missed_by(estimate.value), bound.margin_of(estimate))


def _p_of_mean(
    context: Context, bound: Bound, tested: Sequence[Judged], counts: Mapping[str, Counts]
) -> float:
    """Of the mean of the slices' own values, weighted by their cases."""
    missed_by = squared_margin = 0.0
    for one in tested:
        margin = bound.margin_of(one.estimate)
        if margin is not None and one.estimate.value is not None:
            cases = counts[one.name].cells.total("cases")
            missed_by += cases * bound.missed_by(one.estimate.value)
            squared_margin += (cases * margin) ** 2
    return _p_from_margin(context, missed_by, math.sqrt(squared_margin))


def _chance_of_failing(cases: int, rate: float, level: float) -> float:
    """How often an exact test at this level fails a slice that is at the bound."""
    fewest_to_pass = bisect_left(
        range(cases + 1), level, key=lambda good: binomial_at_most(good, cases, rate)
    )
    return binomial_at_most(fewest_to_pass - 1, cases, rate) if fewest_to_pass else 0.0


def _unspent(alpha: float, slices: Sequence[_Trials]) -> float:
    """What the tests of single slices leave of `alpha`. Small slices can hardly fail alone."""
    level = alpha / len(slices)
    alike = Counter((round(trials.cases), trials.rate) for trials in slices)
    none_fails = math.prod(
        (1 - _chance_of_failing(cases, rate, level)) ** repeats
        for (cases, rate), repeats in alike.items()
    )
    return alpha - (1 - none_fails)


def miss_together(
    context: Context,
    rule: Requirement,
    whole: Estimate,
    judged: Sequence[Judged],
    counts: Mapping[str, Counts],
) -> bool:
    """Whether the whole clearly misses the bound, and the slices that were judged are the cause."""
    tested = [one for one in judged if one.status != "skipped"]
    bound = missed_bound(rule, whole.value)
    if bound is None or whole.value is None or len(tested) < 2:
        return False
    margin = bound.margin_of(whole)
    if margin is None or margin >= bound.missed_by(whole.value):
        return False
    alpha = 1 - context.confidence
    of_whole = _trials(context, rule, pooled(counts.values()), bound)
    if of_whole is None:
        # MCC or AUC can be lower in the whole than in every slice, so the slices must agree.
        return is_significant(_p_of_mean(context, bound, tested, counts), alpha)
    of_tested = _trials(context, rule, pooled(counts[one.name] for one in tested), bound)
    assert of_tested is not None
    p_value = max(trials.p_value(context.confidence) for trials in (of_whole, of_tested))
    of_slices = [_trials(context, rule, counts[one.name], bound) for one in tested]
    return is_significant(p_value, _unspent(alpha, [trials for trials in of_slices if trials]))
