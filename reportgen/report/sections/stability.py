"""Whether the scores have moved: since a baseline, and in the rows that have no label yet."""

from collections.abc import Iterator

from reportgen.report.blocks import Block, Cell, Heading, Medium, Number, Row, Table
from reportgen.report.compose import (
    BLANK,
    figure_head,
    introduction,
    is_long,
    label,
    name_label,
    paragraph,
    share_cell,
    strong,
    value_cell,
)
from reportgen.report.words.validation import band_label
from reportgen.report.words.wording import Wording
from reportgen.result import Result
from reportgen.result.validation import Early, Shift
from reportgen.spec.answers import wanted_metrics
from reportgen.stats.significance import is_significant


def _is_asked_for(result: Result) -> bool:
    """Validation data or an earlier period alone earns the section only with a finding."""
    spec, check = result.spec, result.checks.get("score_shift")
    has_fired = check is not None and check.finding == "found"
    is_wanted = spec.is_pending or "psi" in wanted_metrics(spec)
    return bool(spec.data.reference or spec.score_bands or has_fired or is_wanted)


def _index(words: Wording, shift: Shift) -> str:
    limit = words.result.spec.checks.score_shift.max_psi
    return words.say("stability.psi", limit=limit, **words.shown("psi", shift.psi))


def _table(words: Wording, shift: Shift, titles: tuple[str, str]) -> Table:
    say, largest = words.say, max(band.psi for band in shift.bands)
    is_real = is_significant(shift.p_value, words.result.spec.checks.score_shift.alpha)
    rows = []
    for band in shift.bands:
        part = Cell(say.fixed(band.psi, 3), "figure", Number(band.psi, "plain"))
        name = name_label(band_label(say, words.result, band.name), 30)
        cells = [name, share_cell(say, band.before), share_cell(say, band.now), part]
        rows.append(Row(cells, strong=is_real and band.psi >= largest / 2))
    head = [Cell(say("bands.band")), *map(figure_head, titles), figure_head(say("stability.part"))]
    psi = value_cell(words, "psi", shift.psi)
    total = Row([label(say("slices.whole")), BLANK, BLANK, psi])
    return Table(head, rows, [total], may_split=is_long(len(rows)))


def _reading(words: Wording, shift: Shift) -> str:
    settings, reading = words.result.spec.checks.score_shift, "unclear"
    if is_significant(shift.p_value, settings.alpha):
        reading = "moved" if shift.exceeds(settings) else "slight"
    return words.say(f"stability.{reading}", role=shift.against)


def _since_baseline(words: Wording, shift: Shift) -> Iterator[Block]:
    say = words.say
    yield introduction(strong(_reading(words, shift)), _index(words, shift))
    yield _table(words, shift, (say(f"terms.{shift.against}"), say("stability.now")))


def _early_sentences(words: Wording, early: Early) -> list[str]:
    say, mature = words.say, words.result.overall.metrics.get("flag_rate")
    sentences = [say("stability.early_intro", cases=early.cases)]
    if early.flag_rate.value is not None and mature and mature.value is not None:
        before = words.shown("flag_rate", mature)["value"]
        sentences.append(
            say("stability.early_rate", mature=before, **words.shown("flag_rate", early.flag_rate))
        )
    if early.unusable_share:
        sentences.append(say("stability.unusable", share=early.unusable_share))
    return sentences


def _early(words: Wording, early: Early) -> Iterator[Block]:
    say, sentences = words.say, _early_sentences(words, early)
    yield Heading(say("stability.early"))
    if early.shift is None:
        yield paragraph(*sentences)
        return
    yield introduction(*sentences, _index(words, early.shift))
    yield _table(words, early.shift, (say("stability.mature"), say("stability.young")))


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    if result.facts.shift and _is_asked_for(result):
        yield from _since_baseline(words, result.facts.shift)
    if result.early:
        yield from _early(words, result.early)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """The bands only where the scores have moved."""
    result, say, settings = words.result, words.say, words.result.spec.checks.score_shift
    if (shift := result.facts.shift) and _is_asked_for(result):
        if shift.exceeds(settings):
            yield introduction(_index(words, shift))
            yield _table(words, shift, (say(f"terms.{shift.against}"), say("stability.now")))
        else:
            yield paragraph(_reading(words, shift), _index(words, shift))
    if early := result.early:
        if early.shift and early.shift.exceeds(settings):
            yield from _early(words, early)
        else:
            yield paragraph(*_early_sentences(words, early))
