"""Measuring the chosen thresholds on the test data."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np

from reportgen.analyses.advice import Answers, OnTest, candidate_of, decided_by, saving_of
from reportgen.analyses.context import POSITIVE, REST, Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.thresholds.choice import Choice, Cut
from reportgen.arrays import Floats
from reportgen.metrics import differences
from reportgen.metrics.registry import METRICS
from reportgen.result import Advice, Candidate, Cost, CostRatios, ExpectedLoss, Thresholds
from reportgen.tables.counts import Bands, Counts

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
        test, answers = self._on_test, self._answers(cut)
        decided = decided_by(test.pairs(answers, by_side), answers)
        evaluation = evaluate(test.context, decided, fixed_mix=by_side is not None, only=test.only)
        shortest = self._for_user(cut, cut.shortest_in(self.bands))
        return candidate_of(evaluation, self._for_user(cut, cut.threshold), shortest)

    def advice(self, cut: Cut, by_side: Floats | None = None) -> Advice:
        objective = self.choice.objective
        advice, today, advised = self._on_test.advice(objective, self._answers(cut), by_side)
        if today.cost and advised.cost:
            advice.cost_ratios = _cost_ratios(today.cost, advised.cost)
        return advice

    def expected_loss(self, name: str, by_side: Floats | None = None) -> ExpectedLoss | None:
        """The rule on the loss that was chosen like the threshold of that name."""
        if (cut := self.choice.loss_cuts.get(name)) is None:
            return None
        binary, pairs = self._on_test.context, self._on_test.pairs(self._answers(cut), by_side)
        advised = evaluate(binary, decided_by(pairs, self._answers(cut)), only=_COST)
        assert advised.cost and advised.cost.by_outcome
        saving = None
        if threshold := self.choice.cuts.get(name):
            pairs = pairs.rekeyed(predicted=self._answers(threshold)(pairs))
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
    def _on_test(self) -> OnTest:
        """With the positive class against the rest."""
        context = self.context
        groups = {
            grouping: {value: context.collapsed(cells) for value, cells in by_value.items()}
            for grouping, by_value in self.bands.groups.items()
        }
        bands = replace(self.bands, cells=context.collapsed(self.bands.cells), groups=groups)
        settled = [name for name, one in METRICS.items() if context.task.settled_by_flags(one)]
        return OnTest(context.against_rest(), bands, self.as_of, settled)

    def _answers(self, cut: Cut) -> Answers:
        reaches = self.bands.reaches
        return lambda cells: np.where(reaches(cells, cut.on, cut.threshold), POSITIVE, REST)

    def _for_user(self, cut: Cut, value: float | None) -> float | None:
        return value if value is None or cut.on != "score" else self.context.scale.for_user(value)
