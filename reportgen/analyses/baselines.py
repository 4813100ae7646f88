"""What a model must beat: always giving one answer."""

from datetime import date

import numpy as np

from reportgen.analyses import shortfalls
from reportgen.analyses.context import REST, Context
from reportgen.analyses.evaluation import evaluate
from reportgen.metrics.metric import Guess
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result import Evaluation
from reportgen.spec.requirements import Requirement
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Counts


def _always(cells: Cells, answer: int) -> Counts:
    return Counts(cells.rekeyed(predicted=np.full_like(cells.truth, answer)))


def majority_baseline(
    context: Context, test: Counts, overall: Evaluation
) -> tuple[str, dict[str, float | None]]:
    """The majority class, and the score of always answering it, with the class mix as the odds."""
    support, positive = test.cells.by_class("weight", len(context.classes)), context.positive
    # On a tie, doing without a model means flagging nothing.
    majority = max(range(len(support)), key=lambda code: (support[code], code != positive))
    shares = support / support.sum()
    if not test.class_scores and positive is not None:
        shares = np.array([shares[positive], 1 - shares[positive]])
    answers = ModelCounts(context, _always(test.cells, majority))
    guess = Guess(answers, shares, scores_each_class=bool(test.class_scores))
    # The metrics of the labels are those of the cases that the model decides, and so is this.
    on_decided = guess._replace(answers=ModelCounts(context, _always(test.cells.decided, majority)))
    values = {
        name: METRICS[name].baseline(on_decided if METRICS[name].judges_labels else guess)
        for name in overall.metrics
    }
    return context.classes.names[majority], values


def _missed(context: Context, rules: list[Requirement], cells: Cells, answer: int) -> list[str]:
    always = evaluate(context, _always(cells, answer), only=shortfalls.metrics_needed(rules))
    bounds = shortfalls.missed_bounds(context, rules, always, {})
    return shortfalls.metrics_of(bounds | shortfalls.over_capacity(context, always))


def baseline_breaks(
    context: Context, test: Counts, overall: Evaluation, as_of: date
) -> dict[str, list[str]]:
    if overall.cost is None:
        return {}
    rules = shortfalls.rules_for_one_answer(context, as_of)
    breaks = {}
    if context.hands_over:
        # Without a decision of the model's, no bound on its decisions is broken.
        on_the_whole = [rule for rule in rules if not METRICS[rule.metric].judges_labels]
        breaks["hand_over_all"] = _missed(context, on_the_whole, test.cells, HANDED)
    if overall.cost.cheapest_answer is not None:
        name, _ = overall.cost.cheapest_answer
        breaks["one_answer"] = _missed(
            context, rules, test.cells, context.classes.names.index(name)
        )
    if (prices := context.outcome_prices) is not None:
        breaks["flag_all"] = _missed(context, rules, test.cells, prices.positive)
        settled = [rule for rule in rules if shortfalls.is_about_positive(context, rule)]
        missed = _missed(context.against_rest(), settled, context.collapsed(test.cells), REST)
        # What the other classes would be called is unknown, so their bounds cannot be promised.
        breaks["flag_none"] = missed + [rule.metric for rule in rules if rule not in settled]
    return breaks
