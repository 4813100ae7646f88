"""What the checks and page one need to know of sets of labels: baselines, swaps and the mix."""

import numpy as np

from reportgen.analyses.assemble import Description, Evaluated
from reportgen.analyses.facts import calibration_of
from reportgen.analyses.groups.gaps import slice_gaps
from reportgen.arrays import Floats
from reportgen.metrics.estimates import amount, defined
from reportgen.metrics.registry import METRICS
from reportgen.metrics.set_counts import SetCounts, of_decisions
from reportgen.result import ClassMix, ConfusedPair, Facts
from reportgen.stats.label_averages import SIDES
from reportgen.stats.label_sets import with_constant_answer
from reportgen.stats.significance import holm, same_mix_p_value
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts

_MOST_SWAPS = 20


def _majority_baseline(test: SetCounts) -> dict[str, float | None]:
    """The score of giving every case the labels that most cases have, with their shares as odds."""
    shares = test.support / test.cells.total("weight")
    guess = SetCounts(test.basis, Counts(with_constant_answer(test.cells, shares > 0.5)))
    values = {metric.name: defined(guess.value(metric)) for metric in of_decisions(guess)}
    if test.counts.class_scores:
        prevalence = float(shares[shares > 0].mean())
        values |= {"roc_auc": 0.5, "average_precision": prevalence}
    if test.probability_tables:
        values["ece"] = 0.0
    return values


def _most_swapped(test: SetCounts) -> list[ConfusedPair]:
    names, swaps = test.basis.classes.names, test.sets.swaps()
    largest = np.argsort(-swaps, axis=None, kind="stable")[:_MOST_SWAPS]
    return [
        ConfusedPair(
            truth=names[missed],
            predicted=names[added],
            count=amount(swaps[missed, added]),
            share_of_class=swaps[missed, added] / test.support[missed],
            cost=None,
        )
        for missed, added in zip(*np.unravel_index(largest, swaps.shape), strict=True)
        if swaps[missed, added] > 0
    ]


def _with_and_without(model: SetCounts) -> Floats:
    """For each label, the effective cases that have it and that lack it."""
    sides = np.array([model.tally.weight[side].sum(axis=0) for side in SIDES])
    return np.asarray(sides.T * model.cells.total("weight") / model.cells.total("weight_sq"))


def _label_mix(test: SetCounts, trained_on: Cells) -> ClassMix:
    train, perfect = (
        SetCounts(test.basis, Counts(cells), answer="truth") for cells in (trained_on, test.cells)
    )

    def shares(model: SetCounts) -> dict[str, float]:
        values = model.support / model.cells.total("weight")
        return dict(zip(model.basis.classes.names, values.tolist(), strict=True))

    # The training rows are taken to cluster as the test rows do.
    factors = np.array([[one.factor] for one in perfect.label_widenings(METRICS["flag_rate"])])
    p_values = map(same_mix_p_value, *(_with_and_without(one) / factors for one in (train, test)))
    return ClassMix(train=shares(train), test=shares(test), p_value=min(holm(list(p_values))))


def describe_sets(evaluated: Evaluated, test: SetCounts) -> Description:
    context, counted, overall, counts, slices = evaluated
    return Description(
        context.classes.names[int(test.support.argmax())],
        dict.fromkeys(overall.metrics) | _majority_baseline(test),
        _most_swapped(test),
        Facts(
            class_mix=_label_mix(test, counted.train[1]) if counted.train else None,
            calibration=calibration_of(test, lambda of: max(test.label_widenings(of)).factor),
            slice_gaps=slice_gaps(context, counted.test, counts, slices),
        ),
    )
