"""The bytes of a text file, unpacked if its name says so, and refused if they are damaged."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from reportgen import limits
from reportgen.errors import InputError
from reportgen.sources.zeroed_text import RefusingZeros

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

COMPRESSIONS = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz", ".zst": "zstd"}
_OPENERS: dict[str, Callable[..., Any]] = {
    "gzip": gzip.open,
    "bzip2": bz2.open,
    "xz": lzma.open,
    "zstd": zstd.open,
}


def compression_of(path: Path) -> str | None:
    return COMPRESSIONS.get(path.suffix.lower())


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    compression = compression_of(path)
    if compression is None:
        with path.open("rb") as stream:
            yield io.BufferedReader(RefusingZeros(stream, path))
        return
    try:
        with _OPENERS[compression](path, "rb") as stream:
            yield io.BufferedReader(RefusingZeros(stream, path))
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        # gzip and bzip2 report damage as an OSError too, but without the system's number.
        if isinstance(error, OSError) and error.errno is not None:
            raise
        raise InputError(
            f"{path}: damaged or cut-off {compression} data. Export it again."
        ) from None


def refuse_damaged(path: Path) -> None:
    with open_bytes(path) as stream:
        while stream.read(1 << 22):
            pass


def _has_line_end(chunk: bytes) -> bool:
    return b"\n" in chunk or b"\r" in chunk


def _has_line_ends_throughout(path: Path) -> bool:
    with path.open("rb") as stream:
        for start in range(0, path.stat().st_size - limits.LINE_BYTES, limits.LINE_BYTES):
            stream.seek(start)
            if not _has_line_end(stream.read(1 << 16)):
                return False
    return True


def has_long_line(path: Path) -> bool:
    """DuckDB may drop a line that is far past the limit, and the rest of the file, without a word.

    A few looks clear a plain file. Any other is read whole, and refused if it is damaged.
    """
    if compression_of(path) is None and _has_line_ends_throughout(path):
        return False
    with open_bytes(path) as stream:
        chunks = iter(partial(stream.read, limits.LINE_BYTES), b"")
        return sum(len(one) == limits.LINE_BYTES and not _has_line_end(one) for one in chunks) > 0
