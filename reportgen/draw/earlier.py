"""What is known before a draw: the cases drawn so far, and labelled data from elsewhere."""

from dataclasses import replace
from datetime import date

import narwhals as nw

from reportgen.errors import AbsentSource
from reportgen.labels import canonical
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.joins.drawn import drawn_ids, unescaped_id
from reportgen.prepare.joins.joining import join_key
from reportgen.prepare.loading import if_present, load_alone
from reportgen.sources.base import Engine, Field, SourceRequest
from reportgen.spec.models import Spec, home_of
from reportgen.spec.rules import columns_for
from reportgen.spec.sources import Columns
from reportgen.tables.requests import ReadRequest


def label_columns(spec: Spec) -> Columns:
    labels, columns = spec.data.test.labels, columns_for(spec, "test")
    return columns.overridden(labels.columns) if labels else columns


def _labels(spec: Spec, engine: Engine) -> dict[str, str]:
    source, columns = spec.data.test, label_columns(spec)
    origin, is_drawn = source.labels or source, bool(source.labels and source.labels.drawn)
    fields = [
        Field("id", str(columns.id), "id", "columns.id"),
        Field("truth_text", str(columns.truth), "text", "columns.truth", source.labels is not None),
    ]
    origin = origin.model_copy(update={"missing": origin.missing or source.missing})
    role = "test.labels" if source.labels else "test"
    try:
        table = engine.open(SourceRequest(role, origin, fields, home_of(spec).folder))
    except AbsentSource:
        if is_drawn:
            raise
        return {}
    if "truth_text" not in table.fields:
        return {}
    rows = table.frame.with_columns(id=unescaped_id()) if is_drawn else table.frame
    given = rows.select("truth_text", key=join_key()).drop_nulls()
    records = engine.records(given.filter(nw.col("truth_text") != "").sort("key", "truth_text"))
    return {one["key"]: label for one in records if (label := canonical(one["truth_text"]))}


def drawn_so_far(spec: Spec, engine: Engine) -> dict[str, str]:
    """Id to label, which may be empty. Only `sampled_by` says that labels were given at random."""
    source = spec.data.test
    if source.sampled_by is None:
        return {}
    labels = _labels(spec, engine)
    if source.labels is None or source.labels.drawn is None:
        return labels
    drawn = drawn_ids(engine, source.labels.drawn, home_of(spec).folder, "test")
    keys = sorted(record["key"] for record in engine.records(drawn.select(key=join_key())))
    return {key: labels.get(key, "") for key in keys}


def labelled_elsewhere(
    spec: Spec, reading: ReadRequest, engine: Engine, as_of: date
) -> list[Dataset]:
    """The validation data and the earlier period, unless they lack some outcomes."""
    found = []
    reading = replace(reading, groupings={}, without_truth=False)
    for role, source in spec.data.by_role().items():
        has_outcomes = source.outcomes in (None, "all") and source.matrix is None
        if role in ("validation", "previous") and has_outcomes:
            with if_present(spec, role):
                found.append(load_alone(spec, reading, engine, role, as_of))
    return found
