"""What an unattended run leaves behind, with real processes."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from tests.support import cli, counted, csv_text

SPEC = """\
version: 1
vars: {run: null}
name: run-${run}
data: {test: d.csv}
columns: {truth: t, prediction: p, count: n}
positive_class: 1
"""
STAGING = "out/.reportgen-staging"
NAMES = {"report.md", "report.xml", "report.json"}
# The real command, with `action` in front of each call of `function`.
HOOKED = """
import itertools, os, signal, sys, time
from reportgen.cli import main
real, calls = {function}, itertools.count(1)
def hook(*arguments, **options):
    call = next(calls)
    {action}
    return real(*arguments, **options)
{function} = hook
main()
"""


def arguments(run, formats="md,junit"):
    options = f"--out out --as-of 2026-12-01 --format {formats} --var run={run}"
    return ["run", "report.yaml", *options.split()]


def hooked(folder, run, function, action):
    script = HOOKED.format(function=function, action=action)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    # A killed run cannot clear its temporary folder.
    place = {"cwd": folder, "env": os.environ | {"TMPDIR": str(folder)}}
    # The tests themselves may run under nohup.
    place["preexec_fn"] = lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    return subprocess.Popen([sys.executable, "-c", script, *arguments(run)], **place, **pipes)


def reports(folder):
    return {p.name: p.read_bytes() for p in (folder / "out").iterdir() if p.name[0] != "."}


def set_up(folder, files):
    (folder / "report.yaml").write_text(SPEC)
    (folder / "d.csv").write_text(csv_text(counted(90, 10, 10, 90)))
    (folder / "out").mkdir()
    for name, content in files.items():
        (folder / "out" / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The files of two undisturbed runs."""
    folder, files = set_up(tmp_path_factory.mktemp("whole"), {}), {}
    for run in ("old", "new"):
        assert cli(*arguments(run), cwd=folder).returncode == 0
        files[run] = reports(folder)
        files[f"{run} record"] = {".written": (folder / "out/.written").read_bytes()}
    assert all(files["old"][name] != files["new"][name] for name in NAMES)
    return files


@pytest.fixture
def folder(tmp_path, whole):
    return set_up(tmp_path, whole["old"] | whole["old record"])


def test_a_failed_run_leaves_the_old_report(folder, whole):
    (folder / "d.csv").write_text("t,p,n\n1,1,-5\n0,0,5\n")
    done = cli(*arguments("new"), cwd=folder)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert reports(folder) == whole["old"]


def test_a_full_disk_leaves_the_old_report(folder, whole):
    # Room for every file but the last.
    room = len(whole["new"]["report.json"]) - 1
    done = cli(
        *arguments("new", "md"),
        cwd=folder,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, done.stderr) == (3, "Cannot write to out: File too large.\n")
    assert reports(folder) == whole["old"]
    assert not (folder / STAGING).exists()


@pytest.mark.parametrize(
    ("function", "call", "left"),
    [
        ("os.fsync", 2, {"report.md": "old", "report.xml": "old", "report.json": "old"}),
        ("os.replace", 3, {"report.xml": "old", "report.json": "old"}),
        ("os.replace", 6, {"report.md": "new", "report.xml": "new", "report.json": "old"}),
    ],
)
def test_a_kill_leaves_whole_files_that_the_next_run_knows(folder, whole, function, call, left):
    with hooked(folder, "new", function, f"call == {call} and os.kill(os.getpid(), 9)") as run:
        assert run.wait() == -signal.SIGKILL
    assert reports(folder) == {name: whole[run][name] for name, run in left.items()}
    if call == 6:
        cli("render", "out/report.json", "--format", "md", cwd=folder)
        assert reports(folder) == {n: whole["old"][n] for n in ("report.md", "report.json")}
    done = cli(*arguments("new"), cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert reports(folder) == whole["new"]
    assert not (folder / STAGING).exists()


@pytest.mark.parametrize(
    ("name", "function", "call"), [("SIGTERM", "os.fsync", 1), ("SIGHUP", "os.replace", 5)]
)
def test_a_stop_signal_cleans_up_and_is_no_failed_audit(folder, whole, name, function, call):
    action = f"call == {call} and signal.raise_signal(signal.{name})"
    with hooked(folder, "new", function, action) as run:
        assert run.wait() == 128 + signal.Signals[name]
    assert reports(folder) == whole["old"]
    assert not (folder / STAGING).exists() and not list(folder.glob("reportgen-*"))


def test_two_runs_into_one_folder_take_turns(folder, whole):
    pause = "call == 2 and (print('halfway', flush=True), sys.stdin.readline())"
    with hooked(folder, "first", "os.replace", pause) as first:
        assert first.stdout.readline() == "halfway\n"
        halfway = reports(folder)
        # A run sleeps only between its tries for the lock.
        with hooked(
            folder, "new", "time.sleep", "call == 5 and print('waits', flush=True)"
        ) as last:
            said, meanwhile = last.stdout.readline(), reports(folder)
            first.communicate("\n")
            last.communicate()
    assert (said, meanwhile) == ("waits\n", halfway)
    assert (first.returncode, last.returncode) == (0, 0)
    assert reports(folder) == whole["new"]


def test_formats_not_written_go_and_other_files_stay(folder):
    (folder / "out/notes.txt").write_text("mine")
    cli(*arguments("new", "md"), cwd=folder)
    assert set(reports(folder)) == {"report.md", "report.json", "notes.txt"}


def test_a_full_run_is_plain_and_writes_only_its_output(folder):
    home, work, temporary = places = [folder / name for name in ("home", "work", "temporary")]
    for place in places:
        place.mkdir()
    env = {name: "" for name in os.environ if name.startswith("XDG_") or name == "MPLCONFIGDIR"}
    env |= {"HOME": str(home), "TMPDIR": str(temporary), "TERM": "xterm-256color"}
    before = set(folder.iterdir())
    done = cli("run", "../report.yaml", "--out", "../out", "--var", "run=1", cwd=work, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    assert set(reports(folder)) == {"report.html", "report.pdf", "report.json"}
    assert [path for place in places for path in place.iterdir()] == []
    assert set(folder.iterdir()) == before
