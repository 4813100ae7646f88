"""Changing an output folder: one run at a time, all files or none, and no file of a user's lost."""

import os
import shutil
import stat
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from reportgen.errors import InputError, SetupError, listing
from reportgen.stored.written import (
    KEPT,
    RECORD,
    Writing,
    content_of,
    digest,
    is_untouched,
    read_record,
    record_of,
)

_READ_AND_WRITE = 0o666
# The hash of a file that was written with no record, and may have been edited since.
_UNKNOWN = "?"
_NOT_OURS = "Only what reportgen is known to have written, unchanged, is replaced."


class Published(NamedTuple):
    paths: list[Path]
    # Says what was moved aside, and why.
    notice: str | None


def refuse_unusable(out: Path) -> None:
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    if not nearest.is_dir():
        raise InputError(
            f"{nearest} is a file, so {out} cannot be the output folder. Choose another."
        )


def _share(path: Path, mask: int = 0o7777) -> None:
    """Gives it its folder's permissions, so that a shared output folder is shared throughout."""
    # Some mounted file systems have no permissions to set.
    with suppress(OSError):
        path.chmod(stat.S_IMODE(path.parent.stat().st_mode) & mask)


def _make_subfolder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir()
        _share(folder)


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """If one fails, as on Windows for a file that is open, those before it are taken back."""
    begun = []
    try:
        for source, target in moves:
            _make_subfolder(target.parent)
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        # A signal may come just after the last move, when nothing is left to mend.
        if len(begun) < len(moves) or os.path.lexists(moves[-1][0]):
            for source, target in reversed(begun):
                if not os.path.lexists(source):
                    target.replace(source)
        raise


@dataclass(frozen=True)
class Folder:
    path: Path
    # Every name that the command can write, and the JSON file that the others are made from.
    names: Collection[str]
    stored: str
    # Starts the hidden files' names, so that two commands can share a folder.
    prefix: str = ""

    @property
    def _staging(self) -> Path:
        return self.path / f"{self.prefix}.reportgen-staging"

    @property
    def _record(self) -> str:
        return f"{self.prefix}{RECORD}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        refuse_unusable(self.path)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # Whoever may write to the folder may take the lock.
            mode = self.path.stat().st_mode & _READ_AND_WRITE
            with FileLock(self.path / f"{self.prefix}.lock", mode=mode):
                # What a killed run left behind.
                shutil.rmtree(self._staging, ignore_errors=True)
                try:
                    yield
                finally:
                    shutil.rmtree(self._staging, ignore_errors=True)
        except OSError as error:
            raise SetupError(self._complaint(error)) from None

    def _complaint(self, error: OSError) -> str:
        problem = f"Cannot write to {self.path}: {error.strerror or error}."
        if not (isinstance(error, PermissionError) and error.filename):
            return problem
        is_staged = Path(error.filename).parent == self._staging
        path = (is_staged and error.filename2) or error.filename
        return (
            f"{problem} If {path} is open in a program such as Word, "
            "close it and run again. Otherwise check its owner and mode."
        )

    def writings(self) -> list[Writing]:
        if writings := read_record(self.path / self._record):
            return writings
        if b'"schema_version"' in content_of(self.path / self.stored):
            return [{name: _UNKNOWN for name in self.names if (self.path / name).exists()}]
        return []

    def made_from(self, stored: bytes) -> Writing:
        """The files here that were written from this very JSON."""
        hashes = [digest(stored)]
        if content_of(self.path / self.stored) == stored:
            hashes.append(_UNKNOWN)
        writings = self.writings()
        found: Writing = {}
        for writing in writings:
            if writing.get(self.stored) in hashes:
                found |= writing
        # A killed run may have left another result's report under one of these names.
        others = [one for one in writings if one.get(self.stored) not in hashes]
        return {
            name: value
            for name, value in found.items()
            if digest(content_of(self.path / name)) == value
            or not any(one.get(name, value) != value for one in others)
        }

    def _staged(self, name: str, content: bytes) -> Path:
        _make_subfolder(self._staging)
        path = self._staging / f"new-{len(list(self._staging.iterdir()))}"
        with path.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if name.endswith(RECORD):
            _share(path, _READ_AND_WRITE)
        return path

    def _to_keep(self, leaving: list[str], files: Mapping[str, bytes], keep_all: bool) -> list[str]:
        changed = [name for name in leaving if content_of(self.path / name) != files.get(name)]
        if keep_all:
            # A result that is kept takes all its reports along.
            return leaving if self.stored in changed else changed
        writings = self.writings()
        return [name for name in changed if not is_untouched(self.path / name, writings)]

    def _moves(
        self, new: Mapping[str, Path], leaving: list[str], kept: Mapping[str, Path]
    ) -> list[tuple[Path, Path]]:
        """The old files out and the new in. Whoever sees the new JSON can trust the files by it."""
        old = {
            name: self._staging / Path(name).name
            for name in (*leaving, *new)
            if name != self.stored and (self.path / name).is_file()
        }
        moves = [(self.path / name, target) for name, target in {**old, **kept}.items()]
        moves += [(source, self.path / name) for name, source in new.items()]
        return sorted(moves, key=lambda move: self.path / self.stored in move)

    def replace(
        self,
        files: Mapping[str, bytes],
        *,
        staying: Writing | None = None,
        spared: Collection[str] = (),
        keep_because: str | None = None,
    ) -> Published:
        """Writes `files`, and takes away the earlier reports but for those `staying` or `spared`.

        One is deleted only if it is as we wrote it, and there is no `keep_because`.
        """
        out, staying, writings = self.path, staying or {}, self.writings()
        stale = {name for writing in writings for name in writing} - staying.keys() - set(spared)
        leaving = [
            name
            for name in self.names
            if (name in files or name in stale)
            and os.path.lexists(out / name)
            and not (out / name).is_dir()
        ]
        kept = self._to_keep(leaving, files, keep_all=keep_because is not None)
        aside = next(path for n in count(1) if not os.path.lexists(path := out / f"{KEPT}{n}"))
        writing = staying | {name: digest(files[name]) for name in files if name in self.names}

        records = {name: content for name, content in files.items() if name.endswith(RECORD)}
        new = {name: self._staged(name, files[name]) for name in files if name not in records}
        records[self._record] = record_of([*writings, writing])
        if self.stored in kept:
            records[f"{aside.name}/{self._record}"] = record_of(writings)
        settled = self._staged(self._record, record_of([writing]))
        try:
            for name, content in records.items():
                _move_all([(self._staged(name, content), out / name)])
            _move_all(self._moves(new, leaving, {name: aside / name for name in kept}))
        finally:
            if kept and not any(os.path.lexists(aside / name) for name in kept):
                shutil.rmtree(aside, ignore_errors=True)
        settled.replace(out / self._record)

        notice = f"Moved {listing(kept)} to {aside}. {keep_because or _NOT_OURS}" if kept else None
        return Published([out / name for name in new], notice)
