"""Joining a label file to the rows: by id, or row by row."""

import json
from dataclasses import replace

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.labels import canonical, normalize
from reportgen.prepare.expressions import how_many
from reportgen.prepare.groups.bands import refuse_text_in_bands
from reportgen.prepare.joins.drawn import account_for_drawn, drawn_ids, unescaped_id
from reportgen.prepare.joins.mangled_ids import CAUSES, is_shortened, looks_shortened, mangled_ids
from reportgen.prepare.labels.set_texts import NoSet, members_of
from reportgen.prepare.layout import PROXY_TEXT, Layout
from reportgen.prepare.lookups import Lookup
from reportgen.prepare.rows import POSITION, Rows, row_count
from reportgen.prepare.selection.filters import apply_where, true_texts_of
from reportgen.sources.base import Field, Frame
from reportgen.spec.models import Spec, home_of
from reportgen.spec.sources import LateLabels
from reportgen.tables.counts import Ledger

_AS_TEXT = "Export both tables with the id as text."
_MERGED = f"It looks like several long ids that a spreadsheet shortened. {_AS_TEXT}"


def join_labels(
    spec: Spec, rows: Rows, labels: Rows, layout: Layout, role: str, ledger: Ledger
) -> None:
    """Add the truth, `listed`, and the slice and review columns that the label file holds.

    A label that `where` leaves out takes its case with it.
    """
    source = spec.data.by_role()[role]
    late, at = source.labels, f"data.{role}.labels"
    assert late is not None
    slices = [
        key for key in dict.fromkeys([*layout.slices.values(), PROXY_TEXT]) if labels.has(key)
    ]
    notes = [key for key in layout.review if labels.has(key)]
    filters = [key for key in layout.where.values() if labels.has(key)]
    if filters and late.absent is not None:
        raise InputError(
            f"data.{role}.where: {labels.column(filters[0])} is a column of {labels.table.name}, "
            f"and the cases that {at}.absent labels have no value in it. Filter on a column of "
            f"{rows.table.name}, or take the unwanted labels out of their file."
        )
    if late.join == "position":
        _pair_rows(rows, labels, at)
    else:
        if late.drawn:
            labels.add(id=unescaped_id())
        rows.add(key=join_key())
        labels.add(key=join_key())
    if late.drawn:
        drawn = drawn_ids(rows.engine, late.drawn, home_of(spec).folder, role)
        account_for_drawn(labels, drawn.select(key=join_key()), ledger)
    every_label = labels.fork()
    apply_where(labels, source, layout, role, ledger)
    refuse_text_in_bands(labels, layout, at)
    if labels.count < every_label.count:
        _leave_out_cases(rows, every_label, labels, POSITION if late.join == "position" else "key")
    # These are joined as they are written.
    texts = layout.true_sets or list(layout.votes.values())
    if late.join == "position":
        _join_by_position(rows, labels, texts, slices + notes)
    else:
        if isinstance(layout.true_set, Field):
            _gather_labels(labels, layout.true_set.key, spec.label_separator)
        if late.absent is None and source.sampled_by is None and not texts:
            _refuse_one_class(labels, at)
        _join_by_id(rows, labels, texts, slices, notes, late, ledger)
    rows.labels = labels


def _leave_out_cases(rows: Rows, every_label: Rows, kept: Rows, on: str) -> None:
    """Those whose labels all went. A case that never had one stays, and its label is missing."""
    gone = every_label.frame.select(on).join(kept.frame.select(on), on=on, how="anti")
    marked = rows.engine.keep(gone.unique().with_columns(left_out=nw.lit(1)))
    rows.apply(lambda frame: frame.join(marked, on=on, how="left"))
    rows.keep_only(nw.col("left_out").is_null())


def _add_positions(rows: Rows) -> None:
    """Start again from the rows in their order, each with its position."""
    traced = rows.table.traced()
    numbered = rows.engine.keep(traced.with_row_index(POSITION, order_by=["_source", "_row"]))
    rows.table = replace(rows.table, traced=lambda: numbered)
    rows.frame = numbered.select(*rows.table.frame.columns, POSITION)


def _pair_rows(rows: Rows, labels: Rows, at: str) -> None:
    if rows.count != labels.count:
        raise InputError(
            f"{labels.table.name}: has {labels.count:,} {'row' if labels.count == 1 else 'rows'}, "
            f"but {rows.table.name} has {rows.count:,}. {at}.join is position, so they must agree. "
            "Check that both are whole, and that header is false for a file without one."
        )
    _add_positions(rows)
    _add_positions(labels)


