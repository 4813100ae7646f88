"""Today's decisions, against which every option is judged."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from reportgen.analyses.context import Context
from reportgen.analyses.contrast import reweighted
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups.fairness import treatments
from reportgen.analyses.options import against, harms, margins, shortfalls
from reportgen.analyses.options.changes import keeping_standards
from reportgen.analyses.options.shortfalls import Shortfalls
from reportgen.analyses.options.strata import keeping_strata
from reportgen.analyses.production import production_factors
from reportgen.analyses.requirements import judge_counts, judge_difference
from reportgen.analyses.sampling import handful_among
from reportgen.arrays import Floats
from reportgen.metrics import differences
from reportgen.metrics.differences import Estimates
from reportgen.metrics.model_counts import ModelCounts
from reportgen.result import Difference, Estimate, Evaluation, RequirementResult
from reportgen.result.judgements import ITSELF
from reportgen.result.options import CAPACITY, Decisions, Option, Target
from reportgen.scales import ScoreScale
from reportgen.spec.amendments import Change, amend
from reportgen.spec.requirements import PREVIOUS, Requirement
from reportgen.spec.rules.validation import risk_threshold
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts, Groups

# The chance of a miss on fresh cases, from which a pass is no promise.
_TOSS_UP = 0.3
_UNMEASURED = Estimate(undefined="not_of_option")


class OtherScores(NamedTuple):
    """What a paired test of another model's scores against today's needs."""

    todays: Counts
    auc_variance: float | None
    joint: Sequence[Cells]


@dataclass(frozen=True)
class Decided:
    """The test cases, as an option decides them."""

    # The audit's own, or its `against_rest`.
    context: Context
    counts: Counts
    groups: Groups
    # With today's answer as `predicted`, and the option's as `alternative`.
    pairs: Cells | None = None
    # Where its scores are other than today's.
    scale: ScoreScale | None = None
    # Whether those are in today's order in every source, and so are as stable as today's.
    keeps_order: bool = False
    # With these, the metrics of the scores are compared too.
    scores: OtherScores | None = None
    # Once they are measured, at the mix of real use: its metrics, and those less today's.
    in_use: Estimates = field(default_factory=dict)
    from_today: Mapping[str, Difference] = field(default_factory=dict)


def saving_of(per_case: Difference, weight: float) -> Estimate:
    """From an option's cost for each case, less today's."""
    assert per_case.value is not None and per_case.low is not None and per_case.high is not None
    ends = per_case.value, per_case.high, per_case.low
    # Dividing by the weight, and multiplying again, leaves noise in the last digits.
    value, low, high = (float(f"{0.0 - end * weight:.12g}") for end in ends)
    return Estimate(value=value, low=min(low, value), high=max(high, value), method=per_case.method)


def _alerts(context: Context, evaluation: Evaluation) -> float:
    if context.task.has_label_sets:
        return sum(one.outcomes.tp + one.outcomes.fp for one in evaluation.per_class.values())
    return evaluation.outcomes.tp + evaluation.outcomes.fp if evaluation.outcomes else 0.0


def _decisions(evaluation: Evaluation) -> Decisions:
    cost = evaluation.cost
    return Decisions(
        cost=cost.total if cost else None,
        by_outcome=cost.by_outcome if cost else None,
        outcomes=evaluation.outcomes,
        metrics=evaluation.metrics,
    )


def _is_measured(context: Context, rule: Requirement, whole: Evaluation) -> bool:
    """Each class has a recall, though without a positive class the whole has none."""
    if rule.each_class or rule.of_class is not None:
        return any(rule.metric in one.metrics for one in whole.per_class.values())
    return rule.metric in whole.metrics and context.registry[rule.metric].needs != "baseline"


@dataclass(frozen=True)
class Today:
    context: Context
    overall: Evaluation
    requirements: list[RequirementResult]
    in_production: Evaluation | None
    as_of: date

    @property
    def in_use(self) -> Evaluation:
        return self.in_production or self.overall

    @cached_property
    def shortfalls(self) -> Shortfalls:
        live = self.in_production.metrics if self.in_production else None
        return self._missed(self.requirements, self.overall, live)

    def keeps(self, target: Target) -> bool:
        """Whether today's estimate holds the bound: in real use, where it has one there."""
        if target == CAPACITY:
            return (CAPACITY, "") not in self.shortfalls
        rule, metrics = self.requirements[target], self.in_production and self.in_production.metrics
        live = shortfalls.in_real_use(self.context, rule, metrics or {})
        if live is not None:
            return (target, None) not in self.shortfalls
        return rule.status != "fail" and rule.estimate.value is not None

    def on_test(self) -> "Today":
        """As if the test data had the mix of real use."""
        return replace(self, in_production=None)

    def option(
        self,
        decided: Decided,
        change: Change | None,
        objective: str | None = None,
        whole: Evaluation | None = None,
    ) -> Option:
        """Judges those decisions against today's.

        `change` has the spec keys that would decide so, and `objective` is the metric by which they
        were chosen. `whole` is the evaluation of their counts, where that is at hand.
        """
        standards = (one for of in self.context.standards.values() for one in of.values())
        if any(decided.counts is one.counts for one in standards):
            # Its keys would compare that model with itself.
            change = None
        if change is not None and not decided.keeps_order:
            change = keeping_strata(self.context.spec, keeping_standards(self.context.spec, change))
        amendment = None if change is None else amend(self.context.spec, change)
        context, counts = decided.context, decided.counts
        if amendment:
            context = replace(context, risk_threshold=risk_threshold(amendment.spec))
        only = self._settled_by(decided)
        whole = whole or evaluate(context, counts, score_scale=decided.scale, only=only)
        live = self.at_mix_of_use(replace(decided, context=context), whole, only)
        factors = self._factors(decided)
        changes = self.differences(decided, live)
        # As an audit of these decisions alone would see their weights.
        decided = replace(decided, context=context.with_weighting_of(counts))
        in_use = None if factors is None else self._in_real_use(decided, live)
        decided = replace(decided, in_use=live.metrics, from_today=changes)
        judged = [self._judged(decided, whole, i, in_use) for i in range(len(self.requirements))]
        missed = self._missed(judged, whole, in_use)
        meets = self._newly_met(judged, missed)
        per_case = changes.get("cost_per_case") if live.cost else None
        return Option(
            **dict(_decisions(whole)),
            change=amendment.change if amendment else None,
            confusion=whole.confusion,
            requirements=[one.status for one in judged],
            saving=per_case and saving_of(per_case, self.in_use.weight),
            in_production=None if factors is None else _decisions(live),
            objective=objective,
            differences=changes,
            more_alerts=_alerts(context, live) - _alerts(self.context, self.in_use),
            judged=judged,
            meets=meets,
            narrowly=margins.without_margin(
                context, {one: self._risk(decided, whole, one) for one in meets}
            )
            + self._put_at_risk(decided, whole, judged),
            misses=shortfalls.targets_in(missed),
            worsens=shortfalls.worsened(self.shortfalls, missed),
            harms=harms.of_classes(self.context, self.overall, whole),
            fairness=treatments(context, decided.groups),
            rests_on=decided.pairs and handful_among(context, decided.pairs, "alternative"),
        )

    def at_mix_of_use(
        self, decided: Decided, whole: Evaluation, only: Collection[str]
    ) -> Evaluation:
        if (factors := self._factors(decided)) is None:
            return whole
        context, scale = decided.context, decided.scale
        at_mix = reweighted(context, decided.counts, factors)
        return evaluate(context, at_mix, score_scale=scale, fixed_mix=True, only=only)

    def _put_at_risk(
        self, decided: Decided, whole: Evaluation, judged: list[RequirementResult]
    ) -> list[Target]:
        """The targets that today's decisions clearly meet, and these would only just."""
        return [
            index
            for index, (now, then) in enumerate(zip(self.requirements, judged, strict=True))
            if now.status == then.status == "pass" and self.keeps(index)
            if then.bar_inside_interval and not now.bar_inside_interval
            if self._risk(decided, whole, index) > _TOSS_UP
        ]

    def _in_real_use(self, decided: Decided, live: Evaluation) -> Estimates:
        """Today's scores are as good, or as bad, however they are cut."""
        if decided.scale is not None:
            return live.metrics
        today = self.in_use.metrics
        return live.metrics | {
            name: today[name] for name in today if self.context.registry[name].judges_scores
        }

    def _missed(
        self, results: list[RequirementResult], whole: Evaluation, in_use: Estimates | None
    ) -> Shortfalls:
        """What decisions cannot be judged on does not count against them."""
        counted = {
            index: result
            for index, result in enumerate(results)
            if result.estimate != _UNMEASURED
            and not self.context.spec.requirements[index].waived_on(self.as_of)
        }
        return shortfalls.shortfalls_of(self.context, counted, whole.metrics, in_use)

    def _is_collapsed(self, decided: Decided) -> bool:
        """Whether it only flags or passes, though the audit has more than two classes."""
        return decided.context.task != self.context.task

    def _settled_by(self, decided: Decided) -> Collection[str]:
        if not self._is_collapsed(decided):
            return self.context.registry
        return [
            name
            for name, one in self.context.registry.items()
            if self.context.task.settled_by_flags(one)
        ]

    def _factors(self, decided: Decided) -> Floats | None:
        if self.in_production is None:
            return None
        return production_factors(decided.context, decided.counts.cells)

    def differences(self, decided: Decided, live: Evaluation) -> dict[str, Difference]:
        """From today's, at the mix of real use, as `live` is."""
        if decided.pairs is None:
            return {}
        factors, scores, today = self._factors(decided), decided.scores, self.in_use.metrics
        # Today's weighting, since it knows how the cases were sampled.
        context = self.context.against_rest() if self._is_collapsed(decided) else self.context

        def at_mix(cells: Cells) -> Cells:
            return cells if factors is None else cells.reweighted(factors)

        def model(basis: Context, counts: Counts, scale: ScoreScale) -> ModelCounts:
            counts = counts if factors is None else reweighted(basis, counts, factors)
            return ModelCounts(basis, counts, score_scale=scale)

        pairs = at_mix(decided.pairs)
        if scores is None or decided.scale is None:
            moved = {
                key: one
                for key, one in live.metrics.items()
                if not context.registry[key].judges_scores
            }
            return differences.paired(context, pairs, today, moved)
        ours = model(context, scores.todays, context.scale)
        models = ours, model(decided.context, decided.counts, decided.scale)
        joint = [at_mix(cells) for cells in scores.joint]
        return differences.paired(
            context, pairs, today, live.metrics, scores.auc_variance, models, joint
        )

    def _judged(
        self, decided: Decided, whole: Evaluation, index: int, live: Estimates | None
    ) -> RequirementResult:
        rule, today = self.context.spec.requirements[index], self.requirements[index]
        metric, context, scale = self.context.registry[rule.metric], decided.context, decided.scale
        if metric.judges_scores and scale is None:
            return today
        if metric.needs == "baseline" and decided.keeps_order:
            return today
        is_settled = not self._is_collapsed(decided) or shortfalls.is_about_positive(
            self.context, rule
        )
        if today.status == "skipped":
            return today
        if rule.against and is_settled and (difference := self._against(decided, rule, today)):
            return judge_difference(context, rule, self.as_of, difference)
        is_measured = metric.compares_groups or _is_measured(context, rule, whole)
        if rule.against or not (is_settled and is_measured):
            status = "waived" if rule.waived_on(self.as_of) else "inconclusive"
            unknown = {"estimate": _UNMEASURED, "parts": [], "together": None}
            return today.model_copy(update={"status": status, **unknown})
        return judge_counts(context, rule, decided.counts, decided.groups, self.as_of, live, scale)

    def _against(
        self, decided: Decided, rule: Requirement, today: RequirementResult
    ) -> Estimate | None:
        """Its value less the other model's. None where its change would move that model too."""
        standard, own = self.context.standard_of(rule), decided.in_use.get(rule.metric)
        if standard is None or own is None:
            return None
        if decided.counts is standard.counts:
            return ITSELF
        if decided.keeps_order and own == self.in_use.metrics.get(rule.metric):
            return today.estimate
        if decided.keeps_order and rule.against == PREVIOUS:
            return None
        if standard.follows_cut and decided.scale is None and decided.pairs is not None:
            return None
        step = decided.from_today.get(rule.metric)
        return against.difference_of(decided.context, rule.metric, standard, own, step)

    def _newly_met(self, judged: list[RequirementResult], missed: Shortfalls) -> list[Target]:
        """A target that is only unproven today wants more cases, not a cut fitted to these."""
        still_missed = shortfalls.targets_in(missed)
        return [
            one
            for one in shortfalls.targets_in(self.shortfalls)
            if one not in still_missed
            and (one == CAPACITY or (judged[one].status == "pass" and not self.keeps(one)))
        ]

    def _risk(self, decided: Decided, whole: Evaluation, target: Target) -> float:
        """The chance that fresh cases miss the target: at the test data's mix, or in real use."""
        context, counts = decided.context.with_safety_margin(), decided.counts
        risk, live, factors = 0.0, None, self._factors(decided)
        is_capacity = target == CAPACITY
        (rule,) = (
            margins.capacity_rules(self.context.spec)
            if target == CAPACITY
            else [self.context.spec.requirements[target]]
        )
        if factors is not None:
            counts = reweighted(context, counts, factors)
        if factors is not None or is_capacity:
            at_mix, only = factors is not None, [rule.metric]
            live = evaluate(context, counts, score_scale=decided.scale, fixed_mix=at_mix, only=only)
        in_use = live.metrics.get(rule.metric) if live else None
        if target != CAPACITY:
            careful = replace(decided, context=context)
            result = self._judged(careful, whole, target, live.metrics if live else None)
            parts = [part.estimate for part in result.parts if part.status != "skipped"]
            risk = sum(
                margins.risk_of_estimate(context, rule, one) for one in parts or [result.estimate]
            )
            in_use = shortfalls.in_real_use(self.context, result, live.metrics if live else {})
        return max(risk, margins.risk_of_estimate(context, rule, in_use) if in_use else 0.0)
