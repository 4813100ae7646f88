"""Label sheets that `reportgen sample` wrote, against its record of the cases that it drew."""

from pathlib import Path

import narwhals as nw

from reportgen.errors import InputError
from reportgen.prepare.rows import Rows, row_count
from reportgen.sources.base import Engine, Field, Frame, SourceRequest
from reportgen.spec.sources import Origin
from reportgen.tables.counts import Ledger


def unescaped_id() -> nw.Expr:
    """Without the apostrophe that keeps a spreadsheet from changing it."""
    return nw.col("id").str.replace_all("^'", "")


def drawn_ids(engine: Engine, paths: list[str], folder: Path, role: str) -> Frame:
    """With the column `id`."""
    at = f"{role}.labels.drawn"
    fields = [Field("id", "id", "id", f"data.{at}")]
    request = SourceRequest(at, Origin(path=paths, separator=","), fields, folder)
    return engine.open(request).frame.select("id")


def account_for_drawn(labels: Rows, drawn: Frame, ledger: Ledger) -> None:
    """Both have the column `key`. A row that was deleted counts as left empty."""
    engine, drawn = labels.engine, drawn.select("key").unique()
    has_label = nw.col("truth_text").fill_null("").str.strip_chars() != ""
    given = labels.frame.filter(has_label).select("key").drop_nulls().unique()
    for stray in engine.records(given.join(drawn, on="key", how="anti").sort("key").head(1)):
        raise labels.refusal(
            nw.col("key") == nw.lit(stray["key"]),
            "id",
            "was never drawn, and a case picked by hand would bias every figure. Remove the row, "
            "or restore its id if a spreadsheet changed it. `reportgen sample` draws more cases.",
        )
    ledger.drawn, returned = row_count(engine, drawn), row_count(engine, given)
    ledger.left_empty = ledger.drawn - returned
    if not returned:
        raise InputError(
            f"{labels.table.name}: none of the {ledger.drawn:,} cases that were drawn has a label "
            f"yet. Fill in the column {labels.column('truth_text')}, and save the file as CSV."
        )
