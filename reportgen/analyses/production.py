"""The model at the class mix of real use."""

from collections.abc import Mapping

from reportgen.analyses.context import Context
from reportgen.analyses.contrast import reweighted
from reportgen.analyses.evaluation import evaluate
from reportgen.arrays import Floats
from reportgen.result import Estimate, Evaluation, Production
from reportgen.stats.comparisons import mix_factors, prevalence_factors
from reportgen.stats.costs import MatrixPrices
from reportgen.stats.significance import same_mix_p_value
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts, Reduction

# Another class mix differs by this ratio of odds, at a p-value under the second.
_OTHER_MIX, _BEYOND_CHANCE = 2.0, 0.001


def production_factors(context: Context, cells: Cells) -> Floats | None:
    """By class, what brings these cases to the mix of real use."""
    prevalence, positive = context.spec.production_prevalence, context.positive
    if prevalence is None or positive is None:
        return None
    return prevalence_factors(cells, len(context.classes), positive, prevalence)


def in_production(context: Context, counted: Reduction) -> Evaluation | None:
    if (factors := production_factors(context, counted.test.cells)) is None:
        return None
    counts = reweighted(context, counted.test, factors, counted.remixed.get("test"))
    # The cheapest single answer under a matrix depends on every class's share.
    has_matrix = isinstance(context.prices, MatrixPrices)
    return evaluate(context, counts, fixed_mix=True, every_class=has_matrix)


def scores_in_use(context: Context, counts: Counts) -> Counts:
    """Where one score decides: the counts at the mix of real use, at which its risks must hold."""
    factors = production_factors(context, counts.cells) if context.task.flags_or_passes else None
    return counts if factors is None else reweighted(context, counts, factors)


def rebalancing(context: Context, cells: Cells, test: Cells) -> Floats | None:
    """By class, what gives these cells the test data's mix, where theirs is plainly another.

    Validation data is often balanced, and a cut that suits that mix does not suit the real one.
    """
    size = len(context.classes)
    factors = mix_factors(cells, test.by_class("weight", size))
    if not factors.all() or factors.max() < _OTHER_MIX * factors.min():
        return None
    cases = (
        one.by_class("weight", size) * one.total("weight") / one.total("weight_sq")
        for one in (cells, test)
    )
    return factors if same_mix_p_value(*cases) < _BEYOND_CHANCE else None


def production_of(
    context: Context, overall: Evaluation, live: Evaluation | None, advice: Mapping[str, object]
) -> Production | None:
    """`live` is the evaluation `in_production`, and `advice` holds the record's other fields."""
    prevalence = context.spec.production_prevalence
    if prevalence is None or context.positive is None:
        return None
    if live is None:
        unknown = dict.fromkeys(overall.metrics, Estimate(undefined="one_true_class"))
        return Production(prevalence=prevalence, metrics=unknown)
    measured = {"prevalence": prevalence, "metrics": live.metrics, "cost": live.cost}
    return Production.model_validate({**measured, **advice})