def _join_by_position(rows: Rows, labels: Rows, sets: list[str], keys: list[str]) -> None:
    if not sets:
        # For its refusal of a column with too many values.
        true_texts_of(labels)
    listed = labels.frame.select(POSITION, *(sets or ["truth_text"]), *keys, listed=nw.lit(1))
    rows.apply(lambda frame: frame.join(listed, on=POSITION, how="inner"))
    rows.frame = rows.engine.keep(rows.frame)


def join_key(key: str = "id") -> nw.Expr:
    """An id that went through a float column, `17.0`, is still `17`."""
    id_ = nw.col(key)
    trimmed = id_.str.replace_all(r"\.0+$", "")
    return nw.when(id_.str.contains(r"^\d+\.0+$")).then(trimmed).otherwise(id_)


def _join_by_id(
    rows: Rows,
    labels: Rows,
    sets: list[str],
    slices: list[str],
    notes: list[str],
    late: LateLabels,
    ledger: Ledger,
) -> None:
    names = [] if sets else _add_label_codes(labels)
    no_id = nw.col("id").is_null()
    if labels.summary(empty=how_many(no_id))["empty"]:
        raise labels.refusal(
            no_id, "id", "leaves a label without its case. Fill or remove the row."
        )
    listed = _one_row_each(labels, names, sets, slices, notes)
    rows.apply(lambda frame: frame.join(listed, on="key", how="left"))
    if late.absent is not None and labels.has("truth_text"):
        unlisted = nw.col("listed").is_null() & ~no_id
        rows.add(
            truth_text=nw.when(unlisted).then(nw.lit(late.absent)).otherwise(nw.col("truth_text"))
        )
    rows.frame = rows.engine.keep(rows.frame)
    _refuse_merged_ids(rows, listed)
    _account_for_unmatched(rows, labels, listed, ledger)


def _refuse_merged_ids(rows: Rows, listed: Frame) -> None:
    """Ids that were shortened in both tables still match, and one label then covers many cases."""
    engine, shortened = rows.engine, listed.filter(is_shortened(nw.col("key"))).select("key")
    if not engine.records(shortened.head(1)):
        return
    cases = rows.frame.select("key").join(shortened, on="key", how="semi")
    shared = cases.group_by("key").agg(rows=nw.len()).filter(nw.col("rows") > 1)
    for record in engine.records(shared.sort("key").head(1)):
        complaint = f"is on {record['rows']:,} rows, which would share one label. {_MERGED}"
        raise rows.refusal(nw.col("key") == nw.lit(record["key"]), "id", complaint)


def _refuse_one_class(labels: Rows, at: str) -> None:
    names = sorted({canonical(raw) for raw in true_texts_of(labels)} - {""})
    if len({normalize(name) for name in names}) < 2:
        raise InputError(
            f"{labels.table.name}: lists one class only ({listing(names)}). Dropping the other "
            f"rows would make precision perfect. Set {at}.absent to the class of a row that is "
            "not listed."
        )


def _add_label_codes(labels: Rows) -> list[str]:
    """Add `label`, a position in the list that is returned."""
    texts = true_texts_of(labels)
    names = sorted({canonical(raw) for raw in texts} - {""})
    code = {name: index for index, name in enumerate(names)}
    labels.look_up(
        "truth_text", "label", {raw: code[canonical(raw)] for raw in texts if canonical(raw)}
    )
    return names


def _gather_labels(labels: Rows, key: str, separator: str | None) -> None:
    """Where no row has two labels, a case may have several rows. Each then gets its whole set."""
    try:
        raws = labels.distinct(key, 4 * limits.LABELS, InputError())
        members = {raw: members_of(raw, separator) for raw in raws}
    except (InputError, NoSet):
        return
    quoted = {raw: json.dumps(its[0]) for raw, its in members.items() if its}
    if not quoted or any(its[1:] for its in members.values()):
        return
    labels.look_up_all([Lookup(labels.engine, key, "tag", quoted, nw.String)])
    tag, place = nw.col("tag"), nw.col("place")
    tags = labels.frame.select("key", "tag").drop_nulls()
    tags = tags.with_columns(place=tag.rank("dense").over("key"))
    most = labels.engine.records(tags.select(place.max()))[0]["place"] or 0
    if most < 2:
        return
    parts = {f"tag{at}": nw.when(place == at + 1).then(tag) for at in range(most)}
    by_id = tags.with_columns(**parts).group_by("key").agg(nw.max(*parts))
    inside = nw.concat_str(list(parts), separator=",", ignore_nulls=True)
    sets = by_id.select("key", tags=nw.concat_str(nw.lit("["), inside, nw.lit("]")))
    labels.apply(lambda frame: frame.join(sets, on="key", how="left"))
    labels.add(**{key: nw.when(tag.is_null()).then(nw.col(key)).otherwise(nw.col("tags"))})


