"""How far annotators agree, with each other and with a model."""

from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.stats.clusters import ClusterBuckets
from reportgen.stats.intervals import implied_cases
from reportgen.tables.cells import CLUSTER_BUCKET
from reportgen.tables.votes import NO_VOTE, VoteCounts


class Share(NamedTuple):
    """A figure from 0 to 1, and the independent cases that would make a proportion as sure."""

    value: float
    cases: float


def backing(votes: Ints) -> Ints:
    """For each vote, how many of its case's votes equal it, itself included. 0 for no vote."""
    equal = [(votes == own[:, None]).sum(axis=1) for own in votes.T]
    return np.where(votes != NO_VOTE, np.stack(equal, axis=1), 0)


def majority(votes: Ints) -> Ints:
    """Each case's commonest vote, or `NO_VOTE` for a tie."""
    return _winner(votes, backing(votes))


def _winner(votes: Ints, backed: Ints) -> Ints:
    most = backed.max(axis=1)
    is_alone = (backed == most[:, None]).sum(axis=1) == most
    return np.where(is_alone, votes[np.arange(len(votes)), backed.argmax(axis=1)], NO_VOTE)


def majority_of_others(votes: Ints) -> Ints:
    """For each vote, the `majority` of its case without it."""
    backed, winners = backing(votes), []
    for place, own in enumerate(votes.T):
        without = np.maximum(backed - (votes == own[:, None]), 0)
        without[:, place] = 0
        winners.append(_winner(votes, without))
    return np.stack(winners, axis=1)


def _share(
    table: VoteCounts,
    value: float,
    influence: Floats,
    stake: Floats,
    error: float,
    confidence: float,
) -> Share:
    """By the delta method. A unit of a cell's weight moves the value by `influence`.

    `stake` is that unit's part in the figure, and `error` how far one disagreement moves it.
    """
    cells, widening = table.cells, 1.0
    squares = cells.sums["weight_sq"] * influence**2
    if table.cluster_size is not None:
        terms = (
            cells.weight * influence,
            squares,
            cells.weight * stake,
            cells.sums["cases"] * (stake > 0),
        )
        by_bucket = np.array([[np.bincount(cells.keys[CLUSTER_BUCKET], x)] for x in terms], float)
        widening = ClusterBuckets(*by_bucket).widenings(table.cluster_size, confidence)[0].factor
    return Share(value, implied_cases(value, float(squares.sum()), error) / widening)


def ratio(
    table: VoteCounts, hits: Floats, stake: Floats, confidence: float, step: float = 1.0
) -> Share | None:
    """Σ hits / Σ stake, by weight. One disagreement moves a case's hits by at most `step`."""
    cells = table.cells
    if not (total := float((cells.weight * stake).sum())):
        return None
    value = min(float((cells.weight * hits).sum()) / total, 1.0)
    error = step * float((cells.sums["weight_sq"] * stake).sum()) / total**2
    return _share(table, value, (hits - value * stake) / total, stake, error, confidence)


def alpha(table: VoteCounts, is_ordinal: bool, confidence: float) -> Share | None:
    """(1 + α) / 2, for cases with two votes or more. None if all votes are the same.

    α is that of Krippendorff 2011, "Computing Krippendorff's Alpha-Reliability". Its variance is
    linearised as in Gwet 2015, with the distances between ordered classes held fixed.
    """
    votes, cast, cells = table.votes, table.cast, table.cells
    is_cast = votes != NO_VOTE
    totals = np.bincount(votes[is_cast], (cells.weight[:, None] * is_cast)[is_cast])
    if np.count_nonzero(totals) < 2:
        return None
    n = float(totals.sum())
    mix = totals / n
    # Each case's distances over its ordered pairs, and each class's mean distance from any vote.
    if is_ordinal:
        midrank = np.cumsum(mix) - mix / 2 - 0.5
        ranks = midrank[votes] * is_cast
        within = 2 * (cast * (ranks**2).sum(axis=1) - ranks.sum(axis=1) ** 2)
        from_any = midrank**2 + (mix * midrank**2).sum()
    else:
        within, from_any = cast**2 - backing(votes).sum(axis=1), 1 - mix
    own, by_chance = within / (cast - 1), (from_any[votes] * is_cast).sum(axis=1)
    observed, expected = float((cells.weight * own).sum()) / n, float((mix * from_any).sum())
    # The pairs of a vote with itself: 1 / n without weights.
    same = float((cells.sums["weight_sq"] * cast).sum()) / n**2
    value = min(max(1 - (1 - same) * observed / expected / 2, 0.0), 1.0)
    moved = own - observed * cast - 2 * observed * (by_chance / expected - cast)
    error = min(same / float((mix * (1 - mix)).sum()), 1.0)
    return _share(table, value, moved / (2 * n * expected), cast.astype(float), error, confidence)
