"""Measuring the chosen thresholds on the test data, and at the production class mix."""

from datetime import date

import numpy as np

from reportgen.catalog import METRICS
from reportgen.counts import Bands, Cells, Counts, Floats
from reportgen.evaluate import differences
from reportgen.evaluate.choice import Choice, Cut, overall_rules
from reportgen.evaluate.comparisons import reweighted
from reportgen.evaluate.context import Context
from reportgen.evaluate.evaluation import evaluate
from reportgen.evaluate.requirements import missed
from reportgen.result import (
    Advice,
    Candidate,
    Cost,
    CostRatios,
    Estimate,
    Evaluation,
    Production,
    Thresholds,
)
from reportgen.stats.sweep import shortest_threshold


def _pairs(context: Context, bands: Bands, cut: Cut) -> Cells:
    """Today's decisions, with those of the cut as the rival."""
    index = len(bands.cuts) if cut.threshold is None else bands.cuts.index(cut.threshold)
    cells = context.collapsed(bands.cells)
    return cells.rekeyed(rival=(cells.keys["band"] <= index).astype(np.int64))


def _at_cut(context: Context, pairs: Cells, fixed_mix: bool = False) -> Evaluation:
    cells = pairs.rekeyed(predicted=pairs.keys["rival"])
    return evaluate(context.against_rest(), Counts(cells), fixed_mix=fixed_mix)


def _decided_metrics(context: Context, evaluation: Evaluation) -> dict[str, Estimate]:
    """With more classes, a threshold says nothing of the full matrix."""
    return {
        n: e
        for n, e in evaluation.metrics.items()
        if context.is_binary or METRICS[n].needs != "matrix"
    }


def _candidate(context: Context, bands: Bands, cut: Cut, evaluation: Evaluation) -> Candidate:
    shortest = None
    if cut.threshold is not None:
        below = [cut.next_below, bands.next_below[bands.cuts.index(cut.threshold)]]
        shortest = shortest_threshold(
            cut.threshold, max((b for b in below if b is not None), default=None)
        )
    assert evaluation.outcomes is not None
    return Candidate(
        threshold=cut.threshold,
        shortest=shortest,
        outcomes=evaluation.outcomes,
        cost=evaluation.cost.total if evaluation.cost else None,
        metrics=_decided_metrics(context, evaluation),
    )


def _cost_ratios(today: Cost, advised: Cost) -> CostRatios | None:
    """The saving is linear in the cost of a miss, so it changes sign at most once."""
    assert today.unit and today.by_outcome and advised.by_outcome
    miss, alarm = today.unit["fn"], today.unit["fp"]
    if not miss or not alarm or min(miss, alarm) < 0:
        return None
    on_misses = today.by_outcome["fn"] - advised.by_outcome["fn"]
    on_the_rest = today.total - advised.total - on_misses
    if on_misses <= 0 and on_the_rest <= 0:
        return None
    even = -on_the_rest / on_misses * miss / alarm if on_misses * on_the_rest < 0 else None
    return CostRatios(
        today=miss / alarm,
        low=even if on_misses > 0 else None,
        high=even if on_misses < 0 else None,
    )


def _advice(
    context: Context, choice: Choice, pairs: Cells, advised: Evaluation, as_of: date
) -> Advice:
    binary, today = context.against_rest(), evaluate(context.against_rest(), Counts(pairs))
    found = differences.paired(binary, pairs, today.metrics, _decided_metrics(context, advised))
    saving = ratios = None
    if today.cost and advised.cost:
        change, total = found["cost_per_case"], today.cost.total - advised.cost.total
        assert change.low is not None and change.high is not None
        low, high = -change.high * today.weight, -change.low * today.weight
        saving = Estimate(
            value=total, low=min(low, total), high=max(high, total), method=change.method
        )
        ratios = _cost_ratios(today.cost, advised.cost)
    rules = overall_rules(context, as_of)
    breaks, broken_today = missed(binary, rules, advised), missed(binary, rules, today)
    return Advice(
        objective=choice.objective,
        differences=found,
        saving=saving,
        more_alerts=pairs.total("weight", pairs.keys["rival"] == 0)
        - pairs.total("weight", pairs.predicted == 0),
        cost_ratios=ratios,
        breaks_on_test=breaks,
        newly_broken=[name for name in breaks if name not in broken_today],
        meets_on_test=[name for name in broken_today if name not in breaks],
    )


def measure_thresholds(context: Context, choice: Choice, bands: Bands, as_of: date) -> Thresholds:
    thresholds = Thresholds(chosen_on=choice.chosen_on, why_none=choice.why_none)
    for name, cut in choice.cuts.items():
        if name != "production":
            pairs = _pairs(context, bands, cut)
            evaluation = _at_cut(context, pairs)
            setattr(thresholds, name, _candidate(context, bands, cut, evaluation))
            if name == "recommended":
                thresholds.advice = _advice(context, choice, pairs, evaluation, as_of)
    return thresholds


def _factors(cells: Cells, classes: int, positive: int, prevalence: float) -> Floats | None:
    support = cells.by_class("weight", classes)
    share = float(support[positive] / support.sum())
    if not 0 < share < 1:
        return None
    return np.where(
        np.arange(classes) == positive, prevalence / share, (1 - prevalence) / (1 - share)
    )


def in_production(
    context: Context, test: Counts, overall: Evaluation, choice: Choice | None, bands: Bands | None
) -> Production | None:
    prevalence, positive = context.spec.production_prevalence, context.positive
    if prevalence is None or positive is None:
        return None
    factors = _factors(test.cells, len(context.classes), positive, prevalence)
    if factors is None:
        unknown = Estimate(undefined="one_true_class")
        return Production(prevalence=prevalence, metrics=dict.fromkeys(overall.metrics, unknown))
    live = evaluate(context, reweighted(test, factors, positive), fixed_mix=True, every_class=False)
    production = Production(prevalence=prevalence, metrics=live.metrics)
    if choice and bands and (cut := choice.cuts.get("production")):
        pairs = _pairs(context, bands, cut).reweighted(factors[[positive, positive - 1]])
        production.recommended = _candidate(
            context, bands, cut, _at_cut(context, pairs, fixed_mix=True)
        )
    return production
