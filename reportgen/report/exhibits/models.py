"""Several models at once: the table that ranks them, and page one's sentence."""

from reportgen.decide import model_choice
from reportgen.decide.model_choice import PRICE, Cheapest
from reportgen.metrics.registry import METRICS
from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    estimate_cells,
    estimate_heads,
    figure_head,
    is_long,
    label,
    name_label,
    number_of,
    range_cell,
    share_cell,
    value_cell,
)
from reportgen.report.words.advice import target_under
from reportgen.report.words.rounding import shown_change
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
    change = challenger.differences[metric]
    shown = shown_change(words.say, metric, change)
    verdict = "trade_off" if challenger.trades_automation else challenger.verdict
    key = "terms.undefined" if change.value is None else f"comparisons.{verdict}"
    return [
        Cell(shown["value"], "figure", number_of(metric, change)),
        range_cell(shown["range"]),
        Cell(words.say(key), one_line=True),
    ]


def ranking_table(words: Wording) -> Table:
    result, say = words.result, words.say
    metric = model_choice.ranked_on(result)
    evaluations = [
        result.overall,
        *(challenger.evaluation for challenger in result.challengers.values()),
    ]
    is_priced = any(PRICE in evaluation.metrics for evaluation in evaluations)
    head = [Cell(say("models.model")), *estimate_heads(say, [metric])]
    head += [figure_head(say("comparisons.difference")), BLANK, BLANK]
    head.append(figure_head(say("models.unanswered")))
    if is_priced:
        head.append(figure_head(say.metric(PRICE)))
    rows = []
    for name in model_choice.ranking(result):
        challenger = None if name is None else result.challengers[name]
        evaluation = challenger.evaluation if challenger else result.overall
        cells = [label(say("comparisons.current")) if name is None else name_label(name, 24)]
        cells += estimate_cells(words, metric, evaluation.metrics[metric])
        cells += _against_current(words, metric, challenger)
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
    is_ruled_out = all(
        challenger.verdict == "worse" or challenger.newly_broken for challenger in cheaper
    )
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
        metric = challenger.judged_on
        loss = say.value(metric, choice.could_lose)
        if METRICS[metric].shown_as == "percent":
            loss = say("terms.share_points", n=100 * choice.could_lose)
        sentences.append(say("models.thin", subject=say.metric_words(metric, "phrase"), loss=loss))
    return sentences


def breaks_sentence(words: Wording, name: str) -> str | None:
    """The targets that a challenger misses, and today's model meets or misses by less."""
    option = words.result.options[CHALLENGER + name]
    subjects = list(dict.fromkeys(target_under(words, option, one) for one in option.worsens))
    return words.say("comparisons.breaks", subjects=subjects, n=len(subjects)) if subjects else None


def can_be_ranked(result: Result) -> bool:
    """Whether there are several challengers, and today's model has a place among them."""
    if not model_choice.has_several(result):
        return False
    return result.overall.metrics[model_choice.ranked_on(result)].value is not None


def _by_quality(words: Wording) -> list[str]:
    result, say, challengers = words.result, words.say, words.result.challengers
    order = [name for name in model_choice.ranking(result) if name is not None]
    if challengers[order[0]].verdict == "better":
        best = say("models.best", n=len(challengers), name=order[0])
        return [best, *filter(None, [breaks_sentence(words, order[0])])]
    if any(challenger.verdict == "better" for challenger in challengers.values()):
        return []
    if all(challenger.verdict == "worse" for challenger in challengers.values()):
        return [say("models.all_worse", n=len(challengers))]
    unsettled = [name for name in order if model_choice.is_unsettled(result, challengers[name])]
    too_thin = [say("models.too_thin", names=unsettled[:_MOST_NAMED])] if unsettled else []
    return [say("models.none_better", n=len(challengers)), *too_thin]


def choice_sentences(words: Wording) -> list[str]:
    result = words.result
    if words.doubts_the_data or result.overall.decides_nothing:
        return []
    # To match a model that is of no use, for less, is no recommendation.
    if result.conclusion.kind != "do_not_rely" and (choice := model_choice.cheapest(result)):
        return _by_price(words, choice)
    return _by_quality(words) if can_be_ranked(result) else []
