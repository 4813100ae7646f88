"""Each source, from its table to sound rows with class codes, weights and costs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import narwhals as nw

from reportgen.errors import AbsentSource, InputError
from reportgen.prepare.dataset import Amount, Dataset
from reportgen.prepare.fields import is_decided
from reportgen.prepare.groups.bands import add_grades, refuse_text_in_bands
from reportgen.prepare.groups.clusters import (
    cases_for_clusters,
    cluster_by_id,
    repeated_ids,
    with_buckets,
)
from reportgen.prepare.groups.dimensions import (
    Dimension,
    matching_dimensions,
    period_dimension,
    queue_dimension,
    sampled_dimension,
    slice_dimensions,
)
from reportgen.prepare.groups.strata import labelled_sample
from reportgen.prepare.inspection import inspect, refuse_mixed_currencies
from reportgen.prepare.joins.listed import count_listed, count_listed_by_day
from reportgen.prepare.labels import free_text
from reportgen.prepare.labels.class_codes import add_class_codes
from reportgen.prepare.labels.proxy import add_proxy_codes
from reportgen.prepare.labels.quoting import number_rare_labels, quotable_strays, rare_labels
from reportgen.prepare.labels.sets import ReadSets, read_sets
from reportgen.prepare.labels.votes import set_ties_aside
from reportgen.prepare.layout import COUNT, PROXY_TEXT, WEIGHT, Layout
from reportgen.prepare.opened import (
    Opened,
    join_and_filter,
    open_source,
    select_rows,
    vectors_spread,
)
from reportgen.prepare.rows import Rows, row_count
from reportgen.prepare.scores.decisions import add_answers, answer_again
from reportgen.prepare.scores.in_memory import take_probabilities_out
from reportgen.prepare.scores.other_scales import on_scale_of
from reportgen.prepare.selection import filters
from reportgen.prepare.selection.immature import immature_of
from reportgen.sources.base import Engine, Frame
from reportgen.spec.models import Spec, smallest_stored
from reportgen.spec.renames import as_true_label
from reportgen.spec.rules.validation import BASELINES
from reportgen.tables.requests import ReadRequest
from reportgen.tasks import Classes

_MANY_MODELS, _MANY_FIELDS = 2, 200
_CHEAP_TO_COPY = 1_000_000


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
    borrows = spec.is_pending and spec.classes is None
    elsewhere = _labels_elsewhere(spec, reading, engine, given) if borrows else []
    for role in spec.data.by_role():
        progress(f"Reading {role}")
        test = datasets.get("test")
        if test and any(test.repeated_ids):
            reading = replace(reading, ids_repeat=True)
        with if_present(spec, role):
            opened = open_source(spec, reading, engine, role, given.get(role))
            datasets[role] = _load(opened, as_of, test, elsewhere)
    number_rare_labels(datasets["test"].rare_labels, [data.classes for data in datasets.values()])
    return datasets


def _labels_elsewhere(
    spec: Spec, reading: ReadRequest, engine: Engine, given: Mapping[str, Any]
) -> list[str]:
    """The test data decides the classes, so without labels it borrows those of the others."""
    texts: list[str] = []
    for role in filter(BASELINES.__contains__, spec.data.by_role()):
        with if_present(spec, role):
            opened = open_source(spec, reading, engine, role, given.get(role))
            join_and_filter(opened)
            if opened.rows.holder("truth_text").has("truth_text"):
                texts += filters.true_texts_of(opened.rows)
    return texts


def load_alone(spec: Spec, reading: ReadRequest, engine: Engine, role: str, as_of: date) -> Dataset:
    """One source, which decides its own classes."""
    return _load(open_source(spec, reading, engine, role, None), as_of, None, [])


def _load(opened: Opened, as_of: date, test: Dataset | None, elsewhere: Sequence[str]) -> Dataset:
    """`test` is None for the test data itself, which decides the classes and the groups."""
    take_probabilities_out(opened.spec, opened.rows, opened.layout)
    days, immature = select_rows(opened, as_of)
    unspread, opened = opened.spec, vectors_spread(opened)
    classes, sets = _add_labels(opened, test, elsewhere)
    queues = opened.reading.queues if opened.role in ("test", "previous") and days else ()
    data = _sound_rows(opened, classes, sets, test, needs_days=bool(queues))
    _note_quotable(opened, classes)
    dimensions = _dimensions(opened, days, test)
    by_period = partial(queue_dimension, opened.spec, opened.rows, days, opened.ledger)
    data = replace(
        data,
        dimensions={dimension.grouping: dimension for dimension in dimensions},
        queues={per: by_period(per) for per in queues},
    )
    data = _ready_to_count(opened, data)
    if sets:
        data = replace(data, rare_labels=rare_labels(opened.spec, sets.invented, data.fewest_shown))
    _note_listed(opened, data, has_days=bool(days))
    if immature:
        data = replace(data, immature=immature_of(unspread, opened.reading, immature, data))
    return data


def _add_labels(
    opened: Opened, test: Dataset | None, elsewhere: Sequence[str]
) -> tuple[Classes, ReadSets | None]:
    spec, reading, role, layout = opened.spec, opened.reading, opened.role, opened.layout
    rows, known, sets = opened.rows, test.classes if test else None, None
    if layout.true_sets:
        sets = read_sets(spec, rows, layout, role, reading.named_classes, known, opened.ledger)
        classes = sets.labels
    else:
        classes = add_class_codes(
            spec, reading, rows, opened.labels, layout, role, known, elsewhere
        )
    if rows.holder(PROXY_TEXT).has(PROXY_TEXT):
        add_proxy_codes(spec, rows, classes, role)
    return classes, sets


def _sound_rows(
    opened: Opened, classes: Classes, sets: ReadSets | None, test: Dataset | None, needs_days: bool
) -> Dataset:
    """With each model's decision, and without the rows that cannot be judged."""
    spec, role, layout = opened.spec, opened.role, opened.layout
    source, rows, ledger = opened.source, opened.rows, opened.ledger
    models = on_scale_of(test, spec, rows, layout.models, role) if test else layout.models
    answers = add_answers(
        spec, rows, [] if sets else models, classes, ledger, is_decided(spec, role)
    )
    if source.outcomes == "passed_only" and answers[0].decision is not None:
        filters.leave_out_flagged(rows, answers[0].decision, classes.positive, ledger)
    dated = bool(
        ledger.window or ledger.mature_to or needs_days or (role == "test" and spec.period)
    )
    refuse_text_in_bands(rows, layout, f"data.{role}")
    largest = inspect(rows, layout, classes, role, source, dated, ledger, sets)
    voted = set_ties_aside(rows, layout, role, ledger) if layout.votes else None
    ledger.rows["used"] = rows.count
    grades = add_grades(rows, test.grades if test else [])
    refuse_mixed_currencies(rows, role)
    checks_ids = role == "test" or (role == "previous" and opened.reading.ids_repeat)
    repeats = repeated_ids(rows) if checks_ids and rows.has("id") else (0, 0)
    if any(repeats) and not rows.is_clustered:
        cluster_by_id(rows)
    amounts = {key: Amount(key, magnitude) for key, magnitude in largest.items()}
    return Dataset(
        engine=rows.engine,
        frame=rows.frame,
        repeated_ids=repeats,
        label_columns=sets.columns if sets else None,
        rows=rows.count,
        tables=opened.tables,
        classes=classes,
        answers=answers,
        dimensions={},
        weight=amounts.get(WEIGHT),
        count=amounts.get(COUNT),
        costs={outcome: amounts[key] for outcome, key in layout.costs.items()},
        ledger=ledger,
        prices={
            at: amounts[one.price] for at, one in enumerate(layout.models) if rows.has(one.price)
        },
        grades=grades,
        voted=voted,
        in_memory=rows.in_memory,
        answer_again=partial(answer_again, spec, rows, models[0], classes) if answers else None,
    )


