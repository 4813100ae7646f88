"""Which spec wrote a stored result, so that two specs of one name are not taken for one.

A result belongs to another spec only while that spec can still be found. So a spec stays the same
when it is edited, renamed or moved. The way to it is stored twice, and never as an absolute path:
in the result, from the root of its Git checkout; and in the folder's record, from that folder.
"""

import os
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

from reportgen.escapes import storable
from reportgen.stored.written import RECORD, content_of, digest, read_record

# The entry of a writing that holds the route.
ROUTE = "spec"
_NO_SUCH_COMMIT = 1


def git(folder: Path, *arguments: str) -> str | None:
    """What it prints, or None if git is missing or gives up. It must not touch the index."""
    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", str(folder)]
    try:
        done = subprocess.run(
            [*command, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=20
        )
    except (OSError, subprocess.SubprocessError):
        return None
    gave_up = done.returncode not in (0, _NO_SUCH_COMMIT)
    return None if gave_up else done.stdout.decode(errors="replace").strip()


def checkout_root(folder: Path) -> Path | None:
    return next((at for at in (folder, *folder.parents) if os.path.lexists(at / ".git")), None)


def path_in_checkout(spec: Path) -> str | None:
    if (root := checkout_root(spec.parent)) is None:
        return None
    return storable(spec.relative_to(root).as_posix())


def _step(name: str) -> str:
    """Hashed, since the way from one folder to another can spell out a whole path."""
    return name if name == os.pardir else digest(os.fsencode(name))[:12]


def route(folder: Path, spec: Path) -> str:
    try:
        return "/".join(map(_step, Path(os.path.relpath(spec, folder.resolve())).parts))
    except ValueError:
        # On Windows, no way leads to another drive.
        return ""


def _followed(folder: Path, steps: str) -> Path | None:
    place = folder.resolve()
    with suppress(OSError, StopIteration):
        for step in steps.split("/"):
            if step == os.pardir:
                place = place.parent
            else:
                place = next(entry for entry in place.iterdir() if _step(entry.name) == step)
        return place if place.is_file() else None
    return None


def spec_behind(folder: Path, spec_path: str | None, near: Path) -> Path | None:
    """The spec of the result in `folder`. Its `spec_path` is tried in the checkout of `near`."""
    stored = digest(content_of(folder / "report.json"))
    routes = [one.get(ROUTE, "") for one in read_record(folder / RECORD) if stored in one.values()]
    if routes and (spec := _followed(folder, routes[-1])):
        return spec
    root = checkout_root(near)
    return root / spec_path if root and spec_path and (root / spec_path).is_file() else None


@cache
def _first_commits(root: Path | None) -> frozenset[str]:
    """Empty where they cannot be told, as in a shallow clone."""
    if root is None or (root / ".git/shallow").exists():
        return frozenset()
    return frozenset((git(root, "rev-list", "--max-parents=0", "HEAD") or "").split())


def is_same_spec(one: Path, other: Path) -> bool:
    """The same file, or the same file in two checkouts of one repository."""
    with suppress(OSError):
        # One spec that is linked into two folders reads other data in each.
        if one.samefile(other) and one.parent.samefile(other.parent):
            return True
    path = path_in_checkout(one)
    if path is None or path != path_in_checkout(other):
        return False
    first, second = (_first_commits(checkout_root(spec.parent)) for spec in (one, other))
    return not (first and second and first.isdisjoint(second))


def other_spec(folder: Path, spec_path: str | None, own: Path | None) -> Path | None:
    """The spec of the result in `folder`, if that is not `own`."""
    if own is None:
        return None
    found = spec_behind(folder, spec_path, own.parent)
    return None if found is None or is_same_spec(found, own) else found
