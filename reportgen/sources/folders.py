"""What lies in a folder of data: its files, its writer's markers, and a table's log."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePath
from typing import NoReturn, TypeVar

from reportgen.errors import InputError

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


def is_hidden(name: str) -> bool:
    """Spark's `_SUCCESS` and `_temporary`, checksums, and the lock file of an open workbook."""
    return name.startswith(("_", ".", "~$")) and "=" not in name


def holds_no_data(name: str) -> bool:
    """For a file of no known format: whether its name shows a marker, a note or a program."""
    name = name.lower()
    return name.endswith(_NO_DATA_SUFFIXES) or bool(_NO_DATA_NAMES.fullmatch(name))


def _refuse_unreadable(folder: Path) -> NoReturn:
    raise InputError(f"{folder}: not a readable folder. Check its permissions.")


def files_below(folder: Path) -> Iterator[Path]:
    """Also in linked folders, but not in hidden ones."""
    visited = set()
    walk = os.walk(folder, True, lambda error: _refuse_unreadable(error.filename), followlinks=True)
    for parent, folders, names in walk:
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        # Of a folder and a link to it, the folder is read: its name may stand for a column.
        shown = [name for name in folders if not is_hidden(name)]
        folders[:] = sorted(shown, key=lambda name: (Path(parent, name).is_symlink(), name))
        yield from (Path(parent, name) for name in names)


def local_matches(folder: Path, pattern: str) -> list[str]:
    """With forward slashes on every system, since the result records them."""
    matches = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    return sorted(name.replace(os.sep, "/") for name in matches)


def refuse_closed_folders(folder: Path, pattern: str) -> None:
    """A glob passes over a folder that it may not enter, which would lose its rows."""
    for above in PurePath(pattern).parents:
        if not glob.has_magic(str(above)):
            return
        for name in local_matches(folder, f"{above}/"):
            if not os.access(folder / name, os.R_OK | os.X_OK):
                _refuse_unreadable(folder / name)


def enclosing_table(
    folders: Iterable[Folder], matches: Callable[[Folder, str], object]
) -> tuple[str, Folder] | None:
    """The kind and root of a table that one of the folders is, or lies in."""
    roots = {root for folder in set(folders) for root in (folder, *folder.parents)}
    for root in sorted(roots):
        for kind, log in _TABLE_LOGS.items():
            if matches(root, log):
                return kind, root
    return None


def table_refusal(place: str, kind: str, root: str, key: str) -> InputError:
    name = f", as delta.`{root}`," if kind == "Delta" else ""
    return InputError(
        f"{place}: the files of the {kind} table at {root} also hold deleted rows. Export the "
        f"table as Parquet, or name it under {key}.table{name} and run with --engine spark. "
        f"{key}.where then selects a partition."
    )
