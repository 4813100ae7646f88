"""Expressions that turn a raw value into a label, an id, a day or a number.

They depend on no setting of the session: neither its time zone nor ANSI mode.
"""

from dataclasses import dataclass

from pyspark.sql import Column
from pyspark.sql import functions as F
from pyspark.sql import types as T

from reportgen.sources.base import Field
from reportgen.sources.values import dates
from reportgen.sources.values.nesting import VECTOR_MEMBERS, is_position
from reportgen.sources.values.spellings import (
    NO_NUMBER,
    SHORT_DECIMALS,
    SPACES,
    WRAPPED_NUMBER,
    Markers,
)
from reportgen.spec.sources import Origin

_FLOATS = (T.FloatType, T.DoubleType)
_ISO_TIME = f"{dates.ISO_TIME}%"


def _trimmed(text: Column) -> Column:
    return F.btrim(text, F.lit(SPACES))


def _in_utc(instant: Column) -> Column:
    """The wall clock in UTC. A cast would give that of the session's zone."""
    since_1970 = F.unix_micros(instant) * F.expr("interval '0.000001' second")
    return F.lit("1970-01-01").cast("timestamp_ntz") + since_1970


def in_zone(instant: Column, zone: str) -> Column:
    """As text that names the zone."""
    local = F.convert_timezone(F.lit("UTC"), F.lit(zone), _in_utc(instant))
    return F.concat(local.cast("string"), F.lit(f" {zone}"))


def as_text(raw: Column, kind: T.DataType) -> Column:
    if isinstance(kind, T.BinaryType):
        # Hive and Impala write text to Parquet as bare bytes.
        return F.coalesce(F.try_validate_utf8(raw.cast("string")), F.hex(raw))
    if isinstance(kind, _FLOATS):
        # pandas stores an empty label as NaN, and whole ids as floats once one is missing.
        whole = (F.abs(raw) < 1e18) & (raw == F.rint(raw))
        return F.when(whole, raw.cast("long").cast("string")).when(
            ~F.isnan(raw), raw.cast("string")
        )
    return raw.cast("string")


def _as_id(text: Column) -> Column:
    """Each program writes a timestamp in its own way. One with a zone is given in UTC."""
    seconds, fraction, zone = (
        F.regexp_extract(text, dates.TIMESTAMP, group) for group in (1, 2, 3)
    )
    whole = F.rpad(seconds, 19, ":00")
    instant = _in_utc(F.concat(whole, zone).try_cast("timestamp")).cast("string")
    plain = F.concat(whole.try_cast("timestamp_ntz").cast("string"), fraction)
    spelt = F.when(zone != "", F.concat(instant, fraction, F.lit("+00:00"))).otherwise(
        F.regexp_replace(plain, " 00:00:00$", "")
    )
    return F.when(text.like(_ISO_TIME), F.coalesce(spelt, text)).when(text != "", text)


def _day_of_instant(instant: Column, timed: bool) -> Column:
    day = _day_of_iso(_in_utc(instant).cast("string"), F.lit("Z"), timed)
    return F.when(instant.isNotNull(), day)


def _day_of_iso(text: Column, rest: Column, timed: bool) -> Column:
    return _day_of_text(text.substr(1, 10), text.substr(12, 2), text.substr(15, 2), rest, timed)


def _day_of_text(day: Column, hour: Column, minute: Column, rest: Column, timed: bool) -> Column:
    if timed:
        quarters = F.lit([":00", ":15", ":30", ":45"])
        quarter = F.get(quarters, (minute.try_cast("int") / 15).cast("int"))
        rest = F.concat_ws("", F.concat(hour, quarter), rest)
    return F.concat_ws(dates.CLOCK_MARK, day, F.when(rest != "", rest))


def _as_day(raw: Column, kind: T.DataType, timed: bool) -> Column:
    """As `dates.py` takes it. With `timed`, it can be moved to another zone."""
    if isinstance(kind, T.TimestampType):
        return _day_of_instant(raw, timed)
    if isinstance(kind, T.DateType | T.TimestampNTZType):
        return raw.cast("date").cast("string")
    # Java would write epoch seconds with a fraction as 1.7E9.
    text = as_text(F.rint(raw - 0.499_999) if isinstance(kind, _FLOATS) else raw, kind)

    def epoch(per_second: int) -> Column:
        seconds = F.floor(text.try_cast("double") / per_second)
        return _day_of_instant(F.timestamp_seconds(seconds), timed)

    zone = F.regexp_extract(F.substr(text, F.lit(17)), dates.AFTER_SECONDS, 0)
    hour, minute, rest = (F.regexp_extract(text, dates.CLOCK, group) for group in (1, 2, 3))
    if timed:
        rest = F.concat(F.regexp_extract(text, dates.HALF_OF_DAY, 0), rest)
    return (
        F.when(text.isNull() | text.like("____-__-__"), text)
        .when(text.like(_ISO_TIME), _day_of_iso(text, zone, timed))
        .when(text.rlike(dates.EPOCH_SECONDS), epoch(1))
        .when(text.rlike(dates.EPOCH_MILLISECONDS), epoch(1000))
        .otherwise(_day_of_text(F.regexp_replace(text, dates.CLOCK, ""), hour, minute, rest, timed))
    )


