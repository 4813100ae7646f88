"""The `data` and `columns` parts of the spec."""

import codecs
import re
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    field_serializer,
    field_validator,
    model_validator,
)

from reportgen import limits
from reportgen.errors import quote
from reportgen.labels import normalize
from reportgen.spec.fields import (
    MONTH,
    Days,
    Keyword,
    Label,
    Labels,
    Name,
    Names,
    Section,
    Text,
    distinct,
    mapping_or_value,
)
from reportgen.spec.groups import SampledBy


def _one_star(text: str) -> str:
    if text.count("*") > 1:
        raise ValueError(f"{quote(text)} has more than one *. Write one, where the class stands.")
    return text


Probabilities = Annotated[
    Annotated[dict[Label, Name], Tag("<mapping>")]
    | Annotated[Name, AfterValidator(_one_star), Tag("<value>")],
    Discriminator(mapping_or_value),
]


Top = Annotated[
    Annotated[Name, Tag("<value>")]
    | Annotated[
        list[Name],
        Field(min_length=2, max_length=limits.TOP),
        AfterValidator(distinct),
        Tag("<list>"),
    ],
    Discriminator(lambda given: "<list>" if isinstance(given, list) else "<value>"),
]


# With task: multilabel, each label may have a column of its own.
Labelled = Annotated[
    Annotated[dict[Label, Name], Tag("<mapping>")] | Annotated[Name, Tag("<value>")],
    Discriminator(mapping_or_value),
]


def _annotators(columns: list[str]) -> list[str]:
    if len(columns) < 2:
        raise ValueError("a list needs two annotators or more. Write one column without brackets.")
    distinct([normalize(column) for column in columns])
    return columns


Truth = Annotated[
    Annotated[dict[Label, Name], Tag("<mapping>")]
    | Annotated[Name, Tag("<value>")]
    | Annotated[
        list[Name], Field(max_length=limits.ANNOTATORS), AfterValidator(_annotators), Tag("<list>")
    ],
    Discriminator(lambda given: "<list>" if isinstance(given, list) else mapping_or_value(given)),
]


class Columns(Section):
    truth: Truth | None = None
    """The true class, or a list of annotators' columns, whose majority it is.
    With `task: multilabel`, a column of sets, or label to its 0/1 column."""
    proxy: Name | None = None
    """A cheap label on every case, such as an LLM judge's, which the sampled truth corrects."""
    prediction: Labelled | None = None
    """The model's decision. Without it: score >= threshold, else the largest probability."""
    score: Name | None = None
    """Higher means more likely `positive_class`, unless `score_direction` is `lower`."""
    confidence: Name | None = None
    """The probability of the predicted class. With two classes it gives the score."""
    probabilities: Probabilities | None = None
    """Class to the column of its probability, a pattern such as `p_*`, or a column of vectors."""
    top: Top | None = None
    """The columns of the answers, best first, or one column of lists."""
    price: Name | None = None
    """What the prediction cost, such as the fee for one call."""
    weight: Name | None = None
    """A sampling weight."""
    count: Name | None = None
    """Each row stands for this many cases."""
    id: Name | None = None
    """Identifies a case: for joined labels, the id checks and the review sample."""
    time: Name | None = None
    """The date of a case."""
    cluster: Name | None = None
    """Rows that share its value, such as a patient's visits, are not independent."""

    def overridden(self, own: "Columns") -> "Columns":
        return self.model_copy(update=own.model_dump(exclude_unset=True))


class FromColumn(Section):
    column: Name


_PASSWORD = re.compile(r"://[^/@]*:[^@]*@")
# A bare ? is a wildcard, so a query is known by the names that carry a secret.
_SIGNED = re.compile(
    r"://.*\?(.*&)?(x-(amz|goog)-[\w-]+|sig|[\w-]*(signature|token|key|keyid|secret|password))=",
    re.IGNORECASE,
)


