"""Counting by bands of the score, or by grade."""

from dataclasses import replace

import narwhals as nw

from reportgen.counting.cell_queries import CellQuery
from reportgen.counting.sums import Term, weight_in
from reportgen.groupings import band_names
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.expressions import probability_of
from reportgen.prepare.groups.bands import band_of, quantile_edges
from reportgen.prepare.layout import GRADE
from reportgen.tables.counts import ScoreBandCounts
from reportgen.tables.requests import RISK, ScoreBandRequest


def _score(data: Dataset) -> nw.Expr | None:
    key = data.answers[0].score_for(data.classes.positive)
    return None if key is None else nw.col(key)


def score_edges(data: Dataset, bands: int) -> tuple[float, ...] | None:
    """Round edges, in the score's own units, that share the weight out about equally."""
    if (score := _score(data)) is None:
        return None
    rows = data.frame.select(own=data.answers[0].scale.for_user(score), share=weight_in(data))
    return quantile_edges(data.engine, rows, "own", nw.col("share"), bands)


def count_score_bands(data: Dataset, request: ScoreBandRequest) -> ScoreBandCounts | None:
    """None where the rows lack the score, or the grade."""
    score, scale = _score(data), data.answers[0].scale
    if score is None or (request.edges is None and not data.grades):
        return None
    if request.edges is None:
        names, band = data.grades, nw.col(GRADE)
        by_band = data.frame.select(band=band, score=score, own=scale.for_user(score))
        own = nw.col("own")
        means = data.engine.records(
            by_band.group_by("band").agg(nw.col("score").mean(), low=own.min(), high=own.max())
        )
        extremes = {row["band"]: (float(row["low"]), float(row["high"])) for row in means}
        # Rounded, so that the order of the rows cannot break a tie.
        mean_scores = {row["band"]: float(f"{row['score']:.9g}") for row in means}
    else:
        names, band = band_names(request.edges), band_of(scale.for_user(score), request.edges)
        mean_scores = {code: scale.internal(float(code)) for code in range(len(names))}
        extremes = {}
    measures = {}
    if scale.kind != "rank" and request.role == "test":
        measures[RISK] = Term(probability_of(score, scale), 1.0)
    cells = CellQuery(replace(data, clusters=None), {"band": band}, measures).whole()
    return ScoreBandCounts(names, cells, mean_scores, extremes)
