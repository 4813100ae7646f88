"""Opening a text file, which may be compressed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from reportgen.errors import InputError
from reportgen.sources.compression import open_bytes
from reportgen.sources.files import DataFile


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


def is_utf8(encoding: str | None) -> bool:
    return (encoding or "utf8").lower().replace("-", "").replace("_", "") in ("utf8", "utf8sig")
