"""The model in each slice of the data, and where it does clearly worse."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.checks.slice_gap import Ways, different_ways, is_as_seen, material_gaps
from reportgen.groupings import OTHER
from reportgen.report.blocks import (
    Block,
    Heading,
    Medium,
    Paragraph,
    RowLimit,
)
from reportgen.report.compose import (
    introduction,
    paragraph,
    small_print,
)
from reportgen.report.exhibits.slice_tables import (
    Measure,
    about_extra,
    gap_table,
    measures_of,
    slice_name,
    slice_title,
    slices_table,
    thin_table,
)
from reportgen.report.words.group_slots import measure_in_sentence
from reportgen.report.words.listing import first_few
from reportgen.report.words.quoted import here_and_elsewhere, quoted_gaps
from reportgen.report.words.thin_slices import thin_slices, weak_thin_slices
from reportgen.report.words.wording import Wording
from reportgen.result import Result, SliceGap
from reportgen.spec.models import smallest_slice, smallest_stored

_LIMIT = RowLimit(paper=12, screen=100)
_MOST_GAPS_WORDED = 3
_MOST_GAPS_IN_BRIEF = 6


def _measures(result: Result, column: str) -> list[Measure]:
    usual = [
        (name, None) for name in (*result.headline[:2], "fpr") if name in result.overall.metrics
    ]
    required = measures_of(result, [rule for rule in result.requirements if rule.each == column])
    return list(dict.fromkeys([*usual, *required]))


def _leading_gaps(gaps: Sequence[SliceGap], column: str, ways: Ways | None) -> dict[str, SliceGap]:
    """The first gap of each slice that has one. Where slices fail differently, its rate."""
    leading: dict[str, SliceGap] = {}
    for gap in gaps:
        if gap.column == column:
            leading.setdefault(gap.value, gap)
    if ways:
        leading |= {gap.value: gap for gap in (*ways.missing, *ways.alarming)}
    return leading


def _gap_sentence(words: Wording, key: str, gap: SliceGap) -> str:
    here, elsewhere = here_and_elsewhere(words, gap)
    name = slice_name(words, gap.column, gap.value)
    if key == "slices.gap" and is_as_seen(words.result, gap.metric):
        key = "slices.plain_gap"
    measure = measure_in_sentence(words.say, gap.metric, gap.of_class)
    return words.say(
        key, value=name, metric=gap.metric, measure=measure, here=here, elsewhere=elsewhere
    )


def _worded_gaps(gaps: Sequence[SliceGap], ways: Ways | None) -> list[tuple[str, SliceGap]]:
    """Each with its message."""
    if ways is None:
        return [("slices.gap", gap) for gap in gaps[:_MOST_GAPS_WORDED]]
    worded = [("slices.misses_more", ways.missing[0]), ("slices.alarms_more", ways.alarming[0])]
    if gaps[0] not in (ways.missing[0], ways.alarming[0]):
        worded.insert(0, ("slices.gap", gaps[0]))
    return worded


def _not_judged(words: Wording, columns: Sequence[str]) -> list[str]:
    """A slice that lacks only labels is named, since labelling more of it is the cure."""
    result, say = words.result, words.say
    fewest, sentences, small = smallest_slice(result.spec), [], 0
    for column in columns:
        thin = [say.label(slice_name(words, column, one)) for one in thin_slices(result, column)]
        if thin:
            names, title = first_few(say, thin), slice_title(words, column)
            sentences.append(say("slices.thin", column=title, names=names, cases=fewest))
        small += len(result.facts.too_small[column]) - len(thin)
        small += result.facts.hidden_slices.get(column, 0)
    if small:
        key = "slices.small_in_sample" if result.is_sampled else "slices.small"
        sentences.append(say(key, n=small, cases=fewest))
    return sentences


def _large(result: Result, column: str) -> int:
    return len(result.slices[column]) - len(result.facts.too_small[column])


def _findings(
    words: Wording, column: str, gaps: Sequence[SliceGap], ways: Ways | None, shown: int
) -> Paragraph:
    result, say = words.result, words.say
    slices, large = result.slices[column], _large(result, column)
    sentences = []
    if column in result.facts.score_bands:
        sentences.append(say("slices.score_bands"))
    elif gaps:
        sentences.append(say("slices.differently" if ways else "slices.gaps", n=len(gaps)))
        sentences += [_gap_sentence(words, key, gap) for key, gap in _worded_gaps(gaps, ways)]
    elif large:
        sentences.append(say("slices.no_gap"))
    hidden = result.facts.hidden_slices.get(column, 0)
    sentences += _not_judged(words, [column])
    if hidden and result.has_amounts and large:
        sentences.append(say("slices.money_rounded"))
    if result.spec.merges_groups and OTHER in slices:
        sentences.append(say("slices.merged", cases=smallest_stored(result.spec)))
    if shown < large:
        sentences.append(say("slices.worst", shown=shown, n=large))
    return introduction(*sentences)


def _weak_and_thin(words: Wording, medium: Medium) -> Iterator[Block]:
    if weak := weak_thin_slices(words.result):
        yield introduction(words.say("slices.thin_intro", n=len(weak)))
        yield thin_table(words, weak[: _LIMIT.most(medium)])


def _with_quoted(
    result: Result, gaps: Sequence[SliceGap], columns: Sequence[str]
) -> list[SliceGap]:
    listed = list(gaps)
    for gap in quoted_gaps(result).values():
        if gap.column in columns and gap not in listed:
            listed.append(gap)
    return listed


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    all_gaps = material_gaps(words.result)
    yield from _weak_and_thin(words, medium)
    for column in words.result.slices:
        ways = different_ways(all_gaps, column)
        leading = _leading_gaps(all_gaps, column, ways)
        gaps = list(leading.values())
        large = _large(words.result, column)
        shown = _LIMIT.rows(large, medium)
        has_no_worst = not large or ways is not None or column in words.result.facts.score_bands
        has_no_worst |= words.registry[words.result.headline[0]].is_total
        title = "slices.unranked_title" if has_no_worst else "slices.title"
        yield Heading(
            words.say(title, column=slice_title(words, column), metric=words.result.headline[0])
        )
        findings = _findings(words, column, gaps, ways, shown)
        yield replace(findings, keep_with_next=large > 0)
        if gaps:
            listed = gaps[:shown]
            listed += [gap for _, gap in _worded_gaps(gaps, ways) if gap not in listed]
            yield gap_table(words, _with_quoted(words.result, listed, [column]))
            yield small_print(words.say("slices.how_to_read"))
        if large:
            yield slices_table(words, column, _measures(words.result, column), [*leading], shown)


def _missed_targets(words: Wording, gaps: Sequence[SliceGap]) -> Iterator[Block]:
    """The slices of each grouping with an unmet target that those gaps do not show."""
    result, shown = words.result, {(g.column, g.value, g.metric, g.of_class) for g in gaps}
    for column in result.slices:
        rules = [rule for rule in result.requirements if rule.each == column]
        unmet = [
            (measure, part.name)
            for rule in rules
            for measure in measures_of(result, [rule])
            for part in rule.parts
            if part.status in ("fail", "inconclusive", "warn")
            and part.name in result.slices[column]
            and part.name not in result.facts.too_small[column]
        ]
        if all((column, value, *measure) in shown for measure, value in unmet):
            continue
        measures, flagged = (list(dict.fromkeys(side)) for side in zip(*unmet, strict=True))
        rows = _LIMIT.rows(large := _large(result, column), "paper")
        cut = words.say("slices.worst", shown=rows, n=large) if rows < large else None
        yield introduction(words.say("slices.unmet"), cut)
        yield slices_table(words, column, measures, flagged, rows)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    result, say, all_gaps = words.result, words.say, material_gaps(words.result)
    if not result.slices:
        return
    compared = [column for column in result.slices if column not in result.facts.score_bands]
    leading = [
        gap
        for column in compared
        for gap in _leading_gaps(all_gaps, column, different_ways(all_gaps, column)).values()
    ]
    gaps = _with_quoted(result, sorted(leading, key=all_gaps.index)[:_MOST_GAPS_IN_BRIEF], compared)
    judged = [column for column in compared if _large(result, column)]
    even = [column for column in judged if all(gap.column != column for gap in leading)]
    sentences = []
    if even:
        titles, n = [slice_title(words, c) for c in even], sum(_large(result, c) for c in even)
        sentences.append(say("slices.none_worse", columns=titles, n=n))
    if not compared:
        sentences.append(say("slices.score_bands"))
    sentences += _not_judged(words, compared)
    if gaps:
        cut = say("slices.worst", shown=len(gaps), n=len(leading))
        yield introduction(
            say("slices.these_worse", n=len(leading)), cut if len(gaps) < len(leading) else None
        )
        yield gap_table(words, gaps)
        yield small_print(about_extra(words, gaps), *sentences)
    elif sentences:
        yield paragraph(*sentences)
    yield from _missed_targets(words, gaps)
    yield from _weak_and_thin(words, "paper")
