"""What Spark raises, and the one line of it that a person needs."""

import re

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException

SPARK_ERRORS = (PySparkException, Py4JError)


def cause(error: Exception) -> str:
    """Py4J's first line only names the call; Java's message is on the next."""
    lines = [line.strip(": ") for line in str(error).splitlines() if line.strip()] or [repr(error)]
    line = lines[1] if lines[0].startswith("An error occurred while") and lines[1:] else lines[0]
    return re.sub(r"\s*SQLSTATE: \w+.*", "", line)[:600].rstrip(".")


def blames_the_data(error: Exception) -> bool:
    marks = ("CANNOT_READ_FILE_FOOTER", "is not a Parquet file", "PARQUET_TYPE_", "EOFException")
    packed = (
        "not a gzip file",
        "incorrect header check",
        "IOException: unexpected end of stream\n",
    )
    checksums = ("CRC checksum verification failed", "ChecksumException", "IOException: crc error")
    return any(mark in str(error) for mark in (*marks, *packed, *checksums))
