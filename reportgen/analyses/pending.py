"""All that can be measured of test data whose outcomes are pending.

Its cells hold each answer in the place of the truth. Only what is the same under any truth is
copied out of their evaluations.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from reportgen.analyses import facts
from reportgen.analyses.assemble import add_psi, measurements
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.expected import expected_of
from reportgen.analyses.groups.slices import periods_in, too_small_slices
from reportgen.analyses.requirements import judge
from reportgen.metrics.unlabelled import needs_truth
from reportgen.result import Evaluation, Facts, Measurements, Provenance
from reportgen.result.figures import Figures
from reportgen.result.validation import Shift
from reportgen.spec.groupings import slice_groupings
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


def measure_pending(
    priced: Context,
    counted: Reduction,
    shift: Shift | None,
    transfer: ScoreTransfer | None,
    as_of: date,
    provenance: Provenance,
) -> Measurements:
    context = replace(priced, prices=None).with_weighting_of(counted.test)
    spec, groups = context.spec, counted.groups
    overall = evaluate(context, counted.test, only=_without_truth(context))
    add_psi(overall, shift)
    slices = {one.name: _evaluated(context, groups[one]) for one in slice_groupings(spec)}
    return measurements(
        context,
        counted,
        as_of,
        provenance,
        headline=list(overall.metrics),
        overall=_stored(overall),
        answer_shares={name: one.metrics["flag_rate"] for name, one in overall.per_class.items()},
        expected=transfer and expected_of(priced, transfer),
        majority_class="",
        majority_baseline={},
        most_confused=[],
        requirements=judge(context, overall, slices, groups, as_of),
        baseline_breaks={},
        thresholds=None,
        production=None,
        slices={name: _all_stored(by_value) for name, by_value in slices.items()},
        periods=_all_stored(_evaluated(context, periods_in(groups))),
        previous=None,
        challengers={},
        facts=Facts(
            mismatched_decisions=facts.mismatched_decisions(counted.test),
            repeated_ids=counted.repeated_ids,
            ids_that_repeat=counted.ids_that_repeat,
            too_small=too_small_slices(context, slices),
            shift=shift,
        ),
        figures=Figures(),
    )
