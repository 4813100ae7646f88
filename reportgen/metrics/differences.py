"""Differences with intervals: on the same rows, and between two sets of rows at one class mix."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reportgen.metrics import clustered, stratified, unseen
from reportgen.metrics.estimates import Difference, Estimate, margins_of
from reportgen.metrics.metric import Margin, Metric
from reportgen.metrics.model_counts import Basis, ModelCounts, Pairs
from reportgen.metrics.score_correlation import correlations
from reportgen.metrics.set_differences import paired_margins
from reportgen.stats.comparisons import score_ends
from reportgen.stats.significance import binomial_two_sided, heavy_tailed, normal_two_sided, z_for
from reportgen.tables.cells import Cells

Estimates = Mapping[str, Estimate]


def _combined_margin(new: Estimate, old: Estimate, correlation: float = 0.0) -> Margin | None:
    """From the two intervals and the correlation of their estimates (Zou and Donner 2008)."""
    of_new, of_old = margins_of(new), margins_of(old)
    if of_new is None or of_old is None:
        return None
    (new_down, new_up), (old_down, old_up) = of_new, of_old

    def combined(first: float, second: float) -> float:
        return math.sqrt(first**2 + second**2 - 2 * correlation * first * second)

    return Margin(
        down=combined(new_down, old_up),
        up=combined(new_up, old_down),
        method="paired_intervals" if correlation else "combined_intervals",
    )


def p_value_of(value: float, margin: Margin | None, confidence: float) -> float:
    """Two-sided, that a difference with this margin is really 0. Without a margin it is 1."""
    if margin is None:
        return 1.0
    toward_zero = margin.down if value > 0 else margin.up
    p_value = normal_two_sided(value, (toward_zero / z_for(confidence)) ** 2)
    return heavy_tailed(p_value, margin.degrees, confidence, sides=2)


def _to_hold_a_bound(value: float, margin: Margin, confidence: float) -> Margin:
    """The margin, widened for a requirement on the difference.

    Its bound is tested away from 0, where the variance is not the one that was seen.
    """
    if not margin.step:
        return margin
    # Less the one case that the variance invents.
    differing = (min(margin.down, margin.up) / z_for(confidence) / margin.step) ** 2 - 1
    low, high = (
        end * margin.step for end in score_ends(value / margin.step, differing, confidence)
    )
    return margin._replace(down=max(margin.down, value - low), up=max(margin.up, high - value))


def _difference(
    metric: Metric, new: Estimate, old: Estimate, margin: Margin | None, basis: Basis
) -> Difference:
    if new.value is None or old.value is None:
        return Difference()
    value = new.value - old.value
    margin = margin or _combined_margin(new, old)
    if margin is None:
        return Difference(value=value)
    if metric.name in basis.gated:
        margin = _to_hold_a_bound(value, margin, basis.confidence)
    span = metric.highest - metric.lowest
    return Difference(
        value=value,
        low=max(value - margin.down, -span),
        high=min(value + margin.up, span),
        p_value=p_value_of(value, margin, basis.confidence),
        method=margin.method,
    )


def _mcnemar(pairs: Cells) -> float:
    we_are_right = pairs.predicted == pairs.truth
    they_are_right = pairs.keys["alternative"] == pairs.truth
    one_is_right = we_are_right != they_are_right
    disagreements = pairs.total("weight", one_is_right)
    unit = pairs.total("weight_sq", one_is_right) / disagreements if disagreements else 1.0
    their_wins = pairs.total("weight", they_are_right & ~we_are_right)
    return binomial_two_sided(their_wins / unit, disagreements / unit, 0.5)


def paired(
    basis: Basis,
    cells: Cells,
    current: Estimates,
    alternative: Estimates,
    auc_variance: float | None = None,
    models: tuple[ModelCounts, ModelCounts] | None = None,
    joint_scores: Sequence[Cells] = (),
) -> dict[str, Difference]:
    """By metric, `alternative` minus `current`. `cells` pairs their answers on the same rows."""
    of_scores = {
        name: _combined_margin(alternative[name], current[name], correlation)
        for name, correlation in correlations(
            joint_scores, basis.is_clustered(cells), basis
        ).items()
        if name in alternative and name in current
    }
    if basis.task.has_label_sets:
        # Nothing says how the two would score the heavy cases that a weighted sample may lack.
        margins = of_scores if basis.weighs_by_truth else {}
        margins |= paired_margins(basis, cells, alternative)
        return with_margins(alternative, current, margins, basis)
    pairs = Pairs(basis, cells, auc_variance, models)
    shifts = unseen.PairedShifts(pairs)
    # The exact test takes the rows as independent and alike, and both models as deciding them all.
    is_alike = basis.weighs_by_truth and not basis.is_clustered(cells) and not pairs.strata
    is_exact = is_alike and not basis.hands_over
    exact_test = {"p_value": _mcnemar(pairs.cells), "method": "mcnemar"}
    differences = {}
    for metric in (basis.registry[name] for name in alternative if name in current):
        name = metric.name
        own = clustered.paired_margin(metric, pairs) or of_scores.get(name)
        margin = shifts.widened(metric, own)
        difference = _difference(metric, alternative[name], current[name], margin, basis)
        if metric.is_accuracy and is_exact:
            difference = difference.model_copy(update=exact_test)
        differences[name] = difference
    return differences


def margin_between(metric: Metric, first: ModelCounts, second: ModelCounts) -> Margin | None:
    """Of `first` minus `second`, two sets of rows at one class mix. None without a variance."""
    variance, degrees, basis = 0.0, math.inf, first.basis
    for model in (first, second):
        own = metric.fixed_mix_variance(model)
        if own is None:
            return None
        widening = clustered.widening_of(metric, model)
        if model.strata:
            own *= stratified.design_effect(metric, replace(model, fixed_mix=True))
        variance += own * widening.factor
        degrees = min(degrees, widening.degrees)
    method = "fixed_mix_by_cluster" if basis.is_clustered(first.by_bucket) else "fixed_mix"
    if (margin := Margin.normal(variance, basis.confidence, method)) is None:
        return None
    shifts = unseen.shift(metric, first), unseen.shift(metric, second)
    return unseen.between(margin._replace(degrees=degrees), *shifts)


def with_margins(
    new: Estimates, old: Estimates, margins: Mapping[str, Margin | None], basis: Basis
) -> dict[str, Difference]:
    """New minus old. A metric that has no margin gets one from its two intervals."""
    return {
        name: _difference(basis.registry[name], new[name], old[name], margins.get(name), basis)
        for name in new
        if name in old
    }
