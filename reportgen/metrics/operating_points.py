"""A label metric at the cut that a budget or a goal sets, whatever today's threshold is."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from reportgen import stats
from reportgen.metrics.estimates import Estimate, defined
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.metric import Guess
from reportgen.metrics.own import OwnMetric
from reportgen.metrics.registry import METRICS

if TYPE_CHECKING:
    from reportgen.arrays import Floats
    from reportgen.metrics.model_counts import ModelCounts
    from reportgen.stats.clusters import Influence
    from reportgen.stats.operating_points import Cut
    from reportgen.tables.counts import ScoreTable

Condition = Literal["fpr", "precision", "recall", "flag_rate", "top"]


@dataclass(frozen=True, kw_only=True)
class OperatingPoint(OwnMetric):
    """The metric `of`, at the cut where `condition` is at `level`.

    Each set of cases, such as a slice, gets a cut of its own.
    """

    of: RatioMetric
    condition: Condition
    level: float
    # With `top`: the period in each of which that many are flagged.
    per: str | None = None

    needs = "score"

    def __post_init__(self) -> None:
        of, condition = self.of, self.condition
        traits = {
            "within": "sides" if of.within and condition in ("fpr", "recall") else None,
            "works_without_positives": of.works_without_positives
            and condition not in ("precision", "recall"),
            "changes_relatively": of.changes_relatively,
            # The top 100 of more cases are a stricter choice.
            "is_total": condition == "top",
        }
        for trait, value in traits.items():
            object.__setattr__(self, trait, value)

    @property
    def cuts_among_negatives(self) -> bool:
        """Whether its value depends on where the cut lies in a run of negative cases."""
        if self.condition == "recall" or self.per:
            return False
        return self.condition in ("flag_rate", "top") or self.of.within != "classes"

    @property
    def definition(self) -> tuple[str, dict[str, Any]]:
        kind = f"top_per_{self.per}" if self.per else self.condition
        return kind, {"of": self.of.name, "level": self.level}

    def cut_of(self, table: ScoreTable) -> Cut | None:
        """None where the table lacks the periods."""
        if self.per is None:
            return stats.operating_points.Cut.of(table, self.condition, self.level)
        if self.per not in table.by_period:
            return None
        return stats.operating_points.Cut.in_each_period(table.by_period[self.per], self.level)

    def telling_scores(self, table: ScoreTable) -> list[float]:
        """The scores at and around its cut, where a coarser table must have a step."""
        cut = self.cut_of(table)
        return table.lowest[cut.telling_entries()].tolist() if cut else []

    def _cut(self, model: ModelCounts) -> Cut | None:
        table = model.positive_table
        return self.cut_of(table) if table and len(table.lowest) else None

    def _undefined(self, four: Floats, beta: float) -> str | None:
        tp, fp, fn, tn = four.tolist()
        if self.condition == "fpr" and not fp + tn:
            return "no_negative_cases"
        if self.condition in ("precision", "recall") and not tp + fn:
            return "no_positive_cases"
        is_nan = math.isnan(self.of.of_outcomes(four, beta))
        # Out of reach, a precision flags nothing. That catches none, but is no feat of caution.
        is_idle = self.condition == "precision" and self.of.works_without_positives
        if not tp + fp and (is_idle or (is_nan and self.of.undefined == "nothing_flagged")):
            return "no_such_cut"
        if is_nan and self.of.undefined == "everything_flagged":
            return "cut_flags_all"
        return self.of.undefined if is_nan else None

    def point(self, model: ModelCounts) -> float:
        cut, beta = self._cut(model), model.basis.beta
        if cut is None or self._undefined(cut.outcomes, beta):
            return math.nan
        return float(self.of.of_outcomes(cut.outcomes, beta))

    def measure(self, model: ModelCounts) -> Estimate | None:
        cut, beta, confidence = self._cut(model), model.basis.beta, model.basis.confidence
        if cut is None:
            return None
        if reason := self._undefined(cut.outcomes, beta):
            return Estimate(undefined=reason)
        draws = self.of.of_outcomes(cut.draws(confidence, model.fixed_mix), beta)
        # NaN differs from itself: a draw in which no cut exists.
        draws, interval = draws[draws == draws], None
        if len(draws) and draws.min() < draws.max():
            interval = stats.intervals.middle_of(draws, confidence, "redrawn_cut")
        value = float(self.of.of_outcomes(cut.outcomes, beta))
        return self.estimate(value, interval, "cut_settles_it")

    def baseline(self, guess: Guess) -> float | None:
        """Of a score that knows nothing, which flags the same share of both sides."""
        basis = guess.answers.basis
        if basis.positive is None:
            return None
        positives = float(guess.shares[basis.positive if guess.scores_each_class else 0])
        share = self.level
        if self.condition == "precision":
            share = float(positives >= self.level)
        elif self.per and self.of.undefined != "nothing_flagged":
            return None
        elif self.condition == "top":
            share = min(self.level / guess.answers.cells.total("weight"), 1.0)
        four = stats.operating_points.by_chance(positives, share)
        if self._undefined(four, basis.beta):
            return None
        return defined(float(self.of.of_outcomes(four, basis.beta)))

    def influence(self, model: ModelCounts) -> Influence:
        """Cells do not know its cut, so this is the more widened of AUC's and that of `of`."""
        alike = [METRICS["roc_auc"].influence(model)]
        if not model.by_bucket.is_handed.all():
            alike.append(self.of.own_influence(model, None))
        return max(alike, key=model.basis.widening_by)
