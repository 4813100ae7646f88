"""Tables, and groups of files with one header, as raw columns under our own names."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace

from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, DataFrameReader, SparkSession
from pyspark.sql import functions as F
from pyspark.sql import types as T

from reportgen.errors import InputError, quote
from reportgen.sources.base import Field, SourceRequest, has_only_sets, raw_key
from reportgen.sources.columns import (
    ZERO_FRACTION,
    folder_values,
    positions,
    twin_keys,
    twins_differ,
)
from reportgen.sources.formats.headers import find_header, lines_as_headers, numbered_header
from reportgen.sources.spark import delimited
from reportgen.sources.spark.failures import SPARK_ERRORS, blames_the_data, cause
from reportgen.sources.spark.locations import Location, plain_url
from reportgen.sources.spark.values import Typed, as_text, in_zone
from reportgen.sources.values.nesting import starting_columns, starts_in, typed_values
from reportgen.sources.values.zones import UNREADABLE, parquet_zone, zone_named
from reportgen.spec.sources import Origin

_HEADERS_AT_ONCE = 8
# A session may be set to skip what it cannot read. An audit must not.
_STRICT = {
    "ignoreCorruptFiles": False,
    "ignoreMissingFiles": False,
    "parquet.page.verify-checksum.enabled": True,
}


@dataclass(frozen=True)
class RawFrame:
    """`frame` has `raw_<key>`, `_file`, and `_bad`: a CSV line that is malformed, else null."""

    name: str
    frame: DataFrame
    # The fields that it has, whether as columns or as Hive folders.
    keys: frozenset[str]
    # The number of fields in a CSV header.
    width: int = 0


def _reader(spark: SparkSession) -> DataFrameReader:
    return spark.read.options(**_STRICT, recursiveFileLookup=True)


def _typed(
    name: str, frame: DataFrame, fields: Sequence[Field], file: Column, zone: str = ""
) -> DataFrame:
    schema = frame.schema
    # By position, so that a dot or a backtick in a name is never parsed.
    renamed = frame.select("*", file).toDF(*(f"c{n}" for n in range(len(schema))), "_file")
    columns = [
        (column.name, Typed(F.col(f"c{index}"), column.dataType))
        for index, column in enumerate(schema)
    ]

    def has_several(lists: Typed) -> bool:
        return not renamed.filter(F.size(lists.unpacked().column) > 1).isEmpty()

    used = typed_values(starts_in(columns, fields, name), fields, name, has_several)
    raw = {key: value.column for key, value in used.items()}
    for field in fields:
        if zone and field.kind == "day" and isinstance(used[field.key].kind, T.TimestampType):
            raw[field.key] = in_zone(raw[field.key], zone)
    return renamed.select(
        *(column.alias(raw_key(key)) for key, column in raw.items()),
        "_file",
        F.lit(None).cast("string").alias("_bad"),
    )


def _keys(frame: DataFrame, fields: Sequence[Field]) -> frozenset[str]:
    columns = set(frame.columns)
    return frozenset(field.key for field in fields if raw_key(field.key) in columns)


def refuse_differing_twins(raw_frame: RawFrame, fields: Sequence[Field]) -> None:
    frame = raw_frame.frame
    kinds = {column.name: column.dataType for column in frame.schema}

    def text(name: str) -> Column:
        trimmed = F.coalesce(F.trim(as_text(F.col(name), kinds[name])), F.lit(""))
        return F.regexp_replace(trimmed, ZERO_FRACTION, "$1")

    for field in fields:
        name = raw_key(field.key)
        twins = twin_keys(name, kinds)
        for twin in twins:
            differing = frame.filter(text(name) != text(twin))
            if row := differing.select("_file", text(name), text(twin)).first():
                file, one, other = row
                place = plain_url(file).removeprefix("file://") if file else raw_frame.name
                raise twins_differ(place, field, len(twins) + 1, one, other)


def read_frame(name: str, frame: DataFrame, fields: Sequence[Field]) -> RawFrame:
    if frame.isStreaming:
        raise InputError(f"{name}: is a stream. Audit a table that it has written.")
    raw = _typed(name, frame, fields, F.lit(""))
    return RawFrame(name, raw, _keys(raw, fields))


def find_table(spark: SparkSession, table: str, key: str) -> DataFrame:
    try:
        frame = spark.read.options(**_STRICT).table(table)
        frame.schema  # noqa: B018 (Spark Connect looks the table up only now.)
    except AnalysisException as error:
        raise InputError(
            f"{key}.table: Spark cannot find {quote(table, 300)} ({cause(error)}). Check the name, "
            "and the catalogue in Spark's configuration."
        ) from None
    return frame


def _header(spark: SparkSession, location: Location, origin: Origin) -> str | T.StructType:
    if location.file.format == "csv":
        line = delimited.header_line(spark, location)
        if origin.header or not line.strip():
            return line
        numbered = numbered_header([line], origin)
        return numbered.separator.join(f'"{name}"' for name in numbered.names)
    try:
        return _reader(spark).parquet(location.literal).schema
    except SPARK_ERRORS as error:
        if not isinstance(error, AnalysisException) and not blames_the_data(error):
            raise
        raise InputError(
            f"{location.shown}: not a whole Parquet file that Spark can read ({cause(error)}). "
            "Export it again."
        ) from None


def _footer(spark: SparkSession, location: Location) -> dict[str, str] | None:
    """A Parquet file's metadata. Spark Connect has no JVM to ask."""
    if (jvm := getattr(spark, "_jvm", None)) is None:
        return None
    parquet, path = jvm.org.apache.parquet.hadoop, jvm.org.apache.hadoop.fs.Path(location.url)
    settings = spark._jsparkSession.sessionState().newHadoopConf()
    file = parquet.util.HadoopInputFile.fromPath(path, settings)
    with closing(parquet.ParquetFileReader.open(file)) as reader:
        return dict(reader.getFileMetaData().getKeyValueMetaData())


