"""Putting together all that the checks judge."""

from datetime import date

from reportgen.analyses import baselines, comparisons, facts
from reportgen.analyses.benefit import decision_curve
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate_model
from reportgen.analyses.figures import figures_of
from reportgen.analyses.groups.bands import are_score_bands
from reportgen.analyses.groups.changes import with_slices
from reportgen.analyses.groups.fairness import todays_treatments
from reportgen.analyses.groups.gaps import slice_gaps
from reportgen.analyses.groups.slices import (
    evaluate_groups,
    evaluate_periods,
    too_small_slices,
    worst_first,
)
from reportgen.analyses.production import in_production
from reportgen.analyses.requirements import judge
from reportgen.analyses.stability import Banded
from reportgen.analyses.thresholds.advice import Adviser
from reportgen.metrics.model_counts import ModelCounts
from reportgen.result import Estimate, Evaluation, Facts, Measurements, Provenance
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.stored import edition_of, stored_spec
from reportgen.tables.counts import Counts, Reduction


def _slice_counts(context: Context, counted: Reduction) -> dict[str, dict[str, Counts]]:
    return {grouping.name: counted.groups[grouping] for grouping in slice_groupings(context.spec)}


def _facts(
    context: Context,
    counted: Reduction,
    test: ModelCounts,
    slices: dict[str, dict[str, Evaluation]],
) -> Facts:
    counts = _slice_counts(context, counted)
    bands = [column for column, by_value in counts.items() if are_score_bands(context, by_value)]
    compared = {column: by_value for column, by_value in counts.items() if column not in bands}
    gaps = [] if context.knows_only_passed else slice_gaps(context, counted.test, compared, slices)
    return Facts(
        class_mix=facts.class_mix(context, counted),
        calibration=facts.calibration_of(test),
        confidence=facts.confidence_of(test),
        mismatched_decisions=facts.mismatched_decisions(context, counted.test),
        repeated_ids=counted.repeated_ids,
        ids_that_repeat=counted.ids_that_repeat,
        ids_in_train=counted.ids_in_train,
        clusters=facts.cluster_facts(context, counted),
        slice_gaps=gaps,
        score_bands=bands,
        dearest_confusion=facts.dearest_confusion(context, counted.test),
        mistake_costs=facts.mistake_costs(context, counted.test),
        too_small=too_small_slices(context, slices),
    )


def measure(
    context: Context,
    counted: Reduction,
    adviser: Adviser | None,
    banded: Banded,
    as_of: date,
    provenance: Provenance,
) -> Measurements:
    spec, classes, test = context.spec, context.classes, counted.test
    model = ModelCounts(context, test, list(range(len(classes))), context.scale)
    overall = evaluate_model(context, model)
    if banded.shift or "psi" in overall.metrics:
        overall.metrics["psi"] = (
            banded.shift.psi if banded.shift else Estimate(undefined="no_baseline")
        )
    slices = {
        column: worst_first(context, evaluate_groups(context, by_value))
        for column, by_value in _slice_counts(context, counted).items()
    }
    thresholds = adviser.thresholds() if adviser else None
    majority_class, majority_baseline = baselines.majority_baseline(context, test, overall)
    data = {role: facts.data_facts(ledger) for role, ledger in counted.ledgers.items()}
    previous = counted.previous and comparisons.with_previous(
        context, overall, test, counted.previous, counted.remixed.get("previous")
    )
    previous = previous and with_slices(context, previous, counted, slices)
    return Measurements(
        name=spec.name or "report",
        edition=edition_of(spec, as_of),
        as_of=as_of,
        vars={name: value for name, value in stored_spec(spec).vars.items() if value is not None},
        classes=classes.names,
        positive_class=None if classes.positive is None else classes.names[classes.positive],
        headline=context.headline,
        rows=data["test"].rows,
        overall=overall,
        majority_class=majority_class,
        majority_baseline=majority_baseline,
        most_confused=facts.most_confused(context, test),
        requirements=judge(context, overall, slices, counted.groups, as_of),
        baseline_breaks=baselines.baseline_breaks(context, test, overall, as_of),
        fairness=todays_treatments(context, counted.groups),
        thresholds=thresholds,
        production=in_production(context, counted, overall, adviser),
        score_bands=banded.table,
        decision_curve=decision_curve(context, test),
        early=banded.early,
        slices=slices,
        periods=evaluate_periods(context, counted.groups),
        previous=previous,
        challengers=comparisons.with_challengers(context, overall, counted, as_of),
        data=data,
        facts=_facts(context, counted, model, slices).model_copy(update={"shift": banded.shift}),
        provenance=provenance,
        spec=spec,
        figures=figures_of(context, counted, thresholds),
    )
