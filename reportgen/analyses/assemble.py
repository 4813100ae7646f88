"""Putting together all that the checks judge."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from reportgen.analyses import baselines, comparisons, facts
from reportgen.analyses.annotators import annotators_of
from reportgen.analyses.benefit import decision_curve
from reportgen.analyses.challengers import with_challengers
from reportgen.analyses.context import Context
from reportgen.analyses.figures import figures_of
from reportgen.analyses.groups.changes import with_slices
from reportgen.analyses.groups.fairness import todays_treatments
from reportgen.analyses.groups.gaps import are_score_bands, slice_gaps
from reportgen.analyses.groups.slices import (
    evaluate_groups,
    periods_in,
    too_small_slices,
    worst_first,
)
from reportgen.analyses.options.cuts import Advising
from reportgen.analyses.options.today import Today
from reportgen.analyses.production import in_production, production_of, scores_in_use
from reportgen.analyses.refusals import explained_misses
from reportgen.analyses.requirements import judge
from reportgen.analyses.sampling import p_random, sampling_of
from reportgen.analyses.stability import Banded
from reportgen.metrics import clustered
from reportgen.metrics.model_counts import ModelCounts
from reportgen.result import ConfusedPair, Estimate, Evaluation, Facts, Measurements, Provenance
from reportgen.result.options import metrics_of
from reportgen.result.validation import Shift
from reportgen.spec.groupings import slice_groupings
from reportgen.spec.stored import edition_of, stored_spec
from reportgen.tables.counts import Counts, Reduction
from reportgen.tables.population import unlabelled_beside


class Evaluated(NamedTuple):
    context: Context
    counted: Reduction
    overall: Evaluation
    slice_counts: dict[str, dict[str, Counts]]
    slices: dict[str, dict[str, Evaluation]]


class Description(NamedTuple):
    """What a task says of its test data in a way of its own."""

    majority_class: str
    majority_baseline: dict[str, float | None]
    most_confused: list[ConfusedPair]
    facts: Facts


# The second argument is the model of the task's `Evaluator`.
Describe = Callable[[Evaluated, Any], Description]


def describe_classes(evaluated: Evaluated, model: ModelCounts) -> Description:
    context, counted, overall, counts, slices = evaluated
    test = counted.test
    bands = [column for column, by_value in counts.items() if are_score_bands(context, by_value)]
    compared = {column: by_value for column, by_value in counts.items() if column not in bands}
    gaps = [] if context.knows_only_passed else slice_gaps(context, test, compared, slices)
    live = scores_in_use(context, test)
    in_use = model if live is test else ModelCounts(context, live, score_scale=context.scale)
    return Description(
        *baselines.majority_baseline(context, test, overall),
        facts.most_confused(context, test),
        Facts(
            class_mix=facts.class_mix(context, counted),
            calibration=facts.calibration_of(
                in_use, lambda of: clustered.widening_of(of, model).factor
            ),
            slice_gaps=gaps,
            score_bands=bands,
            dearest_confusion=facts.dearest_confusion(context, test),
            mistake_costs=facts.mistake_costs(context, test),
        ),
    )


def add_psi(overall: Evaluation, shift: Shift | None) -> None:
    if shift or "psi" in overall.metrics:
        overall.metrics["psi"] = shift.psi if shift else Estimate(undefined="no_baseline")


def measurements(
    context: Context, counted: Reduction, as_of: date, provenance: Provenance, **measured: Any
) -> Measurements:
    """What every audit states, with outcomes or without, beside the fields that are `measured`."""
    spec, classes = context.spec, context.classes
    data = {role: facts.data_facts(ledger) for role, ledger in counted.ledgers.items()}
    return Measurements(
        name=spec.name or "report",
        edition=edition_of(spec, as_of),
        as_of=as_of,
        vars={name: value for name, value in stored_spec(spec).vars.items() if value is not None},
        classes=classes.names,
        positive_class=None if classes.positive is None else classes.names[classes.positive],
        rows=data["test"].rows,
        fairness=todays_treatments(context, counted.groups),
        data=data,
        provenance=provenance,
        spec=spec,
        **measured,
    )


def measure(
    context: Context,
    counted: Reduction,
    describe: Describe,
    advising: Advising,
    banded: Banded,
    as_of: date,
    provenance: Provenance,
) -> Measurements:
    spec, classes, test = context.spec, context.classes, counted.test
    model = context.evaluator.model(context, test, list(range(len(classes))), context.scale)
    overall = context.evaluator.evaluate(context, model, context.registry)
    add_psi(overall, banded.shift)
    slice_counts = {one.name: counted.groups[one] for one in slice_groupings(spec)}
    slices = {
        column: worst_first(context, evaluate_groups(context, by_value))
        for column, by_value in slice_counts.items()
    }
    own = describe(Evaluated(context, counted, overall, slice_counts, slices), model)
    known = own.facts
    known.confidence = facts.confidence_of(model)
    known.mismatched_decisions = facts.mismatched_decisions(test)
    known.repeated_ids, known.ids_that_repeat = counted.repeated_ids, counted.ids_that_repeat
    known.ids_in_train = counted.ids_in_train
    known.clusters = facts.cluster_facts(context, counted, model)
    known.too_small, known.shift = too_small_slices(context, slices), banded.shift
    known.hidden_slices = {
        column: len(unlabelled)
        for column, by_value in slice_counts.items()
        if (unlabelled := unlabelled_beside(by_value))
    }
    live = in_production(context, counted)
    in_use = live.metrics if live else None
    requirements = judge(context, overall, slices, counted.groups, as_of, in_use)
    known.explained_by_refusals = explained_misses(context, counted, requirements, as_of)
    today = Today(context, overall, requirements, live, as_of)
    advised, without_model = advising.advise(today), baselines.baselines(today, counted)
    challengers, options = with_challengers(today, counted)
    if no_model := baselines.to_beat(without_model):
        options["no_model"] = no_model
    figures = figures_of(context, counted, advised.thresholds)
    figures.hand_over = advising.hand_over_curve
    previous = counted.previous and comparisons.with_previous(
        context, overall, test, counted.previous, counted.remixed.get("previous")
    )
    previous = previous and with_slices(context, previous, counted, slices)
    audit = measurements(
        context,
        counted,
        as_of,
        provenance,
        headline=context.headline,
        overall=overall,
        majority_class=own.majority_class,
        majority_baseline=own.majority_baseline,
        most_confused=own.most_confused,
        requirements=requirements,
        options={**advised.options, **options},
        baseline_breaks={one.baseline or "": metrics_of(spec, one.misses) for one in without_model},
        thresholds=advised.thresholds,
        production=production_of(context, overall, live, advised.in_production),
        score_bands=banded.table,
        decision_curve=decision_curve(context, test),
        early=banded.early,
        sampling=sampling_of(context, counted),
        slices=slices,
        annotators=annotators_of(context, counted.votes),
        periods=evaluate_groups(context, periods_in(counted.groups)),
        previous=previous,
        challengers=challengers,
        facts=known,
        figures=figures,
    )
    for role, ledger in counted.ledgers.items():
        audit.data[role].p_random = p_random(context, ledger)
    return audit
