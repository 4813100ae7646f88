"""Rules on the names of data files."""

import os
import re
from pathlib import Path

from reportgen.errors import InputError

_REVIEW_SAMPLE = re.compile(r"review(-\d+)?\.csv")


def refuse_unless_utf8(path: str | Path) -> None:
    """DuckDB, Spark and JSON take a path only as Unicode."""
    try:
        str(path).encode()
    except UnicodeEncodeError:
        shown = os.fsencode(path).decode(errors="backslashreplace")
        raise InputError(
            f"{shown}: a name in this path is not UTF-8. Rename that file or folder."
        ) from None


def audit_markers(name: str) -> tuple[str, ...]:
    """The hidden files that an audit leaves beside its output tell it from a user's file."""
    if _REVIEW_SAMPLE.fullmatch(name):
        return (".written",)
    # A folder from before 0.3 has only the lock.
    return (".written", ".lock") if name == "report.json" else ()


def is_audit_output(path: Path) -> bool:
    return any(path.with_name(marker).exists() for marker in audit_markers(path.name))