class Origin(Section):
    """Where a table is, and how it was saved."""

    path: Names | None = None
    """A file, folder or glob, or a list of them, relative to the spec or as a URL."""
    url_env: Name | None = None
    """The environment variable that holds a SQLAlchemy URL."""
    query: Name | None = None
    """The SQL query, with `url_env`."""
    timeout_seconds: Annotated[float, Field(gt=0, le=86_400)] = 600
    """The time limit of `query`."""
    read_only_account: bool = False
    """The database's account can only read. Needed where a connection cannot be made read-only."""
    table: Name | None = None
    """A table of the Spark catalogue."""
    format: Annotated[Literal["csv", "parquet", "json", "jsonl", "excel"], Keyword] | None = None
    """Needed only where the file's name does not tell."""
    sheet: Name | None = None
    """The workbook's sheet. Needed only where several have the columns."""
    encoding: Name | None = None
    """A Python codec, such as gb18030, cp1252 or utf-16. Text is UTF-8 without it."""
    separator: str | None = None
    """One character, or `tab`. With " ", a run of spaces also parts two columns."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark."""
    skip: Annotated[int, Field(ge=0)] = 0
    """Lines to pass over before looking for the header."""
    header: bool = True
    """False for a file without a header. Its columns are then "1", "2" and so on."""
    missing: Labels = Field(default_factory=list)
    """More values that mean missing, such as "?" or -100. A label file inherits its source's."""
    time_format: Name | None = None
    """Overrides the spec's `time_format` for this table."""
    columns: Columns = Field(default_factory=Columns)
    """Overrides the spec's `columns` for this table. Null says that it lacks one."""

    @field_serializer("columns")
    def _overrides_only(self, columns: Columns) -> dict[str, Any]:
        """Here null means that this table lacks the column, so defaults must not be written."""
        return columns.model_dump(exclude_unset=True)

    @field_validator("path")
    @classmethod
    def _no_credentials(cls, paths: list[str] | None) -> list[str] | None:
        if any(_PASSWORD.search(path) or _SIGNED.search(path) for path in paths or ()):
            raise ValueError(
                "the URL holds a password or a signature, which would be stored in the report. "
                "Move it to the environment, or to Spark's configuration."
            )
        return paths

    @field_validator("encoding")
    @classmethod
    def _known_codec(cls, name: str | None) -> str | None:
        try:
            "a".encode(codecs.lookup(name or "utf-8").name)
        except LookupError:
            raise ValueError(
                f"unknown encoding {quote(name)}. Name a Python codec, such as gb18030 or cp1252."
            ) from None
        return name

    @field_validator("separator")
    @classmethod
    def _one_character(cls, separator: str | None) -> str | None:
        if separator in ("tab", "\\t"):
            return "\t"
        if separator is not None and (len(separator) != 1 or separator in '"\r\n\0'):
            raise ValueError(f"{quote(separator)} is no separator. Give one character, or tab.")
        return separator

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.url_env is None) != (self.query is None):
            raise ValueError("url_env and query go together. Add the other.")
        if sum(given is not None for given in (self.path, self.query, self.table)) > 1:
            raise ValueError("give only one of path, query and table.")
        return self

    @field_validator("url_env")
    @classmethod
    def _names_a_variable(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"\w+", name):
            # The value may be a URL with its password, so it is not quoted.
            raise ValueError("give the name of an environment variable here, never the URL itself.")
        return name

    @property
    def located(self) -> bool:
        return bool(self.path or self.query or self.table)


def _path_alone(value: Any) -> Any:
    return value if isinstance(value, dict | Origin) else {"path": value}


class LateLabels(Origin):
    join: Annotated[Literal["id", "position"], Keyword] = "id"
    """How a label finds its case: by `columns.id`, or row by row, which needs equal lengths."""
    absent: Label | None = None
    """The class of a row that is not listed. Without it, such a row's label is missing."""
    drawn: Names | None = None
    """The ids that `reportgen sample` drew. Other labels are refused, and missing ones counted."""
    mature_after_days: Days = 0
    """Younger rows are left out, and counted."""
    complete_to: (
        Annotated[
            Annotated[date, Tag("<value>")] | Annotated[FromColumn, Tag("<mapping>")],
            Discriminator(mapping_or_value),
        ]
        | None
    ) = None
    """The day up to which labels have arrived, or `{column: ...}` for that column's last day."""


class Window(Section):
    months: Annotated[int, Field(ge=1, le=1200)]
    """How many calendar months to judge."""
    ending: Text | None = None
    """The last of them, as 2026-11. Default: the last month whose labels are mature."""

    @field_validator("ending")
    @classmethod
    def _month(cls, text: str | None) -> str | None:
        # `diff` reads specs whose variables have no value yet.
        if text is None or "${" in text or MONTH.fullmatch(text):
            return text
        raise ValueError(f"{quote(text)} is no month. Write it as 2026-11.")


class Matrix(Section):
    rows: Annotated[Literal["truth", "prediction"], Keyword]
    """What the rows of the matrix stand for. Never guessed."""


class Source(Origin):
    matrix: Matrix | None = None
    """The table is a wide confusion matrix, and needs no `columns`."""
    labels: (
        Annotated[
            LateLabels, BeforeValidator(_path_alone, json_schema_input_type=Names | LateLabels)
        ]
        | None
    ) = None
    """Truth that arrives later, joined on `columns.id` or row by row."""
    where: dict[Name, Labels] = Field(default_factory=dict)
    """Column to the values to keep."""
    window: Window | None = None
    """A rolling window over `columns.time`."""
    on_missing: Annotated[Literal["error", "drop"], Keyword] = "error"
    """What an empty value does. Dropped rows are counted and shown."""
    outcomes: Annotated[Literal["all", "passed_only", "pending"], Keyword] | None = None
    """`all`, or `passed_only` if flagged cases never got an outcome, as with declined loans.
    `pending` if no outcome is known yet: the test data then needs no truth column.
    Without it all are judged, and `selective_labels` asks where the data puts that in doubt."""
    sampled_by: SampledBy | None = None
    """Only some cases have a label, picked at random within these groups and the model's answers.
    `[]` is a plain random sample, or one of every alert and a few of the rest."""
    optional: bool = False
    """Go on without it if no file matches or its window is empty, as in a first edition."""


AnySource = Annotated[Source, BeforeValidator(_path_alone, json_schema_input_type=Names | Source)]


class Data(Section):
    test: AnySource = Field(default_factory=Source)
    """The rows that are judged."""
    train: AnySource | None = None
    """The training rows, for the class mix and the id overlap. Needs only `truth`."""
    validation: AnySource | None = None
    """The rows on which thresholds are chosen."""
    previous: AnySource | None = None
    """An earlier period to compare with."""
    reference: AnySource | None = None
    """A fixed baseline of scores, for `psi`. It needs no truth."""

    def by_role(self) -> dict[str, Source]:
        return {role: source for role, source in self if source is not None}
