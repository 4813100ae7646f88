"""The `costs` part of the spec."""

from typing import Annotated, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from reportgen.spec.fields import Label, Number, Section, mapping_or_value
from reportgen.spec.sources import FromColumn
from reportgen.tasks import OUTCOMES, Outcome

Price = Annotated[
    Annotated[Number, Tag("<value>")] | Annotated[FromColumn, Tag("<mapping>")],
    Discriminator(mapping_or_value),
]


class Costs(Section):
    fp: Price | None = None
    """The cost of a false alarm: a number, or `{column: ...}`."""
    fn: Price | None = None
    """The cost of a miss."""
    tp: Price | None = None
    """The cost of a catch. Negative is a gain."""
    tn: Price | None = None
    """The cost of a case rightly passed."""
    matrix: dict[Label, dict[Label, Number]] | None = None
    """True class to predicted class to cost, in place of the four above."""
    default: Number | None = None
    """The cost of an error that `matrix` does not list."""
    currency: Annotated[str, Field(pattern=r"^[A-Za-z]{3}$"), AfterValidator(str.upper)] | None = (
        None
    )
    """An ISO code such as USD. Without it, costs are weights and never worded as money."""

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.matrix is not None:
            if any(getattr(self, outcome) is not None for outcome in OUTCOMES):
                raise ValueError("give either matrix or fp and fn, not both.")
        elif self.fp is None or self.fn is None:
            raise ValueError("give both fp and fn, or a matrix.")
        elif self.default is not None:
            raise ValueError("default belongs to matrix. Remove it.")
        return self

    def price(self, outcome: Outcome) -> float | FromColumn:
        given: float | FromColumn | None = getattr(self, outcome)
        return 0.0 if given is None else given

    @property
    def from_columns(self) -> dict[Outcome, str]:
        prices = {outcome: self.price(outcome) for outcome in OUTCOMES}
        return {key: price.column for key, price in prices.items() if isinstance(price, FromColumn)}
