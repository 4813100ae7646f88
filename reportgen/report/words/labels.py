"""Sets of labels in words: what is missed, added and swapped, and what the advice would do."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.compose import count_cell, figure_head, heads, money_cell, name_label
from reportgen.report.words.advice import effects_on_targets, picked_on_test
from reportgen.report.words.money import saving_sentence
from reportgen.report.words.wording import Wording
from reportgen.result import Result

_MOST_ON_PAGE_ONE = 5


def most_mistaken(result: Result) -> list[str]:
    """The labels by the cost of their mistakes, else by their number."""
    labels, cost = result.overall.per_class, result.overall.cost
    tp, tn = ((cost and cost.unit and cost.unit[right]) or 0.0 for right in ("tp", "tn"))

    def harm(name: str) -> tuple[float, float]:
        four = labels[name].outcomes
        return (labels[name].cost or 0.0) - tp * four.tp - tn * four.tn, four.fn + four.fp

    return sorted(labels, key=harm, reverse=True)


def with_mistakes(result: Result) -> list[str]:
    four = {name: one.outcomes for name, one in result.overall.per_class.items()}
    return [name for name in most_mistaken(result) if four[name].fn + four[name].fp]


def errors(words: Wording) -> str:
    result, say = words.result, words.say
    missed = {name: one.outcomes.fn for name, one in result.overall.per_class.items()}
    added = {name: one.outcomes.fp for name, one in result.overall.per_class.items()}
    if not any([*missed.values(), *added.values()]):
        return say("summary.no_errors")
    sentences = []
    for key, counts in (("missed", missed), ("added", added)):
        name, total = max(counts, key=counts.__getitem__), sum(counts.values())
        message = f"multilabel.{key}" if total else f"multilabel.none_{key}"
        sentences.append(say(message, n=total, name=name, most=counts[name]))
    if result.most_confused and result.most_confused[0].count > 1:
        sentences.append(say("multilabel.swapped", **result.most_confused[0].model_dump()))
    if words.is_weighted:
        sentences.append(say("summary.by_weight"))
    return say.sentences(sentences)


def outcomes_table(words: Wording, names: Sequence[str], outcomes: Sequence[str]) -> Table:
    say, overall = words.say, words.result.overall
    head = heads(say, "table.class", figures=["multilabel.true_cases"])
    head += [figure_head(say(f"multilabel.outcomes.{outcome}")) for outcome in outcomes]
    if overall.cost:
        head.append(figure_head(say("table.cost")))
    rows = []
    for name in names:
        label = overall.per_class[name]
        cells = [name_label(name, 30), count_cell(say, label.support)]
        cells += [count_cell(say, getattr(label.outcomes, outcome)) for outcome in outcomes]
        if overall.cost:
            cells.append(money_cell(say, label.cost))
        rows.append(Row(cells))
    return Table(head, rows)


def worst_labels(words: Wording) -> Table | None:
    labels, wrong = words.result.overall.per_class, with_mistakes(words.result)
    if not wrong:
        return None
    table = outcomes_table(words, wrong[:_MOST_ON_PAGE_ONE], ("tp", "fn", "fp"))
    if len(table.rows) == len(labels):
        return table
    key = "multilabel.dearest" if words.result.overall.cost else "multilabel.most_mistaken"
    title = words.say(key, shown=len(table.rows), n=len(labels))
    return replace(table, head=[Cell(title), *table.head[1:]])


def advice_effects(words: Wording) -> list[str]:
    """What all the advised thresholds together would do on the test data."""
    result, say, thresholds = words.result, words.say, words.result.thresholds
    option = result.options["by_label"]
    assert thresholds is not None and option.objective is not None
    if saving := saving_sentence(words, option):
        sentences = [saving]
    else:
        metric = option.objective
        today, advised = (one.metrics[metric].value for one in (result.overall, option))
        values = {"metric": metric, "today": today or 0.0, "advised": advised or 0.0}
        sentences = [say("multilabel.moves", subject=say.metric_words(metric, "phrase"), **values)]
    sentences += effects_on_targets(words, option)
    if thresholds.chosen_on == "test":
        sentences.append(picked_on_test(words, option))
    return sentences


def advice_on_page_one(words: Wording) -> str:
    return words.say.sentences([words.say("multilabel.move"), *advice_effects(words)])
