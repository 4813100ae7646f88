"""An object store through fsspec, and its failures in words that hold no credentials."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reportgen.errors import InputError, SetupError, quote


@dataclass(frozen=True)
class Entry:
    # Spelt as the spec spells the store.
    url: str
    is_folder: bool
    size: int | None = None
    # It changes when the object is written again.
    stamp: str = ""

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


def _entry(url: str, details: dict[str, Any]) -> Entry:
    # Each store has its own name for this.
    marks = ("ETag", "etag", "generation", "mtime")
    stamp = " ".join(str(details[mark]) for mark in marks if mark in details)
    return Entry(url, details["type"] == "directory", details.get("size"), stamp)


def _file_system(url: str, key: str) -> Any:
    scheme = url.partition("://")[0]
    try:
        import fsspec
    except ImportError:
        raise SetupError(
            f"{key}: reading a URL needs fsspec. Install reportgen's cloud extra."
        ) from None
    # A chain, as in zip://a.csv::s3://..., has no one name for an object.
    if "::" in url or scheme not in fsspec.available_protocols():
        raise InputError(f"{key}: {quote(url, 300)} names no known store. Write it as s3://...")
    try:
        # Without caches, so that a second look sees the store as it is then.
        return fsspec.url_to_fs(url, skip_instance_cache=True, use_listings_cache=False)[0]
    except ImportError:
        raise SetupError(
            f"{key}: the driver for {scheme}:// is missing. Install reportgen's cloud extra for "
            "s3://, gcsfs for gs://, adlfs for az://, or the package that fsspec names for it."
        ) from None


@contextmanager
def explaining_failures(url: str, key: str) -> Iterator[None]:
    """A driver's own text may quote a key or a signed request, so only its kind is passed on."""
    try:
        yield
    except (InputError, SetupError):
        raise
    except PermissionError:
        raise SetupError(
            f"{key}: access to {url} was refused. Check the credentials in the environment, and "
            "that they may list and read it."
        ) from None
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise SetupError(
                f"{key}: no room for a copy of {url}. Free the disk, or set --spill."
            ) from None
        raise SetupError(
            f"{key}: cannot read {url} ({type(error).__name__}). Check the URL, the network, and "
            "the credentials and endpoint in the environment."
        ) from None


class Store:
    """fsspec's own glob and walk pass over a folder that they cannot list, which loses rows."""

    def __init__(self, url: str, key: str) -> None:
        self._files = _file_system(url, key)

    def _path(self, url: str) -> str:
        return str(self._files._strip_protocol(url))

    def entry(self, url: str) -> Entry | None:
        try:
            found = _entry(url, self._files.info(self._path(url)))
        except FileNotFoundError:
            return None
        # Some writers mark a folder with an empty object of its name.
        if not found.is_folder and found.size == 0 and self.entries(url):
            return Entry(url, is_folder=True)
        return found

    def entries(self, folder: str) -> list[Entry]:
        path = self._path(folder).rstrip("/")
        try:
            listed = self._files.ls(f"{path}/", detail=True)
        except (FileNotFoundError, NotADirectoryError):
            return []
        named = [(details["name"].removeprefix(path), details) for details in listed]
        return [
            _entry(f"{folder}/{name.strip('/')}", details)
            for name, details in named
            # An object may stand for the folder itself. A folder without a name lies below it.
            if name.strip("/") or (name and details["type"] == "directory")
        ]

    def read(self, url: str) -> bytes:
        return bytes(self._files.cat_file(self._path(url)))

    def download(self, urls: Sequence[str], targets: Sequence[Path]) -> None:
        # Given two lists, fsspec expands no globs, and fetches several objects at once.
        self._files.get([self._path(url) for url in urls], [str(path) for path in targets])
