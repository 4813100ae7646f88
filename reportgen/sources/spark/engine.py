"""The Engine protocol on a SparkSession. No Python runs on the executors."""

import codecs
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

import narwhals as nw
import numpy as np
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql import types as T

from reportgen.errors import InputError, quote
from reportgen.sources.base import Arrays, Field, Frame, SourceRequest, Table, raw_key
from reportgen.sources.columns import folder_values, shared_fields
from reportgen.sources.fingerprints import Fingerprints, source_files
from reportgen.sources.formats.kinds import DataFile, refuse_idle_options
from reportgen.sources.formats.text import ZEROED, zeroed
from reportgen.sources.paths.local import find_files
from reportgen.sources.spark import delimited
from reportgen.sources.spark.failures import SPARK_ERRORS
from reportgen.sources.spark.locations import Location, locate, plain_url
from reportgen.sources.spark.raw_frames import (
    RawFrame,
    file_columns,
    find_table,
    read_files,
    read_frame,
    refuse_differing_twins,
)
from reportgen.sources.spark.values import as_text, converted
from reportgen.sources.spark.vectors import SparkVectors
from reportgen.spec.patterns import Pattern
from reportgen.spec.sources import Origin

_SQL_TYPES = {str: "string", int: "bigint", float: "double"}
# Java's own \b depends on its version.
_WORD_BOUNDARY = r"(?-i:(?<=\w)(?!\w)|(?<!\w)(?=\w))"
_ONE_IN = 16
# A raw frame's values, and its rows by Spark's name for each file.
_Part = tuple[DataFrame, dict[str, int]]


def _refuse_local_options(origin: Origin, key: str) -> None:
    recoded = codecs.lookup(origin.encoding or "utf-8").name not in ("utf-8", "utf-8-sig")
    for option, given, cure in (
        ("query", origin.query, "Name a catalogue table under table"),
        ("sheet", origin.sheet, "Save the sheet as CSV or Parquet"),
        ("skip", origin.skip, "Make the header the first line"),
        ("encoding", recoded, "Save the files as UTF-8"),
    ):
        if given:
            raise InputError(
                f"{key}.{option}: only the local engine supports it. {cure}, or run with "
                "--engine local."
            )


def _given_frame(request: SourceRequest) -> DataFrame:
    if not isinstance(request.given, DataFrame):
        raise InputError(
            f"data[{request.role!r}]: the Spark engine needs a Spark DataFrame, found a "
            f"{type(request.given).__module__}.{type(request.given).__name__}. Convert it "
            "with spark.createDataFrame, or with to_spark."
        )
    return request.given


def _values(frame: DataFrame, fields: list[Field], origin: Origin, traced: bool) -> DataFrame:
    """Raw columns to the fields. Other columns stay."""
    kinds = {column.name: column.dataType for column in frame.schema}
    by_raw_key = {raw_key(field.key): field for field in fields}
    columns = [F.col(name) for name in kinds if name not in by_raw_key]
    for name, field in by_raw_key.items():
        if name not in kinds:
            continue
        raw, kind = F.col(name), kinds[name]
        columns.append(converted(field, raw, kind, origin).alias(field.key))
        if traced:
            columns.append(as_text(raw, kind).alias(name))
    return frame.select(*columns)


