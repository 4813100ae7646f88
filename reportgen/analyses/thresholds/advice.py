"""Measuring the chosen thresholds on the test data."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.options import changes
from reportgen.analyses.options.cuts import (
    Advised,
    Answers,
    advice_of,
    candidate_of,
    correct_for_optimism,
    decided_by,
)
from reportgen.analyses.options.today import Decided, Today, saving_of
from reportgen.analyses.production import production_factors
from reportgen.analyses.thresholds.choice import MEANWHILE, Choice, Cut
from reportgen.metrics import differences
from reportgen.result import Advice, Candidate, CostRatios, Estimate, ExpectedLoss, Thresholds
from reportgen.result.options import Option
from reportgen.tables.counts import Bands, Counts

_COST = ["cost_per_case"]


def _cost_ratios(today: Today, option: Option) -> CostRatios | None:
    """The saving is linear in the cost of a miss, so it changes sign at most once."""
    cost, advised = today.in_use.cost, option.in_use
    if not (cost and cost.unit and cost.by_outcome and advised.by_outcome and option.saving):
        return None
    miss, alarm = cost.unit["fn"], cost.unit["fp"]
    if not miss or not alarm or min(miss, alarm) < 0:
        return None
    on_misses = cost.by_outcome["fn"] - advised.by_outcome["fn"]
    on_the_rest = (option.saving.value or 0.0) - on_misses
    if on_misses <= 0 and on_the_rest <= 0:
        return None
    even = -on_the_rest / on_misses * miss / alarm if on_misses * on_the_rest < 0 else None
    return CostRatios(
        today=miss / alarm,
        low=even if on_misses > 0 else None,
        high=even if on_misses < 0 else None,
    )


def _between(seen: Estimate, first: Option, second: Option) -> Estimate:
    """The second's saving over the first, moved to agree with their own corrected savings."""
    assert first.saving and second.saving
    value = (second.saving.value or 0.0) - (first.saving.value or 0.0)
    low, high = ((end or 0.0) + value - (seen.value or 0.0) for end in (seen.low, seen.high))
    return Estimate(value=value, low=min(low, value), high=max(high, value), method=seen.method)


