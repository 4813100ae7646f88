"""Other cuts of today's scores, measured on the test data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from reportgen.analyses.context import Context
from reportgen.analyses.options.today import Decided, Today, saving_of
from reportgen.arrays import Ints
from reportgen.metrics.differences import p_value_of
from reportgen.metrics.metric import Margin
from reportgen.result import Advice, Candidate, Difference, Evaluation, Thresholds
from reportgen.result.figures import HandOverCurve
from reportgen.result.options import CORRECTED, Option, metrics_of
from reportgen.spec.models import Spec
from reportgen.stats.optimism import Optimism
from reportgen.stats.significance import z_for
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Bands, Counts
from reportgen.tables.population import with_population

# The answer that a rule gives to each cell.
Answers = Callable[[Cells], Ints]


@dataclass(frozen=True)
class Advised:
    """The options that an adviser found, and the fields of the result that repeat them."""

    thresholds: Thresholds | None = None
    options: Mapping[str, Option] = field(default_factory=dict)
    # The fields of `Production` that are advice.
    in_production: Mapping[str, object] = field(default_factory=dict)


class Advising(NamedTuple):
    """Advice in two steps: cuts are counted on the rows, and `advise` judges them afterwards."""

    advise: Callable[[Today], Advised] = lambda today: Advised()
    hand_over_curve: HandOverCurve | None = None


def decided_by(context: Context, bands: Bands, answers: Answers) -> Decided:
    """The test cases with that rule's answers in the place of today's."""

    def counts(cells: Cells) -> Counts:
        return Counts(cells.rekeyed(predicted=answers(cells)))

    groups = {
        grouping: {value: counts(cells) for value, cells in by_value.items()}
        for grouping, by_value in bands.groups.items()
    }
    pairs = bands.cells.rekeyed(alternative=answers(bands.cells))
    whole = counts(bands.cells)
    if bands.population:
        every, cluster_size = bands.population
        parts = {
            grouping: {value: counts(cells).cells for value, cells in by_value.items()}
            for grouping, by_value in every.groups.items()
        }
        of_all = counts(every.cells).cells
        whole, groups = with_population(whole, groups, of_all, parts, cluster_size)
    return Decided(context, whole, groups, pairs)


def correct_for_optimism(option: Option, optimism: Optimism | None, today: Today) -> None:
    """Lowers the option's gain and saving, in place, by what choosing on the test data added."""
    assert option.objective is not None
    seen, confidence = option.differences[option.objective], today.context.confidence
    if optimism is None or seen.value is None or seen.low is None or seen.high is None:
        return
    margin = Margin(seen.value - seen.low, seen.high - seen.value, f"{seen.method}{CORRECTED}")
    value, better = seen.value, today.context.registry[option.objective].gain(1.0)
    if option.outcomes != today.overall.outcomes or value:
        # Only the cases that it decides otherwise can flatter it.
        value -= better * min(optimism.mean, margin.down if better > 0 else margin.up)
        least = z_for(confidence) * optimism.spread
        margin = margin._replace(down=max(margin.down, least), up=max(margin.up, least))
    option.differences[option.objective] = corrected = Difference(
        value=value,
        low=value - margin.down,
        high=value + margin.up,
        # The test that was made may be the stricter, as it is with few clusters.
        p_value=max(p_value_of(value, margin, confidence), seen.p_value or 0.0),
        method=margin.method,
    )
    if option.saving:
        option.saving = saving_of(corrected, today.in_use.weight)


def candidate_of(
    evaluation: Evaluation, threshold: float | None, shortest: float | None
) -> Candidate:
    assert evaluation.outcomes is not None
    return Candidate(
        threshold=threshold,
        shortest=shortest,
        outcomes=evaluation.outcomes,
        cost=evaluation.cost.total if evaluation.cost else None,
        metrics=evaluation.metrics,
    )


def advice_of(spec: Spec, option: Option) -> Advice:
    """The option as `thresholds` stores it, with each target by its metric."""
    assert option.objective is not None
    breaks = metrics_of(spec, option.misses)
    meets = metrics_of(spec, option.meets)
    return Advice(
        objective=option.objective,
        differences=option.differences,
        saving=option.saving,
        more_alerts=option.more_alerts,
        cost_ratios=None,
        breaks_on_test=breaks,
        newly_broken=metrics_of(spec, option.worsens),
        meets_on_test=[name for name in meets if name not in breaks],
        fairness=option.fairness,
    )