def as_double(single: Column) -> Column:
    short = F.rint(single.cast("double") * SHORT_DECIMALS) / SHORT_DECIMALS
    return F.when(short.cast("float") == single, short).otherwise(single.cast("double"))


def _as_number(raw: Column, kind: T.DataType, mark: str, percent: bool) -> Column:
    if isinstance(kind, T.DecimalType):
        # Through text, which always gives the nearest double.
        return raw.cast("string").cast("double")
    if isinstance(kind, T.FloatType):
        raw = as_double(raw)
    if isinstance(kind, T.NumericType | T.BooleanType):
        return F.when(~F.isnan(raw.cast("double")), raw.cast("double"))
    text = _trimmed(as_text(raw, kind))
    if percent:
        text = F.regexp_replace(text, r"(?<=[\d.,])\pZ*[%％]\z", "")
    # Spark's own cast would read 1d as 1, and 0x1p3 as 8.
    plain = text.rlike(rf"^[+-]?(\d++[{mark}]?\d*+|[{mark}]\d++)([eE][+-]?\d++)?\z")
    pointed = text if mark == "." else F.translate(text, mark, ".")
    unwrapped = F.regexp_replace(text, WRAPPED_NUMBER, "$1$2").try_cast("double")
    return (
        F.when(plain, pointed.try_cast("double"))
        .when(text.rlike(WRAPPED_NUMBER), F.when(~F.isnan(unwrapped), unwrapped))
        .when(~F.lower(text).isin(*NO_NUMBER, "-nan"), float("inf"))
    )


def converted(field: Field, raw: Column, kind: T.DataType, origin: Origin) -> Column:
    value, missing = _converted(field, raw, kind, origin.decimal), Markers(origin.missing)
    if not missing.apply_to(field):
        return value
    is_marker = as_text(raw, kind).rlike(missing.pattern)
    if field.kind == "number" and missing.numbers:
        is_marker |= value.isin(*missing.numbers)
    return F.when(~is_marker, value)


def _converted(field: Field, raw: Column, kind: T.DataType, decimal: str | None) -> Column:
    if field.kind == "number":
        return _as_number(raw, kind, decimal or ".", field.percent)
    if field.kind in ("day", "moment"):
        return _as_day(raw, kind, timed=field.kind == "moment")
    if field.kind != "id":
        return as_text(raw, kind)
    is_instant = isinstance(kind, T.TimestampType)
    return _as_id(in_zone(raw, "UTC") if is_instant else _trimmed(as_text(raw, kind)))


@dataclass(frozen=True)
class Typed:
    """An expression with its type, for paths into arrays, structs, maps and ML vectors."""

    column: Column
    kind: T.DataType

    @property
    def is_nested(self) -> bool:
        return isinstance(self.kind, T.ArrayType | T.MapType | T.StructType | T.UserDefinedType)

    @property
    def is_list(self) -> bool:
        return isinstance(self.unpacked().kind, T.ArrayType)

    def unpacked(self) -> "Typed":
        """An ML vector as the array of all its values."""
        column, kind = self.column, self.kind
        if isinstance(kind, T.UserDefinedType):
            column, kind = F.unwrap_udt(column), kind.sqlType()
        if not isinstance(kind, T.StructType) or kind.names != VECTOR_MEMBERS:
            return Typed(column, kind)
        given = F.map_from_arrays(column["indices"].cast("array<int>"), column["values"])
        filled = F.transform(
            F.array_repeat(F.lit(0.0), column["size"].cast("int")),
            lambda zero, slot: F.coalesce(F.try_element_at(given, slot), zero),
        )
        dense = F.when(column["type"] == 0, filled).otherwise(column["values"])
        return Typed(dense, kind["values"].dataType)

    def members(self) -> dict[str, "Typed"]:
        value = self.unpacked()
        if not isinstance(value.kind, T.StructType):
            return {}
        return {
            member.name: Typed(value.column.getField(member.name), member.dataType)
            for member in value.kind
        }

    def item(self, step: str) -> "Typed | None":
        value = self.unpacked()
        if isinstance(value.kind, T.ArrayType) and is_position(step):
            return Typed(F.get(value.column, int(step)), value.kind.elementType)
        if isinstance(value.kind, T.MapType):
            key = F.lit(step).try_cast(value.kind.keyType)
            return Typed(F.try_element_at(value.column, key), value.kind.valueType)
        return None

    def as_json(self) -> "Typed":
        value = self.unpacked()
        column, kind = value.column, value.kind
        if isinstance(kind, T.ArrayType) and isinstance(kind.elementType, T.FloatType):
            column = F.transform(column, as_double)
        return Typed(F.to_json(column, {"ignoreNullFields": "false"}), T.StringType())
