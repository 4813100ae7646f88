"""Differences with intervals: on the same rows, and between two sets of rows at one class mix."""

import math
from collections.abc import Mapping

from reportgen.counting.cells import Cells
from reportgen.counting.tables import Counts
from reportgen.metrics import clustered, unseen
from reportgen.metrics.estimates import Difference, Estimate
from reportgen.metrics.metric import Metric, Reach
from reportgen.metrics.registry import METRICS
from reportgen.metrics.sample import Basis, Pairs, Sample
from reportgen.metrics.set_differences import paired_reaches
from reportgen.stats.significance import binomial_two_sided, normal_two_sided, z_for
from reportgen.stats.student import heavy_tailed

Estimates = Mapping[str, Estimate]


def _combined_reach(new: Estimate, old: Estimate) -> Reach | None:
    """From the two intervals, as if they were independent."""
    assert new.value is not None and old.value is not None
    if new.low is None or new.high is None or old.low is None or old.high is None:
        return None
    return Reach(
        down=math.hypot(new.value - new.low, old.high - old.value),
        up=math.hypot(new.high - new.value, old.value - old.low),
        method="combined_intervals",
    )


def _p_value(value: float, reach: Reach, confidence: float) -> float:
    toward_zero = reach.down if value > 0 else reach.up
    p_value = normal_two_sided(value, (toward_zero / z_for(confidence)) ** 2)
    return heavy_tailed(p_value, reach.degrees, confidence, sides=2)


def _difference(
    metric: Metric, new: Estimate, old: Estimate, reach: Reach | None, confidence: float
) -> Difference:
    if new.value is None or old.value is None:
        return Difference()
    value = new.value - old.value
    reach = reach or _combined_reach(new, old)
    if reach is None:
        return Difference(value=value)
    span = metric.highest - metric.lowest
    return Difference(
        value=value,
        low=max(value - reach.down, -span),
        high=min(value + reach.up, span),
        p_value=_p_value(value, reach, confidence),
        method=reach.method,
    )


def _mcnemar(pairs: Cells) -> float:
    we_are_right = pairs.predicted == pairs.truth
    they_are_right = pairs.keys["rival"] == pairs.truth
    one_is_right = we_are_right != they_are_right
    disagreements = pairs.total("weight", one_is_right)
    unit = pairs.total("weight_sq", one_is_right) / disagreements if disagreements else 1.0
    their_wins = pairs.total("weight", they_are_right & ~we_are_right)
    return binomial_two_sided(their_wins / unit, disagreements / unit, 0.5)


def _in_both(new: Estimates, old: Estimates) -> list[Metric]:
    return [METRICS[name] for name in new if name in old]


def paired(
    basis: Basis,
    cells: Cells,
    current: Estimates,
    rival: Estimates,
    auc_variance: float | None = None,
    models: tuple[Sample, Sample] | None = None,
) -> dict[str, Difference]:
    """Rival minus current, on the same rows."""
    if basis.task.has_label_sets:
        return with_reaches(rival, current, paired_reaches(basis, cells, rival), basis.confidence)
    pairs = Pairs(basis, cells, auc_variance, models)
    shifts = unseen.PairedShifts(pairs)
    # The exact test takes the rows as independent and alike, and both models as deciding them all.
    is_exact = basis.weighs_by_truth and not basis.is_clustered(cells) and not basis.hands_over
    exact_test = {"p_value": _mcnemar(pairs.cells), "method": "mcnemar"}
    differences = {}
    for metric in _in_both(rival, current):
        name, reach = metric.name, shifts.widened(metric, clustered.paired_reach(metric, pairs))
        difference = _difference(metric, rival[name], current[name], reach, basis.confidence)
        if metric.is_accuracy and is_exact:
            difference = difference.model_copy(update=exact_test)
        differences[name] = difference
    return differences


def _reach_between(metric: Metric, first: Sample, second: Sample) -> Reach | None:
    """Of the difference between other rows that have the same class mix."""
    variance, degrees, basis = 0.0, math.inf, first.basis
    for sample in (first, second):
        own = metric.fixed_mix_variance(sample)
        if own is None:
            return None
        widening = clustered.widening_of(metric, sample)
        variance += own * widening.factor
        degrees = min(degrees, widening.degrees)
    method = "fixed_mix_by_cluster" if basis.is_clustered(first.by_fold) else "fixed_mix"
    if (reach := Reach.normal(variance, basis.confidence, method)) is None:
        return None
    shifts = unseen.shift(metric, first), unseen.shift(metric, second)
    return unseen.between(reach._replace(degrees=degrees), *shifts)


def p_value_between(metric: Metric, first: Sample, second: Sample) -> float:
    """Two-sided. Both samples have one `fixed_mix`."""
    reach = _reach_between(metric, first, second)
    if reach is None:
        return 1.0
    return _p_value(metric.point(first) - metric.point(second), reach, first.basis.confidence)


def independent(
    basis: Basis, new_cells: Cells, old_cells: Cells, new: Estimates, old: Estimates
) -> dict[str, Difference]:
    """New minus old, for other rows that already have the same class mix."""
    now, then = (Sample(basis, Counts(cells), fixed_mix=True) for cells in (new_cells, old_cells))
    differences = {}
    for metric in _in_both(new, old):
        name, reach = metric.name, _reach_between(metric, now, then)
        differences[name] = _difference(metric, new[name], old[name], reach, basis.confidence)
    return differences


def with_reaches(
    new: Estimates, old: Estimates, reaches: Mapping[str, Reach | None], confidence: float
) -> dict[str, Difference]:
    """New minus old. A metric that has no reach gets one from its two intervals."""
    return {
        name: _difference(METRICS[name], new[name], old[name], reaches.get(name), confidence)
        for name in new
        if name in old
    }
