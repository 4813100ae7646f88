"""One set of cases against another, where each case has a set of labels."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from reportgen.analyses.contrast import Changes, Contrast, Gap, Losses
from reportgen.arrays import Floats
from reportgen.metrics import differences
from reportgen.metrics.estimates import Estimate, defined
from reportgen.metrics.label_sets import is_mean_of_scores
from reportgen.metrics.metric import Margin
from reportgen.metrics.set_counts import (
    SetCounts,
    mean_of_labels,
    measure_labels,
    measure_price,
    of_decisions,
)
from reportgen.metrics.set_differences import SameMix
from reportgen.result import Evaluation
from reportgen.stats.outcomes import FN, FP, SAME_TRUTH, TP


class SetContrast(Contrast):
    """For cases that have a set of labels each. Its variances already allow for rare labels."""

    @cached_property
    def _both(self) -> SameMix:
        sides, scale = (self.own, self.other), self.context.scale
        return SameMix(*(SetCounts(self.context, one, score_scale=scale) for one in sides))

    def _compared(self, only: Collection[str]) -> Iterator[tuple[str, float, float, Margin | None]]:
        for metric in of_decisions(self._both.own):
            if metric.name in only:
                here, elsewhere, variance = self._both.compare(metric)
                margin = Margin.normal(variance, self.context.confidence, "fixed_mix_by_case")
                yield metric.name, here, elsewhere, margin

    def gaps(self) -> Iterator[Gap]:
        yield from self._misses(self._both.own, self._both.other)
        tested = (*self.context.headline, "micro_recall", "micro_precision")
        for name, here, elsewhere, margin in self._compared(tested):
            if margin:
                p_value = differences.p_value_of(here - elsewhere, margin, self.context.confidence)
                yield Gap(name, here, elsewhere, p_value)

    def changes(self, current: Evaluation, only: Collection[str]) -> Changes:
        both, margins = self._both, {}
        new, old = measure_price(both.own, only), measure_price(both.other, only)
        # Sets have no accuracy, so a verdict may need macro F1.
        for name, here, elsewhere, margin in self._compared({*only, "macro_f1"}):
            new[name], old[name] = Estimate(value=defined(here)), Estimate(value=defined(elsewhere))
            margins[name] = margin
        if self.own.class_scores and self.other.class_scores:
            new |= _means_of_scores(both.own, both.factors[0], only)
            old |= _means_of_scores(both.other, both.factors[1], only)
        lacking = np.flatnonzero((both.own.support > 0) & (both.other.support == 0))
        return Changes(
            differences.with_margins(new, old, margins, self.context),
            {name: estimate.value for name, estimate in old.items()},
            [self.context.classes.names[code] for code in lacking],
            current.weight,
        )

    def _excess_at(self, prices: Floats) -> float:
        """`prices` has a row for each outcome."""
        weights = self._both.own.tally.weight, self._both.other.tally.weight
        own, other = (Losses(prices * four, four + four[SAME_TRUTH]) for four in weights)
        return own.beyond(other)

    def excess(self) -> tuple[float, float | None]:
        prices = self.context.outcome_prices
        cost = None if prices is None else self._excess_at(self._both.own.prices)
        return self._excess_at(np.eye(4)[:, [FP]] + np.eye(4)[:, [FN]]), cost


def _means_of_scores(
    model: SetCounts, factors: Floats, only: Collection[str]
) -> dict[str, Estimate]:
    tables = {
        code: table.reweighted(factors[TP, code], factors[FP, code])
        for code, table in model.counts.class_scores.items()
        if factors[TP, code] and factors[FP, code]
    }
    at_mix = replace(model, counts=replace(model.counts, class_scores=tables), codes=list(tables))
    return {
        name: mean_of_labels(metric, list(by_label.values()))
        for name, metric in model.basis.registry.items()
        if tables and name in only and is_mean_of_scores(metric)
        if (by_label := measure_labels(metric, at_mix))
    }
