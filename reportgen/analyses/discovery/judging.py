"""Testing candidate rules on the holdout half, and measuring those that it confirms."""

import math
from collections.abc import Sequence

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.contrast import ClassContrast, Losses
from reportgen.analyses.discovery.scan import CandidateRule
from reportgen.arrays import Floats, Mask
from reportgen.metrics import clustered
from reportgen.metrics.estimates import Estimate, amount, complement
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result.discovery import DiscoveredGroup, Failing, HeldOut, PlainRates
from reportgen.stats.clusters import Influence
from reportgen.stats.costs import signed_measure
from reportgen.stats.intervals import signed_margin
from reportgen.stats.significance import is_significant
from reportgen.tables.cells import Cells, Moment, constant_measure
from reportgen.tables.counts import Counts

# Each way of failing is 1 less this metric.
_OPPOSITES = {"error_rate": "accuracy", "fnr": "recall", "fpr": "specificity"}
# Two groups are one if they share this much of the larger.
_SAME_GROUP = 0.5
_ONE_SIDED: tuple[Failing, ...] = ("fnr", "fpr")
# How many times the shortfall in the other kind of mistake.
_STANDS_OUT = 2.0


def _with_stakes(context: Context, cells: Cells) -> Cells:
    """With the cost of each decision, where there are two and they have prices."""
    return context.outcome_prices.with_alternatives(cells) if context.outcome_prices else cells


def _at_risk(context: Context, cells: Cells, failing: Failing, rows: Mask) -> Mask:
    """Those of the rows on which that kind of mistake can be made."""
    if failing == "error_rate":
        return rows
    return np.asarray(rows & ((cells.truth == context.positive) == (failing == "fnr")))


def _cases_at_risk(context: Context, cells: Cells, failing: Failing, rows: Mask) -> float:
    return cells.total("cases", _at_risk(context, cells, failing, rows))


def _contrast(context: Context, cells: Cells, inside: Mask, outside: Mask) -> ClassContrast:
    # A class that no other case has is compared with itself.
    is_unmatched = cells.take(outside).by_class("weight", len(context.classes))[cells.truth] == 0
    own, rest = cells.take(inside), cells.take(outside | (inside & is_unmatched))
    return ClassContrast(context, Counts(own), Counts(rest), fixed_mix=False)


def _rate(failing: Failing, model: ModelCounts) -> Estimate:
    right = clustered.measure(METRICS[_OPPOSITES[failing]], model)
    assert right and right.low is not None
    return complement(right)


def _on_holdout(
    context: Context, cells: Cells, failing: Failing, inside: Mask, open_rows: Mask, tests: int
) -> HeldOut | None:
    """None unless the group is clearly and materially worse within `open_rows`."""
    own, rest = open_rows & inside, open_rows & ~inside
    if not all(_cases_at_risk(context, cells, failing, rows) for rows in (own, rest)):
        return None
    metric, settings = METRICS[_OPPOSITES[failing]], context.spec.checks.weak_group
    gap = _contrast(context, cells, own, rest).exact_gap(metric, common_mix=True)
    # Two-sided, and corrected for the number of candidates.
    here, elsewhere, p_value = 1 - gap.here, 1 - gap.elsewhere, min(1.0, 2 * tests * gap.p_value)
    if not (is_significant(p_value, settings.alpha) and settings.matters(here, elsewhere)):
        return None
    cases = amount(cells.total("cases", own))
    return HeldOut(cases=cases, rate=here, rest=elsewhere, p_value=p_value)


def _excess(context: Context, cells: Cells, inside: Mask, stake: str, lost: Floats) -> Estimate:
    """What the group loses beyond the rest's share of the stakes, class by class.

    `stake` names a measure, and each cell loses `lost` times it.
    """
    classes, stakes = len(context.classes), cells.sums[stake]
    own, rest = (
        Losses._make(np.bincount(cells.truth, x * rows, classes) for x in (stakes * lost, stakes))
        for rows in (inside, ~inside)
    )
    # The rest adds nothing to the total, but its uncertainty counts.
    influence = np.where(inside, 1.0, -rest.per_stake(own.stake)[cells.truth])
    usual = rest.per_stake(rest.lost)[cells.truth]
    factor = (lost - usual) * influence * (rest.stake[cells.truth] != 0)
    sums = signed_measure(cells, "excess", stake, factor)
    measured = cells.with_sums(sums)

    total, largest = own.beyond(rest), sums["excess" + Moment.LARGEST]
    is_loss = sums["excess"] > 0
    worst, best = (float(largest[side].max(initial=0.0)) for side in (is_loss, ~is_loss))
    down, up = signed_margin(measured, "excess", worst, best, context.confidence)
    stretch, method = cells.total("weight"), "gamma"
    if context.is_clustered(cells):
        apart = measured.rekeyed(truth=cells.truth * 2 + inside)
        buckets = Influence.of_mean(apart, "excess").buckets()
        (widening,) = buckets.widenings(context.cluster_size, context.confidence)
        stretch, method = stretch * math.sqrt(widening.factor), "gamma_by_cluster"
    return Estimate(
        value=total, low=total - down * stretch, high=total + up * stretch, method=method
    )


