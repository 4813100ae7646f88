"""What needs no truth is measured on every case, though only a sample has labels."""

from dataclasses import replace

import numpy as np

from reportgen.analyses.context import Context
from reportgen.metrics.metric import Metric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.tables.counts import Counts, Population

_NEED_NO_TRUTH = ("flag_rate", "automation_rate")


def every_case(context: Context, population: Population, codes: list[int]) -> ModelCounts:
    """Each answer stands in for its truth."""
    cells, size = population.cells, len(context.classes)
    basis = replace(context, weighting=None, prices=None, cluster_size=population.cluster_size)
    truth = np.clip(cells.predicted, 0, size - 1)
    return ModelCounts(basis, Counts(cells.rekeyed(truth=truth)), codes)


def measured_on(context: Context, metric: Metric, model: ModelCounts) -> ModelCounts:
    """Every case where the metric allows it, and else the labelled ones."""
    population = model.counts.population
    if population is None or metric.name not in _NEED_NO_TRUTH:
        return model
    # With two classes, an answer that is no class counts as the wrong one, which takes the truth.
    has_strays = (population.cells.predicted >= len(context.classes)).any()
    if has_strays and context.task.flags_or_passes and metric.name == "flag_rate":
        return model
    return every_case(context, population, model.codes)
