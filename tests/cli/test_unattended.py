"""Signals, broken streams and odd names, none of which may read as a failed audit."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from itertools import product
from pathlib import Path

import jsonschema
import pytest
import yaml

from reportgen.cli.schema import json_schema
from tests.support import COMMAND, CONFIGS, cli

RUN = ("run", "report.yaml", "--format", "json", "--out", "out")
LATIN_1 = os.fsdecode(b"caf\xe9")
# The real command, which gets a signal once it is inside a query that never ends.
SIGNALLED = """
import os, sys, threading, time
from reportgen.cli import main
from reportgen.sources.duckdb import engine, sessions

def signal_soon():
    threading.Timer(0.3, os.kill, (os.getpid(), int(os.environ["SIGNAL"]))).start()

def endless(self, frame):
    signal_soon()
    self.connection.execute("select max(hash(range)) from range(100000000000000)").fetchall()

rows = sessions.Session.rows
sessions.Session.rows = lambda self, query: (signal_soon(), rows(self, query))[1]
engine.LocalEngine.fetch = endless
main()
"""


@pytest.mark.parametrize(
    ("number", "inside"),
    [*product([signal.SIGTERM, signal.SIGINT], ["DuckDB", "SQLite"]), (signal.SIGHUP, "DuckDB")],
)
def test_a_signal_inside_a_query(project, tmp_path, number, inside):
    if inside == "SQLite":
        sqlite3.connect(tmp_path / "a.db").close()
        query = "with recursive r(i) as (select 1 union all select i + 1 from r) "
        query += "select max(i) as t, 1 as p, 1 as n from r"
        spec = tmp_path / "report.yaml"
        spec.write_text(spec.read_text().replace("d.csv", f"{{url_env: DB, query: '{query}'}}"))
    (scratch := tmp_path / "scratch").mkdir()
    done = subprocess.run(
        [sys.executable, "-c", SIGNALLED, *RUN],
        cwd=tmp_path,
        env=os.environ
        | {"SIGNAL": str(int(number)), "DB": "sqlite:///a.db", "TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        capture_output=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (128 + number, b"")
    assert not list(scratch.iterdir()) and not (tmp_path / "out").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("arguments", "redirection", "code"),
    [
        (RUN, ">/dev/full", 3),
        (RUN, ">&- 2>&-", 0),
        (["--version"], ">/dev/full 2>&1", 3),
        (["run", "absent.yaml"], "2>/dev/full", 2),
        (["run", "absent.yaml"], "2>&-", 2),
        (["--no-such-flag"], "2>/dev/full", 2),
    ],
)
def test_a_full_or_closed_stream(project, tmp_path, arguments, redirection, code):
    shell = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *arguments]
    done = subprocess.run(shell, cwd=tmp_path, capture_output=True, timeout=120)
    assert (done.returncode, done.stdout) == (code, b"")
    assert (tmp_path / "out/report.json").exists() == (arguments == RUN)


@pytest.mark.parametrize(
    ("arguments", "bar", "code"), [(RUN, 0.5, 3), (RUN, 0.99, 1), (["--help"], 0.5, 3)]
)
def test_a_pipe_that_nobody_reads(project, tmp_path, arguments, bar, code):
    project(f"requirements: [{{metric: recall, min: {bar}}}]\n")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, *arguments], cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE, timeout=120
    )
    os.close(writer)
    assert done.returncode == code
    assert done.stderr == b"Cannot write to standard output: Broken pipe.\n"


def test_redirected_output_is_utf8(tmp_path):
    western = {"PYTHONIOENCODING": "cp1252"}
    assert "召回率" in cli("explain", "recall", "--language", "zh", env=western).stdout
    assert "配置.yaml" in cli("run", "配置.yaml", cwd=tmp_path, env=western).stderr


@pytest.mark.parametrize("rival", ["{prediction: absent}", "{predicton: p}", "{}"])
def test_a_challengers_name_is_escaped(command, project, rival):
    project(f'challengers: {{"a\\e[2J\\nb": {rival}}}\n')
    done = command(*RUN)
    assert done.code == 2
    assert r"challengers.a\x1b[2J b" in done.err and "\x1b" not in done.err


@pytest.mark.parametrize("name", [f"{LATIN_1}.csv", f"{LATIN_1}.jsonl", f"{LATIN_1}/a.csv"])
def test_a_data_file_whose_name_is_not_utf8(command, project, name):
    path = Path("data", name)
    path.parent.mkdir(parents=True)
    Path("d.csv").rename(path)
    spec = Path("report.yaml")
    spec.write_text(spec.read_text().replace("d.csv", "data"))
    for arguments in (RUN, ("validate", spec), ("init", "new", "--from", path)):
        done = command(*arguments)
        assert done.code == 2
        if arguments[0] != "init" or name.endswith(".csv"):
            assert r"caf\xe9" in done.err and "not UTF-8. Rename" in done.err


def test_other_names_that_are_not_utf8(command, project):
    spec = Path(f"{LATIN_1}.yaml")
    history = "history: '*/report.json'\n"
    spec.write_text(Path("report.yaml").read_text().replace("name: demo\n", history))
    out = Path(LATIN_1)
    assert command("run", spec, "--format", "html,md,junit", "--out", out).code == 0
    assert json.loads((out / "report.json").read_bytes())["name"] == "caf\ufffd"
    assert command("verify", out / "report.json", "--spec", spec).code == 0
    (out / "report.json").write_text("damaged")
    assert command("run", spec, "--format", "html").code == 0


def test_a_variable_that_is_not_utf8(command, project):
    project("vars: {month: null}\n")
    done = command(*RUN, "--var", f"month={LATIN_1}")
    assert done.code == 2 and "UTF-8" in done.err


@pytest.mark.parametrize(
    ("line", "valid"),
    [
        ("threshold: never", True),
        ("threshold: 5%", True),
        ("threshold: {by: tier, values: {high: 0.2, trusted: never}, default: never}", True),
        ("review: {sample: '${n}', last: '${day}'}", True),
        ("checks: {low_support: {min_cases: '${n}', enabled: '${on}', severity: '${s}'}}", True),
        ("requirements: [{metric: '${metric}', min: '${bar}'}]", True),
        ("language: ${language}", True),
        ("language: klingon", False),
        ("review: {sample: many}", False),
        ("review: {sample: -1}", False),
        ("review: ${block}", False),
    ],
)
def test_the_schema_takes_a_spec_as_it_is_written(line, valid):
    validator = jsonschema.Draft202012Validator(json.loads(json_schema("spec")))
    assert validator.is_valid(yaml.safe_load(f"version: 1\n{line}")) == valid


def test_a_run_ends_quietly_where_python_starts_processes_from_a_server(tmp_path):
    program = (
        "import multiprocessing, runpy; multiprocessing.set_start_method('forkserver'); "
        "runpy.run_module('reportgen', run_name='__main__')"
    )
    arguments = ["run", CONFIGS / "screening.yaml", "--out", tmp_path, "--format", "html"]
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "<svg" in (tmp_path / "report.html").read_text("utf-8")
