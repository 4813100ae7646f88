"""The binary audit of one label, within an audit of sets."""

from dataclasses import replace

import numpy as np

from reportgen.analyses.context import POSITIVE, REST, Context
from reportgen.analyses.evaluation import BY_CLASS
from reportgen.metrics.set_counts import SetCounts
from reportgen.stats.outcomes import FN, FP, TN, TP
from reportgen.tables.cells import CLUSTER_BUCKET, Cells, constant_measure
from reportgen.tables.counts import Counts
from reportgen.tasks import Classes, task_of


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
        evaluator=BY_CLASS,
        spec=context.spec.model_copy(update={"requirements": rules}),
        weighting=context.weighting and context.weighting.against_rest(code),
        required_classes={},
    )


def label_counts(model: SetCounts, code: int) -> Counts:
    """Under the codes of `label_context`."""
    sums = {name: four[:, code].ravel() for name, four in model.sets.by_bucket.items()}
    outcome, bucket = np.divmod(np.arange(len(sums["cases"])), len(sums["cases"]) // 4)
    has, is_given = np.isin(outcome, [TP, FN]), np.isin(outcome, [TP, FP])
    keys = {"truth": np.where(has, POSITIVE, REST), "predicted": np.where(is_given, POSITIVE, REST)}
    if model.cells.bucket_keys:
        keys[CLUSTER_BUCKET] = bucket
    cells, prices = Cells(keys, sums).take(sums["weight"] > 0), model.basis.outcome_prices
    if prices and prices.from_columns:
        # The engine priced every decision as a mistake.
        has = cells.truth == POSITIVE
        for name, is_right, right in (("if_flagged", has, TP), ("if_passed", ~has, TN)):
            for key, one in constant_measure(cells, name, prices.four[right]).items():
                cells.sums[key] = np.where(is_right, one, cells.sums[key])
    return Counts(cells, model.counts.class_scores.get(code))
