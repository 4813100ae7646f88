"""Files' hashes, and the assurance that they are of sound bytes, and of those that were judged.

A file is opened several times: for its header, its rows and its hash. All saw the same bytes if
the file is the same after the last of them as before the first.
"""

import hashlib
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

from reportgen.errors import InputError
from reportgen.sources.formats.kinds import DataFile, refuse_unless_utf8
from reportgen.sources.formats.text import open_bytes
from reportgen.tables.counts import SourceFile

_Stamp = tuple[int, ...] | None


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    # A copy can keep the size and the modification time, but not the time of the last change.
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _sha256_if_sound(file: DataFile) -> str:
    """For damage that an engine would read past. Compressed text is checked as it is unpacked."""
    if file.format == "parquet":
        from reportgen.sources.formats.parquet_pages import refuse_damaged_pages

        refuse_damaged_pages(file.path)
    elif file.format != "excel" and file.compression is None:
        with open_bytes(file.path) as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    return sha256_of(file.path)


class Fingerprints:
    """Leaving its block refuses the run if a watched file has changed or is damaged."""

    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}
        self._hasher = ThreadPoolExecutor(1)
        self._hashes: list[Future[str]] = []

    def watch(self, files: Iterable[DataFile]) -> None:
        """Call it before the files are first opened."""
        for file in files:
            # The result records the name.
            refuse_unless_utf8(file.name)
            self._stamps.setdefault(file.path, _stamp(file.path))

    def sha256(self, file: DataFile) -> Future[str]:
        self._hashes.append(self._hasher.submit(_sha256_if_sound, file))
        return self._hashes[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._hasher.shutdown(cancel_futures=error is not None)
        if isinstance(error, KeyboardInterrupt | SystemExit):
            return
        # A change also explains any other error, such as a cut-off line.
        for path, stamp in self._stamps.items():
            if _stamp(path) != stamp:
                raise InputError(
                    f"{path}: the file changed while it was being audited. Run again once the "
                    "job that writes it has finished."
                ) from None
        # So does damage.
        for digest in self._hashes:
            if not digest.cancelled() and isinstance(damage := digest.exception(), InputError):
                raise damage from None


def source_files(
    role: str, names: Sequence[str], hashes: Sequence[Future[str] | None], rows: Sequence[int]
) -> list[SourceFile]:
    """As the result records them. It waits for the hashes, which only local files have."""
    digests = [sha.result() if sha else None for sha in hashes] or [None] * len(names)
    return [SourceFile(role, *described) for described in zip(names, digests, rows, strict=True)]
