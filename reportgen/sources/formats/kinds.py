"""A data file, and its format by its name."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from reportgen.errors import InputError, listing
from reportgen.spec.sources import Origin

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz", ".zst": "zstd"}
_FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".psv"), "csv"),
    **dict.fromkeys((".parquet", ".pq", ".parq"), "parquet"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    ".json": "json",
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
}
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".tgz", ".lz4", ".lzo", ".snappy", ".deflate", ".br")
_APPLIES_TO = {
    "sheet": ("excel",),
    "separator": ("csv",),
    "skip": ("csv", "excel"),
    "encoding": ("csv", "json", "jsonl"),
    "header": ("csv", "excel"),
}


def compression_of(path: Path) -> str | None:
    return _COMPRESSIONS.get(path.suffix.lower())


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
    def partitions(self) -> dict[str, str]:
        """The columns that Hive folders (`region=north/`) stand for."""
        pairs = (folder.split("=", 1) for folder in Path(self.name).parts[:-1] if "=" in folder)
        return {
            unquote(key): "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
            for key, value in pairs
        }

    def with_partitions(self, names: list[str]) -> list[str]:
        """The names of its own columns, and then those of its folders."""
        return names + [name for name in self.partitions if name not in names]


def unpacked(path: Path) -> Path:
    return path.with_suffix("") if compression_of(path) else path


def format_of(path: Path) -> str | None:
    return _FORMATS.get(unpacked(path).suffix.lower())


def required_format(
    path: Path, origin: Origin, place: str, key: str, by_hadoop: bool = False
) -> str:
    """Refuses a file that cannot be read, since passing over it would lose its rows."""
    suffix = unpacked(path).suffix.lower()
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


def refuse_idle_options(origin: Origin, files: Iterable[DataFile], key: str) -> None:
    """A query or a catalogue's table has no files, so none of these options applies to it."""
    formats = {file.format for file in files}
    for option, applies_to in _APPLIES_TO.items():
        is_set = not origin.header if option == "header" else getattr(origin, option)
        if is_set and formats.isdisjoint(applies_to):
            raise InputError(
                f"{key}.{option}: applies to {' and '.join(applies_to)} files only. Remove it."
            )


def refuse_unless_utf8(path: str | Path) -> None:
    """DuckDB, Spark and JSON take a path only as Unicode."""
    try:
        str(path).encode()
    except UnicodeEncodeError:
        shown = os.fsencode(path).decode(errors="backslashreplace")
        raise InputError(
            f"{shown}: a name in this path is not UTF-8. Rename that file or folder."
        ) from None
