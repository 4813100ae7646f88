"""One model on one set of rows, and its comparison with another."""

from typing import Literal, Self

from pydantic import model_validator

from reportgen.metrics.estimates import Difference, Estimate
from reportgen.records import Amount, Record
from reportgen.result.fairness import Treatment
from reportgen.tasks import OUTCOMES


class Outcomes(Record):
    tp: Amount
    fp: Amount
    fn: Amount
    tn: Amount


class ClassEvaluation(Record):
    cases: int
    support: Amount
    """The sum of the cases' weights."""
    effective_cases: float | None = None
    """`support` in the heaviest cases that it may lack. Null if weights follow the truth alone."""
    outcomes: Outcomes
    metrics: dict[str, Estimate]
    cost: float | None = None


class Baselines(Record):
    flag_all: float | None = None
    flag_none: float | None = None
    hand_over_all: float | None = None


class Cost(Record):
    total: float
    low: float | None
    high: float | None
    baselines: Baselines
    by_outcome: dict[str, float] | None
    """Of the cases that the model decides."""
    unit: dict[str, float | None] | None
    """What one case of each outcome costs, on average where it comes from a column."""
    cheapest_answer: tuple[str, float] | None
    """With a cost matrix: the class that would be cheapest to answer always, and that cost."""
    largest_share: float | None
    """With costs from a column: the costliest case's share of the cost of all mistakes."""

    def of_errors(self) -> tuple[float, float] | None:
        """What one miss, and one false alarm, add to the cost of the right answer."""
        if self.unit is None:
            return None
        tp, fp, fn, tn = (self.unit[outcome] for outcome in OUTCOMES)
        if tp is None or fp is None or fn is None or tn is None:
            return None
        return fn - tp, fp - tn

    def saved_at(self, other: float) -> Estimate:
        """By a way to decide whose total is taken as known."""
        low, high = (None if end is None else end - other for end in (self.low, self.high))
        return Estimate(value=self.total - other, low=low, high=high)

    def without_model(self) -> dict[str, float]:
        """The costs that a model must beat to be worth having."""
        ways = dict(self.baselines)
        if self.cheapest_answer is not None:
            ways = {"one_answer": self.cheapest_answer[1], "hand_over_all": ways["hand_over_all"]}
        return {name: cost for name, cost in ways.items() if cost is not None}


class ConfusedPair(Record):
    truth: str
    predicted: str
    count: Amount
    share_of_class: float
    cost: float | None
    distance: int | None = None
    """With `task: ordinal`, in steps of `classes`."""


class HandedOver(Record):
    cases: int
    by_class: dict[str, Amount]
    """By true class, and by weight, as in `confusion`."""
    cost: float | None = None
    """Of the reviews, and of the answers that they give at `hand_over.accuracy`."""


class Evaluation(Record):
    cases: int
    weight: Amount
    confusion: dict[str, dict[str, Amount]]
    outcomes: Outcomes | None
    metrics: dict[str, Estimate]
    per_class: dict[str, ClassEvaluation]
    cost: Cost | None
    never_predicted: list[str] = []
    """Classes whose precision counts as 0 in the averages."""
    binned: bool = False
    clusters: int | None = None
    """With `columns.cluster` or repeated ids, of a whole source: how many its cases come from."""
    hand_over: HandedOver | None = None
    """The cases that go to a person. They are in no matrix, and in no metric of the labels."""
    all_cases: int | None = None
    """Under `sampled_by`: with those that lack a label. `cases` have one."""

    @property
    def size(self) -> int:
        return self.cases if self.all_cases is None else self.all_cases

    @property
    def decides_nothing(self) -> bool:
        return self.hand_over is not None and not self.confusion

    def estimate(self, metric: str, of_class: str | None) -> Estimate | None:
        """Of that class or else of all cases, if there is one."""
        part = self if of_class is None else self.per_class.get(of_class)
        return part.metrics.get(metric) if part else None

    def effective_cases(self, name: str) -> float:
        """The `decided_cases`, or fewer where a few heavy ones would outweigh them."""
        effective, decided = self.per_class[name].effective_cases, self.decided_cases(name)
        return decided if effective is None else min(effective + 1e-9, decided)

    def decided_cases(self, name: str) -> int:
        """How many of that class's cases the model decides. With weights, that is an estimate."""
        of_class = self.per_class[name]
        if self.hand_over is None or not of_class.support:
            return of_class.cases
        return round(
            of_class.cases * (of_class.outcomes.tp + of_class.outcomes.fn) / of_class.support
        )


