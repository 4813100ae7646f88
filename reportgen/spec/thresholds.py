"""The forms of `threshold`."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Tag

from reportgen.spec.fields import Keyword, Label, Name, Number, Section, keyword, mapping_or_value

Cut = Annotated[
    Annotated[Number, Tag("<number>")] | Annotated[Literal["never"], Keyword, Tag("<never>")],
    Discriminator(lambda value: "<never>" if keyword(value) == "never" else "<number>"),
]


class ThresholdByRisk(Section):
    by: Name
    """The column that chooses the threshold."""
    values: dict[Label, Cut]
    """A value of that column to its threshold."""
    default: Cut | None = None
    """The threshold of every other value. Without it, another value is an error."""


class ThresholdOnLoss(Section):
    times: Name
    """The column of the amount at risk, by which the probability is multiplied."""
    at_least: Number
    """A case is flagged where that product is this or more."""


class ThresholdByLabel(Section):
    by_label: dict[Label, Cut]
    """With `task: multilabel`: a label to its threshold."""
    default: Cut | None = None
    """The threshold of every other label."""


def _form(given: Any) -> str:
    if mapping_or_value(given) == "<value>":
        return "<value>"
    keys = dict(given).keys()
    if keys & {"times", "at_least"}:
        return "<loss>"
    return "<labels>" if "by_label" in keys else "<mapping>"


Threshold = Annotated[
    Annotated[Cut, Tag("<value>")]
    | Annotated[ThresholdByRisk, Tag("<mapping>")]
    | Annotated[ThresholdOnLoss, Tag("<loss>")]
    | Annotated[ThresholdByLabel, Tag("<labels>")],
    Discriminator(_form),
]
