"""Several specs in worker processes: the same output as in turn, and workers that die or stop."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest

from reportgen import pipeline
from reportgen.cli import schedule
from reportgen.errors import SetupError
from tests.support import AS_OF, CONFIGS

OPTIONS = ("--format", "json", "--as-of", AS_OF)
# The real command on two cores. A spec's name says what its audit does.
PROGRAM = """
import multiprocessing, os, sys, time
from pathlib import Path
from reportgen import pipeline
from reportgen.cli import main, schedule
from reportgen.sources.duckdb.engine import LocalEngine

def endless(self, frame):
    Path(f"{os.getpid()}.pid").touch()
    self.connection.execute("select max(hash(range)) from range(100000000000000)").fetchall()

def audit(spec, *arguments, usual=pipeline.run_audit):
    if spec.name.startswith("endless"):
        LocalEngine.fetch = endless
    if spec.name == "killed":
        LocalEngine.fetch = lambda *_: os.kill(os.getpid(), 9)
    if spec.name == "crashed":
        os._exit(7)
    while spec.name == "slow" and not list(Path().glob("reports/last/*/report.json")):
        time.sleep(0.02)
    return usual(spec, *arguments)

pipeline.run_audit = audit
schedule.usable_cores = lambda: 2
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop(1))
    main()
"""


@pytest.fixture
def specs(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(schedule, "usable_cores", lambda: 2)
    text = Path("report.yaml").read_text().replace("name: demo\n", "")

    def write(*names, more=""):
        for name in names:
            Path(f"{name}.yaml").write_text(text + more)
        return [f"{name}.yaml" for name in names]

    return write


@pytest.fixture
def start(specs, tmp_path):
    Path("program.py").write_text(PROGRAM)
    Path("scratch").mkdir()
    started = []

    def run(method, *names):
        arguments = ["run", *specs(*names), *OPTIONS, "--spill", "scratch"]
        process = subprocess.Popen(
            [sys.executable, "program.py", method, *arguments],
            env=os.environ | {"TMPDIR": str(tmp_path / "scratch")},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            start_new_session=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield run
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def files_in(folder):
    paths = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_output_and_the_files_are_those_of_each_spec_alone(command, specs):
    paths = [CONFIGS / "screening.yaml", *specs("a", more="language: zh"), *specs("b")]
    options = ("--format", "html,md", "--as-of", AS_OF)
    alone = "".join(command("run", path, *options).out + "\n" for path in paths)
    expected = files_in("reports")
    shutil.rmtree("reports")
    done = command("run", *paths, *options)
    assert (done.out[: len(alone)], done.err) == (alone, "")
    assert len(expected) >= 9 and files_in("reports") == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_worker_that_dies_costs_only_its_spec_and_the_order_holds(start, method):
    process = start(method, "slow", "killed", "crashed", "last")
    out, err = process.communicate(timeout=120)
    assert process.returncode == 3
    assert out.index("reports/slow") < out.index("reports/last")
    assert out.splitlines()[-3:-1] == [
        "exit 3  no report     killed.yaml",
        "exit 3  no report     crashed.yaml",
    ]
    assert err.startswith("killed.yaml gave no report:\nIts process was killed")
    assert "crashed.yaml gave no report:\nIts process ended early, with exit code 7" in err
    assert not list(Path("scratch").iterdir())


@pytest.mark.parametrize(
    ("method", "number", "send"),
    [
        ("fork", signal.SIGTERM, os.kill),
        ("fork", signal.SIGTERM, os.killpg),
        ("fork", signal.SIGKILL, os.kill),
        ("spawn", signal.SIGINT, os.killpg),
    ],
)
def test_the_workers_end_with_the_command(start, method, number, send):
    process = start(method, "first", "endless1", "endless2", "never")
    while len(list(Path().glob("*.pid"))) < 2:
        assert process.poll() is None
        time.sleep(0.02)
    assert any(line.startswith("reports/first") for line in process.stdout)
    send(process.pid, number)
    # The workers hold the pipes too, so these close only once all have ended.
    _, err = process.communicate(timeout=120)
    assert (err, os.listdir("reports")) == ("", ["first"])  # noqa: PTH208
    if number != signal.SIGKILL:
        assert process.returncode == 128 + number
        assert not list(Path("scratch").iterdir())


def test_a_history_sees_the_earlier_specs_and_no_later_one(command, specs):
    [reader] = specs("reader", more="history: reports/*/*/report.json")
    command("run", *specs("a", "b"), reader, *specs("c"), *OPTIONS)
    result = json.loads(Path("reports/reader", AS_OF, "report.json").read_text())
    assert result["history"]["of_other_models"] == 2


@pytest.mark.skipif(
    sys.platform != "linux" or sys.version_info >= (3, 14), reason="a fork must carry the patch"
)
def test_a_spec_that_its_share_of_memory_fails_gets_the_whole(command, specs, monkeypatch):
    def audit(spec, given, day, engine, resources, progress, usual=pipeline.run_audit):
        with Path(f"{spec.name}.limits").open("a") as limits:
            print(resources.memory_limit, file=limits)
        if spec.name == "huge" or (spec.name == "large" and resources.memory_limit != "2GB"):
            try:
                raise duckdb.OutOfMemoryException
            except duckdb.Error:
                raise SetupError("Out of memory.") from None
        return usual(spec, given, day, engine, resources, progress)

    monkeypatch.setattr(pipeline, "run_audit", audit)
    done = command("run", *specs("large", "huge", "small"), *OPTIONS, "--memory-limit", "2GB")
    assert (done.code, done.err) == (3, "huge.yaml gave no report:\nOut of memory.\n\n")
    assert {path.stem: path.read_text().split() for path in Path().glob("*.limits")} == {
        "large": ["1000000000B", "2GB"],
        "huge": ["1000000000B", "2GB"],
        "small": ["1000000000B"],
    }
