"""What the mistakes cost, and what other ways to decide would cost."""

from collections.abc import Iterator, Mapping

from reportgen.report.blocks import Block, Cell, Medium, Paragraph, Row, Table
from reportgen.report.compose import (
    bar_table,
    count_cell,
    heads,
    introduction,
    label,
    money_cell,
    paragraph,
    strong,
)
from reportgen.report.exhibits.what_if import what_if
from reportgen.report.words.advice import exact_amount
from reportgen.report.words.money import cost_bars, cost_title, cost_under
from reportgen.report.words.people import too_much_work
from reportgen.report.words.rounding import rough
from reportgen.report.words.wording import Wording
from reportgen.result import Cost, Option, Outcomes
from reportgen.spec.costs import Costs
from reportgen.spec.sources import FromColumn
from reportgen.tasks import Outcome

_MISTAKES: tuple[Outcome, ...] = ("fn", "fp")
_RIGHT_ANSWERS: tuple[Outcome, ...] = ("tp", "tn")
# One case with this share of the cost makes the total a matter of luck.
_DOMINATING_SHARE = 0.1
_MOST_PRICES = 6


def _dearer_mistake(words: Wording, by_outcome: Mapping[str, float]) -> str | None:
    misses, alarms = by_outcome["fn"], by_outcome["fp"]
    if min(misses, alarms) < 0 or misses + alarms == 0:
        return None
    share = max(misses, alarms) / (misses + alarms)
    if misses == alarms:
        return words.say("costs.level")
    return words.say("costs.misses" if misses > alarms else "costs.alarms", share=share)


def _dearest_class(words: Wording) -> str:
    classes = words.result.overall.per_class
    dearest = max(classes, key=lambda name: classes[name].cost or 0.0)
    return words.say("costs.dearest_class", name=dearest, cost=classes[dearest].cost)


def _of_reviews(words: Wording) -> Iterator[str]:
    """What is assumed of people bears on the alternatives too, even if no case goes to one."""
    say, rule, handed = words.say, words.result.spec.hand_over, words.result.overall.hand_over
    if rule is None or handed is None:
        return
    if handed.cases:
        yield say("costs.with_reviews", reviews=handed.cost, n=handed.cases)
    if rule.accuracy == 1:
        yield say("costs.people_right")
        return
    yield say("costs.people_err", accuracy=rule.accuracy)
    if len(words.result.classes) > 2:
        yield say("costs.any_wrong_answer")


def _dominated(words: Wording, cost: Cost | None) -> str | None:
    if cost is None or (cost.largest_share or 0.0) < _DOMINATING_SHARE:
        return None
    return words.say("costs.few_dominate", share=cost.largest_share)


def _total(words: Wording, cost: Cost) -> Paragraph:
    say, low, high = words.say, cost.low, cost.high
    if low is not None and high is not None:
        low, high = rough(low, high)
    each = words.result.overall.metrics["cost_per_case"].value
    sentences: list[str | None] = [
        say("costs.total", total=cost.total, low=low, high=high, each=each)
    ]
    if words.is_weighted:
        sentences.append(say("costs.by_weight"))
    sentences += _of_reviews(words)
    if cost.by_outcome:
        sentences.append(_dearer_mistake(words, cost.by_outcome))
    elif cost.total > 0:
        sentences.append(_dearest_class(words))
    sentences.append(_dominated(words, cost))
    if not say.currency:
        sentences.append(say("costs.weights"))
    return introduction(*sentences)


def _price_cell(words: Wording, cost: Cost, outcome: Outcome) -> Cell:
    costs = words.result.spec.costs
    if costs and outcome in costs.from_columns:
        return Cell(words.say("costs.from_column", column=costs.from_columns[outcome]), "figure")
    return money_cell(words.say, cost.unit[outcome] if cost.unit else None)


def _by_outcome(
    words: Wording, cost: Cost, amounts: Mapping[str, float], outcomes: Outcomes
) -> Table:
    say = words.say
    head = heads(say, "table.outcome", figures=["table.amount", "costs.each", "table.cost"])
    priced_right_answers = [outcome for outcome in _RIGHT_ANSWERS if amounts[outcome]]
    rows = []
    for outcome in (*_MISTAKES, *priced_right_answers):
        cells = [
            label(say(f"cells.{outcome}_name")),
            count_cell(say, getattr(outcomes, outcome)),
            _price_cell(words, cost, outcome),
            money_cell(say, amounts[outcome]),
        ]
        rows.append(Row(cells))
    if (handed := words.result.overall.hand_over) and (weight := sum(handed.by_class.values())):
        each = money_cell(say, (handed.cost or 0.0) / weight)
        figures = [count_cell(say, weight), each, money_cell(say, handed.cost)]
        rows.append(Row([label(say("costs.handed")), *figures]))
    return Table(head, rows)


