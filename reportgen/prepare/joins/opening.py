"""What a label file changes about opening a source: row order, and where columns are."""

from dataclasses import replace
from typing import Any

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.prepare.layout import Layout
from reportgen.sources.base import Engine, Field, SourceRequest, Table
from reportgen.spec.models import Spec, home_of
from reportgen.spec.sources import Origin, Source
from reportgen.tables.counts import Ledger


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


def _address(origin: Origin) -> object:
    return origin.path, origin.query, origin.table, origin.sheet


def _may_hold_other_cases(spec: Spec, layout: Layout, table: Table) -> bool:
    """Whether the spec gives a reason why a label of the test data should find no case."""
    test, *others = spec.data.by_role().values()
    assert test.labels is not None
    is_shared = _address(test.labels) in [_address(other.labels or other) for other in others]
    is_filtered = test.window or table.fields.keys() & layout.where.values()
    return test.labels.absent is not None or bool(is_filtered) or is_shared


def unanswered(spec: Spec, layout: Layout, table: Table, ledger: Ledger) -> int:
    """The labelled cases without a prediction, if most of the label file's ids match."""
    is_of_these = (ledger.matched_labels or 0) > ledger.unmatched_labels
    if not is_of_these or _may_hold_other_cases(spec, layout, table):
        return 0
    return max(ledger.unmatched_labels - sum(ledger.mangled_ids.values()), 0)


def fields_left(layout: Layout, table: Table) -> list[Field]:
    """The label file gives a column only where the source's own table lacks it."""
    own = set(layout.in_either_table) & set(table.fields)
    return [field for field in layout.label_fields if field.key not in own]


def _names_in_both(
    spec: Spec, role: str, tables: list[Table], engine: Engine, given: Any
) -> list[str]:
    """The columns of the source and of its label file."""
    source, folder = spec.data.by_role()[role], home_of(spec).folder
    assert source.labels is not None
    own_fields, label_fields = (list(table.fields.values()) for table in tables)
    names = engine.columns(SourceRequest(role, source, own_fields, folder, given))
    names += engine.columns(SourceRequest(f"{role}.labels", source.labels, label_fields, folder))
    return [name for name in dict.fromkeys(names) if name]


def refuse_lacking_columns(
    spec: Spec, role: str, layout: Layout, tables: list[Table], engine: Engine, given: Any
) -> None:
    own, labels = tables
    fields = {field.key: field for field in layout.fields}
    for key in layout.in_either_table:
        field = fields[key]
        if field.incidental or key in own.fields or key in labels.fields:
            continue
        names = _names_in_both(spec, role, tables, engine, given)
        raise InputError(
            f"{own.name}: no column {quote(field.column)}, here or in {labels.name}; found "
            f"{listing(names, 40)}.{did_you_mean(field.column, names)} Correct {field.spec_key}."
        )
