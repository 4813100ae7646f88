"""What the metrics under `own_metrics` share: no language file knows them by name."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from reportgen.metrics.metric import Metric


@dataclass(frozen=True, kw_only=True)
class OwnMetric(Metric):
    """A metric that a spec defines."""

    title: str | None = None
    # It means nothing without a positive class, or one that a requirement names.
    reads_one_class: bool = True
    reads_truth: bool = True

    @property
    @abstractmethod
    def definition(self) -> tuple[str, dict[str, Any]]:
        """The group of messages under `own_metrics` that words it, and their values."""
