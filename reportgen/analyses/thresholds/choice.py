"""Choosing the candidate thresholds, and the one to recommend."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Literal

import numpy as np

from reportgen.analyses.context import POSITIVE, REST, Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.options.margins import capacity_rules
from reportgen.analyses.options.shortfalls import SLACK, decision_rules, is_about_positive
from reportgen.analyses.production import rebalancing
from reportgen.analyses.requirements import estimates_of
from reportgen.analyses.search import Mix, Search
from reportgen.analyses.thresholds.slices import SliceTables, slice_tables, standing_of_slices
from reportgen.arrays import Floats, Mask
from reportgen.metrics.clustered import widening_of
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result.options import NEARLY_ALL
from reportgen.spec.requirements import Requirement
from reportgen.stats.optimism import Optimism, Resampler, contenders
from reportgen.stats.outcomes import FN, FP, TN, TP, Tally
from reportgen.stats.sweep import Sweep, best_position, shortest_threshold
from reportgen.tables.cells import Cells, Moment
from reportgen.tables.counts import Bands, Counts, LossTables, Reduction
from reportgen.tables.requests import CutVariable

Source = Literal["validation", "previous", "test"]
# A candidate's name to its position in the sweep, if it has one.
Positions = dict[str, int | None]
# The cheapest that leaves no target worse off, where no cut meets them all.
MEANWHILE = "meanwhile"
_ADVISED = ("recommended", "in_production", MEANWHILE)
# Neighbouring thresholds have much the same margins, so a few trials can trust them in full.
_CAUTIONS = (1.0,) * 12


@dataclass(frozen=True)
class Cut:
    """A value of the cut variable from which cases are flagged. None flags nothing."""

    threshold: float | None
    # The next lower value in the data on which it was chosen.
    next_below: float | None
    on: CutVariable = "score"
    # Of the objective, where it was chosen by that on the test data.
    optimism: Optimism | None = field(default=None, compare=False)

    def shortest(self, next_below_on_test: float | None) -> float | None:
        """The shortest decimal that flags the same cases, where it was chosen and on test."""
        if self.threshold is None:
            return None
        below = [value for value in (self.next_below, next_below_on_test) if value is not None]
        return shortest_threshold(self.threshold, max(below, default=None))

    def shortest_in(self, bands: Bands) -> float | None:
        if self.threshold is None:
            return None
        return self.shortest(bands.below(self.on, self.threshold))


@dataclass(frozen=True)
class Choice:
    chosen_on: Source
    objective: str
    cuts: dict[str, Cut]
    why_none: str | None

    # `recommended` and `in_production`, chosen on the expected loss.
    loss_cuts: dict[str, Cut] = field(default_factory=dict)

    @property
    def thresholds(self) -> dict[CutVariable, list[float]]:
        return values_by_variable([*self.cuts.values(), *self.loss_cuts.values()])


def values_by_variable(cuts: Iterable[Cut]) -> dict[CutVariable, list[float]]:
    values: dict[CutVariable, list[float]] = {}
    for cut in cuts:
        values.setdefault(cut.on, []).extend([] if cut.threshold is None else [cut.threshold])
    return values


def source_of(counted: Reduction, on: CutVariable = "score") -> tuple[Source, Counts]:
    """The data to choose on."""
    if counted.validation is not None:
        return "validation", counted.validation
    previous = None if counted.previous_is_outdated else counted.previous
    if previous is not None and (
        previous.top_probability if on == "top_probability" else previous.scores
    ):
        return "previous", previous
    return "test", counted.test


def _objective(context: Context) -> str:
    if context.outcome_prices:
        return "cost_per_case"
    return "fbeta" if context.spec.max_flag_rate is None else "recall"


def _along(sweep: Sweep, name: str) -> Floats:
    return METRICS[name].at_thresholds(sweep)


def _goodness(context: Context, sweep: Sweep) -> Floats:
    objective = context.registry[_objective(context)]
    return objective.at_thresholds(sweep) * objective.gain(1.0)


def _affordable(context: Context, sweep: Sweep) -> Mask:
    capacity = context.spec.max_flag_rate
    return _along(sweep, "flag_rate") <= (1.0 if capacity is None else capacity) + SLACK


def _prevalence_factors(sweep: Sweep, prevalence: float) -> tuple[float, float]:
    positives = float(sweep.table.positive["weight"].sum())
    negatives = float(sweep.table.negative["weight"].sum())
    total = positives + negatives
    return prevalence * total / positives, (1 - prevalence) * total / negatives


def _textbook(context: Context, sweep: Sweep) -> Positions:
    """The candidates that heed no requirement."""
    recall, precision = _along(sweep, "recall"), _along(sweep, "precision")
    positions = {
        "max_f1": best_position(_along(sweep, "f1")),
        "pr_corner": best_position(-((1 - precision) ** 2) - (1 - recall) ** 2),
        "youden": best_position(recall - _along(sweep, "fpr")),
    }
    if context.outcome_prices:
        positions["min_cost"] = best_position(_goodness(context, sweep))
    if context.spec.max_flag_rate is not None:
        positions["within_capacity"] = best_position(
            _goodness(context, sweep), _affordable(context, sweep)
        )
    return positions


def _four_cells(tally: Tally) -> Cells:
    """TP, FP, FN and TN, under the codes of `Context.against_rest`."""
    keys = {
        "truth": np.array([POSITIVE, REST, POSITIVE, REST]),
        "predicted": np.array([POSITIVE, POSITIVE, REST, REST]),
    }
    sums = {"cases": tally.weight, "weight": tally.weight, "weight_sq": tally.weight_sq}
    return Cells(keys, sums).take(tally.weight > 0)


def _cells_at(sweep: Sweep, whole: Cells, position: int) -> Cells:
    """A score table has no squares of costs, so each class's are shared out by the cost's total."""
    cells = _four_cells(sweep.tally.of(position))
    if "if_flagged" not in whole.sums:
        return cells
    by_class = whole.merged("truth")
    own_class = by_class.take(np.searchsorted(by_class.truth, cells.truth))
    is_positive, is_flagged = cells.truth == POSITIVE, cells.predicted == POSITIVE
    costs = sweep.costs[:, position]
    # For each measure: the cells that pay it, and what that cell's class pays of it.
    paid_by = {
        "if_flagged": (is_flagged, np.where(is_positive, costs[TP], costs[FP])),
        "if_passed": (~is_flagged, np.where(is_positive, costs[FN], costs[TN])),
    }
    sums = dict(cells.sums)
    for name, (pays, paid) in paid_by.items():
        class_total = own_class.sums[name]
        sums[name] = np.where(pays, paid, class_total - paid)
        share = np.abs(sums[name]) / np.maximum(np.abs(class_total), 1e-300)
        sums[name + Moment.CROSS] = own_class.sums[name + Moment.CROSS] * share
        sums[name + Moment.SQUARE] = own_class.sums[name + Moment.SQUARE] * share
        sums[name + Moment.LARGEST] = own_class.sums[name + Moment.LARGEST]
    return Cells(cells.keys, sums)


def _todays_position(sweep: Sweep, today: Cells) -> int | None:
    """The one that decides as today's model does, but for part of a run of negative cases."""
    is_flagged, slack = today.predicted == POSITIVE, SLACK * today.total("weight")
    caught = today.total("weight", is_flagged & (today.truth == POSITIVE))
    flagged = sweep.outcomes[TP] + sweep.outcomes[FP]
    position = int(np.searchsorted(flagged, today.total("weight", is_flagged) + slack, "right")) - 1
    return position if abs(sweep.outcomes[TP, position] - caught) <= slack else None


