"""What metrics are measured on: one model's counts, or two models' on the same rows."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar, cast

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.metrics.registry import BUILT_IN, Registry
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.stats import calibration, intervals
from reportgen.stats.clusters import BucketTally, Influence, Widening
from reportgen.stats.comparisons import CellInfluences, FixedMixInfluences, PairedInfluences
from reportgen.stats.costs import OutcomePrices, Prices
from reportgen.stats.curves import Ranking
from reportgen.stats.label_sets import LabelSets
from reportgen.stats.matrix import Matrix
from reportgen.stats.outcomes import FN, FP, SAME_TRUTH, TP, Tally, divide, each_against_rest
from reportgen.stats.strata import Strata
from reportgen.stats.weights import Weighting, cases_of, shared, unseen_cells, with_unseen_scores
from reportgen.tables.cells import CLUSTER_BUCKET, Cells
from reportgen.tables.counts import Counts, ScoreTable
from reportgen.tasks import Classes, Task

Shared = TypeVar("Shared")


@dataclass(frozen=True)
class Basis:
    """What all the measurements of one audit share."""

    task: Task
    prices: Prices | None
    beta: float
    confidence: float
    # How many cases share a case's cluster, on average.
    cluster_size: float = field(default=1.0, kw_only=True)
    # None without weights, and where they follow the truth alone.
    weighting: Weighting | None = field(default=None, kw_only=True)
    hands_over: bool = field(default=False, kw_only=True)
    top_k: int | None = field(default=None, kw_only=True)
    # The probability at which cases are flagged, where one number says it.
    risk_threshold: float | None = field(default=None, kw_only=True)
    # The metrics that the spec or its scenario asks for.
    wanted: Set[str] = field(default=frozenset(), kw_only=True)
    # Those whose difference from another model must keep a bound.
    gated: Set[str] = field(default=frozenset(), kw_only=True)
    registry: Registry = field(default_factory=lambda: BUILT_IN, kw_only=True, compare=False)

    @property
    def classes(self) -> Classes:
        return self.task.classes

    @property
    def positive(self) -> int | None:
        return self.classes.positive

    @property
    def outcome_prices(self) -> OutcomePrices | None:
        return self.prices if isinstance(self.prices, OutcomePrices) else None

    @property
    def weighs_by_truth(self) -> bool:
        return self.weighting is None

    def with_weighting_of(self, *sources: Counts | None) -> Self:
        """This basis, weighted as the first source whose weights follow more than the truth."""
        found = (self._weighting_of(counts.cells) for counts in sources if counts)
        return replace(self, weighting=next(filter(None, found), None))

    def _weighting_of(self, cells: Cells) -> Weighting | None:
        if np.array_equal(cells.weight, cells.sums["weight_sq"]):
            return None
        if self.task.has_label_sets:
            sets = LabelSets(cells, len(self.classes))
            return Weighting.of_labels(sets.tally, sets.cases)
        # Validation data has scores, and no answers until a cut is chosen.
        answers = self.answer(cells) if "predicted" in cells.keys else np.zeros_like(cells.truth)
        return Weighting.of(cells.rekeyed(predicted=answers), len(self.classes))

    def is_clustered(self, cells: Cells) -> bool:
        """Whether cases share clusters, and these cells are split by cluster bucket."""
        return self.cluster_size > 1 and CLUSTER_BUCKET in cells.keys

    def widening_by(self, influence: Influence) -> Widening:
        """What clusters do to the figure on which the cells have this influence."""
        (widening,) = influence.buckets().widenings(self.cluster_size, self.confidence)
        return widening

    def strata_of(self, cells: Cells) -> Strata | None:
        """None with clusters: a sample cannot show what those do to the sizes of the strata."""
        return None if self.cluster_size > 1 else Strata.of(cells)

    def answer(self, cells: Cells, key: str = "predicted") -> Ints:
        """Each cell's answer under `key`, as the task judges it."""
        return self.task.judged_answers(cells.truth, cells.keys[key])

    def judged(self, cells: Cells) -> Cells:
        """One priced cell for each true class and answer, in each bucket and stratum."""
        answered = cells.rekeyed(predicted=self.answer(cells))
        merged = answered.merged("truth", "predicted", *cells.bucket_keys)
        return self.prices.priced(merged) if self.prices else merged


