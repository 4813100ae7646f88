"""What a metric is: its formula, direction, range, baseline, interval and traits."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from reportgen import stats
from reportgen.metrics.estimates import Estimate

if TYPE_CHECKING:
    from reportgen.arrays import Floats
    from reportgen.metrics.model_counts import ModelCounts, Pairs
    from reportgen.stats.clusters import ClusterBuckets, Influence
    from reportgen.stats.intervals import Interval
    from reportgen.stats.sweep import Options
    from reportgen.tasks import Task

# matrix: any labels. positive: one class against the rest. The others name a part of the spec.
Needs = Literal[
    "matrix",
    "positive",
    "order",
    "label_sets",
    "hand_over",
    "costs",
    "cost_column",
    "score",
    "probability",
    "confidence",
    "top",
    "risk",
    "threshold",
    "baseline",
    "price",
    "fairness",
]


class Proportion(NamedTuple):
    """Effective counts of hits and misses, and how many hits one miss weighs."""

    hits: float
    misses: float
    miss_weight: float
    # Of Student's t, where few clusters gave the counts.
    degrees: float = math.inf
    # How many times the usual weight an unseen hit, and an unseen miss, may have.
    heavier: tuple[float, float] = (1.0, 1.0)

    @classmethod
    def implied(cls, share: float, variance: float, one_error: float) -> Proportion:
        """The share in the `implied_cases` of its variance."""
        cases = stats.intervals.implied_cases(share, variance, one_error)
        return cls(share * cases, (1 - share) * cases, 1.0)

    def interval(self, confidence: float) -> Interval:
        """The interval of the share (Wilson 1927), without allowance for unseen cases."""
        low, high = stats.intervals.wilson(self.hits, self.misses, confidence, self.miss_weight)
        return stats.intervals.Interval(float(low), float(high), "wilson")

    def with_unseen(self, hits: bool) -> Proportion:
        """The same share in fewer, heavier hits or misses, where unseen ones may matter."""
        count, heavier = (self.hits, self.heavier[0]) if hits else (self.misses, self.heavier[1])
        # Their weight is pooled with that of two unseen cases.
        unit = (count + 2 * heavier**2) / (count + 2 * heavier)
        if hits:
            return self._replace(hits=count / unit, miss_weight=self.miss_weight / unit)
        return self._replace(misses=count / unit, miss_weight=self.miss_weight * unit)

    def thinned(self, design_effect: float) -> Proportion:
        """The same share, in that many times fewer cases."""
        return self._replace(hits=self.hits / design_effect, misses=self.misses / design_effect)

    def p_below(self, other: Proportion) -> float:
        """The p-value that this share is the lower one, by the exact test of Fisher 1935.

        Where a miss weighs more on one side, equal shares mean unequal odds in the counts.
        """
        own, other = self.with_unseen(hits=True), other.with_unseen(hits=False)
        counts = own.hits, own.misses, other.hits, other.misses
        odds_ratio = own.miss_weight / other.miss_weight
        if not all(counts):
            # A side without hits or without misses shows only what unseen ones may weigh.
            odds_ratio = min(odds_ratio, 1.0) if own.heavier[0] * other.heavier[1] > 1 else 1.0
        return stats.significance.fisher_lower(*counts, odds_ratio)


class Margin(NamedTuple):
    """How far a difference's interval extends below and above it."""

    down: float
    up: float
    method: str
    # Of Student's t, where few clusters gave it.
    degrees: float = math.inf
    # How far one case on which two models differ moves the difference, where that is known.
    step: float = 0.0

    @classmethod
    def normal(
        cls, variance: float | None, confidence: float, method: str, step: float = 0.0
    ) -> Margin | None:
        """z standard errors each way. None for a variance of 0, which would claim certainty."""
        if variance is None or not variance > 0:
            return None
        half = stats.significance.z_for(confidence) * math.sqrt(variance)
        return cls(half, half, method, step=step)


