"""The sound rows of one source, and the role of each of their columns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import narwhals as nw

from reportgen.arrays import Floats
from reportgen.groupings import Grouping
from reportgen.prepare.groups.clusters import Clusters
from reportgen.prepare.groups.dimensions import Dimension, with_codes
from reportgen.prepare.labels.set_columns import LabelColumns
from reportgen.prepare.labels.votes import Voted
from reportgen.prepare.layout import WEIGHT
from reportgen.prepare.scores.decisions import Answers
from reportgen.sources.base import Engine, Frame, Table
from reportgen.spec.models import Spec
from reportgen.tables.cells import CLUSTER_BUCKET, HANDED
from reportgen.tables.counts import Ledger
from reportgen.tasks import Classes, Outcome

_WORTH_KEEPING = 500_000


@dataclass(frozen=True)
class Amount:
    """A column of weights, counts or costs, and its largest magnitude."""

    key: str
    largest: float


@dataclass(frozen=True)
class Dataset:
    engine: Engine
    frame: Frame
    rows: int
    tables: list[Table]
    classes: Classes
    answers: list[Answers]
    dimensions: dict[Grouping, Dimension]
    weight: Amount | None
    count: Amount | None
    costs: dict[Outcome, Amount]
    ledger: Ledger
    # No figure may describe fewer cases. Under `privacy`, any so many are from enough people.
    fewest_shown: int = 1
    # With sets: the labels that only a model gave, on too few rows to be quoted.
    rare_labels: Sequence[str] = ()
    # With them, the frame has the column `CLUSTER_BUCKET`.
    clusters: Clusters | None = None
    # The rows whose id an earlier row has, and the ids that are on several rows.
    repeated_ids: tuple[int, int] = (0, 0)
    # What each prediction cost, by the model's position.
    prices: dict[int, Amount] = field(default_factory=dict)
    # By their length: the periods in each of which a metric takes the top. No output names them.
    queues: Mapping[str, Dimension] = field(default_factory=dict)
    # With sets of labels, these stand in for `answers` and the column `truth`.
    label_columns: LabelColumns | None = None
    # The names of the codes in the column `GRADE`.
    grades: list[str] = field(default_factory=list)
    # With annotators: the test rows before the ties left them.
    voted: Voted | None = None
    immature: "Immature | None" = None
    # Where these rows are a labelled sample, with the column `STRATUM`: every row, unweighted and
    # all of one `truth`. Both have the column `PROXY`, if there is one.
    population: "Dataset | None" = None
    # The probabilities that have left the frame, by key and then by the frame's `PLACE`.
    in_memory: Mapping[str, Floats] = field(default_factory=dict)
    # The audited model's answers on a frame of these rows, under another spec's cuts.
    answer_again: Callable[[Spec, Frame], tuple[Frame, Answers]] | None = None

    @property
    def amount_keys(self) -> list[str]:
        amounts = [self.weight, self.count, *self.costs.values()]
        return [amount.key for amount in amounts if amount is not None]

    @property
    def cluster_size(self) -> float:
        return self.clusters.size if self.clusters else 1.0

    @property
    def has_ids(self) -> bool:
        return "id" in self.tables[0].fields

    @property
    def is_positive(self) -> nw.Expr:
        return nw.col("truth") == self.classes.positive

    @property
    def grouped_keys(self) -> list[str]:
        dimensions = [*self.dimensions.values(), *self.queues.values()]
        keys = [key for one in dimensions for key in one.source_keys]
        return list(dict.fromkeys(keys))

    @cached_property
    def positives(self) -> Frame:
        """The positive class's rows. They are few and are read often, so they are set aside."""
        rows = self.frame.filter(self.is_positive)
        if not self.engine.shares_memory or self.rows < _WORTH_KEEPING:
            return rows
        grouped_by = self.grouped_keys
        texts = [key for key, read in self.tables[0].fields.items() if read.kind != "number"]
        unused = [key for key in texts if key not in grouped_by]
        # Some have left the frame already, as a vector's text has.
        return self.engine.keep(rows.drop(*unused, strict=False))

    def with_rows(
        self, change: Callable[[Frame], Frame], answers: list[Answers] | None = None
    ) -> "Dataset":
        """With its frame changed, and that of its `population` alike."""
        every = self.population and self.population.with_rows(change, answers)
        answers = answers or self.answers
        return replace(self, frame=change(self.frame), answers=answers, population=every)

    def without_hand_overs(self) -> "Dataset":
        """The rows that the audited model decides."""
        decision = self.answers[0].decision
        assert decision is not None
        return replace(self, frame=self.frame.filter(nw.col(decision) != HANDED))

    def dimensions_for(self, groupings: Sequence[Grouping]) -> list[Dimension]:
        return [self.dimensions[grouping] for grouping in groupings]

    def narrowed(
        self,
        rows: Frame,
        keys: Sequence[str] = (),
        by: Sequence[Dimension] = (),
        computed: Mapping[str, nw.Expr] | None = None,
    ) -> Frame:
        """Just the truth, the amounts, `keys`, the codes of `by`, and the `computed` columns.

        Queries start here, since each later step is planned over all the columns that it is given.
        """
        computed = computed or {}
        kept = ["truth", *self.amount_keys, *keys]
        if not by:
            return rows.select(*kept, **computed)
        source_keys = dict.fromkeys(key for dimension in by for key in dimension.source_keys)
        with_sources = rows.select(*kept, *source_keys, **computed)
        codes = [dimension.key for dimension in by]
        return with_codes(with_sources, by).select(*kept, *computed, *codes)

    def with_truth(self, truth: nw.Expr, *keys: str, **computed: nw.Expr) -> "Dataset":
        """Narrowed to another truth, these columns, and those that any query may read."""
        buckets = [CLUSTER_BUCKET] if self.clusters else []
        kept = [*self.amount_keys, *self.grouped_keys, *buckets]
        return replace(self, frame=self.frame.select(*kept, *keys, truth=truth, **computed))

    def reweighted(self, factors: Sequence[float]) -> "Dataset":
        """With each true class's weight multiplied by its factor."""
        table = self.engine.small({"truth": list(range(len(factors))), "factor": factors})
        kept = self.frame.join(table, on="truth").filter(nw.col("factor") > 0)
        weight, largest = nw.col("factor"), max(factors)
        if self.weight is not None:
            weight, largest = nw.col(self.weight.key) * weight, self.weight.largest * largest
        frame = kept.with_columns(weight.alias(WEIGHT))
        return replace(self, frame=frame, weight=Amount(WEIGHT, largest), population=None)


@dataclass(frozen=True)
class Immature:
    """The rows that are too recent for a label."""

    rows: int
    # Those without an answer or a score that can be used.
    unusable: int
    data: Dataset | None
