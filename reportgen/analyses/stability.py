"""Whether the scores have moved: since a baseline, and in the rows that have no label yet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.production import rebalancing
from reportgen.analyses.score_bands import band_table, neighbours_merged, riskiest_first
from reportgen.metrics import clustered
from reportgen.metrics.estimates import Estimate, amount
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.metrics.risks import risk_table
from reportgen.result.validation import Early, MovedBand, ScoreBand, Shift
from reportgen.spec.rules.validation import BASELINES
from reportgen.stats.clusters import Widening
from reportgen.stats.risks import stability
from reportgen.tables.counts import Counts, ImmatureCounts, Reduction, ScoreBandCounts
from reportgen.tables.requests import ScoreBandRequest

_DECILES = 10


class BandCounter(Protocol):
    def score_edges(self, role: str, bands: int) -> Sequence[float] | None: ...

    def score_bands(self, request: ScoreBandRequest) -> ScoreBandCounts | None: ...


class Banded(NamedTuple):
    """All that is measured on bands of the score."""

    table: list[ScoreBand]
    shift: Shift | None
    early: Early | None
    # The scores have moved since `previous`, so no cut is chosen on it.
    previous_is_outdated: bool


def _by_name(counts: ScoreBandCounts, name: str) -> dict[str, float]:
    sums = np.bincount(counts.cells.keys["band"], counts.cells.sums[name], len(counts.names))
    return dict(zip(counts.names, sums.tolist(), strict=True))


def _shift(
    context: Context, against: str, now: ScoreBandCounts, before: ScoreBandCounts, effect: float
) -> Shift:
    spec, sides = context.spec, (now, before)
    cases, weights = ([_by_name(side, name) for side in sides] for name in ("cases", "weight"))
    names = dict.fromkeys([*riskiest_first(now), *riskiest_first(before)])
    order = [name for name in names if any(side.get(name) for side in cases)]
    by_grade = bool(spec.score_bands and spec.score_bands.column)
    sizes = {name: min(side.get(name, 0.0) for side in cases) for name in order}
    bands = neighbours_merged(
        order, sizes, context.fewest_shown if spec.merges_groups else 0, by_grade
    )
    new, old = (
        np.array([sum(side.get(name, 0.0) for name in members) for members in bands.values()])
        for side in weights
    )
    units = [side.cells.total("weight_sq") / side.cells.total("weight") for side in sides]
    parts, interval, p_value = stability(new / units[0], old / units[1], context.confidence, effect)
    moved = zip(bands, old / old.sum(), new / new.sum(), parts, strict=True)
    return Shift(
        against=against,
        psi=METRICS["psi"].estimate(float(parts.sum()), interval),
        p_value=p_value,
        bands=[
            MovedBand(name=name, before=then, now=share, psi=part)
            for name, then, share, part in moved
        ],
    )


@dataclass(frozen=True)
class _Comparer:
    context: Context
    counter: BandCounter
    # The test rows in the spec's own bands, and the edges of those.
    own: ScoreBandCounts | None
    edges: Sequence[float] | None
    design_effect: float

    def shift(self, role: str, against: str) -> Shift | None:
        """Over `score_bands` where both sources can be put in them, and else over deciles."""

        def counted(edges: Sequence[float] | None) -> list[ScoreBandCounts]:
            requests = [
                ScoreBandRequest(name, edges, needs_truth=False) for name in (role, against)
            ]
            return list(filter(None, map(self.counter.score_bands, requests)))

        sides = counted(self.edges) if self.own else []
        if len(sides) < 2 and (deciles := self.counter.score_edges(against, _DECILES)) is not None:
            sides = counted(deciles)
        if len(sides) < 2:
            return None
        now, before = sides
        return _shift(self.context, against, now, before, self.design_effect)


def _p_of_other_flag_rate(new: ModelCounts, old: ModelCounts, effect: float) -> float:
    positive = new.basis.positive
    ours, theirs = (METRICS["flag_rate"].proportion(model, positive) for model in (new, old))
    assert ours and theirs
    ours, theirs = ours.thinned(effect), theirs.thinned(effect)
    return min(1.0, 2 * min(ours.p_below(theirs), theirs.p_below(ours)))


def _early(
    context: Context, immature: ImmatureCounts, test: Counts, shift: Shift | None, effect: float
) -> Early:
    rate, p_value = Estimate(undefined="no_usable_rows"), None
    if context.positive is None:
        rate = Estimate(undefined="no_positive_class")
    elif immature.cells is not None:
        metric = METRICS["flag_rate"]
        new, old = (
            ModelCounts(replace(context, prices=None), Counts(cells.decided))
            for cells in (immature.cells, (test.population or test).cells)
        )
        rate = clustered.widened(metric, new, metric.measure(new) or rate, Widening(effect))
        p_value = _p_of_other_flag_rate(new, old, effect)
    no_psi = Estimate(undefined="no_score" if immature.cells else "no_usable_rows")
    usable = immature.cells.total("cases") if immature.cells else 0.0
    return Early(
        cases=amount(usable + immature.unusable),
        flag_rate=rate,
        psi=shift.psi if shift else no_psi,
        flag_rate_p_value=p_value,
        shift=shift,
        unusable_share=immature.unusable / immature.rows,
    )


def _was_balanced(context: Context, validation: Counts, test: Counts) -> bool:
    """Its scores would then differ from the test data's by the balancing alone."""
    if context.task.has_label_sets or context.spec.is_pending:
        return False
    factors = rebalancing(context, validation.cells, test.cells)
    commonest = test.cells.by_class("weight", len(context.classes)).argmax()
    return factors is not None and bool(factors[commonest] > 1)


def measure_bands(context: Context, counted: Reduction, counter: BandCounter) -> Banded:
    spec, own, edges = context.spec, None, None
    test = context.evaluator.model(context, counted.test)
    if bands := spec.score_bands:
        edges = counter.score_edges("test", bands.quantiles) if bands.quantiles else bands.edges
        own = counter.score_bands(ScoreBandRequest("test", edges))
    table = []
    if own is not None and not spec.is_pending:
        of_risks = "observed_expected" if risk_table(test) else "roc_auc"
        table = band_table(
            context, own, clustered.widening_of(context.registry[of_risks], test).factor
        )
    effect = clustered.widening_of(METRICS["flag_rate"], test, context.positive or 0).factor
    comparer = _Comparer(context, counter, own, edges, effect)
    baselines = [role for role in BASELINES if role in counted.ledgers]
    if counted.validation and _was_balanced(context, counted.validation, counted.test):
        baselines.remove("validation")
    shifts = (comparer.shift("test", role) for role in baselines)
    shift, early, since = next(filter(None, shifts), None), None, None
    if "previous" in baselines and counted.validation is None:
        since = (
            shift if shift and shift.against == "previous" else comparer.shift("test", "previous")
        )
    if counted.immature:
        early = _early(
            context, counted.immature, counted.test, comparer.shift("early", "test"), effect
        )
    return Banded(table, shift, early, bool(since and since.exceeds(spec.checks.score_shift)))
