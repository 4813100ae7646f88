"""Measuring the chosen thresholds on the test data."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from reportgen.analyses import shortfalls
from reportgen.analyses.advice import advice_of, as_alternative_decides, more_alerts, saving_of
from reportgen.analyses.context import POSITIVE, REST, Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups.fairness import treatments
from reportgen.analyses.shortfalls import Shortfalls
from reportgen.analyses.thresholds.choice import Choice, Cut
from reportgen.arrays import Floats, Ints
from reportgen.metrics import differences
from reportgen.metrics.registry import METRICS
from reportgen.result import (
    Advice,
    Candidate,
    Cost,
    CostRatios,
    Estimate,
    Evaluation,
    ExpectedLoss,
    Thresholds,
)
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Bands, Counts, Groups

_COST = ["cost_per_case"]


def _cost_ratios(today: Cost, advised: Cost) -> CostRatios | None:
    """The saving is linear in the cost of a miss, so it changes sign at most once."""
    assert today.unit and today.by_outcome and advised.by_outcome
    miss, alarm = today.unit["fn"], today.unit["fp"]
    if not miss or not alarm or min(miss, alarm) < 0:
        return None
    on_misses = today.by_outcome["fn"] - advised.by_outcome["fn"]
    on_the_rest = today.total - advised.total - on_misses
    if on_misses <= 0 and on_the_rest <= 0:
        return None
    even = -on_the_rest / on_misses * miss / alarm if on_misses * on_the_rest < 0 else None
    return CostRatios(
        today=miss / alarm,
        low=even if on_misses > 0 else None,
        high=even if on_misses < 0 else None,
    )


@dataclass(frozen=True)
class Adviser:
    """`by_side`, where given, reweights the positive class and the rest to another class mix."""

    context: Context
    choice: Choice
    bands: Bands
    as_of: date

    def thresholds(self) -> Thresholds:
        cuts = self.choice.cuts
        # Several aims often lead to the same cut.
        candidates = {cut: self.candidate(cut) for cut in set(cuts.values())}
        return Thresholds(
            chosen_on=self.choice.chosen_on,
            why_none=self.choice.why_none,
            advice=self.advice(cuts["recommended"]) if "recommended" in cuts else None,
            expected_loss=self.expected_loss("recommended"),
            **{name: candidates[cut] for name, cut in cuts.items()},
        )

    def candidate(self, cut: Cut, by_side: Floats | None = None) -> Candidate:
        decided = as_alternative_decides(self._pairs(self.bands.cells, cut, by_side))
        evaluation = evaluate(self._binary, decided, fixed_mix=by_side is not None)
        assert evaluation.outcomes is not None
        return Candidate(
            threshold=self._for_user(cut, cut.threshold),
            shortest=self._for_user(cut, cut.shortest_in(self.bands)),
            outcomes=evaluation.outcomes,
            cost=evaluation.cost.total if evaluation.cost else None,
            metrics=self._settled_metrics(evaluation),
        )

    def advice(self, cut: Cut, by_side: Floats | None = None) -> Advice:
        """The gain and the review capacity follow `by_side`; the requirements never do."""
        binary, pairs = self._binary, self._pairs(self.bands.cells, cut, by_side)
        today, advised = (
            evaluate(binary, Counts(pairs)),
            evaluate(binary, as_alternative_decides(pairs)),
        )
        changes = differences.paired(binary, pairs, today.metrics, self._settled_metrics(advised))
        before = self._missed_today | shortfalls.over_capacity(binary, today)
        after = self._missed(cut) | shortfalls.over_capacity(binary, advised)
        saving, alerts = saving_of(today, advised, changes), more_alerts(pairs, POSITIVE)
        advice = advice_of(self.choice.objective, changes, saving, alerts, before, after)
        if today.cost and advised.cost:
            advice.cost_ratios = _cost_ratios(today.cost, advised.cost)
        advice.fairness = treatments(binary, self._groups(cut))
        return advice

    def expected_loss(self, name: str, by_side: Floats | None = None) -> ExpectedLoss | None:
        """The rule on the loss that was chosen like the threshold of that name."""
        if (cut := self.choice.loss_cuts.get(name)) is None:
            return None
        binary, pairs = self._binary, self._pairs(self.bands.cells, cut, by_side)
        advised = evaluate(binary, as_alternative_decides(pairs), only=_COST)
        assert advised.cost and advised.cost.by_outcome
        saving = None
        if threshold := self.choice.cuts.get(name):
            pairs = pairs.rekeyed(predicted=self._answers(pairs, threshold))
            plain = evaluate(binary, Counts(pairs), only=_COST)
            changes = differences.paired(binary, pairs, plain.metrics, advised.metrics)
            saving = saving_of(plain, advised, changes)
        return ExpectedLoss(
            **dict(self.candidate(cut, by_side)),
            advice=self.advice(cut, by_side),
            by_outcome=advised.cost.by_outcome,
            saving_over_threshold=saving,
        )

    @cached_property
    def _binary(self) -> Context:
        return self.context.against_rest()

    def _pairs(self, banded: Cells, cut: Cut, by_side: Floats | None = None) -> Cells:
        """Today's decisions, with those of the cut as the alternative."""
        pairs = self.context.collapsed(banded).rekeyed(alternative=self._answers(banded, cut))
        return pairs if by_side is None else pairs.reweighted(by_side)

    def _answers(self, banded: Cells, cut: Cut) -> Ints:
        return np.where(self.bands.reaches(banded, cut.on, cut.threshold), POSITIVE, REST)

    def _for_user(self, cut: Cut, value: float | None) -> float | None:
        return value if value is None or cut.on != "score" else self.context.scale.for_user(value)

    def _settled_metrics(self, evaluation: Evaluation) -> dict[str, Estimate]:
        settles = self.context.task.settled_by_flags
        return {name: value for name, value in evaluation.metrics.items() if settles(METRICS[name])}

    @cached_property
    def _missed_today(self) -> Shortfalls:
        return self._missed(None)

    def _decided(self, banded: Cells, cut: Cut | None) -> Counts:
        """As the cut decides, or else as today."""
        if cut is None:
            return Counts(self.context.collapsed(banded))
        return as_alternative_decides(self._pairs(banded, cut))

    def _groups(self, cut: Cut | None) -> Groups:
        return {
            grouping: {value: self._decided(cells, cut) for value, cells in by_value.items()}
            for grouping, by_value in self.bands.groups.items()
        }

    def _missed(self, cut: Cut | None) -> Shortfalls:
        """The requirements that the cut, or else today's decisions, miss on the test data."""
        rules = shortfalls.decision_rules(self.context, self.as_of)
        decided = self._decided(self.bands.cells, cut)
        whole = evaluate(self._binary, decided, only=shortfalls.metrics_needed(rules))
        return shortfalls.missed_bounds(self._binary, rules, whole, self._groups(cut))
