"""The spec. A docstring under a field is its line in the schema and in the manual."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    JsonValue,
    PrivateAttr,
    field_serializer,
    field_validator,
    model_validator,
)

from reportgen import limits
from reportgen.errors import InputError, quote
from reportgen.languages import DEFAULT_LANGUAGE
from reportgen.metrics.registry import Registry
from reportgen.records import Record
from reportgen.spec.check_settings import Checks
from reportgen.spec.costs import Costs
from reportgen.spec.fields import (
    Keyword,
    Label,
    Language,
    MetricName,
    Name,
    Names,
    Number,
    OpenShare,
    Period,
    ScoreDirection,
    ScoreKind,
    Section,
    Share,
    Text,
    TimeZone,
    as_list,
    distinct,
)
from reportgen.spec.free_text import FreeText, OwnAnswers, OwnFreeText
from reportgen.spec.groups import Discover, Fairness, Groupings, Privacy, ScoreBands
from reportgen.spec.hand_over import HandOver
from reportgen.spec.own_metrics import OwnMetrics, is_alike, known_metric, registry_of
from reportgen.spec.percent_thresholds import with_percent_thresholds
from reportgen.spec.recalibration import Recalibrate
from reportgen.spec.renames import Rename
from reportgen.spec.requirements import Requirement, fitting
from reportgen.spec.sources import Columns, Data, Labelled, Probabilities, Top
from reportgen.spec.thresholds import Threshold
from reportgen.spec.tree import KeyPath, Node
from reportgen.tasks import Outcome, TaskName
from reportgen.tasks.scenarios import ScenarioName

# The one list of sections, in their usual order. Each is a module of `report.sections`.
SectionName = Literal[
    "options",
    "checklist",
    "matrix",
    "metrics",
    "classes",
    "annotators",
    "costs",
    "threshold",
    "hand_over",
    "fairness",
    "discovery",
    "slices",
    "answers",
    "comparisons",
    "scores",
    "bands",
    "benefit",
    "stability",
    "proxy",
    "data",
    "appendix",
    "provenance",
]


# A field that is called `date` would hide the type.
Day = date


class Review(Section):
    last: date | None = None
    """The day of the last human review."""
    by: Text | None = None
    """Who did it."""
    every_days: Annotated[int, Field(ge=1, le=36_500)] | None = None
    """How often one is due."""
    sample: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """How many mistakes to write to `review/review.csv`. Needs `columns.id`."""
    columns: Names = Field(default_factory=list)
    """More columns for `sample`, `show` and a sheet to label, such as the text of a case."""
    show: Annotated[int, Field(ge=1, le=50)] | None = None
    """How many of the worst mistakes the report shows. It then holds rows. Not with `privacy`."""


class Challenger(Section):
    prediction: Labelled | None = None
    """The column of its decision."""
    score: Name | None = None
    """The column of its score."""
    confidence: Name | None = None
    """The column of the probability of its predicted class."""
    probabilities: Probabilities | None = None
    """Class to the column of its probability, a pattern such as `p_*`, or a column of vectors."""
    top: Top | None = None
    """The columns of its answers, best first, or one column of lists."""
    price: Name | None = None
    """The column of what its prediction cost."""
    answers: OwnAnswers = Field(default_factory=OwnFreeText)
    """How to read its free text. Default: the spec's, key by key. Null for plain labels."""
    threshold: Threshold | None = None
    """Default: the spec's."""
    score_kind: ScoreKind | None = None
    """Default: the spec's."""
    score_direction: ScoreDirection | None = None
    """Default: the spec's."""

    @field_serializer("answers")
    def _as_written(self, answers: OwnFreeText) -> dict[str, Any]:
        """Here null undoes the spec's key, so defaults must not be written."""
        return answers.written


class Nouns(Section):
    case: Annotated[Name, Field(max_length=40)] | None = None
    """What one case is, such as claim."""
    cases: Annotated[Name, Field(max_length=40)] | None = None
    """Its plural. A Chinese noun needs none."""
    unit: Annotated[Name, Field(max_length=4)] | None = None
    """In Chinese, its measure word, such as 笔."""
    positive: Annotated[Name, Field(max_length=40)] | None = None
    """What one case of the positive class is, such as false claim."""
    positives: Annotated[Name, Field(max_length=40)] | None = None
    """Its plural."""
    clusters: Annotated[Name, Field(max_length=40)] | None = None
    """What `columns.cluster` counts, in the plural. In Chinese, with its measure word: 名患者."""

    @model_validator(mode="after")
    def _has_plural(self) -> Self:
        for key, noun in (("case", "claim"), ("positive", "false claim")):
            one, several = getattr(self, key), getattr(self, f"{key}s")
            if (several and not one) or (one and one.isascii() and not several):
                lacking = "plural" if one else "singular"
                raise ValueError(
                    f"give the {lacking} too, as in {{{key}: {noun}, {key}s: {noun}s}}."
                )
        if self.unit and not self.case:
            raise ValueError("give the noun that it counts too, as in {case: 交易, unit: 笔}.")
        return self


