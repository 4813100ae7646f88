"""The search for the best way to decide that keeps the requirements: a threshold or a hand-over."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.options.margins import Ends, bearable_risk, risk_of_miss
from reportgen.analyses.options.shortfalls import SLACK
from reportgen.analyses.requirements import classes_of
from reportgen.arrays import Floats, Ints, Mask
from reportgen.metrics.clustered import widening_of
from reportgen.metrics.estimates import margins_of
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.metric import Metric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.stratified import design_effect
from reportgen.spec.requirements import Requirement
from reportgen.stats.intervals import wilson
from reportgen.stats.outcomes import Ratio, Tally
from reportgen.stats.sweep import Options, Sweep, best_position
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts

# A cut lands just past a lucky case, so its bound allows for half a case (Yates 1934).
_CONTINUITY = 0.5
_MOST_TRIALS_FOR_MARGIN = 12
_SHARE = Ratio((1, 0, 0, 1), (0, 1, 1, 0))


class Mix(NamedTuple):
    """Every way to decide, at one class mix, and the requirements that must hold there."""

    sweep: Options
    rules: Sequence[Requirement]
    cells_at: Callable[[int], Cells]


class Standing(NamedTuple):
    """For each way: whether some requirements hold, and the risk that one fails on fresh cases."""

    holds: Mask
    risk: Floats


class Found(NamedTuple):
    way: int
    # The ways from which it was chosen.
    among: Mask


class _Target(NamedTuple):
    rule: Requirement
    metric: Metric
    code: int | None
    sweep: Options
    values: Floats


def _within(rule: Requirement, low: Floats, high: Floats) -> Mask:
    floor = -np.inf if rule.min is None else rule.min - SLACK
    ceiling = np.inf if rule.max is None else rule.max + SLACK
    return (low >= floor) & (high <= ceiling)


def _first_by(goals: list[Floats], allowed: Mask) -> int | None:
    first, *others = goals
    best = best_position(first, allowed)
    if best is None or not others:
        return best
    is_tied = allowed & (first >= first[best] - 1e-13 * abs(first[best]))
    return _first_by([np.nan_to_num(goal) for goal in others], is_tied)


def _is_proportion(target: _Target) -> bool:
    metric = target.metric
    return isinstance(metric, RatioMetric) or metric.is_accuracy or metric.name == "automation_rate"


def _narrowing(sweep: Options, way: int) -> Floats:
    """An interval narrows as the model decides more cases."""
    ratio = sweep.automation[way] / np.maximum(sweep.automation, 1e-12)
    return np.asarray(np.minimum(np.sqrt(ratio), 1.0))


@dataclass(frozen=True)
class Search:
    """Finds the best of a sweep's ways to decide. A way is a position in the sweep.

    A proportion has its interval in every way at once. Other intervals are too slow for that.
    So they are measured at the best way so far, and their margins there rule out other ways, until
    the best one keeps its bounds.
    """

    context: Context
    # Clusters widen each interval as much as they do for these decisions.
    today: ModelCounts
    # For each way that may be tried: the share of its margins by which it rules out others.
    cautions: Sequence[float]
    # Each cut that a way has is another chance to fit luck, so they share the bearable risk.
    cuts: int = 1

    def best(
        self,
        mixes: Sequence[Mix],
        goals: list[Floats],
        allowed: Mask,
        needs_model: Mask,
        slices: Standing | None = None,
        todays_way: int | None = None,
    ) -> Found | None:
        """The allowed way with the highest first goal. Further goals break its ties.

        It keeps the requirements with a safety margin if a way that `needs_model` does, and else
        just meets them. No way needs a wider margin than `todays_way` has. Where no way suits the
        `slices`, they are left out.
        """
        targets = [(one, mix) for mix in mixes for one in self._targets(mix.sweep, mix.rules)]
        for target, _ in targets:
            allowed = allowed & _within(target.rule, target.values, target.values)
        risks = cache(lambda: self._known_risks(targets, allowed & needs_model))
        for suits in [allowed & slices.holds, allowed] if slices else [allowed]:
            plain = self._just_meeting(targets, goals, suits)
            if plain is None:
                continue
            if not (targets or slices) or not needs_model[plain.way]:
                return plain
            # Where the slices can have no margin, the whole keeps its own.
            of_slices = [slices.risk] if slices and suits is not allowed else []
            for further in [*of_slices, np.zeros(1)]:
                among = plain.among & needs_model
                if found := self._with_margin(targets, goals, among, risks(), further, todays_way):
                    return found
            return plain
        return None

    def standing(self, sweep: Sweep, rule: Requirement) -> Standing:
        """Of one slice, which is not judged where it has no value. Only a proportion has a risk."""
        (target,) = self._targets(sweep, [rule])
        values, every = target.values, np.arange(len(target.values))
        judged, risk = Ends(values, values), np.zeros_like(values)
        if _is_proportion(target):
            judged, risk = self._judged(target, every) or judged, self._risk(target, every)
        is_known = ~np.isnan(values)
        return Standing(_within(rule, *judged) | ~is_known, np.where(is_known, risk, 0.0))

    def _targets(self, sweep: Options, rules: Iterable[Requirement]) -> Iterator[_Target]:
        for rule in rules:
            metric = self.context.registry[rule.metric]
            for code in classes_of(self.context, rule):
                if metric.has_class_values and code is not None:
                    values = metric.of_outcomes(sweep.outcomes_of(code), sweep.beta)
                else:
                    values = metric.at_thresholds(sweep)
                yield _Target(rule, metric, code, sweep, values)

    def _just_meeting(
        self, targets: list[tuple[_Target, Mix]], goals: list[Floats], allowed: Mask
    ) -> Found | None:
        by_trial, allowed = [], allowed.copy()
        for target, mix in targets:
            if target.rule.evidence != "interval":
                continue
            if isinstance(mix.sweep, Sweep) and isinstance(target.metric, RatioMetric):
                ways = np.flatnonzero(allowed)
                ends = self._wilson(target, ways, self.context.confidence)
                allowed[ways] = _within(target.rule, *ends)
            else:
                by_trial.append((target, mix))
        for caution in self.cautions:
            if (way := _first_by(goals, allowed)) is None:
                return None
            is_kept, may_be_kept = True, allowed.copy()
            may_be_kept[way] = False
            for target, mix in by_trial:
                margins = self._margins(self.context, target, mix.cells_at(way))
                if margins is None:
                    is_kept = False
                    continue
                values, share = target.values, caution * _narrowing(mix.sweep, way)
                below, above = margins
                is_kept &= bool(_within(target.rule, values[way] - below, values[way] + above))
                may_be_kept &= _within(target.rule, values - below * share, values + above * share)
            if is_kept:
                return Found(way, allowed)
            allowed = may_be_kept
        return None

    def _known_risks(self, targets: list[tuple[_Target, Mix]], allowed: Mask) -> list[Floats]:
        """For each target. Those that are no proportion have none until a trial."""
        ways, risks = np.flatnonzero(allowed), [np.zeros(len(allowed)) for _ in targets]
        for (target, _), risk in zip(targets, risks, strict=True):
            if _is_proportion(target):
                risk[ways] = self._risk(target, ways)
        return risks

    def _with_margin(
        self,
        targets: list[tuple[_Target, Mix]],
        goals: list[Floats],
        allowed: Mask,
        known: list[Floats],
        further: Floats,
        todays_way: int | None,
    ) -> Found | None:
        """The best way whose risks of missing a target, added up, are bearable.

        A target that is judged at two class mixes counts once. `further` is the slices' risk.
        """
        keeps_today = todays_way is not None and allowed[todays_way]

        def bearable(risks: list[Floats]) -> Mask:
            worst: dict[tuple[int, int | None], Floats] = {}
            for (target, _), risk in zip(targets, risks, strict=True):
                key = id(target.rule), target.code
                worst[key] = np.maximum(worst.get(key, 0.0), risk)
            total = sum(worst.values(), np.zeros(len(allowed))) + further
            most = bearable_risk(self.context) / self.cuts
            if todays_way is not None and keeps_today:
                most = max(most, total[todays_way] + SLACK)
            return np.asarray(total <= most)

        allowed = allowed & bearable(known)
        for _ in range(_MOST_TRIALS_FOR_MARGIN):
            if (way := _first_by(goals, allowed)) is None:
                return None
            tried = [
                risk if _is_proportion(target) else self._risk_by_trial(target, mix, way)
                for (target, mix), risk in zip(targets, known, strict=True)
            ]
            allowed = allowed & bearable(tried)
            if allowed[way]:
                return Found(way, allowed)
        return None

    def _risk(self, target: _Target, ways: Ints) -> Floats:
        confidence = self.context.with_safety_margin().confidence
        safe = self._wilson(target, ways, confidence, _CONTINUITY)
        judged = self._judged(target, ways)
        return risk_of_miss(self.context, target.rule, target.values[ways], safe, judged)

    def _judged(self, target: _Target, ways: Ints) -> Ends | None:
        """The interval that must keep the bounds, under `evidence: interval`."""
        is_by_interval = target.rule.evidence == "interval"
        return self._wilson(target, ways, self.context.confidence) if is_by_interval else None

    def _risk_by_trial(self, target: _Target, mix: Mix, way: int) -> Floats:
        values, cells, share = target.values, mix.cells_at(way), _narrowing(mix.sweep, way)

        def ends(context: Context) -> Ends | None:
            margins = self._margins(context, target, cells)
            return margins and Ends(values - margins[0] * share, values + margins[1] * share)

        if (safe := ends(self.context.with_safety_margin())) is None:
            return np.where(np.arange(len(values)) == way, 1.0, 0.0)
        judged = ends(self.context) if target.rule.evidence == "interval" else None
        return risk_of_miss(self.context, target.rule, values, safe, judged)

    def _tally(self, target: _Target, ways: Ints) -> tuple[Ratio, Tally]:
        context, metric, sweep = self.context, target.metric, target.sweep
        if not isinstance(metric, RatioMetric):
            return _SHARE, sweep.right_at(ways) if metric.is_accuracy else sweep.decided_at(ways)
        code = context.positive if target.code is None else target.code
        assert code is not None
        tally = sweep.tally_at(ways, code)
        if context.weighting:
            tally = context.weighting.marked(tally, code=code)
        return metric.ratio_at(sweep.beta), tally

    def _wilson(self, target: _Target, ways: Ints, confidence: float, shift: float = 0.0) -> Ends:
        """Each end is taken with `shift` cases moved against it."""
        ratio, tally = self._tally(target, ways)
        hits, misses, miss_weight = ratio.effective(tally)
        factor = self._widening(target) * self._by_strata(target, tally)
        heavier = ratio.heavier(tally)

        def ends(moved: Floats | float) -> tuple[Floats, Floats]:
            counts = hits / factor + moved, misses / factor - moved
            return wilson(*counts, confidence, miss_weight, heavier)

        rule, values = target.rule, target.values[ways]
        return Ends(
            values if rule.min is None else ends(-np.minimum(shift, hits / factor))[0],
            values if rule.max is None else ends(np.minimum(shift, misses / factor))[1],
        )

    def _widening(self, target: _Target) -> float:
        return widening_of(target.metric, self.today, target.code).factor

    def _by_strata(self, target: _Target, tally: Tally) -> Floats | float:
        """Strata cross today's decisions, so they narrow only the way that decides as today."""
        metric, today = target.metric, self.today
        code = self.context.positive if target.code is None else target.code
        if today.strata is None or code is None or not isinstance(metric, RatioMetric):
            return 1.0
        is_today = np.isclose(tally.weight, today.tally.weight[:, [code]]).all(axis=0)
        return np.where(is_today, design_effect(metric, today, code), 1.0)

    def _margins(
        self, context: Context, target: _Target, cells: Cells
    ) -> tuple[float, float] | None:
        """How far the interval of these decisions reaches below their value, and above it."""
        metric, code = target.rule.metric, target.code
        evaluation = evaluate(context, Counts(cells), only=[metric])
        measured = evaluation if code is None else evaluation.per_class[context.classes.names[code]]
        margins, stretch = margins_of(measured.metrics[metric]), self._widening(target) ** 0.5
        return margins and (margins[0] * stretch, margins[1] * stretch)
