"""The sections that sets of labels have in a form of their own."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, RowLimit, Table
from reportgen.report.compose import (
    count_cell,
    figure_head,
    heads,
    introduction,
    is_long,
    money_cell,
    name_label,
    paragraph,
    share_cell,
    strong,
    threshold_cell,
    value_cell,
    weighted_note,
)
from reportgen.report.exhibits.arithmetic import worked_for_labels, worked_table
from reportgen.report.exhibits.shown_mistakes import shown_mistakes
from reportgen.report.words import labels
from reportgen.report.words.advice import todays_rule
from reportgen.report.words.wording import Wording
from reportgen.result import Result, Thresholds
from reportgen.spec.renames import class_named
from reportgen.spec.thresholds import ThresholdByLabel
from reportgen.tasks import OUTCOMES

_LABELS = RowLimit(paper=50, screen=500)
_SWAPS = RowLimit(paper=8, screen=20)
_MOST_IN_BRIEF = 8


def _shown_labels(words: Wording, medium: Medium) -> tuple[list[str], str | None]:
    """The most mistaken first, and the sentence that owns up to those left out."""
    names = labels.most_mistaken(words.result)
    room = _LABELS.rows(len(names), medium)
    notice = words.say("slices.worst", shown=room, n=len(names)) if room < len(names) else None
    return names[:room], notice


def _swaps(words: Wording, medium: Medium) -> Table:
    say, swaps = words.say, words.result.most_confused
    figures = ["table.cases", "multilabel.share_swapped"]
    head = heads(say, "multilabel.label_missed", "multilabel.label_added", figures=figures)
    rows = []
    for swap in swaps[: _SWAPS.most(medium)]:
        cells = [name_label(swap.truth, 30), name_label(swap.predicted, 30)]
        rows.append(
            Row([*cells, count_cell(say, swap.count), share_cell(say, swap.share_of_class)])
        )
    return Table(head, rows, may_split=is_long(len(rows)))


def _matrices(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    names, notice = _shown_labels(words, medium)
    order = "multilabel.by_cost" if result.overall.cost else "multilabel.by_count"
    yield introduction(say("multilabel.matrices"), say(order), notice)
    table = labels.outcomes_table(words, names, ("tp", "fn", "fp", "tn"))
    yield replace(table, may_split=is_long(len(names)))
    if absent := [name for name, one in result.overall.per_class.items() if not one.cases]:
        yield paragraph(say("multilabel.absent", n=len(absent), names=absent[:5]))
    if result.most_confused:
        yield Heading(say("multilabel.swaps"))
        yield introduction(say("multilabel.swaps_intro"))
        yield _swaps(words, medium)
    yield from weighted_note(words)
    yield from shown_mistakes(words)


def _todays_cuts(result: Result) -> dict[str, float | str | None]:
    """None for a label that has no one threshold today."""
    rule = result.spec.threshold
    if not isinstance(rule, ThresholdByLabel):
        return dict.fromkeys(result.classes, rule if isinstance(rule, float | str) else None)
    cuts: dict[str, float | str | None] = dict.fromkeys(result.classes, rule.default)
    for written, cut in rule.by_label.items():
        cuts[class_named(result.spec.rename, written, result.classes) or written] = cut
    return cuts


def _today_and_advised(words: Wording, thresholds: Thresholds, names: list[str]) -> Table:
    result, say = words.result, words.say
    cuts, traded = _todays_cuts(result), ("recall", "precision")
    titles = [say("table.threshold"), *map(say.metric, traded)]
    if result.overall.cost:
        titles.append(say("table.cost"))
    head = [Cell(say("table.class"))]
    for title in titles:
        head += [
            figure_head(say("multilabel.today", title=title)),
            figure_head(say("terms.advised")),
        ]
    rows = []
    for name in names:
        today, advised = result.overall.per_class[name], thresholds.by_label[name]
        has_none = cuts[name] is None or result.facts.mismatched_decisions
        cut = Cell(todays_rule(words)) if has_none else threshold_cell(say, cuts[name])
        cells = [name_label(name, 24), replace(cut, role="figure")]
        cells.append(replace(threshold_cell(say, advised.shortest), role="figure"))
        for metric in traded:
            cells += [
                value_cell(words, metric, one.metrics[metric], name) for one in (today, advised)
            ]
        if result.overall.cost:
            cells += [money_cell(say, today.cost), money_cell(say, advised.cost)]
        rows.append(Row(cells))
    return Table(head, rows, small=True, may_split=is_long(len(rows)))


def _advised_cuts(
    words: Wording, thresholds: Thresholds, names: list[str], notice: str | None
) -> Iterator[Block]:
    result, say = words.result, words.say
    aim = "multilabel.cheapest" if result.overall.cost else "multilabel.best_balance"
    has_rules = any(rule.each_class or rule.of_class for rule in result.requirements)
    keeps = say("multilabel.keeps") if has_rules else None
    yield introduction(say(aim, source=thresholds.chosen_on), keeps, notice)
    advised = [name for name in names if name in thresholds.by_label]
    yield _today_and_advised(words, thresholds, advised)


def _without_advice(words: Wording, thresholds: Thresholds) -> Iterator[Block]:
    reasons = thresholds.why_none_by_label
    for why in dict.fromkeys(reasons.values()):
        key = f"multilabel.no_advice.{why}"
        names = [name for name in reasons if reasons[name] == why]
        yield paragraph(words.say(key if key in words.say else "later.cure", names=names))


def _thresholds(words: Wording, medium: Medium) -> Iterator[Block]:
    say, thresholds = words.say, words.result.thresholds
    if thresholds is None:
        return
    if words.doubts_the_data:
        yield paragraph(say("threshold.hold.doubt"))
        return
    if words.adjustment:
        yield paragraph(
            strong(say(words.why_not_urged() or "multilabel.move")), *labels.advice_effects(words)
        )
        yield from _advised_cuts(words, thresholds, *_shown_labels(words, medium))
    yield from _without_advice(words, thresholds)


def _arithmetic(words: Wording, medium: Medium) -> Iterator[Block]:
    say, overall = words.say, words.result.overall
    totals: dict[str, float] = {
        outcome: sum(getattr(one.outcomes, outcome) for one in overall.per_class.values())
        for outcome in OUTCOMES
    }
    yield Heading(say("appendix.arithmetic"))
    yield introduction(say("multilabel.counts", **totals))
    yield worked_table(say, worked_for_labels(words.result, totals))


SECTIONS: dict[str, Callable[[Wording, Medium], Iterator[Block]]] = {
    "matrix": _matrices,
    "threshold": _thresholds,
    "appendix": _arithmetic,
}


def _beyond_page_one(words: Wording) -> Iterator[Block]:
    wrong, first = labels.with_mistakes(words.result), labels.worst_labels(words)
    if others := wrong[len(first.rows) if first else 0 :]:
        shown = others[:_MOST_IN_BRIEF]
        yield introduction(words.say("multilabel.next", shown=len(shown), n=len(others)))
        yield labels.outcomes_table(words, shown, ("tp", "fn", "fp"))
        yield from weighted_note(words)
    yield from shown_mistakes(words)


def _why_these_cuts(words: Wording, thresholds: Thresholds) -> Iterator[Block]:
    say = words.say
    if hold := words.why_not_urged():
        yield paragraph(say(hold))
    elif words.adjustment:
        names = [one for one in labels.most_mistaken(words.result) if one in thresholds.by_label]
        shown = names[:_MOST_IN_BRIEF]
        notice = say("slices.worst", shown=len(shown), n=len(names)) if shown != names else None
        yield from _advised_cuts(words, thresholds, shown, notice)
    if (left := len(thresholds.why_none_by_label)) > _MOST_IN_BRIEF:
        yield paragraph(say("multilabel.many_without", n=left))
    else:
        yield from _without_advice(words, thresholds)


def brief(name: str, words: Wording, is_evidence: bool) -> Iterator[Block]:
    if name == "matrix":
        yield from _beyond_page_one(words)
    elif name == "threshold" and is_evidence and words.result.thresholds:
        yield from _why_these_cuts(words, words.result.thresholds)
