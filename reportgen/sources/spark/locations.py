"""From a source's paths and URLs to the files that Spark is to read."""

import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

from reportgen.errors import AbsentSource, InputError, quote
from reportgen.sources.formats.kinds import (
    DataFile,
    refuse_idle_options,
    refuse_unless_utf8,
    required_format,
)
from reportgen.sources.formats.text import refuse_damaged
from reportgen.sources.paths import rules
from reportgen.sources.paths.commit_logs import STREAM_LOG, committed, root_of, transaction_of
from reportgen.sources.paths.local import find_files
from reportgen.sources.spark.failures import SPARK_ERRORS, cause
from reportgen.spec.sources import Origin


@dataclass(frozen=True)
class Location:
    file: DataFile
    # Not percent-encoded, which is how Hadoop takes it.
    url: str

    @property
    def is_local(self) -> bool:
        return self.url.startswith("file:")

    @property
    def shown(self) -> str:
        return str(self.file.path) if self.is_local else self.url

    @property
    def literal(self) -> str:
        return _escaped(self.url)


def _escaped(url: str) -> str:
    """Spark expands globs in a path; this one is already a single file or folder."""
    return re.sub(r"([\\*?\[\]{}])", r"\\\1", url)


def plain_url(encoded: str) -> str:
    """One spelling for a file, since Spark writes both file:/a%20b and file:///a%20b."""
    parts = urlsplit(encoded)
    return f"{parts.scheme}://{parts.netloc}{unquote(parts.path)}"


class _Hadoop:
    """Spark's own listing hides logs and markers, so its file system is asked."""

    def __init__(self, spark: SparkSession, url: str) -> None:
        parts = urlsplit(url)
        self._spark, self._store = spark, f"{parts.scheme}://{parts.netloc}"

    def place(self, path: PurePosixPath) -> str:
        return f"{self._store}{path}"

    @cached_property
    def _system(self) -> Any:
        settings = self._spark._jsparkSession.sessionState().newHadoopConf()
        return self._path(f"{self._store}/").getFileSystem(settings)

    def _path(self, *parts: str) -> Any:
        assert self._spark._jvm is not None
        return self._spark._jvm.org.apache.hadoop.fs.Path(*parts)

    def names(self, folder: PurePosixPath, pattern: str) -> list[str]:
        try:
            found = self._system.globStatus(self._path(_escaped(self.place(folder)), pattern))
        except Py4JJavaError:
            # The right to read a folder need not reach the folders above it.
            return []
        return [status.getPath().getName() for status in found or ()]

    def read(self, file: PurePosixPath) -> bytes:
        with closing(self._system.open(self._path(self.place(file)))) as stream:
            return bytes(stream.readAllBytes())


def _path_of(encoded: str) -> PurePosixPath:
    return PurePosixPath(unquote(urlsplit(encoded).path))


def _without_store(url: str) -> str:
    return re.sub(r"^[^/]*//[^/]*", "", url)


def _input_files(spark: SparkSession, pattern: str) -> list[str]:
    # Given one path, Spark follows a stream's log, even to where the folder was copied from.
    return spark.read.text([pattern, pattern], recursiveFileLookup=True).inputFiles()


def _refuse_unseen_files(
    paths: list[PurePosixPath], has: Callable[[PurePosixPath, str], bool], pattern: str, key: str
) -> None:
    holders = {path.parent for path in paths}
    writes = {(path.parent, transaction_of(path.name)) for path in paths}
    roots = set(map(root_of, holders))
    if len(writes) > len(holders) or any(has(root, STREAM_LOG) for root in roots):
        raise InputError(
            f"{pattern}: holds the files of a stream, or of several writes on Databricks, and "
            f"Spark Connect cannot see which were committed. Name a table under {key}.table, or "
            "pass a DataFrame."
        )
    if any(has(folder, "_*.{csv,tsv,parquet}*") for folder in holders):
        raise InputError(f"{pattern}: Spark reads no file whose name starts with _. Rename it.")