class Guess(NamedTuple):
    """Doing without a model: the commonest class as every answer, the class mix as the odds."""

    answers: ModelCounts
    # Of each class where each has a score. Otherwise of the positive class, then of the rest.
    shares: Floats
    scores_each_class: bool

    @property
    def odds(self) -> Floats:
        return self.shares[self.shares > 0]


@dataclass(frozen=True)
class Metric(ABC):
    """One metric's traits and formulas. A family subclasses it, and lists its `METRICS`."""

    name: str
    _: KW_ONLY
    higher_is_better: bool = True
    lowest: float = 0.0
    highest: float = 1.0
    # Points are the difference between two percentages.
    shown_as: Literal["percent", "points", "number", "cost"] = "percent"
    # Measured within each true class, or within the positive class and within the rest.
    within: Literal["classes", "sides"] | None = None
    # Whether every class or every case counts equally in it, and the metric that it averages.
    averaged_by: Literal["class", "case"] | None = None
    average_of: str | None = None
    # It means something on rows that have no positive case, or only one true class.
    works_without_positives: bool = False
    works_with_one_class: bool = True
    # It is a small number, so a change is judged against its size.
    changes_relatively: bool = False
    # It depends on the number of cases, so only figures of the same rows can be compared.
    is_total: bool = False
    # `diff` of two results shows it, though neither spec names it.
    is_usual: bool = False
    # The report shows it only where the spec or its scenario asks for it.
    on_request: bool = False
    other_names: tuple[str, ...] = ()
    # Its best value, where neither more nor less is better.
    ideal: float | None = None

    needs: ClassVar[Needs]
    has_class_values: ClassVar[bool] = False
    is_accuracy: ClassVar[bool] = False
    reads_beta: ClassVar[bool] = False
    # It is fitted to the scores themselves, so score tables must not merge any.
    needs_every_score: ClassVar[bool] = False
    # Its `influence` is its own, and not that of a figure like it.
    has_own_influence: ClassVar[bool] = False

    @abstractmethod
    def measure(self, model: ModelCounts) -> Estimate | None:
        """Its value and interval on the model's counts. None where they lack what it needs."""

    def measure_classes(self, model: ModelCounts) -> dict[int, Estimate]:
        """By code, its estimate for each of the model's `codes` against the rest."""
        return {}

    def point(self, model: ModelCounts) -> float:
        """The value alone, NaN where it is undefined. A family may skip the interval's work."""
        measured = self.measure(model)
        return math.nan if measured is None or measured.value is None else measured.value

    def with_unseen(self, model: ModelCounts) -> list[float]:
        """Its values with each kind of heavy case that a weighted sample may lack."""
        others = model.with_unseen_scores if self.judges_scores else model.with_unseen_cells
        return [self.point(other) for other in others]

    def baseline(self, guess: Guess) -> float | None:
        """Its value without a model. None where that has no meaning."""
        measured = self.measure(guess.answers)
        return None if measured is None else measured.value

    def at_thresholds(self, sweep: Options) -> Floats:
        """Its value at every position of the sweep. Only a metric of the decisions has one."""
        raise NotImplementedError(f"{self.name} does not depend on the threshold")

    def of_outcomes(self, four: Floats, beta: float) -> Floats:
        """Its values for one class, from TP, FP, FN and TN along the first axis."""
        raise NotImplementedError(f"{self.name} is no formula of the four outcomes")

    def proportion(self, model: ModelCounts, code: int | None) -> Proportion | None:
        """Its counts for the class `code`, if it is a proportion. They allow an exact test."""
        return None

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        """The margin of the alternative's value minus today's. None combines their intervals."""
        return None

    def fixed_mix_variance(self, model: ModelCounts) -> float | None:
        """Its variance with each true class's cases held fixed. None uses its interval."""
        return None

    def influence(self, model: ModelCounts) -> Influence:
        """The influence on it of the cells `by_bucket`. By default, that on accuracy."""
        cells = model.by_bucket
        is_right = cells.truth == cells.predicted
        each = is_right - cells.total("weight", is_right) / cells.total("weight")
        return stats.clusters.Influence.of_cells(cells, each, model.fixed_mix)

    def own_influence(self, model: ModelCounts, code: int | None) -> Influence | None:
        """The influence on its value for the class `code`, or for the whole.

        None where `influence` is only that of a similar figure, which must not narrow an interval.
        """
        return self.influence(model) if self.has_own_influence and code is None else None

    def class_buckets(self, model: ModelCounts) -> ClusterBuckets:
        """The influence of each cluster bucket on its value for each class."""
        within_classes = self.influence(replace(model, fixed_mix=True))
        return within_classes.buckets(len(model.basis.classes))

    def paired_influence(self, pairs: Pairs) -> Influence | None:
        """The influence of the pairs' cells on the alternative's value minus today's."""
        return None

    def lowest_in(self, model: ModelCounts) -> float:
        """What it cannot fall below in this audit."""
        return self.lowest

    @property
    def only_error(self) -> Literal["fp", "fn"] | None:
        """The one kind of mistake that moves it, if there is just one."""
        return None

    @property
    def judges_labels(self) -> bool:
        return self.needs in ("matrix", "positive", "order", "label_sets", "threshold")

    @property
    def judges_costs(self) -> bool:
        return self.needs in ("costs", "cost_column")

    @property
    def judges_scores(self) -> bool:
        """Other decisions on the same scores leave it as it is."""
        return self.needs in (
            "score",
            "probability",
            "confidence",
            "top",
            "price",
            "risk",
            "baseline",
        )

    @property
    def compares_groups(self) -> bool:
        """It has a value for each group under `fairness`, and none for the whole."""
        return self.needs == "fairness"

    def ignores_class_mix(self, task: Task) -> bool:
        """Whether, in this task, it stays the same when only the mix of true classes changes."""
        return self.within == "classes" or (self.within == "sides" and task.flags_or_passes)

    def gain(self, difference: float) -> float:
        """A difference, signed so that more is better. With an `ideal`, see `gain_from`."""
        if self.ideal is not None:
            return 0.0
        return difference if self.higher_is_better else -difference

    def goodness(self, value: float) -> float:
        """The value on a scale where more is better."""
        return self.gain(value) if self.ideal is None else -abs(value - self.ideal)

    def gain_from(self, before: float | None, change: float) -> float:
        """A change from `before`, signed so that more is better, with or without an `ideal`."""
        if self.ideal is None:
            return self.gain(change)
        return self.goodness((before or 0.0) + change) - self.goodness(before or 0.0)

    def reading(self, before: float | None, change: float) -> Literal["better", "worse"]:
        """Whether a change from `before` is for the better."""
        return "better" if self.gain_from(before, change) > 0 else "worse"

    def estimate(self, value: float, interval: Interval | None, reason: str = "") -> Estimate:
        """The value in an interval that holds it and stays in range. `reason` explains a NaN."""
        if math.isnan(value):
            return Estimate(undefined=reason)
        value = min(max(value, self.lowest), self.highest)
        if interval is None or math.isnan(interval.low) or math.isnan(interval.high):
            return Estimate(value=value, undefined=reason)
        is_point = interval.method == "dirichlet" and interval.low == interval.high
        if is_point and self.shown_as == "percent":
            # Draws keep a class without cases empty, which is no ground for certainty.
            return Estimate(value=value, undefined="one_true_class")
        return Estimate(
            value=value,
            low=max(min(interval.low, value), self.lowest),
            high=min(max(interval.high, value), self.highest),
            method=interval.method,
        )


class MeanMetric(Metric):
    """The weighted mean of a measure that the cells sum over their cases."""

    has_own_influence = True

    @property
    def summed_as(self) -> str:
        """The name of its measure in the cells."""
        return self.name

    def influence(self, model: ModelCounts) -> Influence:
        return stats.clusters.Influence.of_mean(model.by_bucket, self.summed_as, model.fixed_mix)

    def paired_influence(self, pairs: Pairs) -> Influence:
        return stats.clusters.Influence.of_mean(pairs.cells, f"{self.summed_as}_gap")
