"""What an audit was made from: the spec, the files, the commit and the versions."""

import hashlib
import platform
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy
import pydantic

from reportgen.result import Provenance, SourceRecord
from reportgen.spec.models import Spec, home_of
from reportgen.spec.stored import stored_path
from reportgen.stored.ownership import checkout_root, git, path_in_checkout
from reportgen.tables.counts import SourceFile
from reportgen.version import __version__


class _Checkout(NamedTuple):
    commit: str | None = None
    dirty: bool | None = None
    unreadable: bool = False


def _checkout_of(folder: Path) -> _Checkout:
    head = ("rev-parse", "--verify", "--quiet", "HEAD")
    commit = git(folder, *head)
    if commit:
        changes = git(folder, "status", "--porcelain", "--untracked-files=no")
        return _Checkout(commit, None if changes is None else bool(changes))
    root = checkout_root(folder.resolve())
    has_no_commit_yet = commit == ""
    if root is None or has_no_commit_yet:
        return _Checkout()
    # Git distrusts another user's checkout, whose settings can name programs to run. Reading HEAD
    # runs none. `status` would run the checkout's filters, so changes stay unknown.
    commit = git(folder, "-c", f"safe.directory={root}", *head)
    return _Checkout(commit or None, unreadable=commit is None)


def provenance_of(
    spec: Spec, files: Iterable[SourceFile], engine: str, versions: Mapping[str, str]
) -> Provenance:
    home = home_of(spec)
    from_file = home.tree is not None and home.tree.line is not None
    checkout = _checkout_of(home.folder) if from_file else _Checkout()
    return Provenance(
        spec_sha256=home.sha256,
        resolved_spec_sha256=hashlib.sha256(spec.model_dump_json().encode()).hexdigest(),
        sources=[SourceRecord(**asdict(file) | {"path": stored_path(file.path)}) for file in files],
        versions={
            "reportgen": __version__,
            "python": platform.python_version(),
            "numpy": numpy.__version__,
            "pydantic": pydantic.VERSION,
            **versions,
        },
        engine=engine,
        git_commit=checkout.commit,
        git_dirty=checkout.dirty,
        git_unreadable=checkout.unreadable,
        spec_path=home.file and path_in_checkout(home.file),
        named_after_file=bool(home.file and home.tree and not home.tree.plain().get("name")),
    )
