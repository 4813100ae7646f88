"""The cells from which cases are drawn for labelling, and the draw itself."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import narwhals as nw

from reportgen.counting.sums import cases_in, weight_in
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.groups.bands import band_of, quantile_edges
from reportgen.prepare.groups.dimensions import with_codes
from reportgen.prepare.joins.joining import join_key
from reportgen.prepare.layout import AUDITED, PROXY, review_key
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Frame
from reportgen.tasks import task_of

NONE = -9
_STEPS = 48
# A prime, so that the draw owes nothing to a split that was made by the same hash.
_TICKETS = 1_000_000_007


class Cell(NamedTuple):
    """The codes that a case is drawn by. One that the data lacks is `NONE`."""

    group: int
    step: int
    decision: int
    proxy: int


class Count(NamedTuple):
    cases: float
    # The mean of `promise_of`.
    promised: float | None


_PARTS = [f"cell_{part}" for part in Cell._fields]


def cell_of(record: Mapping[str, Any]) -> Cell:
    return Cell(*(int(record[part]) for part in _PARTS))


def promise_of(data: Dataset) -> nw.Expr | None:
    """The model's probability of a hit: of the positive class of two, or else of being right."""
    answers = data.answers[0]
    if not task_of(data.classes).flags_or_passes:
        key, scale = answers.top_probability, answers.top_scale
        return nw.col(key) / scale.certainty if key and scale.is_share else None
    if answers.score is None or answers.scale.kind == "rank":
        return None
    score = nw.col(answers.score)
    if answers.scale.is_share:
        return answers.scale.probability(score)
    return 1.0 / (1.0 + (score.clip(-30, 30) * -1.0).exp())


def banded_key(data: Dataset) -> str | None:
    """The key of the one column, as it was written, whose bands tell likely mistakes apart."""
    keys = [f"{AUDITED}_score", f"{AUDITED}_confidence"]
    if task_of(data.classes).flags_or_passes:
        keys.append(f"{AUDITED}_p1")
    return next((key for key in keys if key in data.tables[0].fields), None)


def gaps_between_decisions(data: Dataset, key: str) -> list[tuple[float, float]]:
    """Where the column alone parts two decisions: the last value of one, the first of the next."""
    number = nw.col(key)
    known = data.frame.select(key, decision=nw.col(str(data.answers[0].decision))).drop_nulls()
    spans = data.engine.records(known.group_by("decision").agg(low=number.min(), high=number.max()))
    gaps, reached = [], -math.inf
    for span in sorted(spans, key=lambda span: span["low"]):
        if -math.inf < reached < span["low"]:
            gaps.append((reached, span["low"]))
        reached = max(reached, span["high"])
    return gaps


def fine_edges(data: Dataset, key: str) -> tuple[float, ...]:
    """The edges of the column's steps, closer together where the model is unsure."""
    promise = promise_of(data)
    doubt = nw.lit(1.0) if promise is None else (promise * (1.0 - promise)).abs().sqrt() + 0.02
    return quantile_edges(data.engine, data.frame, key, doubt.fill_null(0.02), _STEPS)


@dataclass(frozen=True)
class Population:
    """A source's rows by cell. A step is a band of the column `key`."""

    data: Dataset
    key: str | None
    edges: Sequence[float]

    @cached_property
    def _coded(self) -> Frame:
        data, groups = self.data, list(self.data.dimensions.values())
        frame = with_codes(data.frame, groups)

        def part(key: str | None) -> nw.Expr:
            return nw.col(key).fill_null(NONE) if key and key in frame.columns else nw.lit(NONE)

        step = nw.lit(NONE)
        if self.key is not None:
            number = nw.col(self.key)
            step = nw.when(number.is_null()).then(NONE).otherwise(band_of(number, self.edges))
        group = part(groups[0].key if groups else None)
        parts = [group, step, part(data.answers[0].decision), part(PROXY)]
        return frame.with_columns(
            **{name: one.cast(nw.Int32) for name, one in zip(_PARTS, parts, strict=True)}
        )

    def counts(self) -> dict[Cell, Count]:
        promise = promise_of(self.data)
        promise = nw.lit(None, nw.Float64) if promise is None else promise
        counted = self._coded.select(*_PARTS, promise=promise).group_by(_PARTS)
        records = self.data.engine.records(counted.agg(nw.mean("promise"), cases=nw.len()))
        # Rounded, since the last digits of a mean depend on the order of the rows.
        counts = {
            cell_of(one): Count(one["cases"], one["promise"] and round(one["promise"], 8))
            for one in records
        }
        return dict(sorted(counts.items()))

    def hits(self) -> dict[Cell, tuple[float, float]]:
        """Of labelled rows: the hits and the cases, with weights scaled to a mean of 1."""
        data = self.data
        weight, cases = weight_in(data), cases_in(data)
        is_hit = nw.col("truth") == nw.col("cell_decision")
        if task_of(data.classes).flags_or_passes:
            is_hit = data.is_positive
        rows = self._coded.select(*_PARTS, w=weight, hit=is_hit.cast(nw.Float64) * weight, n=cases)
        records = data.engine.records(rows.group_by(_PARTS).agg(nw.sum("w", "hit", "n")))
        scale = sum(one["n"] for one in records) / sum(one["w"] for one in records)
        sums = {cell_of(one): (one["hit"] * scale, one["w"] * scale) for one in records}
        return dict(sorted(sums.items()))

    def cells_of(self, ids: Sequence[str]) -> dict[str, Cell]:
        """The cell of each id that is among the rows, by its `join_key`."""
        if not ids:
            return {}
        engine, rows = self.data.engine, self._coded.select(*_PARTS, key=join_key())
        found = rows.join(engine.small({"key": list(ids)}), on="key", how="inner")
        return {record["key"]: cell_of(record) for record in engine.records(found)}

    def lowest_tickets(self, shares: Mapping[Cell, float], texts: int) -> list[dict[str, Any]]:
        """About that share of each cell's rows, in an order that a hash of the id fixes."""
        engine, notes = self.data.engine, list(map(review_key, range(texts)))
        hashed = engine.hashed(self._coded.select("id", *_PARTS, *notes), "id", "hash")
        rows = hashed.with_columns(ticket=(nw.col("hash") % _TICKETS).abs().cast(nw.Int64))
        cuts: dict[str, Sequence[Any]] = dict(zip(_PARTS, zip(*shares, strict=True), strict=True))
        cuts["cut"] = [float(share * _TICKETS) for share in shares.values()]
        near = rows.join(engine.small(cuts), on=_PARTS).filter(nw.col("ticket") < nw.col("cut"))
        records = engine.records(near.select("id", "ticket", *_PARTS, *notes, key=join_key()))
        return sorted(records, key=lambda record: (record["ticket"], record["id"]))


def refuse_unusable_ids(data: Dataset) -> None:
    """A label finds its case by the id alone."""
    rows, id_ = Rows(data.engine, data.tables[0]), nw.col("id")
    if data.engine.records(data.frame.select("id").filter(id_.is_null()).head(1)):
        complaint = "leaves a case that no label could find. Give every row an id."
        raise rows.refusal(id_.is_null(), "id", complaint)
    if any(data.repeated_ids):
        repeated = data.frame.group_by("id").agg(rows=nw.len()).filter(nw.col("rows") > 1)
        (first,) = data.engine.records(repeated.sort("id").head(1))
        complaint = (
            f"is on {first['rows']:,} rows, which would share one label. Give each row an id of "
            "its own, and name what they share as columns.cluster."
        )
        raise rows.refusal(id_ == nw.lit(first["id"]), "id", complaint)
