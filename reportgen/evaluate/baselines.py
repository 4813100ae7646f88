"""What a model must beat: always giving one answer."""

import math
import sys
from datetime import date

import numpy as np

from reportgen.catalog import METRICS
from reportgen.counts import Cells, Counts
from reportgen.evaluate.choice import is_about_positive
from reportgen.evaluate.context import Context
from reportgen.evaluate.evaluation import evaluate
from reportgen.evaluate.requirements import depends_on_decisions, missed
from reportgen.result import Evaluation


def _always(context: Context, cells: Cells, code: int, every_class: bool = True) -> Evaluation:
    answered = cells.rekeyed(predicted=np.full_like(cells.truth, code))
    return evaluate(context, Counts(answered), every_class=every_class)


def majority_baseline(
    context: Context, test: Counts, overall: Evaluation
) -> tuple[str, dict[str, float | None]]:
    """The majority class, and the score of answering it every time, with full certainty."""
    support = test.cells.by_class("weight", len(context.classes))
    majority, shares = int(np.argmax(support)), support / support.sum()
    values = {
        n: e.value
        for n, e in _always(context, test.cells, majority, every_class=False).metrics.items()
    }
    present, sides = int((support > 0).sum()), 2 if test.class_scores else 1
    own = shares[majority if test.class_scores or context.positive is None else context.positive]
    wrong = float(1 - own if test.class_scores or majority == context.positive else own)
    values |= {
        "roc_auc": 0.5 if present > 1 else None,
        "average_precision": 1 / present if test.class_scores else float(own) or None,
        "log_loss": -wrong * math.log(sys.float_info.epsilon),
        "brier": wrong * sides,
        "ece": wrong * sides / present if test.class_scores else wrong,
    }
    return context.classes.names[majority], {
        name: values[name] for name in METRICS if name in overall.metrics
    }


def baseline_breaks(
    context: Context, test: Counts, overall: Evaluation, as_of: date
) -> dict[str, list[str]]:
    if overall.cost is None:
        return {}
    rules = [rule for rule in context.spec.requirements if depends_on_decisions(rule, as_of)]
    breaks = {}
    if overall.cost.cheapest_answer is not None:
        code = context.classes.names.index(overall.cost.cheapest_answer[0])
        breaks["one_answer"] = missed(context, rules, _always(context, test.cells, code))
    if (prices := context.outcome_prices) is not None:
        breaks["flag_all"] = missed(context, rules, _always(context, test.cells, prices.positive))
        binary = context.against_rest()
        own = [rule for rule in rules if is_about_positive(context, rule)]
        # What the other classes would be called is unknown, so their bars cannot be promised.
        unknown = [rule.metric for rule in rules if rule not in own]
        breaks["flag_none"] = (
            missed(binary, own, _always(binary, context.collapsed(test.cells), 1)) + unknown
        )
    return breaks
