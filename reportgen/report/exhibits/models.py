"""Several models at once: the table that ranks them, and page one's sentence."""

from reportgen.decide import model_choice
from reportgen.decide.model_choice import PRICE, Cheapest
from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    change_cells,
    estimate_cells,
    estimate_heads,
    figure_head,
    is_long,
    label,
    name_label,
    share_cell,
    value_cell,
)
from reportgen.report.exhibits.credit import rate_cells, rate_heads
from reportgen.report.words.challengers import plain_sentence, versus_sentences
from reportgen.report.words.wording import Wording
from reportgen.result import Comparison, Evaluation, Result
from reportgen.result.options import CHALLENGER
from reportgen.spec.rules import columns_for

_BATCH = 1_000
_MOST_NAMED = 3


def _unanswered(result: Result, evaluation: Evaluation) -> float:
    classes = set(result.classes)
    rows = evaluation.confusion.values()
    strays = sum(weight for row in rows for answer, weight in row.items() if answer not in classes)
    handed = sum(evaluation.hand_over.by_class.values()) if evaluation.hand_over else 0
    return (strays + handed) / evaluation.weight


def _against_current(words: Wording, metric: str, challenger: Comparison | None) -> list[Cell]:
    if challenger is None:
        return [BLANK, BLANK, BLANK]
    change = challenger.in_use.differences[metric]
    key = "terms.undefined" if change.value is None else f"comparisons.{challenger.verdict}"
    return [*change_cells(words.say, metric, change), Cell(words.say(key), one_line=True)]


def ranking_table(words: Wording) -> Table:
    result, say = words.result, words.say
    metric, in_use = model_choice.ranked_on(result), model_choice.in_use(result)
    evaluations = [
        result.overall,
        *(challenger.evaluation for challenger in result.challengers.values()),
    ]
    is_priced = any(PRICE in evaluation.metrics for evaluation in evaluations)
    head = [Cell(say("models.model")), *estimate_heads(say, [metric])]
    head += [figure_head(say("comparisons.difference")), BLANK, BLANK]
    head += [*rate_heads(words), figure_head(say("models.unanswered"))]
    if is_priced:
        head.append(figure_head(say.metric(PRICE)))
    rows = []
    for name in model_choice.ranking(result):
        challenger = None if name is None else result.challengers[name]
        evaluation = challenger.evaluation if challenger else result.overall
        cells = [label(say("comparisons.current")) if name is None else name_label(name, 24)]
        cells += estimate_cells(words, metric, in_use[name][metric])
        cells += _against_current(words, metric, challenger)
        cells += rate_cells(words, in_use[name])
        cells.append(share_cell(say, _unanswered(result, evaluation)))
        if is_priced:
            price = evaluation.metrics.get(PRICE)
            cells.append(value_cell(words, PRICE, price) if price else NO_FIGURE)
        rows.append(Row(cells, strong=name is None))
    return Table(head, rows, may_split=is_long(len(rows)))


def _why_it_stays(result: Result, todays_price: float) -> str:
    cheaper = []
    for challenger in result.challengers.values():
        price = model_choice.price_of(challenger.evaluation)
        if price is not None and price < todays_price:
            cheaper.append(challenger)
    if not cheaper:
        return "models.lowest"
    is_ruled_out = all(map(model_choice.is_ruled_out, cheaper))
    return "models.current" if is_ruled_out else "models.unproven"


def _by_price(words: Wording, choice: Cheapest) -> list[str]:
    result, say = words.result, words.say
    today = words.shown(PRICE, result.overall.metrics[PRICE])["value"]
    if not say.currency:
        today = say("models.in_units", amount=today, column=columns_for(result.spec, "test").price)
    if choice.challenger is None:
        return [say(_why_it_stays(result, choice.price), today=today, batch=_BATCH)]
    challenger = result.challengers[choice.challenger]
    price = words.shown(PRICE, challenger.evaluation.metrics[PRICE])["value"]
    sentences = [
        say("models.cheapest", name=choice.challenger, price=price, today=today, batch=_BATCH)
    ]
    if choice.could_lose is not None:
        metric = model_choice.matched_on(result, challenger)
        loss = say.value(metric, choice.could_lose)
        if say.registry[metric].shown_as == "percent":
            loss = say("terms.share_points", n=100 * choice.could_lose)
        sentences.append(say("models.thin", subject=say.metric_words(metric, "phrase"), loss=loss))
    return sentences


def can_be_ranked(result: Result) -> bool:
    """Whether there are several challengers, and today's model has a place among them."""
    if not model_choice.has_several(result):
        return False
    return result.overall.metrics[model_choice.ranked_on(result)].value is not None


def _among_several(words: Wording, name: str) -> list[str]:
    """What holds of them all, before the figures of that one."""
    result, say, n = words.result, words.say, len(words.result.challengers)
    order = [one for one in model_choice.ranking(result) if one is not None]
    offered = {one: model_choice.as_offered(result, one) for one in order}
    verdicts = {one.verdict for one in offered.values()}
    if "better" in verdicts:
        is_best = name == order[0] and result.challengers[name].verdict == "better"
        return [say("models.best", n=n, name=name)] if is_best else []
    if verdicts == {"worse"}:
        return [say("models.all_worse", n=n)]
    unsettled = [
        one for one in order if one != name and model_choice.is_unsettled(result, offered[one])
    ]
    too_thin = [say("models.too_thin", names=unsettled[:_MOST_NAMED])] if unsettled else []
    return [say("models.none_better", n=n), *too_thin]


def _has_a_choice(words: Wording) -> bool:
    result = words.result
    return bool(result.challengers) and not (
        words.doubts_the_data or result.overall.decides_nothing
    )


def named_on_page_one(words: Wording) -> set[str | None]:
    """The challengers whose figures it may quote."""
    if not _has_a_choice(words):
        return set()
    cheapest = model_choice.cheapest(words.result)
    asked_for = {action.challenger for action in words.result.conclusion.actions}
    best = model_choice.most_promising(words.result)
    return {best, cheapest.challenger if cheapest else None, *asked_for}


def choice_sentences(words: Wording) -> list[str]:
    result = words.result
    if not _has_a_choice(words):
        return []
    name = model_choice.most_promising(result)
    option = result.options[CHALLENGER + name]
    # To match a model that is of no use, for less, is no recommendation.
    is_by_price = result.conclusion.kind != "do_not_rely" and not (
        option.urged and option.more_fees
    )
    if is_by_price and (choice := model_choice.cheapest(result)):
        is_better = model_choice.as_offered(result, name).verdict == "better"
        if choice.challenger and not (is_better or option.meets):
            return [*_by_price(words, choice), *plain_sentence(words, choice.challenger)]
        return [*_by_price(words, choice), *versus_sentences(words, name)]
    several = _among_several(words, name) if can_be_ranked(result) and not option.more_fees else []
    return [*several, *versus_sentences(words, name)]