def _excesses(context: Context, cells: Cells, inside: Mask) -> tuple[Estimate, Estimate | None]:
    """Of mistakes, and of their cost."""
    answers = context.answer(cells)
    is_wrong = (cells.truth != answers).astype(np.float64)
    cells = _with_stakes(context, cells)
    cells = cells.with_sums(constant_measure(cells, "one", np.ones(len(answers))))
    mistakes = _excess(context, cells, inside, "one", is_wrong)
    if context.prices is None:
        return mistakes, None
    if context.task.flags_or_passes and context.outcome_prices:
        # `swing` is what flagging costs beyond passing.
        is_flagged = (answers == context.positive).astype(np.float64)
        return mistakes, _excess(context, cells, inside, "swing", is_flagged)
    priced = context.prices.priced(cells.rekeyed(predicted=answers))
    return mistakes, _excess(context, cells, inside, "one", priced.sums["cost"] / cells.weight)


def _plain_rates(context: Context, cells: Cells, inside: Mask) -> PlainRates:
    sides, classes = (cells.take(inside), cells.take(~inside)), context.classes
    rate, rest = (
        one.total("weight", one.truth != context.answer(one)) / one.total("weight") for one in sides
    )
    own, other = (one.by_class("weight", len(classes)) / one.total("weight") for one in sides)
    return PlainRates(rate=rate, rest=rest, commoner=classes.names[int(np.argmax(own - other))])


def _measured(
    context: Context, cells: Cells, candidate: CandidateRule, inside: Mask, held_out: HeldOut
) -> DiscoveredGroup:
    own, rest = _contrast(context, cells, inside, ~inside).at_common_mix
    excess_mistakes, excess_cost = _excesses(context, cells, inside)
    key = None if candidate.failing == "error_rate" else context.positive
    return DiscoveredGroup(
        rule={condition.axis.column: condition.name for condition in candidate.rule},
        banded=[condition.axis.column for condition in candidate.rule if condition.is_band],
        cases=amount(cells.total("cases", inside)),
        failing=candidate.failing,
        of_class=None if key is None or len(context.classes) < 3 else context.classes.names[key],
        rate=_rate(candidate.failing, own),
        rest=_rate(candidate.failing, rest),
        excess_mistakes=excess_mistakes,
        excess_cost=excess_cost,
        held_out=held_out,
        plain=_plain_rates(context, cells, inside),
    )


def _merged(cells: Cells, found: list[tuple[DiscoveredGroup, Mask]]) -> list[DiscoveredGroup]:
    """The greatest excess first. Of groups that are mostly the same cases, that one stays.

    No milder group takes the place of a stark one.
    """
    kept: list[tuple[DiscoveredGroup, Mask]] = []
    for group, inside in sorted(found, key=lambda entry: -entry[0].excess):
        if all(
            cells.total("cases", inside & theirs) < _SAME_GROUP * max(group.cases, other.cases)
            for other, theirs in kept
            if other.is_stark or not group.is_stark
        ):
            kept.append((group, inside))
    return [group for group, _ in kept]


def _telling(overall: DiscoveredGroup, by_kind: Sequence[DiscoveredGroup]) -> DiscoveredGroup:
    """A rate of all mistakes would hide that the group fails starkly in just one way."""
    *others, worst = sorted(by_kind, key=lambda one: one.shortfall) or [overall]
    stands_out = all(worst.shortfall >= _STANDS_OUT * one.shortfall for one in others)
    return worst if worst.is_stark and stands_out else overall


def confirmed_groups(
    context: Context,
    candidates: Sequence[CandidateRule],
    cells: Cells,
    fewest: int,
    searches: int = 1,
) -> list[DiscoveredGroup]:
    """Each rule is tested without the cases of those confirmed before, so it is no echo of them."""
    settings = context.spec.checks.weak_group
    open_rows = cells.keys["held_out"] == 1

    def confirmed(candidate: CandidateRule, inside: Mask) -> DiscoveredGroup | None:
        failing = candidate.failing
        held_out = _on_holdout(
            context, cells, failing, inside, open_rows, searches * len(candidates)
        )
        return _measured(context, cells, candidate, inside, held_out) if held_out else None

    def is_reported(group: DiscoveredGroup, inside: Mask) -> bool:
        sizes = (_cases_at_risk(context, cells, group.failing, rows) for rows in (inside, ~inside))
        matters = settings.matters(group.rate.value or 0.0, group.rest.value or 0.0)
        return min(sizes) >= fewest and bool(matters)

    found = []
    for index, candidate in enumerate(candidates):
        inside = (cells.keys["rules"] >> index) % 2 == 1
        if (group := confirmed(candidate, inside)) is None:
            continue
        if candidate.failing == "error_rate" and context.positive is not None:
            by_kind = (confirmed(candidate._replace(failing=one), inside) for one in _ONE_SIDED)
            group = _telling(group, [one for one in by_kind if one and is_reported(one, inside)])
        open_rows = open_rows & ~_at_risk(context, cells, candidate.failing, inside)
        if is_reported(group, inside):
            found.append((group, inside))
    return _merged(cells, found)
