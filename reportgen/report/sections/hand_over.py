"""Which cases go to a person, and which should."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from reportgen.report.blocks import Block, Cell, Charts, Medium, Paragraph, Row, RowLimit, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import (
    BLANK,
    count_cell,
    estimate_cells,
    estimate_heads,
    figure_head,
    introduction,
    is_long,
    label,
    money_cell,
    name_label,
    paragraph,
    share_cell,
    small_print,
    strong,
)
from reportgen.report.sections.threshold import at_real_mix
from reportgen.report.words.advice import no_advice_sentences
from reportgen.report.words.hand_over import (
    advised_rule,
    alternative_sentence,
    hand_over_sentences,
    todays_rule,
)
from reportgen.report.words.money import cost_under
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, HandedOver, Option, Thresholds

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


def _today_and_advised(words: Wording, advised: Option) -> Table:
    say, today = words.say, words.result.production or words.result.overall
    metrics = ["automation_rate", "accuracy"]
    if words.result.positive_class is not None:
        metrics.append("recall")

    def cells(
        name: str, rule: str, measured: Mapping[str, Estimate], cost: float | None
    ) -> list[Cell]:
        row = [label(name, one_line=True), Cell(rule)]
        for metric in metrics:
            row += estimate_cells(words, metric, measured[metric])
        return [*row, money_cell(say, cost)] if today.cost else row

    head = [BLANK, Cell(say("hand_over.rule_title")), *estimate_heads(say, metrics)]
    if today.cost:
        head.append(figure_head(say("table.cost")))
    todays_cost = today.cost.total if today.cost else None
    now = cells(say("terms.today"), todays_rule(words), today.metrics, todays_cost)
    then = cells(
        words.advised,
        advised_rule(words, advised),
        advised.in_use.metrics,
        cost_under(words, advised),
    )
    return Table(head, [Row(now), Row(then, strong=words.urges_adjustment)])


def _by_class(words: Wording, handed: HandedOver, medium: Medium) -> Iterator[Block]:
    say, classes = words.say, words.result.overall.per_class
    names = sorted(handed.by_class, key=lambda name: -handed.by_class[name])
    shown = _CLASSES.rows(len(names), medium)
    if shown < len(names):
        yield introduction(say("hand_over.most", shown=shown, n=len(names)))
    titles = ("table.amount", "hand_over.handed", "hand_over.share")
    head = [Cell(say("table.class")), *(figure_head(say(title)) for title in titles)]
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
        yield introduction(*_reasons(words, words.hand_over, result.thresholds), at_real_mix(words))
        yield _today_and_advised(words, words.hand_over)
    elif result.thresholds:
        yield paragraph(say.sentences(no_advice_sentences(words)))
    yield from _chart(words)
    if handed.by_class:
        yield from _by_class(words, handed, medium)
        if words.is_weighted:
            yield small_print(say("matrix.weighted"), muted=True)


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
