"""From a URL to its objects, by the rules that hold for local files."""

import glob
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePosixPath

from reportgen.errors import AbsentSource, InputError, did_you_mean, quote
from reportgen.sources.paths import rules
from reportgen.sources.paths.commit_logs import committed
from reportgen.sources.remote.store import Entry, Store


def _is_no_data(entry: Entry) -> bool:
    return not entry.is_folder and rules.holds_no_data(entry.name, is_empty=entry.size == 0)


def _fits(name: str, pattern: str) -> bool:
    """As in a shell, a wildcard does not match a leading dot."""
    return fnmatchcase(name, pattern) and (pattern.startswith(".") or not name.startswith("."))


class Listing:
    """One look at the store, in which each folder is listed once."""

    def __init__(self, store: Store, pattern: str, any_name: bool, key: str) -> None:
        self._store, self._any_name, self._key = store, any_name, key
        self._pattern = pattern.rstrip("/")
        self._scheme = pattern.partition("://")[0] + "://"
        self._entries = cache(store.entries)

    def objects(self) -> list[Entry]:
        found: list[Entry] = []
        for match in self._matches():
            found += self._data_below(match.url) if match.is_folder else [match]
        return [one for one in found if one.url == self._pattern or not self._is_audit_output(one)]

    def names(self, folder: PurePosixPath, pattern: str) -> list[str]:
        return [one.name for one in self._visible(self.place(folder)) if _fits(one.name, pattern)]

    def read(self, file: PurePosixPath) -> bytes:
        return self._store.read(self.place(file))

    def place(self, path: PurePosixPath) -> str:
        return f"{self._scheme}{path}"

    def absence(self) -> AbsentSource:
        parent, _, name = self._pattern.rpartition("/")
        nearby = [entry.name for entry in self._visible(parent)[:2000]]
        return AbsentSource(
            self._key,
            f"{self._key}: no file matches {quote(self._pattern, 300)}. Correct the URL."
            f"{did_you_mean(name, nearby)}",
        )

    def current(self, objects: Sequence[Entry]) -> list[Entry]:
        """Those that count, by any log of their writer's."""

        def matches(folder: PurePosixPath, log: str) -> list[str]:
            # A partition is no table's root, and there may be thousands to ask about.
            if not folder.name or "=" in folder.name:
                return []
            holder, _, names = log.partition("/")
            return self.names(folder / holder, names or "*")

        paths = [PurePosixPath(one.url.removeprefix(self._scheme)) for one in objects]
        holders = (path.parent for path in paths)
        rules.refuse_table_files(holders, matches, self.place, self._pattern, self._key)
        kept = committed(paths, self, self._pattern, self._key)
        return [one for one, path in zip(objects, paths, strict=True) if path in kept]

    def _inside(self, folder: str) -> list[Entry]:
        """A key is only text, so it may hold what a path would leave out."""
        entries = self._entries(folder)
        for entry in entries:
            if entry.is_folder and entry.name in ("", ".", ".."):
                raise InputError(
                    f"{entry.url}/: some keys start like this, with {quote(f'/{entry.name}/')}, "
                    "and cannot be read as files of the folder. Rename them, and correct the job "
                    "that writes them."
                )
        return entries

    def _visible(self, folder: str) -> list[Entry]:
        """The right to read an object need not reach what lies around it."""
        if "://" not in folder:
            return []
        try:
            return self._entries(folder)
        except PermissionError:
            return []

    def _matches(self) -> list[Entry]:
        scheme, _, path = self._pattern.partition("://")
        bucket, *parts = path.split("/")
        is_glob = any(map(glob.has_magic, parts))
        try:
            if exact := self._store.entry(self._pattern):
                return [exact]
        except PermissionError:
            # A store may refuse to say that nothing has this very name.
            if not is_glob:
                raise
        if not is_glob:
            return []
        globbed = sorted(self._globbed(f"{scheme}://{bucket}", parts), key=lambda one: one.url)
        matches = [one for one in globbed if not rules.is_leftover(one.url)]
        if self._any_name:
            return matches
        # Where nothing else matches, such files are meant, and need a format.
        return [one for one in matches if not _is_no_data(one)] or matches

    def _globbed(self, folder: str, parts: Sequence[str]) -> Iterator[Entry]:
        part, *rest = parts
        if rest and not glob.has_magic(part):
            yield from self._globbed(f"{folder}/{part}", rest)
            return
        if part == "**" and rest:
            yield from self._globbed(folder, rest)
        for entry in self._inside(folder):
            if not _fits(entry.name, part):
                continue
            if not rest:
                yield entry
            if entry.is_folder and (deeper := parts if part == "**" else rest):
                yield from self._globbed(entry.url, deeper)

    def _data_below(self, folder: str) -> Iterator[Entry]:
        for entry in sorted(self._inside(folder), key=lambda one: one.name):
            if rules.is_hidden(entry.name):
                if not entry.is_folder:
                    rules.refuse_hidden_data(Path(entry.name), entry.url, self._key)
            elif entry.is_folder:
                yield from self._data_below(entry.url)
            elif self._any_name or not _is_no_data(entry):
                yield entry

    def _is_audit_output(self, entry: Entry) -> bool:
        markers = rules.audit_markers(entry.name)
        folder = entry.url.rpartition("/")[0]
        return bool(markers) and any(one.name in markers for one in self._entries(folder))