class CostChange(Record):
    total: float
    volume: float
    mix: float
    model: float


class Swap(Record):
    cases: Amount
    positives: Amount


class Swaps(Record):
    """The cases that a challenger decides the other way, by weight."""

    newly_flagged: Swap
    newly_passed: Swap


class Weighing(Record):
    """A verdict and its grounds. A challenger's are at the mix of real use."""

    verdict: Literal["better", "worse", "unproven", "trade_off"]
    judged_on: str
    """The metric that decides it, or that more cases would settle."""
    more_cases_needed: int | None = None
    gains: list[str] = []
    losses: list[str] = []
    """Of a challenger: the judged metrics on which it is clearly better, and clearly worse."""
    slight: list[str] = []
    """Those of them that change too little to matter."""
    adjusted_p_values: dict[str, float] = {}
    """By metric, after Holm's correction over all metrics, and all slices or challengers."""

    @property
    def is_slight(self) -> bool:
        return self.judged_on in self.slight


class InProduction(Record):
    """A challenger at the mix of real use."""

    metrics: dict[str, Estimate]
    differences: dict[str, Difference]


class Comparison(Weighing):
    evaluation: Evaluation
    differences: dict[str, Difference]
    in_production: InProduction | None = None
    at_flag_rate: "Comparison | None" = None
    """Of a challenger: the same, at the other threshold that `cut_for` explains."""
    cut_for: Literal["flag_rate", "capacity", "targets", "hand_over"] = "flag_rate"
    """It flags no more than today's model, or than the team can review, or it meets the targets,
    by a threshold or a hand-over."""
    threshold: float | None = None
    """Of `at_flag_rate`. Under a hand-over: its `below`, or where its band starts."""
    band_to: float | None = None
    cost_change: CostChange | None = None
    at_mix: dict[str, float | None] = {}
    """Of `previous`: its metrics at today's class mix, which the differences start from."""
    left_out: list[str] = []
    """Of `previous`: the classes that it lacks, which the differences leave out."""
    fairness: dict[str, Treatment] = {}
    """Of a challenger: how it treats the groups."""
    swaps: Swaps | None = None
    newly_broken: list[str] = []
    """Of a challenger: metrics with a bound that it newly misses, or misses by more."""
    slices: dict[str, dict[str, "Comparison"]] = {}
    """Of `previous`: each slice against the same slice then, where neither is too small."""
    new_slices: dict[str, list[str]] = {}
    """Of `previous`: the slices that it lacks, apart from those too small to judge."""
    gone_slices: dict[str, list[str]] = {}
    """Of `previous`: likewise, the slices that only it has."""
    rest: "Comparison | None" = None
    """Of a slice that did worse: all the other cases together, against the same then."""
    trades_automation: bool = False
    """Its `trade_off` is that one model is right more often, and the other decides more cases."""

    @model_validator(mode="after")
    def _marks_a_trade_off(self) -> Self:
        """Earlier releases stored this mark beside the verdict `unproven`."""
        if self.trades_automation:
            self.verdict = "trade_off"
        elif self.verdict == "trade_off":
            self.trades_automation = not self.gains or "automation_rate" in self.gains + self.losses
        return self

    @property
    def in_use(self) -> InProduction:
        """At the mix of real use, where the spec gives one."""
        return self.in_production or InProduction.model_construct(
            metrics=self.evaluation.metrics, differences=self.differences
        )