def _note_quotable(opened: Opened, classes: Classes) -> None:
    spec, rows, ledger, models = opened.spec, opened.rows, opened.ledger, opened.layout.models
    if unread := [free_text.quotable_unread(spec, rows, model) for model in models]:
        ledger.unread, of_challengers = unread[0], zip(spec.challengers, unread[1:], strict=False)
        ledger.unread_by_challenger = {name: texts for name, texts in of_challengers if texts}
    logged = [model.name for model in models if rows.has(model.prediction)]
    classes.quotable.update(quotable_strays(spec, rows, classes, logged))


def _dimensions(opened: Opened, days: dict[str, date], test: Dataset | None) -> list[Dimension]:
    spec, reading, rows, layout = opened.spec, opened.reading, opened.rows, opened.layout
    if test is not None:
        return matching_dimensions(spec, rows, layout, test.dimensions_for(reading.compared))
    slices = slice_dimensions(spec, rows, layout, reading.groupings)
    return [*slices, *filter(None, [period_dimension(spec, rows, days, opened.ledger)])]


def _ready_to_count(opened: Opened, data: Dataset) -> Dataset:
    """With the rows that count, weighted if they are a sample, in their buckets of clusters."""
    spec, role, rows, ledger = opened.spec, opened.role, opened.rows, opened.ledger
    engine, is_counted = rows.engine, rows.has(COUNT)
    if opened.source.sampled_by is None:
        frame, used, weight = _rows_that_count(rows, opened.layout), rows.count, data.weight
    else:
        by = sampled_dimension(spec, rows, opened.layout, role)
        frame, ledger.strata = labelled_sample(rows, by, data.answers[0], data.classes, role)
        weight = Amount(WEIGHT, max(stratum.weight for stratum in ledger.strata))
        used = row_count(engine, frame)
    fewest, clusters = smallest_stored(spec), None
    if rows.is_clustered and role != "train":
        if spec.merges_groups:
            fewest = cases_for_clusters(engine, frame, is_counted, fewest)
        frame, clusters = with_buckets(engine, frame, is_counted)
    data = replace(
        data, frame=frame, rows=used, weight=weight, fewest_shown=fewest, clusters=clusters
    )
    if not ledger.strata:
        return data
    every = rows.that_count().with_columns(truth=nw.lit(0, nw.Int32))
    if clusters:
        every, clusters = with_buckets(engine, every, is_counted)
    population = replace(data, frame=every, rows=rows.count, weight=None, clusters=clusters)
    return replace(data, population=population)


def _note_listed(opened: Opened, data: Dataset, has_days: bool) -> None:
    source = opened.source
    absent = source.labels.absent if source.labels else None
    if opened.role == "test" and absent is not None and data.answers:
        absent = as_true_label(opened.spec.rename, absent)
        if source.outcomes is None:
            opened.ledger.listed_by_decision = count_listed(data, absent)
        if has_days:
            opened.ledger.listed_by_day = count_listed_by_day(data, absent)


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
