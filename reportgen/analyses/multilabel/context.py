"""The context of a multi-label audit, and the binary audit of one label within it."""

from dataclasses import replace

import numpy as np

from reportgen.analyses.context import POSITIVE, Context, context_of, four_cells
from reportgen.metrics.set_counts import SetCounts
from reportgen.spec.models import Spec
from reportgen.stats.costs import OutcomePrices
from reportgen.tables.counts import Counts
from reportgen.tasks import OUTCOMES, Classes, task_of


def context_of_sets(spec: Spec, labels: Classes) -> Context:
    """The prices are those of one label that is missed or added."""
    unpriced = context_of(spec.model_copy(update={"costs": None}), labels)
    prices = None
    if spec.costs is not None:
        prices = OutcomePrices(POSITIVE, np.array([spec.costs.price(key) for key in OUTCOMES]))
    return replace(unpriced, spec=spec, prices=prices)


def label_context(context: Context, code: int) -> Context:
    """The label is its positive class, and it has only that label's requirements."""
    name = context.classes.names[code]
    rules = [
        rule.model_copy(update={"of_class": None, "each_class": False})
        for rule in context.spec.requirements
        if rule.each_class or context.class_of(rule) == code
    ]
    return replace(
        context,
        task=task_of(Classes([name, f"not {name}"], POSITIVE)),
        spec=context.spec.model_copy(update={"requirements": rules}),
        weighting=context.weighting and context.weighting.against_rest(code),
        required_classes={},
    )


def label_counts(model: SetCounts, code: int) -> Counts:
    """Under the codes of `label_context`."""
    cells = four_cells(model.tally.of(code), model.sets.cases[:, code])
    return Counts(cells, model.counts.class_scores.get(code))