class SparkEngine:
    name = "spark"
    exact_scores = 1_000_000
    shares_memory = False
    vectors = SparkVectors()

    def __init__(self, spark: SparkSession) -> None:
        self.spark = spark
        self._cached: list[DataFrame] = []
        self.fingerprints = Fingerprints()

    def close(self) -> None:
        with suppress(*SPARK_ERRORS, OSError):
            for frame in reversed(self._cached):
                frame.unpersist()

    def _cache(self, frame: DataFrame) -> DataFrame:
        # Spark caches by plan, so an equal frame may be cached already, and is not ours to drop.
        level = frame.storageLevel
        if not (level.useMemory or level.useDisk):
            self._cached.append(frame.persist())
        return frame

    def _raw_frames(self, request: SourceRequest) -> tuple[list[RawFrame], list[Location]]:
        origin, key = request.origin, request.key
        if request.given is not None:
            name = f"data[{request.role!r}]"
            return [read_frame(name, _given_frame(request), request.fields)], []
        _refuse_local_options(origin, key)
        if origin.table is not None:
            refuse_idle_options(origin, (), key)
            frame = find_table(self.spark, origin.table, key)
            return [read_frame(origin.table, frame, request.fields)], []
        locations = locate(self.spark, origin, request.folder, key)
        self.fingerprints.watch(location.file for location in locations if location.is_local)
        return read_files(self.spark, locations, request), locations

    def columns(self, request: SourceRequest) -> list[str]:
        origin, key = request.origin, request.key
        if request.given is not None:
            return list(_given_frame(request).columns)
        _refuse_local_options(origin, key)
        if origin.table is not None:
            return list(find_table(self.spark, origin.table, key).columns)
        return file_columns(self.spark, locate(self.spark, origin, request.folder, key)[0], request)

    def _count(self, raw_frame: RawFrame, frame: DataFrame, key: str) -> dict[str, int]:
        """The rows of each file, under Spark's name for it, unless one is malformed."""
        counted = frame.groupBy("_file").agg(F.count("*"), F.min("_bad")).collect()
        for file, _, line in sorted(counted):
            if line is not None:
                place = plain_url(file).removeprefix("file://")
                if re.search(ZEROED, line):
                    raise zeroed(place)
                if "\ufffd" in line:
                    raise delimited.not_utf8(place)
                raise delimited.malformed(place, quote(line), raw_frame.width, key)
        return {file: rows for file, rows, _ in counted}

    def _scan(self, raw_frame: RawFrame, fields: list[Field], request: SourceRequest) -> _Part:
        """Converts and counts the rows. Malformed lines and differing twins are refused."""
        frame = _values(raw_frame.frame, fields, request.origin, traced=False)
        if request.peek:
            return frame, {}
        # Parquet is as quick to read again. Text is not, and a query may be dear or random.
        if raw_frame.width or request.given is not None or request.origin.table is not None:
            frame = self._cache(frame)
        rows = self._count(raw_frame, frame, request.key)
        refuse_differing_twins(raw_frame, fields)
        return frame, rows

    def _united(
        self,
        parts: list[_Part],
        locations: list[Location],
        fields: list[Field],
        origin: Origin,
        traced: bool,
    ) -> Frame:
        """With each row's file by number, and the fields that its Hive folders stand for."""
        numbers = {location.url: index for index, location in enumerate(locations)}
        names = [field.key for field in fields]
        if traced:
            names += [*map(raw_key, names), "_source", "_row"]
        filled = []
        for frame, files in parts:
            indexes = [numbers[plain_url(file)] for file in files] if locations else []
            folders = [folder_values(locations[index].file, fields) for index in indexes]
            if folders and (traced or folders[0]):
                columns = {raw_key(key): [values[key] for values in folders] for key in folders[0]}
                table = self._literal({"_file": list(files), "_source": indexes, **columns})
                frame = frame.join(F.broadcast(_values(table, fields, origin, traced)), "_file")
            if files:
                filled.append(frame.select(*names))
        return nw.from_native(reduce(lambda a, b: a.union(b), filled or [parts[0][0]]))

    def open(self, request: SourceRequest) -> Table:
        raw_frames, locations = self._raw_frames(request)
        fields = shared_fields([(raw.name, raw.keys) for raw in raw_frames], request.fields)
        origin, name = request.origin, raw_frames[0].name
        hashes = [
            self.fingerprints.sha256(one.file) if one.is_local and not request.peek else None
            for one in locations
        ]
        parts = [self._scan(raw_frame, fields, request) for raw_frame in raw_frames]
        rows = {plain_url(file): count for _, files in parts for file, count in files.items()}
        counts = [rows.get(one.url, 0) for one in locations] or [sum(rows.values())]
        unfiled = "(in memory)" if request.given is not None else name
        names = [one.file.name for one in locations] or [unfiled]

        def traced() -> Frame:
            marks = {"_row": F.monotonically_increasing_id()}
            if not locations:
                marks["_source"] = F.lit(0)
            marked = [
                (_values(raw.frame.withColumns(marks), fields, origin, traced=True), files)
                for raw, (_, files) in zip(raw_frames, parts, strict=True)
            ]
            return self._united(marked, locations, fields, origin, traced=True)

        return Table(
            name=name if len(locations) < 2 else ", ".join(origin.path or ()),
            frame=self._united(parts, locations, fields, origin, traced=False),
            fields={field.key: field for field in fields},
            rows=sum(rows.values()),
            traced=traced,
            place=lambda index, row: locations[index].shown if locations else name,
            files=partial(source_files, request.role, names, hashes, counts),
        )

    def local_files(self, request: SourceRequest) -> list[DataFile]:
        if any("://" in path for path in request.origin.path or ()):
            raise InputError(
                f"{request.key}.matrix: on Spark it is read from a file, not from a URL. Download "
                "it first, or run with --engine local."
            )
        return find_files(request.origin, request.folder, request.key)

    def fetch(self, frame: Frame) -> Arrays:
        native = frame.to_native()
        rows = [tuple(row) for row in native.collect()]
        return {
            column.name: np.array(
                [row[index] for row in rows],
                np.int64 if isinstance(column.dataType, T.IntegralType) else np.float64,
            )
            for index, column in enumerate(native.schema)
        }

    def records(self, frame: Frame) -> list[dict[str, Any]]:
        return [row.asDict() for row in frame.to_native().collect()]

    def _literal(self, columns: Mapping[str, Sequence[Any]]) -> DataFrame:
        """From JSON, since `createDataFrame` would need Python on the executors."""
        arrays = (
            F.from_json(
                F.lit(json.dumps(list(values))), f"array<{_SQL_TYPES[type(values[0])]}>"
            ).alias(name)
            for name, values in columns.items()
        )
        one_row = self.spark.range(0, 1, 1, 1).select(*arrays)
        return one_row.select(F.inline(F.arrays_zip(*columns)))

    def small(self, columns: Mapping[str, Sequence[Any]]) -> Frame:
        return nw.from_native(F.broadcast(self._literal(columns)))

    def keep(self, frame: Frame) -> Frame:
        return nw.from_native(self._cache(frame.to_native()))

    def hashed(self, frame: Frame, column: str, alias: str) -> Frame:
        native: DataFrame = frame.to_native()
        return nw.from_native(native.withColumn(alias, F.xxhash64(column)))

    def last_match(self, frame: Frame, column: str, pattern: Pattern, alias: str) -> Frame:
        native: DataFrame = frame.to_native()
        # As in DuckDB, only \n ends a line, and letter case is that of Unicode.
        regex = "(?du)" + pattern.portable(_WORD_BOUNDARY)
        captures = F.array_remove(F.regexp_extract_all(column, F.lit(regex), pattern.group), "")
        return nw.from_native(native.withColumn(alias, F.try_element_at(captures, F.lit(-1))))

    def count_distinct(self, frame: Frame, column: str) -> int:
        # Spark's own estimate is slow at this precision. Distinct values are sampled by hash.
        sample = frame.to_native().filter(F.xxhash64(column) % _ONE_IN == 0)
        return _ONE_IN * int(sample.select(column).distinct().count())

    def versions(self) -> dict[str, str]:
        return {"spark": self.spark.version}
