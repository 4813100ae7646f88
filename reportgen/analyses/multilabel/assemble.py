"""Putting together all that the checks judge, for sets of labels."""

from datetime import date

from reportgen.analyses import comparisons
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.facts import calibration_of, data_facts
from reportgen.analyses.figures import figures_of
from reportgen.analyses.groups.changes import with_slices
from reportgen.analyses.groups.gaps import slice_gaps
from reportgen.analyses.groups.slices import (
    evaluate_groups,
    evaluate_periods,
    too_small_slices,
    worst_first,
)
from reportgen.analyses.multilabel import facts
from reportgen.analyses.multilabel.thresholds import LabelChoices, thresholds_by_label
from reportgen.analyses.requirements import judge
from reportgen.metrics.set_counts import SetCounts
from reportgen.result import Evaluation, Facts, Measurements, Provenance
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.stored import edition_of, stored_spec
from reportgen.tables.counts import LabelCuts, SetReduction


def _facts(
    context: Context,
    counted: SetReduction,
    test: SetCounts,
    slices: dict[str, dict[str, Evaluation]],
) -> Facts:
    counts = {one.name: counted.groups[one] for one in slice_groupings(context.spec)}
    train = counted.train_sets
    return Facts(
        class_mix=train and facts.label_mix(test, SetCounts(context, train)),
        calibration=calibration_of(test),
        mismatched_decisions=counted.mismatched_decisions,
        repeated_ids=counted.repeated_ids,
        ids_that_repeat=counted.ids_that_repeat,
        ids_in_train=counted.ids_in_train,
        slice_gaps=slice_gaps(context, counted.test, counts, slices),
        too_small=too_small_slices(context, slices),
    )


def measure_sets(
    context: Context,
    counted: SetReduction,
    advised: tuple[LabelChoices, LabelCuts] | None,
    as_of: date,
    provenance: Provenance,
) -> Measurements:
    spec, names = context.spec, context.classes.names
    overall = evaluate(context, counted.test)
    slices = {
        grouping.name: worst_first(context, evaluate_groups(context, counted.groups[grouping]))
        for grouping in slice_groupings(spec)
    }
    thresholds = advised and thresholds_by_label(context, counted, overall, *advised, as_of)
    previous = None
    if counted.previous:
        whole = comparisons.with_previous(context, overall, counted.test, counted.previous)
        previous = with_slices(context, whole, counted, slices)
    data = {role: data_facts(ledger) for role, ledger in counted.ledgers.items()}
    test = SetCounts(context, counted.test)
    return Measurements(
        name=spec.name or "report",
        edition=edition_of(spec, as_of),
        as_of=as_of,
        vars={name: value for name, value in stored_spec(spec).vars.items() if value is not None},
        classes=names,
        positive_class=None,
        headline=context.headline,
        rows=data["test"].rows,
        overall=overall,
        majority_class=names[int(test.support.argmax())],
        majority_baseline=dict.fromkeys(overall.metrics) | facts.majority_baseline(test),
        most_confused=facts.most_swapped(test),
        requirements=judge(context, overall, slices, counted.groups, as_of),
        baseline_breaks=facts.baseline_breaks(context, counted.test, as_of),
        thresholds=thresholds,
        production=None,
        slices=slices,
        periods=evaluate_periods(context, counted.groups),
        previous=previous,
        challengers=comparisons.with_challengers(context, overall, counted, as_of),
        data=data,
        facts=_facts(context, counted, test, slices),
        provenance=provenance,
        spec=spec,
        figures=figures_of(context, counted, None),
    )
