"""CSV, one row to a line.

Spark's own reader checks only the columns that a query uses, and lets a stray quote swallow
fields. So lines are read as text, which still splits among executors, and are cut up here.
"""

from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from reportgen import limits
from reportgen.errors import InputError
from reportgen.sources.formats.text import ZEROED, line_too_long, open_bytes
from reportgen.sources.spark.locations import Location
from reportgen.sources.values.spellings import SPACES, literally

_BOM = "\ufeff"


def header_line(spark: SparkSession, location: Location) -> str:
    if not location.is_local:
        row = spark.read.text(location.literal).first()
        return str(row[0]).lstrip(_BOM) if row else ""
    try:
        with open_bytes(location.file.path) as stream:
            line = stream.readline(limits.LINE_BYTES)
        first = b"".join(line.splitlines()[:1])
        if len(first) == limits.LINE_BYTES:
            raise line_too_long(f"{location.shown}, line 1")
        return first.decode().lstrip(_BOM)
    except UnicodeError:
        raise not_utf8(location.shown) from None


def not_utf8(place: str) -> InputError:
    return InputError(
        f"{place}: not UTF-8 text. Save it as UTF-8, or name its encoding and run with "
        "--engine local."
    )


def rows_of(
    text: DataFrame, header: str | None, separator: str, width: int, keeps_empty_rows: bool
) -> DataFrame:
    """Each line and its `_file`. Empty rows and repeats of the header are no rows."""
    line = F.col("value")
    lines = text.select(line, F.col("_metadata.file_path").alias("_file"))
    is_filled = F.btrim(line, F.lit(SPACES + separator)) != ""
    filled = lines.filter(is_filled | line.contains(separator) if keeps_empty_rows else is_filled)
    if header is None:
        return filled.withColumn("value", F.ltrim(line, F.lit(_BOM)))
    is_header = line.isin(header, _BOM + header)
    rows = filled.filter(~is_header)
    if width > 1:
        return rows
    # A lone column `spam` may hold the label `spam`, so only one such line of a file goes.
    nth = F.row_number().over(Window.partitionBy("_file").orderBy(line.desc()))
    return rows.union(lines.filter(is_header).withColumn("nth", nth).filter("nth > 1").drop("nth"))


def cells_of(line: Column, separator: str, width: int) -> Column:
    """A line's fields, or null where it is zeroed or a quoted field does not end properly."""
    mark = literally(separator)
    pad = "" if separator == " " else " *+"
    cell = f'(?:{pad}"[^"]*+(?:""[^"]*+)*+"{pad}|(?!{pad}")[^{mark}]*+)'
    closed = F.concat(line, F.lit(separator))

    def unquoted(text: Column) -> Column:
        inner = F.regexp_extract(text, '(?s)^ *"(.*)" *$', 1)
        quoted = F.ltrim(text).startswith('"')
        return F.when(quoted, F.replace(inner, F.lit('""'), F.lit('"'))).otherwise(text)

    cells = F.when(~line.contains('"'), F.split(line, mark)).when(
        closed.rlike(rf"^(?:{cell}{mark})++\z"),
        F.transform(F.regexp_extract_all(closed, F.lit(f"({cell}){mark}"), 1), unquoted),
    )
    cells = F.when(~(line.contains("\0") & closed.rlike(ZEROED)), cells)
    if separator != " ":
        return cells
    return F.when(F.size(cells) == width, cells).otherwise(F.array_remove(cells, ""))


def malformed(place: str, shown_line: str, width: int, key: str) -> InputError:
    return InputError(
        f"{place}: the row {shown_line} does not have the header's {width} fields, or a quoted "
        f"field does not end on its line. Correct the row, or check {key}.separator. Only the "
        "local engine reads line breaks inside a value."
    )
