"""The record of what reportgen wrote into a folder, by which it tells its files from a user's.

Each line is one writing: the files that belong together, as `name=hash`. While files are replaced,
it has lines for both the old and the new, so that whatever a killed run leaves is known.
"""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

RECORD = ".written"
# Folders of these names, with a number, hold what a run did not dare to replace.
KEPT = "kept-"
Writing: TypeAlias = dict[str, str]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def content_of(path: Path) -> bytes:
    """Empty where there is no file that we may read."""
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError:
        return b""


def read_record(path: Path) -> list[Writing]:
    lines = content_of(path).decode(errors="replace").splitlines()
    return [dict(entry.rpartition("=")[::2] for entry in line.split()) for line in lines]


def record_of(writings: Iterable[Writing]) -> bytes:
    lines = (" ".join(map("=".join, sorted(writing.items()))) + "\n" for writing in writings)
    return "".join(lines).encode()


def is_untouched(path: Path, writings: Iterable[Writing]) -> bool:
    """Whether it is a file just as we wrote it."""
    found = digest(content_of(path))
    return not path.is_symlink() and any(found in writing.values() for writing in writings)


def is_kept(path: Path) -> bool:
    return re.fullmatch(rf"{KEPT}\d+", path.parent.name) is not None
