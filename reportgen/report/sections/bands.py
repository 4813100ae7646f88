"""Promised against observed risk by bands of the score, and what each cut-off would give."""

from collections.abc import Iterator

from reportgen.groupings import band_ends
from reportgen.i18n import Locale
from reportgen.report.blocks import Block, Cell, Heading, Medium, Number, Row, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    count_cell,
    figure_head,
    introduction,
    is_long,
    label,
    name_label,
    number_of,
    range_cell,
    share_cell,
    strong,
)
from reportgen.report.words.rounding import shown
from reportgen.report.words.validation import band_label
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate
from reportgen.result.validation import ScoreBand
from reportgen.spec.models import smallest_slice
from reportgen.stats.significance import is_significant

# A share of positive cases is rounded as this is.
_LIKE = "precision"
_SMALLEST_P = 0.001


def _p_cell(say: Locale, p_value: float, alpha: float) -> Cell:
    text = f"<{say.exact(_SMALLEST_P)}" if p_value < _SMALLEST_P else say.fixed(p_value, 3)
    return Cell(
        text, "figure", Number(p_value, "plain"), needs_attention=is_significant(p_value, alpha)
    )


def _rate_cells(words: Wording, rate: Estimate) -> list[Cell]:
    text = shown(words.say, _LIKE, rate)
    return [
        Cell(text["value"], "figure", number_of(words.say, _LIKE, rate)),
        range_cell(text["range"]),
    ]


def _band_row(words: Wording, band: ScoreBand, columns: int) -> Row:
    say, spec = words.say, words.result.spec
    cells = [name_label(band_label(say, words.result, band.name), 30), count_cell(say, band.cases)]
    if band.cases < smallest_slice(spec):
        return Row([*cells, range_cell(say("slices.too_small"), columns - len(cells))])
    cells.append(count_cell(say, band.positives))
    if band.promised is not None:
        cells.append(share_cell(say, band.promised))
    cells += _rate_cells(words, Estimate(value=band.observed, low=band.low, high=band.high))
    if band.p_value is not None:
        cells.append(_p_cell(say, band.p_value, 1 - spec.confidence))
    if band.lift is None or band.cumulative_recall is None:
        return Row([*cells, NO_FIGURE, share_cell(say, band.cumulative_share), NO_FIGURE])
    cells.append(Cell(say.fixed(band.lift, 2), "figure", Number(band.lift, "plain")))
    return Row(
        [*cells, share_cell(say, band.cumulative_share), share_cell(say, band.cumulative_recall)]
    )


def _table(words: Wording) -> Table:
    say, bands = words.say, words.result.score_bands
    has_promise = bands[0].promised is not None
    counts = ["table.cases", "bands.positives"]
    rates = ["bands.promised", "bands.observed"] if has_promise else ["bands.observed"]
    head = [Cell(say("bands.band")), *(figure_head(say(key)) for key in counts + rates), BLANK]
    if has_promise:
        head.append(figure_head(say("bands.p")))
    head += [figure_head(say(key)) for key in ("bands.lift", "bands.cumulative", "bands.captured")]
    rows = [_band_row(words, band, len(head)) for band in bands]
    return Table(head, rows, small=True, may_split=is_long(len(rows)))


def _order(words: Wording) -> str:
    say, result = words.say, words.result
    large = [band for band in result.score_bands if band.cases >= smallest_slice(result.spec)]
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


def _cut_offs(words: Wording) -> Iterator[Block]:
    say, result = words.say, words.result
    rows, declined, cases = [], 0.0, result.overall.cases
    for band in result.score_bands:
        if cases >= smallest_slice(result.spec):
            cells = [label(_approved_range(words, band)), share_cell(say, 1 - declined)]
            rows.append(Row([*cells, *_rate_cells(words, band.passed)]))
        declined, cases = band.cumulative_share, cases - band.cases
    head = [
        Cell(say("bands.approve")),
        figure_head(say("bands.approved")),
        figure_head(say("bands.bad")),
        BLANK,
    ]
    if rows:
        yield Heading(say("bands.cut_offs"))
        yield introduction(
            say("bands.cut_offs_intro"),
            say("bands.of_approved") if result.knows_only_passed else None,
        )
        yield Table(head, rows, may_split=is_long(len(rows)))


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    if not result.score_bands:
        return
    jeffreys = None if result.score_bands[0].promised is None else say("bands.jeffreys")
    yield introduction(strong(_order(words)), say("bands.intro"), jeffreys)
    yield _table(words)
    if result.spec.scenario == "credit":
        yield from _cut_offs(words)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    return blocks(words, "paper")
