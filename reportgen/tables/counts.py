"""The count tables: all that leaves an engine, unless `review` asks for rows. They add up."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal, TypeAlias

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.groupings import Grouping
from reportgen.scales import ScoreScale
from reportgen.tables.cells import Cells, rescaled
from reportgen.tables.requests import CutVariable
from reportgen.tables.votes import VoteCounts
from reportgen.tasks import Classes


@dataclass(frozen=True)
class PeriodScores:
    """Each side's `weight` and `weight_sq` by period, and within it by score, highest first."""

    # The first entry of each period.
    starts: Ints
    positive: dict[str, Floats]
    negative: dict[str, Floats]
    binned: bool = False


@dataclass(frozen=True)
class ScoreTable:
    """Sums by score, highest first: the one table behind every curve and threshold.

    An entry is a distinct score, a run of negative cases with no positive one among them, or
    (when `binned`) a bin. Each side has `weight` and `weight_sq`; `risk` (Σ w·probability) where
    the score is one; and `if_flagged` and `if_passed` where that cost comes from a column.
    """

    lowest: Floats
    highest: Floats
    positive: dict[str, Floats]
    negative: dict[str, Floats]
    binned: bool = False
    # By the length of the period, where a metric takes the top of each.
    by_period: Mapping[str, PeriodScores] = field(default_factory=dict)

    @property
    def is_approximate(self) -> bool:
        return self.binned or any(one.binned for one in self.by_period.values())

    def reweighted(self, positive: float, negative: float) -> "ScoreTable":
        by_period = {
            per: replace(
                one,
                positive=rescaled(one.positive, positive),
                negative=rescaled(one.negative, negative),
            )
            for per, one in self.by_period.items()
        }
        return replace(
            self,
            positive=rescaled(self.positive, positive),
            negative=rescaled(self.negative, negative),
            by_period=by_period,
        )


@dataclass(frozen=True)
class LossTables:
    """Score tables of the expected loss."""

    whole: ScoreTable
    slices: dict[Grouping, list[ScoreTable]]


@dataclass(frozen=True)
class ClusterCounts:
    """Numbers of clusters among the test rows."""

    # By code, for the classes whose cases lie in few buckets.
    of_thin_classes: dict[int, int]
    # Those that the training data has too.
    in_train: int | None


@dataclass(frozen=True)
class Population:
    """Every case, of which a sample has labels. The cells' `truth` means nothing."""

    cells: Cells
    cluster_size: float
    # Of a group: the others of its grouping in which no case has a label.
    unlabelled: Mapping[str, "Population"] = field(default_factory=dict)


@dataclass(frozen=True)
class Counts:
    """One model on one set of rows."""

    cells: Cells
    # The positive class's score.
    scores: ScoreTable | None = None
    # With three or more probabilities: each class against the rest, by code.
    class_scores: dict[int, ScoreTable] = field(default_factory=dict)
    # The number of clusters. Only the counts of a whole source have it.
    clusters: int | None = None
    # The probability of the model's own answer, with the right answers as the positive side.
    top_probability: ScoreTable | None = None
    # Set wherever the model has a confidence, though it may have given no answer here.
    top_scale: ScoreScale | None = None
    # With sets of labels, clusters and scores: each label's cells, as two classes have them.
    label_cells: dict[int, Cells] = field(default_factory=dict)
    # Where these are a labelled sample, at its own class mix.
    population: Population | None = None


Groups: TypeAlias = dict[Grouping, dict[str, Counts]]


@dataclass(frozen=True)
class Alternative:
    """Another model on the same rows. `pairs` has the keys truth, predicted and alternative."""

    counts: Counts
    pairs: Cells
    # The variance of the difference in AUC, by paired DeLong.
    auc_variance: float | None = None
    groups: Groups = field(default_factory=dict)
    # For each scored class or label, the cells by both models' scores.
    joint_scores: list[Cells] = field(default_factory=list)


@dataclass(frozen=True)
class Recut:
    """Where else to cut a challenger's internal score or its confidence, and what that is for."""

    threshold: float
    aim: Literal["flag_rate", "capacity", "targets", "hand_over"]
    on: CutVariable = "score"
    # Of a band: the score from which cases that stay under `threshold` go to a person.
    handed_from: float | None = None


@dataclass(frozen=True)
class Bands:
    """Test rows by truth, today's decision, and how many of each variable's `cuts` they reach."""

    cuts: dict[CutVariable, list[float]]
    cells: Cells
    # For each cut, the highest value below it.
    next_below: dict[CutVariable, list[float | None]]
    groups: dict[Grouping, dict[str, Cells]] = field(default_factory=dict)
    # Where these are a labelled sample: the same of every case, and the size of their clusters.
    population: "tuple[Bands, float] | None" = None

    def reaches(self, cells: Cells, on: CutVariable, cut: float | None) -> Mask:
        """Which cells lie at or above the cut. None of them, if there is no cut."""
        if cut is None:
            return np.zeros(len(cells.truth), dtype=np.bool_)
        return np.asarray(cells.keys[on] > self.cuts[on].index(cut))

    def below(self, on: CutVariable, cut: float) -> float | None:
        return self.next_below[on][self.cuts[on].index(cut)]


@dataclass(frozen=True)
class CellsByCut:
    """Cells by truth, the model's own answer as `predicted`, and `step`: a place on a variable."""

    cells: Cells
    # The ends of each step, from the highest step down.
    lowest: Floats
    highest: Floats


