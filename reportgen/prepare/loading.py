"""Each source, from its table to sound rows with class codes, weights and costs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import narwhals as nw

from reportgen.errors import AbsentSource, InputError
from reportgen.prepare.dataset import Amount, Dataset
from reportgen.prepare.fields import is_decided, layout_of
from reportgen.prepare.groups.bands import add_grades, refuse_text_in_bands
from reportgen.prepare.groups.clusters import (
    cases_for_clusters,
    cluster_by_id,
    repeated_ids,
    with_buckets,
)
from reportgen.prepare.groups.dimensions import (
    matching_dimensions,
    period_dimension,
    queue_dimension,
    sampled_dimension,
    slice_dimensions,
)
from reportgen.prepare.groups.strata import labelled_sample
from reportgen.prepare.inspection import inspect, refuse_mixed_currencies
from reportgen.prepare.joins import joining, opening
from reportgen.prepare.joins.listed import count_listed, count_listed_by_day
from reportgen.prepare.labels import free_text
from reportgen.prepare.labels.class_codes import add_class_codes, true_texts_of
from reportgen.prepare.labels.proxy import add_proxy_codes
from reportgen.prepare.labels.quoting import number_rare_labels, quotable_strays, rare_labels
from reportgen.prepare.labels.sets import read_sets
from reportgen.prepare.labels.votes import set_ties_aside
from reportgen.prepare.layout import COUNT, PROXY_TEXT, WEIGHT, Layout
from reportgen.prepare.matrices import open_matrix
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.decisions import add_answers, answer_again
from reportgen.prepare.scores.in_memory import hold_probabilities
from reportgen.prepare.scores.other_scales import on_scale_of
from reportgen.prepare.scores.probabilities import with_named_classes, with_patterns_resolved
from reportgen.prepare.scores.vectors import with_vectors_spread
from reportgen.prepare.selection import filters
from reportgen.prepare.selection.immature import immature_of
from reportgen.sources.base import Engine, Field, Frame, SourceRequest, Table
from reportgen.sources.values.dates import zones_of
from reportgen.spec.models import Spec, home_of, refusal, smallest_stored
from reportgen.spec.renames import as_true_label
from reportgen.spec.rules.validation import BASELINES
from reportgen.spec.sources import Origin
from reportgen.tables.counts import Ledger
from reportgen.tables.requests import ReadRequest

_MANY_MODELS, _MANY_FIELDS = 2, 200
_CHEAP_TO_COPY = 1_000_000


def open_tables(
    spec: Spec, reading: ReadRequest, engine: Engine, role: str, given: Any, peek: bool = False
) -> list[Table]:
    """The source's table, then that of its late labels."""
    spec = with_patterns_resolved(spec, reading, engine, role, given)
    source, layout = spec.data.by_role()[role], layout_of(spec, reading, role)
    if given is None and not source.located:
        raise refusal(
            spec, ("data", role), f"say where the data is, as in '{role}: predictions.csv'."
        )
    if source.matrix is not None:
        request = SourceRequest(role, source, layout.fields, home_of(spec).folder, given, peek)
        return [open_matrix(engine, request, source.matrix, spec.classes)]

    def opened(name: str, origin: Origin, fields: list[Field], frame: Any) -> Table:
        origin = origin.model_copy(update={"missing": origin.missing or source.missing})
        request = SourceRequest(name, origin, fields, home_of(spec).folder, frame, peek)
        table = engine.open(opening.in_order(request, source, engine, role))
        if not table.rows and not peek:
            raise InputError(
                f"{table.name}: the table is empty; it has a header and no rows. Check the job "
                f"that writes it, and data.{name}."
            )
        return table

    tables = [opened(role, source, layout.fields, given)]
    if source.labels is not None:
        label_fields = opening.fields_left(layout, tables[0])
        tables.append(opened(f"{role}.labels", source.labels, label_fields, None))
        opening.refuse_lacking_columns(spec, role, layout, tables, engine, given)
    return tables


@contextmanager
def if_present(spec: Spec, role: str) -> Iterator[None]:
    """An optional source may be missing, but not only its labels."""
    source = spec.data.by_role()[role]
    try:
        yield
    except AbsentSource as absent:
        if not source.optional or absent.key != f"data.{role}":
            raise


