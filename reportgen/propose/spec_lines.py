"""The lines that every proposed spec has, whatever its task."""

import os
import re
from pathlib import Path

from reportgen.labels import as_yaml
from reportgen.propose.profiles import Column, TableProfile

_MOST_SLICE_VALUES = 30
_DOLLAR = "${dollar}{"


def yaml_value(text: str) -> str:
    # `${` in a value would start a variable.
    return as_yaml(text.replace("${", _DOLLAR))


def column_line(key: str, column: Column, comment: str) -> str:
    return f"  {key}: {yaml_value(column.name)}  # {comment}"


def file_lines(profile: TableProfile, folder: Path) -> list[str]:
    source, shape, given = profile.source, profile.shape, profile.given
    try:
        # Resolved, since `..` from a linked folder leads to the parent of its target.
        path = Path(os.path.relpath(source.parent.resolve() / source.name, folder.resolve()))
    except ValueError:  # Another drive.
        path = source.absolute()
    lines = [
        "data:",
        "  test:",
        f"    path: {yaml_value(path.as_posix())}  # {profile.rows:,} rows",
    ]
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
