"""All that can be measured of test data whose outcomes are pending.

Its cells hold each answer in the place of the truth. Only what is the same under any truth is
copied out of their evaluations.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from reportgen.analyses import facts
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.expected import expected_of
from reportgen.analyses.groups.fairness import todays_treatments
from reportgen.analyses.groups.slices import too_small_slices
from reportgen.analyses.requirements import judge_rule
from reportgen.groupings import BY_PERIOD, OTHER
from reportgen.metrics.unlabelled import needs_truth
from reportgen.result import (
    Estimate,
    Evaluation,
    Facts,
    Measurements,
    Provenance,
    RequirementResult,
)
from reportgen.result.figures import Figures
from reportgen.result.validation import Shift
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.requirements import Requirement
from reportgen.spec.stored import edition_of, stored_spec
from reportgen.tables.counts import Counts, Reduction
from reportgen.tables.expectation import ScoreTransfer


def _without_truth(context: Context) -> list[str]:
    return [name for name, metric in context.registry.items() if not needs_truth(metric)]


def _evaluated(context: Context, groups: Mapping[str, Counts]) -> dict[str, Evaluation]:
    return {
        name: evaluate(context, one, only=_without_truth(context)) for name, one in groups.items()
    }


def _stored(evaluation: Evaluation) -> Evaluation:
    return Evaluation(
        cases=evaluation.cases,
        weight=evaluation.weight,
        confusion={},
        outcomes=None,
        metrics=evaluation.metrics,
        per_class={},
        cost=None,
        clusters=evaluation.clusters,
    )


def _all_stored(groups: Mapping[str, Evaluation]) -> dict[str, Evaluation]:
    return {name: _stored(one) for name, one in groups.items()}


def _unjudged(context: Context, rule: Requirement) -> RequirementResult:
    code, grouping = context.class_of(rule), context.grouping_of(rule)
    return RequirementResult(
        metric=rule.metric,
        status="pending",
        id=rule.id,
        min=rule.min,
        max=rule.max,
        of_class=None if code is None else context.classes.names[code],
        each=None if grouping is None else grouping.name,
        each_class=rule.each_class,
        evidence=rule.evidence,
        estimate=Estimate(undefined="pending"),
        bar_inside_interval=False,
        waiver=rule.waive,
        against=rule.against,
    )


def measure_pending(
    priced: Context,
    counted: Reduction,
    shift: Shift | None,
    transfer: ScoreTransfer | None,
    as_of: date,
    provenance: Provenance,
) -> Measurements:
    context = replace(priced, prices=None).with_weighting_of(counted.test)
    spec, classes, groups = context.spec, context.classes, counted.groups
    overall = evaluate(context, counted.test, only=_without_truth(context))
    if shift or "psi" in overall.metrics:
        overall.metrics["psi"] = shift.psi if shift else Estimate(undefined="no_baseline")
    slices = {one.name: _evaluated(context, groups[one]) for one in slice_groupings(spec)}
    periods = {name: one for name, one in groups.get(BY_PERIOD, {}).items() if name != OTHER}

    def judged(rule: Requirement) -> RequirementResult:
        if rule.against or needs_truth(context.registry[rule.metric]):
            return _unjudged(context, rule)
        grouping = context.grouping_of(rule)
        own = slices.get(grouping.name, {}) if grouping else {}
        return judge_rule(context, rule, overall, own, groups, as_of)

    data = {role: facts.data_facts(ledger) for role, ledger in counted.ledgers.items()}
    return Measurements(
        name=spec.name or "report",
        edition=edition_of(spec, as_of),
        as_of=as_of,
        vars={name: value for name, value in stored_spec(spec).vars.items() if value is not None},
        classes=classes.names,
        positive_class=None if classes.positive is None else classes.names[classes.positive],
        headline=list(overall.metrics),
        rows=data["test"].rows,
        overall=_stored(overall),
        answer_shares={name: one.metrics["flag_rate"] for name, one in overall.per_class.items()},
        expected=transfer and expected_of(priced, transfer),
        majority_class="",
        majority_baseline={},
        most_confused=[],
        requirements=list(map(judged, spec.requirements)),
        baseline_breaks={},
        fairness=todays_treatments(context, groups),
        thresholds=None,
        production=None,
        slices={name: _all_stored(by_value) for name, by_value in slices.items()},
        periods=_all_stored(_evaluated(context, periods)),
        previous=None,
        challengers={},
        data=data,
        facts=Facts(
            mismatched_decisions=facts.mismatched_decisions(counted.test),
            repeated_ids=counted.repeated_ids,
            ids_that_repeat=counted.ids_that_repeat,
            too_small=too_small_slices(context, slices),
            shift=shift,
        ),
        provenance=provenance,
        spec=spec,
        figures=Figures(),
    )
