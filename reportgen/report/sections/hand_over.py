"""Which cases go to a person, and which should."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Cell, Charts, Medium, Paragraph, Row, RowLimit, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import (
    count_cell,
    heads,
    introduction,
    is_long,
    name_label,
    paragraph,
    share_cell,
    strong,
    weighted_note,
)
from reportgen.report.exhibits.advice import AdvisedRule, reasons_for, today_and_advised
from reportgen.report.words.advice import no_advice_sentences
from reportgen.report.words.hand_over import (
    advised_rule,
    alternative_sentence,
    hand_over_sentences,
    todays_rule,
)
from reportgen.report.words.wording import Wording
from reportgen.result import HandedOver, Option, Thresholds

_CLASSES = RowLimit(paper=8, screen=20)


def _advice(words: Wording, advised: Option) -> Paragraph:
    say = words.say
    move, *effects = hand_over_sentences(words)
    if words.urges_adjustment:
        return paragraph(strong(move), say.sentences(effects))
    return paragraph(
        strong(say(words.why_not_urged() or "hand_over.hold.unclear")),
        alternative_sentence(words, advised),
        say.sentences(effects),
    )


def _reasons(words: Wording, advised: Option, thresholds: Thresholds) -> list[str]:
    say, rule = words.say, words.result.spec.hand_over
    sentences = [say(f"hand_over.why.{advised.objective}", source=thresholds.chosen_on)]
    if words.result.requirements:
        sentences.append(say("hand_over.keeps"))
    if rule and rule.max_rate is not None:
        sentences.append(say("hand_over.capacity", rate=rule.max_rate))
    return sentences


def _table(words: Wording, option: Option) -> Table:
    metrics = ["automation_rate", "accuracy"]
    if words.result.positive_class is not None:
        metrics.append("recall")
    title, rule = words.say("hand_over.rule_title"), Cell(advised_rule(words, option))
    advised = AdvisedRule(words.advised, rule, option, strong=words.urges_adjustment)
    return today_and_advised(words, title, Cell(todays_rule(words)), [advised], metrics)


def _by_class(words: Wording, handed: HandedOver, medium: Medium) -> Iterator[Block]:
    say, classes = words.say, words.result.overall.per_class
    names = sorted(handed.by_class, key=lambda name: -handed.by_class[name])
    shown = _CLASSES.rows(len(names), medium)
    if shown < len(names):
        yield introduction(say("hand_over.most", shown=shown, n=len(names)))
    titles = ["table.amount", "hand_over.handed", "hand_over.share"]
    head = heads(say, "table.class", figures=titles)
    rows = []
    for name in names[:shown]:
        support, weight = classes[name].support, handed.by_class[name]
        counts = [count_cell(say, support), count_cell(say, weight)]
        rows.append(Row([name_label(name, 30), *counts, share_cell(say, weight / support)]))
    yield Table(head, rows, may_split=is_long(len(rows)))


def _how_many(words: Wording, handed: HandedOver) -> str:
    key = "hand_over.intro" if handed.cases else "hand_over.none_handed"
    return words.say(key, handed=handed.cases, n=words.result.overall.cases)


def _chart(words: Wording) -> Iterator[Block]:
    if curve := words.result.figures.hand_over:
        guide = words.say(f"hand_over.read.{curve.on}")
        yield Charts([replace(chart, guide=guide) for chart in figures(words, ["hand_over"])])


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say, handed = words.result, words.say, words.result.overall.hand_over
    if handed is None:
        return
    yield paragraph(_how_many(words, handed))
    if words.hand_over and result.thresholds:
        yield _advice(words, words.hand_over)
        yield reasons_for(words, _reasons(words, words.hand_over, result.thresholds))
        yield _table(words, words.hand_over)
    elif result.thresholds:
        yield paragraph(say.sentences(no_advice_sentences(words)))
    yield from _chart(words)
    if handed.by_class:
        yield from _by_class(words, handed, medium)
        yield from weighted_note(words)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    result, say, handed = words.result, words.say, words.result.overall.hand_over
    if handed is None:
        return
    count = _how_many(words, handed)
    if words.hand_over and result.thresholds and words.urges_adjustment:
        yield paragraph(count)
        yield paragraph(*_reasons(words, words.hand_over, result.thresholds))
    elif words.hand_over:
        yield paragraph(count, say(words.why_not_urged() or "hand_over.hold.unclear"))
    else:
        yield paragraph(count, *no_advice_sentences(words)[:1])
    if is_evidence:
        yield from _chart(words)
