"""The model and the annotators, each measured against the annotators."""

from collections.abc import Iterator

import numpy as np

from reportgen.analyses.context import Context
from reportgen.arrays import Floats, Mask
from reportgen.metrics.estimates import Difference, Estimate
from reportgen.result.annotators import Annotators
from reportgen.stats import agreement
from reportgen.stats.agreement import Share
from reportgen.stats.intervals import wilson_end
from reportgen.stats.significance import normal_two_sided, z_for
from reportgen.tables.cells import HANDED
from reportgen.tables.votes import NO_VOTE, VoteCounts

_TOO_FEW = Estimate(undefined="too_small")


def _estimate(share: Share, confidence: float, lowest: float = 0.0) -> Estimate:
    """Stretched to run from `lowest` to 1."""
    z = z_for(confidence)
    ends = (wilson_end(share.value, share.cases, side * z) for side in (-1, 1))
    value, low, high = (lowest + (1 - lowest) * one for one in (share.value, *ends))
    return Estimate(value=value, low=low, high=high, method="delta")


def _is_too_small(context: Context, table: VoteCounts) -> bool:
    return table.cases < max(context.fewest_shown, 1)


def _alpha(context: Context, table: VoteCounts) -> Estimate:
    if _is_too_small(context, table):
        return _TOO_FEW
    confidence = context.spec.confidence
    share = agreement.alpha(table, context.spec.task == "ordinal", confidence)
    return _estimate(share, confidence, -1) if share else Estimate(undefined="one_vote")


def _agreements(context: Context, table: VoteCounts) -> tuple[Estimate, Estimate, Difference]:
    if _is_too_small(context, table):
        return _TOO_FEW, _TOO_FEW, Difference()
    votes, cast, confidence = table.votes, table.cast, context.spec.confidence
    people = (agreement.backing(votes).sum(axis=1) - cast) / (cast * (cast - 1))
    model = (votes == table.cells.predicted[:, None]).sum(axis=1) / cast
    every = np.ones(len(cast))
    between, with_model = (agreement.ratio(table, x, every, confidence) for x in (people, model))
    advantage = agreement.ratio(table, (1 + model - people) / 2, every, confidence, step=0.5)
    assert between and with_model and advantage
    difference = Difference(
        **_estimate(advantage, confidence, -1).model_dump(exclude={"undefined"}),
        p_value=normal_two_sided(advantage.value - 0.5, 0.25 / advantage.cases),
    )
    return _estimate(between, confidence), _estimate(with_model, confidence), difference


def _ratios(table: VoteCounts, positive: int | None) -> Iterator[tuple[str, Floats, Floats]]:
    """Each metric's hits and stake. A vote whose others tie is left out, as a tied case is."""
    votes, cast = table.votes, table.cast
    truth = agreement.majority_of_others(votes)
    is_judged = (votes != NO_VOTE) & (truth != NO_VOTE)

    def part(where: Mask) -> Floats:
        return np.asarray((where & is_judged).sum(axis=1) / cast)

    yield "accuracy", part(votes == truth), part(is_judged)
    if positive is not None:
        says, has = votes == positive, truth == positive
        yield "recall", part(says & has), part(has)
        yield "precision", part(says & has), part(says)
        yield "specificity", part(~says & ~has), part(~has)
        yield "npv", part(~says & ~has), part(~says)
        yield "fnr", part(~says & has), part(has)
        yield "fpr", part(says & ~has), part(~has)
        yield "f1", part(says & has), (part(says) + part(has)) / 2


def _person_with_majority(context: Context, table: VoteCounts) -> dict[str, Estimate]:
    confidence, metrics = context.spec.confidence, {}
    for name, hits, stake in _ratios(table, context.positive):
        share = agreement.ratio(table, hits, stake, confidence)
        if share and not _is_too_small(context, table.take(stake > 0)):
            metrics[name] = _estimate(share, confidence)
    return metrics


def annotators_of(context: Context, table: VoteCounts | None) -> Annotators | None:
    if table is None:
        return None
    paired = table.take(table.cast >= 2)
    # The model keeps the easier cases, so the people are measured on those too.
    decided = paired.take(paired.cells.predicted != HANDED)
    between_people, model_with_people, difference = _agreements(context, decided)
    return Annotators(
        count=len(table.keys),
        ties=table.take(agreement.majority(table.votes) == NO_VOTE).cases,
        compared=decided.cases,
        alpha=_alpha(context, paired),
        between_people=between_people,
        model_with_people=model_with_people,
        difference=difference,
        person_with_majority=_person_with_majority(context, decided.take(decided.cast >= 3)),
    )
