"""Field types that the spec's models share. YAML hands every scalar over as typed text."""

import re
from datetime import date
from decimal import Decimal, DecimalException
from typing import TYPE_CHECKING, Annotated, Any, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from reportgen import limits
from reportgen.errors import did_you_mean, quote
from reportgen.labels import canonical
from reportgen.languages import LANGUAGES
from reportgen.metrics.registry import METRICS, OTHER_NAMES, usual_name
from reportgen.records import add_descriptions

MONTH = re.compile(r"([12]\d{3})-(0[1-9]|1[0-2])")


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
        serialize_by_alias=True,
        json_schema_extra=add_descriptions,
    )


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float | date) else value


def _label(value: str) -> str:
    if not (label := canonical(value)):
        raise ValueError("a label cannot be empty.")
    return label


def _percent(value: Any) -> Any:
    if isinstance(value, str) and value.strip().endswith("%"):
        try:
            return float(Decimal(value.strip()[:-1]).scaleb(-2))
        except DecimalException:
            return value
    return value


def _time_zone(name: str) -> str:
    # `diff` reads specs whose variables have no value yet.
    if "${" in name or name in (known := available_timezones() - {"localtime"}):
        return name
    hint = did_you_mean(name, sorted(known)) or " Give an IANA name, such as Asia/Shanghai or UTC."
    raise ValueError(f"unknown time zone {quote(name)}.{hint}")


def as_list(value: Any) -> Any:
    return value if value is None or isinstance(value, list | tuple | dict) else [value]


def mapping_or_value(value: Any) -> str:
    # Tags in angle brackets are left out of the key that an error names.
    return "<mapping>" if isinstance(value, dict | Section) else "<value>"


def keyword(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def distinct(values: list[str]) -> list[str]:
    seen: set[str] = set()
    for value in values:
        if value in seen:
            raise ValueError(f"{quote(value)} is listed twice. Remove one.")
        seen.add(value)
    return values


Scalar = str | float | bool
Text = Annotated[str, BeforeValidator(_as_text, json_schema_input_type=Scalar)]
Name = Annotated[Text, Field(min_length=1)]
Label = Annotated[Text, AfterValidator(_label)]
TimeZone = Annotated[Text, AfterValidator(_time_zone)]
Number = Annotated[
    float,
    Field(ge=-limits.LARGEST_NUMBER, le=limits.LARGEST_NUMBER),
    BeforeValidator(_percent, json_schema_input_type=float | str),
]
Share = Annotated[Number, Field(ge=0, le=1)]
OpenShare = Annotated[Number, Field(gt=0, lt=1)]
Days = Annotated[int, Field(ge=0, le=36_500)]
MetricName = Annotated[
    str,
    AfterValidator(usual_name),
    # An editor offers the built-in names, and accepts a spec's own.
    WithJsonSchema({"anyOf": [{"enum": [*METRICS, *OTHER_NAMES]}, {"type": "string"}]}),
]
Names = Annotated[
    list[Name],
    BeforeValidator(as_list, json_schema_input_type=Name | list[Name]),
    AfterValidator(distinct),
]
Labels = Annotated[
    list[Label], BeforeValidator(as_list, json_schema_input_type=Scalar | list[Scalar])
]
Keyword = BeforeValidator(keyword)
ScoreKind = Annotated[Literal["probability", "percent", "logit", "rank"], Keyword]
ScoreDirection = Annotated[Literal["higher", "lower"], Keyword]
# The shortest comes first.
Period = Literal["day", "week", "month", "quarter"]
if TYPE_CHECKING:
    Language = str
else:
    Language = Annotated[Literal[LANGUAGES], Keyword]


class Waiver(Section):
    reason: Name
    """Why the finding is accepted. The report prints it."""
    until: date
    """The last day on which the waiver holds."""
