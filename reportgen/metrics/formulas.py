"""Metrics that a spec writes as arithmetic on the four outcomes and the label metrics."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np

from reportgen.arrays import Floats
from reportgen.errors import did_you_mean, quote
from reportgen.metrics import label
from reportgen.metrics.estimates import Estimate
from reportgen.metrics.label import LabelMetric, MatrixMetric, RatioMetric
from reportgen.metrics.metric import Needs
from reportgen.metrics.own import OwnMetric
from reportgen.stats import intervals
from reportgen.stats.clusters import ClusterBuckets, Influence
from reportgen.stats.formulas import Expression
from reportgen.stats.intervals import Interval
from reportgen.stats.matrix import Sums, two_class_sums
from reportgen.stats.outcomes import FN, FP, TN, TP, outcome_of
from reportgen.tasks import OUTCOMES

if TYPE_CHECKING:
    from reportgen.metrics.model_counts import Basis, ModelCounts
    from reportgen.stats.comparisons import Formula
    from reportgen.stats.sweep import Options

_OPERANDS = {name: one for one in label.METRICS for name in (one.name, *one.other_names)}
# TP, FP, FN and TN of some useful models, on which a formula shows its traits.
_PROBES = np.array(
    [[83, 31, 17, 871], [410, 97, 190, 1303], [47, 211, 7, 9001], [907, 13, 61, 277]], dtype=float
).T
_MISTAKES: tuple[Literal["fp", "fn"], ...] = ("fp", "fn")
# More cases than any audit has.
_HUGE = 1e9


@dataclass(frozen=True, kw_only=True)
class FormulaMetric(OwnMetric, LabelMetric):
    """Of one class against the rest. Its interval is the middle of its values on drawn tables."""

    written: str = field(compare=False)
    expression: Expression
    errs_by: Literal["fp", "fn"] | None

    needs: ClassVar[Needs] = "positive"
    has_class_values = True

    @property
    def definition(self) -> tuple[str, dict[str, Any]]:
        return "formula", {"formula": self.written, "name": self.name.replace("_", " ")}

    @property
    def only_error(self) -> Literal["fp", "fn"] | None:
        return self.errs_by

    def formula_in(self, basis: Basis) -> Formula:
        return lambda sums, four: self._value(four, basis.beta, sums)

    def _value(self, four: Floats, beta: float, sums: Sums | None = None) -> Floats:
        return self.expression.value(_operands(self.expression, four, beta, sums))

    def point(self, model: ModelCounts) -> float:
        four = model.tally.weight[:, model.basis.positive or 0]
        return float(self._value(four, model.basis.beta, model.matrix.sums))

    def measure(self, model: ModelCounts) -> Estimate | None:
        positive = model.basis.positive
        return None if positive is None else self._of_class(model, positive)

    def measure_classes(self, model: ModelCounts) -> dict[int, Estimate]:
        codes = model.codes if self.has_class_values else []
        return {code: self._of_class(model, code) for code in codes}

    def _of_class(self, model: ModelCounts, code: int) -> Estimate:
        basis, tally = model.basis, model.tally.of(code)
        if code == basis.positive:
            draws = model.draws
        elif model.is_drawn_by_stratum:
            draws = model.draws[::-1]
        else:
            draws = intervals.dirichlet_draws(tally, basis.confidence, model.fixed_mix)
        value, drawn = float(self._value(tally.weight, basis.beta)), self._value(draws, basis.beta)
        defined = drawn[~np.isnan(drawn)]
        # Ends that rest on a part of the plausible tables would be too close.
        if math.isnan(value) or len(defined) < basis.confidence * len(drawn):
            return self.estimate(value, None, self._why_undefined(tally.weight, basis.beta))
        interval = intervals.middle_of(defined, basis.confidence)
        if math.isclose(interval.low, interval.high):
            # Draws keep a class without cases empty, which is no ground for certainty.
            return self.estimate(value, None, "one_true_class")
        return self.estimate(value, interval)

    def _why_undefined(self, four: Floats, beta: float, sums: Sums | None = None) -> str:
        values = _operands(self.expression, four, beta, sums)
        for name, value in values.items():
            if np.isnan(value) and isinstance(operand := _OPERANDS[name], RatioMetric):
                return operand.undefined
        # A metric of the matrix is undefined only where its own formula divides by zero.
        by_zero = np.isnan([*values.values()]).any() or self.expression.divides_by_zero(values)
        return "divides_by_zero" if by_zero else "no_real_value"

    def at_thresholds(self, sweep: Options) -> Floats:
        return self.of_outcomes(sweep.outcomes, sweep.beta)

    def of_outcomes(self, four: Floats, beta: float) -> Floats:
        return self._value(four, beta)

    def slopes(self, four: Floats, beta: float) -> Floats:
        """What one more unit of weight in each outcome adds to it, at a fixed total weight."""
        total = four.sum(axis=0)
        moved = [
            self._value((four.T + 1e-7 * np.multiply.outer(total, one)).T / (1 + 1e-7), beta)
            for one in np.eye(4)
        ]
        return np.asarray(np.nan_to_num((moved - self._value(four, beta)) / (1e-7 * total)))

    def own_influence(self, model: ModelCounts, code: int | None) -> Influence:
        cells, code = model.by_bucket.decided, model.basis.positive if code is None else code
        assert code is not None
        each = self.slopes(model.tally.weight[:, code], model.basis.beta)
        outcome = outcome_of(cells.truth, cells.predicted, code)
        return Influence.of_cells(cells, each[outcome], model.fixed_mix)

    def class_buckets(self, model: ModelCounts) -> ClusterBuckets:
        return model.bucket_tally.of_slopes(self.slopes(model.tally.weight, model.basis.beta))


class MatrixFormula(FormulaMetric):
    """One that names a metric of the whole matrix, and so has no value for one class."""

    needs = "matrix"
    has_class_values = False

    def measure(self, model: ModelCounts) -> Estimate | None:
        if model.basis.task.flags_or_passes:
            return super().measure(model)
        if model.basis.positive is None and self.reads_one_class:
            return None
        value, four = self.point(model), model.tally.weight[:, model.basis.positive or 0]
        if math.isnan(value):
            return Estimate(
                undefined=self._why_undefined(four, model.basis.beta, model.matrix.sums)
            )
        return self.estimate(value, self._joined(model), "too_few_cases")

    def _joined(self, model: ModelCounts) -> Interval | None:
        """From each operand's own interval, and their correlations (Zou and Donner 2008)."""
        basis, names = model.basis, self.expression.names
        four = model.tally.weight[:, basis.positive or 0]
        values = _operands(self.expression, four, basis.beta, model.matrix.sums)
        value, moves, influences = self.point(model), [], []
        for name in names:
            operand = _OPERANDS.get(name) or formula_metric(name, name, "higher")
            assert isinstance(operand, LabelMetric)
            own = operand.measure(model)
            if own is None or own.low is None or own.high is None:
                return None
            ends = self.expression.value(values | {name: np.array([own.low, own.high])}) - value
            moves.append(np.sign(ends[1] - ends[0]) * np.array([-ends.min(), ends.max()]))
            influences.append(model.bucket_influences.on(operand.formula_in(basis)))
        down, up = intervals.joined_margins(model.by_bucket, np.array(influences), np.array(moves))
        return Interval(value - down, value + up, "joined_intervals")

    def at_thresholds(self, sweep: Options) -> Floats:
        def operand(name: str) -> Floats:
            if name in _OPERANDS:
                return _OPERANDS[name].at_thresholds(sweep)
            return np.asarray(sweep.outcomes[_PLACES[name]])

        return self.expression.value({name: operand(name) for name in self.expression.names})

    def own_influence(self, model: ModelCounts, code: int | None) -> Influence:
        return self.influence(model)


