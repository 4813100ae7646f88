"""The model, and the advice, at the class mix of real use."""

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.contrast import reweighted, side_factors
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.thresholds.advice import Adviser
from reportgen.result import Estimate, Evaluation, Production
from reportgen.stats.comparisons import prevalence_factors
from reportgen.tables.counts import Reduction


def in_production(
    context: Context, counted: Reduction, overall: Evaluation, adviser: Adviser | None
) -> Production | None:
    prevalence, positive = context.spec.production_prevalence, context.positive
    if prevalence is None or positive is None:
        return None
    factors = prevalence_factors(counted.test.cells, len(context.classes), positive, prevalence)
    if factors is None:
        unknown = Estimate(undefined="one_true_class")
        return Production(prevalence=prevalence, metrics=dict.fromkeys(overall.metrics, unknown))
    counts = reweighted(context, counted.test, factors, counted.remixed.get("test"))
    live = evaluate(context, counts, fixed_mix=True, every_class=False)
    recommended = advice = None
    by_side = np.array(side_factors(context, factors))
    if adviser and (cut := adviser.choice.cuts.get("in_production")):
        recommended, advice = adviser.candidate(cut, by_side), adviser.advice(cut, by_side)
    return Production(
        prevalence=prevalence,
        metrics=live.metrics,
        recommended=recommended,
        advice=advice,
        cost=live.cost,
        expected_loss=adviser and adviser.expected_loss("in_production", by_side),
    )
