"""The parts of the spec that split cases into groups."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    field_validator,
    model_validator,
)

from reportgen import limits
from reportgen.groupings import Grouping, Split
from reportgen.spec.fields import (
    Label,
    Labels,
    Name,
    Names,
    Number,
    Section,
    as_list,
    distinct,
    mapping_or_value,
)


class Banding(Section):
    edges: (
        Annotated[
            list[Number],
            Field(min_length=1, max_length=limits.BANDS - 1),
            BeforeValidator(as_list, json_schema_input_type=Number | list[Number]),
        ]
        | None
    ) = None
    """Where its numbers are cut into bands, rising. An edge belongs to the band above it."""
    quantiles: Annotated[int, Field(ge=2, le=limits.BANDS)] | None = None
    """Cut its numbers into this many bands of about equal size."""

    @field_validator("edges")
    @classmethod
    def _rising(cls, edges: list[float] | None) -> list[float] | None:
        for lower, upper in pairwise(edges or ()):
            if upper <= lower:
                raise ValueError(
                    f"{upper:g} comes after {lower:g}. List each edge once, in rising order."
                )
        return edges

    @model_validator(mode="after")
    def _one_way_to_cut(self) -> Self:
        if self.edges and self.quantiles:
            raise ValueError("give edges or quantiles, not both.")
        return self


class _OfColumn(Section):
    column: Name


class GroupColumn(Banding, _OfColumn):
    pass


class ScoreBands(Banding):
    column: Name | None = None
    """A column of grades, in place of `edges` or `quantiles` of the score."""

    @model_validator(mode="after")
    def _one_way_to_band(self) -> Self:
        if bool(self.column) == bool(self.edges or self.quantiles):
            raise ValueError("give one of quantiles, edges and column.")
        return self


class FairnessColumn(GroupColumn):
    reference: Label | None = None
    """The group that the others are compared with. For bands: one of them, or a number in it."""
    unknown: Labels | None = None
    """The values that mean an unknown group, in place of the usual marks such as NULL."""


WrittenGrouping = str | GroupColumn | Sequence[str | GroupColumn]


def columns_of(written: WrittenGrouping) -> list[GroupColumn]:
    entries = [written] if isinstance(written, str | GroupColumn) else written
    return [GroupColumn(column=entry) if isinstance(entry, str) else entry for entry in entries]


def as_grouping(written: WrittenGrouping) -> Grouping:
    splits = [
        Split(entry.column, tuple(entry.edges or ()), entry.quantiles)
        for entry in columns_of(written)
    ]
    return Grouping(tuple(splits))


def _shape(value: Any) -> str:
    return "<list>" if isinstance(value, list | tuple) else mapping_or_value(value)


def _can_be_crossed(entries: list[Any]) -> list[Any]:
    if len(entries) > limits.CROSSED_COLUMNS:
        raise ValueError(
            f"crosses {len(entries)} columns, and the limit is {limits.CROSSED_COLUMNS}. "
            "Remove some, or list them one by one."
        )
    distinct(as_grouping(entries).columns)
    return entries


def _each_once(groupings: list[Any]) -> list[Any]:
    distinct([as_grouping(written).name for written in groupings])
    return groupings


def _as_groupings(value: Any) -> Any:
    return [value] if isinstance(value, dict) else as_list(value)


_Plain = Annotated[Name, Tag("<value>")]
_Banded = Annotated[GroupColumn, Tag("<mapping>")]
_Compared = Annotated[FairnessColumn, Tag("<mapping>")]
_Crossing = Annotated[
    list[Annotated[_Plain | _Banded, Discriminator(mapping_or_value)]],
    Field(min_length=1),
    AfterValidator(_can_be_crossed),
    Tag("<list>"),
]
_FairnessCrossing = Annotated[
    list[Annotated[_Plain | _Compared, Discriminator(mapping_or_value)]],
    Field(min_length=1),
    AfterValidator(_can_be_crossed),
    Tag("<list>"),
]
SampledBy = Annotated[
    list[Annotated[_Plain | _Banded, Discriminator(mapping_or_value)]],
    BeforeValidator(_as_groupings),
    AfterValidator(_can_be_crossed),
]
AnyGrouping = Annotated[_Plain | _Banded | _Crossing, Discriminator(_shape)]
FairnessGrouping = Annotated[_Plain | _Compared | _FairnessCrossing, Discriminator(_shape)]
Groupings = Annotated[
    list[AnyGrouping],
    BeforeValidator(_as_groupings, json_schema_input_type=Name | GroupColumn | list[AnyGrouping]),
    AfterValidator(_each_once),
]


class Fairness(Section):
    favourable: Label
    """The decision that people want, as a class. Never guessed."""
    groups: Annotated[
        list[FairnessGrouping],
        Field(min_length=1),
        BeforeValidator(
            _as_groupings, json_schema_input_type=Name | FairnessColumn | list[FairnessGrouping]
        ),
        AfterValidator(_each_once),
    ]
    """Columns, bands or crossings, as under `slices`. A column may name its `reference`."""

    @property
    def columns(self) -> list[str]:
        return [entry.column for written in self.groups for entry in columns_of(written)]


def _all_or_listed(value: Any) -> str:
    return "<all>" if value == "all" else "<names>"


class Discover(Section):
    columns: Annotated[
        Annotated[Literal["all"], Tag("<all>")]
        | Annotated[Names, Field(min_length=1), Tag("<names>")],
        Discriminator(_all_or_listed),
    ] = "all"
    """The columns to search. `all` is every column that has no other role."""
    depth: Annotated[int, Field(ge=1, le=2)] = 2
    """1 searches single columns, and 2 their pairs too."""


class Privacy(Section):
    min_cases: Annotated[int, Field(ge=1)]
    """Smaller groups merge into `(other)`. It counts clusters, if any. 1 stores everything."""