_PLACES: dict[str, int] = {name: place for place, name in enumerate(OUTCOMES)}


def _operands(
    expression: Expression, four: Floats, beta: float, sums: Sums | None = None
) -> dict[str, Floats]:
    """Without `sums`, there are two classes."""
    values: dict[str, Floats] = {}
    for name in expression.names:
        metric = _OPERANDS.get(name)
        if isinstance(metric, RatioMetric):
            values[name] = metric.ratio_at(beta).value(four)
        elif isinstance(metric, MatrixMetric):
            sums = two_class_sums(four) if sums is None else sums
            values[name] = metric.formula(sums)
        else:
            values[name] = four[_PLACES[name]]
    return values


def checked(written: str) -> Expression:
    """The formula's steps. Raises ValueError, with the cure, if it cannot be a metric."""
    expression, known = Expression.parsed(written), [*OUTCOMES, *_OPERANDS]
    for name in expression.names:
        if name not in known:
            hint = did_you_mean(name, known) or ""
            raise ValueError(
                f"unknown name {quote(name)}.{hint} A formula may use tp, fp, fn, tn and the "
                "metrics of the labels, such as recall and macro_f1."
            )
    if expression.overflows(_operands(expression, np.hstack([_PROBES, _PROBES * _HUGE]), 1.0)):
        raise ValueError("the result overflows: it is too large to hold. Use a smaller power.")
    if not expression.names:
        raise ValueError("the formula is a constant. Use tp, fp, fn, tn or a metric in it.")
    return expression


