"""The zero bytes that a crash or a broken copy leaves in place of a text file's rows."""

import io
import re
from pathlib import Path
from typing import Any, BinaryIO

from reportgen.errors import InputError

# Under 8 in a row occur in UTF-32. Under 32 that end a field are the padding of a fixed width.
# Java reads this pattern too.
ZEROED = r'\x00\x00{7}(?:\x00{24}|(?![\x00,;|\t "\r\n]))'
_ZEROED = re.compile(ZEROED.encode())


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
        chunk = self._stream.read(len(buffer))
        if self._open_run or b"\0" in chunk:
            text = self._open_run + chunk
            # Until the file ends, what follows may yet end the field.
            if run := _ZEROED.search(text + b"\n" if chunk else text):
                start = self._stream.tell() - len(text) + run.start()
                raise zeroed(f"{self._path}, byte {start + 1:,}")
            self._open_run = text[len(text.rstrip(b"\0")) :]
        buffer[: len(chunk)] = chunk
        return len(chunk)
