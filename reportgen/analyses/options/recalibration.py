"""The option that corrects the probabilities, and moves the cuts so that no decision changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses import plan
from reportgen.analyses.context import Context
from reportgen.analyses.facts import calibration_of
from reportgen.analyses.options.changes import with_challengers_cuts
from reportgen.analyses.options.cuts import Advised, Advising
from reportgen.analyses.options.today import Decided, Today
from reportgen.analyses.production import scores_in_use
from reportgen.analyses.thresholds.choice import source_of
from reportgen.metrics import clustered
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result.recalibration import RECALIBRATION, Recalibration
from reportgen.scales import ScoreScale
from reportgen.spec.amendments import Amendment, Change, amend, with_key
from reportgen.spec.answers import has_logged_answer, named_metrics, tested_columns
from reportgen.spec.models import Spec
from reportgen.spec.recalibration import Recalibrate
from reportgen.spec.rules.validation import reads_risks
from reportgen.spec.thresholds import ThresholdByRisk, ThresholdOnLoss
from reportgen.stats import risks
from reportgen.stats.significance import is_significant
from reportgen.stats.sweep import shortest_threshold
from reportgen.tables.counts import Alternative, Counts, Reduction, ScoreTable
from reportgen.tables.requests import CountRequest

# As shares of a cut's size: what an engine's rounding may move a score by; how near the next score
# is taken to be where the table hides it; and how far a cut may move to be shorter.
_ROUNDING, _UNSEEN_GAP, _LEEWAY = 1e-12, 1e-9, 1e-3


@dataclass(frozen=True)
class _Move:
    """From today's scores to the recalibrated ones."""

    scale: ScoreScale
    # Of the test data, today.
    table: ScoreTable
    today: Recalibrate
    line: Recalibrate
    # Where the likelier class is the answer: whether one half counts as positive.
    flags_a_tie: bool

    def score(self, internal: float) -> float:
        slope = self.line.slope / self.today.slope
        intercept = self.line.intercept - slope * self.today.intercept
        return self.scale.recalibrated(internal, slope, intercept)

    def cut(self, cut: float, sign: float) -> float:
        """A short number that the same cases reach, where `sign` × the score reaches it."""
        scale, table = self.scale, self.table
        if scale.is_share and cut in (0, scale.certainty):
            return cut

        def moved(signed: float) -> float:
            return sign * scale.for_user(self.score(scale.internal(sign * signed)))

        at, ends = sign * cut, sign * scale.for_user(np.array([table.lowest, table.highest]))
        tops = ends.max(axis=0)[ends.min(axis=0) < at]
        to = moved(at)
        size = min(abs(to), scale.certainty - abs(to)) if scale.is_share else 1.0
        below = to - _LEEWAY * size
        if len(tops):
            nearest = moved(float(tops.max())) if tops.max() < at else to - _UNSEEN_GAP * size
            below = max(below, nearest)
        margin = _ROUNDING * max(abs(to), size)
        return 0.0 + sign * shortest_threshold(to - margin, below + margin)

    def flags_from(self, cut: object) -> object:
        return self.cut(cut, self.scale.internal(1.0)) if isinstance(cut, float) else cut

    def loss(self, at_least: float) -> float:
        """No amount flags the very same cases, so it grows as the mean risk does."""
        table, scale = self.table, self.scale
        weight = table.positive["weight"] + table.negative["weight"]
        middles = ((table.lowest + table.highest) / 2).tolist()
        before, after = (
            np.sum(weight * [scale.risk(score) for score in scores])
            for scores in (middles, map(self.score, middles))
        )
        return float(f"{at_least * after / before:.3g}")


def _moved_threshold(spec: Spec, move: _Move) -> object:
    rule, tested = spec.threshold, tested_columns(spec)
    if isinstance(rule, ThresholdOnLoss):
        return {"times": rule.times, "at_least": move.loss(rule.at_least)}
    if isinstance(rule, ThresholdByRisk):
        values = {value: move.flags_from(cut) for value, cut in rule.values.items()}
        default = {} if rule.default is None else {"default": move.flags_from(rule.default)}
        return {"by": rule.by, "values": values, **default}
    is_likeliest = not (has_logged_answer(tested) or (spec.hand_over and spec.hand_over.between))
    if rule is None and is_likeliest:
        return move.flags_from(0.5 if move.flags_a_tie else 0.5 + _UNSEEN_GAP)
    return move.flags_from(rule) if isinstance(rule, float) else None


