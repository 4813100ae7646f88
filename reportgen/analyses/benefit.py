"""The decision curve: the net benefit of flagging at each risk, against flagging everything."""

import numpy as np

from reportgen.analyses.context import Context
from reportgen.metrics import clustered
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.metrics.risks import risk_table
from reportgen.result.validation import DecisionPoint
from reportgen.scales import PROBABILITY
from reportgen.stats import intervals
from reportgen.stats.risks import net_benefit
from reportgen.stats.sweep import Sweep
from reportgen.tables.counts import Counts


def decision_curve(context: Context, test: Counts) -> list[DecisionPoint]:
    """At every whole percent. It depends on the class mix, so it takes that of real use."""
    model = ModelCounts(context, test)
    table, prevalence = risk_table(model), context.spec.production_prevalence
    if table is None or "net_benefit" not in context.wanted or context.knows_only_passed:
        return []
    positives, negatives = (side["weight"].sum() for side in (table.positive, table.negative))
    if not (positives and negatives):
        return []
    sampled = Sweep(table, None, context.beta)
    if prevalence is not None:
        table = table.reweighted(prevalence / positives, (1 - prevalence) / negatives)
    sweep, points = Sweep(table, None, context.beta), []
    stretch = np.sqrt(clustered.widening_of(METRICS["accuracy"], model).factor)
    scale = context.scale if test.scores else PROBABILITY
    tally = sweep.tally
    if context.weighting:
        tally = context.weighting.marked(tally, sampled.tally, context.positive)
    for risk, score in zip(PROBABILITY.percents(), scale.percents(), strict=True):
        at = tally.of(sweep.position_of(score))
        value = float(net_benefit(at.weight, risk))
        drawn = intervals.dirichlet_draws(at, context.confidence, prevalence is not None)
        low, high, _ = intervals.middle_of(net_benefit(drawn, risk), context.confidence)
        points.append(
            DecisionPoint(
                threshold=risk,
                model=value,
                flag_all=float(net_benefit(sweep.outcomes[:, -1], risk)),
                low=value - stretch * max(0.0, value - low),
                high=value + stretch * max(0.0, high - value),
            )
        )
    return points