def _current(spark: SparkSession, pattern: str, found: list[str], key: str) -> list[str]:
    """The URLs of the files that count, by any log of their writer's."""
    # Spark Connect has none.
    has_jvm = getattr(spark, "_jvm", None) is not None
    system = _Hadoop(spark, found[0])
    paths = sorted(set(map(_path_of, found)))
    holders = {path.parent for path in paths}

    def has(folder: PurePosixPath, log: str) -> bool:
        if has_jvm:
            return bool(system.names(folder, log))
        # Spark complains of a path that is absent or closed, and not of one that it would hide.
        with suppress(*SPARK_ERRORS):
            _input_files(spark, f"{_escaped(system.place(folder)).removesuffix('/')}/{log}")
            return True
        return False

    def has_log(folder: PurePosixPath, log: str) -> bool:
        # A partition is no table's root, and there may be thousands to ask about.
        return "=" not in folder.name and has(folder, log)

    rules.refuse_table_files(holders, has_log, system.place, pattern, key)
    if not has_jvm:
        _refuse_unseen_files(paths, has, pattern, key)
        return list(map(system.place, paths))
    asked = _without_store(pattern).rstrip("/")
    # These are refused by name, like any file that Spark would pass over.
    hidden = [
        path
        for folder in holders
        for path in map(folder.joinpath, system.names(folder, "_*.*"))
        if rules.is_hidden_data(Path(path.name))
        and (fnmatchcase(str(path), asked) or fnmatchcase(str(path), f"{asked}/*"))
    ]
    return sorted(map(system.place, [*committed(paths, system, pattern, key), *hidden]))


def _listed(spark: SparkSession, pattern: str, origin: Origin, key: str) -> list[Location]:
    if re.match(r"[^/]*//[^/@]*:[^@]*@", pattern):
        raise InputError(
            f"{key}: the URL holds a password, which would be stored in the report. Move it to "
            "Spark's configuration."
        )
    try:
        found = _input_files(spark, pattern)
    except AnalysisException as error:
        raise AbsentSource(
            key, f"{key}: no file matches {quote(pattern, 300)} ({cause(error)}). Correct the URL."
        ) from None
    located = []
    for url in _current(spark, pattern, found, key) if found else ():
        path = Path(_without_store(url))
        is_output = url.startswith("file:") and rules.is_audit_output(path)
        if is_output and not pattern.endswith(path.name):
            continue
        if origin.format or not rules.holds_no_data(path.name):
            kind = required_format(path, origin, url, key, by_hadoop=True)
            located.append(Location(DataFile(path, url, kind), url))
    if not located:
        raise InputError(
            f"{key}: no Parquet or CSV file matches {quote(pattern, 300)}. Correct the URL, or set "
            f"{key}.format if the files' names do not tell."
        )
    return located


def _refuse_unsafe_compression(location: Location) -> None:
    """Spark takes a cut-off zstd file for a whole one, so only a local one is safe to read."""
    compression = location.file.compression
    if location.file.format != "csv":
        return
    if compression == "xz" or (compression == "zstd" and not location.is_local):
        reason = "reads no xz file" if compression == "xz" else "cannot tell if zstd data is whole"
        raise InputError(
            f"{location.shown}: Spark {reason}. Save it as gzip or Parquet, or run with "
            "--engine local on a local copy."
        )
    if compression in ("zstd", "bzip2") and location.is_local:
        refuse_damaged(location.file.path)


def locate(spark: SparkSession, origin: Origin, folder: Path, key: str) -> list[Location]:
    located: list[Location] = []
    for pattern in origin.path or ():
        if "://" in pattern:
            located += _listed(spark, pattern, origin, key)
            continue
        alone = Origin(path=[pattern], format=origin.format)
        located += [
            Location(file, f"file://{file.path.parent.resolve() / file.path.name}")
            for file in find_files(alone, folder, key)
        ]
    for location in located:
        refuse_unless_utf8(location.url.removeprefix("file://"))
        if location.file.format not in ("csv", "parquet"):
            raise InputError(
                f"{location.shown}: the Spark engine reads Parquet and CSV, not "
                f"{location.file.format} files. Convert it, or run with --engine local."
            )
        _refuse_unsafe_compression(location)
        # Spark would pass over the first kind without a word.
        if location.file.path.name.startswith(("_", ".")) or ":" in location.file.path.name:
            raise InputError(
                f"{location.shown}: Spark reads no file whose name starts with _ or . or has a "
                "colon. Rename it."
            )
    refuse_idle_options(origin, (location.file for location in located), key)
    # A file that two patterns match is read once.
    once: dict[Path | str, Location] = {}
    for location in located:
        once.setdefault(
            location.file.path.resolve() if location.is_local else location.url, location
        )
    return list(once.values())
