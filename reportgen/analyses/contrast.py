"""One set of cases against another: a group against the rest, or today against an earlier period.

The other set is reweighted to the first one's mix of classes, or of labels, so that no set is
blamed for holding more of a hard class.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.arrays import Floats
from reportgen.metrics import clustered, differences
from reportgen.metrics.estimates import Difference
from reportgen.metrics.metric import Metric, Proportion
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.metrics.set_counts import SetCounts
from reportgen.result import Evaluation
from reportgen.stats.comparisons import mix_factors
from reportgen.stats.outcomes import FN, TP, divide
from reportgen.stats.significance import fisher_two_sided, heavy_tailed
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts

# With two classes, a label metric moves only with the two rates of error. Where neither has even
# this p-value, they cannot add up to a significant gap, and its variance need not be worked out.
_HINT = 0.1
# With fewer cases in a class, the far tail of a normal test is much too thin.
_ENOUGH_FOR_NORMAL = 30
_FEWEST_OF_A_CLASS = 5


def side_factors(context: Context, factors: Floats) -> tuple[float, float]:
    """Of factors by class that treat all other classes alike: the positive's, and theirs."""
    assert context.positive is not None
    others = np.delete(factors, context.positive)
    return float(factors[context.positive]), float(others.max(initial=0))


def reweighted(
    context: Context, counts: Counts, factors: Floats, remixed: Counts | None = None
) -> Counts:
    """The counts with each true class's weight multiplied by its factor.

    A score table knows only "the rest". Where that is several classes, the scores have been
    counted again under these factors, as `remixed`.
    """
    cells = counts.cells.reweighted(factors)
    if remixed is not None:
        return replace(remixed, cells=cells)
    if counts.scores is None or context.positive is None or not factors.all():
        return Counts(cells)
    return Counts(cells, counts.scores.reweighted(*side_factors(context, factors)))


class Gap(NamedTuple):
    metric: str
    here: float
    elsewhere: float
    p_value: float
    of_class: str | None = None


class Changes(NamedTuple):
    """The own cases' metrics less the other's."""

    differences: dict[str, Difference]
    # The other's metrics at the common mix.
    at_mix: dict[str, float | None]
    # The classes or labels that the other has no case of, and the own cases' weight without them.
    left_out: list[str]
    weight: float


class Losses(NamedTuple):
    """By true class: what the decisions lost, and what was at stake."""

    lost: Floats
    stake: Floats

    def per_stake(self, amounts: Floats) -> Floats:
        """0 where nothing is at stake. A stake may be negative: flagging a positive case saves."""
        return np.asarray(np.sign(self.stake) * divide(amounts, np.abs(self.stake), 0.0))

    def beyond(self, other: "Losses") -> float:
        """What is lost here, less the share of the same stakes that `other` loses."""
        usual = other.per_stake(self.stake * other.lost)
        return float((self.lost - usual)[other.stake != 0].sum())


def _cases_of(model: ModelCounts, code: int) -> float:
    if isinstance(model, SetCounts):
        return float(model.cases[[TP, FN], code].sum())
    return model.cells.total("cases", model.cells.truth == code)


def _recalled(model: ModelCounts, code: int) -> Proportion:
    recall = METRICS["recall"]
    if isinstance(model, SetCounts) and model.basis.is_clustered(model.cells):
        counts, widening = recall.proportion(model, code), model.label_widenings(recall)[code]
        counts = counts and counts.thinned(widening.factor)._replace(degrees=widening.degrees)
    else:
        counts = clustered.proportion(recall, model, code)
    assert counts
    return counts


@dataclass(frozen=True)
class Contrast(ABC):
    context: Context
    own: Counts
    other: Counts
    # The other's scores at the own class mix, where they had to be counted again.
    remixed: Counts | None = None

    @abstractmethod
    def gaps(self) -> Iterator[Gap]:
        """Tests of whether the own cases fare worse: in each kind of error, and the headline."""

    @abstractmethod
    def changes(self, current: Evaluation, only: Collection[str]) -> Changes | None:
        """`current` evaluates the own cases. None if the two sets share no class."""

    @abstractmethod
    def excess(self) -> tuple[float, float | None]:
        """The own cases' mistakes, and their cost, beyond those at the other's rates of error."""

    def _misses(self, own: ModelCounts, other: ModelCounts) -> Iterator[Gap]:
        """Fisher's one-sided test of the recall of each class that a requirement names."""
        context, recall, both = self.context, METRICS["recall"], (own, other)
        for code in context.targeted:
            cases = min(_cases_of(one, code) for one in both)
            if cases < max(_FEWEST_OF_A_CLASS, context.fewest_shown):
                continue
            ours, theirs = (_recalled(one, code) for one in both)
            degrees = min(ours.degrees, theirs.degrees)
            p_value = heavy_tailed(ours.p_below(theirs), degrees, context.confidence)
            fours = (one.tally.weight[:, code] for one in both)
            here, elsewhere = (float(divide(x[TP], x[TP] + x[FN])) for x in fours)
            yield Gap(recall.name, here, elsewhere, p_value, context.classes.names[code])

    def least_p_value(self) -> float:
        """A floor for the p-values of `changes`, where the cases are too few for them."""
        return 0.0


