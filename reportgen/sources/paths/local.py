"""From a source's paths to its files on this machine."""

import glob
import os
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import NoReturn

from reportgen.errors import AbsentSource, InputError, did_you_mean, quote
from reportgen.sources.formats.kinds import (
    DataFile,
    refuse_idle_options,
    required_format,
)
from reportgen.sources.paths import rules
from reportgen.sources.paths.commit_logs import committed
from reportgen.spec.sources import Origin

# From a URL, its source and the source's key to copies of its objects.
Fetch = Callable[[str, Origin, str], list[DataFile]]


def _is_no_data(path: Path) -> bool:
    return rules.holds_no_data(path.name, is_empty=path.is_file() and not path.stat().st_size)


def _refuse_unreadable(folder: Path) -> NoReturn:
    raise InputError(f"{folder}: not a readable folder. Check its permissions.")


def _files_below(folder: Path) -> Iterator[Path]:
    """Also in linked folders, but not in hidden ones."""
    visited = set()
    walk = os.walk(folder, True, lambda error: _refuse_unreadable(error.filename), followlinks=True)
    for parent, folders, names in walk:
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        # Of a folder and a link to it, the folder is read: its name may stand for a column.
        shown = [name for name in folders if not rules.is_hidden(name)]
        folders[:] = sorted(shown, key=lambda name: (Path(parent, name).is_symlink(), name))
        yield from (Path(parent, name) for name in names)


def local_matches(folder: Path, pattern: str) -> list[str]:
    """With forward slashes on every system, since the result records them."""
    matches = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    return sorted(name.replace(os.sep, "/") for name in matches)


def _refuse_closed_folders(folder: Path, pattern: str) -> None:
    """A glob passes over a folder that it may not enter, which would lose its rows."""
    for above in PurePath(pattern).parents:
        if not glob.has_magic(str(above)):
            return
        for name in local_matches(folder, f"{above}/"):
            if not os.access(folder / name, os.R_OK | os.X_OK):
                _refuse_unreadable(folder / name)


def _data_below(folder: Path, any_name: bool, key: str) -> list[Path]:
    paths = []
    for path in sorted(_files_below(folder)):
        if rules.is_hidden(path.name):
            rules.refuse_hidden_data(path, str(path), key)
        elif any_name or not _is_no_data(path):
            paths.append(path)
    return paths


def _refuse_table_files(paths: list[Path], place: Path, key: str) -> None:
    real = [path.resolve() for path in paths]
    holders = [path if path.is_dir() else path.parent for path in real]
    rules.refuse_table_files(holders, local_matches, str, str(place), key)


class _Disk:
    names = staticmethod(local_matches)
    read = staticmethod(Path.read_bytes)
    place = staticmethod(Path.__str__)


def _expand(pattern: str, folder: Path, any_name: bool, key: str) -> list[str]:
    if (folder / pattern).exists():
        matches = [pattern]
    else:
        _refuse_closed_folders(folder, pattern)
        matches = [name for name in local_matches(folder, pattern) if not rules.is_leftover(name)]
        if not any_name:
            data = [n for n in matches if (folder / n).is_dir() or not _is_no_data(folder / n)]
            # Where nothing else matches, such files are meant, and need a format.
            matches = data or matches
    _refuse_table_files([folder / name for name in matches], folder / pattern, key)
    names = []
    for name in matches:
        if not (folder / name).is_dir():
            names.append(name)
            continue
        paths = _data_below(folder / name, any_name, key)
        _refuse_table_files(paths, folder / pattern, key)
        names += [(Path(name) / path.relative_to(folder / name)).as_posix() for path in paths]
    return names


def find_files(
    origin: Origin, folder: Path, key: str, fetch: Fetch | None = None
) -> list[DataFile]:
    files: dict[Path, DataFile] = {}
    for pattern in origin.path or ():
        if "://" in pattern:
            if fetch is None:
                raise InputError(f"{key}: is read from a file, not from a URL. Download it first.")
            files |= {file.path: file for file in fetch(pattern, origin, key)}
            continue
        names = _expand(pattern, folder, origin.format is not None, key)
        names = [
            name for name in names if name == pattern or not rules.is_audit_output(folder / name)
        ]
        if not names:
            parent = (folder / pattern).parent
            nearby = sorted(entry.name for entry in parent.iterdir()) if parent.is_dir() else []
            raise AbsentSource(
                key,
                f"{key}: no file matches {quote(pattern, 300)} (looked for {folder / pattern}). "
                f"Paths are relative to the spec.{did_you_mean(Path(pattern).name, nearby[:2000])}",
            )
        real = {name: (folder / name).resolve() for name in names}
        kept = committed(list(real.values()), _Disk(), str(folder / pattern), key)
        for name in names:
            if real[name] not in kept:
                continue
            path = folder / name
            kind = required_format(path, origin, str(path), key)
            if not path.is_file() or not os.access(path, os.R_OK):
                raise InputError(f"{path}: not a readable file. Check its permissions.")
            # A file that two patterns match is read once.
            files.setdefault(real[name], DataFile(path, name, kind))
    refuse_idle_options(origin, files.values(), key)
    return list(files.values())
