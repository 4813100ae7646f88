"""What the strata of a labelled sample add to its weights.

An interval is for the model on cases like these, as where every case has a label. So it has two
errors: that of the cases, and that of the labels picked among them (two-phase sampling, Neyman
1938). See docs/metrics.md, Strata.
"""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.stats.clusters import Influence
from reportgen.stats.intervals import seeded_draws
from reportgen.stats.outcomes import FN, FP, SAME_DECISION, TN, TP, divide, outcome_of
from reportgen.tables.cells import (
    STRATUM,
    STRATUM_CASES,
    STRATUM_LABELS,
    STRATUM_MIXED,
    Cells,
)

# Fewer labels cannot show a stratum's spread, so they count as weighted cases and no more.
_FEWEST_LABELS = 3
# A sample in which the strata explain everything may lack this many cases that they do not.
_UNEXPLAINED = 2


@dataclass(frozen=True)
class Strata:
    """The strata that some cells lie in. Each array has an entry for each."""

    codes: Ints
    cases: Floats
    labelled: Floats
    is_mixed: Mask
    # Whether the cells hold all its labels. Two slices that share a stratum err together, so only
    # a whole one may narrow an interval that is compared with another.
    is_whole: Mask

    @classmethod
    def of(cls, cells: Cells) -> "Strata | None":
        """None unless the cells hold a whole stratum in which some cases have no label."""
        if STRATUM not in cells.keys:
            return None
        codes, first, place = np.unique(cells.keys[STRATUM], return_index=True, return_inverse=True)
        cases, labelled = (
            cells.keys[key][first].astype(np.float64) for key in (STRATUM_CASES, STRATUM_LABELS)
        )
        is_whole = np.abs(np.bincount(place, cells.sums["cases"]) - labelled) < 0.5
        strata = cls(codes, cases, labelled, cells.keys[STRATUM_MIXED][first] > 0, is_whole)
        return strata if (is_whole & (labelled < cases)).any() else None

    @property
    def _is_telling(self) -> Mask:
        return self.is_whole & (self.labelled >= _FEWEST_LABELS)

    def _place(self, cells: Cells) -> Ints:
        return np.searchsorted(self.codes, cells.keys[STRATUM])

    def variance(self, of: Influence) -> float:
        """Of the sum of the influences (Cochran 1977, chapters 5 and 12)."""
        place, size, labelled = self._place(of.cells), len(self.codes), self.labelled
        totals, squares = (np.bincount(place, sums, size) for sums in (of.influence, of.squares))
        within = divide(labelled * squares - totals**2, labelled - 1, 0.0)
        unlabelled = (1 - labelled / self.cases) * self._is_telling
        return float(((1 - unlabelled) * squares + unlabelled * np.maximum(within, 0)).sum())

    def design_effect(self, of: Influence) -> float:
        """The `variance` over that of the weights alone. It is at most 1."""
        weight_sq = of.cells.sums["weight_sq"]
        heaviest = divide(weight_sq, of.cells.sums["cases"], 0.0).max(initial=0)
        unseen = _UNEXPLAINED * heaviest * divide(of.squares, weight_sq, 0.0).max(initial=0)
        return min(float(divide(self.variance(of) + unseen, of.squares.sum() + unseen, 1.0)), 1.0)

    def draws(self, cells: Cells, positive: int, confidence: float, any_answer: bool) -> Floats:
        """Plausible weights of TP, FP, FN and TN, from a Dirichlet in each of these whole strata.

        Each outcome has half a case (Jeffreys 1946), which the strata with its decision share by
        their weight. Under `any_answer`, every stratum may have either decision.
        """
        outcome, size = outcome_of(cells.truth, cells.predicted, positive), len(self.codes)
        at = self._place(cells) * 4 + outcome
        seen = np.bincount(at, cells.sums["cases"], size * 4).reshape(size, 4)
        weight = self.cases / self.labelled
        can_occur = (seen + seen[:, SAME_DECISION] > 0) | self.is_mixed[:, None] | any_answer
        hosts = weight[:, None] * (can_occur | ~can_occur.any(axis=0))
        prior = hosts / hosts.sum(axis=0) / 2
        # A Dirichlet's variance divides by n + 1, where an unbiased one divides by n - 1.
        kept = 1 - 2 * (1 - 1 / weight) / self.labelled * self._is_telling
        shapes = seen * kept[:, None] + prior

        rng, count = seeded_draws(confidence)
        draws = np.zeros((4, count))
        for place, shape in enumerate(shapes):
            (own,) = np.nonzero(shape)
            drawn = rng.standard_gamma(shape[own, None], (len(own), count))
            if self._is_telling[place]:
                cases = rng.standard_gamma(self.cases[place] + prior[place].sum(), count)
                draws[own] += drawn * cases / drawn.sum(axis=0)
            else:
                draws[own] += drawn * weight[place]
        # The cells may have been set to another class mix.
        now, sampled = np.bincount(outcome, cells.weight, 4), weight @ seen
        for row in ([TP, FN], [FP, TN]):
            draws[row] *= divide(now[row].sum(), sampled[row].sum(), 1.0)
        return draws
