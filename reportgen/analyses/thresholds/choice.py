"""Choosing the candidate thresholds, and the one to recommend."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Literal

import numpy as np

from reportgen.analyses.context import POSITIVE, Context, four_cells
from reportgen.analyses.options.shortfalls import SLACK, decision_rules, is_about_positive
from reportgen.analyses.search import Search
from reportgen.arrays import Floats, Mask
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.spec.requirements import Requirement
from reportgen.stats.outcomes import FN, FP, TN, TP
from reportgen.stats.sweep import Sweep, best_position, shortest_threshold
from reportgen.tables.cells import Cells, Moment
from reportgen.tables.counts import Bands, Counts, Reduction, ScoreTable
from reportgen.tables.requests import CutVariable

Source = Literal["validation", "previous", "test"]
# A candidate's name to its position in the sweep, if it has one.
Positions = dict[str, int | None]
_ADVISED = ("recommended", "in_production")
# Neighbouring thresholds have much the same margins, so a few trials can trust them in full.
_CAUTIONS = (1.0,) * 12


@dataclass(frozen=True)
class Cut:
    """A value of the cut variable (None flags nothing), and the next lower where it was chosen."""

    threshold: float | None
    next_below: float | None
    on: CutVariable = "score"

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
    previous = counted.previous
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
    objective = METRICS[_objective(context)]
    return objective.at_thresholds(sweep) * objective.gain(1.0)


def _affordable(context: Context, sweep: Sweep) -> Mask:
    capacity = context.spec.max_flag_rate
    return _along(sweep, "flag_rate") <= (1.0 if capacity is None else capacity) + SLACK


def _at_prevalence(sweep: Sweep, prevalence: float) -> Sweep:
    positives = float(sweep.table.positive["weight"].sum())
    negatives = float(sweep.table.negative["weight"].sum())
    total = positives + negatives
    table = sweep.table.reweighted(
        prevalence * total / positives, (1 - prevalence) * total / negatives
    )
    return replace(sweep, table=table)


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


def _cells_at(sweep: Sweep, whole: Cells, position: int) -> Cells:
    """A score table has no squares of costs, so each class's are shared out by the cost's total."""
    tally = sweep.tally.of(position)
    cells = four_cells(tally, cases=tally.weight)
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


def _advised(
    context: Context, sweep: Sweep, counts: Counts, rules: list[Requirement], test: Counts
) -> Positions:
    binary = context.against_rest()
    today = ModelCounts(binary, Counts(context.collapsed(test.cells)))
    whole = counts.cells.rekeyed(truth=context.side_of(counts.cells.truth))
    search = Search(binary, [rule for rule in rules if rule.each is None], today, _CAUTIONS)

    def keeping_rules(goodness: Floats, allowed: Mask) -> int | None:
        return search.best(sweep, [goodness], allowed, partial(_cells_at, sweep, whole))

    affordable = _affordable(context, sweep)
    positions = {"recommended": keeping_rules(_goodness(context, sweep), affordable)}
    if positions["recommended"] is None:
        fewest_alerts = -_along(sweep, "flag_rate")
        positions["beyond_capacity"] = keeping_rules(fewest_alerts, np.ones_like(affordable))
    if context.spec.production_prevalence is not None:
        live = _at_prevalence(sweep, context.spec.production_prevalence)
        positions["in_production"] = keeping_rules(
            _goodness(context, live), _affordable(context, live)
        )
    return positions


def _cuts(sweep: Sweep, positions: Positions, on: CutVariable) -> dict[str, Cut]:
    return {
        name: Cut(sweep.threshold(position), sweep.next_below(position), on)
        for name, position in positions.items()
        if position is not None
    }


def choose(
    context: Context, counted: Reduction, as_of: date, losses: ScoreTable | None = None
) -> Choice | None:
    """`losses` is the table of the expected loss, of the data that `source_of` names."""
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

    positions, rules = _textbook(context, sweep), decision_rules(context, as_of)
    if context.prices and not context.outcome_prices:
        why_none: str | None = "costs_need_full_matrix"
    elif not all(is_about_positive(context, rule) for rule in rules):
        why_none = "needs_full_matrix"
    else:
        positions |= _advised(context, sweep, counts, rules, counted.test)
        why_none = "no_threshold_keeps_all" if positions["recommended"] is None else None
    loss_cuts = {}
    if losses is not None and "recommended" in positions:
        by_loss = replace(sweep, table=losses)
        advised = _advised(context, by_loss, counts, rules, counted.test)
        # Flagging nothing is no rule on the loss.
        flagging: Positions = {name: advised.get(name) or None for name in _ADVISED}
        loss_cuts = _cuts(by_loss, flagging, "at_risk")
    cuts = _cuts(sweep, positions, "score")
    return Choice(chosen_on, _objective(context), cuts, why_none, loss_cuts)