def _one_row_each(
    labels: Rows, names: list[str], sets: list[str], slices: list[str], notes: list[str]
) -> Frame:
    """One row for each id, so that no case multiplies. Only its `notes` may disagree."""
    engine = labels.engine
    texts = [key for key in slices if labels.table.fields[key].kind == "text"]
    trimmed = {key: nw.col(key).str.strip_chars() for key in texts}
    labels.add(**{key: nw.when(text != "").then(text) for key, text in trimmed.items()})
    # A blank is the empty set, with which another row can disagree.
    labels.add(**{key: nw.col(key).fill_null("") for key in sets})
    agreed = [*(sets or ["label"]), *slices]
    by_id = engine.keep(
        labels.frame.group_by("key").agg(
            *(nw.col(key).min() for key in agreed),
            *(nw.col(key).max() for key in notes),
            *(nw.col(key).max().alias(f"last_{key}") for key in agreed),
        )
    )
    for key in agreed:
        _refuse_disagreement(labels, by_id, key, names, key in sets)
    if sets:
        return by_id.select("key", *agreed, *notes, listed=nw.lit(1))
    spelt = engine.small({"label": list(range(len(names) + 1)), "truth_text": [*names, ""]})
    return (
        by_id.with_columns(nw.col("label").fill_null(len(names)))
        .join(spelt, on="label", how="inner")
        .select("key", "truth_text", *slices, *notes, listed=nw.lit(1))
    )


def _refuse_disagreement(
    labels: Rows, by_id: Frame, key: str, names: list[str], is_set: bool
) -> None:
    disagrees = nw.col(key) != nw.col(f"last_{key}")
    clashes = labels.engine.records(by_id.filter(disagrees).sort("key").head(1))
    if not clashes:
        return
    id_, first, last = (clashes[0][name] for name in ("key", key, f"last_{key}"))
    if key == "label":
        fault = f"is labelled both {quote(names[first])} and {quote(names[last])}."
        cure = "Keep one label for each id."
    else:
        fault = f"has both {quote(first)} and {quote(last)} as its {labels.column(key)}."
        cure = "A case is in one slice, so keep one value for each id."
    if is_set and labels.has("truth_text"):
        cure = "Keep one row for each id, with a column for each annotator."
    elif is_set:
        cure = "Keep one row for each id, with all its labels, or one for each of its labels."
    if looks_shortened(id_):
        cure = _MERGED
    offends = (nw.col("key") == nw.lit(id_)) & (nw.col(key) == nw.lit(last))
    raise labels.refusal(offends, "id", f"{fault} {cure}")


def _account_for_unmatched(rows: Rows, labels: Rows, listed: Frame, ledger: Ledger) -> None:
    engine = rows.engine
    matched = rows.frame.filter(~nw.col("listed").is_null()).select("key")
    unmatched = labels.frame.select("key").join(matched, on="key", how="anti")
    ledger.unmatched_labels = row_count(engine, unmatched.unique())
    ledger.matched_labels = row_count(engine, listed) - ledger.unmatched_labels
    if ledger.unmatched_labels:
        ledger.mangled_ids = mangled_ids(engine, rows.frame, listed, engine.keep(unmatched))
    if ledger.matched_labels:
        return
    ours, theirs = rows.summary(id=nw.col("id").min()), labels.summary(id=nw.col("id").min())
    cause = next(iter(ledger.mangled_ids), None)
    cure = f"It seems that {CAUSES[cause]}. {_AS_TEXT}" if cause else None
    raise InputError(
        f"{labels.table.name}: none of its ids is in {rows.table.name}; they look like "
        f"{quote(theirs['id'])} here and {quote(ours['id'])} there. "
        f"{cure or 'Check columns.id, and leading zeros.'}"
    )