@dataclass(frozen=True)
class ModelCounts:
    """One model on one set of rows. What several metrics need is worked out once.

    The cells hold every case. The matrix and the tallies hold those that the model decides.
    """

    basis: Basis
    counts: Counts
    # The classes that get metrics of their own.
    codes: list[int] = field(default_factory=list)
    score_scale: ScoreScale = PROBABILITY
    # Whether the class mix was set (as for production) rather than sampled.
    fixed_mix: bool = False
    # Whether the cells have been through `Basis.judged` already.
    is_judged: bool = False
    _shared: dict[object, Any] = field(default_factory=dict, init=False)

    def once(self, work_out: Callable[["ModelCounts"], Shared]) -> Shared:
        """`work_out(self)`, which is kept for the other metrics that ask for it."""
        if work_out not in self._shared:
            self._shared[work_out] = work_out(self)
        return cast(Shared, self._shared[work_out])

    @cached_property
    def by_bucket(self) -> Cells:
        return self.counts.cells if self.is_judged else self.basis.judged(self.counts.cells)

    @cached_property
    def cells(self) -> Cells:
        by_bucket = self.by_bucket
        return by_bucket.merged("truth", "predicted") if by_bucket.bucket_keys else by_bucket

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix(self.cells.decided)

    @cached_property
    def tally(self) -> Tally:
        cells, size = self.cells.decided, len(self.basis.classes)
        tally = each_against_rest(cells, size)
        if self.basis.weighting is None:
            return tally
        sampled = each_against_rest(before, size) if (before := cells.as_sampled) else None
        return self.basis.weighting.marked(tally, sampled)

    @cached_property
    def cases(self) -> Floats:
        """The tally's number of cases, without weights."""
        return cases_of(self.cells.decided, len(self.basis.classes))

    def effective_cases(self, code: int) -> float | None:
        """The class's weight in the heaviest cases that it has or may lack, where those matter."""
        tally = self.tally.of(code)
        if tally.unseen is None or not tally.unseen.any():
            return None
        own = [TP, FN]
        return float(tally.weight[own].sum() / np.maximum(tally.unseen, tally.unit)[own].max())

    @cached_property
    def unseen_weight(self) -> Floats:
        """By outcome and class: what the sample may lack, beyond cases like the cell's own."""
        return intervals.unseen_cases(self.basis.confidence) * self.tally.excess(self.tally.unit)

    @cached_property
    def all_unseen_weight(self) -> Floats:
        """As `unseen_weight`, but beyond cases of the class's mean weight.

        Ranks and differences use it, since a cell's few heavy cases say little about those.
        """
        weight, cases = (four + four[SAME_TRUTH] for four in (self.tally.weight, self.cases))
        excess = self.tally.excess(divide(weight, cases, 0.0))
        return intervals.unseen_cases(self.basis.confidence) * excess

    @cached_property
    def unseen_cells(self) -> list[Cells]:
        extra = self.all_unseen_weight if self.fixed_mix else self.unseen_weight
        return unseen_cells(self.cells, self.tally, extra, self.basis.positive)

    def _with(self, counts: Counts) -> "ModelCounts":
        basis = replace(self.basis, weighting=None)
        return replace(self, basis=basis, counts=counts, is_judged=False)

    @cached_property
    def with_unseen_cells(self) -> list["ModelCounts"]:
        """The counts as they would be with each of the `unseen_cells`."""
        size = len(self.basis.classes)
        tables = [Cells.stacked(self.cells, more) for more in self.unseen_cells]
        if self.fixed_mix:
            mix = self.cells.by_class("weight", size)
            tables = [one.reweighted(divide(mix, one.by_class("weight", size))) for one in tables]
        return [self._with(Counts(cells)) for cells in tables]

    def _with_unseen_scores(self, extra: Floats) -> list["ModelCounts"]:
        """One for each outcome that may lack weight."""
        counts, positive, four = self.counts, self.basis.positive, self.tally.weight
        flagged = divide(four[TP] + four[FP], four.sum(axis=0), 0.0)

        def added(table: ScoreTable, outcome: int, code: int) -> ScoreTable:
            more = with_unseen_scores(table, outcome, extra[outcome, code], flagged[code])
            before, after = (
                np.array([one.positive["weight"].sum(), one.negative["weight"].sum()])
                for one in (table, more)
            )
            # A class without cases stays without, as it does in the estimate.
            return more.reweighted(*(divide(before, after, 0.0) if self.fixed_mix else before > 0))

        models = []
        for outcome in np.flatnonzero(extra.any(axis=1)).tolist():
            by_class = {
                code: added(one, outcome, code) for code, one in counts.class_scores.items()
            }
            scores = counts.scores
            if scores is not None and positive is not None:
                scores = added(scores, outcome, positive)
            models.append(self._with(replace(counts, scores=scores, class_scores=by_class)))
        return models

    @cached_property
    def with_unseen_scores(self) -> list["ModelCounts"]:
        extra = self.all_unseen_weight
        return self._with_unseen_scores(shared(extra) if self.counts.class_scores else extra)

    @cached_property
    def each_with_unseen_scores(self) -> list["ModelCounts"]:
        """As `with_unseen_scores`, for the values by class: each gets all its unseen weight."""
        return self._with_unseen_scores(self.all_unseen_weight)

    @cached_property
    def strata(self) -> Strata | None:
        return self.basis.strata_of(self.by_bucket)

    @cached_property
    def _strata_to_draw(self) -> Strata | None:
        """With two classes, where the decided cases are whole strata."""
        if self.strata is None or not self.basis.task.flags_or_passes:
            return None
        if self.fixed_mix and self.matrix.has_one_true_class:
            return None
        strata = Strata.of(self.by_bucket.decided)
        return strata if strata and strata.is_whole.all() else None

    @property
    def is_drawn_by_stratum(self) -> bool:
        return self._strata_to_draw is not None

    @cached_property
    def draws(self) -> Floats:
        """Plausible outcomes of the positive class against the rest."""
        basis, strata = self.basis, self._strata_to_draw
        assert basis.positive is not None
        tally = self.tally.of(basis.positive)
        if strata is None:
            return intervals.dirichlet_draws(tally, basis.confidence, self.fixed_mix)
        any_answer = basis.weighting is not None and basis.weighting.any_answer
        draws = strata.draws(self.by_bucket.decided, basis.positive, basis.confidence, any_answer)
        return intervals.at_weight_of(tally, draws, self.fixed_mix)

    @property
    def positive_table(self) -> ScoreTable | None:
        """The positive class's score table: of the one score, or else of its own probability."""
        counts, positive = self.counts, self.basis.positive
        return counts.scores or (None if positive is None else counts.class_scores.get(positive))

    @cached_property
    def ranking(self) -> Ranking | None:
        return None if self.counts.scores is None else Ranking.of(self.counts.scores)

    @cached_property
    def class_rankings(self) -> dict[int, Ranking]:
        return {code: Ranking.of(table) for code, table in self.counts.class_scores.items()}

    @cached_property
    def probability_tables(self) -> dict[int, ScoreTable]:
        """By code, the tables of the classes that have a probability."""
        scores, positive = self.counts.scores, self.basis.positive
        if by_class := self.counts.class_scores:
            return {code: table for code, table in by_class.items() if "risk" in table.positive}
        if scores is None or positive is None or "risk" not in scores.positive:
            return {}
        return {positive: scores}

    @cached_property
    def calibration_bins(self) -> calibration.Groups:
        """Of the `probability_tables`, in their order."""
        sum_to_one = self.counts.class_scores and not self.basis.task.has_label_sets
        scale = PROBABILITY if sum_to_one else self.score_scale
        tables = list(self.probability_tables.values())
        return calibration.equal_width(tables, scale, self.basis.weighs_by_truth)

    @cached_property
    def influences(self) -> FixedMixInfluences:
        return FixedMixInfluences(self.cells, len(self.basis.classes), self.basis.positive)

    @cached_property
    def bucket_influences(self) -> CellInfluences:
        return CellInfluences(self.by_bucket, self.basis.positive)

    @cached_property
    def bucket_tally(self) -> BucketTally:
        return BucketTally.of(self.by_bucket.decided, len(self.basis.classes.labels))


@dataclass(frozen=True)
class Pairs:
    """Two models on the same rows: cells with the keys truth, predicted and alternative."""

    basis: Basis
    counted: Cells
    # The variance of the difference in AUC, by paired DeLong.
    auc_variance: float | None = None
    # The current model and the alternative, where that is a model of its own and not another cut.
    models: tuple[ModelCounts, ModelCounts] | None = None

    @cached_property
    def cells(self) -> Cells:
        answers = {
            key: self.basis.answer(self.counted, key) for key in ("predicted", "alternative")
        }
        return self.counted.rekeyed(**answers)

    @cached_property
    def strata(self) -> Strata | None:
        return self.basis.strata_of(self.cells)

    @cached_property
    def influences(self) -> PairedInfluences:
        return PairedInfluences(self.cells, len(self.basis.classes), self.basis.positive)

    @cached_property
    def bucket_influences(self) -> tuple[CellInfluences, CellInfluences]:
        """The current model's, and the alternative's."""
        cells, positive = self.cells, self.basis.positive
        return CellInfluences(cells, positive), CellInfluences(cells.as_alternative, positive)
