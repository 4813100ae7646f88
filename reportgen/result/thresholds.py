"""The candidate thresholds, the advice, and real use."""

from typing import Literal

from reportgen.metrics.estimates import Difference, Estimate
from reportgen.records import Record
from reportgen.result.evaluation import Cost, Outcomes
from reportgen.result.fairness import Treatment


class Candidate(Record):
    threshold: float | None
    """An observed score, in its own units and direction, or null for flagging nothing."""
    shortest: float | None
    """The shortest decimal that flags the same cases, where it was chosen and on test."""
    outcomes: Outcomes
    cost: float | None
    metrics: dict[str, Estimate]


class CostRatios(Record):
    """The FN-to-FP cost ratios over which the advice beats today's decisions. Null is unbounded."""

    today: float
    low: float | None
    high: float | None


class Advice(Record):
    """The recommended threshold against today's decisions, on test."""

    objective: str
    differences: dict[str, Difference]
    saving: Estimate | None
    more_alerts: float
    cost_ratios: CostRatios | None
    breaks_on_test: list[str]
    """Metrics with a bound that it misses on test."""
    newly_broken: list[str]
    """Those of them that today's decisions meet, or miss by less."""
    meets_on_test: list[str]
    """Metrics whose bound today's decisions miss, and that it meets on test."""
    fairness: dict[str, Treatment] = {}
    """How it treats the groups, at the class mix of the test data."""


class ExpectedLoss(Candidate):
    """Its threshold is on the probability times the cost of a miss."""

    advice: Advice
    by_outcome: dict[str, float]
    saving_over_threshold: Estimate | None
    """Against `recommended`, on the same cases."""


class HandOverAdvice(Record):
    """The cut or the band that was chosen, measured on test. Each end is an observed value."""

    on: Literal["confidence", "score"]
    below: float | None = None
    """A lower confidence goes to a person. Null hands over every case."""
    low: float | None = None
    high: float | None = None
    """The two ends of `hand_over.between`. Null is beyond the surest score."""
    shortest: list[float | None]
    """The shortest decimals for those that decide alike, where they were chosen and on test."""
    automation_rate: float
    cost: float | None
    metrics: dict[str, Estimate]
    advice: Advice


class Thresholds(Record):
    chosen_on: Literal["validation", "previous", "test"]
    min_cost: Candidate | None = None
    max_f1: Candidate | None = None
    pr_corner: Candidate | None = None
    youden: Candidate | None = None
    within_capacity: Candidate | None = None
    recommended: Candidate | None = None
    beyond_capacity: Candidate | None = None
    """Where only `max_flag_rate` stands in the way: the strictest that keeps the requirements."""
    in_production: Candidate | None = None
    """`production.recommended`, measured at the test data's own class mix."""
    expected_loss: ExpectedLoss | None = None
    hand_over: HandOverAdvice | None = None
    """With `hand_over`, this takes the place of all the thresholds."""
    by_label: dict[str, Candidate] = {}
    """With `task: multilabel`: each label's advised threshold. `advice` is of them all together."""
    why_none_by_label: dict[str, str] = {}
    """The labels that get no advice, and keep today's decisions."""
    why_none: str | None = None
    advice: Advice | None = None


class Production(Record):
    prevalence: float
    metrics: dict[str, Estimate]
    recommended: Candidate | None = None
    """The advice at this class mix. Its outcomes and cost are reweighted."""
    advice: Advice | None = None
    cost: Cost | None = None
    """For as many cases as the test data has."""
    expected_loss: ExpectedLoss | None = None
