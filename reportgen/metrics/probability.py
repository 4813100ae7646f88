"""The metrics of probabilities: mean losses, and calibration."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Guess, Margin, MeanMetric, Metric
from reportgen.tables.requests import DOUBT, Loss

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts, Pairs
    from reportgen.stats.clusters import Influence


@dataclass(frozen=True, kw_only=True)
class LossMetric(MeanMetric):
    """The mean of a loss that counting sums: log loss (Good 1952), or that of Brier 1950."""

    loss: Loss
    chance: Callable[[Guess], float]
    # The loss of a fairly confident mistake, a probability of 0.2 for what happened: with one
    # score, and with one for each class.
    one_mistake: tuple[float, float]
    # The loss of a mistake made as confidently as the right answers that have this mean loss.
    if_wrong: Callable[[float], float]
    # How much of the worst loss the interval keeps free for one that was not seen.
    room_for_unseen: float = 1.0

    needs = "probability"

    def measure(self, model: ModelCounts) -> Estimate | None:
        cells = model.cells
        if self.name not in cells.sums:
            return None
        weight = cells.total("weight")
        with_one_score, with_many = self.one_mistake
        mistake = with_many if model.counts.class_scores else with_one_score
        unit = cells.total("weight_sq") / weight
        worst = max(float(cells.sums[f"{self.name}_max"].max()), mistake * unit)
        interval = stats.intervals.mean_of(
            cells, self.name, worst * self.room_for_unseen, model.basis.confidence
        )
        return self.estimate(cells.total(self.name) / weight, interval)

    def with_unseen(self, model: ModelCounts) -> list[float]:
        cells, values = model.cells, []
        for more in model.unseen_cells:
            alike = (cells.truth == cells.predicted) & (cells.predicted == more.predicted[0])
            extra, loss = more.total("weight"), more.total(self.name) / more.total("weight")
            if alike.any():
                loss = cells.total(self.name, alike) / cells.total("weight", alike)
            if alike.any() and more.truth[0] != more.predicted[0]:
                loss = self.if_wrong(loss)
            values.append((cells.total(self.name) + extra * loss) / (cells.total("weight") + extra))
        return values

    def baseline(self, guess: Guess) -> float:
        return self.chance(guess)

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        cells, gap = pairs.cells, f"{self.name}_gap"
        if gap not in cells.sums:
            return None
        variance = stats.intervals.variance_of_mean(cells, gap)
        return Margin.normal(variance, pairs.basis.confidence, "paired")

    def fixed_mix_variance(self, model: ModelCounts) -> float | None:
        if self.name not in model.cells.sums:
            return None
        return stats.intervals.variance_of_mean(model.cells, self.name, fixed_mix=True)


def influence_of_residuals(model: ModelCounts) -> Influence:
    """The cells' influence, by how far the outcome lies from the positive class's probability."""
    cells = model.by_bucket
    sign = 2.0 * (cells.truth == model.basis.positive) - 1
    residuals = cells.with_sums(stats.costs.signed_measure(cells, DOUBT, DOUBT, sign))
    return stats.clusters.Influence.of_mean(residuals, DOUBT, model.fixed_mix)


class CalibrationError(Metric):
    """The expected calibration error (Naeini et al. 2015), averaged over the scored classes."""

    needs = "probability"
    has_class_values = True

    def measure(self, model: ModelCounts) -> Estimate | None:
        if not model.probability_tables:
            return None
        places = [0]
        if rankings := model.class_rankings:
            places = [place for place, one in enumerate(rankings.values()) if one.positives > 0]
        return self._mean_of(model, places)

    def measure_classes(self, model: ModelCounts) -> dict[int, Estimate]:
        places = {code: place for place, code in enumerate(model.probability_tables)}
        if not (places and model.counts.class_scores):
            return {}
        return {code: self._mean_of(model, [places[code]]) for code in model.codes}

    def baseline(self, guess: Guess) -> float:
        return 0.0

    def influence(self, model: ModelCounts) -> Influence:
        if model.counts.class_scores:
            return stats.clusters.Influence.of_mean(model.by_bucket, DOUBT, model.fixed_mix)
        return influence_of_residuals(model)

    def _mean_of(self, model: ModelCounts, places: list[int]) -> Estimate:
        return self.estimate(*model.calibration_bins.mean_error(places, model.basis.confidence))


def _brier_of_odds(guess: Guess) -> float:
    if guess.scores_each_class:
        return float(1 - guess.odds @ guess.odds)
    return float(guess.shares.prod())


_loss = partial(
    LossMetric,
    higher_is_better=False,
    shown_as="number",
    works_without_positives=True,
    changes_relatively=True,
)

METRICS: tuple[Metric, ...] = (
    _loss(
        "log_loss",
        loss=Loss(lambda row: row.of_truth.log() * -1.0, bound=-math.log(sys.float_info.epsilon)),
        chance=lambda guess: sum(share * math.log(1 / share) for share in guess.odds.tolist()),
        one_mistake=(1.6, 1.6),
        if_wrong=lambda loss: -math.log(max(-math.expm1(-loss), sys.float_info.epsilon)),
        highest=math.inf,
    ),
    # It is bounded, so it needs less room for what was not seen.
    _loss(
        "brier",
        loss=Loss(lambda row: row.squared_error, bound=2.1),
        chance=_brier_of_odds,
        one_mistake=(0.64, 1.0),
        if_wrong=lambda loss: (1 - math.sqrt(loss)) ** 2,
        room_for_unseen=0.5,
        highest=2.0,
    ),
    CalibrationError(
        "ece", higher_is_better=False, shown_as="number", works_without_positives=True
    ),
)
