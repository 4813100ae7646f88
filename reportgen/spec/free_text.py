"""The spec's `answers`: how a label is read from free text."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from reportgen.spec.fields import Keyword, Name, Section, as_list
from reportgen.spec.patterns import checked_pattern

# The label of every answer that the pattern cannot read.
UNREAD = "(unread)"

_Ignorable = Annotated[Literal["case", "punctuation"], Keyword]
_Pattern = Annotated[Name, AfterValidator(checked_pattern)]
_Ignored = Annotated[
    list[_Ignorable], BeforeValidator(as_list, json_schema_input_type=_Ignorable | list[_Ignorable])
]


class FreeText(Section):
    pattern: _Pattern | None = None
    """A regular expression with the label in `( )`. The last match counts. Default: all of it."""
    ignore: _Ignored = Field(default_factory=list)
    """What may differ between an answer and its class: `case`, `punctuation` or both."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.pattern is None and not self.ignore:
            raise ValueError("give pattern, ignore or both.")
        return self


class OwnFreeText(Section):
    pattern: _Pattern | None = None
    """Default: the spec's. With null, the whole answer is the label."""
    ignore: _Ignored | None = None
    """Default: the spec's. With `[]`, nothing may differ."""

    def __eq__(self, other: object) -> bool:
        """A null key differs from an absent one, which inherits."""
        return isinstance(other, OwnFreeText) and self.written == other.written

    @property
    def written(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)

    def over(self, shared: FreeText | None) -> FreeText | None:
        """The spec's, with each key that is written here in place of its own."""
        keys = dict(shared or {}) | self.written
        pattern, ignore = keys.get("pattern"), keys.get("ignore") or []
        return FreeText(pattern=pattern, ignore=ignore) if pattern or ignore else None


def _null_as_plain(value: Any) -> Any:
    return {"pattern": None, "ignore": []} if value is None else value


OwnAnswers = Annotated[
    OwnFreeText, BeforeValidator(_null_as_plain, json_schema_input_type=OwnFreeText | None)
]
