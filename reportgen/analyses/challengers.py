"""Each challenger against today's model: as it decides, and at another cut."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import JsonValue

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.options import harms
from reportgen.analyses.options.changes import to_challenger
from reportgen.analyses.options.today import Decided, OtherScores, Today
from reportgen.analyses.verdicts import weigh
from reportgen.arrays import Ints
from reportgen.metrics.estimates import amount
from reportgen.result import Comparison, Difference, Estimate, Evaluation
from reportgen.result.evaluation import InProduction, Swap, Swaps, Weighing
from reportgen.result.options import CHALLENGER, Option, metrics_of
from reportgen.spec.models import Spec
from reportgen.spec.scores import scale_of
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Alternative, Recut, Reduction

_PRICE = "price_per_1000"


def _swaps(context: Context, pairs: Cells) -> Swaps | None:
    """Among the cases that both models decide."""
    if context.positive is None or context.knows_only_passed:
        return None
    ours, theirs = (context.answer(pairs, key) for key in ("predicted", "alternative"))
    is_decided, is_positive = (ours != HANDED) & (theirs != HANDED), pairs.truth == context.positive

    def swapped(flags: Ints, passes: Ints) -> Swap:
        rows = is_decided & (flags == context.positive) & (passes != context.positive)
        cases, positives = (pairs.total("weight", among) for among in (rows, rows & is_positive))
        return Swap(cases=amount(cases), positives=amount(positives))

    return Swaps(newly_flagged=swapped(theirs, ours), newly_passed=swapped(ours, theirs))


class _Measured(NamedTuple):
    evaluation: Evaluation
    on_test: dict[str, Difference]
    option: Option
    swaps: Swaps | None

    def compared(self, spec: Spec, weighing: Weighing) -> Comparison:
        option, live = self.option, self.option.in_production
        return Comparison(
            **dict(weighing),
            evaluation=self.evaluation,
            differences=self.on_test,
            in_production=live
            and InProduction(metrics=live.metrics, differences=option.differences),
            threshold=option.cuts[0] if option.cuts else None,
            band_to=option.cuts[1] if option.cuts[1:] else None,
            newly_broken=metrics_of(spec, option.worsens),
            swaps=self.swaps,
        )


def _more_fees(today: Today, option: Option) -> float | None:
    """What its answers cost beyond today's. None for costs in points, which no fee adds to."""
    costs = today.context.spec.costs
    ours, theirs = (
        one.metrics.get(_PRICE, Estimate()).value for one in (today.in_use, option.in_use)
    )
    if not (costs and costs.currency and option.saving) or ours is None or theirs is None:
        return None
    return (theirs - ours) * today.in_use.weight / 1000


def as_decided(
    context: Context, spec: Spec, name: str, other: Alternative, scores: OtherScores | None
) -> Decided:
    theirs = replace(context, weighting=context.weighting and context.weighting.of_other_models())
    scale = scale_of(spec, spec.challengers[name])
    return Decided(theirs, other.counts, other.groups, other.pairs, scale, scores=scores)


def _measured(
    today: Today, spec: Spec, name: str, other: Alternative, scores: OtherScores | None
) -> _Measured:
    context = today.context
    decided = as_decided(context, spec, name, other, scores)
    evaluation = evaluate(decided.context, other.counts, score_scale=decided.scale)
    option = today.option(decided, to_challenger(spec, name), whole=evaluation)
    option.more_fees, on_test = _more_fees(today, option), option.differences
    if option.in_production:
        on_test = today.on_test().differences(decided, evaluation)
    return _Measured(evaluation, on_test, option, _swaps(context, other.pairs))


def _written(spec: Spec, name: str, cut: Recut) -> list[float]:
    """In the order and the units of the spec's own key."""
    if cut.on == "top_probability":
        return [cut.threshold]
    scale = scale_of(spec, spec.challengers[name])
    return sorted(
        scale.for_user(end) for end in (cut.threshold, cut.handed_from) if end is not None
    )


def _at_cut(today: Today, name: str, cut: Recut, other: Alternative, own: _Measured) -> _Measured:
    """The challenger at another cut. What judges its scores is copied from `own`."""
    spec, ends = today.context.spec, _written(today.context.spec, name, cut)
    keys: dict[str, object] = {"prediction": None, "top": None} if cut.on == "score" else {}
    if cut.aim != "hand_over":
        keys["threshold"] = ends[0]
    moved = {name: spec.challengers[name].model_copy(update=keys)}
    found = _measured(today, spec.model_copy(update={"challengers": moved}), name, other, None)
    if cut.aim == "hand_over" and found.option.change is not None:
        rule: JsonValue = {"between": [*ends]} if cut.on == "score" else {"below": ends[0]}
        found.option.change |= {"hand_over": rule}
    for changes, known in (
        (found.on_test, own.on_test),
        (found.option.differences, own.option.differences),
    ):
        changes |= {
            metric: one
            for metric, one in known.items()
            if today.context.registry[metric].judges_scores
        }
    found.option.cuts = [*ends]
    return found


def _needs_other_cut(comparison: Comparison, own: Option, recut: Option) -> bool:
    def is_worth_it(one: Comparison | None, option: Option) -> bool:
        return bool(one and one.verdict == "better" and not (one.is_slight or option.worsens))

    is_nearer = (len(recut.misses), len(recut.narrowly)) < (len(own.misses), len(own.narrowly))
    if recut.meets and not recut.worsens and is_nearer:
        return True
    meets_more = not own.worsens and set(own.meets) - set(own.narrowly) - set(recut.meets)
    if meets_more or is_worth_it(comparison, own):
        return False
    return is_worth_it(comparison.at_flag_rate, recut)


def with_challengers(
    today: Today, counted: Reduction
) -> tuple[dict[str, Comparison], dict[str, Option]]:
    spec, own = today.context.spec, {}
    for name, other in counted.challengers.items():
        scores = OtherScores(counted.test, other.auc_variance, other.joint_scores)
        own[name] = _measured(today, spec, name, other, scores)
    recut = {name: _at_cut(today, name, *at, own[name]) for name, at in counted.recut.items()}
    changes = [one.option.differences for one in (*own.values(), *recut.values())]
    weighings = iter(weigh(today.context, today.in_use.metrics, changes, today.overall.cases))
    comparisons = {name: one.compared(spec, next(weighings)) for name, one in own.items()}
    options = {}
    for name, comparison in comparisons.items():
        option = own[name].option
        comparison.fairness, option.objective = option.fairness, comparison.judged_on
        if name in recut:
            comparison.at_flag_rate = recut[name].compared(spec, next(weighings))
            comparison.at_flag_rate.cut_for = counted.recut[name][0].aim
            if _needs_other_cut(comparison, option, recut[name].option):
                option = recut[name].option
                option.objective = comparison.at_flag_rate.judged_on
        other = counted.recut[name][1] if option.cuts else counted.challengers[name]
        option.harms += harms.of_slices(today.context, counted.groups, other.groups)
        option.harms.sort(key=lambda harm: (harm.since is None, harm.today - harm.then))
        options[CHALLENGER + name] = option
    return comparisons, options