@dataclass(frozen=True)
class ClassContrast(Contrast):
    """For cases that have one class each."""

    # Whether the own cases' class mix is taken as given, or varies by chance as it was sampled.
    fixed_mix: bool = True
    # Whether both sets have been through `Context.judged`.
    is_judged: bool = False

    def _model(self, cells: Cells, fixed_mix: bool = True) -> ModelCounts:
        counts = Counts(cells)
        return ModelCounts(self.context, counts, fixed_mix=fixed_mix, is_judged=self.is_judged)

    def _support(self, counts: Counts) -> Floats:
        return counts.cells.by_class("weight", len(self.context.classes))

    @cached_property
    def _factors(self) -> Floats:
        return mix_factors(self.other.cells, self._support(self.own))

    @cached_property
    def _unmatched(self) -> list[int]:
        """The own classes that the other set lacks."""
        return np.flatnonzero((self._support(self.own) > 0) & (self._factors == 0)).tolist()

    @cached_property
    def at_own_mixes(self) -> tuple[ModelCounts, ModelCounts]:
        return self._model(self.own.cells, self.fixed_mix), self._model(self.other.cells)

    @cached_property
    def at_common_mix(self) -> tuple[ModelCounts, ModelCounts]:
        """A class that either set lacks is left out of both."""
        own = self.at_own_mixes[0]
        if self._unmatched:
            own = self._model(self.own.cells.reweighted(np.sign(self._factors)), self.fixed_mix)
        return own, self._model(self.other.cells.reweighted(self._factors))

    def exact_gap(self, metric: Metric, *, common_mix: bool) -> Gap:
        """Fisher's one-sided test that a proportion is worse in the own cases."""
        context, both = self.context, self.at_common_mix if common_mix else self.at_own_mixes
        ours, theirs = (clustered.proportion(metric, one, context.positive) for one in both)
        assert ours and theirs
        lower, higher = (ours, theirs) if metric.higher_is_better else (theirs, ours)
        degrees = min(ours.degrees, theirs.degrees)
        p_value = heavy_tailed(lower.p_below(higher), degrees, context.confidence)
        return Gap(metric.name, metric.point(both[0]), metric.point(both[1]), p_value)

    def _gap(self, metric: Metric) -> Gap:
        here, elsewhere = map(metric.point, self.at_common_mix)
        is_worse = metric.gain(here - elsewhere) < 0
        margin = differences.margin_between(metric, *self.at_common_mix) if is_worse else None
        p_value = differences.p_value_of(here - elsewhere, margin, self.context.confidence)
        return Gap(metric.name, here, elsewhere, p_value)

    def gaps(self) -> Iterator[Gap]:
        context = self.context
        rates = [] if context.positive is None else ["recall", "fpr"]
        exact = [self.exact_gap(context.registry[name], common_mix=False) for name in rates]
        yield from exact
        yield from self._misses(*self.at_own_mixes)
        if self._unmatched:
            return
        is_futile = context.task.flags_or_passes and all(gap.p_value >= _HINT for gap in exact)
        headline = [context.registry[name] for name in context.headline if name not in rates]
        for metric in (one for one in headline if one.judges_labels and not one.is_total):
            # A test that is skipped still counts in the correction.
            yield Gap(metric.name, 0.0, 0.0, 1.0) if is_futile else self._gap(metric)
        yield from (
            self._gap(one) for one in headline if one.needs in ("costs", "hand_over", "top")
        )

    def changes(self, current: Evaluation, only: Collection[str]) -> Changes | None:
        context, factors = self.context, self._factors
        if not factors.any():
            return None
        own, other = self.at_common_mix
        if self._unmatched:
            current = evaluate(context, own.counts, every_class=False)
        counts = other.counts
        if np.array_equal(self._support(self.own) > 0, self._support(self.other) > 0):
            # Scores can be compared only where no class is left out.
            counts = reweighted(context, self.other, factors, self.remixed)
        old = evaluate(context, counts, fixed_mix=True, every_class=False, only=only).metrics
        names = [name for name in current.metrics if name in old]
        margins = {
            name: differences.margin_between(context.registry[name], own, other) for name in names
        }
        unknown = {name: Difference() for name in names if context.registry[name].is_total}
        return Changes(
            differences.with_margins(current.metrics, old, margins, context) | unknown,
            {name: old[name].value for name in names},
            [context.classes.names[code] for code in self._unmatched],
            current.weight,
        )

    def _mistakes(self, counts: Counts, amount: str) -> Losses:
        cells, size = counts.cells.decided, len(self.context.classes)
        wrong = cells.sums[amount] * (cells.truth != self.context.answer(cells))
        return Losses._make(np.bincount(cells.truth, x, size) for x in (wrong, cells.sums[amount]))

    def _costs(self, model: ModelCounts) -> Losses:
        context, cells, size = self.context, model.cells, len(self.context.classes)
        costs = cells.by_class("cost", size)
        if context.hands_over or not (context.task.flags_or_passes and context.outcome_prices):
            return Losses(costs, cells.by_class("weight", size))
        flagged, passed = (cells.by_class(name, size) for name in ("if_flagged", "if_passed"))
        # Signed, as for a found group: the same class may gain by a flag here and lose elsewhere.
        return Losses(costs - passed, flagged - passed)

    def excess(self) -> tuple[float, float | None]:
        own, other = self.at_own_mixes
        cost = self._costs(own).beyond(self._costs(other)) if self.context.prices else None
        return self._mistakes(self.own, "weight").beyond(self._mistakes(self.other, "weight")), cost

    def least_p_value(self) -> float:
        """At one class mix, decisions differ only through some class's rate of error. So among
        few cases, no change is clearer than the clearest of those by Fisher's exact test.
        """
        both = (self._mistakes(counts, "cases") for counts in (self.own, self.other))
        by_class = np.array([(cases - wrong, wrong) for wrong, cases in both]).transpose(2, 0, 1)
        in_both = [(new, old) for new, old in by_class.tolist() if sum(new) and sum(old)]
        if all(min(sum(new), sum(old)) >= _ENOUGH_FOR_NORMAL for new, old in in_both):
            return 0.0
        return min(fisher_two_sided(new, old) for new, old in in_both)