def _cut(sweep: Sweep, position: int, on: CutVariable, optimism: Optimism | None = None) -> Cut:
    return Cut(sweep.threshold(position), sweep.next_below(position), on, optimism)


def _no_worse(context: Context, rules: list[Requirement], today: Cells) -> list[Requirement]:
    """Each bound that today's decisions miss is moved to where they stand."""
    whole, eased = evaluate(context, Counts(today), only=[rule.metric for rule in rules]), []
    for rule in rules:
        values = [one.value for one in estimates_of(context, rule, whole) if one.value is not None]
        bounds = {
            "min": None if rule.min is None else min([rule.min, *values]),
            "max": None if rule.max is None else max([rule.max, *values]),
        }
        eased.append(rule.model_copy(update={**bounds, "evidence": "estimate"}))
    return eased


def _advised(
    context: Context,
    counted: Reduction,
    rules: list[Requirement],
    sweep: Sweep,
    tables: SliceTables,
    on: CutVariable,
) -> dict[str, Cut]:
    """The cuts that heed the requirements, by name.

    `recommended` keeps them at the test data's class mix, and `in_production` in real use too.
    Where none does, `beyond_capacity` flags the fewest cases that would meet them with no limit on
    the workload, and `MEANWHILE` is the cheapest that leaves no target worse off than today.
    """
    binary, (chosen_on, counts) = context.against_rest(), source_of(counted)
    today = ModelCounts(binary, Counts(context.collapsed(counted.test.cells)))
    whole = counts.cells.rekeyed(truth=context.side_of(counts.cells.truth))
    if (factors := rebalancing(binary, whole, today.counts.cells)) is not None:
        sweep = replace(sweep, table=sweep.table.reweighted(*factors))
        whole = whole.reweighted(factors)
    if any(context.registry[rule.metric].is_total for rule in rules):
        # A bound on a total is for as many cases as the test data has.
        size = np.full(2, today.cells.total("weight") / whole.total("weight"))
        sweep, whole = replace(sweep, table=sweep.table.reweighted(*size)), whole.reweighted(size)
    search, objective = Search(binary, today, _CAUTIONS), context.registry[_objective(context)]
    overall, capacity = [rule for rule in rules if rule.each is None], capacity_rules(context.spec)
    # The level of another model is that at the mix of real use.
    is_live = context.spec.production_prevalence is not None
    of_live = [rule for rule in overall if rule.against and is_live]
    overall = [rule for rule in overall if rule not in of_live]
    slices = standing_of_slices(search, sweep, rules, tables)
    todays_way = _todays_position(sweep, today.counts.cells) if chosen_on == "test" else None

    def mix(of: Sweep, kept: list[Requirement], cells: Cells = whole) -> Mix:
        return Mix(of, kept, partial(_cells_at, of, cells))

    def best(in_use: Sweep, mixes: Sequence[Mix], goal: Floats | None = None) -> Cut | None:
        flagged = _along(in_use, "flag_rate")
        needs_model = (flagged > 0) & (flagged < NEARLY_ALL)
        allowed = needs_model if overall or of_live or slices else np.ones_like(needs_model)
        goodness = _goodness(context, in_use) if goal is None else goal
        found = search.best(mixes, [goodness], allowed, needs_model, slices, todays_way)
        if found is None or chosen_on != "test" or goal is not None:
            return found and _cut(sweep, found.way, on)
        ratio = objective.ratio_at(context.beta) if isinstance(objective, RatioMetric) else None
        resampler = Resampler(widening_of(objective, today).factor)
        ways = contenders(goodness, found.among, found.way)
        return _cut(sweep, found.way, on, in_use.optimism(ways, resampler, ratio))

    cuts = {"recommended": best(sweep, [mix(sweep, overall + capacity)])}
    if cuts["recommended"] is None and capacity:
        cuts["beyond_capacity"] = best(sweep, [mix(sweep, overall)], -_along(sweep, "flag_rate"))
    if context.spec.production_prevalence is not None:
        by_side = _prevalence_factors(sweep, context.spec.production_prevalence)
        live = replace(sweep, table=sweep.table.reweighted(*by_side))
        # Only these have a value at another class mix.
        in_use = [
            rule
            for rule in overall + of_live
            if not rule.each_class and binary.class_of(rule) in (None, POSITIVE)
        ]
        at_mix = mix(live, in_use + capacity, whole.reweighted(np.array(by_side)))
        cuts["in_production"] = best(live, [mix(sweep, overall), at_mix])
        cuts["beyond_capacity"] = None
        if cuts["in_production"] is None and capacity:
            mixes = [mix(sweep, overall), at_mix._replace(rules=in_use)]
            cuts["beyond_capacity"] = best(live, mixes, -_along(live, "flag_rate"))
        if cuts["in_production"] is None and context.prices:
            now, cells = (one.reweighted(np.array(by_side)) for one in (today.counts.cells, whole))
            on_test = mix(sweep, _no_worse(binary, overall, today.counts.cells))
            at_mix = mix(live, _no_worse(binary, in_use + capacity, now), cells)
            cuts[MEANWHILE] = best(live, [on_test, at_mix])
    elif cuts["recommended"] is None and context.prices:
        eased = _no_worse(binary, overall + capacity, today.counts.cells)
        cuts[MEANWHILE] = best(sweep, [mix(sweep, eased)])
    return {name: cut for name, cut in cuts.items() if cut}


