"""Which files hold no data: markers, notes, an audit's own output, and the parts of a table."""

import re
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path, PurePath
from typing import TypeVar

from reportgen.errors import InputError
from reportgen.sources.formats.kinds import format_of, unpacked

Folder = TypeVar("Folder", bound=PurePath)

# What shows that a folder is the root of a table, as a glob below it.
_TABLE_LOGS = {"Delta": "_delta_log", "Hudi": ".hoodie", "Iceberg": "metadata/*.metadata.json*"}
_NO_DATA_SUFFIXES = (
    *(".crc", ".md5", ".sha1", ".sha256", ".sig", ".asc", ".done", ".ok", ".lock", ".dvc"),
    *(".md", ".rst", ".html", ".pdf", ".docx", ".pptx", ".png", ".jpg", ".jpeg", ".svg", ".log"),
    *(".yaml", ".yml", ".toml", ".ini", ".cfg", ".py", ".ipynb", ".r", ".sh", ".sql"),
    *(".metadata", "manifest", "$folder$"),
)
_NO_DATA_NAMES = re.compile(r"readme|licen[cs]e|makefile|success|done|thumbs\.db|\w+sums")
# What a glob passes over: a writer's own files, and the lock file of an open workbook.
_LEFTOVER = re.compile(
    r"(^|/)(~\$|_(SUCCESS|temporary|(common_|spark_)?metadata|(started|committed)_(vacuum)?\d+)(/|$))"
)
_REVIEW_SAMPLE = re.compile(r"review(-\d+)?\.csv")


def audit_markers(name: str) -> tuple[str, ...]:
    """The hidden files that an audit leaves beside its output tell it from a user's file."""
    if _REVIEW_SAMPLE.fullmatch(name):
        return (".written",)
    # A folder from before 0.3 has only the lock.
    return (".written", ".lock") if name == "report.json" else ()


def is_audit_output(path: Path) -> bool:
    return any(path.with_name(marker).exists() for marker in audit_markers(path.name))


def is_hidden(name: str) -> bool:
    """Spark's `_SUCCESS` and `_temporary`, checksums, and the lock file of an open workbook."""
    return name.startswith(("_", ".", "~$")) and "=" not in name


def is_leftover(name: str) -> bool:
    return bool(_LEFTOVER.search(name))


def is_hidden_data(path: Path) -> bool:
    # Writers keep notes of their own in JSON and text files of such names.
    return bool(re.fullmatch(r"_.*\.(csv|tsv|jsonl|parquet|xlsx)", unpacked(path).name.lower()))


def refuse_hidden_data(path: Path, place: str, key: str) -> None:
    if is_hidden_data(path):
        raise InputError(
            f"{place}: looks like data, but its name starts with _ as a marker's does. Rename "
            f"or move it, or give {key}.path as a glob, such as *.csv."
        )


def holds_no_data(name: str, is_empty: bool = False) -> bool:
    """Whether a file of no known format is empty, or is a marker, a note or a program."""
    name = name.lower()
    is_other = name.endswith(_NO_DATA_SUFFIXES) or bool(_NO_DATA_NAMES.fullmatch(name))
    return (is_empty or is_other) and format_of(Path(name)) is None


def refuse_table_files(
    folders: Iterable[Folder],
    matches: Callable[[Folder, str], object],
    place_of: Callable[[Folder], str],
    pattern: str,
    key: str,
) -> None:
    """Refuses a folder that is, or lies in, a table whose log says which rows count."""
    roots = {root for folder in set(folders) for root in (folder, *folder.parents)}
    for root, (kind, log) in product(sorted(roots), _TABLE_LOGS.items()):
        if matches(root, log):
            name = f", as delta.`{place_of(root)}`," if kind == "Delta" else ""
            raise InputError(
                f"{pattern}: the files of the {kind} table at {place_of(root)} also hold deleted "
                f"rows. Export the table as Parquet, or name it under {key}.table{name} and run "
                f"with --engine spark. {key}.where then selects a partition."
            )
