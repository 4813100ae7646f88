"""How often each cell is expected to hold a hit. It steers the labels, and enters no estimate."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.counting.draws import NONE, Cell, Count
from reportgen.stats.allocation import calibrated, expit, logit
from reportgen.tasks import Classes, task_of

# Until labels say otherwise, a model without probabilities is right this often, and so is a proxy.
_USUALLY_RIGHT = 0.8
_PROXY_RIGHT = 0.9

# By cell: the hits among its labelled cases, and the number of those cases.
Hits = Mapping[Cell, tuple[float, float]]


@dataclass(frozen=True)
class Expected:
    """By cell. A hit is a positive case of two classes, or else a right answer."""

    cells: list[Cell]
    cases: Floats
    rates: Floats
    classes: Classes
    # Whether the model gave probabilities, and whether labels have corrected the rates.
    is_promised: bool
    is_calibrated: bool = False

    @property
    def positive(self) -> int | None:
        return self.classes.positive if task_of(self.classes).flags_or_passes else None

    def part(self, name: str) -> Ints:
        return np.array([getattr(cell, name) for cell in self.cells])

    def _proxy_says_hit(self) -> Floats:
        """1 or -1, and 0 where it says nothing."""
        proxy = self.part("proxy")
        hit = self.part("decision") if self.positive is None else self.positive
        return np.where(proxy == NONE, 0.0, np.where(proxy == hit, 1.0, -1.0))

    def _fitted(self, hits: Floats, labelled: Floats, *more: Floats) -> "Expected":
        if not labelled.any():
            return self
        step = np.maximum(self.part("step"), 0)
        is_flagged: Mask = self.part("decision") == self.positive
        order = 4 * step / max(step.max(), 1)
        features = [np.ones(len(step)), logit(self.rates) / 3, order - order.mean(), is_flagged]
        rates = calibrated(self.rates, np.column_stack([*features, *more]), hits, labelled)
        return replace(self, rates=rates, is_calibrated=True)

    def after_other_data(self, found: Hits) -> "Expected":
        """Its labels are shared among the cells of the same step and decision."""
        steps, decisions = self.part("step"), self.part("decision")
        sums = np.zeros((2, len(steps)))
        for cell, counts in found.items():
            is_like = (steps == cell.step) & (
                (decisions == cell.decision) | (cell.decision == NONE)
            )
            if is_like.any():
                sums[:, is_like] += np.outer(
                    counts, self.cases[is_like] / self.cases[is_like].sum()
                )
        return self._fitted(sums[0], sums[1])

    def after_proxy(self) -> "Expected":
        evidence = self._proxy_says_hit() * np.log(_PROXY_RIGHT / (1 - _PROXY_RIGHT))
        return replace(self, rates=expit(logit(self.rates) + evidence))

    def after_own_labels(self, found: Hits) -> "Expected":
        hits, labelled = np.array([found.get(cell, (0.0, 0.0)) for cell in self.cells]).T
        return self._fitted(hits, labelled, self._proxy_says_hit())


def promised(counts: Mapping[Cell, Count], classes: Classes) -> Expected:
    """The model's own probabilities, or else as many misses as false alarms."""
    cases = np.array([count.cases for count in counts.values()], dtype=np.float64)
    given = np.array([count.promised for count in counts.values()], dtype=np.float64)
    rates = np.full(len(cases), _USUALLY_RIGHT)
    if task_of(classes).flags_or_passes:
        is_flagged = np.array([cell.decision == classes.positive for cell in counts])
        odds = (cases[is_flagged].sum() + 1) / (cases[~is_flagged].sum() + 1)
        rates[~is_flagged] = (1 - _USUALLY_RIGHT) * min(odds, 1)
    is_given = ~np.isnan(given)
    rates = expit(logit(np.where(is_given, given, rates)))
    return Expected(list(counts), cases, rates, classes, bool(is_given.any()))
