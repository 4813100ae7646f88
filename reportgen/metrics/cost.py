"""The metrics of what decisions cost."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.metric import Guess, Margin, MeanMetric, Metric
from reportgen.tables.requests import PRICE

if TYPE_CHECKING:
    from reportgen.arrays import Floats, Mask
    from reportgen.metrics.model_counts import ModelCounts, Pairs
    from reportgen.stats.clusters import Influence
    from reportgen.stats.intervals import Interval
    from reportgen.stats.sweep import Options
    from reportgen.tables.cells import Cells


_BATCH = 1_000


class CostPerCase(MeanMetric):
    """The mean cost of a case, under the spec's prices."""

    needs = "costs"
    summed_as = "cost"

    def point(self, model: ModelCounts) -> float:
        return model.cells.total("cost") / model.cells.total("weight")

    def measure(self, model: ModelCounts) -> Estimate | None:
        if model.basis.prices is None:
            return None
        return self.estimate(self.point(model), self._interval(model))

    def _interval(self, model: ModelCounts) -> Interval:
        cells, confidence = model.cells, model.basis.confidence
        prices = model.basis.outcome_prices
        if prices is not None and not prices.from_columns and not model.basis.hands_over:
            drawn_means = prices.four @ model.draws / cells.total("weight")
            return stats.intervals.middle_of(drawn_means, confidence)
        assert model.basis.prices is not None
        loss, gain = stats.costs.extremes(model.basis.prices, cells)
        return stats.intervals.mean_of_signed(cells, "cost", loss, gain, confidence)

    def at_thresholds(self, sweep: Options) -> Floats:
        return sweep.cost_per_case

    def paired_margin(self, pairs: Pairs) -> Margin:
        """At least as wide as that of a normal interval."""
        prices, confidence = pairs.basis.prices, pairs.basis.confidence
        assert prices is not None
        cells = stats.costs.with_cost_gap(prices, pairs.cells)
        seen = stats.intervals.spread_of(cells, "gap")
        unseen = stats.costs.unseen_case(prices, cells)
        z = stats.significance.z_for(confidence)
        normal = z * math.sqrt(seen + unseen) / cells.total("weight")
        loss = stats.costs.largest_gap(cells, 1)
        gain = stats.costs.largest_gap(cells, -1)
        down, up = stats.intervals.signed_margin(cells, "gap", loss, gain, confidence)
        return Margin(max(down, normal), max(up, normal), "paired")

    def fixed_mix_variance(self, model: ModelCounts) -> float:
        cells, prices = model.cells, model.basis.prices
        assert prices is not None
        seen = stats.intervals.variance_of_mean(cells, "cost", fixed_mix=True)
        unseen = stats.costs.unseen_case(prices, cells)
        if model.basis.weighting is not None:
            # A heavy case that makes its class's mean hides the spread of the amounts.
            unseen += float(cells.sums["cost_max"].max()) ** 2
        return seen + unseen / cells.total("weight") ** 2

    def paired_influence(self, pairs: Pairs) -> Influence:
        assert pairs.basis.prices is not None
        cells = stats.costs.with_cost_gap(pairs.basis.prices, pairs.cells)
        return stats.clusters.Influence.of_mean(cells, "gap")

    def lowest_in(self, model: ModelCounts) -> float:
        return self.lowest if (model.by_bucket.sums["cost"] < 0).any() else 0.0


