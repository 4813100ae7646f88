"""The `recalibrate` part of the spec."""

from typing import Annotated

from pydantic import Field, field_validator

from reportgen.spec.fields import Number, Section

# Far beyond any fit, and small enough that no score overflows.
LARGEST_COEFFICIENT = 1000


class Recalibrate(Section):
    slope: Annotated[Number, Field(le=LARGEST_COEFFICIENT)] = 1
    """Multiplies the logit of the positive class's probability. It is above 0."""
    intercept: Annotated[Number, Field(ge=-LARGEST_COEFFICIENT, le=LARGEST_COEFFICIENT)] = 0
    """Is then added to that logit."""

    @field_validator("slope")
    @classmethod
    def _keeps_the_order(cls, slope: float) -> float:
        if slope <= 0:
            raise ValueError(
                f"{slope:g} would lose or reverse the order of the scores. Give a slope above 0; "
                "if a low score means positive, set score_direction to lower."
            )
        return slope

    @property
    def changes_nothing(self) -> bool:
        return (self.slope, self.intercept) == (1, 0)
