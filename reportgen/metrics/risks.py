"""The metrics that validators ask of the positive class's predicted risk."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.label import LabelMetric
from reportgen.metrics.metric import Guess, Metric
from reportgen.metrics.probability import influence_of_residuals

if TYPE_CHECKING:
    from reportgen.arrays import Floats
    from reportgen.metrics.model_counts import Basis, ModelCounts
    from reportgen.stats.clusters import Influence
    from reportgen.stats.comparisons import Formula
    from reportgen.stats.risks import Coefficient
    from reportgen.stats.sweep import Options
    from reportgen.tables.counts import ScoreTable


def risk_table(model: ModelCounts) -> ScoreTable | None:
    """The positive class's score table, or None if it holds no probabilities."""
    table = model.positive_table
    return table if table is not None and "risk" in table.positive else None


class RiskMetric(Metric):
    """A metric of the positive class's predicted risk, which is best at its `ideal`."""

    needs = "risk"

    def baseline(self, guess: Guess) -> float | None:
        return self.ideal

    def influence(self, model: ModelCounts) -> Influence:
        return influence_of_residuals(model)


class ObservedOverExpected(RiskMetric):
    """The positives that were observed, over those that the risks promise (O:E)."""

    def measure(self, model: ModelCounts) -> Estimate | None:
        if (table := risk_table(model)) is None:
            return None
        ratio, interval = stats.risks.observed_over_expected(table, model.basis.confidence)
        return self.estimate(ratio, interval, "nothing_promised")


class Fitted(RiskMetric):
    """A coefficient of the calibration line (Cox 1958), with Wald's interval.

    It needs a table of every score, so it waits until it is asked for.
    """

    needs_every_score = True

    def fit(self, table: ScoreTable, model: ModelCounts) -> Coefficient | None:
        """The coefficient, or None where it has no finite value. By default, the intercept."""
        return stats.risks.intercept(table, model.score_scale)

    def measure(self, model: ModelCounts) -> Estimate | None:
        table = risk_table(model)
        if table is None or self.name not in model.basis.wanted:
            return None
        if not (table.positive["weight"].any() and table.negative["weight"].any()):
            return Estimate(undefined="one_true_class")
        if (fit := self.fit(table, model)) is None:
            return Estimate(undefined="one_score" if len(table.lowest) == 1 else "separated")
        margin = stats.significance.z_for(model.basis.confidence) * math.sqrt(fit.variance)
        interval = stats.intervals.Interval(fit.value - margin, fit.value + margin, "wald")
        return self.estimate(fit.value, interval)


class Slope(Fitted):
    """The calibration slope. Under 1, the risks are too extreme."""

    def fit(self, table: ScoreTable, model: ModelCounts) -> Coefficient | None:
        if stats.risks.is_separated(table):
            return None
        return stats.risks.slope(table, model.score_scale)

    def baseline(self, guess: Guess) -> None:
        return None


class NetBenefit(LabelMetric):
    """Net benefit (Vickers and Elkin 2006), always at the risk of the spec's own threshold."""

    needs = "threshold"

    def formula_in(self, basis: Basis) -> Formula:
        risk = basis.risk_threshold
        assert risk is not None
        return lambda sums, outcomes: stats.risks.net_benefit(outcomes, risk)

    def measure(self, model: ModelCounts) -> Estimate | None:
        risk, positive = model.basis.risk_threshold, model.basis.positive
        if risk is None or positive is None:
            return None
        value = float(stats.risks.net_benefit(model.tally.weight[:, positive], risk))
        drawn = stats.risks.net_benefit(model.draws, risk)
        return self.estimate(
            value, stats.intervals.middle_of(drawn, model.basis.confidence), "no_cases"
        )

    def at_thresholds(self, sweep: Options) -> Floats:
        assert sweep.risk_threshold is not None
        return stats.risks.net_benefit(sweep.outcomes, sweep.risk_threshold)


class StabilityIndex(Metric):
    """The population stability index. It needs two sources, so an analysis measures it."""

    needs = "baseline"

    def measure(self, model: ModelCounts) -> Estimate | None:
        return None


METRICS: tuple[Metric, ...] = (
    ObservedOverExpected(
        "observed_expected",
        higher_is_better=False,
        highest=math.inf,
        ideal=1.0,
        shown_as="number",
        on_request=True,
        works_without_positives=True,
    ),
    Slope(
        "calibration_slope",
        higher_is_better=False,
        lowest=-math.inf,
        highest=math.inf,
        ideal=1.0,
        shown_as="number",
        on_request=True,
    ),
    Fitted(
        "calibration_intercept",
        higher_is_better=False,
        lowest=-math.inf,
        highest=math.inf,
        ideal=0.0,
        shown_as="number",
        on_request=True,
    ),
    NetBenefit(
        "net_benefit", lowest=-math.inf, highest=math.inf, shown_as="number", on_request=True
    ),
    StabilityIndex(
        "psi", higher_is_better=False, highest=math.inf, shown_as="number", on_request=True
    ),
)
