"""Promised against observed risk by bands of the score, and what each cut-off would give."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from reportgen.checks.miscalibration import understated_bands
from reportgen.groupings import band_ends
from reportgen.i18n import Locale
from reportgen.report.blocks import Block, Cell, Heading, Medium, Number, Row, Span, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    count_cell,
    figure_head,
    introduction,
    is_long,
    label,
    name_label,
    range_cell,
    share_cell,
    share_cells,
    strong,
)
from reportgen.report.exhibits.credit import rate_cell
from reportgen.report.words.advice import todays_rule, todays_threshold
from reportgen.report.words.credit import RATES, rates_of, speaks_of_approvals
from reportgen.report.words.rounding import shown
from reportgen.report.words.validation import band_label
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Result
from reportgen.result.validation import ScoreBand
from reportgen.spec.models import smallest_slice
from reportgen.stats.significance import is_significant

# A share of positive cases is rounded as this is.
_LIKE = "precision"
_SMALLEST_P = 0.001


def _is_large(result: Result, band: ScoreBand) -> bool:
    return band.cases >= smallest_slice(result.spec)


def _understated(result: Result) -> list[ScoreBand]:
    """None if real use has another class mix, since that moves each band's observed risk."""
    alpha = max(1 - result.spec.confidence, result.spec.checks.miscalibration.alpha)
    return [] if result.production else understated_bands(result.score_bands, alpha)


def _p_cell(say: Locale, p_value: float, is_understated: bool) -> Cell:
    text = f"<{say.exact(_SMALLEST_P)}" if p_value < _SMALLEST_P else say.fixed(p_value, 3)
    return Cell(text, "figure", Number(p_value, "plain"), needs_attention=is_understated)


def _has_limits(result: Result) -> bool:
    return any(band.scores for band in result.score_bands)


def _risk_heads(words: Wording) -> list[Cell]:
    say, result = words.say, words.result
    head = [Cell(say("bands.band")), *[Cell(say("bands.scores"))] * _has_limits(result)]
    head += [figure_head(say(key)) for key in ("table.cases", "bands.positives")]
    observed = [figure_head(say("bands.observed")), BLANK]
    if result.score_bands[0].promised is None:
        return [*head, *observed]
    return [*head, figure_head(say("bands.promised")), *observed, figure_head(say("bands.p"))]


def _risk_cells(words: Wording, band: ScoreBand) -> list[Cell]:
    say, result = words.say, words.result
    cells = [name_label(band_label(say, result, band.name), 30)]
    if _has_limits(result):
        cells.append(
            Cell(band_label(say, result, band.scores), one_line=True) if band.scores else BLANK
        )
    cells.append(count_cell(say, band.cases))
    if not _is_large(result, band):
        return [*cells, range_cell(say("slices.too_small"), len(_risk_heads(words)) - len(cells))]
    cells.append(count_cell(say, band.positives))
    if band.promised is not None:
        cells.append(share_cell(say, band.promised))
    cells += share_cells(say, _LIKE, Estimate(value=band.observed, low=band.low, high=band.high))
    if band.p_value is not None:
        cells.append(_p_cell(say, band.p_value, band in _understated(result)))
    return cells


def _gain_cells(words: Wording, band: ScoreBand) -> list[Cell]:
    say = words.say
    if not _is_large(words.result, band):
        return [BLANK] * 3
    share = share_cell(say, band.cumulative_share)
    if band.lift is None or band.cumulative_recall is None:
        return [NO_FIGURE, share, NO_FIGURE]
    lift = Cell(say.fixed(band.lift, 2), "figure", Number(band.lift, "plain"))
    return [lift, share, share_cell(say, band.cumulative_recall)]


def _table(words: Wording) -> Table:
    gains = ("bands.lift", "bands.cumulative", "bands.captured")
    head = [*_risk_heads(words), *(figure_head(words.say(key)) for key in gains)]
    rows = [
        Row([*_risk_cells(words, band), *_gain_cells(words, band)])
        for band in words.result.score_bands
    ]
    return Table(head, rows, small=True, may_split=is_long(len(rows)))


def _promises(words: Wording) -> str | None:
    """Which bands understate their risk."""
    say, result, bands = words.say, words.result, words.result.score_bands
    large = [band for band in bands if _is_large(result, band)]
    if bands[0].promised is None or not large:
        return None
    if result.production:
        return say("bands.other_mix")
    found = [band_label(say, result, band.name) for band in _understated(result) if band in large]
    if len(found) == len(bands) > 1:
        return say("bands.all_understated")
    if found:
        return say("bands.understated", names=found, n=len(found))
    return say(
        "bands.none_understated" if large == bands else "bands.none_understated_where_judged"
    )


def _order(words: Wording) -> str:
    say, result = words.say, words.result
    large = [band for band in result.score_bands if _is_large(result, band)]
    inverted = {
        band_label(say, result, band.name): band.out_of_order
        for band in large
        if band.out_of_order is not None
    }
    alpha = (1 - result.spec.confidence) / max(len(result.score_bands) - 1, 1)
    clear = [name for name, p_value in inverted.items() if is_significant(p_value, alpha)]
    unclear = [name for name in inverted if name not in clear]
    sentences = [
        say(f"bands.{key}", names=names, n=len(names))
        for key, names in (("out_of_order", clear), ("maybe_out_of_order", unclear))
        if names
    ]
    if sentences:
        return say.sentences(sentences)
    if len(large) == len(result.score_bands):
        return say("bands.in_order")
    return say("bands.in_order_where_judged" if len(large) > 1 else "bands.too_small")