@dataclass(frozen=True)
class Adviser:
    context: Context
    choice: Choice
    bands: Bands

    def advise(self, today: Today) -> Advised:
        cuts = {name: cut for name, cut in self.choice.cuts.items() if name != MEANWHILE}
        # Several aims often lead to the same cut.
        candidates = {cut: self._candidate(cut) for cut in set(cuts.values())}
        options, stored = self._advice(today.on_test(), "recommended")
        stored |= {name: candidates[cut] for name, cut in cuts.items()}
        thresholds = Thresholds.model_validate(
            {"chosen_on": self.choice.chosen_on, "why_none": self.choice.why_none, **stored}
        )
        if self.context.spec.production_prevalence is None:
            return Advised(thresholds, options or self._meanwhile(today))
        if today.in_production is None:
            return Advised(thresholds)
        options, stored = self._advice(today, "in_production")
        return Advised(thresholds, options or self._meanwhile(today), stored)

    def _meanwhile(self, today: Today) -> dict[str, Option]:
        """The cheaper of the two kinds of rule, if it clearly saves and worsens no target."""
        options = self._advice(today, MEANWHILE)[0]
        savings = {way: one.clear_saving for way, one in options.items() if not one.worsens}
        best = max(savings, key=lambda way: savings[way] or 0.0, default=None)
        return {best: options[best]} if best and savings[best] else {}

    def _advice(self, today: Today, name: str) -> tuple[dict[str, Option], dict[str, object]]:
        """The options that were chosen under that name, and the same as `thresholds` has them."""
        options, stored = dict[str, Option](), dict[str, object]()
        if threshold := self.choice.cuts.get(name):
            plain, candidate, advice = self._measured(today, threshold)
            stored |= {"recommended": candidate, "advice": advice}
            if self._is_advice(plain):
                options["threshold"] = plain
        if cut := self.choice.loss_cuts.get(name):
            option, candidate, advice = self._measured(today, cut)
            assert option.in_use.by_outcome is not None
            options["expected_loss"] = option
            over = threshold and _between(self._saving_over(today, threshold, cut), plain, option)
            stored["expected_loss"] = ExpectedLoss(
                **dict(candidate),
                advice=advice,
                by_outcome=option.in_use.by_outcome,
                saving_over_threshold=over,
            )
        return options, stored

    def _is_advice(self, option: Option) -> bool:
        """Flagging nothing fits any capacity. It is advice only where the costs call for it."""
        cheapest = self.choice.cuts.get("min_cost")
        pays = cheapest is None or cheapest.threshold is not None
        saves = option.saving is not None and (option.saving.value or 0) > 0
        return option.cuts != [None] or saves or not pays

    def _measured(self, today: Today, cut: Cut) -> tuple[Option, Candidate, Advice]:
        shortest = self._for_user(cut, cut.shortest_in(self.bands))
        to_rule = changes.to_threshold if cut.on == "score" else changes.to_expected_loss
        change = to_rule(self.context, shortest)
        option = today.option(self._decided(cut), change, self.choice.objective)
        correct_for_optimism(option, cut.optimism, today)
        option.cuts, in_use = [shortest], option.in_use
        assert in_use.outcomes is not None
        candidate = Candidate(
            threshold=self._for_user(cut, cut.threshold),
            shortest=shortest,
            outcomes=in_use.outcomes,
            cost=in_use.cost,
            metrics=in_use.metrics,
        )
        advice = advice_of(self.context.spec, option)
        advice.cost_ratios = _cost_ratios(today, option)
        return option, candidate, advice

    def _candidate(self, cut: Cut) -> Candidate:
        decided, task = self._decided(cut), self.context.task
        settled = [
            name for name, one in self.context.registry.items() if task.settled_by_flags(one)
        ]
        evaluation = evaluate(decided.context, decided.counts, only=settled)
        shortest = self._for_user(cut, cut.shortest_in(self.bands))
        return candidate_of(evaluation, self._for_user(cut, cut.threshold), shortest)

    def _saving_over(self, today: Today, threshold: Cut, cut: Cut) -> Estimate:
        context, cells = self._binary[0], self._binary[1].cells
        if today.in_production and (factors := production_factors(context, cells)) is not None:
            cells = cells.reweighted(factors)
        first, second = (self._answers(one)(cells) for one in (threshold, cut))
        plain, advised = (
            evaluate(context, Counts(cells.rekeyed(predicted=answers)), only=_COST)
            for answers in (first, second)
        )
        pairs = cells.rekeyed(predicted=first, alternative=second)
        gaps = differences.paired(context, pairs, plain.metrics, advised.metrics)
        return saving_of(gaps["cost_per_case"], plain.weight)

    @cached_property
    def _binary(self) -> tuple[Context, Bands]:
        """With more than two classes, the positive one against the rest."""
        context, bands = self.context, self.bands
        if context.task.flags_or_passes:
            return context, bands
        groups = {
            grouping: {value: context.collapsed(cells) for value, cells in by_value.items()}
            for grouping, by_value in bands.groups.items()
        }
        collapsed = replace(bands, cells=context.collapsed(bands.cells), groups=groups)
        return context.against_rest(), collapsed

    def _decided(self, cut: Cut) -> Decided:
        return decided_by(*self._binary, self._answers(cut))

    def _answers(self, cut: Cut) -> Answers:
        task, reaches = self._binary[0].task, self.bands.reaches
        flag, let_pass = task.classes.positive, task.negative
        assert flag is not None and let_pass is not None
        return lambda cells: np.where(reaches(cells, cut.on, cut.threshold), flag, let_pass)

    def _for_user(self, cut: Cut, value: float | None) -> float | None:
        return value if value is None or cut.on != "score" else self.context.scale.for_user(value)