def _stored_zone(
    spark: SparkSession, location: Location, schema: T.StructType, fields: Sequence[Field]
) -> str:
    """That of the time column, which Spark's own types do not keep."""
    days = [replace(field, required=False) for field in fields if field.kind == "day"]
    used, _ = starting_columns(schema.names, days, location.shown)
    column = next((schema[index] for index in used.values()), None)
    if column is None or '"timestamp"' not in column.dataType.json():
        return ""
    footer = _footer(spark, location)
    zone = UNREADABLE if footer is None else parquet_zone(footer, column.name)
    if zone and zone_named(zone) is None:
        raise InputError(
            f"{location.shown}: the time zone of the column {quote(column.name)} cannot be read. "
            "Set time_zone."
        )
    return zone


def file_columns(spark: SparkSession, location: Location, request: SourceRequest) -> list[str]:
    header = _header(spark, location, request.origin)
    if isinstance(header, str):
        names = find_header(
            lines_as_headers([header], request.origin.separator), request.fields
        ).names
    else:
        names = header.names
    return location.file.with_partitions(names)


def _csv(
    name: str, lines: DataFrame, header: str, fields: Sequence[Field], request: SourceRequest
) -> tuple[DataFrame, int]:
    origin, key = request.origin, request.key
    if not header.strip():
        raise InputError(f"{name}: the first line is empty. On Spark the table must start there.")
    # A lone column of numbers with decimal commas has no separator.
    no_comma = ";\t|" if not origin.header and origin.decimal == "," else None
    found = find_header(lines_as_headers([header], origin.separator or no_comma), fields)
    separator, names = found.separator, found.names
    used = positions(names, fields, name, " On Spark the header must be the first line.")
    numbers = any(field.kind == "number" and field.key in used for field in fields)
    # Files with semicolons come from places where 1.250 can mean 1250.
    if separator == ";" and numbers and origin.decimal is None:
        raise InputError(
            f'{name}: has semicolons, so its decimal mark is open. Set {key}.decimal to "." or ",".'
        )
    line, cells = F.col("value"), F.col("cells")
    keeps_empty_rows = has_only_sets(fields, used, len(names))
    title = header if origin.header else None
    rows = delimited.rows_of(lines, title, separator, len(names), keeps_empty_rows)
    cut = rows.withColumn("cells", delimited.cells_of(line, separator, len(names)))
    sound = cells.isNotNull() & (F.size(cells) == len(names)) & F.is_valid_utf8(line)
    columns = [
        F.nullif(F.get(cells, index), F.lit("")).alias(raw_key(field_key))
        for field_key, index in used.items()
    ]
    bad_line = F.when(~sound, F.make_valid_utf8(line)).alias("_bad")
    return cut.select(*columns, "_file", bad_line), len(names)


def read_files(
    spark: SparkSession, locations: list[Location], request: SourceRequest
) -> list[RawFrame]:
    """Each file's header is read: Spark alone would match CSV columns by their position, and
    fill a Parquet file's missing column with nulls.
    """
    with ThreadPoolExecutor(_HEADERS_AT_ONCE) as pool:
        headers = list(
            pool.map(lambda location: _header(spark, location, request.origin), locations)
        )
    groups: dict[tuple[str | T.StructType, frozenset[str], str], list[Location]] = {}
    for location, header in zip(locations, headers, strict=True):
        in_folders = frozenset(folder_values(location.file, request.fields))
        own = [field for field in request.fields if field.key not in in_folders]
        zone = "" if isinstance(header, str) else _stored_zone(spark, location, header, own)
        groups.setdefault((header, in_folders, zone), []).append(location)
    raw_frames = []
    for (header, in_folders, zone), alike in groups.items():
        name, paths = alike[0].shown, [location.literal for location in alike]
        fields = [field for field in request.fields if field.key not in in_folders]
        if isinstance(header, str):
            raw, width = _csv(name, _reader(spark).text(paths), header, fields, request)
        else:
            frame = _reader(spark).schema(header).parquet(*paths)
            raw, width = _typed(name, frame, fields, F.col("_metadata.file_path"), zone), 0
        raw_frames.append(RawFrame(name, raw, _keys(raw, fields) | in_folders, width))
    return raw_frames
