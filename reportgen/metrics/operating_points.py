"""A label metric at the cut that a budget or a goal sets, whatever today's threshold is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from reportgen.metrics.estimates import Estimate
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.own import OwnMetric

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import ModelCounts

Condition = Literal["fpr", "precision", "recall", "flag_rate", "top"]


@dataclass(frozen=True, kw_only=True)
class OperatingPoint(OwnMetric):
    """The metric `of`, at the cut where `condition` is at `level`."""

    of: RatioMetric
    condition: Condition
    level: float
    # With `top`: the period in each of which that many are flagged.
    per: str | None = None

    needs = "score"

    @property
    def definition(self) -> tuple[str, dict[str, Any]]:
        kind = f"top_per_{self.per}" if self.per else self.condition
        return kind, {"of": self.of.name, "level": self.level}

    def measure(self, model: ModelCounts) -> Estimate | None:
        raise NotImplementedError
