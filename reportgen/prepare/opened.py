"""A source's tables, opened and joined, and the rows of them that the spec selects."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from reportgen.errors import InputError
from reportgen.prepare.fields import layout_of
from reportgen.prepare.joins import joining, opening
from reportgen.prepare.layout import Layout
from reportgen.prepare.matrices import open_matrix
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.probabilities import with_named_classes, with_patterns_resolved
from reportgen.prepare.scores.vectors import with_vectors_spread
from reportgen.prepare.selection import filters
from reportgen.sources.base import Engine, Field, SourceRequest, Table
from reportgen.sources.values.dates import zones_of
from reportgen.spec.models import Spec, home_of, refusal
from reportgen.spec.sources import Origin, Source
from reportgen.tables.counts import Ledger
from reportgen.tables.requests import ReadRequest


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


@dataclass(frozen=True)
class Opened:
    """One source on its way to a `Dataset`. Its rows and its ledger change with each step."""

    spec: Spec
    reading: ReadRequest
    role: str
    layout: Layout
    tables: list[Table]
    rows: Rows
    labels: Rows | None
    ledger: Ledger

    @property
    def source(self) -> Source:
        return self.spec.data.by_role()[self.role]


def open_source(spec: Spec, reading: ReadRequest, engine: Engine, role: str, given: Any) -> Opened:
    spec = with_patterns_resolved(spec, reading, engine, role, given)
    layout, tables = layout_of(spec, reading, role), open_tables(spec, reading, engine, role, given)
    rows, labels = Rows(engine, tables[0]), Rows(engine, tables[1]) if tables[1:] else None
    ledger = Ledger({"read": rows.count}, {}, {})
    return Opened(spec, reading, role, layout, tables, rows, labels, ledger)


def join_and_filter(opened: Opened) -> None:
    spec, role, layout = opened.spec, opened.role, opened.layout
    rows, ledger = opened.rows, opened.ledger
    if opened.labels is not None:
        joining.join_labels(spec, rows, opened.labels, layout, role, ledger)
        if role == "test":
            ledger.unanswered = opening.unanswered(spec, layout, opened.tables[0], ledger)
    filters.apply_where(rows, opened.source, layout, role, ledger)
    if opened.source.where:
        ledger.rows["where"] = ledger.rows["read"] - rows.count


def select_rows(opened: Opened, as_of: date) -> tuple[dict[str, date], Rows | None]:
    """Gives the day of each text of a time, and the rows that are too recent for a label."""
    source, rows, ledger = opened.source, opened.rows, opened.ledger
    time_format, zone = source.time_format or opened.spec.time_format, opened.spec.time_zone
    if opened.labels is not None and source.labels is not None:
        ledger.complete_to = filters.labels_complete_to(
            opened.labels, source.labels, time_format, zone, as_of
        )
    join_and_filter(opened)
    if not rows.has("time"):
        return {}, None
    days, immature = filters.read_days(rows, time_format, zone, as_of), None
    ledger.time_zones = zones_of(days, zone)
    if opened.role == "test" and not opened.layout.true_sets:
        immature = filters.immature_rows(rows, source, as_of, ledger)
    filters.apply_dates(rows, days, source, opened.role, as_of, ledger)
    return days, immature


def vectors_spread(opened: Opened) -> Opened:
    """The classes of a vector are known only from the selected rows."""
    spec = with_vectors_spread(opened.spec, opened.rows, opened.layout, opened.role)
    layout = layout_of(spec, opened.reading, opened.role)
    reading = with_named_classes(opened.reading, spec)
    return replace(opened, spec=spec, layout=layout, reading=reading)
