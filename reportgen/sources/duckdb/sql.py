"""Pieces of SQL, in which users' text stays text."""

import glob
from collections.abc import Mapping
from pathlib import Path

import narwhals as nw

from reportgen import limits
from reportgen.sources.base import Frame
from reportgen.sources.formats.kinds import compression_of, refuse_unless_utf8


def literal(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def path_literal(path: Path) -> str:
    """DuckDB expands globs and URLs in a path; ours are already single local files."""
    refuse_unless_utf8(path.absolute())
    return literal(glob.escape(str(path.absolute())))


def with_sql(frame: Frame, columns: Mapping[str, str]) -> Frame:
    """The frame with more columns, each given as SQL."""
    added = ", ".join(f"{sql} as {alias}" for alias, sql in columns.items())
    wider: Frame = nw.from_native(frame.to_native().project(f"*, {added}"))
    return wider


def csv_source(path: Path, width: int, separator: str, header: bool, parallel: bool = True) -> str:
    """The columns are `c0`, `c1` and so on, and all are text."""
    columns = ", ".join(f"c{index}: 'VARCHAR'" for index in range(width))
    return (
        f"read_csv({path_literal(path)}, auto_detect = false, header = {header}, "
        f"strict_mode = true, parallel = {parallel}, "
        f"delim = {literal(separator)}, quote = '\"', escape = '\"', hive_partitioning = false, "
        f"compression = '{compression_of(path) or 'none'}', max_line_size = {limits.LINE_BYTES}, "
        f"columns = {{{columns}}})"
    )