def choose(
    context: Context, counted: Reduction, as_of: date, losses: LossTables | None = None
) -> Choice | None:
    """`losses` are the tables of the expected loss, of the data that `source_of` names."""
    if counted.test.scores is None:
        return None
    chosen_on, counts = source_of(counted)
    assert counts.scores is not None
    sweep = Sweep(
        counts.scores, context.against_rest().outcome_prices, context.beta, context.risk_threshold
    )
    flagging_nothing = sweep.outcomes[:, 0]
    if not (flagging_nothing[FN] and flagging_nothing[TN]):
        return Choice(chosen_on, _objective(context), {}, "one_class")

    textbook, rules = _textbook(context, sweep).items(), decision_rules(context, as_of)
    cuts = {
        name: _cut(sweep, position, "score") for name, position in textbook if position is not None
    }
    if context.prices and not context.outcome_prices:
        return Choice(chosen_on, _objective(context), cuts, "costs_need_full_matrix")
    if not all(is_about_positive(context, rule) for rule in rules):
        return Choice(chosen_on, _objective(context), cuts, "needs_full_matrix")
    groups = {"test": counted.groups, "previous": counted.previous_groups}.get(chosen_on, {})
    cuts |= _advised(context, counted, rules, sweep, slice_tables(groups), "score")
    loss_cuts = {}
    if losses is not None:
        by_loss = replace(sweep, table=losses.whole)
        advised = _advised(context, counted, rules, by_loss, losses.slices, "at_risk")
        # Flagging nothing is no rule on the loss.
        loss_cuts = {
            name: cut
            for name, cut in advised.items()
            if name in _ADVISED and cut.threshold is not None
        }
    why_none = None if "recommended" in cuts else "no_threshold_keeps_all"
    return Choice(chosen_on, _objective(context), cuts, why_none, loss_cuts)