def _cost_of(words: Wording, option: Option) -> float | None:
    """As page one has it, unless that is at another class mix."""
    return option.cost if option.in_production else cost_under(words, option)


def _alternatives(words: Wording, cost: Cost) -> list[tuple[str, float]]:
    say = words.say
    options: list[tuple[str, float | None]] = []
    if words.threshold:
        name = say("costs.advised" if words.urges_adjustment else "costs.alternative")
        options.append(
            (words.threshold_name if words.by_loss else name, _cost_of(words, words.threshold))
        )
    if words.loss_rule:
        options.append((say("costs.by_loss"), _cost_of(words, words.loss_rule)))
    if words.hand_over and words.urges_adjustment:
        options.append((say("money.hand_over"), _cost_of(words, words.hand_over)))
    options.append((say("costs.hand_over_all"), cost.baselines.hand_over_all))
    if not cost.cheapest_answer:
        options.append((say("costs.flag_all"), cost.baselines.flag_all))
    options.append((say("costs.flag_none"), cost.baselines.flag_none))
    if cost.cheapest_answer:
        answer, total = cost.cheapest_answer
        options.append((say("costs.one_answer", name=answer), total))
    return [(name, total) for name, total in options if total is not None]


def _against_alternatives(words: Wording, cost: Cost) -> Table:
    say, totals = words.say, [(words.say("costs.model"), cost.total), *_alternatives(words, cost)]
    return bar_table(
        [(label(name, one_line=True), money_cell(say, total), total) for name, total in totals]
    )


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    cost, outcomes = result.overall.cost, result.overall.outcomes
    if cost is None:
        return
    if (
        result.production
        and result.production.cost
        and result.positive_class
        and (bars := cost_bars(words))
    ):
        yield introduction(strong(cost_title(words)))
        yield bars
        share = words.share_of(result.positive_class)
        yield introduction(strong(words.say("costs.on_test", share=share)))
    yield _total(words, cost)
    if cost.by_outcome and outcomes:
        yield _by_outcome(words, cost, cost.by_outcome, outcomes)
    yield _against_alternatives(words, cost)
    if not result.production and (remark := too_much_work(words)):
        yield paragraph(remark)
    # With a threshold to move, the form stands in that section.
    if medium == "screen" and not result.thresholds and (form := what_if(words)):
        yield form


def _priced(words: Wording, what: str, price: float | FromColumn, **slots: str) -> str:
    say = words.say
    if isinstance(price, FromColumn):
        amount = say("costs.from_column", column=price.column)
    else:
        amount = exact_amount(words, price) if say.currency else say.money(price)
    return say(f"costs.prices.{what}", price=amount, **slots)


def _of_matrix(words: Wording, costs: Costs) -> list[str]:
    """The dearest first."""
    listed = [
        (price, truth, answer)
        for truth, row in (costs.matrix or {}).items()
        for answer, price in row.items()
        if price or truth != answer
    ]
    listed.sort(key=lambda entry: -abs(entry[0]))
    prices = [
        _priced(words, "pair", price, truth=truth, answer=answer)
        for price, truth, answer in listed[:_MOST_PRICES]
    ]
    if more := len(listed[_MOST_PRICES:]):
        prices.append(words.say("costs.prices.more", n=more))
    if costs.default is not None:
        prices.append(_priced(words, "unlisted" if listed else "any", costs.default))
    return prices


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """What was assumed. Page one has what it comes to."""
    say, costs, rule = words.say, words.result.spec.costs, words.result.spec.hand_over
    if costs is None:
        return
    prices = _of_matrix(words, costs)
    for outcome in (*_MISTAKES, *_RIGHT_ANSWERS) if costs.matrix is None else ():
        if outcome in _MISTAKES or costs.price(outcome):
            prices.append(_priced(words, outcome, costs.price(outcome)))
    if rule:
        prices.append(_priced(words, "review", rule.cost or 0.0))
    yield paragraph(
        say("costs.prices.assumed", prices=prices),
        say("costs.people_right") if rule and rule.accuracy == 1 else None,
        _dominated(words, words.result.overall.cost),
    )
