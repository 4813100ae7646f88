"""The row-wise numbers that a request asks to have summed: costs and losses."""

from collections.abc import Mapping

import narwhals as nw

from reportgen.counting.sums import Term, column_term
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.scores.decisions import Answers
from reportgen.tables.requests import Loss, RowCosts
from reportgen.tasks import OUTCOMES, Outcome


def price_term(data: Dataset, costs: RowCosts, outcome: Outcome) -> Term:
    if outcome in data.costs:
        return column_term(data.costs[outcome])
    constant = costs.constants[outcome]
    return Term(nw.lit(constant), abs(constant))


def cost_terms(data: Dataset, costs: RowCosts) -> dict[str, Term]:
    """Each row's cost if flagged and if passed."""
    tp, fp, fn, tn = (price_term(data, costs, outcome) for outcome in OUTCOMES)

    def either(if_positive: Term, otherwise: Term) -> Term:
        return Term(
            nw.when(data.is_positive).then(if_positive.expr).otherwise(otherwise.expr),
            max(if_positive.bound, otherwise.bound),
        )

    return {"if_flagged": either(tp, fp), "if_passed": either(fn, tn)}


def loss_terms(answers: Answers, losses: Mapping[str, Loss]) -> dict[str, Term]:
    forecast = answers.forecast()
    if forecast is None:
        return {}
    return {name: Term(loss.formula(forecast), loss.bound) for name, loss in losses.items()}
