"""What all advice has: how the advised decisions differ from today's, on the same rows."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from reportgen.analyses import shortfalls
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups.fairness import treatments
from reportgen.analyses.shortfalls import Shortfalls
from reportgen.arrays import Floats, Ints
from reportgen.metrics import differences
from reportgen.result import Advice, Candidate, Difference, Estimate, Evaluation
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Bands, Counts, Groups

# The answer that a rule gives to each cell.
Answers = Callable[[Cells], Ints]


def decided_by(cells: Cells, answers: Answers) -> Counts:
    return Counts(cells.rekeyed(predicted=answers(cells)))


def candidate_of(
    evaluation: Evaluation, threshold: float | None, shortest: float | None
) -> Candidate:
    assert evaluation.outcomes is not None
    return Candidate(
        threshold=threshold,
        shortest=shortest,
        outcomes=evaluation.outcomes,
        cost=evaluation.cost.total if evaluation.cost else None,
        metrics=evaluation.metrics,
    )


def saving_of(
    today: Evaluation, advised: Evaluation, changes: Mapping[str, Difference]
) -> Estimate | None:
    if today.cost is None or advised.cost is None:
        return None
    total, per_case = today.cost.total - advised.cost.total, changes["cost_per_case"]
    assert per_case.low is not None and per_case.high is not None
    low, high = -per_case.high * today.weight, -per_case.low * today.weight
    return Estimate(value=total, low=min(low, total), high=max(high, total), method=per_case.method)


def advice_of(
    objective: str,
    changes: dict[str, Difference],
    saving: Estimate | None,
    alerts: float,
    missed_today: Shortfalls,
    missed_as_advised: Shortfalls,
) -> Advice:
    breaks = shortfalls.metrics_of(missed_as_advised)
    return Advice(
        objective=objective,
        differences=changes,
        saving=saving,
        more_alerts=alerts,
        cost_ratios=None,
        breaks_on_test=breaks,
        newly_broken=shortfalls.worsened(missed_today, missed_as_advised),
        meets_on_test=[name for name in shortfalls.metrics_of(missed_today) if name not in breaks],
    )


@dataclass(frozen=True)
class OnTest:
    """Measures other answers to the test cases against today's."""

    context: Context
    bands: Bands
    as_of: date
    # The metrics that the other answers settle.
    only: Collection[str]

    def pairs(self, answers: Answers, by_class: Floats | None = None) -> Cells:
        """Today's decisions, with the answers as the alternative. `by_class` reweights them."""
        pairs = self.bands.cells.rekeyed(alternative=answers(self.bands.cells))
        return pairs if by_class is None else pairs.reweighted(by_class)

    def advice(
        self, objective: str, answers: Answers, by_class: Floats | None = None
    ) -> tuple[Advice, Evaluation, Evaluation]:
        """With today's evaluation and the advised one. The requirements ignore `by_class`."""
        context, pairs = self.context, self.pairs(answers, by_class)
        today = evaluate(context, Counts(pairs), only=self.only)
        advised = evaluate(context, decided_by(pairs, answers), only=self.only)
        changes = differences.paired(context, pairs, today.metrics, advised.metrics)
        before = self._missed_today | shortfalls.over_capacity(context, today)
        after = self._missed(answers) | shortfalls.over_capacity(context, advised)
        alerts = pairs.total("weight", pairs.keys["alternative"] == context.positive)
        alerts -= pairs.total("weight", pairs.predicted == context.positive)
        saving = saving_of(today, advised, changes)
        advice = advice_of(objective, changes, saving, alerts, before, after)
        advice.fairness = treatments(context, self._groups(answers))
        return advice, today, advised

    def _groups(self, answers: Answers) -> Groups:
        return {
            grouping: {value: decided_by(cells, answers) for value, cells in by_value.items()}
            for grouping, by_value in self.bands.groups.items()
        }

    def _missed(self, answers: Answers) -> Shortfalls:
        context, rules = self.context, shortfalls.decision_rules(self.context, self.as_of)
        needed = shortfalls.metrics_needed(rules)
        whole = evaluate(context, decided_by(self.bands.cells, answers), only=needed)
        return shortfalls.missed_bounds(context, rules, whole, self._groups(answers))

    @cached_property
    def _missed_today(self) -> Shortfalls:
        return self._missed(lambda cells: cells.predicted)
