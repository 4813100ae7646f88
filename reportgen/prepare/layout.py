"""The keys under which a source's columns are read, and what each is for."""

from dataclasses import dataclass, field

from reportgen.groupings import Split
from reportgen.scales import ScoreScale
from reportgen.sources.base import Field
from reportgen.spec.free_text import FreeText
from reportgen.spec.hand_over import HandOver
from reportgen.spec.patterns import Pattern
from reportgen.spec.thresholds import Threshold
from reportgen.tasks import Outcome

MANY_CLASSES = 20
WEIGHT = "weight_given"
COUNT = "count_given"
CLUSTER = "cluster"
# The first `model_key`, that of the audited model's decision. The challengers' keys follow it.
AUDITED = "m0"
PROXY = "proxy"
PROXY_TEXT = "proxy_text"
# Where the annotators' votes have no majority. The truth is null there.
TIED = "tied"
GRADE = "grade"
GRADE_TEXT = "grade_text"

# One column of sets, or a column for each label as the spec writes it.
SetFields = Field | dict[str, Field]


def fields_in(fields: SetFields | None) -> list[Field]:
    return [fields] if isinstance(fields, Field) else list((fields or {}).values())


def model_key(index: int) -> str:
    return f"m{index}"


def probability_key(model: str, index: int) -> str:
    return f"{model}_p{index}"


def vote_key(index: int) -> str:
    """The first annotator's column stands where a single truth would."""
    return f"truth_text{index or ''}"


def review_key(index: int) -> str:
    return f"review{index}"


def searched_key(index: int) -> str:
    return f"searched{index}"


@dataclass(frozen=True)
class Model:
    """One model's columns. Its decision, as a class code, gets the key `name`."""

    name: str
    scale: ScoreScale
    threshold: Threshold | None
    # Class as the spec writes it, to key.
    probabilities: dict[str, str] = field(default_factory=dict)
    hand_over: HandOver | None = None
    # How many of its ranked answers have a column.
    ranked: int = 0
    # Whether those, and its prediction, are places in one column of lists.
    ranks_in_list: bool = False
    predicts_from_list: bool = False
    # The key of its internal score, where that was converted to the test data's `scale`.
    converted: str | None = None
    # Whether it gives sets of labels. Its `probabilities` are then each label's own score.
    gives_sets: bool = False
    logged_sets: SetFields | None = None
    # How its answers are read, and the spec's key that sets that for it.
    free_text: FreeText | None = None
    answers_key: str = "answers"
    pattern: Pattern | None = None

    @property
    def logs_hand_overs(self) -> bool:
        return self.hand_over is not None and bool(self.hand_over.predictions)

    @property
    def top(self) -> dict[str, str]:
        """For each ranked answer, the key of its code and that of its text."""
        codes = [f"{self.name}_ranked{place}" for place in range(self.ranked)]
        return {code: f"{code}_text" for code in codes}

    @property
    def price(self) -> str:
        return f"{self.name}_price"

    @property
    def stake(self) -> str:
        return f"{self.name}_stake"

    @property
    def has_many_classes(self) -> bool:
        return len(self.probabilities) > MANY_CLASSES

    @property
    def prediction(self) -> str:
        return f"{self.name}_text"

    @property
    def score(self) -> str:
        return f"{self.name}_score"

    @property
    def vector(self) -> str:
        return f"{self.name}_vector"

    @property
    def confidence(self) -> str:
        return f"{self.name}_confidence"

    @property
    def shares(self) -> dict[str, float]:
        """The keys that may hold a probability, each with the value that means certainty."""
        shares = dict.fromkeys(self.probabilities.values(), 1.0)
        if self.scale.is_share:
            shares |= dict.fromkeys((self.score, self.confidence), self.scale.certainty)
        return shares

    @property
    def tier(self) -> str:
        return f"{self.name}_tier"

    @property
    def cut(self) -> str:
        return f"{self.name}_cut"


@dataclass(frozen=True)
class Layout:
    fields: list[Field]
    label_fields: list[Field]
    models: list[Model]
    # The keys of the columns in each role: by the user's name, by split, or by the outcome priced.
    where: dict[str, str]
    slices: dict[Split, str]
    costs: dict[Outcome, str]
    review: list[str] = field(default_factory=list)
    # Where a case has a set of labels.
    true_set: SetFields | None = None
    # For each annotator, the key of a vote's code and that of its text.
    votes: dict[str, str] = field(default_factory=dict)

    @property
    def true_sets(self) -> list[str]:
        return [one.key for one in fields_in(self.true_set)]

    @property
    def in_either_table(self) -> list[str]:
        """The keys that a label file gives where the source's own table lacks them."""
        keys = [*self.where.values(), *self.slices.values(), *self.review]
        keys += [one.key for one in self.label_fields if one.key == PROXY_TEXT]
        return list(dict.fromkeys(keys))
