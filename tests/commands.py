"""Fixtures that run the command in this process."""

import os
import signal
import sys
from typing import NamedTuple
from unittest import mock

import pytest

from reportgen.cli import main
from tests.support import counted, csv_text

SPEC = """\
version: 1
name: demo
data: {test: d.csv}
columns: {truth: t, prediction: p, count: n}
positive_class: 1
scenario: fraud
"""


class Done(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """The entry point, in `tmp_path` and in this process, which saves a second for each call."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["reportgen", *map(str, arguments)])
        with mock.patch.dict(os.environ), pytest.raises(SystemExit) as stop:
            main()
        return Done(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def project(tmp_path):
    """Write report.yaml with more lines, and its data from a matrix."""

    def write(more="", matrix=(90, 10, 10, 90)):
        (tmp_path / "report.yaml").write_text(SPEC + more, encoding="utf-8")
        (tmp_path / "d.csv").write_text(csv_text(counted(*matrix)))

    write()
    return write
