"""What to read and count. With the spec's sources, this is all that an engine knows of an audit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from reportgen.groupings import Grouping
from reportgen.tasks import Outcome

# A number on each row, in whatever form the engine computes with.
Column = TypeVar("Column")
# A number on each row at which decisions can be cut: the internal score, the expected loss, or the
# probability of the model's own answer.
CutVariable = Literal["score", "at_risk", "top_probability"]

# With clusters or strata, two more measures are summed: the share of the other side that a case is
# rightly ranked against, and 1 less the probability of its true class.
RANK, DOUBT = "rank", "doubt"
# Where a model has them: whether the truth is among its first answers, and what an answer cost.
IN_TOP, PRICE = "in_top", "price"
# The probability of the positive class.
RISK = "risk"


@dataclass(frozen=True)
class ReadRequest:
    """What the sources must give beside the truth and the models' answers."""

    # Each with the key of the spec that asks for it.
    groupings: Mapping[Grouping, str] = field(default_factory=dict)
    # Those of them that `previous` gives too, if it has their columns.
    compared: Sequence[Grouping] = ()
    cost_columns: Mapping[Outcome, str] = field(default_factory=dict)
    # Classes as the spec spells them. The data's labels take these spellings.
    named_classes: Sequence[str] = ()
    # The columns that `discover` reads, and those that it cannot, since several have one name.
    searched: Sequence[str] = ()
    ambiguous: Sequence[str] = ()
    # The test data's ids repeat, so those of `previous` are worth reading too.
    ids_repeat: bool = False
    # The rows are read to draw cases for labelling, and all get the same `truth`.
    without_truth: bool = False
    # The lengths of period, such as "day", in each of which a metric takes the top scores.
    queues: Sequence[str] = ()


@dataclass(frozen=True)
class Forecast(Generic[Column]):
    """A model's probabilities on one row."""

    # The probability given to the true class, kept just inside 0 and 1.
    of_truth: Column
    # The squared distance of the probabilities from what happened (1 or 0). Two classes give one.
    squared_error: Column


@dataclass(frozen=True)
class Loss:
    """A row-wise loss. Exact sums need a `bound` on its magnitude."""

    formula: Callable[[Forecast[Any]], Any]
    bound: float


@dataclass(frozen=True)
class RowCosts:
    """Costs that differ by row. An outcome without a constant has one of the `cost_columns`."""

    constants: Mapping[Outcome, float]


@dataclass(frozen=True)
class ScoreEdges:
    """Where a score table must start an entry, beside the scores at which a curve bends."""

    thresholds: Sequence[float] = ()
    # For when a threshold among the negative cases could be the best one.
    at_every_score: bool = False
    # The same in every slice and period, for a fit to the scores themselves.
    in_groups_too: bool = False
    # From a model's table: the scores at which its joint table with another needs a step.
    joint: Sequence[Callable[[Any], Sequence[float]]] = ()


@dataclass(frozen=True)
class CountRequest:
    """One model on one source, as a whole and by each grouping."""

    role: str
    # 0 is the audited model. The challengers follow, in the spec's order.
    model: int = 0
    groupings: Sequence[Grouping] = ()
    # By true class, a factor on each row's weight.
    class_factors: Sequence[float] | None = None
    costs: RowCosts | None = None
    losses: Mapping[str, Loss] = field(default_factory=dict)
    edges: ScoreEdges = ScoreEdges()


@dataclass(frozen=True)
class BandRequest:
    """The test rows by how many of each variable's `cuts` they reach."""

    cuts: Mapping[CutVariable, Sequence[float]]
    groupings: Sequence[Grouping] = ()
    costs: RowCosts | None = None


@dataclass(frozen=True)
class CutRequest:
    """The audited model's rows of one source, by every value of a cut variable."""

    role: str
    on: CutVariable
    costs: RowCosts | None = None
    model: int = 0


@dataclass(frozen=True)
class ScoreBandRequest:
    """The audited model's rows of one source, or the test data's `early` ones, by band."""

    role: str
    # In the score's own units. None counts by grade.
    edges: Sequence[float] | None
    # Without the truth, all the cases count, and not only a labelled sample of them.
    needs_truth: bool = True


@dataclass(frozen=True)
class ReviewRequest:
    """A sample of the audited model's mistakes."""

    size: int
    costs: RowCosts | None = None
    # By the codes of the truth and the prediction, and for the mistakes that are not listed.
    listed_prices: Mapping[tuple[int, int], float] = field(default_factory=dict)
    unlisted_price: float = 0.0
    # How many columns `review.columns` names.
    columns: int = 0


@dataclass(frozen=True)
class Confusion:
    """A wrong cell of the matrix, by its keys."""

    keys: Mapping[str, int]
    cases: int
    # What it is priced as, where there is a positive class.
    outcome: Outcome | None


@dataclass(frozen=True)
class WorstRequest:
    """The worst `size` rows of each confusion."""

    size: int
    confusions: Sequence[Confusion]
    # How many columns `review.columns` names.
    columns: int
    costs: RowCosts | None = None


@dataclass(frozen=True)
class FirstPass:
    """All that can be asked before any count is known."""

    test: CountRequest
    challengers: Mapping[str, CountRequest] = field(default_factory=dict)
    validation: CountRequest | None = None
    previous: CountRequest | None = None
    review: ReviewRequest | None = None