def _approved_range(words: Wording, band: ScoreBand) -> str:
    spec, say, ends = words.result.spec, words.say, band_ends(band.name)
    if band is words.result.score_bands[0]:
        return say("bands.everyone")
    if ends is None or (spec.score_bands and spec.score_bands.column):
        return say("bands.down_to", name=band_label(say, words.result, band.name))
    low, high = ends
    return (
        say("bands.at_least", edge=low)
        if spec.score_direction == "lower"
        else say("bands.under", edge=high)
    )


class _CutOff(NamedTuple):
    # The riskiest band that it approves. None for today's, where that lies on no edge.
    band: ScoreBand | None
    approved: float
    # None where it approves too few to show.
    bad: Estimate | None
    is_today: bool = False


def _cut_offs(result: Result) -> list[_CutOff]:
    """From the most generous: one above each band, and today's."""
    cuts, declined, cases = [], 0.0, result.overall.cases
    for band in result.score_bands:
        bad = band.passed if cases >= smallest_slice(result.spec) else None
        cuts.append(_CutOff(band, 1 - declined, bad))
        declined, cases = band.cumulative_share, cases - band.cases
    if result.knows_only_passed:
        return [cuts[0]._replace(is_today=True), *cuts[1:]]
    approved, bad = rates_of(result.overall.metrics).values()
    if not speaks_of_approvals(result) or approved.value is None:
        return cuts
    for index, cut in enumerate(cuts):
        pairs = (
            (cut.approved, approved.value),
            ((cut.bad and cut.bad.value) or 0.0, bad.value or 0.0),
        )
        if cut.bad and all(math.isclose(*pair, abs_tol=1e-12) for pair in pairs):
            return [*cuts[:index], cut._replace(is_today=True), *cuts[index + 1 :]]
    today = _CutOff(None, approved.value, bad, is_today=True)
    return sorted([*cuts, today], key=lambda cut: -cut.approved)


def _todays_range(words: Wording) -> str:
    threshold, is_lower = (
        todays_threshold(words.result),
        words.result.spec.score_direction == "lower",
    )
    if not isinstance(threshold, float):
        return todays_rule(words)
    return words.say("bands.over" if is_lower else "bands.under", edge=threshold)


def _marked(words: Wording, text: str, cut: _CutOff) -> str:
    return words.say("bands.today", cut=text) if cut.is_today else text


def _approval_heads(say: Locale) -> list[Cell]:
    return [figure_head(say(f"credit.{rate}")) for rate in RATES]


def _approval_cells(words: Wording, cut: _CutOff) -> list[Cell]:
    if cut.bad is None:
        return [BLANK, BLANK]
    return [rate_cell(words, rate) for rate in (Estimate(value=cut.approved), cut.bad)]


def _of_approved(words: Wording) -> str | None:
    return words.say("bands.of_approved") if words.result.knows_only_passed else None


def _cut_off_table(words: Wording) -> Iterator[Block]:
    say, rows = words.say, []
    for cut in _cut_offs(words.result):
        if cut.bad is not None:
            rule = _approved_range(words, cut.band) if cut.band else _todays_range(words)
            interval = range_cell(shown(say, _LIKE, cut.bad)["range"])
            cells = [label(_marked(words, rule, cut)), *_approval_cells(words, cut), interval]
            rows.append(Row(cells, strong=cut.is_today))
    if rows:
        yield Heading(say("bands.cut_offs"))
        yield introduction(say("bands.cut_offs_intro"), _of_approved(words))
        head = [Cell(say("bands.approve")), *_approval_heads(say), BLANK]
        yield Table(head, rows, may_split=is_long(len(rows)))


def _with_cut_offs(words: Wording) -> Table:
    """Each band's risk, and what approving down to it gives."""
    say, head, rows = words.say, _risk_heads(words), []
    for cut in _cut_offs(words.result):
        if cut.band is None:
            rule = _marked(words, _todays_range(words), cut)
            cells = [Cell(rule, "label", columns=len(head))]
        else:
            cells = _risk_cells(words, cut.band)
            if cut.is_today:
                cells[0] = replace(cells[0], aside=say("bands.today_mark"))
        rows.append(Row([*cells, *_approval_cells(words, cut)], strong=cut.is_today))
    return Table([*head, *_approval_heads(say)], rows, small=True, may_split=is_long(len(rows)))


def _findings(words: Wording) -> Span:
    return strong(words.say.sentences([_promises(words), _order(words)]))


def _jeffreys(words: Wording) -> str | None:
    is_tested = words.result.score_bands[0].promised is not None and not words.result.production
    return words.say("bands.jeffreys") if is_tested else None


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    if not words.result.score_bands:
        return
    yield introduction(_findings(words), words.say("bands.intro"), _jeffreys(words))
    yield _table(words)
    if words.result.spec.scenario == "credit":
        yield from _cut_off_table(words)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    if not words.result.score_bands or words.result.spec.scenario != "credit":
        yield from blocks(words, "paper")
        return
    guide = [_jeffreys(words), words.say("bands.with_cut_offs"), _of_approved(words)]
    yield introduction(_findings(words), *guide)
    yield _with_cut_offs(words)
