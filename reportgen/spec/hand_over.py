"""The `hand_over` part of the spec: which cases go to a person."""

from typing import Annotated, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from reportgen.spec.fields import Number, Section, Share, Text, as_list


class HandOver(Section):
    predictions: Annotated[list[Text], BeforeValidator(as_list)] = Field(default_factory=list)
    """Logged answers that mean a hand-over, such as `refer`. `""` is an empty answer."""
    below: Number | None = None
    """A case goes to a person where the confidence is under this."""
    between: Annotated[list[Number], Field(min_length=2, max_length=2)] | None = None
    """The scores that go to a person: from the first up to the second, where flagging begins."""
    cost: Annotated[Number, Field(ge=0)] | None = None
    """What one review costs."""
    accuracy: Share = 1.0
    """The share of those cases that a person gets right. The costs include the rest as mistakes."""
    max_rate: Share | None = None
    """The largest share of the cases that people can take on."""

    @field_validator("accuracy", mode="wrap")
    @classmethod
    def _is_a_share(cls, value: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(
                "must be a share from 0 to 1. For people who get 95 in 100 right, write 0.95."
            ) from None

    @model_validator(mode="after")
    def _says_which(self) -> Self:
        if not self.predictions and self.below is None and self.between is None:
            raise ValueError("say which cases go to a person: predictions, below or between.")
        if self.below is not None and self.between is not None:
            raise ValueError("give either below or between, not both.")
        if self.between and self.between[0] > self.between[1]:
            low, high = sorted(self.between)
            raise ValueError(f"between is out of order. Write it as [{low:g}, {high:g}].")
        return self
