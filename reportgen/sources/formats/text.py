"""Reading a text file: unpacked if its name says so, refused if damaged, and cut into CSV rows."""

import bz2
import gzip
import importlib.util
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO

from reportgen import limits
from reportgen.errors import InputError
from reportgen.sources.formats.kinds import DataFile, compression_of

if TYPE_CHECKING:
    from _csv import Reader


if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_OPENERS: dict[str, Callable[..., Any]] = {
    "gzip": gzip.open,
    "bzip2": bz2.open,
    "xz": lzma.open,
    "zstd": zstd.open,
}
# Zero bytes in place of rows, as a crash or a broken copy leaves them.
# Under 8 in a row occur in UTF-32. Under 32 that end a field are the padding of a fixed width.
# Java reads this pattern too.
ZEROED = r'\x00\x00{7}(?:\x00{24}|(?![\x00,;|\t "\r\n]))'
_ZEROED = re.compile(ZEROED.encode())
# The allocator would ask the system for each larger one, which takes longer than filling it.
_CHUNK_BYTES = 1 << 16


def zeroed(place: str) -> InputError:
    return InputError(
        f"{place}: a run of zero bytes stands where rows may have been, as after a crash or a "
        "broken copy. Export or copy the file again. If the zeros only pad values, remove them."
    )


class RefusingZeros(io.RawIOBase):
    def __init__(self, stream: BinaryIO, path: Path) -> None:
        self._stream, self._path = stream, path
        # A run may go on in the next chunk.
        self._open_run = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(min(len(buffer), _CHUNK_BYTES))
        if self._open_run or b"\0" in chunk:
            text = self._open_run + chunk
            # Until the file ends, what follows may yet end the field.
            if run := _ZEROED.search(text + b"\n" if chunk else text):
                start = self._stream.tell() - len(text) + run.start()
                raise zeroed(f"{self._path}, byte {start + 1:,}")
            self._open_run = text[len(text.rstrip(b"\0")) :]
        buffer[: len(chunk)] = chunk
        return len(chunk)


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


def is_utf8(encoding: str | None) -> bool:
    return (encoding or "utf8").lower().replace("-", "").replace("_", "") in ("utf8", "utf8sig")


@contextmanager
def open_text(file: DataFile, encoding: str | None, key: str) -> Iterator[TextIO]:
    codec = "utf-8-sig" if is_utf8(encoding) else encoding
    try:
        with open_bytes(file.path) as raw, io.TextIOWrapper(raw, codec, newline="") as stream:
            yield stream
    except UnicodeError as error:
        raise InputError(
            f"{file.place}: not {encoding or 'UTF-8'} text ({getattr(error, 'reason', error)}). "
            f"Save it as UTF-8, or name its encoding under {key}.encoding (for init: "
            "--encoding), such as gb18030, cp1252 or utf-16."
        ) from None


def _own_csv_module() -> Any:
    """The field limit belongs to an instance of the module, and `csv`'s is the host program's."""
    spec = importlib.util.find_spec("_csv")
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(limits.LINE_BYTES)
    return module


_csv = _own_csv_module()
CsvError: type[Exception] = _csv.Error


def csv_rows(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    """Where the separator is a space, each space ends a field: see `without_padding`."""
    reader: Reader = _csv.reader(
        lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )
    return reader


def without_padding(row: list[str], separator: str, width: int | None = None) -> list[str]:
    """Runs of spaces line a table up, unless the row has just the fields that are expected."""
    if separator != " " or len(row) == width:
        return row
    return [cell for cell in row if cell]


def empty_file(place: str, key: str) -> InputError:
    return InputError(f"{place}: the file is empty. Check the job that writes it, and {key}.")


def line_too_long(place: str) -> InputError:
    return InputError(
        f"{place}: passes the limit of {limits.LINE_BYTES // 1_000_000} MB for a line. If a quote "
        "was left open there, close it. Otherwise leave the long column out, or use Parquet."
    )


def row_too_long(place: str) -> InputError:
    return InputError(
        f"{place}: a row's values pass the limit of {limits.LINE_BYTES // 1_000_000} MB. Shorten "
        "them, or use Parquet."
    )
