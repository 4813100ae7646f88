"""Which files of a folder their writer has committed. The others repeat or predate those."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import PurePath
from typing import Protocol, TypeVar
from urllib.parse import unquote

from reportgen.errors import InputError
from reportgen.sources.paths.rules import Folder

STREAM_LOG = "_spark_metadata"
_BATCH = re.compile(r"(\d+)(\.compact)?")


_Path = TypeVar("_Path", bound=PurePath, contravariant=True)


class FileSystem(Protocol[_Path]):
    def names(self, folder: _Path, pattern: str) -> list[str]:
        """Those in the folder that fit the pattern, hidden ones too."""

    def read(self, file: _Path) -> bytes: ...

    def place(self, path: _Path) -> str: ...


@contextmanager
def _parsing(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, OSError):
        raise InputError(
            f"{place}: this log says which files count, and cannot be read. Copy the folder "
            "again, or export its rows to a new folder."
        ) from None


def root_of(folder: Folder) -> Folder:
    """Above any Hive folders."""
    return next(one for one in (folder, *folder.parents) if "=" not in one.name)


def _streamed(root: Folder, system: FileSystem[Folder]) -> set[str] | None:
    """By Spark's Structured Streaming. Names are unique, and still hold if the folder has moved."""
    log = root / STREAM_LOG
    batches = [batch for name in system.names(log, "*") if (batch := _BATCH.fullmatch(name))]
    if not batches:
        return None
    by_number = {int(batch[1]): batch[0] for batch in sorted(batches, key=lambda one: one[0])}
    # A compact batch repeats all that still counts of those before it.
    first = max((int(batch[1]) for batch in batches if batch[2]), default=0)
    names = set()
    for number in range(first, max(by_number) + 1):
        with _parsing(system.place(log / by_number.get(number, str(number)))):
            _version, *lines = system.read(log / by_number[number]).splitlines()
            names |= {PurePath(unquote(json.loads(line)["path"])).name for line in lines}
    return names


def transaction_of(name: str) -> str:
    """The write on Databricks that made a file, if any did."""
    return name.partition("-tid-")[2].partition("-")[0]


def _stale_on_databricks(folder: Folder, names: set[str], system: FileSystem[Folder]) -> set[str]:
    """A write marks its start, and then lists the files that it added and removed."""
    added: dict[str, set[str]] = {}
    removed: set[str] = set()
    for marker in system.names(folder, "_*ted_*"):
        kind, _, transaction = marker[1:].partition("_")
        if kind == "started":
            added.setdefault(transaction, set())
        elif kind == "committed":
            with _parsing(system.place(folder / marker)):
                commit = json.loads(system.read(folder / marker))
                added[transaction] = set(commit["added"])
                removed.update(commit["removed"])
    # Old markers are cleared away, so a file that has none counts.
    return removed | {name for name in names if name not in added.get(transaction_of(name), names)}


def committed(
    files: Sequence[Folder], system: FileSystem[Folder], place: str, key: str
) -> set[Folder]:
    by_folder: dict[Folder, set[str]] = {}
    for file in files:
        by_folder.setdefault(file.parent, set()).add(file.name)
    streamed, kept = cache(lambda root: _streamed(root, system)), set(files)
    for folder, names in by_folder.items():
        # Both writers name their files so. Any other folder is spared the questions.
        if not any(name.startswith("part-") for name in names):
            continue
        root = root_of(folder)
        stale = _stale_on_databricks(folder, names, system)
        if (logged := streamed(root)) is not None and (unlogged := sorted(names - logged)):
            foreign = [name for name in unlogged if not name.startswith("part-")]
            # A batch job leaves _SUCCESS, and its files look like those of a failed task.
            if foreign or system.names(root, "_SUCCESS"):
                raise InputError(
                    f"{system.place(folder / (foreign or unlogged)[0])}: {STREAM_LOG} does not "
                    "list it, and another job has written to the stream's folder, so it may or "
                    "may not count. Move it away, or export the rows to a new folder."
                )
            stale.update(unlogged)
        kept -= {folder / name for name in stale}
    if files and not kept:
        raise InputError(
            f"{place}: by the log of their folder, these files were replaced or never committed. "
            f"Give {key}.path as the folder, once the job that writes it has finished."
        )
    return kept
