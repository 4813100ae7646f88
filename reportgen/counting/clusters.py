"""What is counted only with clusters or strata: the clusters, and the measures of influence."""

import narwhals as nw
import numpy as np

from reportgen.arrays import Floats
from reportgen.counting.sums import Term
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import stepped
from reportgen.prepare.layout import CLUSTER
from reportgen.prepare.scores.decisions import Answers
from reportgen.tables.cells import CLUSTER_BUCKET, Cells
from reportgen.tables.counts import ScoreTable
from reportgen.tables.requests import DOUBT, RANK

# A rank is needed only roughly, but finely near 1, where a good model has most of its cases.
_RANKS = np.array([*np.arange(1, 8) / 8, 0.94, 0.97, 0.985, 0.993, 0.997, 0.999, 0.9999, 1 - 1e-9])
# A class in this many buckets has at least as many clusters, which are then not counted.
ENOUGH_BUCKETS = 60


def _share_passed(score: nw.Expr, rising: Floats, weight: Floats) -> nw.Expr:
    """About what share of the weight lies below the score. Each entry ends at one of `rising`."""
    running = np.cumsum(weight) / weight.sum()
    entries = np.unique(np.minimum(np.searchsorted(running, _RANKS), len(running) - 1))
    edges = np.nextafter(rising[entries], np.inf)
    return stepped(score, edges.tolist(), [0.0, *running[entries].tolist()]).cast(nw.Float64)


def rank_term(data: Dataset, score: nw.Expr, table: ScoreTable) -> Term | None:
    positives, negatives = table.positive["weight"], table.negative["weight"]
    if not (positives.any() and negatives.any()):
        return None
    negatives_below = _share_passed(score, table.highest[::-1], negatives[::-1])
    positives_above = _share_passed(score * -1.0, -table.lowest, positives)
    return Term(nw.when(data.is_positive).then(negatives_below).otherwise(positives_above), 1.1)


def cluster_terms(data: Dataset, answers: Answers, scores: ScoreTable | None) -> dict[str, Term]:
    """Scores are not counted by bucket or stratum, so these stand in for them."""
    terms: dict[str, Term] = {}
    if data.clusters is None and not data.ledger.strata:
        return terms
    if forecast := answers.forecast():
        terms[DOUBT] = Term(1.0 - forecast.of_truth, 1.0)
    if scores and answers.score and (rank := rank_term(data, nw.col(answers.score), scores)):
        terms[RANK] = rank
    return terms


def clusters_of_thin_classes(test: Dataset, cells: Cells) -> dict[int, int]:
    buckets = np.bincount(cells.merged("truth", CLUSTER_BUCKET).truth)
    thin = np.flatnonzero((buckets > 0) & (buckets < ENOUGH_BUCKETS)).tolist()
    if not thin:
        return {}
    members = test.frame.filter(nw.col("truth").is_in(thin)).select("truth", CLUSTER).unique()
    counted = test.engine.records(members.group_by("truth").agg(clusters=nw.len()))
    return dict(sorted((row["truth"], row["clusters"]) for row in counted))