def load_datasets(
    spec: Spec,
    reading: ReadRequest,
    engine: Engine,
    given: Mapping[str, Any],
    as_of: date,
    progress: Callable[[str], None],
) -> dict[str, Dataset]:
    """By role. `given` holds the tables that stand in for a source's files."""
    datasets: dict[str, Dataset] = {}
    if spec.is_pending and spec.classes is None:
        reading = replace(reading, labels_elsewhere=_labels_elsewhere(spec, reading, engine, given))
    for role in spec.data.by_role():
        progress(f"Reading {role}")
        test = datasets.get("test")
        if test and any(test.repeated_ids):
            reading = replace(reading, ids_repeat=True)
        with if_present(spec, role):
            datasets[role] = _load(spec, reading, engine, role, given.get(role), as_of, test)
    number_rare_labels(datasets["test"].rare_labels, [data.classes for data in datasets.values()])
    return datasets


def _labels_elsewhere(
    spec: Spec, reading: ReadRequest, engine: Engine, given: Mapping[str, Any]
) -> list[str]:
    """The test data decides the classes, so without labels it borrows those of the others."""
    texts: list[str] = []
    for role, source in spec.data.by_role().items():
        if role not in BASELINES:
            continue
        with if_present(spec, role):
            own = with_patterns_resolved(spec, reading, engine, role, given.get(role))
            tables = open_tables(own, reading, engine, role, given.get(role))
            rows, layout = Rows(engine, tables[0]), layout_of(own, reading, role)
            ledger = Ledger({"read": rows.count}, {}, {})
            if source.labels is not None:
                joining.join_labels(own, rows, Rows(engine, tables[1]), layout, role, ledger)
            filters.apply_where(rows, source, layout, role, ledger)
            if "truth_text" in tables[-1].fields:
                texts += true_texts_of(rows, Rows(engine, tables[-1]))
    return texts


def load_alone(spec: Spec, reading: ReadRequest, engine: Engine, role: str, as_of: date) -> Dataset:
    """One source, which decides its own classes."""
    return _load(spec, reading, engine, role, None, as_of, None)


