"""A challenger's scores may be good and its cut poor. This finds the cut to try as well."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from reportgen.analyses import plan
from reportgen.analyses.context import Context
from reportgen.analyses.hand_overs.choice import choose_hand_over, cut_variable_of
from reportgen.analyses.options.shortfalls import decision_rules
from reportgen.analyses.production import production_factors, scores_in_use
from reportgen.analyses.requirements import judge_counts
from reportgen.analyses.thresholds.choice import choose
from reportgen.spec.answers import hand_over_of
from reportgen.stats.intervals import wilson
from reportgen.stats.sweep import shortest_threshold
from reportgen.tables.counts import Alternative, CellsByCut, Counts, Recut, Reduction
from reportgen.tables.requests import CutRequest

# A challenger that flags within this share of today's cases is at today's flag rate already.
_SAME_RATE = 0.02


def _flagged(context: Context, counts: Counts) -> float:
    cells = scores_in_use(context, counts).cells
    return cells.total("weight", context.answer(cells) == context.positive)


def _misses_a_target(context: Context, counted: Reduction, as_of: date) -> bool:
    return any(
        judge_counts(context, rule, counted.test, counted.groups, as_of).status == "fail"
        for rule in decision_rules(context, as_of)
        if not context.registry[rule.metric].compares_groups
    )


def _for_targets(
    context: Context, counted: Reduction, other: Alternative, as_of: date
) -> Recut | None:
    alone = replace(counted, test=other.counts, groups=other.groups, validation=None, previous=None)
    choice = choose(context, alone, as_of)
    name = "recommended" if context.spec.production_prevalence is None else "in_production"
    cut = choice.cuts.get(name) if choice else None
    shortest = cut.shortest(None) if cut else None
    return None if shortest is None else Recut(shortest, "targets")


def _at_rate(context: Context, test: Counts, other: Counts) -> Recut | None:
    """The cut at today's flag rate or, if the team cannot review that, just under its limit."""
    cells, most, today = test.cells, context.spec.max_flag_rate, _flagged(context, test)
    weight, table = cells.total("weight"), scores_in_use(context, other).scores
    is_over = most is not None and today > most * weight
    if most is not None and is_over:
        cases = weight**2 / cells.total("weight_sq")
        low, _ = wilson(most * cases, (1 - most) * cases, context.with_safety_margin().confidence)
        today = float(low) * weight
    assert table is not None
    flagged = (table.positive["weight"] + table.negative["weight"]).cumsum()
    entries = int(np.searchsorted(flagged, today * (1 + 1e-9), "right"))
    own = _flagged(context, other)
    if not 0 < entries < len(flagged):
        return None
    if min(abs(own - today), abs(own - flagged[entries - 1])) <= _SAME_RATE * today:
        return None
    cut = shortest_threshold(float(table.lowest[entries - 1]), float(table.highest[entries]))
    return Recut(cut, "capacity" if is_over else "flag_rate")


def _hand_overs(
    context: Context, counted: Reduction, count: Callable[[CutRequest], CellsByCut], as_of: date
) -> Iterator[tuple[str, Recut]]:
    """Today's hand-over was set for today's scores, so each challenger gets one for the targets."""
    spec = context.spec
    rules = [rule for rule in decision_rules(context, as_of) if rule.each is None]
    assert spec.hand_over is not None
    cuts_by = "score" if spec.hand_over.between else spec.hand_over.below and "top_probability"
    for model, (name, given) in enumerate(spec.challengers.items(), start=1):
        counts = counted.challengers[name].counts
        on = cut_variable_of(context, counts)
        if on is None or on != cuts_by or hand_over_of(spec, given) != spec.hand_over:
            continue
        if on == "score" and given.confidence:
            continue
        by_cut = count(replace(plan.cells_by_cut(spec, "test", on), model=model))
        if (factors := production_factors(context, by_cut.cells)) is not None:
            by_cut = replace(by_cut, cells=by_cut.cells.reweighted(factors))
        chosen = choose_hand_over(context, rules, counts, by_cut, on, is_on_test=False) or []
        ends = [end for cut in chosen if (end := cut.shortest(None)) is not None]
        if ends and len(set(ends)) == len(chosen):
            yield name, Recut(ends[0], "hand_over", on, *ends[1:])


def recuts(
    context: Context, counted: Reduction, count: Callable[[CutRequest], CellsByCut], as_of: date
) -> dict[str, Recut]:
    """By challenger. Where today's model misses a target, a cut that meets them all comes first."""
    if context.hands_over:
        is_short = counted.challengers and _misses_a_target(context, counted, as_of)
        return dict(_hand_overs(context, counted, count, as_of)) if is_short else {}
    scored = {
        name: other
        for name, other in counted.challengers.items()
        # A confidence is a score only together with the logged answer.
        if other.counts.scores and not context.spec.challengers[name].confidence
    }
    if not (scored and context.task.flags_or_passes) or context.knows_only_passed:
        return {}
    is_short, cuts = _misses_a_target(context, counted, as_of), {}
    for name, other in scored.items():
        for_targets = _for_targets(context, counted, other, as_of) if is_short else None
        if cut := for_targets or _at_rate(context, counted.test, other.counts):
            cuts[name] = cut
    return cuts
