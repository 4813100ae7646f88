"""The figures that a sample is drawn for, and how far one case moves each."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from reportgen.arrays import Floats, Mask
from reportgen.draw.rates import Expected
from reportgen.metrics.label import Accuracy, MatrixMetric
from reportgen.spec.models import Spec
from reportgen.spec.renames import class_named
from reportgen.spec.requirements import Requirement
from reportgen.stats.matrix import two_class_sums
from reportgen.stats.significance import z_for
from reportgen.tables.cells import HANDED

# The normal quantile of an 80% chance.
_POWER = 0.8416
Aim = Literal["settle", "too_close", "measure"]


@dataclass(frozen=True)
class Figure:
    """A metric's expected value, and how the cases' unknown labels bear on it."""

    value: float
    # By cell: the chance that a case counts for the metric, and how far one that does moves it.
    rates: Floats
    influence: Floats


@dataclass(frozen=True)
class Target:
    name: str
    figure: Figure
    # None for a headline figure that no requirement judges.
    bound: float | None
    aim: Aim
    # The standard error that would do, and the half-width that it gives.
    error: float
    margin: float


def sized_for(targets: Sequence[Target]) -> Sequence[Target]:
    """Those that set the sample's size: the requirements, or without any the headline figures."""
    return [one for one in targets if one.bound is not None] or targets


def _of_class(
    expected: Expected, rates: Floats, code: int, formula: Callable[[Floats], Floats]
) -> Figure:
    """`rates` are those of the class. Cases that are handed over are in no cell of the matrix."""
    decisions = expected.part("decision")
    sides: list[Mask] = [decisions == code, (decisions != code) & (decisions != HANDED)]
    cases = expected.cases
    outcomes = np.array([(cases * p)[side].sum() for side in sides for p in (rates, 1 - rates)])
    influence = np.zeros(len(cases))
    for side, move in zip(sides, np.array([[1, -1, 0, 0], [0, 0, 1, -1]]), strict=True):
        influence[side] = (formula(outcomes + 1e-4 * move) - formula(outcomes)) / 1e-4
    return Figure(float(formula(outcomes)), rates, influence)


def _rates_of(expected: Expected, code: int) -> Floats:
    """By cell, the chance that a case is really of this class.

    Among many classes, the wrong answers are shared out by how often the model gives each class.
    """
    if expected.positive is not None:
        return expected.rates if code == expected.positive else 1 - expected.rates
    is_given = expected.part("decision") == code
    share = expected.cases[is_given].sum() / expected.cases.sum()
    return np.where(is_given, expected.rates, (1 - expected.rates) * share)


def _share_right(expected: Expected, by_class: bool) -> Figure:
    """Accuracy among many classes. `by_class` gives macro precision, for any macro average."""
    decisions = expected.part("decision")
    weights = (decisions != HANDED).astype(np.float64)
    if by_class:
        _, answer = np.unique(decisions, return_inverse=True)
        weights /= np.bincount(answer, expected.cases)[answer]
    weights /= (weights * expected.cases).sum() or math.nan
    return Figure(float((weights * expected.cases * expected.rates).sum()), expected.rates, weights)


def _figures(spec: Spec, rule: Requirement, expected: Expected) -> Iterator[tuple[str, Figure]]:
    metric, names, positive = spec.registry[rule.metric], expected.classes.names, expected.positive
    if metric.needs == "positive":
        codes = [expected.classes.positive]
        if rule.each_class or rule.of_class:
            own = rule.of_class and class_named(spec.rename, rule.of_class, names)
            codes = [code for code, name in enumerate(names) if rule.each_class or name == own]
        for code in (code for code in codes if code is not None):
            name = f"{rule.metric} of {names[code]}" if code != positive else rule.metric
            formula = partial(metric.of_outcomes, beta=spec.beta)
            yield name, _of_class(expected, _rates_of(expected, code), code, formula)
    elif isinstance(metric, MatrixMetric) and positive is not None:
        of_sums = metric.formula
        figure = _of_class(expected, expected.rates, positive, lambda n: of_sums(two_class_sums(n)))
        yield rule.metric, figure
    elif isinstance(metric, MatrixMetric) and metric.averaged_by:
        by_class = metric.averaged_by == "class" and not isinstance(metric, Accuracy)
        yield rule.metric, _share_right(expected, by_class)


def _target(name: str, figure: Figure, bound: float | None, is_known: bool, z: float) -> Target:
    # Five points either way at one half, and less towards the ends.
    at = 0.5 if bound is None else min(max(bound, 0.01), 0.99)
    margin = 0.1 * math.sqrt(at * (1 - at))
    if bound is None or not is_known:
        return Target(name, figure, bound, "measure", margin / z, margin)
    gap = abs(figure.value - bound)
    if gap < margin / 2:
        return Target(name, figure, bound, "too_close", margin / 2 / z, margin / 2)
    # The expected value is itself a guess, so no wide gap is relied on.
    error = min(gap, 3 * margin) / (z + _POWER)
    return Target(name, figure, bound, "settle", error, error * z)


def targets_of(spec: Spec, expected: Expected) -> tuple[list[Target], list[str]]:
    """The targets and the headline figures; and the requirements that the draw is not sized for."""
    z, is_known = z_for(spec.confidence), expected.is_promised or expected.is_calibrated

    def figures(rule: Requirement) -> list[tuple[str, Figure]]:
        found = _figures(spec, rule, expected)
        return [one for one in found if np.isfinite(one[1].value + one[1].influence).all()]

    targets, others = [], []
    for rule in spec.requirements:
        if rule.against is not None:
            others.append(f"{rule.metric} against {rule.against}")
            continue
        found = figures(rule)
        if rule.each is not None or not found:
            others.append(rule.metric + " in each group" * (rule.each is not None))
        bounds = [bound for bound in (rule.min, rule.max) if bound is not None]
        for name, figure in found:
            nearest = bounds[int(np.argmin(np.abs(np.array(bounds) - figure.value)))]
            targets.append(_target(name, figure, nearest, is_known, z))
    judged = {target.name for target in targets}
    for metric in ("accuracy",) if expected.positive is None else ("recall", "precision"):
        found = figures(Requirement.model_validate({"metric": metric, "min": 0}))
        targets += [_target(*one, None, is_known, z) for one in found if one[0] not in judged]
    # A flag rate needs no label.
    moved = [
        one for one in targets if np.abs(one.figure.influence).max() > 1e-3 / expected.cases.sum()
    ]
    return moved, list(dict.fromkeys(others))