def _probed(expression: Expression, four: Floats = _PROBES) -> Floats:
    return expression.value(_operands(expression, four, 1.0))


def _gain_by_fewer(expression: Expression, mistake: Literal["fp", "fn"]) -> Floats:
    """Its sign, on each probe, when one such mistake is put right."""
    mended = _PROBES + np.array([[0, -1, 0, 1] if mistake == "fp" else [1, 0, -1, 0]]).T
    before, after = _probed(expression), _probed(expression, mended)
    return np.where(np.isclose(before, after, rtol=1e-9, atol=0), 0.0, np.sign(after - before))


def direction_of(expression: Expression) -> Literal["higher", "lower"] | None:
    """Which way it moves with fewer mistakes of either kind. None if that depends."""
    signs = {*_gain_by_fewer(expression, "fp"), *_gain_by_fewer(expression, "fn")} - {0.0}
    return "higher" if signs == {1.0} else "lower" if signs == {-1.0} else None


def formula_metric(
    name: str,
    written: str,
    better: Literal["higher", "lower"] | None,
    title: str | None = None,
    shown_as: Literal["percent", "number"] = "number",
) -> FormulaMetric:
    """With the traits that a built-in metric declares read off the formula itself."""
    expression = checked(written)
    operands = [_OPERANDS[name] for name in expression.names if name in _OPERANDS]

    def stays(factors: list[float]) -> bool:
        scaled = _probed(expression, _PROBES * np.array(factors)[:, None])
        return bool(np.allclose(scaled, _probed(expression), rtol=1e-9, atol=0, equal_nan=True))

    def is_defined(factors: list[float]) -> bool:
        return bool(np.isfinite(_probed(expression, _PROBES * np.array(factors)[:, None])).all())

    moved_by = [one for one in _MISTAKES if _gain_by_fewer(expression, one).any()]
    is_signed = expression.subtracts or any(one.lowest < 0 for one in operands)
    is_of_matrix = [isinstance(_OPERANDS.get(one), MatrixMetric) for one in expression.names]
    follows_majority = all(is_of_matrix) and all(one.averaged_by == "case" for one in operands)
    is_total = not stays([3, 3, 3, 3])
    return (MatrixFormula if any(is_of_matrix) else FormulaMetric)(
        name,
        title=title,
        written=" ".join(written.split()),
        expression=expression,
        errs_by=moved_by[0] if len(moved_by) == 1 else None,
        higher_is_better=(better or direction_of(expression)) == "higher",
        lowest=-math.inf if is_signed else 0.0,
        highest=math.inf,
        shown_as=shown_as,
        within="sides" if stays([3, 1, 3, 1]) and not is_total else None,
        averaged_by="case" if follows_majority else None,
        reads_one_class=not all(is_of_matrix),
        # Each probe's flagged cases, and its others, with their true classes swapped.
        reads_truth=not np.allclose(
            _probed(expression, _PROBES[[FP, TP, TN, FN]]), _probed(expression), rtol=1e-9, atol=0
        ),
        is_total=is_total,
        works_without_positives=is_defined([0, 1, 0, 1]) and "fn" not in moved_by,
        changes_relatively=shown_as == "number",
    )
