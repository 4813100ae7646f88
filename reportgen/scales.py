"""A score's units and direction, and the way between the user's numbers and the internal ones.

Internally a higher score is always more likely positive. Only the sign changes on the way, which
is exact: 1 - x and x / 100 round, and would merge or split ties. So they give probabilities, for
losses and calibration, but never an order or a threshold.
"""

import math
from dataclasses import dataclass
from typing import Any, TypeVar, cast

# A number, an array or a column's expression.
Values = TypeVar("Values", bound=Any)

_CERTAINTY = {"probability": 1.0, "percent": 100.0}
_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class ScoreScale:
    kind: str = "probability"
    lower_is_positive: bool = False

    def internal(self, value: Values) -> Values:
        # Unlike a minus sign, a subtraction never gives -0.
        return cast(Values, 0.0 - value) if self.lower_is_positive else value

    def for_user(self, value: Values) -> Values:
        return self.internal(value)

    @property
    def is_share(self) -> bool:
        """Whether the score is a probability, out of 1 or out of 100."""
        return self.kind in _CERTAINTY

    @property
    def certainty(self) -> float:
        """The largest share."""
        return _CERTAINTY[self.kind]

    @property
    def ends(self) -> tuple[float, float]:
        """The internal shares at which the positive class is impossible, and certain."""
        return (-self.certainty, 0.0) if self.lower_is_positive else (0.0, self.certainty)

    def probability(self, share: Values) -> Values:
        """The positive class's probability at an internal share."""
        if self == PROBABILITY:
            return share
        impossible, _ = self.ends
        probability: Values = (share - impossible) / self.certainty
        return probability

    def risk(self, score: float) -> float:
        """The positive class's probability at an internal score that is no rank."""
        if self.is_share:
            return self.probability(score)
        return 1 / (1 + math.exp(-max(score, -700.0)))

    def recalibrated(self, score: float, slope: float, intercept: float) -> float:
        """An internal score that is no rank, with its logit on that line."""
        if not self.is_share:
            return slope * score + intercept
        impossible, certain = self.ends
        if not impossible < score < certain:
            return score
        logit = slope * (math.log(score - impossible) - math.log(certain - score)) + intercept
        return self.internal(ScoreScale("logit").risk(self.for_user(logit)) * self.certainty)

    def steps(self, count: int) -> list[float]:
        """The internal shares that part the range evenly, each as its decimal would be read."""
        impossible, _ = self.ends
        start, certainty = impossible * count, self.certainty
        return [(start + step * certainty) / count for step in range(1, count)]

    def _at_even_risks(self, count: int) -> list[float]:
        """Any score but a share is taken as a logit."""
        if self.is_share:
            return self.steps(count)
        return [math.log(risk / (1 - risk)) for risk in PROBABILITY.steps(count)]

    def percents(self) -> list[float]:
        """The internal scores at 1%, 2% and so on."""
        return self._at_even_risks(100)

    @property
    def calibration_edges(self) -> list[float]:
        """The internal scores at 10%, 20% and so on."""
        return self._at_even_risks(_CALIBRATION_BINS)


PROBABILITY = ScoreScale()