class ValueRecall(Metric):
    """The share of the positive cases' amounts that is caught."""

    needs = "cost_column"
    has_own_influence = True

    def measure(self, model: ModelCounts) -> Estimate | None:
        cells, prices = model.cells, model.basis.outcome_prices
        if prices is None or prices.from_matrix:
            return None
        positives = cells.take(cells.truth == prices.positive)
        amounts, squares = positives.sums["if_passed"], positives.sums["if_passed_sq"]
        flagged = prices.share_flagged(positives)
        caught, missed = float((amounts * flagged).sum()), float((amounts * (1 - flagged)).sum())
        stake = caught + missed
        if min(caught, missed) < 0 or stake <= 0:
            return Estimate(undefined="nothing_at_stake")
        spread = float((squares * (flagged - caught / stake) ** 2).sum())
        # Beside far larger amounts, the squares can round to 0.
        one_case = max(float(squares.sum()) / stake**2, 1 / cells.total("cases"))
        low, high = stats.intervals.wilson_like(
            caught / stake, spread / stake**2, one_case, model.basis.confidence
        )
        return self.estimate(caught / stake, stats.intervals.Interval(low, high, "wilson"))

    def at_thresholds(self, sweep: Options) -> Floats:
        return 1 - sweep.share_of_stake_missed

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        prices = pairs.basis.outcome_prices
        assert prices is not None
        cells = prices.with_alternatives(pairs.cells)
        positives = cells.take(cells.truth == prices.positive)
        stake = positives.total("if_passed")
        if stake <= 0:
            return None
        sign = prices.newly_flagged(positives)
        deviation = sign - float((sign * positives.sums["if_passed"]).sum()) / stake
        spread = float((positives.sums["if_passed_sq"] * deviation**2).sum())
        step = stats.costs.typical_size(positives, "if_passed") / stake
        return Margin.normal(spread / stake**2 + step**2, pairs.basis.confidence, "paired", step)

    def influence(self, model: ModelCounts) -> Influence:
        cells, prices = model.by_bucket, model.basis.outcome_prices
        assert prices is not None
        return _on_share_of_stake(
            cells, cells.truth == prices.positive, prices.share_flagged(cells)
        )

    def paired_influence(self, pairs: Pairs) -> Influence:
        prices = pairs.basis.outcome_prices
        assert prices is not None
        cells = prices.with_alternatives(pairs.cells)
        sign = prices.newly_flagged(cells)
        return _on_share_of_stake(cells, cells.truth == prices.positive, sign)


class PricePerThousand(MeanMetric):
    """What the predictions themselves cost. It is no part of the cost of the decisions."""

    needs = "price"
    summed_as = PRICE

    def measure(self, model: ModelCounts) -> Estimate | None:
        cells = model.cells
        if PRICE not in cells.sums:
            return None
        dearest = float(cells.sums[f"{PRICE}_max"].max())
        low, high, method = stats.intervals.mean_of(cells, PRICE, dearest, model.basis.confidence)
        interval = stats.intervals.Interval(low * _BATCH, high * _BATCH, method)
        return self.estimate(_BATCH * cells.total(PRICE) / cells.total("weight"), interval)

    def baseline(self, guess: Guess) -> float:
        return 0.0

    def paired_margin(self, pairs: Pairs) -> Margin | None:
        variance = stats.intervals.variance_of_mean(pairs.cells, f"{PRICE}_gap") * _BATCH**2
        return Margin.normal(variance, pairs.basis.confidence, "paired")


def _on_share_of_stake(cells: Cells, is_positive: Mask, caught: Floats) -> Influence:
    positives, caught = cells.take(is_positive), caught[is_positive]
    at_stake = positives.sums["if_passed"]
    share = stats.outcomes.divide((caught * at_stake).sum(), at_stake.sum(), 0.0)
    return stats.clusters.Influence.of_total(positives, "if_passed", caught - share)


METRICS: tuple[Metric, ...] = (
    CostPerCase(
        "cost_per_case",
        higher_is_better=False,
        lowest=-math.inf,
        highest=math.inf,
        shown_as="cost",
        works_without_positives=True,
        changes_relatively=True,
        is_usual=True,
    ),
    ValueRecall("value_recall", within="classes"),
    PricePerThousand(
        "price_per_1000",
        higher_is_better=False,
        highest=math.inf,
        shown_as="cost",
        works_without_positives=True,
        changes_relatively=True,
    ),
)
