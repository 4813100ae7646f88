"""The metrics that only sets of labels have, and which of the others apply to such sets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.metrics.metric import Metric

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts


class SetMetric(Metric):
    """`set_counts.py` measures it, with the averages over the labels."""

    needs = "label_sets"

    def measure(self, model: ModelCounts) -> None:
        return None


def is_mean_of_scores(metric: Metric) -> bool:
    """Whether its value for all the labels is the mean of those of each label's score."""
    return metric.judges_scores and metric.has_class_values


def describes_label_sets(metric: Metric) -> bool:
    """Whether it has a value for all the labels together."""
    if metric.needs in ("label_sets", "costs", "price") or metric.average_of is not None:
        return True
    return is_mean_of_scores(metric) or metric.name == "balanced_accuracy"


METRICS: tuple[Metric, ...] = (
    SetMetric("subset_accuracy", averaged_by="case", works_without_positives=True, is_usual=True),
    SetMetric(
        "hamming_loss",
        higher_is_better=False,
        averaged_by="case",
        works_without_positives=True,
        changes_relatively=True,
        is_usual=True,
    ),
)
