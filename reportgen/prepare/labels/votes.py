"""Annotators' votes: their majority as the truth, and the ties that leave the matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import narwhals as nw

from reportgen.errors import InputError
from reportgen.prepare.expressions import balanced_sum
from reportgen.prepare.groups.clusters import Clusters, cluster_by_id, repeated_ids, with_buckets
from reportgen.prepare.layout import COUNT, TIED, Layout
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Frame
from reportgen.tables.counts import Ledger

_CAST = "votes_cast"


@dataclass(frozen=True)
class Voted:
    """A source's sound rows, ties included."""

    frame: Frame
    rows: int
    # Each annotator's class code, which is null without a vote.
    keys: list[str]
    # With them, the frame has the column `CLUSTER_BUCKET`.
    clusters: Clusters | None


def _how_many_hold(conditions: Sequence[nw.Expr]) -> nw.Expr:
    """On each row."""
    return balanced_sum([one.fill_null(False).cast(nw.Int32) for one in conditions])


def add_majority(rows: Rows, keys: Sequence[str], classes: int) -> None:
    """Add `truth`, the class with the most votes, and `TIED`, where several have as many."""
    votes = [nw.col(key) for key in keys]
    # Either list holds the winner, and the shorter makes the smaller query.
    candidates = votes if len(votes) < classes else [nw.lit(c, nw.Int32) for c in range(classes)]
    backed = {f"backing{place}": one for place, one in enumerate(candidates)}
    rows.add(
        **{key: _how_many_hold([vote == one for vote in votes]) for key, one in backed.items()},
        **{_CAST: _how_many_hold([~vote.is_null() for vote in votes])},
    )
    rows.add(most_votes=nw.max_horizontal(*backed, nw.lit(1)))
    winners = [nw.when(nw.col(k) == nw.col("most_votes")).then(one) for k, one in backed.items()]
    first, last = nw.min_horizontal(*winners), nw.max_horizontal(*winners)
    rows.add(truth=nw.when(first == last).then(first), **{TIED: (first != last).fill_null(False)})


def majorities(rows: Rows) -> set[int]:
    """The codes that are some case's truth."""
    found = rows.engine.records(rows.frame.select("truth").drop_nulls().unique())
    return {record["truth"] for record in found}


def set_ties_aside(rows: Rows, layout: Layout, role: str, ledger: Ledger) -> Voted | None:
    """Leave the rows that have a majority. For the test data, give them all as they were."""
    voted = rows.fork()
    ledger.rows["tied"] = rows.keep_only(~nw.col(TIED))
    name = rows.holder("truth_text").table.name
    if not rows.count:
        raise InputError(
            f"{name}: the votes are tied in every case, so no case has a truth. Add an annotator "
            "to columns.truth, or merge labels that mean the same under rename."
        )
    if role != "test":
        return None
    frame, clusters = voted.that_count(), None
    if not rows.engine.records(voted.frame.filter(nw.col(_CAST) > 1).select(_CAST).head(1)):
        raise InputError(
            f"{name}: no case has two votes, so nothing shows how far people agree. Have some "
            "cases labelled twice, or put the labels in one column and name it as columns.truth."
        )
    if not voted.is_clustered and voted.has("id") and any(repeated_ids(voted)):
        cluster_by_id(voted)
    if voted.is_clustered and rows.engine.records(frame.select(_CAST).head(1)):
        frame, clusters = with_buckets(rows.engine, voted.that_count(), voted.has(COUNT))
    return Voted(frame, voted.count, list(layout.votes), clusters)
