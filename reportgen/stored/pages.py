"""The report that a link to a stored result leads to."""

import os
from pathlib import Path, PurePath
from urllib.parse import quote

# As in reports/<name>/<edition>/report.html.
_LAST_PARTS = 4


def report_beside(stored: Path, medium: str = "html") -> Path | None:
    reports = (stored.with_name(f"report.{end}") for end in (medium, "html", "pdf", "docx", "md"))
    return next((path for path in reports if path.is_file()), None)


def url_of(path: PurePath) -> str:
    return quote(os.fsencode(path.as_posix()))


def address_end(home: Path, stored: Path) -> str | None:
    """How the address of its report ends. Of an absolute path, only the edition's folder shows."""
    report = report_beside(home / stored) if stored.name == "report.json" else None
    folders = [part for part in PurePath(os.path.normpath(stored)).parts[:-1] if part != os.pardir]
    if report is None or not folders:
        return None
    kept = 2 if stored.anchor else _LAST_PARTS
    return url_of(PurePath(*[*folders, report.name][-kept:]))