class Report(Section):
    detail: Annotated[Literal["brief", "full"], Keyword] | None = None
    """Of the PDF and the Word file. Default: `brief`, unless `sections` or `templates` is set."""
    sections: list[Annotated[SectionName, Keyword]] | None = None
    """The sections after page one, in order, each in full. Default: all with something to say."""
    logo: Name | None = None
    """A PNG, JPEG or SVG file."""
    accent: Annotated[str, Field(pattern=r"^#([0-9a-fA-F]{3}){1,2}$")] = "#0b5394"
    """The colour of headings and charts, in quotes."""
    page: Annotated[
        Literal["A4", "Letter"], BeforeValidator(lambda size: str(size).capitalize())
    ] = "A4"
    """The paper size."""
    templates: Name | None = None
    """A folder of templates that override the built-in ones."""
    attach: bool = False
    """Embed `report.json` and the resolved spec in the PDF."""

    @model_validator(mode="after")
    def _chooses_once(self) -> Self:
        if self.detail == "brief" and self.sections is not None:
            raise ValueError("detail: brief chooses the sections itself. Remove one of the two.")
        return self


class Decision(Section):
    role: Name
    """Such as Validator."""
    name: Text | None = None
    """Who decided."""
    decision: Text | None = None
    """In their own words. Without it, the report says that it is awaited."""
    date: Day | None = None
    """When."""


class Override(Record):
    """An inherited rule that the spec loosens."""

    key: str
    old: JsonValue
    new: JsonValue
    """Both as a spec writes them. Null is not set."""


@dataclass(frozen=True)
class Home:
    """Where a spec was loaded from. It is no part of the spec's value."""

    folder: Path = field(default=Path(), compare=False)
    tree: Node | None = field(default=None, compare=False)
    sha256: str = field(default="", compare=False)
    # The values that `--var` gave, in the order of their names.
    passed: tuple[str, ...] = field(default=(), compare=False)
    # The specs that it extends, the furthest first, each merged over its own ancestors.
    ancestors: tuple[Node, ...] = field(default=(), compare=False)
    # Absolute, and so never stored.
    file: Path | None = field(default=None, compare=False)


