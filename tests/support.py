"""Small ways to build an audit, shared by the tests."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import reportgen

ROOT = Path(__file__).parent.parent
CONFIGS = ROOT / "configs"
AS_OF = "2026-12-01"
COMMAND = [sys.executable, "-m", "reportgen"]


def some(cases):
    """For a test's loop, which would pass if it found nothing to check."""
    found = list(cases)
    assert found
    return found


def csv_text(columns):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def counted(tp, fp, fn, tn):
    """A two-class matrix as the columns t, p and n, with 1 as the positive class."""
    return {"t": [1, 0, 1, 0], "p": [1, 1, 0, 0], "n": [tp, fp, fn, tn]}


def audit_tables(folder, test, *, others=None, as_of=AS_OF, **keys):
    """Audit columns saved as CSV. The names t, p, s, n and w need no `columns` entry."""
    data = {}
    for role, columns in {"test": test, **(others or {})}.items():
        (path := folder / f"{role}.csv").write_text(csv_text(columns), encoding="utf-8")
        data[role] = {"path": str(path), **keys.get("data", {}).get(role, {})}
    usual = {"truth": "t", "prediction": "p", "score": "s", "count": "n", "weight": "w"}
    columns = {key: name for key, name in usual.items() if name in test} | keys.get("columns", {})
    return reportgen.audit({"version": 1, **keys, "data": data, "columns": columns}, as_of=as_of)


def cli(*arguments, cwd=None, env=None, **options):
    """Run the real command in a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **options,
    )
