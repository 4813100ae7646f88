"""The table of the score's bands: promised against observed risk."""

import math
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses.context import Context
from reportgen.groupings import BLANK, band_ends, band_name, roundest
from reportgen.metrics.estimates import Estimate, defined
from reportgen.metrics.metric import Proportion
from reportgen.result.validation import ScoreBand
from reportgen.stats.outcomes import divide, each_against_rest
from reportgen.stats.significance import beta_at_most
from reportgen.tables.cells import Cells
from reportgen.tables.counts import ScoreBandCounts
from reportgen.tables.requests import RISK

# Where grades overlap, a limit lies up to this share of the grade's spread beyond its scores.
_SLACK = 0.2


def riskiest_first(counts: ScoreBandCounts) -> list[str]:
    codes = sorted(counts.mean_scores, key=lambda code: -counts.mean_scores[code])
    return [counts.names[code] for code in codes]


def _joined(names: list[str], is_by_grade: bool) -> str:
    if is_by_grade or len(names) == 1:
        return " + ".join(names)
    lows, highs = zip(*(band_ends(name) or (None, None) for name in names), strict=True)
    low = None if None in lows else min(end for end in lows if end is not None)
    return band_name(low, None if None in highs else max(end for end in highs if end is not None))


def neighbours_merged(
    order: list[str], sizes: dict[str, float], fewest: int, is_by_grade: bool
) -> dict[str, list[str]]:
    """Each band's name and members. One of too few cases joins the next, or else the last."""
    groups: list[list[str]] = [[]]
    for name in order:
        groups[-1].append(name)
        if sum(sizes[member] for member in groups[-1]) >= fewest:
            groups.append([])
    rest = groups.pop()
    groups = [*groups[:-1], groups[-1] + rest] if groups else [rest]
    return {_joined(members, is_by_grade): members for members in groups}


def _limits_of_grades(counts: ScoreBandCounts, grades: dict[str, list[str]]) -> dict[str, str]:
    """The roundest numbers between neighbours, since a grade's extremes are two cases' scores."""
    spans = {}
    for name, members in grades.items():
        ends = [end for one in members for end in counts.extremes.get(counts.names.index(one), ())]
        if ends and name != BLANK:
            spans[name] = min(ends), max(ends)
    limits = {}
    for name, (low, high) in spans.items():
        others = [span for other, span in spans.items() if other != name]
        slack = _SLACK * (high - low or abs(high) or 1.0)
        below = max((top for bottom, top in others if bottom < low), default=None)
        above = min((bottom for bottom, top in others if top > high), default=None)
        if below is not None:
            below = roundest(below if below < low else math.nextafter(low - slack, -math.inf), low)
        if above is not None:
            above = roundest(
                high, above if above > high else math.nextafter(high + slack, math.inf)
            )
        if (below, above) != (None, None):
            limits[name] = band_name(below, above)
    return limits


@dataclass(frozen=True)
class _Rate:
    """A band's positive share."""

    value: float
    counts: Proportion

    @classmethod
    def of(cls, context: Context, cells: Cells, design_effect: float) -> "_Rate":
        sides = context.side_of(cells.truth)
        # A share of cases is the accuracy of always answering that side.
        always = replace(cells, keys={"truth": sides, "predicted": np.zeros_like(sides)})
        counts = Proportion(*each_against_rest(always, 2).right_and_wrong())
        value = cells.total("weight", cells.truth == context.positive) / cells.total("weight")
        return cls(value, counts.thinned(design_effect))

    def estimate(self, confidence: float) -> Estimate:
        low, high, method = self.counts.interval(confidence)
        low, high = min(low, self.value), max(high, self.value)
        return Estimate(value=self.value, low=low, high=high, method=method)

    def jeffreys(self, promised: float) -> float:
        """The chance that the true share is no more than was promised."""
        hits, misses, miss_weight, *_ = self.counts
        hit = promised * miss_weight
        return beta_at_most(hit / (hit + 1 - promised), hits + 0.5, misses + 0.5)


def band_table(context: Context, counts: ScoreBandCounts, design_effect: float) -> list[ScoreBand]:
    spec, cells = context.spec, counts.cells
    assert spec.score_bands is not None
    cases = np.bincount(cells.keys["band"], cells.sums["cases"], len(counts.names))
    sizes = dict(zip(counts.names, cases.tolist(), strict=True))
    is_by_grade = bool(spec.score_bands.column)
    # The edges of a quantile band of one case would give that case's score away.
    fewest = context.fewest_shown if spec.merges_groups or spec.score_bands.quantiles else 1
    order = [name for name in riskiest_first(counts) if sizes[name] or spec.merges_groups]
    is_positive = cells.truth == context.positive
    weight, positives = cells.total("weight"), cells.total("weight", is_positive)

    groups = neighbours_merged(order, sizes, fewest, is_by_grade)
    limits = _limits_of_grades(counts, groups)

    bands, before = list[ScoreBand](), None
    is_safer = np.ones(len(cells.truth), dtype=np.bool_)
    for name, members in groups.items():
        is_own = np.isin(cells.keys["band"], [counts.names.index(member) for member in members])
        own, passed = cells.take(is_own), cells.take(is_safer)
        is_safer = is_safer & ~is_own
        rate = _Rate.of(context, own, design_effect)
        observed = rate.estimate(context.confidence)
        promised = min(1.0, own.total(RISK) / own.total("weight")) if RISK in own.sums else None
        out_of_order = None
        if before and rate.value > before.value:
            out_of_order = before.counts.p_below(rate.counts)
        bands.append(
            ScoreBand(
                name=name,
                cases=int(own.total("cases")),
                positives=int(own.total("cases", own.truth == context.positive)),
                promised=promised,
                observed=rate.value,
                low=observed.low or 0.0,
                high=observed.high or 0.0,
                p_value=None if promised is None else rate.jeffreys(promised),
                lift=defined(float(divide(rate.value * weight, positives))),
                cumulative_share=cells.total("weight", ~is_safer) / weight,
                cumulative_recall=defined(
                    float(divide(cells.total("weight", ~is_safer & is_positive), positives))
                ),
                passed=_Rate.of(context, passed, design_effect).estimate(context.confidence),
                out_of_order=out_of_order,
                scores=limits.get(name) if own.total("cases") >= context.fewest_shown else None,
            )
        )
        before = rate
    return bands
