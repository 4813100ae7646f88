"""Private copies of objects. A copy is both judged and hashed, so the two cannot differ."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reportgen.errors import InputError, SetupError
from reportgen.sources.formats.kinds import DataFile, required_format
from reportgen.sources.remote.listing import Listing
from reportgen.sources.remote.store import Store, explaining_failures
from reportgen.spec.sources import Origin


class Downloads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._numbers = itertools.count()
        self._stores: dict[str, Store] = {}
        self._copies: dict[str, Path] = {}
        # A source is opened several times in a run, and must be the same each time.
        self._found: dict[tuple[str, str | None], list[DataFile]] = {}

    def files(self, pattern: str, origin: Origin, key: str) -> list[DataFile]:
        asked = (pattern, origin.format)
        if asked not in self._found:
            with explaining_failures(pattern, key):
                self._found[asked] = self._fetched(pattern, origin, key)
        return self._found[asked]

    def _store(self, url: str, key: str) -> Store:
        """One for each bucket, since a driver is slow to start."""
        bucket = "/".join(url.split("/")[:3])
        if bucket not in self._stores:
            self._stores[bucket] = Store(url, key)
        return self._stores[bucket]

    def _fetched(self, pattern: str, origin: Origin, key: str) -> list[DataFile]:
        store, any_name = self._store(pattern, key), origin.format is not None
        listing = Listing(store, pattern, any_name, key)
        objects = listing.objects()
        if not objects:
            raise listing.absence()
        formats = {
            one.url: required_format(Path(one.name), origin, one.url, key)
            for one in listing.current(objects)
        }
        new = {url: self._target(url) for url in formats if url not in self._copies}
        try:
            if new:
                store.download(list(new), list(new.values()))
        except FileNotFoundError:
            is_changed = True
        else:
            # Otherwise the copies could be parts of two editions.
            is_changed = Listing(store, pattern, any_name, key).objects() != objects
        if is_changed:
            raise InputError(
                f"{pattern}: changed while it was being read. Run again once the job that writes "
                "it has finished."
            )
        self._copies |= new
        return [DataFile(self._copies[url], url, kind, url) for url, kind in formats.items()]

    def _target(self, url: str) -> Path:
        """A key may be no safe name for a file, so only the suffixes that readers need are kept."""
        suffixes = re.search(r"(\.[A-Za-z0-9]{1,10}){1,2}$", url)
        return self._folder / f"object-{next(self._numbers):09}{suffixes[0] if suffixes else ''}"

    @contextmanager
    def naming_urls(self) -> Iterator[None]:
        """A library's complaint, which a refusal may quote, names the copy."""
        try:
            yield
        except (InputError, SetupError) as error:
            message = str(error)
            for url, copy in self._copies.items():
                message = message.replace(str(copy), url)
            error.args = (message,)
            raise