class Spec(Section):
    """What to audit, and what it must achieve."""

    version: Annotated[Literal[1], BeforeValidator(lambda v: 1 if v in ("1", "1.0") else v)]
    """The format of this spec."""
    extends: Name | None = None
    """A spec to build on. Mappings merge, requirements add up, other lists are replaced."""
    vars: dict[Name, Text | None] = Field(default_factory=dict)
    """Defaults for `${name}`. `--var` overrides one, and null requires it."""
    name: Name | None = None
    """Names the output folder. Default: the spec file's stem."""
    edition: Name | None = None
    """A rerun replaces its edition. Default: the date and the `--var` values."""
    model_version: Text | None = None
    """Free text. A new one restarts the trend that `decay` judges."""
    title: Text | None = None
    """The report's title. Default: `name`."""
    language: Language = DEFAULT_LANGUAGE
    """The report's language."""
    about: dict[Text, Text] = Field(default_factory=dict)
    """Names and values for the first page, such as `{Model: fraud-gbm 4.2}`."""
    data: Data = Field(default_factory=Data)
    """The tables to read."""
    columns: Columns = Field(default_factory=Columns)
    """Which column holds what."""
    time_format: Name | None = None
    """A strptime format. Needed only where day and month could be swapped."""
    time_zone: TimeZone | None = None
    """An IANA name. A time that has a zone falls on its day there. Default: in its own zone."""
    task: Annotated[TaskName, Keyword] | None = None
    """Default: `binary` with two classes, else `multiclass`. `ordinal` orders by `classes`."""
    label_separator: Annotated[str, Field(min_length=1)] | None = None
    """With `task: multilabel`: what parts the labels of a set in text. A list needs none."""
    positive_class: Label | None = None
    """The class that the model looks for; with three or more, the key class. Never guessed."""
    classes: (
        Annotated[
            list[Label], Field(min_length=2, max_length=limits.CLASSES), AfterValidator(distinct)
        ]
        | None
    ) = None
    """The display order, and classes that the data may lack."""
    rename: Rename = Field(default_factory=dict)
    """Raw label to class. Entries under `truth` or `prediction` apply to that column alone."""
    answers: FreeText | None = None
    """How to read a label from predictions in free text. A challenger may have its own."""
    score_kind: ScoreKind = "probability"
    """What the score is. Never inferred from the values. Thresholds are in the same units."""
    score_direction: ScoreDirection = "higher"
    """With `lower`, a score at or below the threshold is positive."""
    recalibrate: Recalibrate | None = None
    """Corrects the model's probabilities on the logit, before every threshold, band and metric."""
    threshold: Threshold | None = None
    """A number, `never` (flag nothing), one for each value or label, or one on the loss."""
    top_k: Annotated[int, Field(ge=1, le=limits.TOP)] | None = None
    """How many answers `top_k_accuracy` counts. Default: the columns under `top`, else 3."""
    hand_over: HandOver | None = None
    """The cases that go to a person."""
    max_flag_rate: Share | None = None
    """The share of cases that the team can review."""
    production_prevalence: OpenShare | None = None
    """The positive share in real use, if the test set differs."""
    scenario: Annotated[ScenarioName, Keyword] | None = None
    """Supplies the headline metrics, the worse error and plain meanings of the four cells."""
    costs: Costs | None = None
    """What each outcome costs."""
    wording: Nouns | None = None
    """What the report calls a case. Default: the scenario's noun."""
    meanings: dict[Outcome, Text] = Field(default_factory=dict)
    """What `tp`, `fp`, `fn` and `tn` mean to the business."""
    own_metrics: OwnMetrics = Field(default_factory=dict)
    """The team's own metrics by name: a formula, or a metric at another cut."""
    metrics: (
        Annotated[
            list[Annotated[MetricName, AfterValidator(known_metric)]],
            Field(min_length=1),
            BeforeValidator(as_list),
            AfterValidator(distinct),
        ]
        | None
    ) = None
    """The headline metrics."""
    beta: Annotated[Number, Field(ge=0.001, le=1000)] = 1
    """For `fbeta`: how many times recall matters more than precision."""
    confidence: Annotated[Number, Field(ge=0.5, le=0.999)] = 0.95
    """The level of every interval."""
    requirements: list[Annotated[Requirement, AfterValidator(fitting)]] = Field(
        default_factory=list
    )
    """Bars that the model must clear."""
    judge_by: Annotated[Literal["rules", "conclusion"], Keyword] = "conclusion"
    """With `rules`, the verdict and the exit code follow the requirements and checks alone."""
    checks: Checks = Field(default_factory=Checks)
    """Limits, severity and waivers of the checks. Every check is on by default."""
    review: Review | None = None
    """Human review."""
    slices: Groupings = Field(default_factory=list)
    """Groups that each get a full evaluation: a column, its bands, or a list to cross."""
    score_bands: ScoreBands | None = None
    """Promised against observed risk, by bands of the score or by grade."""
    discover: Discover | None = None
    """Search columns and pairs of them for groups in which the model does worse."""
    fairness: Fairness | None = None
    """Compare how groups of people are treated."""
    privacy: Privacy | None = None
    """Merge small groups, in every format. Without it, groups of under 5 cases are left out."""
    period: Annotated[Period, Keyword] | None = None
    """Show the trend over `columns.time`."""
    challengers: dict[Name, Challenger] = Field(default_factory=dict)
    """Other models' answers on the same rows, by name."""
    history: Names | None = None
    """A glob of earlier editions' `report.json`, for the trend. It may match nothing."""
    commentary: dict[Annotated[Literal["summary", SectionName], Keyword], Name] = Field(
        default_factory=dict
    )
    """`summary` or a section's name, to a Markdown file that is shown there whole."""
    sign_off: list[Decision] = Field(default_factory=list)
    """People's decisions. They stand beside the conclusion, and never change it."""
    report: Report = Field(default_factory=Report)
    """How the report looks."""

    _home: Home = PrivateAttr(default_factory=Home)

    @property
    def registry(self) -> Registry:
        return registry_of(self.own_metrics)

    def defines_like(self, other: "Spec", metric: str) -> bool:
        return is_alike(self.own_metrics.get(metric), other.own_metrics.get(metric))

    def threshold_of(self, challenger: Challenger) -> Threshold | None:
        return self.threshold if challenger.threshold is None else challenger.threshold

    @property
    def is_pending(self) -> bool:
        return self.data.test.outcomes == "pending"

    @property
    def merges_groups(self) -> bool:
        return self.privacy is not None and self.privacy.min_cases > 1

    @model_validator(mode="before")
    @classmethod
    def _empty_is_absent(cls, given: Any) -> Any:
        """A key whose lines are all commented out has its default."""
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if v is not None or k not in cls.model_fields}

    @model_validator(mode="before")
    @classmethod
    def _percent_thresholds(cls, given: Any) -> Any:
        return with_percent_thresholds(given) if isinstance(given, dict) else given

    @field_validator("name", "edition")
    @classmethod
    def _names_a_folder(cls, name: str | None) -> str | None:
        if name is not None and (not name.strip(". ") or len(name) > 200):
            raise ValueError(f"{quote(name)} cannot name a folder. Use 1 to 200 characters.")
        return name


def smallest_slice(spec: Spec) -> int:
    """The fewest cases on which a slice is compared with the rest."""
    asked = spec.checks.slice_gap.min_cases or spec.checks.low_support.min_cases
    return asked if spec.privacy else max(asked, smallest_stored(spec))


def smallest_stored(spec: Spec) -> int:
    """The fewest cases of a group, or of an answer, that a result names."""
    return spec.privacy.min_cases if spec.privacy else 5


def home_of(spec: Spec) -> Home:
    return spec._home


def refusal(spec: Spec, path: KeyPath, message: str) -> InputError:
    """An error at a key of the spec, for what only the data could show."""
    tree = home_of(spec).tree or Node(None, "spec", None)
    return InputError(tree.describe(path, message))