@dataclass(frozen=True)
class ScoreBandCounts:
    """Cells by truth and `band`, a position in `names`, with the measure `RISK` if there is one."""

    names: list[str]
    cells: Cells
    # By position, what orders the bands: a grade's mean internal score, or else a signed position.
    mean_scores: dict[int, float]
    # Of grades, by position: the lowest and the highest score, in the score's own units.
    extremes: dict[int, tuple[float, float]]


@dataclass(frozen=True)
class ImmatureCounts:
    """The rows that are too recent for a label. Their cells have the answer as `truth` too."""

    rows: int
    unusable: int
    cells: Cells | None


@dataclass(frozen=True)
class SourceFile:
    role: str
    path: str
    sha256: str | None
    rows: int


@dataclass(frozen=True)
class ListedByDay:
    """Sums by day, oldest first. `listed` are the cases of another class than `labels.absent`."""

    days: list[int]
    cases: Floats
    listed: Floats
    # For the model's decision and its score: the sum, that of the listed cases, and of squares.
    signals: list[tuple[Floats, Floats, Floats]]


@dataclass(frozen=True)
class ScoreSums:
    """The scores of some cases, and the sum of those that were `drawn` for a label."""

    cases: float
    drawn: float
    total: float
    squares: float
    low: float
    high: float


@dataclass(frozen=True)
class Stratum:
    """Cases of which some were picked at random for a label."""

    # Its group under `sampled_by`.
    group: str | None
    # The codes that its labelled cases have, then those of the cases that were merged into it.
    decisions: tuple[int | None, ...]
    proxies: tuple[int | None, ...]
    cases: float
    labelled: float
    # Of the cases that its labels were drawn from, without those merged into it.
    scores: ScoreSums | None = None

    @property
    def weight(self) -> float:
        return self.cases / self.labelled


@dataclass
class Ledger:
    """Where the rows of one source went."""

    rows: dict[str, int]
    # The cases dropped for a missing value, by true class (None where that was the missing value).
    dropped: dict[str | None, float]
    # Predicted class to the cases with a label and without one.
    coverage: dict[str, tuple[float, float]]
    first_day: date | None = None
    last_day: date | None = None
    time_zones: list[str] = field(default_factory=list)
    window: tuple[date, date] | None = None
    complete_to: date | None = None
    mature_to: date | None = None
    # Joined labels: the rows that they list, the day of the last, and the rows after it.
    listed: int | None = None
    last_listed_day: date | None = None
    rows_after_last_listed: int = 0
    unmatched_labels: int = 0
    # Labels joined by id: those that found a case, and those lost to each way of mangling an id.
    matched_labels: int | None = None
    mangled_ids: dict[str, int] = field(default_factory=dict)
    # The labelled cases that have no prediction.
    unanswered: int = 0
    # Under `labels.drawn`: the cases that were drawn, and those of them without a label.
    drawn: int = 0
    left_empty: int = 0
    # While `outcomes` is not stated beside `absent`: the cases listed and unlisted, by decision.
    listed_by_decision: dict[str, tuple[float, float]] = field(default_factory=dict)
    listed_by_day: ListedByDay | None = None
    # Values that the spec names under `where` or `threshold.values` and that no row has.
    unseen: dict[str, list[str]] = field(default_factory=dict)
    # The commonest answers that `answers.pattern` cannot read, shortened.
    unread: list[str] = field(default_factory=list)
    unread_by_challenger: dict[str, list[str]] = field(default_factory=dict)
    # Of a labelled sample, under `sampled_by`.
    strata: list[Stratum] = field(default_factory=list)


@dataclass
class Reduction:
    """Everything that the engine learned for one audit."""

    classes: Classes
    test: Counts
    ledgers: dict[str, Ledger]
    files: list[SourceFile] = field(default_factory=list)
    groups: Groups = field(default_factory=dict)
    challengers: dict[str, Alternative] = field(default_factory=dict)
    # By challenger: another cut for it, and its decisions at that cut.
    recut: dict[str, tuple[Recut, Alternative]] = field(default_factory=dict)
    validation: Counts | None = None
    previous: Counts | None = None
    previous_groups: Groups = field(default_factory=dict)
    # The scores have moved since `previous`, so a cut that suited it says little of today.
    previous_is_outdated: bool = False
    # With three or more classes: the scores of previous at the test mix, and of test in production.
    remixed: dict[str, Counts] = field(default_factory=dict)
    # The training data's classes, which may be its own, and its cells by truth.
    train: tuple[Classes, Cells] | None = None
    repeated_ids: int | None = None
    ids_that_repeat: int | None = None
    ids_in_train: int | None = None
    clusters: ClusterCounts | None = None
    immature: ImmatureCounts | None = None
    votes: VoteCounts | None = None
    # These rows go to review.csv, and never into the result.
    review_rows: list[dict[str, Any]] | None = None


@dataclass(frozen=True)
class LabelCuts:
    """The test rows under another threshold for each label."""

    alternative: Alternative
    # By code, the highest score below the label's threshold.
    next_below: dict[int, float | None]


@dataclass(frozen=True)
class Worst:
    """The worst rows of one confusion, for `review.show`."""

    ranked_by: Literal["cost", "confidence"] | None
    # Each has `id`, `texts`, `cost`, `score` and `confidence`. The worst is first.
    rows: list[dict[str, Any]]
