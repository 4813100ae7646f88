"""What a label file changes about opening a source: row order, and where slices are."""

from dataclasses import replace
from typing import Any

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.prepare.layout import Layout
from reportgen.sources.base import Engine, Field, SourceRequest, Table
from reportgen.spec.models import Spec, home_of
from reportgen.spec.sources import Source


def in_order(request: SourceRequest, source: Source, engine: Engine, role: str) -> SourceRequest:
    """The request, asking for a sure order of rows if the join needs one."""
    if source.labels is None or source.labels.join != "position":
        return request
    if engine.name == "spark":
        raise InputError(
            f"data.{role}.labels.join: Spark keeps no order of rows, so it cannot join by "
            "position. Join on columns.id, or run with --engine local."
        )
    return replace(request, by_position=True)


def fields_left(layout: Layout, table: Table) -> list[Field]:
    """The label file gives a slice or review column only where the source's table lacks it."""
    own = set(layout.in_either_table) & set(table.fields)
    return [field for field in layout.label_fields if field.key not in own]


def _names_in_both(spec: Spec, tables: list[Table], engine: Engine, given: Any) -> list[str]:
    """The columns of the test data and of its label file."""
    source, folder = spec.data.test, home_of(spec).folder
    assert source.labels is not None
    own_fields, label_fields = (list(table.fields.values()) for table in tables)
    names = engine.columns(SourceRequest("test", source, own_fields, folder, given))
    names += engine.columns(SourceRequest("test.labels", source.labels, label_fields, folder))
    return [name for name in dict.fromkeys(names) if name]


def refuse_lacking_slices(
    spec: Spec, layout: Layout, tables: list[Table], engine: Engine, given: Any
) -> None:
    own, labels = tables
    fields = {field.key: field for field in layout.fields}
    for key in layout.in_either_table:
        field = fields[key]
        if field.incidental or key in own.fields or key in labels.fields:
            continue
        names = _names_in_both(spec, tables, engine, given)
        raise InputError(
            f"{own.name}: no column {quote(field.column)}, here or in {labels.name}; found "
            f"{listing(names, 40)}.{did_you_mean(field.column, names)} Correct {field.spec_key}."
        )