def _load(
    spec: Spec,
    reading: ReadRequest,
    engine: Engine,
    role: str,
    given: Any,
    as_of: date,
    test: Dataset | None,
) -> Dataset:
    """`test` is None for the test data itself, which decides the classes and the groups."""
    spec = with_patterns_resolved(spec, reading, engine, role, given)
    source, layout = spec.data.by_role()[role], layout_of(spec, reading, role)
    tables = open_tables(spec, reading, engine, role, given)
    rows, time_format = Rows(engine, tables[0]), source.time_format or spec.time_format
    hold_probabilities(spec, rows, layout)
    ledger = Ledger({"read": rows.count}, {}, {})
    labels = None
    if source.labels is not None:
        labels = Rows(engine, tables[1])
        ledger.complete_to = filters.labels_complete_to(
            labels, source.labels, time_format, spec.time_zone, as_of
        )
        joining.join_labels(spec, rows, labels, layout, role, ledger)
        if role == "test":
            ledger.unanswered = opening.unanswered(spec, layout, tables[0], ledger)
    filters.apply_where(rows, source, layout, role, ledger)
    if source.where:
        ledger.rows["where"] = ledger.rows["read"] - rows.count
    days: dict[str, date] = {}
    immature, unspread = None, spec
    if rows.has("time"):
        days = filters.read_days(rows, time_format, spec.time_zone, as_of)
        ledger.time_zones = zones_of(days, spec.time_zone)
        if role == "test" and not layout.true_sets:
            immature = filters.immature_rows(rows, source, as_of, ledger)
        filters.apply_dates(rows, days, source, role, as_of, ledger)

    spec = with_vectors_spread(spec, rows, layout, role)
    layout, reading = layout_of(spec, reading, role), with_named_classes(reading, spec)
    known, decides = test.classes if test else None, is_decided(spec, role)
    sets = None
    if layout.true_sets:
        sets = read_sets(spec, rows, layout, role, reading.named_classes, known, ledger)
        classes = sets.labels
    else:
        classes = add_class_codes(spec, reading, rows, labels, layout, role, known)
    if rows.holder(PROXY_TEXT).has(PROXY_TEXT):
        add_proxy_codes(spec, rows, classes, role)
    models = on_scale_of(test, spec, rows, layout.models, role) if test else layout.models
    answers = add_answers(spec, rows, [] if sets else models, classes, ledger, decides)
    if source.outcomes == "passed_only" and answers[0].decision is not None:
        filters.leave_out_flagged(rows, answers[0].decision, classes.positive, ledger)
    queues = reading.queues if role in ("test", "previous") and days else ()
    dated = bool(ledger.window or ledger.mature_to or queues or (role == "test" and spec.period))
    refuse_text_in_bands(rows, layout, f"data.{role}")
    largest = inspect(rows, layout, classes, role, source, dated, ledger, sets)
    voted = set_ties_aside(rows, layout, role, ledger) if layout.votes else None
    ledger.rows["used"] = rows.count
    grades = add_grades(rows, test.grades if test else [])
    refuse_mixed_currencies(rows, role)
    checks_ids = role == "test" or (role == "previous" and reading.ids_repeat)
    repeats = repeated_ids(rows) if checks_ids and rows.has("id") else (0, 0)
    if any(repeats) and not rows.is_clustered:
        cluster_by_id(rows)
    ledger.unread = free_text.quotable_unread(spec, rows) if spec.answers else []
    logged = [model.name for model in layout.models if rows.has(model.prediction)]
    classes.quotable.update(quotable_strays(spec, rows, classes, logged))
    if test is None:
        dimensions = slice_dimensions(spec, rows, layout, reading.groupings)
        dimensions += filter(None, [period_dimension(spec, rows, days, ledger)])
    else:
        compared = test.dimensions_for(reading.compared)
        dimensions = matching_dimensions(spec, rows, layout, compared)
    amounts = {key: Amount(key, magnitude) for key, magnitude in largest.items()}
    if source.sampled_by is None:
        frame, used = _rows_that_count(rows, layout), rows.count
    else:
        by = sampled_dimension(spec, rows, layout, role)
        frame, ledger.strata = labelled_sample(rows, by, answers[0], classes, role)
        amounts[WEIGHT] = Amount(WEIGHT, max(stratum.weight for stratum in ledger.strata))
        used = int(engine.records(frame.select(rows=nw.len()))[0]["rows"])
    fewest_shown = smallest_stored(spec)
    if spec.merges_groups and rows.is_clustered and role != "train":
        fewest_shown = cases_for_clusters(engine, frame, rows.has(COUNT), fewest_shown)
    clusters = None
    if rows.is_clustered and role != "train":
        frame, clusters = with_buckets(engine, frame, rows.has(COUNT))
    data = Dataset(
        engine=engine,
        frame=frame,
        fewest_shown=fewest_shown,
        rare_labels=rare_labels(spec, sets.invented, fewest_shown) if sets else (),
        clusters=clusters,
        repeated_ids=repeats,
        label_columns=sets.columns if sets else None,
        rows=used,
        tables=tables,
        classes=classes,
        answers=answers,
        dimensions={dimension.grouping: dimension for dimension in dimensions},
        weight=amounts.get(WEIGHT),
        count=amounts.get(COUNT),
        costs={outcome: amounts[key] for outcome, key in layout.costs.items()},
        ledger=ledger,
        prices={
            at: amounts[one.price] for at, one in enumerate(layout.models) if rows.has(one.price)
        },
        queues={per: queue_dimension(spec, rows, days, ledger, per) for per in queues},
        grades=grades,
        voted=voted,
        in_memory=rows.in_memory,
        answer_again=partial(answer_again, spec, rows, models[0], classes) if answers else None,
    )
    if ledger.strata:
        every = rows.that_count().with_columns(truth=nw.lit(0, nw.Int32))
        if clusters:
            every, clusters = with_buckets(engine, every, rows.has(COUNT))
        population = replace(data, frame=every, rows=rows.count, weight=None, clusters=clusters)
        data = replace(data, population=population)
    absent = source.labels.absent if source.labels else None
    if role == "test" and absent is not None and answers:
        absent = as_true_label(spec.rename, absent)
        if source.outcomes is None:
            ledger.listed_by_decision = count_listed(data, absent)
        if days:
            ledger.listed_by_day = count_listed_by_day(data, absent)
    return (
        replace(data, immature=immature_of(unspread, reading, immature, data)) if immature else data
    )


def _rows_that_count(rows: Rows, layout: Layout) -> Frame:
    frame = rows.that_count()
    is_weighted = rows.has(WEIGHT) or rows.has(COUNT)
    is_judged = layout.models or layout.true_sets
    if is_weighted and is_judged and not rows.engine.records(frame.select("truth").head(1)):
        raise InputError(
            f"{rows.table.name}: every weight or count is 0, so there is no case to judge. "
            "Check columns.weight and columns.count."
        )
    if layout.true_sets:
        return frame
    # Each model and each batch of classes gets queries of its own, which would otherwise all plan
    # the columns of the others again.
    many_classes = any(model.has_many_classes for model in layout.models)
    is_wide = len(layout.models) > _MANY_MODELS or len(layout.fields) > _MANY_FIELDS
    is_kept = many_classes or (is_wide and rows.count <= _CHEAP_TO_COPY)
    return rows.engine.keep(frame) if is_kept else frame
