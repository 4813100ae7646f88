"""The lines that every proposed spec has, whatever its task."""

import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

from reportgen.errors import listing
from reportgen.labels import as_yaml
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.selection import Selection

_MOST_SLICE_VALUES = 30
# A leaked case keeps its truth, but for a rare correction.
_RELABELLED = 1.001
_DOLLAR = "${dollar}{"


def yaml_value(text: str) -> str:
    # `${` in a value would start a variable.
    return as_yaml(text.replace("${", _DOLLAR))


def column_line(key: str, column: Column, comment: str) -> str:
    return f"  {key}: {yaml_value(column.name)}  # {comment}"


def mapping_lines(entries: Mapping[str, str], indent: str) -> list[str]:
    # A variable is replaced only in values, so a key is not escaped.
    return [f"{indent}{as_yaml(key)}: {yaml_value(value)}" for key, value in entries.items()]


def comment_lines(text: str, indent: str = "") -> list[str]:
    prefix = f"{indent}# "
    return textwrap.wrap(
        text, 100, initial_indent=prefix, subsequent_indent=prefix, break_on_hyphens=False
    )


def _file_lines(profile: TableProfile, folder: Path) -> list[str]:
    source, shape, given = profile.source, profile.shape, profile.given
    try:
        # Resolved, since `..` from a linked folder leads to the parent of its target.
        path = Path(os.path.relpath(source.parent.resolve() / source.name, folder.resolve()))
    except ValueError:  # Another drive.
        path = source.absolute()
    lines = [f"    path: {yaml_value(path.as_posix())}  # {profile.rows:,} rows"]
    if given.format is not None:
        lines.append(f"    format: {given.format}")
    if given.encoding is not None:
        lines.append(f"    encoding: {yaml_value(given.encoding)}")
    if shape.separator is not None:
        lines.append(f"    separator: {yaml_value(shape.separator)}")
    if not shape.has_header:
        lines.append("    header: false  # CONFIRM: the first row looks like a case")
    if shape.sheet is not None:
        lines.append(f"    sheet: {yaml_value(shape.sheet)}  # CONFIRM: the longest sheet")
    return lines


def _source_lines(
    role: str, file: list[str], where: Mapping[str, list[str]], reasons: Mapping[str, str]
) -> list[str]:
    lines = [f"  {role}:", *file, *(["    where:"] if where else [])]
    for name, values in where.items():
        reason = f"  # CONFIRM: {reasons[name]}" if name in reasons else ""
        lines.append(f"      {as_yaml(name)}: [{', '.join(map(yaml_value, values))}]{reason}")
    return lines


def _has_gaps(profile: TableProfile, used: Sequence[Column], scores: Sequence[Column]) -> bool:
    own = [column for column in profile.columns if column.name in {one.name for one in used}]
    numbers = [c for c in own if c.name in {score.name for score in scores if score.numeric}]
    if numbers and any(span.missing for span in profile.spans(numbers)):
        return True
    return any("" in c.counts or "" in c.sample for c in own if c not in numbers)


def _ids_start_again(selection: Selection, truths: Sequence[Column]) -> bool:
    """Whether an id is another case in another part, where it would pass for a leak."""
    whole = selection.whole
    if selection.id is None or (ids := whole.column(selection.id.name)) is None:
        return False
    labels = filter(None, (whole.column(truth.name) for truth in truths))
    return whole.distinct(ids, *labels) > _RELABELLED * whole.distinct(ids)


def data_lines(
    selection: Selection,
    folder: Path,
    truths: Sequence[Column],
    needed: Sequence[Column],
    scores: Sequence[Column],
    unlabelled: Sequence[str] = (),
) -> list[str]:
    """`needed` may have no gaps, and `unlabelled` are the truth's values that are no class."""
    file, reasons = _file_lines(selection.whole, folder), dict(selection.reasons)
    if unlabelled:
        reasons[truths[0].name] = f"{listing(unlabelled)} looks like no label, so it is left out"
    lines = ["data:"]
    for role, rows in {"test": selection.profile, **selection.other_rows()}.items():
        used = truths if role == "train" else needed
        read = filter(None, (rows.column(column.name) for column in used))
        if role != "test" and not all(any(column.sample) for column in read):
            continue
        # Validation rows are for choosing a threshold, which takes scores.
        if role == "validation" and not scores:
            continue
        where = dict(rows.where)
        if unlabelled and (truth := rows.column(truths[0].name)):
            where[truth.name] = [t for t in truth.counts if t and t not in unlabelled]
        lines += _source_lines(role, file, where, reasons if role == "test" else {})
        if _has_gaps(rows, used, scores):
            lines.append(
                "    on_missing: drop  # CONFIRM: some rows lack a value; they are counted"
            )
        if role != "test" and _ids_start_again(selection, truths):
            lines.append("    columns: {id: null}  # the ids start again in each part")
    return lines + [line for text in selection.remarks for line in comment_lines(text, "  ")]


def case_lines(selection: Selection, free: list[Column]) -> list[str]:
    """Takes the columns that it names out of `free`."""
    lines = []
    for key, column, comment in (
        ("id", selection.id, "finds repeated cases, and joins late labels"),
        ("cluster", selection.cluster, "CONFIRM: rows that share it are not independent"),
    ):
        if column in free:
            free.remove(column)
            lines.append(column_line(key, column, comment))
    return lines


def slice_lines(profile: TableProfile, free: list[Column]) -> list[str]:
    most = min(_MOST_SLICE_VALUES, profile.rows // 2)
    few = [c for c in free if not c.fractional and len(set(c.sample)) <= most]
    slices = [yaml_value(c.name) for c in few if 2 <= len(c.counts) <= most]
    if not slices:
        return []
    return ["# Columns with few values, to judge each group:", f"# slices: [{', '.join(slices)}]"]


def head_lines(profile: TableProfile, remarks: list[str]) -> list[str]:
    name = re.sub(r"\W+", "-", profile.source.name.partition(".")[0]).strip("-_")[:60] or "report"
    head = ["# Proposed from the data. Check each line marked CONFIRM."]
    return [*head, *(f"# {remark}" for remark in remarks), "version: 1", f"name: {as_yaml(name)}"]


def joined(blocks: list[list[str]]) -> str:
    head = blocks[0]
    if any(_DOLLAR in line for block in blocks for line in block):
        head.append('vars: {dollar: "$"}  # keeps a name in the data from reading as a variable')
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
