"""How many more cases would settle on which side of a bound a value lies."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from reportgen.arrays import Floats
from reportgen.stats.significance import beta_at_most, z_for

# The posterior is averaged over this many of its quantiles.
_QUANTILES = 400
# Of the cases at hand. To ask for more would be no advice.
_MOST_GROWTH = 100


class Claim(NamedTuple):
    """That a share is over a bound, which the lower end of its interval does not yet show."""

    share: float
    low: float
    bound: float

    def cases(self, z: float) -> float:
        """Those in which the interval of Wilson 1927 ends at `low`: the effective count."""
        return z * z * self.low * (1 - self.low) / (self.share - self.low) ** 2

    def posterior(self, z: float) -> tuple[float, float]:
        """The parameters of its beta distribution, from the prior of Jeffreys 1946."""
        return self.share * self.cases(z) + 0.5, (1 - self.share) * self.cases(z) + 0.5


def _chance_of_proof(claim: Claim, rates: Floats, growth: float, z: float) -> float:
    """A binomial tail that is smooth in the counts, as few metrics rest on a fixed number."""
    cases, bound = claim.cases(z), claim.bound
    more, total = cases * growth, cases * (1 + growth)
    hits = total * bound + z * math.sqrt(total * bound * (1 - bound)) - cases * claim.share
    if hits > more:
        return 0.0
    return float(scipy.special.betainc(max(hits, 0.0) + 0.5, more - hits + 0.5, rates).mean())


def more_cases(claims: Sequence[Claim], cases: int, confidence: float, chance: float) -> int | None:
    """How many, added to `cases`, prove all these independent claims with that chance.

    The chance is averaged over the posterior: the predictive power of Spiegelhalter, Freedman and
    Blackburn 1986. None where no number within reason would do.
    """
    z = z_for(confidence)
    if math.prod(1 - beta_at_most(one.bound, *one.posterior(z)) for one in claims) < chance:
        return None
    levels = (np.arange(_QUANTILES) + 0.5) / _QUANTILES
    rates = [scipy.special.betaincinv(*one.posterior(z), levels) for one in claims]

    def is_enough(more: int) -> bool:
        each = zip(claims, rates, strict=True)
        return math.prod(_chance_of_proof(*one, more / cases, z) for one in each) >= chance

    most = _MOST_GROWTH * cases
    return bisect_left(range(most), True, key=is_enough) if is_enough(most) else None