def _amended(spec: Spec, other: Amendment, move: _Move) -> Amendment | None:
    """The other change with the recalibration, and each cut of its spec on the new scale."""
    cuts, change = other.spec, {"recalibrate": move.line.model_dump()} | other.change
    # The confidence of the two answers moves apart, so no one number would cut it as before.
    if cuts.hand_over and cuts.hand_over.below is not None:
        return None
    if (threshold := _moved_threshold(cuts, move)) is not None:
        change = with_challengers_cuts(spec, change | {"threshold": threshold})
    if cuts.hand_over and cuts.hand_over.between:
        band = [move.flags_from(end) for end in cuts.hand_over.between]
        change = with_key(change, ("hand_over", "between"), band)
    if cuts.score_bands and cuts.score_bands.edges:
        edges = [move.cut(edge, 1.0) for edge in cuts.score_bands.edges]
        change = with_key(change, ("score_bands", "edges"), edges)
    return amend(spec, change)


def _joint_changes(spec: Spec, advised: Advised, move: _Move) -> dict[str, Change]:
    joint = {}
    for way, option in advised.options.items():
        other = None if option.change is None else amend(spec, option.change)
        is_exact = other and not isinstance(other.spec.threshold, ThresholdOnLoss)
        if other and is_exact and (both := _amended(spec, other, move)):
            joint[way] = both.change
    return joint


def _flags_a_tie(context: Context, test: Counts, table: ScoreTable) -> bool:
    flagged = test.cells.total("weight", test.cells.predicted == context.positive)
    from_half = (table.positive["weight"] + table.negative["weight"])[table.lowest >= 0.5].sum()
    return bool(np.isclose(flagged, from_half, rtol=1e-9, atol=0))


def _is_clearly_off(context: Context, test: Counts) -> bool:
    settings = context.spec.checks.miscalibration
    is_remixed = context.spec.production_prevalence is not None
    model = ModelCounts(
        context, scores_in_use(context, test), score_scale=context.scale, fixed_mix=is_remixed
    )
    level = clustered.measure(METRICS["observed_expected"], model)
    if level and risks.is_far_off(level.low, level.high):
        return True
    return any(
        is_significant(one.p_value, settings.alpha)
        and not settings.tolerates(one.ece, one.relative_error)
        for one in calibration_of(model, lambda of: clustered.widening_of(of, model).factor)
    )


def _fitted(context: Context, counts: Counts, today: Recalibrate) -> Recalibrate | None:
    """Composed with today's, and rounded."""
    table = scores_in_use(context, counts).scores
    if table is None:
        return None
    fit = risks.recalibration(table, context.scale, context.confidence, today.slope)
    if fit is None:
        return None
    slope, intercept = fit
    intercept = round(intercept + slope / today.slope * today.intercept, 2) + 0.0
    # The amendment validates it.
    line = Recalibrate.model_construct(slope=slope, intercept=intercept)
    return None if (slope, intercept) == (today.slope, today.intercept) else line


def _matters(spec: Spec) -> bool:
    settings = spec.checks.miscalibration
    is_named = any(
        spec.registry[name].needs in ("probability", "risk") for name in named_metrics(spec)
    )
    return settings.enabled and (is_named or reads_risks(spec) or settings.severity == "fail")


def with_recalibration(
    advising: Advising,
    context: Context,
    counted: Reduction,
    count_under: Callable[[Spec, CountRequest], Alternative],
) -> Advising:
    """Only where the probabilities matter, and are clearly off, are the rows counted again."""
    spec, table = context.spec, counted.test.scores
    if table is None or "risk" not in table.positive or counted.test.class_scores:
        return advising
    # Other decisions would leave other cases without an outcome.
    is_unknowable = context.knows_only_passed and isinstance(spec.threshold, ThresholdOnLoss)
    if is_unknowable or not _matters(spec):
        return advising
    (role, source), today = source_of(counted), spec.recalibrate or Recalibrate()
    line = _fitted(context, source, today) if _is_clearly_off(context, counted.test) else None
    if line is None:
        return advising
    move = _Move(context.scale, table, today, line, _flags_a_tie(context, counted.test, table))
    if (amendment := _amended(spec, Amendment({}, spec), move)) is None:
        return advising
    request = plan.first_pass(amendment.spec, context.classes).test
    request = replace(request, groupings=plan.judged_groupings(spec))
    after = count_under(amendment.spec, request)
    is_same = bool(np.all(after.pairs.predicted == after.pairs.keys["alternative"]))
    pairs = None if is_same else after.pairs
    decided = Decided(context, after.counts, after.groups, pairs, context.scale, keeps_order=True)

    def advise(judge: Today) -> Advised:
        advised, option = advising.advise(judge), judge.option(decided, amendment.change)
        option.recalibration = Recalibration(
            slope=line.slope,
            intercept=line.intercept,
            fitted_on=role,
            keeps_decisions=is_same,
            joint_changes=_joint_changes(spec, advised, move),
        )
        return replace(advised, options={**advised.options, RECALIBRATION: option})

    return advising._replace(advise=advise)
