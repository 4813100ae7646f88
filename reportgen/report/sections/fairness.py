"""How the groups under `fairness` are treated: today, at another threshold, and by challengers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reportgen.checks.fairness_gap import Disparity, clear_disparities, disparities
from reportgen.checks.protected_threshold import protected_column_of
from reportgen.groupings import OTHER
from reportgen.metrics.fairness import DISPARITIES
from reportgen.report.blocks import Block, Cell, Heading, Medium, Paragraph, Row, RowLimit, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    introduction,
    paragraph,
    small_print,
    strong,
)
from reportgen.report.exhibits.group_rates import (
    error_table,
    group_cells,
    rates_table,
    selection_table,
)
from reportgen.report.words.fairness import GroupWords, widened, widened_gap
from reportgen.report.words.wording import Wording
from reportgen.result import Treatment
from reportgen.spec.models import smallest_slice
from reportgen.spec.unknown_groups import is_unknown

_LIMIT = RowLimit(paper=12, screen=100)
_MOST_WORDED = 3


def _findings(words: GroupWords, clear: Sequence[Disparity]) -> Paragraph:
    say, treatment = words.say, words.treatment
    if treatment.reference is None or not treatment.compared():
        return paragraph(say("fairness.nothing_compared"))
    why = "named" if treatment.reference_is_named else "most_favoured"
    sentences = [say(f"fairness.reference.{why}", group=words.where(treatment.reference))]
    sentences.append(say("fairness.clear" if clear else "fairness.none_clear"))
    widest = [next((one for one in clear if one.metric is metric), None) for metric in DISPARITIES]
    for one in [one for one in widest if one][:_MOST_WORDED]:
        sentences.append(say("summary.performance", clause=words.clause(one.metric, one.group)))
    return introduction(*sentences)


def _unknown_cases(words: GroupWords) -> int:
    groups, grouping = words.treatment.groups, words.grouping
    if (OTHER in groups or words.treatment.hidden) and len(grouping.splits) > 1:
        # Some of them may have been merged or left out, so any count could be too low.
        return 0
    others = groups.keys() - {words.treatment.reference}
    return sum(groups[one].cases for one in others if is_unknown(words.result.spec, grouping, one))


def _remarks(words: GroupWords, listed: int) -> list[str]:
    say, result, groups = words.say, words.result, words.treatment.groups
    too_small = sum(group.too_small for group in groups.values())
    remarks = []
    if unknown := _unknown_cases(words):
        remarks.append(say("fairness.unknown", n=unknown, share=unknown / result.overall.size))
    if small := too_small + words.treatment.hidden:
        remarks.append(say("fairness.small", n=small, cases=smallest_slice(result.spec)))
    if listed < len(groups) - too_small:
        remarks.append(say("slices.worst", shown=listed, n=len(groups) - too_small))
    return remarks


def _listed(words: GroupWords, clear: Sequence[Disparity], medium: Medium) -> list[str]:
    """In their own order, after the reference. The best treated give way where room is short."""
    treatment = words.treatment
    large = [name for name, group in treatment.groups.items() if not group.too_small]
    ranked = [one.group for one in (*clear, *disparities({words.name: treatment}))]
    ranked[:0] = [
        part.name
        for rule in words.result.requirements
        if rule.each == words.name
        for part in rule.parts[:1]
    ]
    by_need = [n for n in dict.fromkeys([treatment.reference, *ranked, *large]) if n in large]
    kept = set(by_need[: _LIMIT.rows(len(large), medium)])
    return sorted((name for name in large if name in kept), key=lambda n: n != treatment.reference)


def _alternatives(words: Wording) -> list[tuple[str, Mapping[str, Treatment]]]:
    """Other decisions on the same cases, each with its name."""
    say = words.say
    others: list[tuple[str, Mapping[str, Treatment]]] = []
    if words.adjustment and words.adjustment.fairness:
        if words.hand_over:
            key = "money.hand_over" if words.urges_adjustment else "money.other_hand_over"
        else:
            key = "costs.advised" if words.urges_adjustment else "costs.alternative"
        others.append((say(key), words.adjustment.fairness))
    for name, challenger in words.result.challengers.items():
        if challenger.fairness:
            others.append((say("comparisons.challenger", name=name), challenger.fairness))
    return others


def _widest_row(title: str, words: GroupWords, clear: Sequence[Disparity]) -> Row:
    measured = disparities({words.name: words.treatment})
    cells = [Cell(title, "label")]
    for metric in DISPARITIES:
        widest = next((one for one in measured if one.metric is metric), None)
        if widest is None or words.treatment.reference is None:
            cells.append(replace(NO_FIGURE, muted=True))
            continue
        value, interval = group_cells(words, metric.name, widest.group, clear)
        group, reference = words.label(widest.group), words.label(words.treatment.reference)
        pair = words.say("fairness.pair", group=group, reference=reference)
        text = words.say("screen.with_range", value=value.text, range=interval.text)
        cells.append(Cell(text, number=value.number, note=pair))
    return Row(cells)


def _alternatives_table(words: Wording, name: str) -> Table:
    say, result = words.say, words.result
    head = [BLANK, *(Cell(say.metric(metric.name)) for metric in DISPARITIES)]
    rows = []
    for title, treatments in [(say("terms.today"), result.fairness), *_alternatives(words)]:
        clear = [one for one in clear_disparities(result.spec, treatments) if one.grouping == name]
        rows.append(_widest_row(title, GroupWords(say, result, name, treatments[name]), clear))
    return Table(head, rows, small=True, notes_title=say("fairness.pairs"))


def _grouping(words: Wording, name: str, medium: Medium) -> Iterator[Block]:
    say, result = words.say, words.result
    today = GroupWords.today(say, result, name)
    clear = [one for one in clear_disparities(result.spec, result.fairness) if one.grouping == name]
    groups = _listed(today, clear, medium)
    yield Heading(say("slices.unranked_title", column=today.title))
    yield _findings(today, clear)
    if groups:
        yield selection_table(today, groups, clear)
    if today.treatment.compared() and not result.spec.is_pending:
        yield error_table(today, groups, clear)
    if remarks := _remarks(today, len(groups)):
        yield small_print(*remarks)
    if today.treatment.compared() and _alternatives(words):
        yield introduction(say("fairness.alternatives"))
        yield _alternatives_table(words, name)


def _cautions(words: Wording) -> Iterator[str]:
    say, result = words.say, words.result
    for title, treatments in _alternatives(words):
        if clause := widened_gap(say, result, treatments):
            yield say("fairness.of_alternative", title=title, clause=clause)
    for name in result.challengers:
        if column := protected_column_of(result.spec, name):
            yield say("fairness.protected_challenger", name=name, column=column)
    if words.cut and not words.cut.fairness:
        yield say("fairness.threshold_unknown")


def _under_the_advice(words: Wording) -> Iterator[Block]:
    """The two groups' rates, where page one warns that an urged option would widen their gap."""
    result = words.result
    for option in result.options.values():
        if option.urged and (one := widened(result, option.fairness)):
            treatment = option.fairness[one.grouping]
            after = GroupWords(words.say, result, one.grouping, treatment)
            yield introduction(words.say("fairness.under_the_advice"))
            yield rates_table(after, [str(treatment.reference), one.group], [one])


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    say, result = words.say, words.result
    if not result.fairness:
        return
    first = next(iter(result.fairness.values()))
    intro = "pending.fairness" if result.spec.is_pending else "fairness.intro"
    yield paragraph(
        say(intro, favourable=first.favourable, name=first.of_class),
        say("fairness.on_test") if result.production else None,
    )
    yield paragraph(say("fairness.limits"))
    yield from map(paragraph, _cautions(words))
    for name in result.fairness:
        yield from _grouping(words, name, medium)
    yield from _under_the_advice(words)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """An auditor files the rates even where no gap is clear."""
    say, result = words.say, words.result
    if not result.fairness:
        return
    first = next(iter(result.fairness.values()))
    clear = clear_disparities(result.spec, result.fairness)
    finding = "fairness.clear" if clear else "fairness.none_clear"
    is_compared = any(treatment.compared() for treatment in result.fairness.values())
    yield introduction(
        say(finding if is_compared else "fairness.nothing_compared"),
        say("fairness.in_brief", favourable=first.favourable),
        None if result.spec.is_pending else say("fairness.rates_of", name=first.of_class),
        say("fairness.on_test") if result.production else None,
    )
    for name in result.fairness:
        today = GroupWords.today(say, result, name)
        own = [one for one in clear if one.grouping == name]
        if groups := _listed(today, own, "paper"):
            yield rates_table(today, groups, own)
        remarks = _remarks(today, len(groups))
        if is_compared and not today.treatment.compared():
            remarks.insert(0, say("fairness.nothing_compared"))
        if remarks:
            yield small_print(strong(today.title), *remarks)
    yield from _under_the_advice(words)
    yield small_print(say("fairness.not_legal"))
