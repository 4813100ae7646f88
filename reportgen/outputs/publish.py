"""Writing a result's files, and what they may not replace: an input, or another spec's edition."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from reportgen.errors import InputError
from reportgen.outputs import review
from reportgen.outputs.folder import Folder, Published
from reportgen.outputs.formats import FILE_NAMES, known_formats
from reportgen.outputs.rendering import render
from reportgen.result import Result
from reportgen.sources.paths.local import find_files
from reportgen.spec.models import Spec, home_of
from reportgen.spec.sources import Origin
from reportgen.stored.ownership import ROUTE, other_spec, route
from reportgen.stored.reading import Identity, read_part
from reportgen.stored.written import content_of, digest

_STORED = FILE_NAMES["json"]


def write(
    result: Result, out: str | os.PathLike[str], formats: Iterable[str] | str = ("html", "pdf")
) -> list[Path]:
    """Write `report.json` and the `formats` (html, pdf, docx, xlsx, md, junit) into `out`.

    Returns the paths. They replace an earlier run's reports. A file that is edited, signed or not
    reportgen's is moved to a subfolder instead, with a warning.
    """
    paths, notice = publish(result, Path(out), render(result, known_formats(formats)))
    if notice:
        warnings.warn(notice, stacklevel=2)
    return paths


def edition_folder(name: str, edition: str) -> Path:
    """Two folders deep, whatever a name or a `--var` value holds."""
    texts = (re.sub(r'[\x00-\x1f/\\:*?"<>|]|^\.\.?$', "-", text) for text in (name, edition))
    return Path(*(text.encode()[:200].decode(errors="ignore") for text in texts))


def _earlier(out: Path) -> Identity | None:
    return read_part(out / _STORED, Identity)


def _inputs(spec: Spec) -> list[Path]:
    home = home_of(spec)
    paths = [home.folder / name for name in spec.commentary.values()]
    for source in spec.data.by_role().values():
        for origin in (source, source.labels):
            # The audit itself says what is wrong with a source, and fetches those at a URL.
            with suppress(InputError, OSError):
                if isinstance(origin, Origin):
                    paths += [file.path for file in find_files(origin, home.folder, "data")]
    return [*paths, home.file] if home.file else paths


def _spared(out: Path, names: Iterable[str], spec: Spec, hashes: Iterable[str | None]) -> set[str]:
    """The audit's own inputs that lie in `out` under a report's name. Refuses to write one."""
    present = {name: path for name in FILE_NAMES.values() if (path := out / name).is_file()}
    inputs = {path.resolve() for path in _inputs(spec)} if present else set()
    known = set(hashes)
    spared = {
        name
        for name, path in present.items()
        if path.resolve() in inputs or (known and digest(content_of(path)) in known)
    }
    if taken := sorted(spared.intersection(names)):
        raise InputError(
            f"{out / taken[0]} is an input of this audit, and a report would replace it. "
            "Choose another output folder, or rename that file."
        )
    return spared


def _other_owner(out: Path, earlier: Identity | None, spec: Spec, edition: str) -> Path | None:
    """The other spec whose result is in `out`. Refuses to share an edition with it."""
    if earlier is None:
        return None
    owner = other_spec(out, earlier.spec_path, home_of(spec).file)
    places = edition_folder(earlier.name, earlier.edition), edition_folder(str(spec.name), edition)
    # Some file systems ignore case.
    if owner and len({str(place).casefold() for place in places}) == 1:
        raise InputError(
            f"It would overwrite the report of {owner} in {out}. Give each spec a name of its "
            "own, as in `name: churn`."
        )
    return owner


def refuse_clashes(spec: Spec, edition: str, out: Path, formats: Iterable[str]) -> None:
    """What `publish` would refuse, before the audit has taken its time."""
    _spared(out, [_STORED, *(FILE_NAMES[name] for name in formats)], spec, ())
    _other_owner(out, _earlier(out), spec, edition)


def _why_keep(out: Path, result: Result, is_same: bool, is_rerun: bool) -> str | None:
    """Why the folder's earlier reports are to be moved aside, and not replaced."""
    if (earlier := _earlier(out)) is None:
        return None
    owner = _other_owner(out, earlier, result.spec, result.edition) if is_rerun else None
    if earlier.is_signed:
        return "The edition was signed, and this run changes it."
    paths = {earlier.spec_path, result.provenance.spec_path} - {None}
    if not is_same and (owner or len(paths) > 1 or not is_rerun):
        return "The folder held another result."
    return None


def publish(
    result: Result, out: Path, files: Mapping[str, bytes], source: Path | None = None
) -> Published:
    """`source` is the file of a stored result. In its own folder, it is not written again."""
    folder, stored = Folder(out, FILE_NAMES.values(), _STORED), files[_STORED]
    spec_file = home_of(result.spec).file
    spared = _spared(out, files, result.spec, (one.sha256 for one in result.provenance.sources))
    with folder.locked():
        is_same = content_of(out / _STORED) == stored
        reason = _why_keep(out, result, is_same, is_rerun=source is None)
        staying = folder.made_from(stored) if source or (is_same and reason) else {}
        staying[_STORED] = digest(stored)
        if spec_file:
            staying[ROUTE] = route(out, spec_file)
        files = dict(files)
        if source and source.parent.samefile(out):
            if not is_same and _earlier(out):
                raise InputError(
                    f"{out / _STORED} is another result than {source.name}, and the reports "
                    "beside it must say what it says. Choose another folder with --out."
                )
            del files[_STORED]
        if result._review_rows is not None:
            files |= review.files_for(result, result._review_rows, out)
        return folder.replace(files, staying=staying, spared=spared, keep_because=reason)
