"""From a source's paths to its files, their formats and their hashes."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from reportgen.errors import AbsentSource, InputError, did_you_mean, listing, quote
from reportgen.sources import folders
from reportgen.sources.commit_logs import committed
from reportgen.sources.compression import compression_of
from reportgen.sources.file_names import is_audit_output
from reportgen.spec.sources import Origin

_FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".psv"), "csv"),
    **dict.fromkeys((".parquet", ".pq", ".parq"), "parquet"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    ".json": "json",
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
}
# What a glob passes over: a writer's own files, and the lock file of an open workbook.
_LEFTOVER = re.compile(
    r"(^|/)(~\$|_(SUCCESS|temporary|(common_|spark_)?metadata|(started|committed)_(vacuum)?\d+)(/|$))"
)
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".tgz", ".lz4", ".lzo", ".snappy", ".deflate", ".br")
_APPLIES_TO = {
    "sheet": ("excel",),
    "separator": ("csv",),
    "skip": ("csv", "excel"),
    "encoding": ("csv", "json", "jsonl"),
}


@dataclass(frozen=True)
class DataFile:
    path: Path
    # Relative to the spec, as the result records it.
    name: str
    format: str
    # Where `path` is a copy of an object.
    url: str | None = None

    @property
    def place(self) -> str:
        """As messages name it."""
        return self.url or str(self.path)

    @property
    def compression(self) -> str | None:
        return compression_of(self.path)

    @property
    def gzipped(self) -> bool:
        return self.compression == "gzip"

    @property
    def partitions(self) -> dict[str, str]:
        """The columns that Hive folders (`region=north/`) stand for."""
        pairs = (folder.split("=", 1) for folder in Path(self.name).parts[:-1] if "=" in folder)
        return {
            unquote(key): "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
            for key, value in pairs
        }


# From a URL, its source and the source's key to copies of its objects.
Fetch = Callable[[str, Origin, str], list[DataFile]]


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if compression_of(path) else path


def format_of(path: Path) -> str | None:
    return _FORMATS.get(_unpacked(path).suffix.lower())


def required_format(
    path: Path, origin: Origin, place: str, key: str, by_hadoop: bool = False
) -> str:
    """Refuses a file that cannot be read, since passing over it would lose its rows."""
    suffix = _unpacked(path).suffix.lower()
    # Hadoop unpacks some of these itself, and a Parquet file may be named after its own codec.
    is_left_to_reader = origin.format is not None and (origin.format != "csv" or by_hadoop)
    if suffix in _ARCHIVES and not is_left_to_reader:
        raise InputError(
            f"{place}: a {suffix} file is not read. Unpack it, or narrow {key}.path to the files "
            "that are meant, as in *.csv."
        )
    if (kind := origin.format or format_of(path)) is None:
        raise InputError(
            f"{place}: cannot tell the format from the name; known are {listing(_FORMATS)}. "
            f"Set {key}.format, or narrow {key}.path to the files that are meant, as in *.csv."
        )
    return kind


def _is_no_data(path: Path) -> bool:
    """A file of no known format that is empty, or whose name shows what else it is."""
    if format_of(path) is not None:
        return False
    return folders.holds_no_data(path.name) or (path.is_file() and not path.stat().st_size)


def is_leftover(name: str) -> bool:
    return bool(_LEFTOVER.search(name))


def is_hidden_data(path: Path) -> bool:
    # Writers keep notes of their own in JSON and text files of such names.
    return bool(re.fullmatch(r"_.*\.(csv|tsv|jsonl|parquet|xlsx)", _unpacked(path).name.lower()))


def refuse_hidden_data(path: Path, place: str, key: str) -> None:
    if is_hidden_data(path):
        raise InputError(
            f"{place}: looks like data, but its name starts with _ as a marker's does. Rename "
            f"or move it, or give {key}.path as a glob, such as *.csv."
        )


def _data_below(folder: Path, any_name: bool, key: str) -> list[Path]:
    paths = []
    for path in sorted(folders.files_below(folder)):
        if folders.is_hidden(path.name):
            refuse_hidden_data(path, str(path), key)
        elif any_name or not _is_no_data(path):
            paths.append(path)
    return paths


def _refuse_table_files(paths: list[Path], place: Path, key: str) -> None:
    real = [path.resolve() for path in paths]
    holders = [path if path.is_dir() else path.parent for path in real]
    if table := folders.enclosing_table(holders, folders.local_matches):
        kind, root = table
        raise folders.table_refusal(str(place), kind, str(root), key)


class _Disk:
    names = staticmethod(folders.local_matches)
    read = staticmethod(Path.read_bytes)
    place = staticmethod(Path.__str__)


def _expand(pattern: str, folder: Path, any_name: bool, key: str) -> list[str]:
    if (folder / pattern).exists():
        matches = [pattern]
    else:
        folders.refuse_closed_folders(folder, pattern)
        matches = [name for name in folders.local_matches(folder, pattern) if not is_leftover(name)]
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
        names = [name for name in names if name == pattern or not is_audit_output(folder / name)]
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
    refuse_idle_options(origin, {file.format for file in files.values()}, key)
    return list(files.values())


def refuse_idle_options(origin: Origin, formats: set[str], key: str) -> None:
    for option, applies_to in _APPLIES_TO.items():
        if getattr(origin, option) and formats.isdisjoint(applies_to):
            raise InputError(
                f"{key}.{option}: applies to {' and '.join(applies_to)} files only. Remove it."
            )
